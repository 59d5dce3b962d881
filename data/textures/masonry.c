/* Fired clay and stone: glazed tiles, bricks and cooling lava. */
#include "data/textures/pattern.h"

#include <glib.h>

enum { FANS_ACROSS = 5, FAN_ROWS = 2 * FANS_ACROSS };

typedef struct {
    int column, row;
    vec2s offset; /* From the centre of its arc, in radii. */
} Fan;

static Fan find_fan_in_row(float u, float v, int row)
{
    const float across = u * FAN_ROWS - (row & 1);
    const int column = (int)floorf(across / 2 + 0.5f);
    return (Fan){column, row, {{across - 2 * column, v * FAN_ROWS - row}}};
}

static float fan_random(Fan fan, int seed)
{
    return cell_random(fan.column, fan.row, FANS_ACROSS, FAN_ROWS, seed);
}

/* Glaze runs thin and pale over a tile's shoulder and pools darkly towards its tail. */
static Texel paint_glaze(float u, float v, Fan fan, float depth)
{
    static const unsigned glazes[] = {0x0b6470, 0x0e7c80, 0x0a4f68, 0x14908a, 0x0c6c7c, 0x3aa79a, 0x0a5a66};
    const int choice = (int)(fan_random(fan, 1) * G_N_ELEMENTS(glazes) * 0.999f);
    const float cloud = cloud_noise(u, v, 16, 4, choice);
    const float pool = 1 - 0.42f * fan.offset.y + 0.5f * cloud;
    vec3s colour = glms_vec3_scale(hex_colour(glazes[choice]), 0.85f * pool);
    const float shoulder = glm_smoothstep(0, 0.006f, depth) * (1 - glm_smoothstep(0.003f, 0.018f, depth));
    colour = glms_vec3_lerp(colour, hex_colour(0x7fcfc0), 0.16f * shoulder);
    const float tilt = (fan_random(fan, 2) - 0.5f) * fan.offset.x + (fan_random(fan, 3) - 0.5f) * fan.offset.y;
    const float swell = 0.0035f * rounded_edge(depth, 0.012f) + 0.003f * rounded_edge(depth, 0.06f);
    return (Texel){
        .colour = colour,
        .height = swell + (0.004f * tilt + 0.0009f * cloud_noise(u, v, 16, 1, choice)) * rounded_edge(depth, 0.012f),
        .roughness = 0.14f + 0.06f * fan_random(fan, 4) + 0.08f * cloud,
    };
}

/* Fan-shaped tiles between strips of brass. Each row of discs lies over the row above. */
Texel paint_tiles(float u, float v)
{
    const float strip = 0.0062f;
    Fan fan = find_fan_in_row(u, v, (int)floorf(v * FAN_ROWS) + 1);
    if (glms_vec2_norm(fan.offset) > 1)
        fan = find_fan_in_row(u, v, fan.row - 1);
    const float to_arc = 1 - glms_vec2_norm(fan.offset);
    const float to_left = hypotf(fan.offset.x + 1, fan.offset.y - 1) - 1;
    const float to_right = hypotf(fan.offset.x - 1, fan.offset.y - 1) - 1;
    const float to_edge = fminf(to_arc, fminf(to_left, to_right)) / FAN_ROWS;
    const float soft_depth = smooth_min(to_arc, smooth_min(to_left, to_right, 0.12f), 0.12f) / FAN_ROWS;
    const float tarnish = cloud_noise(u, v, 16, 4, 9);
    const Texel brass = {
        .colour = glms_vec3_scale(hex_colour(0xf2c879), 0.92f + 0.2f * tarnish),
        .height = 0.003f * (1 - 0.7f * glm_pow2(fminf(to_edge / strip, 1))),
        .roughness = 0.36f - 0.15f * tarnish,
        .metal = 1,
    };
    return mix_texels(paint_glaze(u, v, fan, soft_depth - 0.6f * strip), brass, coverage(strip - to_edge));
}

enum { BRICKS_ACROSS = 4, BRICK_ROWS = 10 };

static Texel paint_clay(float u, float v, int column, int row, float depth)
{
    static const unsigned clays[] = {0xa8492f, 0xb95a38, 0x93392a, 0xc2703f, 0xa04430, 0x7c3a30, 0xb04f30};
    const int seed = (int)(cell_random(column, row, BRICKS_ACROSS, BRICK_ROWS, 5) * 100);
    const float cloud = cloud_noise(u, v, 8, 5, seed);
    const float grit = cloud_noise(u, v, 128, 2, 3);
    const float pit = glm_smoothstep(0.36f, 0.56f, cloud_noise(u, v, 64, 2, seed) + 0.3f * cloud);
    const float bloom = glm_smoothstep(0.1f, 0.7f, cloud_noise(u, v, 4, 6, 4) + 0.4f * grit);
    vec3s colour = hex_colour(clays[seed % G_N_ELEMENTS(clays)]);
    colour = glms_vec3_scale(colour, (0.8f + 0.55f * cloud + 0.3f * grit) * (1 - 0.45f * pit));
    const float face = 0.0065f + 0.00002f * seed + 0.0016f * cloud + 0.0004f * grit - 0.0012f * pit;
    return (Texel){
        .colour = glms_vec3_lerp(colour, hex_colour(0xd8b8a0), 0.25f * bloom),
        .height = face * rounded_edge(depth, 0.01f),
        .roughness = 0.72f + 0.2f * bloom + 0.2f * grit,
    };
}

Texel paint_bricks(float u, float v)
{
    const float half_joint = 0.0055f;
    const int row = (int)floorf(v * BRICK_ROWS);
    const float across = u * BRICKS_ACROSS + 0.5f * (row & 1) + 0.16f * cell_random(0, row, 1, BRICK_ROWS, 6);
    const int column = (int)floorf(across);
    const float to_end = (0.5f - fabsf(across - column - 0.5f)) / BRICKS_ACROSS;
    const float to_bed = (0.5f - fabsf(v * BRICK_ROWS - row - 0.5f)) / BRICK_ROWS;
    const float chip = glm_smoothstep(0.2f, 0.7f, cloud_noise(u, v, 16, 3, 7));
    const float depth =
        smooth_min(to_end, to_bed, 0.014f) - half_joint + 0.003f * cloud_noise(u, v, 16, 4, 8) - 0.007f * chip;
    const float sand = cloud_noise(u, v, 128, 2, 10);
    const float stain = cloud_noise(u, v, 8, 3, 11);
    const Texel mortar = {
        .colour = glms_vec3_scale(hex_colour(0xa89c8a), (1 + 0.5f * sand + 0.5f * stain) * (0.7f - 33 * depth)),
        .height = 0.0006f * sand,
        .roughness = 0.95f,
    };
    return mix_texels(mortar, paint_clay(u, v, column, row, depth), coverage(depth));
}

/* Plates of black crust, with heat showing between them and through finer cracks. */
Texel paint_lava(float u, float v)
{
    const float bent_u = u + 0.03f * cloud_noise(u, v, 8, 4, 20);
    const float bent_v = v + 0.03f * cloud_noise(u, v, 8, 4, 21);
    const Cell plate = find_cell(bent_u, bent_v, 5, 30);
    const Cell flake = find_cell(bent_u, bent_v, 15, 40);
    const float hot = glm_smoothstep(-0.45f, 0.5f, cloud_noise(u, v, 4, 2, 22));
    const float rough = cloud_noise(u, v, 16, 5, 23);
    const float gap = 0.015f + 0.05f * hot;
    const float channel = expf(-glm_pow2(plate.border / gap)) * (0.55f + 0.45f * hot);
    const float crack = expf(-glm_pow2(flake.border / 0.04f)) * expf(-7 * plate.border) * hot;
    const float warmth = 0.3f * expf(-12 * plate.border) * hot;
    const float heat = glm_clamp_zo(fmaxf(channel, 0.7f * crack + warmth) * (1 + 0.5f * rough));
    const float crust = rounded_edge(plate.border - gap / 2, 0.16f);
    return (Texel){
        .colour = glms_vec3_scale(hex_colour(0x2c292c), (0.8f + 0.4f * flake.random + 0.7f * rough) * (1 - heat)),
        .glow = gesso_vec3(powf(heat, 2), 0.45f * powf(heat, 4.5f), 0.05f * powf(heat, 8)),
        .height =
            crust * (0.011f + 0.004f * plate.random + 0.003f * rough + 0.0016f * rounded_edge(flake.border, 0.2f)),
        .roughness = 0.5f + 0.2f * flake.random + 0.3f * rough,
    };
}
