#include "runtime/level/volume.h"

#include "runtime/animation/matrices.h"
#include "runtime/level/geometry/transforms.h"
#include "runtime/level/types/rows.h"

bool gesso_entity_is_volume(const GessoEntity *entity)
{
    return entity->type->schema.base == &gesso_volume_schema || entity->kind == GESSO_ENTITY_NAV_BOUNDS ||
           entity->kind == GESSO_ENTITY_WATER;
}

GessoBounds gesso_bounds_of_placed_box(const float min[3], const float max[3], const float world[16])
{
    float low[3];
    float high[3];
    gesso_box_transform(min, max, world, low, high);
    return gesso_bounds_of_box(low, high);
}

static void measure_polygon(GessoVolume *volume, float height)
{
    const GessoEntity *entity = volume->entity;
    volume->min = entity->points[0];
    volume->max = entity->points[0];
    for (uint32_t i = 1; i < entity->point_count; i++) {
        volume->min = glms_vec3_minv(volume->min, entity->points[i]);
        volume->max = glms_vec3_maxv(volume->max, entity->points[i]);
    }
    volume->min.y = -GESSO_POLYGON_DEPTH;
    volume->max.y = height;
}

GessoVolume gesso_volume_of(const GessoEntity *entity)
{
    GessoVolume volume = {.entity = entity, .shape = (GessoVolumeShape)gesso_entity_get_number(entity, "shape")};
    const float radius = gesso_entity_get_number(entity, "radius");
    const float height = gesso_entity_get_number(entity, "height");
    if (volume.shape == GESSO_VOLUME_BOX)
        volume.max = glms_vec3_scale(gesso_entity_get_vector(entity, "size"), 0.5F);
    else
        volume.max = gesso_vec3(radius, volume.shape == GESSO_VOLUME_SPHERE ? radius : height / 2, radius);
    volume.min = glms_vec3_negate(volume.max);
    if (volume.shape == GESSO_VOLUME_POLYGON)
        measure_polygon(&volume, height);
    if (!gesso_matrix_invert(entity->world, volume.from_world))
        for (int i = 0; i < 16; i++)
            volume.from_world[i] = i >= 12 ? INFINITY : 0; /* Flattened, it holds nothing. */
    volume.bounds = gesso_bounds_of_placed_box(volume.min.raw, volume.max.raw, entity->world);
    return volume;
}

/* By the number of edges that a line from the point towards +X crosses. */
static bool polygon_holds(const GessoEntity *entity, vec3s point)
{
    bool is_inside = false;
    for (uint32_t i = 0; i < entity->point_count; i++) {
        const vec3s a = entity->points[i];
        const vec3s b = entity->points[(i + 1) % entity->point_count];
        if ((a.z > point.z) != (b.z > point.z) && point.x < a.x + (point.z - a.z) / (b.z - a.z) * (b.x - a.x))
            is_inside = !is_inside;
    }
    return is_inside;
}

bool gesso_volume_holds(const GessoVolume *volume, vec3s point)
{
    const vec3s local = gesso_matrix_apply(volume->from_world, point.raw, 1);
    for (int axis = 0; axis < 3; axis++)
        if (!(local.raw[axis] >= volume->min.raw[axis] && local.raw[axis] <= volume->max.raw[axis]))
            return false;
    const float square = volume->max.x * volume->max.x;
    if (volume->shape == GESSO_VOLUME_SPHERE)
        return glms_vec3_norm2(local) <= square;
    if (volume->shape == GESSO_VOLUME_CYLINDER)
        return local.x * local.x + local.z * local.z <= square;
    return volume->shape == GESSO_VOLUME_BOX || polygon_holds(volume->entity, local);
}

/* Over the ground. */
static vec3s find_nearest_on_outline(const GessoEntity *entity, vec3s point)
{
    vec3s nearest = point;
    float least = INFINITY;
    for (uint32_t i = 0; i < entity->point_count; i++) {
        vec3s start = entity->points[i];
        const vec3s edge = glms_vec3_sub(entity->points[(i + 1) % entity->point_count], start);
        start.y = point.y;
        const float along = glms_vec3_dot(glms_vec3_sub(point, start), edge) / MAX(glms_vec3_norm2(edge), 1e-12F);
        const vec3s on_edge = gesso_vec3_add_scaled(start, edge, CLAMP(along, 0, 1));
        if (glms_vec3_distance2(on_edge, point) < least) {
            least = glms_vec3_distance2(on_edge, point);
            nearest = on_edge;
        }
    }
    return nearest;
}

static vec3s find_nearest(const GessoVolume *volume, vec3s local)
{
    const float radius = volume->max.x;
    if (volume->shape == GESSO_VOLUME_BOX)
        return glms_vec3_maxv(volume->min, glms_vec3_minv(volume->max, local));
    if (volume->shape == GESSO_VOLUME_SPHERE)
        return glms_vec3_scale(local, radius / MAX(glms_vec3_norm(local), radius));
    const float height = CLAMP(local.y, volume->min.y, volume->max.y);
    if (volume->shape == GESSO_VOLUME_CYLINDER) {
        const float shrink = radius / MAX(hypotf(local.x, local.z), radius);
        return gesso_vec3(shrink * local.x, height, shrink * local.z);
    }
    local.y = height;
    return polygon_holds(volume->entity, local) ? local : find_nearest_on_outline(volume->entity, local);
}

float gesso_volume_measure_gap(const GessoVolume *volume, vec3s point)
{
    if (gesso_volume_holds(volume, point))
        return 0;
    const vec3s nearest = find_nearest(volume, gesso_matrix_apply(volume->from_world, point.raw, 1));
    const float gap = glms_vec3_distance(gesso_entity_to_world(volume->entity, nearest), point);
    return isfinite(gap) ? gap : INFINITY;
}
