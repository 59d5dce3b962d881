/* The ocean lifts a body by the weight of the water that it displaces, at the middle of that water, and drags it along.
 * Drag is applied as a change of velocity that cannot overshoot, and lift as a true force, so a raft carries its load
 * at the right depth. */
#include "runtime/physics/body.h"
#include "runtime/physics/immersion.h"

#define SEA_DENSITY 1025.0
#define MOST_LIFT 40.0         /* Times a body's weight. One that is lighter still would be shot out of the water. */
#define BOBBING_DAMPING 0.25   /* Of the damping that would stop a bob at once. */
#define LEAST_LIFT_TO_WAKE 0.7 /* Of its weight. */
#define STILL_DEPTH 2.0        /* Metres, at which the waves move the water half as much. */

/* The surface round a body, as a plane. */
typedef struct {
    GessoVector point, up, velocity;
} Water;

/* From four places under it, so that a long body rides over short waves. */
static Water find_water(const GessoOcean *ocean, const GessoBody *body, double time)
{
    const GessoVector middle = body->from.position;
    const GessoVector reach = gesso_scale(gesso_subtract(body->extent.max, body->extent.min), 0.29);
    Water water = {.point = gesso_flatten(middle), .up = GESSO_UP};
    for (int corner = 0; corner < 4; corner++) {
        const double x = corner & 1 ? reach.x : -reach.x;
        const double z = corner & 2 ? reach.z : -reach.z;
        const GessoOceanPoint found = gesso_ocean_find_point(ocean, middle.x + x, middle.z + z, time);
        water.point.y += found.height / 4.0;
        water.up = gesso_subtract(water.up, (GessoVector){found.height / (4 * x), 0, found.height / (4 * z)});
        water.velocity = gesso_add_scaled(water.velocity, gesso_vector_widen(found.velocity), 0.25);
    }
    water.up = gesso_normalise(water.up, GESSO_UP);
    return water;
}

/* A very light or thin body would bob faster than the steps can follow, so for it the water is lighter too. */
static double find_density(const GessoBody *body, double volume, double seconds)
{
    const double steadiest = 2 * body->inner / (GESSO_GRAVITY * seconds * seconds);
    return MIN(SEA_DENSITY, body->mass / volume * CLAMP(steadiest, 2, MOST_LIFT));
}

typedef struct {
    GessoImmersion part;
    double share;   /* Of the body's volume. */
    double density; /* Of the water. */
    GessoVector flow;
} Wetting;

/* By the waves that it makes, and by the water that it pushes aside. */
static void drag(GessoBody *body, const Wetting *wet, double seconds)
{
    const double depth = MAX(2 * body->inner * wet->share, 1e-6);
    const double area = wet->part.volume / depth;
    const GessoVector slip = gesso_subtract(wet->flow, body->velocity);
    const double bobbing = 2 * BOBBING_DAMPING * sqrt(wet->density * GESSO_GRAVITY * area / body->mass);
    const double wave_rate = bobbing * (1.1 - wet->share);
    const double push_rate = 0.25 * wet->density * area * gesso_length(slip) / body->mass;
    const double upward = (wave_rate + push_rate) * seconds;
    const double level = (0.2 * wave_rate + sqrt(wet->share) * push_rate) * seconds;
    const GessoVector change = gesso_scale(gesso_flatten(slip), level / (1 + level));
    body->velocity = gesso_add(body->velocity, gesso_add_scaled(change, GESSO_UP, slip.y * upward / (1 + upward)));
    dBodySetLinearVel(body->id, body->velocity.x, body->velocity.y, body->velocity.z);
    const GessoVector spin = gesso_scale(gesso_body_get_spin(body), 1 / (1 + (wave_rate + wet->share) * seconds));
    dBodySetAngularVel(body->id, spin.x, spin.y, spin.z);
}

static void float_body(GessoBody *body, Water water, double seconds)
{
    Wetting wet = {.part = gesso_convex_immerse(&body->shape, water.point, water.up)};
    if (!(wet.part.volume > 0))
        return;
    const double volume = gesso_convex_find_volume(&body->shape);
    wet.share = MIN(wet.part.volume / volume, 1);
    wet.density = find_density(body, volume, seconds);
    const double displaced = wet.density * wet.part.volume;
    const bool is_afloat = displaced > LEAST_LIFT_TO_WAKE * body->mass;
    if (is_afloat)
        dBodyEnable(body->id);
    if (!dBodyIsEnabled(body->id))
        return;
    const double depth = MAX(water.point.y - body->extent.max.y, 0) / STILL_DEPTH;
    const double stir = 1 / (1 + depth * depth);
    wet.flow = gesso_scale(water.velocity, stir);
    drag(body, &wet, seconds);
    const GessoVector up = gesso_add_scaled(GESSO_UP, gesso_flatten(water.up), stir);
    const GessoVector lift = gesso_scale(up, displaced * GESSO_GRAVITY);
    const GessoVector at = wet.part.middle;
    dBodyAddForceAtPos(body->id, lift.x, lift.y, lift.z, at.x, at.y, at.z);
}

void gesso_physics_set_ocean(GessoPhysics *physics, GessoOcean *ocean, double time)
{
    GessoOcean *former = physics->ocean;
    physics->ocean = ocean ? gesso_ocean_ref(ocean) : NULL;
    physics->time = time;
    gesso_ocean_unref(former);
}

void gesso_physics_float_bodies(GessoPhysics *physics, double seconds)
{
    if (!physics->ocean)
        return;
    const double highest = physics->ocean->level + gesso_ocean_get_reach(physics->ocean);
    for (guint i = 0; i < physics->bodies->len; i++) {
        GessoBody *body = physics->bodies->pdata[i];
        if (body->mass > 0 && !body->is_lost && body->extent.min.y < highest)
            float_body(body, find_water(physics->ocean, body, physics->time), seconds);
    }
    physics->time += seconds;
}
