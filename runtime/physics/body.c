/* Every number that ODE gets passes through here, because it aborts on one that it does not like. */
#include "runtime/physics/body.h"

#define LIGHTEST 1e-3 /* Kilograms. */
#define HEAVIEST 1e6
#define THINNEST 1e-4 /* Metres, from its middle. */
#define LARGEST 1e4
#define FASTEST_ROLL 600 /* Radians a second. */
#define FASTEST_TUMBLE 25
#define FASTEST_TIP 50 /* Metres a second, at which a corner may swing. */

static GMutex ode_lock;

void gesso_ode_lock(void)
{
    static bool has_started;
    g_mutex_lock(&ode_lock);
    if (!has_started)
        has_started = dInitODE2(0);
}

void gesso_ode_unlock(void)
{
    g_mutex_unlock(&ode_lock);
}

static double measure_inner(const GessoConvex *shape, GessoVector middle)
{
    double inner = gesso_convex_is_round(shape) ? shape->radius : INFINITY;
    for (int i = 0; i < shape->form->face_count; i++) {
        const GessoVector corner = shape->corners[shape->form->faces[i].corners[0]];
        inner = MIN(inner, gesso_dot(gesso_subtract(corner, middle), shape->normals[i]));
    }
    return inner;
}

static double measure_outer(const GessoConvex *shape, GessoVector middle)
{
    double outer = 0;
    for (int i = 0; i < shape->corner_count; i++)
        outer = MAX(outer, gesso_length(gesso_subtract(shape->corners[i], middle)));
    return outer + shape->radius;
}

/* A box's mass is spread a third as widely as its corners, and a wedge's nearly so. A needle is given some inertia
 * about its length, without which the solver would not settle. */
static dMass find_mass(const GessoConvex *form, double mass)
{
    double spread[3][3] = {0};
    for (int i = 0; i < form->corner_count; i++) {
        const double corner[3] = {form->corners[i].x, form->corners[i].y, form->corners[i].z};
        for (int row = 0; row < 3; row++)
            for (int column = 0; column < 3; column++)
                spread[row][column] += mass * corner[row] * corner[column] / (3 * form->corner_count);
    }
    const double diagonal =
        1.02 * (spread[0][0] + spread[1][1] + spread[2][2]) + 0.4 * mass * form->radius * form->radius;
    dMass result;
    dMassSetParameters(&result, mass, 0, 0, 0, diagonal - spread[0][0], diagonal - spread[1][1],
                       diagonal - spread[2][2], -spread[0][1], -spread[0][2], -spread[1][2]);
    return result;
}

void gesso_body_set_solved_mass(GessoBody *body, double mass)
{
    const dMass spread = find_mass(&body->form, mass);
    dBodySetMass(body->id, &spread);
    body->solved_mass = mass;
}

GessoBody *gesso_body_new(dWorldID world, const GessoConvex *shape, double mass)
{
    GessoBody *body = g_new0(GessoBody, 1);
    body->id = dBodyCreate(world);
    body->origin = gesso_convex_find_middle(shape);
    body->form = *shape;
    gesso_convex_shift(&body->form, gesso_scale(body->origin, -1));
    body->inner = measure_inner(shape, body->origin);
    body->outer = measure_outer(shape, body->origin);
    body->to = (GessoBodyPose){body->origin, {.w = 1}};
    body->collides = true;
    if (mass > 0) {
        body->mass = CLAMP(mass, LIGHTEST, HEAVIEST);
        gesso_body_set_solved_mass(body, body->mass);
        dBodySetGyroscopicMode(body->id, false);
        dBodySetFiniteRotationMode(body->id, true);
        dBodySetMaxAngularSpeed(
            body->id, gesso_convex_is_round(shape) ? FASTEST_ROLL : MIN(FASTEST_TUMBLE, FASTEST_TIP / body->outer));
    } else {
        dBodySetKinematic(body->id);
        dBodySetAutoDisableFlag(body->id, false);
    }
    gesso_body_settle(body);
    return body;
}

GessoBody *gesso_body_new_of_solid(dWorldID world, const GessoSolid *solid, GessoFindings *findings)
{
    const GessoEntity *entity = solid->entity;
    const GessoConvex shape = gesso_convex_of_solid(solid);
    const GessoVector middle = gesso_convex_find_middle(&shape);
    const char *fault = NULL;
    if (!(gesso_length(middle) < GESSO_WORLDS_END))
        fault = "its position is over 1,000 km from the origin";
    else if (!(measure_outer(&shape, middle) < LARGEST))
        fault = "its size is over 20 km";
    else if (!(measure_inner(&shape, middle) > THINNEST))
        fault = "its size, as its group scales it, is too thin";
    if (fault) {
        gesso_findings_error(findings, entity, "it cannot move as a body, because %s", fault);
        return NULL;
    }
    GessoBody *body = gesso_body_new(world, &shape, gesso_entity_get_number(entity, "mass"));
    body->entity = entity;
    body->collides = solid->collides;
    gesso_body_push(body, gesso_vector_widen(gesso_entity_get_vector(entity, "velocity")));
    return body;
}

static GessoVector read_vector(const dReal *numbers)
{
    return (GessoVector){numbers[0], numbers[1], numbers[2]};
}

GessoVector gesso_body_get_spin(const GessoBody *body)
{
    return read_vector(dBodyGetAngularVel(body->id));
}

void gesso_body_read(GessoBody *body)
{
    if (body->mass == 0)
        return;
    const dReal *turn = dBodyGetQuaternion(body->id);
    body->to = (GessoBodyPose){read_vector(dBodyGetPosition(body->id)), {turn[0], read_vector(turn + 1)}};
    body->velocity = read_vector(dBodyGetLinearVel(body->id));
}

static void write_velocity(GessoBody *body)
{
    const bool is_finite = isfinite(gesso_length(body->velocity));
    body->velocity = is_finite ? gesso_shorten(body->velocity, GESSO_FASTEST) : (GessoVector){0};
    dBodySetLinearVel(body->id, body->velocity.x, body->velocity.y, body->velocity.z);
}

void gesso_body_settle(GessoBody *body)
{
    if (!(gesso_length(body->to.position) < GESSO_WORLDS_END) || !isfinite(body->to.turn.w)) {
        body->to = body->from;
        body->velocity = (GessoVector){0};
        body->is_lost = true;
        dBodyDisable(body->id);
    }
    body->from = body->to;
    const GessoBodyPose *pose = &body->to;
    dBodySetPosition(body->id, pose->position.x, pose->position.y, pose->position.z);
    if (fabs(pose->turn.w) + gesso_length(pose->turn.axis) > 0.5)
        dBodySetQuaternion(body->id,
                           (dQuaternion){pose->turn.w, pose->turn.axis.x, pose->turn.axis.y, pose->turn.axis.z});
    write_velocity(body);
    body->shape = gesso_convex_place(&body->form, pose->turn, pose->position);
    body->extent = gesso_convex_find_extent(&body->shape);
}

void gesso_body_push(GessoBody *body, GessoVector change_of_velocity)
{
    if (body->is_lost)
        return;
    body->velocity = gesso_add(body->velocity, change_of_velocity);
    write_velocity(body);
    dBodyEnable(body->id);
}

void gesso_body_shove(GessoBody *body, GessoVector away, GessoVector wish, double seconds)
{
    const double lacking = gesso_dot(gesso_subtract(wish, body->velocity), away);
    if (lacking > 0)
        gesso_body_push(body, gesso_scale(away, MIN(lacking, GESSO_PUSH_FORCE * seconds / body->solved_mass)));
}

GessoHindrance gesso_body_get_hindrance(const GessoBody *figure)
{
    return figure->hindrance;
}

void gesso_body_move_figure(GessoBody *figure, vec3s feet, vec3s velocity)
{
    figure->to.position = gesso_add_scaled(gesso_vector_widen(feet), GESSO_UP, figure->outer);
    figure->wish = gesso_vector_widen(velocity);
    figure->has_moved = gesso_length(gesso_subtract(figure->to.position, figure->from.position)) > 0;
    gesso_body_settle(figure);
}
