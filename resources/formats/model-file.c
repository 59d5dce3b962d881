#include "resources/formats/model-file.h"

#include "resources/formats/model-layout.h"
#include "resources/formats/signatures.h"

#include <string.h>

static bool are_finite(const float *values, size_t count)
{
    bool finite = true;
    for (size_t i = 0; values && i < count; i++)
        finite &= fabsf(values[i]) <= FLT_MAX;
    return finite;
}

static bool is_text(const char *name)
{
    return !name || g_utf8_validate(name, -1, NULL);
}

static bool is_new_name(GHashTable *names, char *name)
{
    return name && *name && is_text(name) && g_hash_table_add(names, name);
}

static bool is_index(int index, const GArray *array)
{
    return index >= 0 && (guint)index < array->len;
}

static bool has_sound_nodes(const GessoModel *model)
{
    for (guint i = 0; i < model->nodes->len; i++) {
        const GessoModelNode *node = gesso_model_get_node(model, i);
        if (!node->name || !is_text(node->name) || node->parent < -1 || node->parent >= (int)i ||
            !are_finite(node->rest.translation, 3) || !are_finite(node->rest.rotation, 4) ||
            !are_finite(node->rest.scale, 3) || (guint64)node->first_weight + node->weight_count > model->weights->len)
            return false;
    }
    return are_finite((const float *)(void *)model->weights->data, model->weights->len);
}

static bool is_sound_mesh(const GessoMesh *mesh)
{
    for (GessoStream stream = 0; stream < GESSO_STREAM_COUNT; stream++) {
        if (!are_finite(mesh->streams[stream], (size_t)mesh->vertex_count * gesso_stream_get_width(stream)))
            return false;
    }
    const GessoBounds *bounds = &mesh->bounds;
    return mesh->format < GESSO_HAS_PARTICLE && (mesh->format & GESSO_HAS_NORMAL) && mesh->index_count > 0 &&
           are_finite(bounds->min, 3) && are_finite(bounds->max, 3) && are_finite(bounds->centre, 3) &&
           are_finite(&bounds->radius, 1) && bounds->radius >= 0;
}

static bool has_sound_targets(const GessoChunk *chunk)
{
    const size_t count = 3 * (size_t)chunk->mesh->vertex_count;
    for (guint i = 0; chunk->targets && i < chunk->targets->len; i++) {
        const GessoMorphTarget *target = &g_array_index(chunk->targets, GessoMorphTarget, i);
        if (!is_text(target->name) || !are_finite(target->positions, count) || !are_finite(target->normals, count))
            return false;
    }
    return true;
}

static bool has_sound_chunks(const GessoModel *model)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < model->chunks->len; i++) {
        const GessoChunk *chunk = gesso_model_get_chunk(model, i);
        if (!is_new_name(names, chunk->name) || (chunk->material != -1 && !is_index(chunk->material, model->materials)))
            return false;
        if (!is_sound_mesh(chunk->mesh) || !has_sound_targets(chunk))
            return false;
    }
    return true;
}

/* How many joints a skin must have for this mesh. */
static float count_joints(const GessoMesh *mesh)
{
    const float *joints = mesh->streams[GESSO_STREAM_JOINTS];
    float count = 0;
    for (size_t i = 0; joints && i < 4 * (size_t)mesh->vertex_count; i++)
        count = joints[i] < 0 ? INFINITY : MAX(count, joints[i] + 1);
    return count;
}

static bool has_sound_parts(const GessoModel *model)
{
    g_autofree float *joint_counts = g_new0(float, model->chunks->len);
    for (guint i = 0; i < model->chunks->len; i++)
        joint_counts[i] = count_joints(gesso_model_get_chunk(model, i)->mesh);
    for (guint i = 0; i < model->parts->len; i++) {
        const GessoModelPart *part = gesso_model_get_part(model, i);
        if (!is_index(part->chunk, model->chunks) || !is_index(part->node, model->nodes))
            return false;
        const GessoChunk *chunk = gesso_model_get_chunk(model, part->chunk);
        if (chunk->targets && chunk->targets->len > gesso_model_get_node(model, part->node)->weight_count)
            return false;
        if (part->skin != -1 && (!is_index(part->skin, model->skins) || !(chunk->mesh->format & GESSO_HAS_SKIN) ||
                                 joint_counts[part->chunk] > (float)gesso_model_get_skin(model, part->skin)->count))
            return false;
    }
    return true;
}

static bool has_sound_skins(const GessoModel *model)
{
    for (guint i = 0; i < model->skins->len; i++) {
        const GessoSkin *skin = gesso_model_get_skin(model, i);
        for (uint32_t joint = 0; joint < skin->count; joint++) {
            if (!is_index(skin->joints[joint], model->nodes))
                return false;
        }
        if (!are_finite(skin->inverse_binds, 16 * (size_t)skin->count))
            return false;
    }
    return true;
}

static bool has_sound_materials(const GessoModel *model)
{
    for (guint i = 0; i < model->materials->len; i++) {
        const GessoModelMaterial *material = gesso_model_get_material(model, i);
        for (const GessoModelMap *map = material->maps; map < material->maps + GESSO_MAP_COUNT; map++) {
            if ((map->image != -1 && !is_index(map->image, model->images)) || !are_finite(map->transform, 6))
                return false;
        }
        const float numbers[] = {material->metallic, material->roughness, material->normal_scale,
                                 material->occlusion_strength, material->alpha_cutoff};
        float layers[sizeof material->layers / sizeof(float)];
        memcpy(layers, &material->layers, sizeof layers);
        if (!are_finite(layers, G_N_ELEMENTS(layers)) || !is_text(material->name) || !are_finite(material->colour, 4) ||
            !are_finite(material->emissive, 3) || !are_finite(numbers, G_N_ELEMENTS(numbers)))
            return false;
    }
    return true;
}

static bool has_sound_images(const GessoModel *model)
{
    for (guint i = 0; i < model->images->len; i++) {
        const char *name = gesso_model_get_image(model, i)->name;
        if (!name || !is_text(name))
            return false;
    }
    return true;
}

static bool is_sound_track(const GessoModel *model, const GessoClipTrack *track)
{
    if (!is_index(track->node, model->nodes) || track->key_count == 0 || !are_finite(track->times, track->key_count))
        return false;
    for (uint32_t key = 1; key < track->key_count; key++) {
        if (track->times[key] < track->times[key - 1])
            return false;
    }
    const uint32_t widths[] = {[GESSO_PATH_TRANSLATION] = 3,
                               [GESSO_PATH_ROTATION] = 4,
                               [GESSO_PATH_SCALE] = 3,
                               [GESSO_PATH_WEIGHTS] = gesso_model_get_node(model, track->node)->weight_count};
    const size_t values = (size_t)track->key_count * (track->kind == GESSO_KEYS_CUBIC ? 3 : 1);
    return track->width > 0 && track->width == widths[track->path] && are_finite(track->values, values * track->width);
}

static bool has_sound_clips(const GessoModel *model)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < model->clips->len; i++) {
        const GessoClip *clip = gesso_model_get_clip(model, i);
        if (!is_new_name(names, clip->name) || !are_finite(&clip->seconds, 1))
            return false;
        for (guint track = 0; track < clip->tracks->len; track++) {
            if (!is_sound_track(model, &g_array_index(clip->tracks, GessoClipTrack, track)))
                return false;
        }
    }
    return true;
}

/* What is wrong with it, or NULL. */
static const char *find_damage(const GessoModel *model)
{
    static const struct {
        const char *name;
        bool (*is_sound)(const GessoModel *model);
    } checks[] = {{"nodes", has_sound_nodes}, {"chunks", has_sound_chunks},       {"skins", has_sound_skins},
                  {"parts", has_sound_parts}, {"materials", has_sound_materials}, {"images", has_sound_images},
                  {"clips", has_sound_clips}};
    for (size_t i = 0; i < G_N_ELEMENTS(checks); i++) {
        if (!checks[i].is_sound(model))
            return checks[i].name;
    }
    return NULL;
}

bool gesso_bin_is_model(GBytes *start)
{
    return gesso_bytes_begin_with(start, GESSO_BIN_SIGNATURE);
}

/* Its version, or 0 with an error. */
static uint32_t read_header(GBytes *bytes, GessoReader *in, const char *path, GessoDiagnostics *problems)
{
    if (!gesso_bin_is_model(bytes)) {
        gesso_diagnostics_error(problems, GESSO_IN_FILE(path),
                                "this is not a model built by Gesso; if it is a glTF's buffer, open the .gltf");
        return 0;
    }
    char signature[GESSO_BIN_SIGNATURE_SIZE];
    gesso_read_raw(in, signature, sizeof signature);
    const uint32_t version = gesso_read_u32(in);
    const uint32_t size = gesso_read_u32(in);
    if (version > GESSO_BIN_VERSION) {
        gesso_diagnostics_error(problems, GESSO_IN_FILE(path),
                                "this model is of version %u, and this Gesso reads up to version %d; update Gesso",
                                version, GESSO_BIN_VERSION);
        return 0;
    }
    in->failed |= version == 0 || size != g_bytes_get_size(bytes);
    return MAX(version, 1);
}

GessoModel *gesso_bin_decode(GBytes *bytes, const char *path, GessoDiagnostics *problems)
{
    GessoReader in = gesso_reader_of(bytes);
    const uint32_t version = read_header(bytes, &in, path, problems);
    if (version == 0)
        return NULL;
    g_autoptr(GessoModel) model = gesso_model_read_body(&in, path, version);
    if (!model || in.left > 0) {
        gesso_diagnostics_error(problems, GESSO_IN_FILE(path),
                                "this model is cut off or damaged; copy or convert it again");
        return NULL;
    }
    const char *damage = find_damage(model);
    if (damage) {
        gesso_diagnostics_error(problems, GESSO_IN_FILE(path), "the %s of this model are damaged; convert it again",
                                damage);
        return NULL;
    }
    return g_steal_pointer(&model);
}
