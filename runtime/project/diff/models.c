/* A model is written as a tree of its facts, and compared as any other. */
#include "resources/core/checksum.h"
#include "resources/core/numbers.h"
#include "runtime/animation/posture.h"
#include "runtime/project/diff/diff.h"
#include "runtime/project/diff/outline.h"

#include <math.h>

static void set_count(GessoNode *node, const char *name, uint64_t count)
{
    g_autofree char *text = g_strdup_printf("%" G_GUINT64_FORMAT, count);
    gesso_node_set(node, name, text);
}

/* Rounded, so that what an exporter's arithmetic leaves over is no change. */
static void set_numbers(GessoNode *node, const char *name, const float *numbers, size_t count)
{
    double rounded[4];
    for (size_t i = 0; i < count; i++)
        rounded[i] = round(numbers[i] * 1e4) / 1e4 + 0.0;
    g_autofree char *text = gesso_numbers_format(rounded, count);
    gesso_node_set(node, name, text);
}

static uint64_t digest(uint64_t seed, const void *data, size_t size)
{
    const uint64_t parts[] = {seed, data ? gesso_checksum_of(data, size).low : 0};
    return gesso_checksum_of(parts, sizeof parts).low;
}

static void set_digest(GessoNode *node, const char *name, uint64_t sum)
{
    g_autofree char *text = g_strdup_printf(GESSO_DIGEST_MARK "%" G_GINT64_MODIFIER "x", sum);
    gesso_node_set(node, name, text);
}

static GessoNode *add_node(GessoNode *root, const char *type, const char *name)
{
    GessoNode *node = gesso_node_new(type);
    gesso_node_set(node, "name", name);
    gesso_node_insert(root, -1, node);
    return node;
}

static uint64_t digest_stream(uint64_t seed, const GessoMesh *mesh, GessoStream stream)
{
    return digest(seed, mesh->streams[stream],
                  mesh->vertex_count * (size_t)gesso_stream_get_width(stream) * sizeof(float));
}

static void describe_chunk(GessoNode *root, const GessoModel *model, const GessoChunk *chunk)
{
    const GessoMesh *mesh = chunk->mesh;
    GessoNode *node = add_node(root, "chunk", chunk->name);
    set_count(node, "triangles", mesh->index_count / 3);
    set_count(node, "vertices", mesh->vertex_count);
    gesso_node_set(node, "material",
                   chunk->material >= 0 ? gesso_model_get_material(model, chunk->material)->name : NULL);
    uint64_t shape = digest(0, mesh->indices, mesh->index_count * sizeof *mesh->indices);
    for (guint i = 0; chunk->targets && i < chunk->targets->len; i++)
        shape = digest(shape, g_array_index(chunk->targets, GessoMorphTarget, i).positions,
                       mesh->vertex_count * sizeof(float[3]));
    set_digest(node, "shape", digest_stream(shape, mesh, GESSO_STREAM_POSITION));
    set_digest(node, "normals", digest_stream(0, mesh, GESSO_STREAM_NORMAL));
    set_digest(node, "UVs", digest_stream(digest_stream(0, mesh, GESSO_STREAM_UV), mesh, GESSO_STREAM_UV2));
    set_digest(node, "vertex-colours", digest_stream(0, mesh, GESSO_STREAM_COLOUR));
    set_digest(node, "skin-weights",
               digest_stream(digest_stream(0, mesh, GESSO_STREAM_JOINTS), mesh, GESSO_STREAM_WEIGHTS));
}

static void describe_map(GessoNode *node, const GessoModel *model, const GessoModelMap *map, const char *name)
{
    if (map->image < 0)
        return;
    const GessoModelImage *image = gesso_model_get_image(model, map->image);
    if (image->embedded)
        set_digest(node, name, gesso_checksum_of_bytes(image->embedded).low);
    else
        gesso_node_set(node, name, image->name);
    g_autofree char *tiling = g_strconcat(name, "-tiling", NULL);
    set_digest(node, tiling, digest((uint64_t)map->uv_set, map->transform, sizeof map->transform));
}

static void describe_layers(GessoNode *node, const GessoModelLayers *layers)
{
    set_numbers(node, "clear-coat", &layers->coat, 1);
    set_numbers(node, "coat-roughness", &layers->coat_roughness, 1);
    set_numbers(node, "sheen", layers->sheen_colour, 3);
    set_numbers(node, "sheen-roughness", &layers->sheen_roughness, 1);
    set_numbers(node, "transmission", &layers->transmission, 1);
    set_numbers(node, "index", &layers->index, 1);
    set_numbers(node, "thickness", &layers->thickness, 1);
    set_numbers(node, "absorption", layers->absorption, 3);
}

static void describe_material(GessoNode *root, const GessoModel *model, const GessoModelMaterial *material)
{
    static const char *const modes[] = {"opaque", "mask", "blend"};
    static const char *const maps[GESSO_MAP_COUNT] = {"colour-map",    "metal-roughness-map", "normal-map",
                                                      "occlusion-map", "emissive-map",        "roughness-map",
                                                      "metal-map",     "opacity-map"};
    GessoNode *node = add_node(root, "material", material->name);
    set_numbers(node, "colour", material->colour, 4);
    set_numbers(node, "metallic", &material->metallic, 1);
    set_numbers(node, "roughness", &material->roughness, 1);
    set_numbers(node, "emission", material->emissive, 3);
    set_numbers(node, "bumpiness", &material->normal_scale, 1);
    set_numbers(node, "occlusion", &material->occlusion_strength, 1);
    set_numbers(node, "cut-off", &material->alpha_cutoff, 1);
    gesso_node_set(node, "alpha", modes[material->alpha_mode]);
    gesso_node_set(node, "two-sided", material->is_two_sided ? "true" : "false");
    gesso_node_set(node, "unlit", material->is_unlit ? "true" : "false");
    if (gesso_model_layers_list(&material->layers))
        describe_layers(node, &material->layers);
    for (GessoMapKind kind = 0; kind < GESSO_MAP_COUNT; kind++)
        describe_map(node, model, &material->maps[kind], maps[kind]);
}

static void describe_clip(GessoNode *root, const GessoClip *clip)
{
    GessoNode *node = add_node(root, "clip", clip->name);
    uint64_t keys = 0;
    for (guint i = 0; i < clip->tracks->len; i++) {
        const GessoClipTrack *track = &g_array_index(clip->tracks, GessoClipTrack, i);
        const size_t values = (size_t)track->key_count * track->width * (track->kind == GESSO_KEYS_CUBIC ? 3 : 1);
        keys += digest(digest(track->path, track->times, track->key_count * sizeof(float)), track->values,
                       values * sizeof(float));
    }
    set_numbers(node, "seconds", &clip->seconds, 1);
    set_digest(node, "keys", keys);
}

static guint count_bones(const GessoModel *model)
{
    g_autoptr(GHashTable) joints = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < model->skins->len; i++) {
        const GessoSkin *skin = gesso_model_get_skin(model, i);
        for (uint32_t j = 0; j < skin->count; j++)
            g_hash_table_add(joints, GINT_TO_POINTER(skin->joints[j]));
    }
    return g_hash_table_size(joints);
}

static void describe_whole(GessoNode *root, GessoModel *model)
{
    uint64_t triangles = 0;
    uint64_t vertices = 0;
    for (guint i = 0; i < model->parts->len; i++) {
        const GessoMesh *mesh = gesso_model_get_chunk(model, gesso_model_get_part(model, i)->chunk)->mesh;
        triangles += mesh->index_count / 3;
        vertices += mesh->vertex_count;
    }
    set_count(root, "triangles", triangles);
    set_count(root, "vertices", vertices);
    set_count(root, "bones", count_bones(model));
    g_autoptr(GessoPosture) rest = gesso_posture_new(model);
    const GessoBounds bounds = gesso_posture_measure(rest, NULL);
    float size[3];
    float middle[3];
    for (int axis = 0; axis < 3; axis++) {
        size[axis] = bounds.max[axis] - bounds.min[axis];
        middle[axis] = bounds.min[axis] + size[axis] / 2;
    }
    set_numbers(root, "size", size, 3);
    set_numbers(root, "middle", middle, 3);
    uint64_t pose = 0;
    for (guint i = 0; i < model->nodes->len; i++)
        pose += digest(0, &gesso_model_get_node(model, i)->rest, sizeof(GessoLocalTransform));
    set_digest(root, "placing-of-nodes", pose);
}

static GessoNode *describe(GessoModel *model)
{
    GessoNode *root = gesso_node_new("model");
    describe_whole(root, model);
    for (guint i = 0; i < model->chunks->len; i++)
        describe_chunk(root, model, gesso_model_get_chunk(model, i));
    for (guint i = 0; i < model->materials->len; i++)
        describe_material(root, model, gesso_model_get_material(model, i));
    for (guint i = 0; i < model->clips->len; i++)
        describe_clip(root, &g_array_index(model->clips, GessoClip, i));
    return root;
}

void gesso_diff_models(GPtrArray *changes, GessoModel *before, GessoModel *after)
{
    g_autoptr(GessoNode) old = describe(before);
    g_autoptr(GessoNode) new = describe(after);
    gesso_diff_trees(changes, &(GessoTreeVersion){.root = old}, &(GessoTreeVersion){.root = new});
}
