#include "runtime/render/atmosphere/almanac.h"

#define EARTH_TILT 23.44f /* Degrees. */
#define MOON_LIFT 24.0f   /* Degrees towards the pole that is in sight, from the point opposite the sun. */
#define DEGREES_IN_HOUR 15

/* On the sun's meridian, that many degrees from the sky's equator. */
static vec3s place(const GessoAxes *stars, float declination)
{
    return gesso_axes_apply(stars, gesso_vec3(0, sinf(glm_rad(declination)), cosf(glm_rad(declination))));
}

GessoAlmanac gesso_almanac_of(GessoDate date)
{
    const vec3s pole = gesso_direction(date.north, date.latitude);
    const vec3s noon = gesso_direction(date.north, date.latitude + 90);
    const vec3s west = gesso_direction(date.north + 90, 0);
    const float turn = glm_rad(DEGREES_IN_HOUR * (date.hour - 12));
    const vec3s sunward = gesso_vec3_add_scaled(glms_vec3_scale(noon, cosf(turn)), west, sinf(turn));
    const GessoAxes stars = {glms_vec3_cross(pole, sunward), pole, sunward};
    const float side = date.latitude < 0 ? -1 : 1;
    const float declination = side * EARTH_TILT * date.season;
    return (GessoAlmanac){place(&stars, declination), place(&stars, 180 + declination - side * MOON_LIFT), stars};
}
