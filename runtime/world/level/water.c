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

bool gesso_level_find_water(GessoWorld *world, const float from[3], const float to[3], GessoLevelHit *hit)
{
    GESSO_WORLD_CALL(world);
    GessoWorldLevel *level = gesso_world_need_settled_level(world);
    if (!level || !gesso_world_check_point(world, from) || !gesso_world_check_point(world, to))
        return false;
    const vec3s start = gesso_vec3_load(from);
    const vec3s way = glms_vec3_sub(gesso_vec3_load(to), start);
    vec3s point;
    const GessoEntity *water =
        gesso_geometry_find_water(gesso_world_level_peek_geometry(level), start, gesso_vec3_unit(way), glms_vec3_norm(way), &point);
    if (!water)
        return false;
    GessoLevelHit ours = {.entity = gesso_world_level_identify(level, water),
                          .distance = glms_vec3_distance(start, point)};
    gesso_vec3_store(point, ours.position);
    gesso_vec3_store(gesso_water_get_surface(water).axes[1], ours.normal);
    return !hit || gesso_world_give(world, hit, &ours, sizeof ours);
}
