/* Where each actor is going, and how it looks as it goes. Its crowd moves it. */
#include "runtime/play/play-private.h"

#define POINT_DISTANCE 0.5F /* Metres within which a point of a route is reached. */
#define FASTEST_TURN 10     /* Radians a second. */
#define FASTEST_RECOIL 4    /* Metres a second, out of a body. */

static void set_errand(GessoPlayActor *actor, const GessoEntity *goal, const GessoEntity *route)
{
    actor->goal = goal;
    actor->route = route && route->point_count > 0 ? route : NULL;
    actor->point = 0;
    actor->direction = 1;
    actor->rests_until = 0;
    actor->needs_path = actor->goal || actor->route;
    actor->is_walking = false;
}

/* A nav-mesh floats a little above the ground. */
static float measure_sink(const GessoPlay *play, const GessoPlayActor *actor)
{
    const float reach = MIN(actor->troop->climb + 0.3F, actor->troop->height / 2);
    const vec3s above = glms_vec3_add(actor->on_mesh, (vec3s){{0, reach, 0}});
    GessoRayHit hit;
    const bool has_ground = gesso_geometry_cast_ray(play->geometry, above, (vec3s){{0, -1, 0}}, 2 * reach,
                                                    gesso_solid_is_fixed, NULL, &hit);
    return has_ground ? hit.distance - reach : actor->sink;
}

static vec3s find_feet(const GessoPlayActor *actor)
{
    return glms_vec3_sub(actor->on_mesh, (vec3s){{0, actor->sink, 0}});
}

void gesso_actors_find_footing(GessoPlay *play)
{
    for (guint i = 0; i < play->actors->len; i++) {
        GessoPlayActor *actor = &g_array_index(play->actors, GessoPlayActor, i);
        if (actor->state.is_jumping)
            continue;
        actor->on_mesh = gesso_crowd_get_member(actor->troop->crowd, actor->member).position;
        actor->sink = measure_sink(play, actor);
    }
}

void gesso_actors_add(GessoPlay *play, GessoSpawner *spawner, vec3s point)
{
    GessoTroop *troop = spawner->troop;
    GessoPlayActor actor = {.troop = troop, .born = play->world->time};
    actor.member = gesso_crowd_add(troop->crowd, point);
    actor.on_mesh = gesso_crowd_get_member(troop->crowd, actor.member).position;
    actor.sink = measure_sink(play, &actor);
    const vec3s feet = find_feet(&actor);
    const vec3s facing = gesso_entity_get_facing(spawner->entity);
    g_autofree char *origin = gesso_play_name_entity(spawner->entity);
    char *name = g_strdup_printf("%s #%u", origin, spawner->spawned);
    actor.person = gesso_play_add_person(play, name, spawner->entity, feet);
    gesso_troops_introduce(play, troop, feet, troop->radius, troop->height);
    actor.figure = gesso_physics_add_figure(play->physics, feet, troop->radius, troop->height);
    actor.state = (GessoActorState){name, gesso_entity_ref(spawner->entity), feet, atan2f(facing.x, facing.z),
                                    .height = troop->height};
    set_errand(&actor, gesso_level_follow(play->level, spawner->entity, "goal"),
               gesso_level_follow(play->level, spawner->entity, "route"));
    g_array_append_val(play->actors, actor);
    gesso_play_add_deed(play, GESSO_PLAY_SPAWN, actor.person, spawner->entity);
    gesso_regions_follow(play, actor.person, feet, troop->height);
}

static int compare_person_to_actor(const void *person, const void *actor)
{
    const guint wanted = *(const guint *)person;
    const guint found = ((const GessoPlayActor *)actor)->person;
    return (wanted > found) - (wanted < found);
}

int gesso_actors_find(const GessoPlay *play, guint person)
{
    const GessoPlayActor *all = (const GessoPlayActor *)(void *)play->actors->data;
    const GessoPlayActor *found =
        all ? bsearch(&person, all, play->actors->len, sizeof *all, compare_person_to_actor) : NULL;
    return found ? (int)(found - all) : -1;
}

void gesso_actors_send(GessoPlay *play, guint person, const GessoEntity *place)
{
    const int index = gesso_actors_find(play, person);
    if (index < 0)
        return;
    GessoPlayActor *actor = &g_array_index(play->actors, GessoPlayActor, index);
    const bool is_route = place->kind == GESSO_ENTITY_ROUTE;
    set_errand(actor, is_route ? NULL : place, is_route ? place : NULL);
    actor->is_sent = true;
}

static bool is_same_place(const GessoEntity *a, const GessoEntity *b)
{
    if (a == b || !a || !b)
        return a == b;
    bool is_same = gesso_node_id_equal(a->id, b->id) && a->point_count == b->point_count;
    for (int i = 0; is_same && i < 16; i++)
        is_same = a->world[i] == b->world[i];
    for (uint32_t i = 0; is_same && i < a->point_count; i++)
        is_same = glms_vec3_eqv(a->points[i], b->points[i]);
    return is_same;
}

/* One who has arrived sets out again if the goal has moved. */
static void redirect(GessoPlayActor *actor, const GessoEntity *goal, const GessoEntity *route, bool is_new_route)
{
    route = route && route->point_count > 0 ? route : NULL;
    const bool has_changed = !is_same_place(actor->route, route) || (!route && !is_same_place(actor->goal, goal));
    actor->goal = goal;
    actor->route = route;
    if (is_new_route || !route)
        actor->point = 0;
    else
        actor->point = MIN(actor->point, (int)route->point_count - 1);
    if (!has_changed)
        return;
    actor->needs_path = goal || route;
    actor->is_walking = false;
    gesso_crowd_halt(actor->troop->crowd, actor->member);
}

static void take_successors(GessoPlay *play, GessoPlayActor *actor, const GessoLevel *former)
{
    const GessoEntity *was = actor->state.spawner;
    const GessoEntity *spawner = gesso_play_find_successor(play, was);
    const GessoEntity *goal = gesso_play_find_successor(play, actor->goal);
    const GessoEntity *route = gesso_play_find_successor(play, actor->route);
    bool is_new_route = false;
    if (spawner && !actor->is_sent) {
        const GessoEntity *linked = gesso_level_follow(play->level, spawner, "route");
        is_new_route = linked != gesso_play_find_successor(play, gesso_level_follow(former, was, "route"));
        route = is_new_route ? linked : route;
        goal = gesso_level_follow(play->level, spawner, "goal");
    }
    redirect(actor, goal, route, is_new_route);
    if (!spawner)
        return;
    actor->state.spawner = gesso_play_get_person(play, actor->person)->spawner = gesso_entity_ref(spawner);
    gesso_entity_unref((GessoEntity *)was);
}

void gesso_actors_take_successors(GessoPlay *play, const GessoLevel *former)
{
    for (guint i = 0; i < play->actors->len; i++)
        take_successors(play, &g_array_index(play->actors, GessoPlayActor, i), former);
}

/* Sets its target, and gives where it walks to. False if that is off the mesh. */
static bool find_target(const GessoPlay *play, GessoPlayActor *actor, vec3s *stand)
{
    const GessoNavTerrain terrain = {play->geometry, actor->troop->agent, actor->troop->mesh};
    const GessoNavPlace place =
        actor->route ? (GessoNavPlace){gesso_entity_to_world(actor->route, actor->route->points[actor->point]), NULL}
                     : gesso_nav_place_of(actor->goal);
    GessoNavSpot own, spot;
    const bool has_own = gesso_nav_mesh_find_spot(terrain.mesh, actor->on_mesh, GESSO_NAV_SNAP, GESSO_NAV_SNAP, &own);
    *stand = actor->target = place.point;
    if (!gesso_nav_place_find_spot(&terrain, place, has_own ? &own : NULL, &spot))
        return false;
    *stand = spot.point;
    actor->target.y = spot.point.y;
    /* The middle of a region or a solid may be out of reach. */
    if (glms_vec3_distance(actor->target, spot.point) > 0.9F * GESSO_ARRIVAL_DISTANCE)
        actor->target = spot.point;
    return true;
}

static void find_path(GessoPlay *play, GessoPlayActor *actor)
{
    const GessoEntity *place = actor->route ? actor->route : actor->goal;
    vec3s stand;
    const bool is_on_mesh = find_target(play, actor, &stand);
    actor->path_end = actor->on_mesh;
    const GessoNavOutcome outcome = gesso_crowd_send(actor->troop->crowd, actor->member, stand, &actor->path_end);
    actor->needs_path = false;
    actor->is_walking = true;
    actor->falls_short = outcome != GESSO_NAV_REACHED || !is_on_mesh;
    if (actor->falls_short && g_hash_table_add(play->warned, (gpointer)place))
        gesso_findings_warning(play->findings, place, "%s finds no way to %s", actor->state.name,
                               actor->route ? "one of its points" : "it");
}

/* Anywhere on the way from `before`, since a fast one might step right over it. */
static bool has_come_within(const GessoPlayActor *actor, vec3s before, vec3s point, float distance)
{
    const vec3s move = glms_vec3_sub(actor->on_mesh, before);
    const float square = glms_vec3_norm2(move);
    const float share = square > 0 ? CLAMP(glms_vec3_dot(glms_vec3_sub(point, before), move) / square, 0, 1) : 0;
    return glms_vec3_distance(glms_vec3_lerp(before, actor->on_mesh, share), point) <= distance;
}

static void take_next_point(const GessoPlay *play, GessoPlayActor *actor)
{
    const GessoEntity *route = actor->route;
    const int count = (int)route->point_count;
    actor->rests_until = play->world->time + gesso_entity_get_number(route, "wait");
    if (actor->point == count - 1 && (actor->goal || count == 1)) {
        actor->route = NULL;
    } else if (gesso_entity_get_flag(route, "loop")) {
        actor->point = (actor->point + 1) % count;
    } else {
        actor->direction = actor->point == 0 ? 1 : actor->point == count - 1 ? -1 : actor->direction;
        actor->point += actor->direction;
    }
    actor->needs_path = actor->route || actor->goal;
}

static void check_errand(GessoPlay *play, GessoPlayActor *actor, vec3s before)
{
    const float near_end = actor->route ? MAX(POINT_DISTANCE, actor->troop->radius) : 0.05F;
    const bool has_arrived =
        !actor->route && !actor->falls_short && has_come_within(actor, before, actor->target, GESSO_ARRIVAL_DISTANCE);
    if (!has_arrived && !has_come_within(actor, before, actor->path_end, actor->falls_short ? 1 : near_end))
        return;
    actor->is_walking = false;
    gesso_crowd_halt(actor->troop->crowd, actor->member);
    if (has_arrived)
        gesso_play_add_deed(play, GESSO_PLAY_ARRIVE, actor->person, actor->goal);
    else if (actor->route)
        take_next_point(play, actor);
}

static void update_state(const GessoPlay *play, GessoPlayActor *actor, const GessoCrowdMember *member, vec3s before)
{
    GessoActorState *state = &actor->state;
    const float distance = hypotf(actor->on_mesh.x - before.x, actor->on_mesh.z - before.z);
    state->is_jumping = member->airborne > 0;
    state->seconds = state->is_jumping ? member->airborne : play->world->time - actor->born;
    state->speed = glm_lerp(state->speed, distance * GESSO_STEPS_A_SECOND, 0.25F);
    state->walked += distance;
    if (distance > 0 && !state->is_jumping)
        actor->sink = glm_lerp(actor->sink, measure_sink(play, actor), 0.4F);
    state->feet = find_feet(actor);
    if (hypotf(member->velocity.x, member->velocity.z) > 0.05F) {
        const float turn = remainderf(atan2f(member->velocity.x, member->velocity.z) - state->heading, 2 * GLM_PIf);
        const float most = (float)FASTEST_TURN / GESSO_STEPS_A_SECOND;
        state->heading = remainderf(state->heading + CLAMP(turn / 4, -most, most), 2 * GLM_PIf);
    }
}

static void follow_crowd(GessoPlay *play, GessoPlayActor *actor)
{
    const GessoCrowdMember member = gesso_crowd_get_member(actor->troop->crowd, actor->member);
    const vec3s before = actor->on_mesh;
    const vec3s feet_before = actor->state.feet;
    actor->on_mesh = member.position;
    update_state(play, actor, &member, before);
    gesso_body_move_figure(actor->figure, actor->state.feet, member.velocity);
    gesso_play_get_person(play, actor->person)->feet = actor->state.feet;
    gesso_troops_track(play, actor->troop, actor->member, actor->state.feet, member.velocity);
    if (!glms_vec3_eqv(feet_before, actor->state.feet))
        gesso_regions_follow(play, actor->person, feet_before, actor->troop->height);
    if (actor->is_walking && !member.is_on_link)
        check_errand(play, actor, before);
}

/* It stays a little way into the body, so that it goes on pushing. */
static void heed_bodies(const GessoPlayActor *actor)
{
    const GessoHindrance body = gesso_body_get_hindrance(actor->figure);
    if (glms_vec3_norm2(body.out) == 0)
        return;
    const float backing = MIN((body.depth - actor->troop->radius / 8) * GESSO_STEPS_A_SECOND / 2, FASTEST_RECOIL);
    gesso_crowd_bar(actor->troop->crowd, actor->member,
                    (GessoCrowdBarrier){body.out, body.middle, backing - body.yielding});
}

void gesso_actors_step(GessoPlay *play)
{
    for (guint i = 0; i < play->actors->len; i++) {
        GessoPlayActor *actor = &g_array_index(play->actors, GessoPlayActor, i);
        if (actor->needs_path && play->world->time >= actor->rests_until &&
            !gesso_crowd_get_member(actor->troop->crowd, actor->member).is_on_link)
            find_path(play, actor);
        heed_bodies(actor);
    }
    for (guint i = 0; i < play->troops->len; i++) {
        const GessoTroop *troop = play->troops->pdata[i];
        if (troop->crowd)
            gesso_crowd_step(troop->crowd, (float)GESSO_STEP);
    }
    for (guint i = 0; i < play->actors->len; i++)
        follow_crowd(play, &g_array_index(play->actors, GessoPlayActor, i));
}
