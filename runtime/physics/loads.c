/* ODE's solver cannot hold something heavy up on something light: the light one is squeezed out. So a body that is
 * pinned between the ground and a load is solved as if it had a share of that load's mass. */
#include "runtime/physics/body.h"

#define SHARE_OF_LOAD 0.5

/* What runs in under something is not bearing it. */
static bool bears(GessoBodyPair pair)
{
    const double lead = 0.5; /* Metres a second. */
    return gesso_length(gesso_flatten(pair.b->velocity)) < gesso_length(pair.a->velocity) + lead;
}

/* Support goes up a pile, and the heaviest load goes down it. */
static bool pass_on(const GArray *piled)
{
    bool has_changed = false;
    for (guint i = 0; i < piled->len; i++) {
        const GessoBodyPair pair = g_array_index(piled, GessoBodyPair, i);
        if (pair.b->is_supported && !pair.a->is_supported)
            has_changed = pair.a->is_supported = true;
        if (pair.a->heaviest->mass > pair.b->heaviest->mass && bears(pair)) {
            pair.b->heaviest = pair.a->heaviest;
            has_changed = true;
        }
    }
    return has_changed;
}

/* The mass that it gains moves no faster than the load does. */
static void keep_momentum(GessoBody *body, double mass)
{
    const double square = gesso_dot(body->velocity, body->velocity);
    const double along = square > 0 ? CLAMP(gesso_dot(body->heaviest->velocity, body->velocity) / square, 0, 1) : 0;
    const double kept = (body->solved_mass + (mass - body->solved_mass) * along) / mass;
    const GessoVector spin = gesso_scale(gesso_body_get_spin(body), kept);
    dBodySetAngularVel(body->id, spin.x, spin.y, spin.z);
    gesso_body_push(body, gesso_scale(body->velocity, kept - 1));
}

void gesso_physics_share_loads(GessoPhysics *physics)
{
    while (pass_on(physics->piled))
        continue;
    for (guint i = 0; i < physics->sorted->len; i++) {
        GessoBody *body = physics->sorted->pdata[i];
        if (body->mass == 0)
            continue;
        const double mass = MAX(body->mass, body->is_supported ? SHARE_OF_LOAD * body->heaviest->mass : 0);
        if (mass > body->solved_mass)
            keep_momentum(body, mass);
        /* One that sleeps is not paired with a load that sleeps, but still bears it. */
        if (mass > body->solved_mass || (mass < body->solved_mass && dBodyIsEnabled(body->id)))
            gesso_body_set_solved_mass(body, mass);
    }
}
