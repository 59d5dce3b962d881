/* For surfaces that move: a flow map, the crust that it carries, and the light on the floor of a pool. */
#include "data/textures/pattern.h"

#include <glib.h>

/* Two channels wind down the picture. Flow follows the contours of this, so it neither gathers nor thins. */
static float find_channel(float u, float v)
{
    return u + 0.085f * sinf(2 * GLM_PIf * v) + 0.1f * cloud_noise(u, v, 2, 2, 70);
}

/* 0 in the middle of a channel, and 1 in the middle of a bank. */
static float find_bank(float u, float v)
{
    return 0.5f - 0.5f * cosf(4 * GLM_PIf * find_channel(u, v));
}

/* Red and green are the way right and up, about a half. Blue is 1 where it is liquid. */
Texel paint_river(float u, float v)
{
    const float step = 1.0f / TEXTURE_SIDE;
    const vec2s along = glms_vec2_normalize((vec2s){{
        find_channel(u, v - step) - find_channel(u, v + step),
        find_channel(u - step, v) - find_channel(u + step, v),
    }});
    const float bank = find_bank(u, v) + 0.3f * cloud_noise(u, v, 8, 3, 71);
    const float speed = 1 - glm_smoothstep(0, 0.85f, bank);
    const float liquid = 1 - glm_smoothstep(0.35f, 0.9f, bank);
    return (Texel){.colour = gesso_vec3(0.5f + 0.5f * speed * along.x, 0.5f + 0.5f * speed * along.y, liquid)};
}

/* Rafts of crust of several sizes, with rifts between them. */
Texel paint_crust(float u, float v)
{
    const float bent_u = u + 0.035f * cloud_noise(u, v, 8, 4, 72);
    const float bent_v = v + 0.035f * cloud_noise(u, v, 8, 4, 73);
    const Cell raft = find_cell(bent_u, bent_v, 7, 74);
    const Cell flake = find_cell(bent_u, bent_v, 19, 77);
    const float rise = rounded_edge(raft.border, 0.3f) * (0.36f + 0.16f * raft.random);
    const float rough = 0.17f * rounded_edge(flake.border, 0.3f) + 0.24f * cloud_noise(u, v, 8, 6, 80);
    return (Texel){.height = HEIGHT_MAP_DEPTH * (0.16f + rise + rough)};
}

/* Waves focus light into a net of curved lines, which are brightest where they meet. */
Texel paint_caustics(float u, float v)
{
    const Cell cell =
        find_cell(u + 0.075f * cloud_noise(u, v, 4, 2, 81), v + 0.075f * cloud_noise(u, v, 4, 2, 82), 6, 83);
    const float width = 0.008f + 0.12f * glm_pow2(cell.nearest);
    const float light = (0.1f + 2 * glm_pow2(cell.nearest)) *
                        (0.75f * expf(-glm_pow2(cell.border / width)) + 0.25f * expf(-9 * cell.border));
    return (Texel){.colour = gesso_vec3(light, light, light)};
}
