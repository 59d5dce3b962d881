#include "data/textures/pattern.h"

#include "resources/formats/image.h"

#include <stb_perlin.h>

float cell_random(int column, int row, int columns, int rows, int seed)
{
    const uint32_t inputs[] = {seed, (column % columns + columns) % columns, (row % rows + rows) % rows};
    uint32_t hash = 1;
    for (size_t i = 0; i < G_N_ELEMENTS(inputs); i++) {
        hash = (hash + inputs[i]) * 0x9e3779b1u;
        hash = (hash ^ hash >> 15) * 0x9e3779b1u;
        hash ^= hash >> 13;
    }
    return (float)(hash >> 8) * 0x1p-24f;
}

float cloud_noise(float u, float v, int frequency, int octaves, int seed)
{
    float sum = 0;
    float strength = 0.8f;
    for (int octave = 0; octave < octaves; octave++) {
        /* Each octave is shifted, so that their grids do not line up. */
        const float shift = 0.37f * (seed + 5 * octave) + 0.2f;
        sum += strength *
               stb_perlin_noise3(u * frequency + shift, v * frequency + 2 * shift, 7 * shift, frequency, frequency, 0);
        strength *= 0.56f;
        frequency *= 2;
    }
    return sum;
}

Cell find_cell(float u, float v, int cells, int seed)
{
    vec2s offsets[9];
    float randoms[9];
    int nearest = 0;
    for (int i = 0; i < 9; i++) {
        const int column = (int)floorf(u * cells) + i % 3 - 1;
        const int row = (int)floorf(v * cells) + i / 3 - 1;
        offsets[i].x = column + 0.1f + 0.8f * cell_random(column, row, cells, cells, seed) - u * cells;
        offsets[i].y = row + 0.1f + 0.8f * cell_random(column, row, cells, cells, seed + 1) - v * cells;
        randoms[i] = cell_random(column, row, cells, cells, seed + 2);
        if (glms_vec2_norm2(offsets[i]) < glms_vec2_norm2(offsets[nearest]))
            nearest = i;
    }
    Cell cell = {glms_vec2_norm(offsets[nearest]), 1, randoms[nearest]};
    for (int i = 0; i < 9; i++) {
        const float further = glms_vec2_norm2(offsets[i]) - glm_pow2(cell.nearest);
        if (i != nearest)
            cell.border = fminf(cell.border, further / (2 * glms_vec2_distance(offsets[i], offsets[nearest])));
    }
    return cell;
}

float distance_to_line(vec2s point, vec2s from, vec2s to)
{
    const vec2s along = glms_vec2_sub(to, from);
    const vec2s offset = glms_vec2_sub(point, from);
    const float share = glm_clamp_zo(glms_vec2_dot(offset, along) / glms_vec2_norm2(along));
    return glms_vec2_distance(offset, glms_vec2_scale(along, share));
}

float coverage(float depth)
{
    return glm_smoothstep(-0.9f, 0.9f, depth * TEXTURE_SIDE);
}

float rounded_edge(float depth, float width)
{
    return 1 - glm_pow2(1 - glm_clamp_zo(depth / width));
}

float smooth_min(float a, float b, float width)
{
    return fminf(a, b) - glm_pow2(fmaxf(width - fabsf(a - b), 0)) / (4 * width);
}

vec3s hex_colour(unsigned srgb)
{
    vec3s colour;
    for (int channel = 0; channel < 3; channel++)
        colour.raw[channel] = gesso_srgb_decode((float)(srgb >> (16 - 8 * channel) & 0xff) / 255);
    return colour;
}

Texel mix_texels(Texel a, Texel b, float share_of_b)
{
    return (Texel){
        .colour = glms_vec3_lerp(a.colour, b.colour, share_of_b),
        .glow = glms_vec3_lerp(a.glow, b.glow, share_of_b),
        .height = glm_lerp(a.height, b.height, share_of_b),
        .roughness = glm_lerp(a.roughness, b.roughness, share_of_b),
        .metal = glm_lerp(a.metal, b.metal, share_of_b),
    };
}
