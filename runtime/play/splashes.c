/* Bodies and people that break the surface of a pool or the ocean. */
#include "resources/formats/vector.h"
#include "runtime/play/play-private.h"

#define MOST_SPLASHES 2048
#define WAKE_STEPS 14         /* Between the rings of what moves through the surface. */
#define LEAST_WAKE_SPEED 0.2F /* Metres a second. */
#define WAKE_SHARE 0.25F      /* Of its speed: it pushes the water aside more gently than a fall does. */
#define LEGS_RADIUS 0.2F
#define PERSON_HEIGHT 1.8F
#define LONGEST_STRIDE 2.0F /* Metres in a step. Someone who goes further was put there. */

/* One step of something upright. */
typedef struct {
    vec3s from, to; /* Of its lowest point. */
    float radius, height;
    guint64 beat; /* Counts steps, but differs from one to the next, so that they do not splash in time. */
} Move;

void gesso_play_splash(GessoPlay *play, GessoSplash splash)
{
    splash.time = play->world->time;
    if (play->splashes->len == MOST_SPLASHES)
        g_array_remove_range(play->splashes, 0, MOST_SPLASHES / 4);
    g_array_append_val(play->splashes, splash);
}

static void follow_move(GessoPlay *play, const GessoWaterSurface *surface, const Move *move)
{
    const float before = gesso_water_surface_locate(surface, move->from).y;
    const float after = gesso_water_surface_locate(surface, move->to).y;
    const bool falls_in = before > 0 && after <= 0;
    const bool wades = after < 0 && after > -move->height && move->beat % WAKE_STEPS == 0;
    if (!falls_in && !wades)
        return;
    const float speed = glms_vec3_distance(move->from, move->to) * GESSO_STEPS_A_SECOND;
    const vec3s point = falls_in ? glms_vec3_lerp(move->from, move->to, before / (before - after))
                                 : gesso_vec3_add_scaled(move->to, surface->axes[1], -after);
    if (speed >= LEAST_WAKE_SPEED && gesso_water_surface_spans(surface, gesso_water_surface_locate(surface, point)))
        gesso_play_splash(
            play,
            (GessoSplash){.position = point, .radius = move->radius, .speed = falls_in ? speed : WAKE_SHARE * speed});
}

/* As the water there sees it, so what only rides the waves leaves no wake. */
static void follow_move_at_sea(GessoPlay *play, const GessoOcean *ocean, Move move)
{
    if (fabsf(move.to.y - ocean->level) > gesso_ocean_get_reach(ocean) + move.height + fabsf(move.from.y - move.to.y))
        return;
    const double time = play->world->time;
    const GessoOceanPoint water = gesso_ocean_find_point(ocean, move.to.x, move.to.z, time);
    const float before = gesso_ocean_find_height(ocean, move.from.x, move.from.z, time - GESSO_STEP);
    const GessoWaterSurface surface = {.middle = {{move.to.x, water.height, move.to.z}},
                                       .axes = {{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}},
                                       .size = {{INFINITY, INFINITY, INFINITY}}};
    move.from.x += water.velocity.x / GESSO_STEPS_A_SECOND;
    move.from.y += water.height - before;
    move.from.z += water.velocity.z / GESSO_STEPS_A_SECOND;
    follow_move(play, &surface, &move);
}

/* A box counts as a ball of its mean side. */
static float measure_body(const GessoBodyState *body)
{
    if (!body->entity)
        return GESSO_BALL_RADIUS;
    const float radius = gesso_entity_get_number(body->entity, "radius");
    const vec3s size = gesso_entity_get_vector(body->entity, "size");
    float sum = 0;
    for (size_t axis = 0; axis < 3; axis++)
        sum += (radius + size.raw[axis] / 2) * glms_vec3_norm(gesso_vec3_load(body->world + 4 * axis));
    return sum / 3;
}

static void add_bodies(GArray *moves, const GArray *before, const GArray *after, guint64 steps)
{
    for (guint i = 0; i < MIN(before->len, after->len); i++) {
        const GessoBodyState *was = &g_array_index(before, GessoBodyState, i);
        const GessoBodyState *body = &g_array_index(after, GessoBodyState, i);
        if (body->is_asleep || was->entity != body->entity)
            continue;
        const float radius = measure_body(body);
        const vec3s down = {{0, -radius, 0}};
        const Move move = {glms_vec3_add(gesso_vec3_load(was->world + 12), down),
                           glms_vec3_add(gesso_vec3_load(body->world + 12), down), radius, 2 * radius, steps + 5 * i};
        g_array_append_val(moves, move);
    }
}

static void add_people(GessoPlay *play, GArray *moves)
{
    for (guint i = 0; i < play->world->people->len; i++) {
        const vec3s feet = gesso_play_get_person(play, i)->feet;
        if (i == play->last_feet->len)
            g_array_append_val(play->last_feet, feet);
        vec3s *last = &g_array_index(play->last_feet, vec3s, i);
        const Move move = {*last, feet, LEGS_RADIUS, PERSON_HEIGHT, play->steps + 5 * (guint64)i};
        if (glms_vec3_distance(*last, feet) < LONGEST_STRIDE)
            g_array_append_val(moves, move);
        *last = feet;
    }
}

static void forget_old_splashes(GessoPlay *play)
{
    guint old = 0;
    while (old < play->splashes->len &&
           g_array_index(play->splashes, GessoSplash, old).time < play->world->time - GESSO_SPLASH_MEMORY)
        old++;
    g_array_remove_range(play->splashes, 0, old);
}

GessoOcean *gesso_play_get_ocean(GessoPlay *play)
{
    return gesso_ocean_memo_get(&play->world->ocean, play->geometry);
}

void gesso_play_step_bodies(GessoPlay *play)
{
    const GessoEntity *const *waters = gesso_level_list(play->level, GESSO_ENTITY_WATER);
    GessoOcean *ocean = gesso_play_get_ocean(play);
    gesso_physics_set_ocean(play->physics, ocean, play->world->time - GESSO_STEP);
    if (!waters[0] && !ocean) {
        gesso_physics_step(play->physics);
        return;
    }
    g_autoptr(GArray) before = g_array_new(FALSE, FALSE, sizeof(GessoBodyState));
    g_autoptr(GArray) after = g_array_new(FALSE, FALSE, sizeof(GessoBodyState));
    g_autoptr(GArray) moves = g_array_new(FALSE, FALSE, sizeof(Move));
    gesso_physics_list_bodies(play->physics, before);
    gesso_physics_step(play->physics);
    gesso_physics_list_bodies(play->physics, after);
    add_bodies(moves, before, after, play->steps);
    add_people(play, moves);
    forget_old_splashes(play);
    for (guint i = 0; ocean && i < moves->len; i++)
        follow_move_at_sea(play, ocean, g_array_index(moves, Move, i));
    for (int i = 0; i < GESSO_MOST_POOLS && waters[i]; i++) {
        const GessoWaterSurface surface = gesso_water_get_surface(waters[i]);
        for (guint j = 0; j < moves->len; j++)
            follow_move(play, &surface, &g_array_index(moves, Move, j));
    }
}
