/* Worked metal: a hammered sheet and worn, painted panels. */
#include "data/textures/pattern.h"

/* Each blow leaves a shallow bowl. */
Texel paint_hammered(float u, float v)
{
    const Cell dent = find_cell(u, v, 18, 50);
    const float ridge = 1 - rounded_edge(dent.border, 0.07f);
    const float tarnish = cloud_noise(u, v, 4, 6, 51);
    return (Texel){
        .height = 0.0085f * glm_pow2(dent.nearest) - 0.00012f * ridge + 0.002f * cloud_noise(u, v, 4, 2, 52),
        .roughness = 0.26f + 0.06f * dent.random + 0.14f * tarnish,
        .metal = 1,
    };
}

/* The way from `from` to `to`, on a texture that repeats. */
static float wrapped_offset(float from, float to)
{
    return to - from - floorf(to - from + 0.5f);
}

/* At most one scratch begins in each cell of a grid, and none reaches past the cells beside it. */
static float find_scratches(float u, float v)
{
    const int cells = 7;
    float most = 0;
    for (int i = 0; i < 9; i++) {
        const int column = (int)floorf(u * cells) + i % 3 - 1;
        const int row = (int)floorf(v * cells) + i / 3 - 1;
        const vec2s point = {{u - (column + cell_random(column, row, cells, cells, 60)) / cells,
                              v - (row + cell_random(column, row, cells, cells, 61)) / cells}};
        const float angle = 2.2f * cell_random(column, row, cells, cells, 62) - 1.4f;
        const float length = (0.1f + 0.6f * glm_pow2(cell_random(column, row, cells, cells, 63))) / cells;
        const vec2s end = {{length * cosf(angle), length * sinf(angle)}};
        const float half_width = 0.0009f - 0.002f * glms_vec2_norm2(point) / glm_pow2(length);
        most = fmaxf(most, coverage(half_width - distance_to_line(point, glms_vec2_negate(end), end)));
    }
    return most;
}

static Texel paint_enamel(float u, float v, float grime)
{
    const float band = coverage(0.06f - fabsf(v - 0.75f));
    const float stripe = coverage((0.25f - fabsf(wrapped_offset(0, (u + v) * 8))) / 12);
    const float fade = cloud_noise(u, v, 4, 6, 70);
    vec3s colour = glms_vec3_lerp(hex_colour(0xd48c10), hex_colour(0xbf680c), 0.5f + fade);
    colour = glms_vec3_lerp(colour, hex_colour(0x222428), band * stripe);
    return (Texel){
        .colour = glms_vec3_lerp(colour, hex_colour(0x3b2414), grime),
        .height = 0.0006f + 0.00008f * cloud_noise(u, v, 64, 1, 71),
        .roughness = 0.33f + 0.14f * fade + 0.5f * grime,
    };
}

/* Two courses of riveted plates, whose paint has worn from the edges. */
Texel paint_panels(float u, float v)
{
    const float rivet_radius = 0.012f;
    const float inset = 0.042f;
    const float x = 0.5f - fabsf(wrapped_offset(v < 0.5f ? 0.75f : 0.25f, u));
    const float y = fabsf(wrapped_offset(0, 2 * v)) / 2;
    const float to_seam = smooth_min(x, y, 0.02f);
    const float rivet_step = (0.5f - inset) / 4;
    const float to_rivet =
        fminf(hypotf(wrapped_offset(0, (x - inset) / rivet_step) * rivet_step, y - inset),
              hypotf(x - inset, wrapped_offset(0, (y - inset) / (0.125f - inset / 2)) * (0.125f - inset / 2)));
    const float dome = fmaxf(1 - glm_pow2(to_rivet / rivet_radius), 0);

    const float wear =
        cloud_noise(u, v, 8, 6, 72) + 0.45f * cloud_noise(u, v, 2, 2, 73) + 0.6f * expf(-70 * to_seam) + 0.6f * dome;
    const float bare = fmaxf(glm_smoothstep(0.44f, 0.48f, wear), 0.85f * find_scratches(u, v));
    const float rust = glm_smoothstep(0.28f, 0.46f, wear);
    const float dirt = 0.5f * expf(-45 * to_seam) + 0.55f * expf(-130 * fmaxf(to_rivet - rivet_radius, 0)) * (1 - dome);
    const float grain = cloud_noise(u, v, 32, 4, 74);
    const Texel steel = {
        .colour = glms_vec3_scale(hex_colour(0xaeb0b4), (1 + 0.5f * grain) * glm_smoothstep(0, 0.007f, to_seam)),
        .roughness = 0.38f + 0.2f * grain,
        .metal = 1,
    };
    const float gap = 1 - glm_smoothstep(0.002f, 0.005f, to_seam);
    Texel texel = mix_texels(paint_enamel(u, v, glm_clamp_zo(0.6f * rust + dirt)), steel, fmaxf(bare, gap));
    texel.height += 0.006f * rounded_edge(to_seam, 0.011f) + 0.0055f * dome + 0.002f * cloud_noise(u, v, 4, 1, 75);
    return texel;
}
