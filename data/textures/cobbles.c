/* Worn cobbles, with grit and moss between them. The three bump effects share their height. */
#include "data/textures/pattern.h"

#include <glib.h>

enum { STONES_ACROSS = 6, GRAVEL_ACROSS = 48 };

typedef struct {
    int column, row;
    vec2s offset; /* From its middle, in cells. */
    float depth;  /* 0 at its border. Smooth within, so that corners are round and the top has no crease. */
} Stone;

static float stone_random(Stone stone, int seed)
{
    return cell_random(stone.column, stone.row, STONES_ACROSS, STONES_ACROSS, seed);
}

/* They are laid in rough courses, each half a stone along from the last. */
static Stone place_stone(vec2s point, int column, int row)
{
    Stone stone = {.column = column, .row = row};
    stone.offset.x = point.x - (column + 0.5f * (row & 1) + 0.76f * (stone_random(stone, 51) - 0.5f));
    stone.offset.y = point.y - (row + 0.56f * (stone_random(stone, 52) - 0.5f));
    return stone;
}

static Stone find_stone(float u, float v)
{
    const vec2s point = {{u * STONES_ACROSS, v * STONES_ACROSS}};
    Stone stone = {.offset = {{9, 9}}};
    for (int i = 0; i < 16; i++) {
        const Stone other = place_stone(point, (int)floorf(point.x) + i % 4 - 1, (int)floorf(point.y) + i / 4 - 1);
        if (glms_vec2_norm2(other.offset) < glms_vec2_norm2(stone.offset))
            stone = other;
    }
    float sum = 0;
    for (int i = 0; i < 15; i++) {
        if (i == 7)
            continue;
        const Stone other = place_stone(point, stone.column + i % 5 - 2, stone.row + i / 5 - 1);
        const float further = glms_vec2_norm2(other.offset) - glms_vec2_norm2(stone.offset);
        const float border = fmaxf(further / (2 * glms_vec2_distance(other.offset, stone.offset)), 0);
        sum += expf(-13 * border);
    }
    stone.depth = -logf(sum) / 13;
    return stone;
}

static Texel paint_stone(float u, float v, Stone stone, float depth)
{
    static const unsigned rocks[] = {0x9b958c, 0xb8a487, 0x868a8e, 0xc2b49c, 0xa9846a, 0x8c8780, 0x77797d, 0xb39672};
    const int seed = (int)(stone_random(stone, 53) * 96);
    const float cloud = cloud_noise(u, v, 8, 5, seed);
    const float speckle = cloud_noise(u, v, 128, 2, 54);
    const float pit = glm_smoothstep(0.4f, 0.65f, cloud_noise(u, v, 64, 2, seed) + 0.3f * cloud);
    const float flake = glm_smoothstep(0.02f, 0.1f, cloud_noise(u, v, 8, 4, seed + 1) - 0.12f);
    const float tilt =
        (stone_random(stone, 55) - 0.5f) * stone.offset.x + (stone_random(stone, 56) - 0.5f) * stone.offset.y;
    const float dome = 0.62f * (1 - expf(-14 * depth)) + 0.38f * rounded_edge(depth, 0.42f);
    const float top = 0.66f + 0.16f * stone_random(stone, 57) + 0.3f * tilt + 0.13f * cloud - 0.03f * flake;
    const float shade = (0.9f + 0.5f * cloud + 0.42f * speckle + 0.16f * flake) * (1 - 0.3f * pit);
    const vec3s colour = glms_vec3_scale(hex_colour(rocks[seed % G_N_ELEMENTS(rocks)]), shade);
    return (Texel){
        .colour = glms_vec3_lerp(hex_colour(0x54493a), colour, 0.35f + 0.65f * glm_smoothstep(0.1f, 0.8f, dome)),
        .height = HEIGHT_MAP_DEPTH * (0.1f + dome * (top + 0.007f * speckle - 0.022f * pit)),
    };
}

static Texel paint_joint(float u, float v)
{
    const Cell gravel = find_cell(u, v, GRAVEL_ACROSS, 58);
    const float lump = gravel.random > 0.5f ? rounded_edge(0.45f - gravel.nearest, 0.45f) : 0;
    const float fine = cloud_noise(u, v, 64, 3, 61);
    const float moss = glm_smoothstep(-0.02f, 0.22f, cloud_noise(u, v, 4, 4, 62) + 0.3f * fine);
    const Texel earth = {
        .colour = glms_vec3_lerp(hex_colour(0x4d4133), hex_colour(0x998c78), lump * gravel.random),
        .height = HEIGHT_MAP_DEPTH * (0.12f + 0.07f * lump + 0.03f * fine),
    };
    const Texel green = {
        .colour = glms_vec3_lerp(hex_colour(0x36421e), hex_colour(0x6f7c36), glm_clamp_zo(0.45f + 1.3f * fine)),
        .height = HEIGHT_MAP_DEPTH * (0.25f + 0.045f * fine),
    };
    return mix_texels(earth, green, moss);
}

Texel paint_cobbles(float u, float v)
{
    const Stone stone = find_stone(u + 0.012f * cloud_noise(u, v, 8, 2, 63), v + 0.012f * cloud_noise(u, v, 8, 2, 64));
    const Texel rock = paint_stone(u, v, stone, fmaxf(stone.depth - 0.008f, 0));
    const Texel joint = paint_joint(u, v);
    const float blend = 0.06f * HEIGHT_MAP_DEPTH;
    Texel texel = mix_texels(joint, rock, glm_smoothstep(-blend, blend, rock.height - joint.height));
    texel.height = -smooth_min(-rock.height, -joint.height, blend);
    return texel;
}
