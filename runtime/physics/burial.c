/* A terrain is solid, though only its surface collides. What is found beneath that is put back on top. */
#include "runtime/level/terrains.h"
#include "runtime/physics/body.h"

#define LEAST_BURIAL 0.05 /* Metres. Contacts see to a corner that is less deep. */

/* What is below all that a terrain could fill may have a floor of its own. */
static bool lies_clear_below(const GessoGeometry *geometry, const GessoSolid *ground, vec3s point)
{
    return point.y < ground->min[1] && gesso_geometry_cast_ray(geometry, point, (vec3s){{0, -1, 0}}, GESSO_WORLDS_END,
                                                               gesso_solid_is_fixed, NULL, NULL);
}

double gesso_physics_measure_burial(const GessoPhysics *physics, GessoVector place)
{
    const vec3s point = gesso_vector_narrow(place);
    size_t count = 0;
    const GessoSolid *grounds = gesso_geometry_get_grounds(physics->geometry, &count);
    double depth = -INFINITY;
    for (const GessoSolid *ground = grounds; ground < grounds + count; ground++) {
        float height = 0;
        if (ground->collides && point.y <= ground->max[1] &&
            gesso_terrain_find_height(ground->terrain, point.x, point.z, &height, NULL) &&
            !lies_clear_below(physics->geometry, ground, point))
            depth = MAX(depth, height - place.y);
    }
    return depth;
}

void gesso_physics_unearth(const GessoPhysics *physics, GessoBody *body)
{
    size_t count = 0;
    gesso_geometry_get_grounds(physics->geometry, &count);
    if (count == 0)
        return;
    const double middle = gesso_physics_measure_burial(physics, body->to.position);
    double deepest = middle + body->inner;
    for (int i = 0; i < body->shape.corner_count && !gesso_convex_is_round(&body->shape); i++)
        deepest = MAX(deepest, gesso_physics_measure_burial(physics, body->shape.corners[i]));
    if (middle <= 0 && deepest < MAX(body->inner / 2, LEAST_BURIAL))
        return;
    body->to.position.y += deepest;
    body->velocity.y = MAX(body->velocity.y, 0);
    gesso_body_settle(body);
}

static bool is_same_beneath(const GessoSolid *before, const GessoSolid *after, const GessoBody *body)
{
    if (before->terrain == after->terrain)
        return before->collides == after->collides;
    const GessoExtent extent = gesso_extent_grow(body->extent, LEAST_BURIAL);
    const GessoSampleArea area = gesso_terrain_find_area(after->terrain, gesso_vector_narrow(extent.min).raw,
                                                         gesso_vector_narrow(extent.max).raw);
    bool is_same = before->collides == after->collides;
    for (int axis = 0; axis < 3; axis++)
        is_same &= before->min[axis] == after->min[axis] && before->max[axis] == after->max[axis];
    return is_same && gesso_terrain_get_key(before->terrain, area) == gesso_terrain_get_key(after->terrain, area);
}

void gesso_physics_follow_grounds(GessoPhysics *physics, const GessoGeometry *next)
{
    size_t count = 0, next_count = 0;
    const GessoSolid *before = gesso_geometry_get_grounds(physics->geometry, &count);
    const GessoSolid *after = gesso_geometry_get_grounds(next, &next_count);
    for (guint i = 0; i < physics->bodies->len; i++) {
        GessoBody *body = physics->bodies->pdata[i];
        bool is_same = count == next_count;
        for (size_t k = 0; k < count && is_same; k++)
            is_same = is_same_beneath(&before[k], &after[k], body);
        if (body->mass > 0 && !is_same)
            gesso_body_push(body, (GessoVector){0});
    }
}
