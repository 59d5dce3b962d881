/* From a level to its solids. */
#include "runtime/animation/matrices.h"
#include "runtime/level/geometry/geometry-private.h"
#include "runtime/level/geometry/transforms.h"
#include "runtime/level/level-private.h"
#include "runtime/level/terrains.h"
#include "runtime/level/volume.h"

typedef struct {
    GessoGeometry *geometry;
    const GessoGeometry *earlier;
    GessoModelFinder find_model;
    void *data;
} Builder;

static GessoMould *find_mould(const Builder *builder, const GessoEntity *entity)
{
    const char *path = gesso_entity_get_text(entity, "file");
    const GessoModel *model = *path && builder->find_model ? builder->find_model(path, entity, builder->data) : NULL;
    GessoMould *mould = model ? g_hash_table_lookup(builder->geometry->moulds, &model->serial) : NULL;
    if (!model || mould)
        return mould;
    mould = builder->earlier ? g_hash_table_lookup(builder->earlier->moulds, &model->serial) : NULL;
    mould = mould ? gesso_mould_ref(mould) : gesso_mould_of_model(model);
    g_hash_table_insert(builder->geometry->moulds, &mould->serial, mould);
    return mould;
}

static void add_solids(GessoGeometry *geometry, uint32_t index, const GessoMould *mould, vec3s size)
{
    const GessoEntity *entity = gesso_level_get(geometry->level, index);
    GessoSolid solid = {.entity = entity, .index = index};
    solid.is_dynamic = gesso_entity_get_number(entity, "mass") > 0;
    solid.collides = gesso_entity_get_flag(entity, "collides");
    float world[16];
    for (int i = 0; i < 16; i++)
        world[i] = entity->world[i] * (i < 12 ? size.raw[i / 4] : 1);
    for (guint i = 0; i < mould->pieces->len; i++) {
        const GessoMouldPiece *piece = &g_array_index(mould->pieces, GessoMouldPiece, i);
        solid.mesh = piece->surface->mesh;
        gesso_matrix_chain(piece->matrix, world, solid.world);
        gesso_box_transform(solid.mesh->bounds.min, solid.mesh->bounds.max, solid.world, solid.min, solid.max);
        g_array_append_val(geometry->solids, solid);
        g_ptr_array_add(geometry->surfaces, piece->surface);
    }
}

/* An unchanged shape in its old place in the level, which is the usual thing, has its old solid. */
static bool reuse_shape(const Builder *builder, uint32_t index, const GessoEntity *entity)
{
    const GessoGeometry *earlier = builder->earlier;
    if (!earlier || index >= gesso_level_count(earlier->level) || gesso_level_get(earlier->level, index) != entity)
        return false;
    g_array_append_vals(builder->geometry->solids, gesso_geometry_get_solid(earlier, earlier->firsts[index]), 1);
    g_ptr_array_add(builder->geometry->surfaces, earlier->surfaces->pdata[earlier->firsts[index]]);
    return true;
}

static void add_entity(const Builder *builder, uint32_t index)
{
    GessoGeometry *geometry = builder->geometry;
    const GessoEntity *entity = gesso_level_get(geometry->level, index);
    if (entity->kind == GESSO_ENTITY_MODEL) {
        const GessoMould *mould = find_mould(builder, entity);
        if (mould)
            add_solids(geometry, index, mould, gesso_vec3(1, 1, 1));
    } else if (entity->kind == GESSO_ENTITY_TERRAIN) {
        gesso_geometry_add_ground(geometry, index);
    } else if (entity->kind <= GESSO_ENTITY_SPHERE && !reuse_shape(builder, index, entity)) {
        const vec3s size = entity->kind == GESSO_ENTITY_SPHERE
                               ? glms_vec3_broadcast(2 * gesso_entity_get_number(entity, "radius"))
                               : gesso_entity_get_vector(entity, "size");
        add_solids(geometry, index, geometry->shapes[entity->kind], size);
    }
}

GessoGeometry *gesso_geometry_new(GessoLevel *level, GessoModelFinder find_model, void *data,
                                  const GessoGeometry *earlier)
{
    const uint32_t count = (uint32_t)gesso_level_count(level);
    GessoGeometry *geometry = g_atomic_rc_box_new0(GessoGeometry);
    geometry->level = gesso_level_ref(level);
    for (int kind = 0; kind <= GESSO_ENTITY_SPHERE; kind++)
        geometry->shapes[kind] =
            earlier ? gesso_mould_ref(earlier->shapes[kind]) : gesso_mould_of_shape((GessoEntityKind)kind);
    geometry->moulds = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, (GDestroyNotify)gesso_mould_unref);
    geometry->solids = g_array_sized_new(FALSE, FALSE, sizeof(GessoSolid), count);
    geometry->surfaces = g_ptr_array_sized_new(count);
    geometry->firsts = g_new0(uint32_t, (gsize)count + 1);
    const Builder builder = {geometry, earlier, find_model, data};
    for (uint32_t i = 0; i < count; i++) {
        add_entity(&builder, i);
        geometry->firsts[i + 1] = geometry->solids->len;
    }
    return geometry;
}

GessoGeometry *gesso_geometry_ref(GessoGeometry *geometry)
{
    return g_atomic_rc_box_acquire(geometry);
}

static void clear_geometry(gpointer data)
{
    GessoGeometry *geometry = data;
    for (size_t i = 0; i < geometry->ground_count; i++)
        gesso_terrain_unref(geometry->grounds[i].terrain);
    if (geometry->lender) {
        gesso_geometry_unref(geometry->lender);
        return;
    }
    g_clear_pointer(&geometry->tree, gesso_box_tree_free);
    g_free(geometry->firsts);
    g_ptr_array_unref(geometry->surfaces);
    g_array_unref(geometry->solids);
    g_hash_table_unref(geometry->moulds);
    for (int kind = 0; kind <= GESSO_ENTITY_SPHERE; kind++)
        gesso_mould_unref(geometry->shapes[kind]);
    gesso_level_unref(geometry->level);
}

void gesso_geometry_unref(GessoGeometry *geometry)
{
    g_atomic_rc_box_release_full(geometry, clear_geometry);
}

GessoLevel *gesso_geometry_get_level(const GessoGeometry *geometry)
{
    return geometry->level;
}

const GessoSolid *gesso_geometry_get_solids(const GessoGeometry *geometry, size_t *count)
{
    *count = geometry->solids->len;
    return (const GessoSolid *)(void *)geometry->solids->data;
}

uint64_t gesso_geometry_get_mesh_key(const GessoGeometry *geometry, size_t solid)
{
    return gesso_mould_mesh_get_key(geometry->surfaces->pdata[solid]);
}

bool gesso_solid_is_fixed(const GessoSolid *solid, void *unused)
{
    return solid->collides && !solid->is_dynamic;
}

static void widen_to_point(GessoBox *box, vec3s point)
{
    gesso_box_widen(box, point.raw, point.raw);
}

static void widen_to_entity(GessoBox *box, const GessoGeometry *geometry, size_t index)
{
    const GessoEntity *entity = gesso_level_get(geometry->level, index);
    const bool holds_others = entity->kind == GESSO_ENTITY_GROUP || entity->kind == GESSO_ENTITY_PREFAB;
    if (geometry->firsts[index] < geometry->firsts[index + 1]) {
        for (uint32_t i = geometry->firsts[index]; i < geometry->firsts[index + 1]; i++)
            gesso_box_widen(box, gesso_geometry_get_solid(geometry, i)->min,
                            gesso_geometry_get_solid(geometry, i)->max);
    } else if (entity->kind == GESSO_ENTITY_TERRAIN && gesso_geometry_get_terrain(geometry, entity)) {
        const GessoBounds bounds = gesso_terrain_estimate_bounds(gesso_geometry_get_terrain(geometry, entity));
        gesso_box_widen(box, bounds.min, bounds.max);
    } else if (gesso_entity_is_volume(entity)) {
        GessoVolume volume = gesso_volume_of(entity);
        volume.min.y = volume.shape == GESSO_VOLUME_POLYGON ? 0 : volume.min.y;
        const GessoBounds bounds = gesso_bounds_of_placed_box(volume.min.raw, volume.max.raw, entity->world);
        gesso_box_widen(box, bounds.min, bounds.max);
    } else if (entity->point_count > 0) {
        for (uint32_t i = 0; i < entity->point_count; i++)
            widen_to_point(box, gesso_entity_to_world(entity, entity->points[i]));
    } else if (!holds_others && gesso_entity_type_is_placed(entity->type)) {
        widen_to_point(box, entity->position);
        if (entity->kind == GESSO_ENTITY_NAV_LINK)
            widen_to_point(box, gesso_entity_to_world(entity, gesso_entity_get_vector(entity, "end")));
    }
}

GessoBounds gesso_geometry_measure_entity(const GessoGeometry *geometry, size_t index)
{
    const GessoLevel *level = geometry->level;
    GessoBox box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    const size_t end = gesso_level_find_end(level, index);
    for (size_t i = index; i < end; i++)
        widen_to_entity(&box, geometry, i);
    if (box.min[0] > box.max[0])
        widen_to_point(&box, gesso_level_get(level, index)->position);
    return gesso_bounds_of_box(box.min, box.max);
}
