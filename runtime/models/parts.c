#include "runtime/models/parts.h"

#include "runtime/animation/deform.h"
#include "runtime/animation/matrices.h"
#include "runtime/models/pieces.h"
#include "runtime/render/bones.h"

/* A mesh as it was last drawn. */
typedef struct {
    GessoMesh *mesh;
    GessoExtent *extents; /* Of a piece: for each joint, around the vertices that it moves. */
} Shape;

/* One part, for effects with one room for bones. */
typedef struct {
    GArray *pieces;    /* Borrowed; NULL where the effect does not skin it. */
    GArray *shapes;    /* Shape: one for each piece, or one in all. Empty until it is drawn. */
    GByteArray *cause; /* The weights and bones that the shapes were made from. */
} Form;

struct GessoPartCache {
    GessoModel *model;
    GHashTable *cuts;  /* From a chunk and a room to its pieces, or to NULL. */
    GHashTable *forms; /* From a part and a room to its Form. */
};

static void clear_shape(gpointer data)
{
    Shape *shape = data;
    gesso_mesh_unref(shape->mesh);
    g_free(shape->extents);
}

static void free_form(gpointer data)
{
    Form *form = data;
    g_array_unref(form->shapes);
    g_byte_array_unref(form->cause);
    g_free(form);
}

static void free_pieces(gpointer data)
{
    if (data)
        g_array_unref(data);
}

GessoPartCache *gesso_part_cache_new(GessoModel *model)
{
    GessoPartCache *cache = g_new(GessoPartCache, 1);
    cache->model = gesso_model_ref(model);
    cache->cuts = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, free_pieces);
    cache->forms = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, free_form);
    return cache;
}

void gesso_part_cache_free(GessoPartCache *cache)
{
    if (!cache)
        return;
    g_hash_table_unref(cache->forms);
    g_hash_table_unref(cache->cuts);
    gesso_model_unref(cache->model);
    g_free(cache);
}

static GArray *get_pieces(GessoPartCache *cache, int chunk, uint32_t room)
{
    const uint64_t key = (uint64_t)room << 32 | (uint32_t)chunk;
    gpointer pieces = NULL;
    if (!g_hash_table_lookup_extended(cache->cuts, &key, NULL, &pieces)) {
        pieces = gesso_mesh_cut_by_joints(gesso_model_get_chunk(cache->model, chunk)->mesh, room);
        g_hash_table_insert(cache->cuts, g_memdup2(&key, sizeof key), pieces);
    }
    return pieces;
}

static Form *get_form(GessoPartCache *cache, int part, uint32_t room)
{
    const uint64_t key = (uint64_t)room << 32 | (uint32_t)part;
    Form *form = g_hash_table_lookup(cache->forms, &key);
    if (form)
        return form;
    form = g_new(Form, 1);
    form->pieces = room > 0 ? get_pieces(cache, gesso_model_get_part(cache->model, part)->chunk, room) : NULL;
    form->shapes = g_array_new(FALSE, FALSE, sizeof(Shape));
    g_array_set_clear_func(form->shapes, clear_shape);
    form->cause = g_byte_array_new();
    g_hash_table_insert(cache->forms, g_memdup2(&key, sizeof key), form);
    return form;
}

/* Empties the shapes unless they are still right, so that what stands still is not made and uploaded again. */
static void drop_stale_shapes(Form *form, const GessoPosture *posture, GessoMorph morph, const GessoSkin *skin)
{
    g_autoptr(GByteArray) cause = g_byte_array_new();
    g_byte_array_append(cause, (const guint8 *)morph.weights, sizeof(float) * morph.count);
    for (uint32_t i = 0; skin && !form->pieces && i < skin->count; i++)
        g_byte_array_append(cause, (const guint8 *)posture->matrices[skin->joints[i]], sizeof *posture->matrices);
    if (cause->len == form->cause->len && (cause->len == 0 || memcmp(cause->data, form->cause->data, cause->len) == 0))
        return;
    g_array_set_size(form->shapes, 0);
    g_byte_array_unref(form->cause);
    form->cause = g_steal_pointer(&cause);
}

static Shape shape_piece(const GessoMeshPiece *piece, GessoMorph morph)
{
    GessoMesh *mesh = morph.count ? gesso_mesh_morph(piece->mesh, morph, piece->sources) : gesso_mesh_ref(piece->mesh);
    GessoExtent *extents = g_new(GessoExtent, piece->joint_count);
    for (uint32_t i = 0; i < piece->joint_count; i++)
        extents[i] = gesso_empty_extent;
    for (size_t slot = 0; slot < 4 * (size_t)mesh->vertex_count; slot++)
        if (mesh->streams[GESSO_STREAM_WEIGHTS][slot] != 0)
            gesso_extent_add(&extents[(size_t)mesh->streams[GESSO_STREAM_JOINTS][slot]],
                             &mesh->streams[GESSO_STREAM_POSITION][slot / 4 * 3]);
    return (Shape){mesh, extents};
}

static void make_shapes(Form *form, const GessoPosture *posture, int part, GessoMorph morph)
{
    for (guint i = 0; i < (form->pieces ? form->pieces->len : 1); i++) {
        const Shape shape = form->pieces ? shape_piece(&g_array_index(form->pieces, GessoMeshPiece, i), morph)
                                         : (Shape){gesso_posture_deform(posture, part), NULL};
        g_array_append_val(form->shapes, shape);
    }
}

/* A vertex lies between where its bones would each put it, so within the extents that they move. */
static void add_piece(GessoScene *scene, GessoDrawItem item, const GessoPosture *posture, const GessoSkin *skin,
                      const GessoMeshPiece *piece, const Shape *shape)
{
    const bool replaces_world = gesso_bones_replace_world(item.material);
    float(*bones)[16] = g_malloc_n(piece->joint_count, sizeof *bones);
    GessoExtent extent = gesso_empty_extent;
    for (uint32_t i = 0; i < piece->joint_count; i++) {
        gesso_posture_get_bone(posture, skin, MIN(piece->joints[i], skin->count - 1), bones[i]);
        if (replaces_world)
            gesso_matrix_chain(bones[i], item.world, bones[i]);
        gesso_extent_add_moved(&extent, &shape->extents[i], bones[i]);
    }
    if (replaces_world)
        gesso_matrix_reset(item.world);
    g_autoptr(GBytes) bytes = g_bytes_new_take(bones, piece->joint_count * sizeof *bones);
    item.mesh = shape->mesh;
    item.bones = bytes;
    item.posed = gesso_extent_get_bounds(&extent);
    gesso_scene_add_item(scene, &item);
}

void gesso_scene_add_part(GessoScene *scene, GessoPartCache *cache, const GessoPosture *posture, int part,
                          GessoMaterial *material, const float world[16])
{
    g_return_if_fail(posture->model == cache->model);
    const GessoChunk *chunk = gesso_model_get_chunk(cache->model, gesso_model_get_part(cache->model, part)->chunk);
    const GessoSkin *skin = gesso_part_find_skin(cache->model, part);
    const GessoMorph morph = gesso_posture_get_morph(posture, part);
    GessoDrawItem item = {.mesh = chunk->mesh, .material = material, .origin = chunk->mesh->serial};
    gesso_posture_place_part(posture, part, world, item.world);
    if (!skin && morph.count == 0) {
        gesso_scene_add_item(scene, &item);
        return;
    }

    Form *form = get_form(cache, part, skin ? gesso_bones_count_room(material) : 0);
    drop_stale_shapes(form, posture, morph, skin);
    if (form->shapes->len == 0)
        make_shapes(form, posture, part, morph);
    for (guint i = 0; form->pieces && i < form->pieces->len; i++)
        add_piece(scene, item, posture, skin, &g_array_index(form->pieces, GessoMeshPiece, i),
                  &g_array_index(form->shapes, Shape, i));
    if (!form->pieces) {
        item.mesh = g_array_index(form->shapes, Shape, 0).mesh;
        gesso_scene_add_item(scene, &item);
    }
}

int gesso_part_cache_find_node(GessoPartCache *cache, int part, const GessoMaterial *material, uint32_t piece,
                               uint32_t joint)
{
    const GessoSkin *skin = gesso_part_find_skin(cache->model, part);
    if (!skin)
        return -1;
    const GArray *pieces = get_form(cache, part, gesso_bones_count_room(material))->pieces;
    if (pieces && piece < pieces->len) {
        const GessoMeshPiece *found = &g_array_index(pieces, GessoMeshPiece, piece);
        joint = joint < found->joint_count ? found->joints[joint] : skin->count;
    } else if (piece > 0) {
        return -1;
    }
    return joint < skin->count ? skin->joints[joint] : -1;
}
