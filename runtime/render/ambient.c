#include "runtime/render/ambient.h"

#include "resources/formats/environment-setting.h"
#include "resources/formats/vector.h"

#define SKY_SHARE 0.8f /* A place stands among hills and trees, which hide some of its sky. */
#define CLOUD_COVER 0.25f
#define GROUND_SHARE 0.6f /* The ground's colour has haze in it, which gives no light. */
#define ALBEDO 0.21f      /* Of the ground, for the sunlight that it throws back. */

/* The sky is a sum of parts that each have one colour, and a brightness that depends on the cosine from an axis alone.
 * Such a part has only three harmonics, and they do not change with the axis. */
typedef enum { ZENITH, HORIZON, GROUND, CLOUDS, GLOW, PART_COUNT } Part;

/* As GessoSky and level/sky.fx have them. */
static double measure_part(Part part, double cosine)
{
    const double haze = pow(1 - fabs(cosine), 4);
    const double clouds = CLOUD_COVER * CLAMP(7 * cosine - 0.3, 0, 1);
    switch (part) {
    case ZENITH:
        return cosine > 0 ? (1 - haze) * (1 - 0.75 * clouds) : 0;
    case HORIZON:
        return cosine > 0 ? haze * (1 - 0.75 * clouds) : 0;
    case GROUND:
        return cosine > 0 ? 0 : 1;
    case CLOUDS:
        return clouds;
    default:
        return 0.7 * (0.012 / (1.06 - cosine) + 0.0006 / (1.001 - cosine));
    }
}

/* What a matt surface shows of each part: these three times Legendre's polynomials of its cosine from the axis. */
static const float *get_bands(Part part)
{
    enum { STEPS = 2000 };
    static const double kept[] = {1, 3 * 2 / 3.0, 5 / 4.0}; /* 2l + 1, times the share that such a surface keeps. */
    static float bands[PART_COUNT][3];
    static gsize is_ready;
    if (g_once_init_enter(&is_ready)) {
        for (int i = 0; i < PART_COUNT * STEPS; i++) {
            const double cosine = 2 * (i % STEPS + 0.5) / STEPS - 1;
            const double legendre[] = {1, cosine, (3 * cosine * cosine - 1) / 2};
            for (int band = 0; band < 3; band++)
                bands[i / STEPS][band] +=
                    (float)(kept[band] * legendre[band] * measure_part(i / STEPS, cosine) / STEPS);
        }
        g_once_init_leave(&is_ready, 1);
    }
    return bands[part];
}

/* By the addition theorem. */
static float project(Part part, vec3s axis, int term)
{
    const float terms[] = {1,
                           axis.y,
                           axis.z,
                           axis.x,
                           3 * axis.x * axis.y,
                           3 * axis.y * axis.z,
                           (3 * axis.z * axis.z - 1) / 4,
                           3 * axis.x * axis.z,
                           0.75f * (axis.x * axis.x - axis.y * axis.y)};
    return terms[term] * get_bands(part)[(term > 0) + (term > 3)];
}

/* An `ambient` below 1 has dimmed the sky's own colours already. */
static vec3s project_sky(const GessoScene *scene, int term)
{
    const GessoOutdoors *outdoors = scene->outdoors;
    const vec3s up = gesso_vec3(0, 1, 0);
    const vec3s horizon = gesso_vec3_load(outdoors->horizon);
    const vec3s sun = gesso_vec3_load(scene->light.colour);
    const vec3s dimmed_sun = glms_vec3_scale(sun, fminf(outdoors->ambient, 1));
    const vec3s colours[PART_COUNT] = {
        [ZENITH] = gesso_vec3_load(outdoors->zenith),
        [HORIZON] = horizon,
        [GROUND] = gesso_vec3_add_scaled(glms_vec3_scale(gesso_vec3_load(outdoors->ground), GROUND_SHARE), dimmed_sun,
                                         ALBEDO * fmaxf(scene->light.to_light[1], 0.3f)),
        [CLOUDS] = gesso_vec3_add_scaled(glms_vec3_scale(horizon, 0.6f), sun, 0.35f * horizon.r),
        [GLOW] = dimmed_sun,
    };
    vec3s sum = {0};
    for (Part part = 0; part < PART_COUNT; part++) {
        const float share = project(part, part == GLOW ? gesso_vec3_load(scene->light.to_light) : up, term);
        sum = gesso_vec3_add_scaled(sum, colours[part], share * (part == GROUND ? 1 : SKY_SHARE));
    }
    return glms_vec3_scale(sum, fmaxf(outdoors->ambient, 1));
}

void gesso_level_get_irradiance(const GessoScene *scene, int term, float colour[3])
{
    /* A little more light from +Z and +X keeps apart walls that meet in shadow. */
    static const float lean[9] = {[2] = 0.1f, [3] = 0.02f};
    vec3s sum;
    if (scene->environment)
        sum = glms_vec3_scale(gesso_vec3_load(scene->environment->irradiance[term]), scene->outdoors->ambient);
    else if (lean[term] > 0)
        sum = gesso_vec3_add_scaled(project_sky(scene, term), project_sky(scene, 0), lean[term]);
    else
        sum = project_sky(scene, term);
    gesso_vec3_store(sum, colour);
}

void gesso_drawing_offer_environment(GessoDrawing *drawing)
{
    const GessoScene *scene = drawing->view->scene;
    if (!drawing->workspace || !scene->outdoors || !scene->environment)
        return;
    const GessoEnvironmentSetting setting = gesso_environment_get_setting(scene->environment);
    const double numbers[] = {cosf(glm_rad(setting.rotation)), sinf(glm_rad(setting.rotation)),
                              setting.strength * fminf(scene->outdoors->ambient, 1)};
    gesso_workspace_offer_numbers(drawing->workspace, "gessoEnvironmentSetting", numbers, G_N_ELEMENTS(numbers));
    drawing->where.features |= GESSO_FEATURE_LEVEL_ENVIRONMENT;
}
