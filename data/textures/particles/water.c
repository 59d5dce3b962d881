/* Water, liquid and frozen. */
#include "data/textures/particles/sprite.h"

/* A clear ball: bright at its rim, with a highlight above and the light that it gathers below. */
static float shade_bead(vec2s point)
{
    const float radius = glms_vec2_norm(point);
    const float highlight = bell(glms_vec2_distance(point, (vec2s){{-0.3f, 0.38f}}), 0.26f);
    const float gathered = 0.45f * bell(glms_vec2_distance(point, (vec2s){{0.2f, -0.55f}}), 0.4f);
    return (0.25f + 0.45f * radius * radius + highlight + gathered) * (1 - glm_smoothstep(0.8f, 1, radius));
}

Dab paint_drop(vec2s point, int cell)
{
    return white_dab(shade_bead(glms_vec2_scale(point, 1.1f)));
}

Dab paint_splash(vec2s point, int cell)
{
    enum { BEADS = 46 };
    const float radius = glms_vec2_norm(point);
    const float froth = cloud_noise(point.x / 2, point.y / 2, 4, 4, cell);
    float alpha =
        0.75f * glm_smoothstep(0, 0.35f, 0.32f - radius * 0.75f + froth * 0.7f) * (0.65f + froth) * fade_at_rim(radius);
    for (int bead = 0; bead < BEADS; bead++) {
        const float reach = 0.25f + 0.63f * cell_random(bead, cell, BEADS, 4, 1);
        const vec2s centre = glms_vec2_rotate((vec2s){{reach, 0}}, 2 * GLM_PIf * cell_random(bead, cell, BEADS, 4, 2));
        const float size = 0.022f + 0.08f * (1 - reach) * cell_random(bead, cell, BEADS, 4, 3);
        if (glms_vec2_distance(point, centre) < size)
            alpha = fmaxf(alpha, 1.3f * shade_bead(glms_vec2_divs(glms_vec2_sub(point, centre), size)));
    }
    return white_dab(alpha);
}

Dab paint_stream(vec2s point, int cell)
{
    const float u = (point.x + 1) / 2;
    const float across =
        fabsf(point.y + 0.16f * cloud_noise(u, 0.3f, 2, 2, 1)) / (0.76f + 0.25f * cloud_noise(u, 0.6f, 4, 2, 2));
    const float ripple = cloud_noise(u, point.y * 1.6f, 2, 4, 4);
    const float glint =
        bell(ripple - 0.08f, 0.06f) * glm_smoothstep(-0.15f, 0.25f, cloud_noise(u, point.y / 2, 4, 2, 6));
    const float bright = glm_clamp_zo(0.2f + 0.5f * ripple + 0.5f * powf(across, 4) + glint);
    const float alpha = (0.5f + 0.5f * bright) * (1 - glm_smoothstep(0.85f, 1, across));
    return (Dab){glms_vec3_lerp(gesso_vec3(0.08f, 0.22f, 0.36f), gesso_vec3(1, 1, 1), bright), alpha};
}

/* Into the half of one arm, which runs along x. */
static vec2s fold_six_ways(vec2s point)
{
    const float sector = GLM_PIf / 3;
    const float angle = atan2f(point.y, point.x);
    return glms_vec2_rotate((vec2s){{glms_vec2_norm(point), 0}}, fabsf(angle - sector * roundf(angle / sector)));
}

Dab paint_snowflake(vec2s point, int cell)
{
    enum { BRANCHES = 3 };
    static const float branch_lengths[4][BRANCHES] = {
        {0.2f, 0.22f, 0.1f}, {0, 0.3f, 0}, {0.22f, 0, 0.2f}, {0.1f, 0.4f, 0.12f}};
    const vec2s folded = fold_six_ways(point);
    float nearest = distance_to_line(folded, (vec2s){{0, 0}}, (vec2s){{0.85f, 0}});
    for (int branch = 0; branch < BRANCHES; branch++) {
        const float root = 0.2f + 0.2f * branch + 0.08f * cell_random(branch, cell, BRANCHES, 4, 1);
        const float length = 0.02f + branch_lengths[cell][branch];
        const vec2s tip = {{root + length * 0.5f, length * 0.866f}};
        nearest = fminf(nearest, distance_to_line(folded, (vec2s){{root, 0}}, tip));
    }
    const float radius = glms_vec2_norm(point);
    return white_dab(1 - glm_smoothstep(0.025f, 0.06f, nearest) + 0.5f * bell(radius, 0.5f) * fade_at_rim(radius));
}
