#include "panels/charter/stage/geometry/landing.h"

#include "runtime/animation/matrices.h"
#include "runtime/level/geometry/transforms.h"
#include "runtime/level/terrains.h"
#include "runtime/level/volume.h"

#define FAR 1e6F
#define AHEAD 12.0F          /* Metres to a point in the sky. */
#define HORIZON 60.0F        /* In heights of the eye: the ground further off counts as sky. */
#define MOST_VERTICES 20000U /* A larger mesh is measured by its box. */
#define FOOT_INSET 0.02F     /* So that a wall which something touches does not hold it up. */
#define HEAD_START 0.5F      /* Metres above a point from which it looks for the ground. */

static float find_least_along(const GessoSolid *solids, size_t count, vec3s direction)
{
    float least = 0;
    for (size_t i = 0; i < count; i++)
        least = glm_min(least, glm_min(glms_vec3_dot(gesso_vector_from(solids[i].min), direction),
                                       glms_vec3_dot(gesso_vector_from(solids[i].max), direction)));
    return least;
}

void gesso_find_ray(const GessoGeometry *geometry, const GessoLens *lens, graphene_point_t place, vec3s *from,
                    vec3s *direction)
{
    gesso_lens_get_ray(lens, place, from, direction);
    if (!lens->is_parallel)
        return;
    size_t count = 0;
    const GessoSolid *solids = gesso_geometry_get_solids(geometry, &count);
    float least = find_least_along(solids, count, *direction);
    const GessoSolid *grounds = gesso_geometry_get_grounds(geometry, &count);
    least = fminf(least, find_least_along(grounds, count, *direction));
    *from = glms_vec3_muladds(*direction, least - 1 - glms_vec3_dot(*from, *direction), *from);
}

typedef struct {
    const GessoLevel *level;
    const GessoGrasp *grasp;
    const bool *has_landed; /* By rank, or NULL. */
} Passing;

static bool is_in_the_way(const GessoSolid *solid, void *data)
{
    const Passing *passing = data;
    const guint owner = passing->grasp ? passing->grasp->owners[solid->index] : 0;
    if (owner && !(passing->has_landed && passing->has_landed[owner - 1]))
        return false;
    return !gesso_level_is_hidden(passing->level, solid->index);
}

GessoSurface gesso_find_surface(const GessoGeometry *geometry, const GessoLens *lens, graphene_point_t place,
                                const GessoGrasp *carried)
{
    Passing passing = {gesso_geometry_get_level(geometry), carried, NULL};
    vec3s from;
    vec3s direction;
    GessoRayHit hit;
    gesso_find_ray(geometry, lens, place, &from, &direction);
    if (gesso_geometry_cast_ray(geometry, from, direction, FAR, is_in_the_way, &passing, &hit))
        return (GessoSurface){hit.solid->entity, hit.point, hit.normal};

    GessoSurface surface = {.normal = lens->is_parallel ? lens->back : gesso_world_space.axes[1]};
    if (!gesso_lens_hit_plane(lens, place, (vec3s){0}, surface.normal, &surface.point) ||
        (!lens->is_parallel && glms_vec3_distance(surface.point, from) > HORIZON * fmaxf(fabsf(from.y), 1)))
        surface.point = glms_vec3_muladds(direction, AHEAD, from);
    return surface;
}

static int find_main_axis(vec3s vector)
{
    const vec3s sizes = glms_vec3_abs(vector);
    return sizes.y >= sizes.x && sizes.y >= sizes.z ? 1 : sizes.x > sizes.z ? 0 : 2;
}

bool gesso_surface_is_terrain(const GessoSurface *surface)
{
    return surface->entity && surface->entity->kind == GESSO_ENTITY_TERRAIN;
}

GessoSurface gesso_surface_level(GessoSurface surface, bool tilts)
{
    if (gesso_surface_is_terrain(&surface) && !tilts)
        surface.normal = gesso_world_space.axes[1];
    return surface;
}

GessoSurface gesso_surface_snap(GessoSurface surface, float step)
{
    vec3s ground = {{gesso_snap(surface.point.x, step), 0, gesso_snap(surface.point.z, step)}};
    if (gesso_surface_is_terrain(&surface) &&
        gesso_terrain_find_height(gesso_entity_get_terrain(surface.entity), ground.x, ground.z, &ground.y, NULL))
        return (GessoSurface){surface.entity, ground, surface.normal};
    const int main = find_main_axis(surface.normal);
    vec3s snapped = surface.point;
    for (int axis = 0; axis < 3; axis++)
        if (axis != main)
            snapped.raw[axis] = gesso_snap(snapped.raw[axis], step);
    snapped.raw[main] -=
        glms_vec3_dot(glms_vec3_sub(snapped, surface.point), surface.normal) / surface.normal.raw[main];
    surface.point = snapped;
    return surface;
}

/* How far things reach along a direction, from the world's origin */

static vec3s resolve(const float world[16], vec3s direction)
{
    vec3s local;
    for (int axis = 0; axis < 3; axis++)
        local.raw[axis] = glms_vec3_dot(gesso_vector_from(world + 4 * axis), direction);
    return local;
}

static float reach_of_box(const float min[3], const float max[3], vec3s direction)
{
    float reach = 0;
    for (int axis = 0; axis < 3; axis++)
        reach += fmaxf(min[axis] * direction.raw[axis], max[axis] * direction.raw[axis]);
    return reach;
}

static float reach_of_solid(const GessoSolid *solid, vec3s direction)
{
    const GessoMesh *mesh = solid->mesh;
    const vec3s local = resolve(solid->world, direction);
    const float base = glms_vec3_dot(gesso_vector_from(solid->world + 12), direction);
    if (solid->entity->kind == GESSO_ENTITY_SPHERE)
        return base + glms_vec3_norm(local) / 2;
    if (mesh->vertex_count > MOST_VERTICES)
        return base + reach_of_box(mesh->bounds.min, mesh->bounds.max, local);
    float reach = -INFINITY;
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        reach = glm_max(reach, glms_vec3_dot(gesso_vector_from(mesh->streams[GESSO_STREAM_POSITION] + 3 * i), local));
    return base + reach;
}

/* Of one with no solids. A polygon stands on its position, and the other volumes on their bottom. */
static float reach_of_place(const GessoEntity *entity, vec3s direction)
{
    const float base = glms_vec3_dot(entity->position, direction);
    if (!gesso_entity_is_volume(entity) || gesso_entity_uses(entity, "corners"))
        return base;
    const GessoVolume volume = gesso_volume_of(entity);
    return base + reach_of_box(volume.min.raw, volume.max.raw, resolve(entity->world, direction));
}

/* By rank. Solids decide where there are any: a prefab stands on its walls, whatever regions it has. */
static float *measure_reaches(const GessoGrasp *grasp, vec3s direction)
{
    const GessoLevel *level = gesso_geometry_get_level(grasp->geometry);
    float *reaches = g_new(float, grasp->indices->len + 1);
    for (guint rank = 0; rank < grasp->indices->len; rank++)
        reaches[rank] = -INFINITY;
    size_t count = 0;
    const GessoSolid *solids = gesso_geometry_get_solids(grasp->geometry, &count);
    for (size_t i = 0; i < count; i++) {
        const guint owner = grasp->owners[solids[i].index];
        if (owner)
            reaches[owner - 1] = fmaxf(reaches[owner - 1], reach_of_solid(&solids[i], direction));
    }
    for (guint rank = 0; rank < grasp->indices->len; rank++) {
        if (isfinite(reaches[rank]))
            continue;
        const guint first = g_array_index(grasp->indices, guint, rank);
        const bool holds_more = grasp->owners[first + 1] == rank + 1;
        for (guint i = first + holds_more; grasp->owners[i] == rank + 1; i++)
            if (gesso_entity_type_is_placed(gesso_level_get(level, i)->type))
                reaches[rank] = fmaxf(reaches[rank], reach_of_place(gesso_level_get(level, i), direction));
        if (!isfinite(reaches[rank]))
            reaches[rank] = reach_of_place(gesso_level_get(level, first), direction);
    }
    return reaches;
}

static void tilt(GessoChange *change, vec3s up, vec3s normal)
{
    const vec3s hinge = glms_vec3_cross(up, normal);
    change->degrees = glm_deg(atan2f(glms_vec3_norm(hinge), glms_vec3_dot(up, normal)));
    change->axis = glms_vec3_norm(hinge) > 1e-5F ? glms_vec3_normalize(hinge) : gesso_vector_get_across(up);
}

GessoChange gesso_grasp_rest_on(const GessoGrasp *grasp, vec3s pivot, const GessoSurface *surface, bool tilts)
{
    GessoChange change = gesso_change_none(&gesso_world_space);
    change.space.origin = pivot;
    if (grasp->indices->len == 0)
        return change;
    const GessoEntity *active = gesso_grasp_get(grasp, grasp->owners[grasp->active] - 1);
    const vec3s up = glms_vec3_normalize(gesso_entity_get_axis(active, 1));
    if (tilts)
        tilt(&change, up, surface->normal);

    const vec3s down = glms_vec3_negate(tilts ? up : surface->normal);
    g_autofree float *reaches = measure_reaches(grasp, down);
    float depth = -INFINITY;
    for (guint rank = 0; rank < grasp->indices->len; rank++)
        depth = fmaxf(depth, reaches[rank] - glms_vec3_dot(pivot, down));
    /* Off the surface along an axis, so that it stays on the grid. */
    const int main = find_main_axis(surface->normal);
    change.shift = glms_vec3_sub(surface->point, pivot);
    change.shift.raw[main] += depth / surface->normal.raw[main];
    return change;
}

/* Dropping */

/* The height of the highest surface under its middle and its corners, once those before it have fallen. A
 * terrain counts only at its middle, or it would float on a slope. */
static float find_ground(const Passing *passing, guint rank, const vec3s *shifts)
{
    static const float feet[][2] = {{0, 0}, {-1, -1}, {-1, 1}, {1, -1}, {1, 1}};
    const GessoGrasp *grasp = passing->grasp;
    const GessoEntity *entity = gesso_grasp_get(grasp, rank);
    const GessoBounds box = gesso_geometry_measure_entity(grasp->geometry, g_array_index(grasp->indices, guint, rank));
    const bool has_feet = entity->kind != GESSO_ENTITY_SPHERE && entity->kind != GESSO_ENTITY_ACTOR &&
                          entity->kind != GESSO_ENTITY_NAV_LINK && entity->point_count == 0 &&
                          !gesso_entity_is_volume(entity);
    const vec3s middle = has_feet ? gesso_vector_from(box.centre) : entity->position;
    /* A shape that has sunk looks from its top. A region or a group would then land on what it surrounds. */
    const bool is_solid = gesso_entity_uses(entity, "collides");
    float ground = -INFINITY;
    for (size_t i = 0; i < (has_feet ? G_N_ELEMENTS(feet) : 1); i++) {
        const vec3s from = {{middle.x + feet[i][0] * fmaxf(box.max[0] - middle.x - FOOT_INSET, 0),
                             fmaxf(i == 0 && is_solid ? box.max[1] : middle.y, box.min[1] + HEAD_START),
                             middle.z + feet[i][1] * fmaxf(box.max[2] - middle.z - FOOT_INSET, 0)}};
        GessoRayHit hit;
        if (i == 0 &&
            gesso_geometry_find_ground(grasp->geometry, from.x, from.z, is_in_the_way, (void *)passing, &ground) &&
            ground < from.y)
            ground = -INFINITY; /* It is not buried, and the ray will tell. */
        if (!gesso_geometry_cast_ray(grasp->geometry, from, (vec3s){{0, -1, 0}}, FAR, is_in_the_way, (void *)passing,
                                     &hit) ||
            (i > 0 && hit.solid->terrain))
            continue;
        const guint owner = grasp->owners[hit.solid->index];
        ground = fmaxf(ground, hit.point.y + (owner ? shifts[owner - 1].y : 0));
    }
    return ground;
}

/* Each point of a route over terrain falls or rises by itself. False for anything else. */
static bool drape_route(const Passing *passing, guint rank, GessoLevelDraft *draft)
{
    const GessoGeometry *geometry = passing->grasp->geometry;
    const GessoEntity *route = gesso_grasp_get(passing->grasp, rank);
    float inverse[16];
    if (route->kind != GESSO_ENTITY_ROUTE || !gesso_matrix_invert(route->world, inverse))
        return false;
    vec3s points[GESSO_MOST_POINTS];
    bool has_terrain = false;
    for (uint32_t i = 0; i < route->point_count; i++) {
        vec3s point = gesso_entity_to_world(route, route->points[i]);
        float ground = -INFINITY;
        has_terrain |=
            gesso_geometry_find_ground(geometry, point.x, point.z, is_in_the_way, (void *)passing, &ground) != NULL;
        const vec3s from = {{point.x, fmaxf(point.y, ground) + HEAD_START, point.z}};
        GessoRayHit hit;
        if (gesso_geometry_cast_ray(geometry, from, (vec3s){{0, -1, 0}}, FAR, is_in_the_way, (void *)passing, &hit))
            point = hit.point;
        points[i] = gesso_matrix_apply(inverse, point.raw, 1);
    }
    g_autofree char *text = gesso_points_format(points, route->point_count, 3);
    g_autoptr(GessoIds) ids = gesso_ids_new_one(route->id);
    return has_terrain && gesso_level_edit_set(draft, ids, "points", text, NULL);
}

static int compare_depths(gconstpointer a, gconstpointer b, gpointer data)
{
    const float first = ((const float *)data)[*(const guint *)a];
    const float second = ((const float *)data)[*(const guint *)b];
    return (first < second) - (first > second);
}

guint gesso_grasp_drop(const GessoGrasp *grasp, GessoLevelDraft *draft)
{
    const guint count = grasp->indices->len;
    g_autofree float *depths = measure_reaches(grasp, (vec3s){{0, -1, 0}});
    g_autofree vec3s *shifts = g_new0(vec3s, count);
    g_autofree bool *has_landed = g_new0(bool, count);
    g_autofree guint *order = g_new(guint, count);
    for (guint rank = 0; rank < count; rank++)
        order[rank] = rank;
    for (guint rank = 0; rank < count; rank++)
        has_landed[rank] = gesso_grasp_get(grasp, rank)->kind == GESSO_ENTITY_TERRAIN;
    g_qsort_with_data(order, (int)count, sizeof *order, compare_depths, depths);

    const Passing passing = {gesso_geometry_get_level(grasp->geometry), grasp, has_landed};
    guint rested = 0;
    for (guint i = 0; i < count; i++) {
        const guint rank = order[i];
        const bool is_draped = drape_route(&passing, rank, draft);
        const float ground = is_draped || has_landed[rank] ? -INFINITY : find_ground(&passing, rank, shifts);
        rested += is_draped;
        has_landed[rank] = true;
        if (isfinite(ground)) {
            shifts[rank].y = ground + depths[rank];
            rested++;
        }
    }
    gesso_grasp_shift_each(grasp, shifts, draft);
    return rested;
}
