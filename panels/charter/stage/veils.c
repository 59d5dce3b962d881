#include "panels/charter/stage/veils.h"

#include "runtime/level/volume.h"

#include <string.h>

#define MOST_VEILS 200
#define ROUND_SIDES 32
#define BOTTOM_OPACITY 0.3F
#define TOP_OPACITY 0.04F

static uint32_t count_sides(const GessoLevel *level, size_t index)
{
    const GessoEntity *entity = gesso_level_get(level, index);
    if (!gesso_entity_is_volume(entity) || entity->kind == GESSO_ENTITY_NAV_BOUNDS ||
        entity->kind == GESSO_ENTITY_WATER || gesso_level_is_hidden(level, index))
        return 0;
    const uint32_t sides[] = {
        [GESSO_VOLUME_BOX] = 4, [GESSO_VOLUME_CYLINDER] = ROUND_SIDES, [GESSO_VOLUME_POLYGON] = entity->point_count};
    return sides[gesso_volume_of(entity).shape];
}

static vec3s find_foot(const GessoVolume *volume, uint32_t side)
{
    const float angle = 2 * GLM_PIf * (float)side / ROUND_SIDES;
    if (volume->shape == GESSO_VOLUME_POLYGON)
        return volume->entity->points[side];
    if (volume->shape == GESSO_VOLUME_CYLINDER)
        return (vec3s){{volume->max.x * cosf(angle), volume->min.y, volume->max.z * sinf(angle)}};
    return (vec3s){{side % 3 ? volume->max.x : volume->min.x, volume->min.y, side < 2 ? volume->min.z : volume->max.z}};
}

/* Each side adds two vertices and two triangles. */
static void add_veil(GessoMesh *mesh, uint32_t first, uint32_t sides, const GessoEntity *entity)
{
    const GessoVolume volume = gesso_volume_of(entity);
    const float *tint = entity->type->colour;
    for (uint32_t side = 0; side < sides; side++) {
        const uint32_t own = 2 * (first + side);
        const uint32_t next = 2 * (first + (side + 1) % sides);
        const vec3s foot = find_foot(&volume, side);
        const vec3s ends[] = {gesso_entity_to_world(entity, foot),
                              gesso_entity_to_world(entity, (vec3s){{foot.x, volume.max.y, foot.z}})};
        const float colours[] = {tint[0], tint[1], tint[2], BOTTOM_OPACITY, tint[0], tint[1], tint[2], TOP_OPACITY};
        const uint32_t indices[] = {own, next, own + 1, own + 1, next, next + 1};
        memcpy(mesh->streams[GESSO_STREAM_POSITION] + 3 * own, ends, sizeof ends);
        memcpy(mesh->streams[GESSO_STREAM_COLOUR] + 4 * own, colours, sizeof colours);
        memcpy(mesh->indices + 3 * own, indices, sizeof indices);
    }
}

GessoMesh *gesso_veils_new_mesh(const GessoLevel *level)
{
    size_t indices[MOST_VEILS];
    size_t count = 0;
    uint32_t total = 0;
    for (size_t i = 0; i < gesso_level_count(level); i++) {
        const uint32_t sides = count_sides(level, i);
        if (sides > 0 && count == MOST_VEILS)
            return NULL;
        if (sides > 0)
            indices[count++] = i;
        total += sides;
    }
    if (count == 0)
        return NULL;
    GessoMesh *mesh = gesso_mesh_new(GESSO_HAS_COLOUR, 2 * total, 6 * total);
    for (uint32_t i = 0, first = 0; i < count; first += count_sides(level, indices[i++]))
        add_veil(mesh, first, count_sides(level, indices[i]), gesso_level_get(level, indices[i]));
    gesso_mesh_update_bounds(mesh);
    return mesh;
}
