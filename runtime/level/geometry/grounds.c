/* The terrains of a geometry. They are few and have no meshes, so they are kept apart from its other solids. */
#include "runtime/level/geometry/geometry-private.h"

#include <math.h>

static _Thread_local bool never_waits;

void gesso_geometry_never_wait_on_this_thread(void)
{
    never_waits = true;
}

bool gesso_ground_can_be_read(const GessoSolid *ground)
{
    return !never_waits || gesso_relief_is_ready(gesso_terrain_get_relief(ground->terrain));
}

static void take_terrain(GessoSolid *ground, GessoTerrain *terrain)
{
    const GessoBounds room = gesso_terrain_get_room(terrain);
    ground->terrain = gesso_terrain_ref(terrain);
    memcpy(ground->min, room.min, sizeof ground->min);
    memcpy(ground->max, room.max, sizeof ground->max);
}

void gesso_geometry_add_ground(GessoGeometry *geometry, uint32_t index)
{
    const GessoEntity *entity = gesso_level_get(geometry->level, index);
    if (!gesso_entity_get_terrain(entity) || geometry->ground_count == GESSO_MOST_TERRAINS)
        return;
    GessoSolid *ground = &geometry->grounds[geometry->ground_count++];
    *ground = (GessoSolid){entity, index, .world = {[0] = 1, [5] = 1, [10] = 1, [15] = 1},
                           .collides = gesso_entity_get_flag(entity, "collides")};
    take_terrain(ground, gesso_entity_get_terrain(entity));
}

const GessoSolid *gesso_geometry_get_grounds(const GessoGeometry *geometry, size_t *count)
{
    *count = geometry->ground_count;
    return geometry->grounds;
}

GessoTerrain *gesso_geometry_get_terrain(const GessoGeometry *geometry, const GessoEntity *entity)
{
    for (size_t i = 0; i < geometry->ground_count; i++)
        if (geometry->grounds[i].entity == entity)
            return geometry->grounds[i].terrain;
    return gesso_entity_get_terrain(entity);
}

GessoGeometry *gesso_geometry_with_terrain(const GessoGeometry *geometry, const GessoEntity *entity,
                                           GessoTerrain *terrain)
{
    GessoGeometry *copy = g_atomic_rc_box_new0(GessoGeometry);
    copy->lender = gesso_geometry_ref(geometry->lender ? geometry->lender : (GessoGeometry *)geometry);
    copy->level = geometry->level;
    memcpy(copy->shapes, geometry->shapes, sizeof copy->shapes);
    copy->moulds = geometry->moulds;
    copy->solids = geometry->solids;
    copy->surfaces = geometry->surfaces;
    copy->firsts = geometry->firsts;
    copy->ground_count = geometry->ground_count;
    for (size_t i = 0; i < copy->ground_count; i++) {
        const GessoSolid *ground = &geometry->grounds[i];
        copy->grounds[i] = *ground;
        take_terrain(&copy->grounds[i], ground->entity == entity ? terrain : ground->terrain);
    }
    return copy;
}

const GessoSolid *gesso_geometry_find_ground(const GessoGeometry *geometry, float x, float z, GessoSolidFilter filter,
                                             void *data, float *height)
{
    const GessoSolid *highest = NULL;
    for (const GessoSolid *ground = geometry->grounds; ground < geometry->grounds + geometry->ground_count; ground++) {
        float own = 0;
        if ((filter && !filter(ground, data)) || !gesso_ground_can_be_read(ground) ||
            !gesso_terrain_find_height(ground->terrain, x, z, &own, NULL) || (highest && own <= *height))
            continue;
        highest = ground;
        *height = own;
    }
    return highest;
}

static bool cast_at_ground(const GessoSolid *ground, vec3s from, vec3s direction, float reach, GessoTerrainHit *hit)
{
    return never_waits ? gesso_ground_skim(ground, from, direction, reach, hit)
                       : gesso_terrain_cast_ray(ground->terrain, from, direction, reach, hit);
}

void gesso_geometry_cast_at_grounds(const GessoGeometry *geometry, vec3s from, vec3s direction, GessoSolidFilter filter,
                                    void *data, GessoRayHit *nearest)
{
    for (const GessoSolid *ground = geometry->grounds; ground < geometry->grounds + geometry->ground_count; ground++) {
        GessoTerrainHit hit;
        if ((!filter || filter(ground, data)) && gesso_ground_can_be_read(ground) &&
            cast_at_ground(ground, from, direction, nearest->distance, &hit) &&
            !(nearest->solid && hit.distance >= nearest->distance))
            *nearest = (GessoRayHit){ground, hit.distance, hit.point, hit.normal};
    }
}

/* ---- Triangles */

typedef struct {
    const GessoSolid *ground;
    const GessoBox *box;
    GessoTriangleFunc visit;
    void *data;
} Visit;

static void pass_on(const vec3s corners[3], void *data)
{
    const Visit *visit = data;
    GessoBox box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (int i = 0; i < 3; i++)
        gesso_box_widen(&box, corners[i].raw, corners[i].raw);
    if (box.min[0] < box.max[0] && box.min[2] < box.max[2] && gesso_box_touches(&box, visit->box))
        visit->visit(corners, visit->ground, visit->data);
}

static vec3s get_corner(const GessoTerrainGrid *grid, int level, int x, int z, uint16_t value)
{
    const vec3s offset = {{grid->spacing * (float)gesso_sample_locate(x, level, grid->width), grid->step * (float)value,
                           grid->spacing * (float)gesso_sample_locate(z, level, grid->depth)}};
    return glms_vec3_add(grid->corner, offset);
}

static void visit_coarsely(Visit *visit, GessoSampleArea fine, int level)
{
    const GessoTerrainGrid *grid = gesso_terrain_get_grid(visit->ground->terrain);
    GessoSampleArea area = {fine.x >> level, fine.z >> level, 0, 0};
    area.width = ((fine.x + fine.width - 2) >> level) + 2 - area.x;
    area.depth = ((fine.z + fine.depth - 2) >> level) + 2 - area.z;
    g_autofree uint16_t *heights = g_new(uint16_t, gesso_sample_area_count(area));
    gesso_terrain_read_heights(visit->ground->terrain, level, area, heights);
    for (int z = 0; z + 1 < area.depth; z++) {
        for (int x = 0; x + 1 < area.width; x++) {
            vec3s corners[4];
            for (int i = 0; i < 4; i++)
                corners[i] = get_corner(grid, level, area.x + x + i % 2, area.z + z + i / 2,
                                        heights[(z + i / 2) * area.width + x + i % 2]);
            pass_on((const vec3s[]){corners[0], corners[3], corners[1]}, visit);
            pass_on((const vec3s[]){corners[0], corners[2], corners[3]}, visit);
        }
    }
}

void gesso_geometry_visit_grounds(const GessoGeometry *geometry, const GessoBox *box, int most_cells,
                                  GessoTriangleFunc visit, void *data)
{
    for (const GessoSolid *ground = geometry->grounds; ground < geometry->grounds + geometry->ground_count; ground++) {
        if (!ground->collides || box->min[1] > ground->max[1] + 1 || box->max[1] < ground->min[1] - 1 ||
            !gesso_ground_can_be_read(ground))
            continue;
        const GessoSampleArea area = gesso_terrain_find_area(ground->terrain, box->min, box->max);
        Visit job = {ground, box, visit, data};
        int level = 0;
        while ((MAX(area.width, area.depth) - 1) >> level > most_cells)
            level++;
        if (level > 0)
            visit_coarsely(&job, area, level);
        else
            gesso_terrain_visit_triangles(ground->terrain, box->min, box->max, pass_on, &job);
    }
}
