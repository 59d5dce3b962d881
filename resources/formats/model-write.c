#include "resources/core/paths.h"
#include "resources/formats/model-file.h"

#include <string.h>

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN && sizeof(int) == 4);

static void write_floats(GByteArray *out, const float *values, size_t count)
{
    gesso_write_raw(out, values, sizeof(float) * count);
}

static void write_node(const GessoModelNode *node, GByteArray *out)
{
    gesso_write_string(out, node->name);
    gesso_write_u32(out, node->parent);
    write_floats(out, node->rest.translation, 3);
    write_floats(out, node->rest.rotation, 4);
    write_floats(out, node->rest.scale, 3);
    gesso_write_u32(out, node->first_weight);
    gesso_write_u32(out, node->weight_count);
}

static void write_offsets(const float *offsets, uint32_t vertex_count, GByteArray *out)
{
    gesso_write_u32(out, offsets != NULL);
    if (offsets)
        write_floats(out, offsets, 3 * (size_t)vertex_count);
}

static void write_chunk(const GessoChunk *chunk, GessoNormalRule rule, GByteArray *out)
{
    gesso_write_string(out, chunk->name);
    gesso_write_u32(out, chunk->material);
    gesso_write_u32(out, chunk->has_own_normals);
    gesso_write_u32(out, chunk->has_own_tangents);
    gesso_write_u32(out, rule);
    GessoMesh mesh = *chunk->mesh;
    if (rule != GESSO_NORMALS_STORED)
        mesh.format &= ~GESSO_HAS_NORMAL;
    gesso_mesh_write(&mesh, out);
    const guint target_count = chunk->targets ? chunk->targets->len : 0;
    gesso_write_u32(out, target_count);
    for (guint i = 0; i < target_count; i++) {
        const GessoMorphTarget *target = &g_array_index(chunk->targets, GessoMorphTarget, i);
        gesso_write_string(out, target->name);
        write_offsets(target->positions, mesh.vertex_count, out);
        write_offsets(target->normals, mesh.vertex_count, out);
    }
}

static void write_part(const GessoModelPart *part, GByteArray *out)
{
    gesso_write_u32(out, part->chunk);
    gesso_write_u32(out, part->node);
    gesso_write_u32(out, part->skin);
}

static void write_skin(const GessoSkin *skin, GByteArray *out)
{
    gesso_write_u32(out, skin->count);
    gesso_write_raw(out, skin->joints, sizeof(int) * skin->count);
    write_floats(out, skin->inverse_binds, 16 * (size_t)skin->count);
}

static void write_material(const GessoModelMaterial *material, GByteArray *out)
{
    gesso_write_string(out, material->name);
    write_floats(out, material->colour, 4);
    write_floats(out, material->emissive, 3);
    const float numbers[] = {material->metallic, material->roughness, material->normal_scale,
                             material->occlusion_strength, material->alpha_cutoff};
    write_floats(out, numbers, G_N_ELEMENTS(numbers));
    gesso_write_u32(out, material->alpha_mode);
    gesso_write_u32(out, material->is_two_sided);
    gesso_write_u32(out, material->is_unlit);
    for (const GessoModelMap *map = material->maps; map < material->maps + GESSO_MAP_COUNT; map++) {
        gesso_write_u32(out, map->image);
        gesso_write_u32(out, map->uv_set);
        write_floats(out, map->transform, 6);
        gesso_write_u32(out, map->address[0]);
        gesso_write_u32(out, map->address[1]);
        gesso_write_u32(out, map->is_pixelated);
    }
}

static void write_image(const GessoModelImage *image, const char *owner, GByteArray *out)
{
    g_autofree char *stored = owner && image->path ? gesso_path_to_stored(image->path, owner) : NULL;
    gesso_write_string(out, image->name);
    gesso_write_string(out, stored ? stored : image->path);
    gesso_write_u32(out, image->embedded != NULL);
    if (image->embedded)
        gesso_write_block(out, g_bytes_get_data(image->embedded, NULL), g_bytes_get_size(image->embedded));
}

static void write_clip(const GessoClip *clip, GByteArray *out)
{
    gesso_write_string(out, clip->name);
    write_floats(out, &clip->seconds, 1);
    gesso_write_u32(out, clip->tracks->len);
    for (guint i = 0; i < clip->tracks->len; i++) {
        const GessoClipTrack *track = &g_array_index(clip->tracks, GessoClipTrack, i);
        gesso_write_u32(out, track->node);
        gesso_write_u32(out, track->path);
        gesso_write_u32(out, track->kind);
        gesso_write_u32(out, track->key_count);
        gesso_write_u32(out, track->width);
        write_floats(out, track->times, track->key_count);
        const size_t values = (size_t)track->key_count * (track->kind == GESSO_KEYS_CUBIC ? 3 : 1);
        write_floats(out, track->values, values * track->width);
    }
}

static void write_body(const GessoModel *model, const char *owner, const GessoNormalRule *rules, GByteArray *out)
{
    gesso_write_u32(out, model->nodes->len);
    for (guint i = 0; i < model->nodes->len; i++)
        write_node(gesso_model_get_node(model, i), out);
    gesso_write_u32(out, model->chunks->len);
    for (guint i = 0; i < model->chunks->len; i++)
        write_chunk(gesso_model_get_chunk(model, i), rules ? rules[i] : GESSO_NORMALS_STORED, out);
    gesso_write_u32(out, model->parts->len);
    for (guint i = 0; i < model->parts->len; i++)
        write_part(gesso_model_get_part(model, i), out);
    gesso_write_u32(out, model->skins->len);
    for (guint i = 0; i < model->skins->len; i++)
        write_skin(gesso_model_get_skin(model, i), out);
    gesso_write_u32(out, model->materials->len);
    for (guint i = 0; i < model->materials->len; i++)
        write_material(gesso_model_get_material(model, i), out);
    gesso_write_u32(out, model->images->len);
    for (guint i = 0; i < model->images->len; i++)
        write_image(gesso_model_get_image(model, i), owner, out);
    gesso_write_u32(out, model->clips->len);
    for (guint i = 0; i < model->clips->len; i++)
        write_clip(gesso_model_get_clip(model, i), out);
    gesso_write_u32(out, model->weights->len);
    gesso_write_raw(out, model->weights->data, sizeof(float) * model->weights->len);
}

static void write_layers(const GessoModel *model, GByteArray *out)
{
    for (guint i = 0; i < model->materials->len; i++)
        gesso_write_raw(out, &gesso_model_get_material(model, i)->layers, sizeof(GessoModelLayers));
}

static bool has_layers(const GessoModel *model)
{
    for (guint i = 0; i < model->materials->len; i++) {
        if (gesso_model_layers_list(&gesso_model_get_material(model, i)->layers))
            return true;
    }
    return false;
}

/* A model with no layers is of version 1, which earlier releases read. */
GBytes *gesso_bin_encode(const GessoModel *model, const char *path, const GessoNormalRule *rules)
{
    GByteArray *out = g_byte_array_new();
    gesso_write_raw(out, GESSO_BIN_SIGNATURE, GESSO_BIN_SIGNATURE_SIZE);
    gesso_write_u32(out, has_layers(model) ? GESSO_BIN_VERSION : 1);
    const size_t size_offset = out->len;
    gesso_write_u32(out, 0);
    write_body(model, path, rules, out);
    if (has_layers(model))
        write_layers(model, out);
    memcpy(out->data + size_offset, &(uint32_t){out->len}, sizeof(uint32_t));
    return g_byte_array_free_to_bytes(out);
}

void gesso_model_write(const GessoModel *model, GByteArray *out)
{
    write_body(model, NULL, NULL, out);
    write_layers(model, out);
    gesso_write_u32(out, model->files->len);
    for (guint i = 0; i < model->files->len; i++)
        gesso_write_string(out, model->files->pdata[i]);
}
