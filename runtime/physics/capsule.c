#include "runtime/physics/capsule.h"

#include "runtime/physics/body.h"

#define SKIN 0.002     /* Metres that it keeps from everything. */
#define BURIED 0.02    /* Metres under a terrain. */
#define GROUND_GRIP 12 /* How quickly it takes up the wished speed, in times a second. */
#define AIR_GRIP 3
#define FASTEST_FALL 55
#define LATE_JUMP_STEPS 6 /* It can still jump this long after it walks off an edge. */

struct GessoCapsule {
    GessoPhysics *physics;
    GessoBody *body;
    double climb, least_normal; /* Ground whose normal has less Y than that is too steep. */
    GessoVector feet, velocity;
    bool is_grounded;
    double ground_height; /* Of the point on which it stands, which on an edge is above its feet. */
    int jump_steps;
};

typedef struct {
    GessoImpact impact;
    GessoBody *body; /* NULL for the level. */
} Hit;

static GessoConvex place_at(const GessoCapsule *capsule, GessoVector feet)
{
    GessoConvex shape = capsule->body->form;
    gesso_convex_shift(&shape, gesso_add_scaled(feet, GESSO_UP, capsule->body->outer));
    return shape;
}

static bool is_in_the_way(const GessoCapsule *capsule, const GessoBody *body, const GessoExtent *extent)
{
    return body != capsule->body && body->ignored != capsule->body && gesso_extents_meet(extent, &body->extent);
}

static bool cast_shape(const GessoCapsule *capsule, const GessoConvex *shape, GessoVector move, Hit *hit)
{
    const GessoSweep sweep = {shape, move, SKIN, -INFINITY};
    *hit = (Hit){.impact.fraction = 1};
    bool has_hit = gesso_obstacles_sweep(capsule->physics->geometry, &sweep, &hit->impact);
    const GessoExtent start = gesso_extent_grow(gesso_convex_find_extent(shape), SKIN);
    const GessoExtent extent = gesso_extent_join(start, gesso_extent_shift(start, move));
    for (guint i = 0; i < capsule->physics->sorted->len; i++) {
        GessoBody *body = capsule->physics->sorted->pdata[i];
        if (is_in_the_way(capsule, body, &extent) && gesso_sweep_try(&sweep, &body->shape, &hit->impact)) {
            hit->body = body;
            has_hit = true;
        }
    }
    return has_hit;
}

/* Moves `feet` until something is in the way, and tells whether anything was. */
static bool advance(const GessoCapsule *capsule, GessoVector *feet, GessoVector move, Hit *hit)
{
    const GessoConvex shape = place_at(capsule, *feet);
    const bool has_hit = cast_shape(capsule, &shape, move, hit);
    *feet = gesso_add_scaled(*feet, move, hit->impact.fraction);
    return has_hit;
}

static bool is_gentle(const GessoCapsule *capsule, const Hit *hit)
{
    return hit->impact.gap.normal.y >= capsule->least_normal;
}

/* The normal of a contact with an edge says nothing of the slope, so the surface just beyond it is felt for. */
static bool can_stand_on(const GessoCapsule *capsule, const Hit *hit, double least_on_edge)
{
    const GessoGap *gap = &hit->impact.gap;
    if (hit->body && gesso_convex_is_round(&hit->body->form))
        return hit->body->mass > 0 && is_gentle(capsule, hit);
    if (is_gentle(capsule, hit) || gap->normal.y < least_on_edge)
        return is_gentle(capsule, hit);
    const GessoVector inward = gesso_normalise(gesso_flatten(gap->normal), (GessoVector){0});
    const GessoConvex probe =
        gesso_convex_sphere(gesso_add_scaled(gesso_add_scaled(gap->point, inward, -0.004), GESSO_UP, 0.03), 0);
    Hit beyond;
    return cast_shape(capsule, &probe, (GessoVector){0, -0.06, 0}, &beyond) && beyond.impact.fraction > 0 &&
           is_gentle(capsule, &beyond);
}

static void push(const GessoCapsule *capsule, const Hit *hit)
{
    GessoBody *body = hit->body;
    if (!body || body->mass == 0)
        return;
    const GessoVector away = gesso_normalise(gesso_flatten(gesso_scale(hit->impact.gap.normal, -1)), (GessoVector){0});
    gesso_body_shove(body, away, capsule->velocity, GESSO_STEP);
}

/* Over the ground: up what is gentle, and along what is not. Tells whether it met a wall, and leaves that in `wall`. */
static bool slide(const GessoCapsule *capsule, GessoVector *feet, GessoVector move, Hit *wall)
{
    enum { MOST_TURNS = 6 };
    const GessoVector wished = move;
    bool has_met_wall = false;
    Hit hit;
    for (int turn = 0; turn < MOST_TURNS && advance(capsule, feet, move, &hit); turn++) {
        const GessoVector normal = hit.impact.gap.normal;
        move = gesso_scale(move, 1 - hit.impact.fraction);
        if (is_gentle(capsule, &hit)) {
            move.y = -gesso_dot(gesso_flatten(move), normal) / normal.y + 1e-6;
            continue;
        }
        if (!has_met_wall)
            *wall = hit;
        has_met_wall = true;
        const GessoVector out = gesso_normalise(gesso_flatten(normal), (GessoVector){0});
        move = gesso_add_scaled(gesso_deflect(gesso_flatten(move), out), out, 1e-6);
        if (gesso_dot(move, wished) <= 0)
            break;
    }
    return has_met_wall;
}

static bool find_footing(const GessoCapsule *capsule, GessoVector *feet, double depth, double *ground_height)
{
    GessoVector lowered = *feet;
    Hit hit;
    if (!advance(capsule, &lowered, (GessoVector){0, -depth, 0}, &hit) || !can_stand_on(capsule, &hit, 0.02))
        return false;
    *feet = lowered;
    *ground_height = hit.impact.gap.point.y;
    return true;
}

/* Up, over and down again. */
static bool take_step(GessoCapsule *capsule, GessoVector start, GessoVector move)
{
    GessoVector feet = start;
    Hit hit;
    advance(capsule, &feet, (GessoVector){0, capsule->ground_height + capsule->climb + 2 * SKIN - start.y, 0}, &hit);
    slide(capsule, &feet, move, &hit);
    double height;
    if (!find_footing(capsule, &feet, feet.y - start.y + SKIN, &height) ||
        height - capsule->ground_height > capsule->climb + SKIN ||
        gesso_dot(gesso_subtract(feet, capsule->feet), move) <= 1e-9)
        return false;
    capsule->feet = feet;
    capsule->ground_height = height;
    return true;
}

static void walk(GessoCapsule *capsule, GessoVector move)
{
    const GessoVector start = capsule->feet;
    Hit wall;
    if (slide(capsule, &capsule->feet, move, &wall)) {
        if (take_step(capsule, start, move))
            return;
        push(capsule, &wall);
    }
    const double steepest = sqrt(1 - capsule->least_normal * capsule->least_normal) / capsule->least_normal;
    const double depth = MAX(capsule->climb, gesso_length(move) * MIN(steepest, 3)) + 2 * SKIN;
    capsule->is_grounded = find_footing(capsule, &capsule->feet, depth, &capsule->ground_height);
}

static void fly(GessoCapsule *capsule)
{
    enum { MOST_TURNS = 4 };
    Hit hit;
    if (slide(capsule, &capsule->feet, gesso_scale(gesso_flatten(capsule->velocity), GESSO_STEP), &hit))
        push(capsule, &hit);
    const double before = capsule->velocity.y;
    capsule->velocity.y = MAX(before - GESSO_GRAVITY * GESSO_STEP, -FASTEST_FALL);
    GessoVector move = {0, (before + capsule->velocity.y) / 2 * GESSO_STEP, 0};
    const bool falls = move.y <= 0;
    const double start_height = capsule->feet.y;
    for (int turn = 0; turn < MOST_TURNS; turn++) {
        if (!advance(capsule, &capsule->feet, move, &hit))
            return;
        const GessoVector normal = hit.impact.gap.normal;
        if (!falls) {
            capsule->velocity.y = normal.y < -0.3 ? 0 : capsule->velocity.y;
        } else if (can_stand_on(capsule, &hit, 0.5)) {
            break;
        }
        move = gesso_add_scaled(gesso_deflect(gesso_scale(move, 1 - hit.impact.fraction), normal), normal, 1e-6);
    }
    /* It has landed, or is wedged between steep sides, from which it can at least jump. */
    capsule->is_grounded = falls && (can_stand_on(capsule, &hit, 0.5) || start_height - capsule->feet.y < 1e-4);
    capsule->ground_height = hit.impact.gap.point.y;
}

typedef struct {
    const GessoConvex *shape;
    GessoGap deepest;
} Overlap;

static void measure_overlap(const GessoConvex *obstacle, void *data)
{
    Overlap *overlap = data;
    const GessoGap gap = gesso_convex_measure(overlap->shape, obstacle, overlap->deepest.distance);
    if (gap.distance < overlap->deepest.distance)
        overlap->deepest = gap;
}

/* Actors that have walked into it shove it, though never through a wall. */
static void give_way(GessoCapsule *capsule)
{
    const GessoConvex shape = place_at(capsule, capsule->feet);
    const GessoExtent extent = gesso_convex_find_extent(&shape);
    Overlap overlap = {.shape = &shape};
    for (guint i = 0; i < capsule->physics->sorted->len; i++) {
        const GessoBody *body = capsule->physics->sorted->pdata[i];
        if (body->mass == 0 && is_in_the_way(capsule, body, &extent))
            measure_overlap(&body->shape, &overlap);
    }
    const GessoVector out = gesso_normalise(gesso_flatten(overlap.deepest.normal), (GessoVector){1, 0, 0});
    Hit hit;
    if (overlap.deepest.distance < 0) {
        const GessoSweep sweep = {&shape, gesso_scale(out, MIN(-overlap.deepest.distance, 0.1)), SKIN, -INFINITY};
        hit.impact.fraction = 1;
        gesso_obstacles_sweep(capsule->physics->geometry, &sweep, &hit.impact);
        capsule->feet = gesso_add_scaled(capsule->feet, sweep.move, hit.impact.fraction);
    }
}

void gesso_capsule_teleport(GessoCapsule *capsule, vec3s feet)
{
    enum { MOST_TURNS = 16 };
    const bool is_sane = gesso_length(gesso_vector_widen(feet)) < GESSO_WORLDS_END;
    capsule->feet = is_sane ? gesso_vector_widen(feet) : (GessoVector){0};
    for (int turn = 0; turn < MOST_TURNS; turn++) {
        capsule->feet.y += MAX(gesso_physics_measure_burial(capsule->physics, capsule->feet), 0);
        const GessoConvex shape = place_at(capsule, capsule->feet);
        Overlap overlap = {&shape, {.distance = SKIN / 2}};
        gesso_obstacles_visit(capsule->physics->geometry, gesso_extent_grow(gesso_convex_find_extent(&shape), SKIN),
                              measure_overlap, &overlap);
        if (overlap.deepest.distance >= SKIN / 2)
            break;
        capsule->feet = gesso_add_scaled(capsule->feet, overlap.deepest.normal, SKIN - overlap.deepest.distance);
    }
    capsule->velocity = (GessoVector){0};
    capsule->is_grounded = find_footing(capsule, &capsule->feet, 2 * SKIN, &capsule->ground_height);
    gesso_body_move_figure(capsule->body, gesso_capsule_get_feet(capsule), (vec3s){0});
}

static void take_size(GessoCapsule *capsule, GessoCapsuleSize size, vec3s feet)
{
    capsule->body = gesso_physics_add_figure(capsule->physics, (vec3s){0}, size.radius, size.height);
    capsule->climb = size.climb;
    capsule->least_normal = cos(MIN(size.slope + 0.1, 89.5) * G_PI / 180);
    gesso_capsule_teleport(capsule, feet);
}

GessoCapsule *gesso_capsule_new(GessoPhysics *physics, GessoCapsuleSize size, vec3s feet)
{
    GessoCapsule *capsule = g_new0(GessoCapsule, 1);
    capsule->physics = physics;
    take_size(capsule, size, feet);
    return capsule;
}

void gesso_capsule_resize(GessoCapsule *capsule, GessoCapsuleSize size)
{
    gesso_physics_remove_figure(capsule->physics, capsule->body);
    take_size(capsule, size, gesso_capsule_get_feet(capsule));
}

void gesso_capsule_put(GessoCapsule *capsule, vec3s feet, vec3s velocity)
{
    capsule->feet = gesso_vector_widen(feet);
    gesso_body_move_figure(capsule->body, feet, velocity);
}

void gesso_capsule_free(GessoCapsule *capsule)
{
    g_free(capsule);
}

void gesso_capsule_step(GessoCapsule *capsule, vec3s wish, bool jumps)
{
    if (gesso_physics_measure_burial(capsule->physics, capsule->feet) > BURIED)
        gesso_capsule_teleport(capsule, gesso_capsule_get_feet(capsule));
    GessoVector wished = gesso_flatten(gesso_vector_widen(wish));
    wished = isfinite(gesso_length(wished)) ? gesso_shorten(wished, GESSO_FASTEST) : (GessoVector){0};
    const GessoVector lacking = gesso_subtract(wished, gesso_flatten(capsule->velocity));
    const double grip = gesso_length(lacking) < 0.01 ? 1 : (capsule->is_grounded ? GROUND_GRIP : AIR_GRIP) * GESSO_STEP;
    capsule->velocity = gesso_add_scaled(capsule->velocity, lacking, grip);
    capsule->jump_steps = capsule->is_grounded ? LATE_JUMP_STEPS : MAX(capsule->jump_steps - 1, 0);
    if (capsule->is_grounded)
        capsule->velocity.y = 0;
    if (jumps && capsule->jump_steps > 0) {
        capsule->velocity.y = sqrt(2 * GESSO_GRAVITY * GESSO_JUMP_HEIGHT);
        capsule->is_grounded = false;
        capsule->jump_steps = 0;
    }
    give_way(capsule);
    if (capsule->is_grounded)
        walk(capsule, gesso_scale(capsule->velocity, GESSO_STEP));
    else
        fly(capsule);
    gesso_body_move_figure(capsule->body, gesso_capsule_get_feet(capsule), (vec3s){0});
}

vec3s gesso_capsule_get_feet(const GessoCapsule *capsule)
{
    return gesso_vector_narrow(capsule->feet);
}

bool gesso_capsule_is_grounded(const GessoCapsule *capsule)
{
    return capsule->is_grounded;
}

const GessoBody *gesso_capsule_get_body(const GessoCapsule *capsule)
{
    return capsule->body;
}
