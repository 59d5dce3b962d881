/* ODE moves a body in jumps. Here each jump is cut short, twice over:
 *
 * - A fast body stops just inside the first thing in its way, so that the next step finds the contact and bounces it.
 * - Its core, a sphere of half its thickness, never enters anything, however it is spun or crushed. */
#include "runtime/physics/body.h"

static double find_depth(const GessoBody *body)
{
    return MIN(body->inner / 4, 0.01);
}

static GessoVector get_move(const GessoBody *body)
{
    return gesso_subtract(body->to.position, body->from.position);
}

static void cut_move(GessoBody *body, double fraction)
{
    const GessoTurn from = body->from.turn;
    const GessoTurn to = body->to.turn;
    const double share = from.w * to.w + gesso_dot(from.axis, to.axis) < 0 ? -fraction : fraction;
    const double w = from.w * (1 - fraction) + to.w * share;
    const GessoVector axis = gesso_add_scaled(gesso_scale(from.axis, 1 - fraction), to.axis, share);
    const double length = sqrt(w * w + gesso_dot(axis, axis));
    body->to.position = gesso_add_scaled(body->from.position, get_move(body), fraction);
    body->to.turn = fraction > 0 ? (GessoTurn){w / length, gesso_scale(axis, 1 / length)} : from;
}

/* What it is well into already is left to the contacts. */
static GessoSweep make_shape_sweep(const GessoBody *body, GessoVector move, double depth)
{
    return (GessoSweep){&body->shape, move, -depth, -depth / 2};
}

/* A body that was placed with its middle in another may leave by any way. */
static GessoSweep make_core_sweep(const GessoConvex *core, GessoVector move)
{
    return (GessoSweep){core, move, 0, -0.99 * core->radius};
}

static GessoConvex make_core(const GessoBody *body)
{
    return gesso_convex_sphere(body->from.position, body->inner / 2);
}

static void limit_by_level(const GessoGeometry *geometry, GessoBody *body)
{
    GessoImpact impact = {.fraction = 1};
    const GessoSweep whole = make_shape_sweep(body, get_move(body), find_depth(body));
    if (gesso_length(whole.move) > find_depth(body) && gesso_obstacles_sweep(geometry, &whole, &impact))
        cut_move(body, impact.fraction);

    impact.fraction = 1;
    const GessoConvex core = make_core(body);
    const GessoSweep inner = make_core_sweep(&core, get_move(body));
    if (gesso_obstacles_sweep(geometry, &inner, &impact)) {
        cut_move(body, impact.fraction);
        body->velocity = gesso_deflect(body->velocity, impact.gap.normal);
    }
}

static void exchange_momentum(GessoBody *a, GessoBody *b, const GessoImpact *impact)
{
    const GessoVector normal = impact->gap.normal;
    const double closing = MAX(-gesso_dot(gesso_subtract(a->velocity, b->velocity), normal), 0);
    const double share = b->mass > 0 ? b->mass / (a->mass + b->mass) : 1;
    a->velocity = gesso_add_scaled(a->velocity, normal, closing * share);
    b->velocity = gesso_add_scaled(b->velocity, normal, -closing * (1 - share));
    /* Jammed: what is heavy would otherwise gather speed as it lies on what is light. */
    if (impact->fraction < 0.01 && b->mass > 0) {
        a->velocity = gesso_deflect(a->velocity, normal);
        b->velocity = gesso_deflect(b->velocity, gesso_scale(normal, -1));
    }
}

/* The core of a, as b sees it move while b itself moves and turns. */
static bool sweep_core(GessoBody *a, GessoBody *b, GessoImpact *impact)
{
    if (a->mass == 0)
        return false;
    const GessoVector offset = gesso_turn_undo(b->to.turn, gesso_subtract(a->to.position, b->to.position));
    const GessoVector end = gesso_add(b->from.position, gesso_turn_apply(b->from.turn, offset));
    const GessoConvex core = make_core(a);
    const GessoSweep sweep = make_core_sweep(&core, gesso_subtract(end, a->from.position));
    if (gesso_length(sweep.move) < 1e-9 || !gesso_sweep_try(&sweep, &b->shape, impact))
        return false;
    exchange_momentum(a, b, impact);
    return true;
}

static bool limit_by_pair(GessoBody *a, GessoBody *b, bool stops_dead)
{
    GessoImpact impact = {.fraction = 1};
    const double depth = MIN(find_depth(a), find_depth(b));
    const GessoSweep whole = make_shape_sweep(a, gesso_subtract(get_move(a), get_move(b)), depth);
    bool hits = gesso_length(whole.move) > depth && gesso_sweep_try(&whole, &b->shape, &impact);
    hits |= sweep_core(a, b, &impact);
    hits |= sweep_core(b, a, &impact);
    if (hits) {
        cut_move(a, stops_dead ? 0 : impact.fraction);
        cut_move(b, stops_dead ? 0 : impact.fraction);
    }
    return hits;
}

void gesso_physics_limit_moves(GessoPhysics *physics)
{
    enum { GENTLE_ROUNDS = 6 };
    for (guint i = 0; i < physics->sorted->len; i++) {
        GessoBody *body = physics->sorted->pdata[i];
        if (body->mass == 0 || !dBodyIsEnabled(body->id))
            continue;
        limit_by_level(physics->geometry, body);
        const GessoConvex there = gesso_convex_place(&body->form, body->to.turn, body->to.position);
        body->extent = gesso_extent_join(body->extent, gesso_convex_find_extent(&there));
    }
    gesso_physics_find_pairs(physics);
    /* A body that is held back may now be in the way of another. Two that stand still cannot meet, so this ends. */
    bool has_cut = true;
    for (int round = 0; has_cut; round++) {
        has_cut = false;
        for (guint i = 0; i < physics->pairs->len; i++) {
            const GessoBodyPair pair = g_array_index(physics->pairs, GessoBodyPair, i);
            has_cut |= limit_by_pair(pair.a, pair.b, round >= GENTLE_ROUNDS);
        }
    }
}
