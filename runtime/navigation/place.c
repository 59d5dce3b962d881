#include "runtime/navigation/place.h"

#include "runtime/navigation/mesh-private.h"
#include "runtime/navigation/probe.h"

#define NEAR_ENOUGH 1.0F /* Metres. An actor arrives this near to its goal. */
#define LIFT 0.05F       /* Off a surface, so that a point is clearly above it. */
enum { VOLUME_SAMPLES = 12 };

typedef struct {
    const GessoNavTerrain *terrain;
    GessoNavPlace place;
    float height;
    GessoVolume volume;
    const GessoNavSpot *other; /* Only its island will do; or NULL. */
} Wish;

static bool is_on_island(const Wish *wish, const GessoNavSpot *spot)
{
    return !wish->other || wish->other->island == spot->island;
}

/* ---- Volumes */

static bool is_in_volume(const GessoNavSpot *spot, void *data)
{
    const Wish *wish = data;
    const float heights[] = {-LIFT, LIFT, wish->height / 4, wish->height / 2, 3 * wish->height / 4, wish->height};
    for (size_t i = 0; i < G_N_ELEMENTS(heights) && is_on_island(wish, spot); i++)
        if (gesso_volume_holds(&wish->volume, glms_vec3_add(spot->point, (vec3s){{0, heights[i], 0}})))
            return true;
    return false;
}

/* The nearest point of a polygon may lie outside a long or concave volume that other points of it lie in. */
static bool find_in_volume(Wish *wish, GessoNavSpot *spot)
{
    const GessoNavMesh *mesh = wish->terrain->mesh;
    const GessoBounds *bounds = &wish->volume.bounds;
    const float width = bounds->max[0] - bounds->min[0], depth = bounds->max[2] - bounds->min[2];
    const float across = hypotf(width, depth), up = bounds->max[1] - bounds->min[1] + wish->height;
    if (gesso_nav_mesh_find_fit_spot(mesh, wish->place.point, across, up, is_in_volume, wish, spot))
        return true;
    float least = INFINITY;
    for (int x = 0; x < VOLUME_SAMPLES; x++)
        for (int z = 0; z < VOLUME_SAMPLES; z++) {
            const vec3s near = {{bounds->min[0] + width * ((float)x + 0.5F) / VOLUME_SAMPLES, wish->place.point.y,
                                 bounds->min[2] + depth * ((float)z + 0.5F) / VOLUME_SAMPLES}};
            GessoNavSpot found;
            if (gesso_nav_mesh_find_fit_spot(mesh, near, across / VOLUME_SAMPLES, up, is_in_volume, wish, &found) &&
                glms_vec3_distance(found.point, wish->place.point) < least) {
                least = glms_vec3_distance(found.point, wish->place.point);
                *spot = found;
            }
        }
    return isfinite(least);
}

/* ---- Points and solids */

static bool is_part_of_place(const Wish *wish, const GessoEntity *entity)
{
    const GessoLevel *level = gesso_geometry_get_level(wish->terrain->geometry);
    while (entity && entity != wish->place.entity)
        entity = gesso_level_find(level, entity->parent);
    return entity != NULL;
}

static bool is_in_the_way(const GessoSolid *solid, void *wish)
{
    return gesso_solid_is_fixed(solid, NULL) && !is_part_of_place(wish, solid->entity);
}

/* At the height of the eyes, so that a wall parts them and a chest does not. */
static bool is_in_sight(const GessoNavSpot *spot, void *data)
{
    const Wish *wish = data;
    const vec3s point = wish->place.point;
    const vec3s eyes = {{spot->point.x, MAX(spot->point.y + 0.9F * wish->height, point.y + LIFT), spot->point.z}};
    const vec3s way = {{point.x - eyes.x, 0, point.z - eyes.z}};
    const float distance = glms_vec3_norm(way) - LIFT;
    GessoRayHit hit;
    return is_on_island(wish, spot) &&
           (distance <= 0 || !gesso_geometry_cast_ray(wish->terrain->geometry, eyes, glms_vec3_normalize(way), distance,
                                                      is_in_the_way, data, &hit));
}

/* From its position to the furthest side of its solids; 0 where it has none. */
static vec3s measure_extent(const Wish *wish)
{
    vec3s extent = {0};
    const GessoEntity *entity = wish->place.entity;
    if (!entity || entity->point_count > 0 || gesso_entity_is_volume(entity))
        return extent;
    const GessoGeometry *geometry = wish->terrain->geometry;
    const GessoBounds bounds = gesso_geometry_measure_entity(
        geometry, (size_t)gesso_level_find_index(gesso_geometry_get_level(geometry), entity->id));
    for (int i = 0; i < 3; i++)
        extent.raw[i] = MAX(bounds.max[i] - entity->position.raw[i], entity->position.raw[i] - bounds.min[i]);
    return extent;
}

static bool find_by_point(Wish *wish, const GessoNavSpot *other, GessoNavSpot *spot)
{
    const GessoNavTerrain *terrain = wish->terrain;
    const vec3s point = wish->place.point, extent = measure_extent(wish);
    const GessoNavProbe probe = {terrain->geometry, gesso_nav_recipe_of(terrain->agent), NULL, NULL};
    const GessoHindrance here = gesso_nav_probe_stand(&probe, point, probe.recipe.climb, GESSO_NAV_SNAP);
    const float reach = CLAMP(2 * probe.recipe.radius, NEAR_ENOUGH, GESSO_NAV_SNAP);
    const bool is_solid = glms_vec3_max(extent) > LIFT;
    /* What is sunk a little into the ground means the ground. */
    if (here.kind == GESSO_HINDRANCE_WALL && !is_solid) {
        const vec3s top = {{point.x, point.y + here.measure, point.z}};
        return here.measure < NEAR_ENOUGH &&
               gesso_nav_mesh_find_spot(terrain->mesh, top, reach, probe.recipe.climb + LIFT, spot);
    }
    const float across = reach + MAX(extent.x, extent.z), up = GESSO_NAV_SNAP + extent.y;
    wish->other = is_solid ? other : NULL;
    if (wish->other && gesso_nav_mesh_find_fit_spot(terrain->mesh, point, across, up, is_in_sight, wish, spot))
        return true;
    wish->other = NULL;
    return gesso_nav_mesh_find_fit_spot(terrain->mesh, point, across, up, is_in_sight, wish, spot);
}

bool gesso_nav_place_find_spot(const GessoNavTerrain *terrain, GessoNavPlace place, const GessoNavSpot *other,
                               GessoNavSpot *spot)
{
    Wish wish = {terrain, place, gesso_entity_get_number(terrain->agent, "height"), .other = other};
    if (place.entity && gesso_entity_is_volume(place.entity)) {
        wish.volume = gesso_volume_of(place.entity);
        if (other && find_in_volume(&wish, spot))
            return true;
        wish.other = NULL;
        if (find_in_volume(&wish, spot))
            return true;
    }
    return find_by_point(&wish, other, spot);
}

GessoNavPath *gesso_nav_place_find_path(const GessoNavTerrain *terrain, GessoNavPlace from, GessoNavPlace to)
{
    GessoNavSpot start, end;
    if (!gesso_nav_place_find_spot(terrain, from, NULL, &start))
        return gesso_nav_path_join(terrain->mesh, NULL, NULL);
    if (!gesso_nav_place_find_spot(terrain, to, &start, &end))
        return gesso_nav_path_join(terrain->mesh, &start, NULL);
    if (start.island != end.island)
        gesso_nav_place_find_spot(terrain, from, &end, &start);
    return gesso_nav_path_join(terrain->mesh, &start, &end);
}
