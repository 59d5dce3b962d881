#include "runtime/level/volume.h"

#include "runtime/animation/matrices.h"
#include "runtime/level/geometry/transforms.h"
#include "runtime/level/types/rows.h"

bool gesso_entity_is_volume(const GessoEntity *entity)
{
    return entity->type->schema.base == &gesso_volume_schema || entity->kind == GESSO_ENTITY_NAV_BOUNDS;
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
