#include "outdoors.h"

#include <SDL.h>
#include <math.h>

#define LEAST_FLYING_SPEED 12.0f /* Metres a second; and one more for each metre above the ground. */
#define MOST_FLYING_SPEED 1500.0f
#define HASTE 4.0f
#define LEAST_CLEARANCE 1.5f /* Metres. */
#define LONGEST_FRAME 0.25f  /* Seconds. */
#define FURTHEST 1e5f        /* Metres from the origin. */
#define NEAREST 0.08f
#define DIGGING_REACH 20000.0f
#define LEAST_CRATER 6.0f
#define MOST_CRATER 150.0f

void outdoors_survey(Game *game)
{
    double hours = 0;
    game->has_terrain = gesso_level_list_entities(game->world, "terrain", NULL, 0) > 0;
    game->has_sky =
        gesso_level_list_entities(game->world, "sky", NULL, 0) > 0 && gesso_level_get_time_of_day(game->world, &hours);
}

static void find_vantage(Game *game, float eye[3], float target[3])
{
    GessoEntityId terrain = {0};
    GessoTerrainFacts facts = {.size = sizeof facts};
    gesso_level_list_entities(game->world, "terrain", &terrain, 1);
    gesso_level_describe_terrain(game->world, terrain, &facts);
    const float length = facts.spacing * (float)(facts.rows - 1);
    eye[0] = target[0] = facts.corner[0] + facts.spacing * (float)(facts.columns - 1) / 2;
    eye[1] = facts.highest + length / 10;
    eye[2] = facts.corner[2] + length;
    target[1] = (facts.corner[1] + facts.highest) / 2;
    target[2] = facts.corner[2] + length / 2;
}

void outdoors_begin_in_flight(Game *game)
{
    float *eye = game->flier;
    float target[3];
    if (!gesso_level_get_view(game->world, eye, target))
        find_vantage(game, eye, target);
    game->heading = atan2f(target[0] - eye[0], target[2] - eye[2]);
    game->pitch = atan2f(target[1] - eye[1], hypotf(target[0] - eye[0], target[2] - eye[2]));
    game->is_flying = true;
}

void outdoors_change_flight(Game *game, const float eye[3])
{
    GessoLevelHit hit = {.size = sizeof hit};
    const float below[] = {eye[0], -FURTHEST, eye[2]};
    if (game->is_flying && !gesso_level_cast_ray(game->world, eye, below, &hit))
        return;
    if (game->is_flying)
        gesso_level_teleport_player(game->world, hit.position);
    SDL_memcpy(game->flier, eye, sizeof game->flier);
    game->is_flying = !game->is_flying;
}

/* Above the ground or the water, whichever is higher; with neither, above 0. */
static float measure_clearance(Game *game, const float eye[3])
{
    GessoLevelWater water = {.size = sizeof water};
    float ground = 0;
    const bool has_ground = gesso_level_get_ground_height(game->world, eye[0], eye[2], &ground);
    if (gesso_level_get_water(game->world, eye[0], eye[2], &water) && (!has_ground || water.height > ground))
        ground = water.height;
    return fmaxf(eye[1] - ground, 0);
}

void outdoors_fly(Game *game, const Wishes *wishes, const float look[3], float seconds)
{
    float *eye = game->flier;
    const float speed = fminf(LEAST_FLYING_SPEED + measure_clearance(game, eye), MOST_FLYING_SPEED);
    const float stride = speed * (wishes->runs ? HASTE : 1) * fminf(seconds, LONGEST_FRAME);
    const float aside[] = {-cosf(game->heading) * wishes->right, wishes->upward, sinf(game->heading) * wishes->right};
    for (int axis = 0; axis < 3; axis++)
        eye[axis] = SDL_clamp(eye[axis] + stride * (wishes->forward * look[axis] + aside[axis]), -FURTHEST, FURTHEST);
    float ground = 0;
    if (gesso_level_get_ground_height(game->world, eye[0], eye[2], &ground))
        eye[1] = fmaxf(eye[1], ground + LEAST_CLEARANCE);
}

/* The higher the eye, the further out it can be, and the finer are the depths of a distant shore. */
float outdoors_find_nearest(Game *game, const float eye[3])
{
    return game->has_terrain ? fmaxf(NEAREST, measure_clearance(game, eye) / 100) : NEAREST;
}

/* One that is far away is larger, so that it can be seen. */
void outdoors_dig(Game *game, const float eye[3], const float look[3])
{
    const float reach = DIGGING_REACH / hypotf(hypotf(look[0], look[1]), look[2]);
    const float end[] = {eye[0] + reach * look[0], eye[1] + reach * look[1], eye[2] + reach * look[2]};
    GessoLevelHit hit = {.size = sizeof hit};
    if (!game->has_terrain || !gesso_level_cast_ray(game->world, eye, end, &hit))
        return;
    const float radius = SDL_clamp(hit.distance / 15, LEAST_CRATER, MOST_CRATER);
    gesso_level_dig_crater(game->world, hit.position[0], hit.position[2], radius, radius / 3);
}

void outdoors_pass_time(Game *game, float hours)
{
    double now = 0;
    if (gesso_level_get_time_of_day(game->world, &now))
        gesso_level_set_time_of_day(game->world, now + hours);
}
