#include "runtime/physics/obstacles.h"

#define LONGEST_OVER_TERRAIN 32 /* Metres, of a piece of a sweep: all the ground under its box is read. */

static double measure_axis(const GessoSolid *solid, int axis)
{
    const float *row = solid->world + 4 * axis;
    return gesso_length((GessoVector){row[0], row[1], row[2]});
}

GessoConvex gesso_convex_of_solid(const GessoSolid *solid)
{
    if (solid->entity->kind == GESSO_ENTITY_BOX)
        return gesso_convex_box(solid->world);
    if (solid->entity->kind == GESSO_ENTITY_RAMP)
        return gesso_convex_ramp(solid->world);
    const double width = (measure_axis(solid, 0) + measure_axis(solid, 1) + measure_axis(solid, 2)) / 3;
    return gesso_convex_sphere((GessoVector){solid->world[12], solid->world[13], solid->world[14]}, width / 2);
}

static bool is_one_convex(const GessoSolid *solid)
{
    const GessoEntityKind kind = solid->entity->kind;
    if (kind == GESSO_ENTITY_MODEL || solid->terrain)
        return false;
    const double x = measure_axis(solid, 0);
    const double y = measure_axis(solid, 1);
    const double z = measure_axis(solid, 2);
    if (kind == GESSO_ENTITY_SPHERE)
        return fabs(x - y) + fabs(x - z) < 1e-3 * x;
    return (kind == GESSO_ENTITY_BOX || kind == GESSO_ENTITY_RAMP) && x * y * z > 0;
}

typedef struct {
    GessoExtent extent;
    GessoObstacleFunc visit;
    void *data;
    const GessoSolid *last;
    bool last_is_whole;
} Visit;

static void visit_triangle(const vec3s corners[3], const GessoSolid *solid, void *data)
{
    Visit *visit = data;
    if (solid != visit->last) {
        visit->last = solid;
        visit->last_is_whole = is_one_convex(solid);
        if (visit->last_is_whole) {
            const GessoConvex whole = gesso_convex_of_solid(solid);
            visit->visit(&whole, visit->data);
        }
    }
    if (visit->last_is_whole)
        return;
    const GessoConvex triangle = gesso_convex_triangle(corners);
    const GessoExtent extent = gesso_convex_find_extent(&triangle);
    if (gesso_extents_meet(&extent, &visit->extent))
        visit->visit(&triangle, visit->data);
}

void gesso_obstacles_visit(const GessoGeometry *geometry, GessoExtent extent, GessoObstacleFunc visit, void *data)
{
    const double rounding = 1e-3 + 1e-6 * MAX(gesso_length(extent.min), gesso_length(extent.max));
    const GessoExtent wider = gesso_extent_grow(extent, rounding);
    const vec3s min = gesso_vector_narrow(wider.min);
    const vec3s max = gesso_vector_narrow(wider.max);
    gesso_geometry_visit_triangles(geometry, min.raw, max.raw, visit_triangle,
                                   &(Visit){.extent = extent, .visit = visit, .data = data});
}

bool gesso_sweep_try(const GessoSweep *sweep, const GessoConvex *obstacle, GessoImpact *impact)
{
    GessoImpact found = *impact;
    if (!gesso_convex_sweep(sweep->shape, sweep->move, obstacle, sweep->distance, &found))
        return false;
    if (found.fraction == 0 && found.gap.distance <= sweep->too_deep)
        return false;
    *impact = found;
    return true;
}

typedef struct {
    const GessoSweep *sweep;
    GessoImpact *impact;
    bool has_hit;
} Search;

static void try_obstacle(const GessoConvex *obstacle, void *data)
{
    Search *search = data;
    search->has_hit |= gesso_sweep_try(search->sweep, obstacle, search->impact);
}

/* A long move is searched in pieces, each twice the last, since the box round all of it might hold the whole level. */
bool gesso_obstacles_sweep(const GessoGeometry *geometry, const GessoSweep *sweep, GessoImpact *impact)
{
    const GessoExtent extent = gesso_extent_grow(gesso_convex_find_extent(sweep->shape), MAX(sweep->distance, 0));
    const double length = gesso_length(sweep->move);
    size_t grounds = 0;
    gesso_geometry_get_grounds(geometry, &grounds);
    const double longest = grounds > 0 ? LONGEST_OVER_TERRAIN : INFINITY;
    Search search = {sweep, impact, false};
    for (double done = 0; done < length * impact->fraction;) {
        const double next = MIN(MIN(2 * done + 1, done + longest), length);
        const GessoExtent piece =
            gesso_extent_join(gesso_extent_shift(extent, gesso_scale(sweep->move, done / length)),
                              gesso_extent_shift(extent, gesso_scale(sweep->move, next / length)));
        gesso_obstacles_visit(geometry, piece, try_obstacle, &search);
        done = next;
    }
    return search.has_hit;
}
