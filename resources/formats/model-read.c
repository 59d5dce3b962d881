#include "resources/core/paths.h"
#include "resources/formats/model-file.h"
#include "resources/formats/model-layout.h"

/* Reads one element, which is all zero before. */
typedef void (*ReadElement)(GessoReader *in, void *element, const void *context);

/* The array grows only as its elements arrive, so a false count costs no memory. */
static void read_list(GessoReader *in, GArray *array, ReadElement read, const void *context)
{
    const uint32_t count = gesso_read_count(in);
    for (uint32_t i = 0; i < count && !in->failed; i++) {
        g_array_set_size(array, i + 1);
        read(in, array->data + (size_t)i * g_array_get_element_size(array), context);
    }
}

static void read_floats(GessoReader *in, float *values, size_t count)
{
    gesso_read_raw(in, values, sizeof(float) * count);
}

/* Of four-byte numbers. */
static void *read_table(GessoReader *in, size_t rows, size_t width)
{
    in->failed |= width > 0 && rows > in->left / sizeof(float) / width;
    if (in->failed)
        return NULL;
    float *values = g_new(float, rows *width);
    read_floats(in, values, rows * width);
    return values;
}

static uint32_t read_choice(GessoReader *in, uint32_t last)
{
    const uint32_t value = gesso_read_u32(in);
    in->failed |= value > last;
    return MIN(value, last);
}

static void read_node(GessoReader *in, void *element, const void *context)
{
    GessoModelNode *node = element;
    node->name = g_strdup(gesso_read_string(in));
    node->parent = (int)gesso_read_u32(in);
    read_floats(in, node->rest.translation, 3);
    read_floats(in, node->rest.rotation, 4);
    read_floats(in, node->rest.scale, 3);
    node->first_weight = gesso_read_u32(in);
    node->weight_count = gesso_read_u32(in);
}

static void read_target(GessoReader *in, void *element, const void *context)
{
    GessoMorphTarget *target = element;
    const GessoMesh *mesh = context;
    target->name = g_strdup(gesso_read_string(in));
    target->positions = read_choice(in, true) ? read_table(in, mesh->vertex_count, 3) : NULL;
    target->normals = read_choice(in, true) ? read_table(in, mesh->vertex_count, 3) : NULL;
}

static void read_chunk(GessoReader *in, void *element, const void *context)
{
    GessoChunk *chunk = element;
    chunk->name = g_strdup(gesso_read_string(in));
    chunk->material = (int)gesso_read_u32(in);
    chunk->has_own_normals = read_choice(in, true);
    chunk->has_own_tangents = read_choice(in, true);
    const GessoNormalRule rule = read_choice(in, GESSO_NORMALS_RULE_COUNT - 1);
    GessoMesh *mesh = gesso_mesh_read(in);
    if (!mesh)
        return;
    chunk->mesh = mesh;
    if (rule != GESSO_NORMALS_STORED && !(mesh->format & GESSO_HAS_NORMAL)) {
        mesh->streams[GESSO_STREAM_NORMAL] = gesso_mesh_rebuild_normals(mesh, rule);
        mesh->format |= GESSO_HAS_NORMAL;
    }
    chunk->targets = gesso_morph_targets_new();
    read_list(in, chunk->targets, read_target, mesh);
    if (chunk->targets->len == 0)
        g_clear_pointer(&chunk->targets, g_array_unref);
}

static void read_part(GessoReader *in, void *element, const void *context)
{
    GessoModelPart *part = element;
    part->chunk = (int)gesso_read_u32(in);
    part->node = (int)gesso_read_u32(in);
    part->skin = (int)gesso_read_u32(in);
}

static void read_skin(GessoReader *in, void *element, const void *context)
{
    GessoSkin *skin = element;
    skin->count = gesso_read_count(in);
    skin->joints = read_table(in, skin->count, 1);
    skin->inverse_binds = read_table(in, skin->count, 16);
}

static void read_material(GessoReader *in, void *element, const void *context)
{
    GessoModelMaterial *material = element;
    material->name = g_strdup(gesso_read_string(in));
    read_floats(in, material->colour, 4);
    read_floats(in, material->emissive, 3);
    float *const numbers[] = {&material->metallic, &material->roughness, &material->normal_scale,
                              &material->occlusion_strength, &material->alpha_cutoff};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        read_floats(in, numbers[i], 1);
    material->alpha_mode = read_choice(in, GESSO_ALPHA_BLEND);
    material->is_two_sided = read_choice(in, true);
    material->is_unlit = read_choice(in, true);
    for (GessoModelMap *map = material->maps; map < material->maps + GESSO_MAP_COUNT; map++) {
        map->image = (int)gesso_read_u32(in);
        map->uv_set = (int)read_choice(in, 1);
        read_floats(in, map->transform, 6);
        map->address[0] = read_choice(in, GESSO_MAP_MIRROR);
        map->address[1] = read_choice(in, GESSO_MAP_MIRROR);
        map->is_pixelated = read_choice(in, true);
    }
}

static char *find_image(const char *stored, const char *owner)
{
    g_autofree char *path = gesso_path_resolve(stored, owner);
    const bool is_built = gesso_path_below(owner, GESSO_BUILT_ROOT);
    return is_built || g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&path) : NULL;
}

static void read_image(GessoReader *in, void *element, const void *owner)
{
    GessoModelImage *image = element;
    image->name = g_strdup(gesso_read_string(in));
    const char *path = gesso_read_string(in);
    image->path = owner && path ? find_image(path, owner) : g_strdup(path);
    if (read_choice(in, true)) {
        size_t size = 0;
        const void *data = gesso_read_block(in, &size);
        image->embedded = in->failed ? NULL : g_bytes_new(data, size);
    }
}

static void read_track(GessoReader *in, void *element, const void *context)
{
    GessoClipTrack *track = element;
    track->node = (int)gesso_read_u32(in);
    track->path = read_choice(in, GESSO_PATH_WEIGHTS);
    track->kind = read_choice(in, GESSO_KEYS_CUBIC);
    track->key_count = gesso_read_u32(in);
    track->width = gesso_read_u32(in);
    track->times = read_table(in, track->key_count, 1);
    track->values = read_table(in, (size_t)track->key_count * (track->kind == GESSO_KEYS_CUBIC ? 3 : 1), track->width);
}

static void read_clip(GessoReader *in, void *element, const void *context)
{
    GessoClip *clip = element;
    clip->name = g_strdup(gesso_read_string(in));
    read_floats(in, &clip->seconds, 1);
    clip->tracks = gesso_clip_tracks_new();
    read_list(in, clip->tracks, read_track, NULL);
}

static void read_weight(GessoReader *in, void *element, const void *context)
{
    read_floats(in, element, 1);
}

GessoModel *gesso_model_read_body(GessoReader *in, const char *owner, uint32_t version)
{
    g_autoptr(GessoModel) model = gesso_model_new();
    read_list(in, model->nodes, read_node, NULL);
    read_list(in, model->chunks, read_chunk, NULL);
    read_list(in, model->parts, read_part, NULL);
    read_list(in, model->skins, read_skin, NULL);
    read_list(in, model->materials, read_material, NULL);
    read_list(in, model->images, read_image, owner);
    read_list(in, model->clips, read_clip, NULL);
    read_list(in, model->weights, read_weight, NULL);
    for (guint i = 0; version >= 2 && i < model->materials->len; i++)
        gesso_read_raw(in, &g_array_index(model->materials, GessoModelMaterial, i).layers, sizeof(GessoModelLayers));
    return in->failed ? NULL : g_steal_pointer(&model);
}

GessoModel *gesso_model_read(GessoReader *in)
{
    g_autoptr(GessoModel) model = gesso_model_read_body(in, NULL, GESSO_BIN_VERSION);
    const uint32_t file_count = gesso_read_count(in);
    for (uint32_t i = 0; i < file_count && !in->failed; i++)
        g_ptr_array_add(model->files, g_strdup(gesso_read_string(in)));
    return in->failed ? NULL : g_steal_pointer(&model);
}
