/* Open country under three skies. The sun or moon is the rig's light, so only the glow around it is painted. */
#include "data/environments/surroundings.h"

typedef struct {
    float turn, rise; /* Of the sun, as in runtime/render/light-rigs.c. */
    vec3s zenith, horizon, glow, cloud, ground;
} Sky;

static const Sky noon = {-25,
                         48,
                         {{0.13f, 0.24f, 0.52f}},
                         {{0.55f, 0.63f, 0.74f}},
                         {{0.7f, 0.62f, 0.45f}},
                         {{0.85f, 0.85f, 0.86f}},
                         {{0.2f, 0.18f, 0.14f}}};
static const Sky sunset = {-38,
                           13,
                           {{0.09f, 0.13f, 0.3f}},
                           {{0.5f, 0.32f, 0.3f}},
                           {{2.2f, 0.85f, 0.2f}},
                           {{0.5f, 0.26f, 0.27f}},
                           {{0.09f, 0.065f, 0.055f}}};
static const Sky night = {-30,
                          40,
                          {{0.01f, 0.018f, 0.05f}},
                          {{0.05f, 0.075f, 0.13f}},
                          {{0.12f, 0.16f, 0.25f}},
                          {{0.06f, 0.075f, 0.11f}},
                          {{0.012f, 0.014f, 0.02f}}};

/* From about -1 to 1: waves that each turn and shorten, and are bent by the one before. */
static float ripple(float x, float y)
{
    float sum = 0;
    float height = 0.5f;
    for (int wave = 0; wave < 5; wave++) {
        const float along = 1.5f * x + 1.2f * y + sinf(y);
        y = 1.5f * y - 1.2f * x + cosf(x);
        x = along;
        sum += height * sinf(x) * cosf(y);
        height *= 0.55f;
    }
    return sum;
}

static vec3s paint_air(const Sky *sky, vec3s direction)
{
    const float up = fmaxf(direction.y, 0);
    const float cover = glm_smoothstep(0.1f, 0.5f, ripple(direction.x / (up + 0.2f), direction.z / (up + 0.2f)));
    const vec3s clear = glms_vec3_lerp(sky->zenith, sky->horizon, expf(-4 * up));
    const vec3s air = glms_vec3_lerp(clear, sky->cloud, cover * glm_smoothstep(0, 0.2f, up));
    const float away = 1 - glms_vec3_dot(direction, gesso_direction(sky->turn, sky->rise));
    return gesso_vec3_add_scaled(air, sky->glow, expf(-40 * away) + 0.35f * expf(-3 * away - 2 * up));
}

/* Low hills give a mirror a skyline, and haze lies on the distance. */
static vec3s paint(const Sky *sky, vec3s direction)
{
    const float skyline = 0.03f + 0.04f * ripple(1.5f * direction.x, 1.5f * direction.z);
    const vec3s land = glms_vec3_lerp(sky->ground, sky->horizon, 0.25f * expf(8 * fminf(direction.y, 0)));
    return glms_vec3_lerp(land, paint_air(sky, direction), glm_smoothstep(-0.004f, 0.004f, direction.y - skyline));
}

vec3s gesso_daylight_paint(vec3s direction)
{
    return paint(&noon, direction);
}

vec3s gesso_sunset_paint(vec3s direction)
{
    return paint(&sunset, direction);
}

vec3s gesso_night_paint(vec3s direction)
{
    return paint(&night, direction);
}
