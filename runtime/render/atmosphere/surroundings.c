#include "runtime/render/atmosphere/surroundings.h"

#include "resources/formats/environment-setting.h"
#include "resources/formats/light-cube.h"

#define PLAIN_FADE 9.0f /* How soon the ground comes out of the haze below the horizon. */
#define PALENESS 0.3f   /* Hills, trees and walls throw back light that is less blue than the sky's. */
#define DUSK_LIFT 0.45f /* Lit by their skies alone, dusk and night could not be played. */
#define NIGHT_LIFT 1.3f

enum { SIDE = 32, MIPS = 5, IRRADIANCE_MIP = 2 };

/* With the clouds spread evenly. */
static vec3s look(const GessoAtmosphere *atmosphere, vec3s ray)
{
    const vec3s air = gesso_atmosphere_look(atmosphere, &atmosphere->table, ray);
    if (ray.y < 0)
        return glms_vec3_lerp(air, atmosphere->plain, MIN(-PLAIN_FADE * ray.y, 1));
    const vec3s cloud =
        gesso_vec3_add_scaled(atmosphere->cloud_shade, atmosphere->cloud_light, 0.6f - 0.3f * atmosphere->overcast);
    return glms_vec3_lerp(air, cloud, 0.6f * atmosphere->weather.clouds * MIN(6 * ray.y, 1));
}

static void store(GessoImage *cube, int mip, const vec3s *texels)
{
    const int side = SIDE >> mip;
    uint16_t *out = (uint16_t *)gesso_image_get_pixels(cube, mip, 0);
    const uint16_t one = gesso_half_from_float(1);
    for (int texel = 0; texel < 6 * side * side; texel++)
        for (int channel = 0; channel < 4; channel++)
            *out++ = channel < 3 ? gesso_half_from_float(texels[texel].raw[channel]) : one;
}

/* In place. The faces lie one under another, as one tall picture. */
static void halve(vec3s *texels, int side)
{
    for (ptrdiff_t row = 0; row < 3 * (ptrdiff_t)side; row++) {
        for (ptrdiff_t column = 0; column < side / 2; column++) {
            const vec3s *first = texels + 2 * row * side + 2 * column;
            const vec3s sum =
                glms_vec3_add(glms_vec3_add(first[0], first[1]), glms_vec3_add(first[side], first[side + 1]));
            texels[row * (side / 2) + column] = glms_vec3_scale(sum, 0.25f);
        }
    }
}

/* What a matt surface shows, as GessoEnvironment says. */
static vec3s shade(const GessoEnvironment *environment, vec3s n)
{
    const float terms[] = {1, n.y, n.z, n.x, n.x * n.y, n.y * n.z, 3 * n.z * n.z - 1, n.x * n.z, n.x * n.x - n.y * n.y};
    vec3s sum = {0};
    for (int term = 0; term < 9; term++)
        sum = gesso_vec3_add_scaled(sum, gesso_vec3_load(environment->irradiance[term]), terms[term]);
    return glms_vec3_maxv(sum, glms_vec3_zero());
}

static void temper(GessoEnvironment *environment, float sun_rise)
{
    const float lift =
        1 + DUSK_LIFT * glm_smoothstep(-0.3f, 0, -sun_rise) + NIGHT_LIFT * glm_smoothstep(0, 0.2f, -sun_rise);
    for (int term = 0; term < 9; term++) {
        float *colour = environment->irradiance[term];
        const float grey = (colour[0] + 2 * colour[1] + colour[2]) / 4;
        for (int channel = 0; channel < 3; channel++)
            colour[channel] = glm_lerp(colour[channel], grey, PALENESS) * lift;
    }
}

/* A sky is so smooth that halving blurs it enough, but for the roughest mip, which is as matt paint sees it. */
GessoEnvironment *gesso_surroundings_new(const GessoAtmosphere *atmosphere)
{
    GessoEnvironment *environment = gesso_environment_new_blank(SIDE, MIPS);
    g_autofree vec3s *texels = g_new(vec3s, 6 * SIDE * SIDE);
    for (int texel = 0; texel < 6 * SIDE * SIDE; texel++)
        texels[texel] = look(atmosphere, glms_vec3_normalize(gesso_cube_get_texel_point(SIDE, texel)));
    for (int mip = 0; mip < MIPS - 1; mip++) {
        store(environment->reflections, mip, texels);
        if (mip == IRRADIANCE_MIP)
            gesso_cube_find_irradiance(texels, SIDE >> mip, environment->irradiance);
        halve(texels, SIDE >> mip);
    }
    const int side = SIDE >> (MIPS - 1);
    for (int texel = 0; texel < 6 * side * side; texel++)
        texels[texel] = shade(environment, glms_vec3_normalize(gesso_cube_get_texel_point(side, texel)));
    store(environment->reflections, MIPS - 1, texels);
    temper(environment, atmosphere->almanac.to_sun.y);
    return environment;
}
