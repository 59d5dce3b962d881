/* Soft things: buttoned upholstery, and two patterns to be seen close, linen and the pores of skin. */
#include "data/textures/pattern.h"

/* Cushions between buttons, which are set in diamonds and pull the cloth into creases. */
Texel paint_tufted(float u, float v)
{
    const float across = 3 * u + 2 * v;
    const float along = 3 * u - 2 * v;
    const float a = across - roundf(across);
    const float b = along - roundf(along);
    const vec2s from_button = {{(a + b) / 6, (a - b) / 4}};
    const float away = glms_vec2_norm(from_button);
    const float sine_a = fabsf(sinf(GLM_PIf * a));
    const float sine_b = fabsf(sinf(GLM_PIf * b));
    const float cushion = sqrtf(sine_a + 0.06f) * sqrtf(sine_b + 0.06f);
    const float turn = atan2f(from_button.y, from_button.x);
    const float creases = sinf(11 * turn + 5 * cloud_noise(u, v, 8, 1, 90)) * away * expf(-glm_pow2(away / 0.055f));
    const float cloth = 0.034f * cushion - 0.028f * expf(-glm_pow2(away / 0.06f)) + 0.045f * creases;
    const float button = -0.024f + 0.014f * sqrtf(fmaxf(1 - glm_pow2(away / 0.022f), 0));
    return (Texel){.height = (away < 0.022f ? fmaxf(cloth, button) : cloth) + 0.004f * cloud_noise(u, v, 8, 2, 91),
                   .roughness = 0.9f};
}

enum { THREADS = 16 };

/* The threads that run along `along`. Each passes over one of the others and under the next. */
static Texel paint_threads(float across, float along, int which)
{
    const float wavy = (across + 0.012f * cloud_noise(across, along, 8, 2, 92 + which)) * THREADS;
    const int thread = (int)floorf(wavy);
    const float own = cell_random(thread, 0, THREADS, 1, 94 + which);
    const float slub = cloud_noise((thread + THREADS) % THREADS * 5.0f / THREADS, along, 4, 2, 96 + which);
    const float aside = (wavy - thread - 0.5f) / (0.44f + 0.16f * slub);
    const float body = sqrtf(fmaxf(1 - aside * aside, 0));
    const float rise = 0.5f + 0.5f * sinf(GLM_PIf * (along * THREADS + thread + which));
    const float fibre = sinf(2 * GLM_PIf * (3.5f * aside / 2 + 2 * THREADS * along + own));
    const float height = sqrtf(body) * (0.55f * rise + 0.45f * body + 0.03f * fibre);
    const float shade = (0.3f + 0.75f * height) * (0.8f + 0.35f * own + 0.5f * slub) * (1 + 0.08f * fibre);
    return (Texel){.colour = glms_vec3_fill(0.3f * shade), .height = 0.3f * height / THREADS};
}

Texel paint_weave(float u, float v)
{
    const Texel warp = paint_threads(u, v, 0);
    const Texel weft = paint_threads(v, u, 1);
    return warp.height > weft.height ? warp : weft;
}

/* Pits, and a finer net of lines between them. */
Texel paint_pores(float u, float v)
{
    const Cell pore = find_cell(u, v, 28, 100);
    const Cell plate = find_cell(u, v, 44, 101);
    const float pit = (0.4f + 0.6f * pore.random) * expf(-glm_pow2(pore.nearest / 0.24f));
    const float line = 1 - rounded_edge(plate.border, 0.22f);
    return (Texel){.height = -0.0036f * pit - 0.0007f * line + 0.005f * cloud_noise(u, v, 16, 2, 102)};
}
