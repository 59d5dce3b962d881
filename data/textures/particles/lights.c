/* Sprites and strips that are made of light. */
#include "data/textures/particles/sprite.h"

static float find_turns(vec2s point)
{
    return atan2f(point.y, point.x) / (2 * GLM_PIf) + 0.5f;
}

Dab paint_glow(vec2s point, int cell)
{
    const float radius = glms_vec2_norm(point);
    return white_dab((0.7f * bell(radius, 0.2f) + 0.3f * bell(radius, 0.45f)) * fade_at_rim(radius));
}

/* Its head is at the top, where a sprite that faces its velocity leads. */
Dab paint_spark(vec2s point, int cell)
{
    const float along = (point.y + 1) / 2;
    const float head = 1 - glm_smoothstep(0.6f, 0.98f, along + 0.25f * point.x * point.x);
    const float body = bell(point.x, 0.2f + 0.35f * along) * fade_at_rim(fabsf(point.x));
    return white_dab(body * head * glm_smoothstep(0.02f, 0.62f, along));
}

static float paint_cross(vec2s point, float reach, float width)
{
    const float along = fmaxf(fabsf(point.x), fabsf(point.y));
    const float across = fminf(fabsf(point.x), fabsf(point.y));
    const float left = glm_clamp_zo(1 - along / reach);
    return left * left * bell(across, width * (0.3f + left * left));
}

Dab paint_star(vec2s point, int cell)
{
    const float radius = glms_vec2_norm(point);
    const float rays =
        paint_cross(point, 1, 0.06f) + 0.5f * paint_cross(glms_vec2_rotate(point, GLM_PI_4f), 0.55f, 0.04f);
    return white_dab(rays + bell(radius, 0.12f) + 0.12f * bell(radius, 0.35f));
}

Dab paint_flash(vec2s point, int cell)
{
    const float radius = glms_vec2_norm(point);
    const float rays = glm_pow2(glm_clamp_zo(0.45f + 1.1f * cloud_noise(find_turns(point), 0, 16, 3, 3)));
    const float reach = 0.22f + 0.42f * rays;
    return white_dab((0.6f * bell(radius, 0.2f) + 0.55f * bell(radius, reach)) * fade_at_rim(radius));
}

Dab paint_ring(vec2s point, int cell)
{
    const float radius = glms_vec2_norm(point);
    const float rough = cloud_noise(find_turns(point), radius * 0.2f, 16, 3, 8);
    const float beyond = radius - 0.88f;
    const float wake = beyond < 0 ? 0.4f * expf(beyond / (0.09f + 0.06f * rough)) : 0.4f * bell(beyond, 0.03f);
    return white_dab((0.6f * bell(beyond, 0.03f) + wake) * (0.85f + 0.4f * rough));
}

static float paint_line(float distance)
{
    return bell(distance, 0.006f) + 0.12f * bell(distance, 0.03f);
}

/* Three strokes between points of a small grid, in a band round the circle. */
static float find_rune_distance(vec2s point)
{
    enum { RUNES = 28 };
    const float place = find_turns(point) * RUNES;
    const vec2s within = {{(place - floorf(place) - 0.5f) * 0.19f, glms_vec2_norm(point) - 0.85f}};
    float nearest = distance_to_line(within, (vec2s){{0, -0.045f}}, (vec2s){{0, 0.045f}});
    for (int stroke = 0; stroke < 3; stroke++) {
        const float side = cell_random((int)place, stroke, RUNES, 3, 1) < 0.5f ? -0.035f : 0.035f;
        const float from = floorf(cell_random((int)place, stroke, RUNES, 3, 2) * 3) - 1;
        const float to = floorf(cell_random((int)place, stroke, RUNES, 3, 3) * 3) - 1;
        nearest = fminf(nearest, distance_to_line(within, (vec2s){{0, from * 0.045f}}, (vec2s){{side, to * 0.03f}}));
    }
    return nearest;
}

Dab paint_sigil(vec2s point, int cell)
{
    static const float circles[] = {0.95f, 0.925f, 0.775f, 0.46f, 0.2f};
    float nearest = find_rune_distance(point);
    for (size_t i = 0; i < G_N_ELEMENTS(circles); i++)
        nearest = fminf(nearest, fabsf(glms_vec2_norm(point) - circles[i]));
    for (int corner = 0; corner < 7; corner++) {
        const vec2s from = glms_vec2_rotate((vec2s){{0, 0.775f}}, 2 * GLM_PIf * corner / 7);
        nearest = fminf(nearest, distance_to_line(point, from, glms_vec2_rotate(from, 4 * GLM_PIf / 7)));
    }
    return white_dab(paint_line(nearest));
}

Dab paint_bolt(vec2s point, int cell)
{
    const float core = bell(point.y, 0.12f);
    const float halo = 0.22f * bell(point.y, 0.42f) * fade_at_rim(fabsf(point.y));
    return (Dab){glms_vec3_lerp(gesso_vec3(0.45f, 0.5f, 1), gesso_vec3(1, 1, 1), core), core + halo};
}

Dab paint_wisp(vec2s point, int cell)
{
    const float u = (point.x + 1) / 2;
    float alpha = 0.2f * bell(point.y, 0.5f);
    for (int strand = 0; strand < 4; strand++) {
        const float middle = 1.1f * cloud_noise(u, 0.21f * strand, 2, 2, strand);
        const float strength = 0.45f + 0.8f * cloud_noise(u, 0.17f * strand, 2, 1, strand + 9);
        alpha += fmaxf(strength, 0) * bell(point.y - middle, 0.07f + 0.03f * strand);
    }
    return white_dab(alpha * fade_at_rim(fabsf(point.y)));
}
