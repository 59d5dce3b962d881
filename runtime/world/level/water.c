/* Ripples that a game starts. */
#include "runtime/world/level/level-private.h"

bool gesso_level_splash(GessoWorld *world, const float position[3], float radius, float speed)
{
    GESSO_WORLD_CALL(world);
    GessoWorldLevel *level = gesso_world_need_running_level(world);
    if (!level || !gesso_world_check_point(world, position))
        return false;
    if (!(radius >= 0 && speed >= 0))
        return gesso_world_fail(world, GESSO_ERROR_ARGUMENT, "a splash needs a radius and a speed of 0 or more");
    GessoSplash splash = gesso_splash_of_touch(gesso_vec3_load(position));
    splash.radius = radius > 0 ? radius : splash.radius;
    splash.speed = speed > 0 ? speed : splash.speed;
    gesso_play_splash(level->play, splash);
    gesso_world_level_capture(level);
    return true;
}

typedef struct {
    const GessoEntity *water; /* NULL for a miss. */
    vec3s point, normal;
} Meeting;

static Meeting meet_water(GessoWorldLevel *level, vec3s from, vec3s direction, float reach)
{
    GessoGeometry *geometry = gesso_world_level_peek_geometry(level);
    Meeting met = {0};
    met.water = gesso_geometry_find_water(geometry, from, direction, reach, &met.point);
    if (met.water) {
        met.normal = gesso_water_get_surface(met.water).axes[1];
        reach = glms_vec3_distance(from, met.point);
    }
    const GessoOcean *ocean = gesso_ocean_memo_get(&level->ocean, geometry);
    vec3s point;
    GessoRayHit hit;
    if (!ocean || !gesso_ocean_cast_ray(ocean, from, direction, reach, level->clock, &point) ||
        gesso_geometry_cast_ray(geometry, from, direction, glms_vec3_distance(from, point), gesso_solid_is_fixed, NULL,
                                &hit))
        return met;
    return (Meeting){ocean->entity, point, gesso_ocean_find_point(ocean, point.x, point.z, level->clock).normal};
}

bool gesso_level_find_water(GessoWorld *world, const float from[3], const float to[3], GessoLevelHit *hit)
{
    GESSO_WORLD_CALL(world);
    GessoWorldLevel *level = gesso_world_need_settled_level(world);
    if (!level || !gesso_world_check_point(world, from) || !gesso_world_check_point(world, to))
        return false;
    const vec3s start = gesso_vec3_load(from);
    const vec3s way = glms_vec3_sub(gesso_vec3_load(to), start);
    const Meeting met = meet_water(level, start, gesso_vec3_unit(way), glms_vec3_norm(way));
    if (!met.water)
        return false;
    GessoLevelHit ours = {.entity = gesso_world_level_identify(level, met.water),
                          .distance = glms_vec3_distance(start, met.point)};
    gesso_vec3_store(met.point, ours.position);
    gesso_vec3_store(met.normal, ours.normal);
    return !hit || gesso_world_give(world, hit, &ours, sizeof ours);
}
