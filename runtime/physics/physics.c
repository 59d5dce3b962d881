#include "runtime/physics/body.h"
#include "runtime/physics/contacts.h"

#include <string.h>

#define SOLVES_A_STEP 2
#define SOLVE_SECONDS (GESSO_STEP / SOLVES_A_STEP)
#define MARGIN 0.005 /* Metres. */
#define FRICTION 0.6
#define ROLLING_FRICTION 0.04
#define BALL_MASS 0.6
#define LEAST_BEARING 0.5 /* The Y of the normal of a contact that bears weight. */

void gesso_physics_add_body(GessoPhysics *physics, GessoBody *body)
{
    body->order = physics->bodies->len;
    g_ptr_array_add(physics->bodies, body);
    if (body->collides)
        g_ptr_array_add(physics->sorted, body);
}

static dWorldID make_world(void)
{
    dWorldID world = dWorldCreate();
    dWorldSetGravity(world, 0, -GESSO_GRAVITY, 0);
    dWorldSetERP(world, 0.2);
    dWorldSetQuickStepNumIterations(world, 30);
    dWorldSetContactMaxCorrectingVel(world, 2);
    dWorldSetAutoDisableFlag(world, true);
    dWorldSetAutoDisableLinearThreshold(world, 0.02);
    dWorldSetAutoDisableAngularThreshold(world, 0.05);
    dWorldSetAutoDisableTime(world, 0.5);
    return world;
}

void gesso_physics_add_shapes(GessoPhysics *physics, GHashTable *present, GessoFindings *findings)
{
    size_t count;
    const GessoSolid *solids = gesso_geometry_get_solids(physics->geometry, &count);
    guint shapes = present ? g_hash_table_size(present) : 0;
    gesso_ode_lock();
    for (size_t i = 0; i < count; i++) {
        if (!solids[i].is_dynamic || (present && g_hash_table_contains(present, solids[i].entity)))
            continue;
        if (shapes == GESSO_MOST_BODIES) {
            gesso_findings_error(findings, solids[i].entity, "a level can run only %d shapes with mass",
                                 GESSO_MOST_BODIES);
            break;
        }
        GessoBody *body = gesso_body_new_of_solid(physics->world, &solids[i], findings);
        shapes += body != NULL;
        if (body)
            gesso_physics_add_body(physics, body);
    }
    gesso_ode_unlock();
}

GessoPhysics *gesso_physics_new(GessoGeometry *geometry, GessoFindings *findings)
{
    GessoPhysics *physics = g_new0(GessoPhysics, 1);
    physics->geometry = gesso_geometry_ref(geometry);
    physics->bodies = g_ptr_array_new_with_free_func(g_free);
    physics->sorted = g_ptr_array_new();
    physics->pairs = g_array_new(false, false, sizeof(GessoBodyPair));
    physics->piled = g_array_new(false, false, sizeof(GessoBodyPair));
    gesso_ode_lock();
    physics->world = make_world();
    physics->contacts = dJointGroupCreate(0);
    gesso_ode_unlock();
    gesso_physics_add_shapes(physics, NULL, findings);
    return physics;
}

void gesso_physics_free(GessoPhysics *physics)
{
    if (!physics)
        return;
    gesso_ode_lock();
    dJointGroupDestroy(physics->contacts);
    dWorldDestroy(physics->world);
    gesso_ode_unlock();
    g_array_unref(physics->pairs);
    g_array_unref(physics->piled);
    g_ptr_array_unref(physics->sorted);
    g_ptr_array_unref(physics->bodies);
    gesso_ocean_unref(physics->ocean);
    gesso_geometry_unref(physics->geometry);
    g_free(physics);
}

static GessoBody *make_body(GessoPhysics *physics, GessoConvex shape, double mass)
{
    gesso_ode_lock();
    GessoBody *body = gesso_body_new(physics->world, &shape, mass);
    gesso_ode_unlock();
    gesso_physics_add_body(physics, body);
    return body;
}

GessoBody *gesso_physics_add_figure(GessoPhysics *physics, vec3s feet, float radius, float height)
{
    const double half_width = MIN(radius, height / 2);
    const GessoVector top = {0, height - 2 * half_width, 0};
    GessoBody *figure = make_body(physics, gesso_convex_capsule((GessoVector){0}, top, half_width), 0);
    gesso_body_move_figure(figure, feet, (vec3s){0});
    return figure;
}

void gesso_physics_throw(GessoPhysics *physics, vec3s from, vec3s velocity, const GessoBody *thrower)
{
    if (!(gesso_length(gesso_vector_widen(from)) < GESSO_WORLDS_END) ||
        !isfinite(gesso_length(gesso_vector_widen(velocity))))
        return;
    GessoBody **slot = &physics->balls[physics->thrown++ % GESSO_MOST_BALLS];
    if (!*slot)
        *slot = make_body(physics, gesso_convex_sphere((GessoVector){0}, GESSO_BALL_RADIUS), BALL_MASS);
    GessoBody *ball = *slot;
    ball->to.position = gesso_vector_widen(from);
    ball->velocity = (GessoVector){0};
    ball->ignored = thrower;
    ball->is_lost = false;
    dBodySetAngularVel(ball->id, 0, 0, 0);
    gesso_body_settle(ball);
    gesso_body_push(ball, gesso_vector_widen(velocity));
}

static int compare_by_least_x(const void *left, const void *right)
{
    const GessoBody *a = *(GessoBody *const *)left;
    const GessoBody *b = *(GessoBody *const *)right;
    if (a->extent.min.x != b->extent.min.x)
        return a->extent.min.x < b->extent.min.x ? -1 : 1;
    return a->order < b->order ? -1 : a->order > b->order;
}

static bool is_stirring(const GessoBody *body)
{
    return body->mass > 0 ? dBodyIsEnabled(body->id) : body->has_moved || gesso_length(body->wish) > 0;
}

static bool can_meet(const GessoBody *a, const GessoBody *b)
{
    return a->mass + b->mass > 0 && a->ignored != b && b->ignored != a && !a->is_lost && !b->is_lost &&
           (is_stirring(a) || is_stirring(b));
}

void gesso_physics_find_pairs(GessoPhysics *physics)
{
    g_ptr_array_sort(physics->sorted, compare_by_least_x);
    g_array_set_size(physics->pairs, 0);
    GessoBody **sorted = (GessoBody **)physics->sorted->pdata;
    for (guint i = 0; i < physics->sorted->len; i++) {
        GessoBody *a = sorted[i];
        const GessoExtent reach = gesso_extent_grow(a->extent, MARGIN);
        for (guint k = i + 1; k < physics->sorted->len && sorted[k]->extent.min.x <= reach.max.x; k++) {
            GessoBody *b = sorted[k];
            if (!gesso_extents_meet(&reach, &b->extent) || !can_meet(a, b))
                continue;
            const GessoBodyPair pair = a->mass > 0 ? (GessoBodyPair){a, b} : (GessoBodyPair){b, a};
            g_array_append_val(physics->pairs, pair);
        }
    }
}

static GessoContacts begin_contacts(const GessoBody *body, const GessoBody *other)
{
    const double inner = other ? MIN(body->inner, other->inner) : body->inner;
    const double outer = other ? MIN(body->outer, other->outer) : body->outer;
    return (GessoContacts){.margin = MIN(MARGIN, inner / 4), .spacing = MAX(inner, outer / 8) / 2};
}

static GessoVector find_velocity_at(const GessoBody *body, GessoVector point)
{
    if (!body)
        return (GessoVector){0};
    const GessoVector arm = gesso_subtract(point, body->from.position);
    return gesso_add(body->velocity, gesso_cross(gesso_body_get_spin(body), arm));
}

static GessoVector lay_on_plane(GessoVector vector, GessoVector normal)
{
    return gesso_add_scaled(vector, normal, -gesso_dot(vector, normal));
}

/* ODE limits friction along two axes, each by itself, so it is true only if one of them is the way in which the body
 * slips, rolls or is about to. */
static GessoVector find_friction_axis(const GessoContact *contact, const GessoBody *body, const GessoBody *other,
                                      bool rolls)
{
    const double least_skid = 0.1; /* Metres a second. */
    const GessoVector normal = contact->normal;
    GessoVector slip = gesso_subtract(find_velocity_at(body, contact->point), find_velocity_at(other, contact->point));
    if (rolls && gesso_length(lay_on_plane(slip, normal)) < least_skid)
        slip = gesso_subtract(body->velocity, other ? other->velocity : (GessoVector){0});
    slip = lay_on_plane(gesso_add_scaled(slip, GESSO_UP, -GESSO_GRAVITY * SOLVE_SECONDS), normal);
    if (gesso_length(slip) < 1e-6)
        slip = gesso_cross(normal, fabs(normal.y) < 0.7 ? GESSO_UP : (GessoVector){1, 0, 0});
    return gesso_normalise(slip, GESSO_UP);
}

/* A contact with a gap lets the two close it, and no more; so what is at rest does not rattle. */
static void join_contacts(GessoPhysics *physics, const GessoContacts *contacts, GessoBody *body, GessoBody *other)
{
    const GessoBody *ball = gesso_convex_is_round(&body->form) ? body : NULL;
    if (!ball && other && other->mass > 0 && gesso_convex_is_round(&other->form))
        ball = other;
    const double rolling = ball ? ROLLING_FRICTION * ball->inner : 0;
    for (int i = 0; i < contacts->count; i++) {
        const GessoContact *found = &contacts->items[i];
        if (!isfinite(found->distance + gesso_length(found->point)) || !(gesso_length(found->normal) > 0.5))
            continue;
        const GessoVector axis = find_friction_axis(found, body, other, ball);
        const dContact contact = {
            .surface = {.mode = dContactApprox1 | dContactFDir1 | dContactBounce | dContactMotionN |
                                (ball ? dContactRolling : 0),
                        .mu = FRICTION,
                        .rho = rolling,
                        .rho2 = rolling,
                        .rhoN = rolling,
                        .bounce = ball ? 0.45 : 0.1,
                        .bounce_vel = 1,
                        .motionN = -MAX(found->distance, 0) / SOLVE_SECONDS},
            .geom = {.pos = {found->point.x, found->point.y, found->point.z},
                     .normal = {found->normal.x, found->normal.y, found->normal.z},
                     .depth = other && other->mass == 0 ? 0 : MAX(-found->distance, 0)},
            .fdir1 = {axis.x, axis.y, axis.z},
        };
        dJointAttach(dJointCreateContact(physics->world, physics->contacts, &contact), body->id,
                     other ? other->id : NULL);
    }
}

/* What lies lower than its knees is kicked, but does not hold it up. */
static void meet_figure(GessoBody *body, GessoBody *figure, const GessoContact *contact)
{
    const GessoVector away = gesso_normalise(gesso_flatten(contact->normal), (GessoVector){0});
    const double knees = figure->extent.min.y + figure->outer / 2;
    if (body->extent.max.y > knees && contact->normal.y < LEAST_BEARING &&
        MAX(-contact->distance, 0) >= figure->hindrance.depth)
        figure->hindrance = (GessoHindrance){.out = gesso_vector_narrow(gesso_scale(away, -1)),
                                             .middle = gesso_vector_narrow(body->from.position),
                                             .depth = (float)MAX(-contact->distance, 0),
                                             .yielding = (float)gesso_dot(body->velocity, away)};
    if (gesso_dot(figure->wish, away) > 0)
        gesso_body_shove(body, away, figure->wish, SOLVE_SECONDS);
}

static void note_touch(GessoPhysics *physics, GessoBodyPair pair, const GessoContact *contact)
{
    pair.a->is_touched = pair.b->is_touched = true;
    if (pair.b->mass == 0) {
        meet_figure(pair.a, pair.b, contact);
    } else if (fabs(contact->normal.y) > LEAST_BEARING) {
        const GessoBodyPair pile = contact->normal.y > 0 ? pair : (GessoBodyPair){pair.b, pair.a};
        g_array_append_val(physics->piled, pile);
    }
}

static void touch_each_other(GessoPhysics *physics)
{
    enum { MOST_NEIGHBOURS = 32 }; /* Only bodies that were placed in one another have more. */
    g_autofree guint8 *neighbours = g_new0(guint8, physics->bodies->len);
    gesso_physics_find_pairs(physics);
    for (guint i = 0; i < physics->pairs->len; i++) {
        const GessoBodyPair pair = g_array_index(physics->pairs, GessoBodyPair, i);
        guint8 *of_smaller = &neighbours[pair.a->outer < pair.b->outer ? pair.a->order : pair.b->order];
        if (*of_smaller == MOST_NEIGHBOURS)
            continue;
        GessoContacts contacts = begin_contacts(pair.a, pair.b);
        gesso_contacts_collect(&contacts, &pair.a->shape, &pair.b->shape);
        if (contacts.count == 0)
            continue;
        ++*of_smaller;
        note_touch(physics, pair, contacts.items);
        join_contacts(physics, &contacts, pair.a, pair.b);
    }
}

typedef struct {
    const GessoBody *body;
    GessoContacts contacts;
} Touching;

static void touch_obstacle(const GessoConvex *obstacle, void *data)
{
    Touching *touching = data;
    gesso_contacts_collect(&touching->contacts, &touching->body->shape, obstacle);
}

static void touch_level(GessoPhysics *physics, GessoBody *body)
{
    Touching touching = {body, begin_contacts(body, NULL)};
    gesso_obstacles_visit(physics->geometry, gesso_extent_grow(body->extent, MARGIN), touch_obstacle, &touching);
    if (gesso_convex_is_round(&body->form))
        gesso_contacts_drop_seams(&touching.contacts);
    join_contacts(physics, &touching.contacts, body, NULL);
    for (int i = 0; i < touching.contacts.count; i++)
        body->is_supported |= touching.contacts.items[i].normal.y > LEAST_BEARING;
}

static void forget_touches(GessoPhysics *physics)
{
    g_array_set_size(physics->piled, 0);
    for (guint i = 0; i < physics->sorted->len; i++) {
        GessoBody *body = physics->sorted->pdata[i];
        body->is_touched = false;
        body->is_supported = !dBodyIsEnabled(body->id);
        body->heaviest = body;
        body->hindrance = (GessoHindrance){0};
    }
}

static void solve(GessoPhysics *physics)
{
    for (guint i = 0; i < physics->sorted->len; i++) {
        GessoBody *body = physics->sorted->pdata[i];
        if (body->mass > 0 && dBodyIsEnabled(body->id))
            gesso_physics_unearth(physics, body);
    }
    gesso_ode_lock();
    gesso_physics_float_bodies(physics, SOLVE_SECONDS);
    forget_touches(physics);
    touch_each_other(physics);
    for (guint i = 0; i < physics->sorted->len; i++) {
        GessoBody *body = physics->sorted->pdata[i];
        if (body->mass > 0 && (body->is_touched || dBodyIsEnabled(body->id)))
            touch_level(physics, body);
    }
    gesso_physics_share_loads(physics);
    dRandSetSeed(physics->seed);
    dWorldQuickStep(physics->world, SOLVE_SECONDS);
    physics->seed = dRandGetSeed();
    dJointGroupEmpty(physics->contacts);
    gesso_ode_unlock();

    for (guint i = 0; i < physics->bodies->len; i++)
        gesso_body_read(physics->bodies->pdata[i]);
    gesso_physics_limit_moves(physics);
    for (guint i = 0; i < physics->bodies->len; i++) {
        GessoBody *body = physics->bodies->pdata[i];
        if (dBodyIsEnabled(body->id))
            gesso_body_settle(body);
        if (body->ignored && !gesso_extents_meet(&body->extent, &body->ignored->extent))
            body->ignored = NULL;
    }
}

void gesso_physics_step(GessoPhysics *physics)
{
    bool has_mass = false;
    for (guint i = 0; i < physics->bodies->len && !has_mass; i++)
        has_mass = ((const GessoBody *)physics->bodies->pdata[i])->mass > 0;
    for (int i = 0; i < SOLVES_A_STEP && has_mass; i++)
        solve(physics);
}

static GessoBodyState describe_body(const GessoBody *body)
{
    GessoBodyState state = {.entity = body->entity,
                            .world = {[0] = 1, [5] = 1, [10] = 1, [15] = 1},
                            .velocity = gesso_vector_narrow(body->velocity),
                            .centre = gesso_vector_narrow(body->to.position),
                            .spin = gesso_vector_narrow(gesso_body_get_spin(body)),
                            .is_asleep = !dBodyIsEnabled(body->id)};
    if (body->entity)
        memcpy(state.world, body->entity->world, sizeof state.world);
    for (int i = 0; i < 4; i++) {
        float *row = state.world + 4 * i;
        const GessoVector before = {row[0], row[1], row[2]};
        GessoVector after = gesso_turn_apply(body->to.turn, i == 3 ? gesso_subtract(before, body->origin) : before);
        if (i == 3)
            after = gesso_add(after, body->to.position);
        memcpy(row, gesso_vector_narrow(after).raw, 3 * sizeof *row);
    }
    return state;
}

void gesso_physics_list_bodies(const GessoPhysics *physics, GArray *states)
{
    for (guint i = 0; i < physics->bodies->len; i++) {
        const GessoBody *body = physics->bodies->pdata[i];
        if (body->mass > 0) {
            const GessoBodyState state = describe_body(body);
            g_array_append_val(states, state);
        }
    }
}
