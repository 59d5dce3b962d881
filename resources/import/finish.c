#include "resources/import/finish.h"

#include "resources/formats/model-rest.h"
#include "resources/import/model.h"
#include "resources/import/readers.h"

static bool is_within_limits(const GessoModel *model, const char *path, GessoDiagnostics *problems)
{
    uint64_t stored = 0;
    uint64_t drawn = 0;
    for (guint i = 0; i < model->chunks->len; i++)
        stored += gesso_model_get_chunk(model, i)->mesh->index_count / 3;
    for (guint i = 0; i < model->parts->len; i++)
        drawn += gesso_model_get_chunk(model, gesso_model_get_part(model, i)->chunk)->mesh->index_count / 3;
    if (drawn == 0 && model->clips->len == 0) {
        gesso_diagnostics_error(problems, GESSO_IN_FILE(path),
                                "this model has no triangles; export it with its faces, not only points or lines");
        return false;
    }
    return gesso_model_check_count(stored, GESSO_MAX_MODEL_TRIANGLES, "triangles", path, problems) &&
           gesso_model_check_count(drawn, GESSO_MAX_DRAWN_TRIANGLES, "triangles in all its instances", path,
                                   problems) &&
           gesso_model_check_count(model->nodes->len, GESSO_MAX_MODEL_NODES, "nodes", path, problems) &&
           gesso_model_check_count(model->parts->len, GESSO_MAX_MODEL_NODES, "instances", path, problems) &&
           gesso_model_check_count(model->images->len, GESSO_MAX_MODEL_IMAGES, "textures", path, problems);
}

static void normalise_rotation(float q[4])
{
    const double length = sqrt((double)q[0] * q[0] + (double)q[1] * q[1] + (double)q[2] * q[2] + (double)q[3] * q[3]);
    for (int i = 0; i < 4; i++)
        q[i] = length > 0 ? (float)(q[i] / length) : (float)(i == 3);
}

static size_t finish_nodes(GessoModel *model)
{
    size_t mended = gesso_floats_make_finite((float *)(void *)model->weights->data, model->weights->len, 0);
    for (guint i = 0; i < model->nodes->len; i++) {
        GessoLocalTransform *rest = &gesso_model_get_node(model, i)->rest;
        mended += gesso_floats_make_finite(rest->translation, 3, 0);
        mended += gesso_floats_make_finite(rest->rotation, 4, 0);
        mended += gesso_floats_make_finite(rest->scale, 3, 1);
        normalise_rotation(rest->rotation);
    }
    for (guint i = 0; i < model->skins->len; i++) {
        const GessoSkin *skin = gesso_model_get_skin(model, i);
        mended += gesso_floats_make_finite(skin->inverse_binds, (size_t)skin->count * 16, 0);
    }
    return mended;
}

static size_t finish_track(GessoClipTrack *track)
{
    const size_t per_key = track->kind == GESSO_KEYS_CUBIC ? 3 : 1;
    size_t mended = gesso_floats_make_finite(track->times, track->key_count, 0);
    mended += gesso_floats_make_finite(track->values, per_key * track->key_count * track->width, 0);
    for (size_t key = 0; key < track->key_count; key++) {
        if (key > 0)
            track->times[key] = MAX(track->times[key], track->times[key - 1]);
        if (track->path == GESSO_PATH_ROTATION)
            normalise_rotation(&track->values[(key * per_key + per_key / 2) * 4]);
    }
    return mended;
}

static size_t finish_clip(GessoClip *clip)
{
    size_t mended = 0;
    clip->seconds = 0;
    for (guint i = 0; i < clip->tracks->len; i++) {
        GessoClipTrack *track = &g_array_index(clip->tracks, GessoClipTrack, i);
        mended += finish_track(track);
        clip->seconds = MAX(clip->seconds, track->times[track->key_count - 1]);
    }
    return mended;
}

static void limit(float *values, size_t count, float lowest, float highest)
{
    gesso_floats_make_finite(values, count, 0);
    for (size_t i = 0; i < count; i++)
        values[i] = CLAMP(values[i], lowest, highest);
}

static void finish_material(GessoModelMaterial *material)
{
    const float large = 65504;
    limit(material->colour, 4, 0, 1);
    limit(material->emissive, 3, 0, large);
    limit(&material->metallic, 1, 0, 1);
    limit(&material->roughness, 1, 0, 1);
    limit(&material->normal_scale, 1, -large, large);
    limit(&material->occlusion_strength, 1, 0, 1);
    limit(&material->alpha_cutoff, 1, 0, large);
    for (int i = 0; i < GESSO_MAP_COUNT; i++)
        limit(material->maps[i].transform, 6, -large, large);
}

static bool keeps_within_reach(mat4s matrix, const GessoBounds *bounds)
{
    for (int axis = 0; axis < 3; axis++) {
        double reach = fabsf(matrix.raw[3][axis]);
        for (int from = 0; from < 3; from++)
            reach += (double)fabsf(matrix.raw[from][axis]) * MAX(fabsf(bounds->min[from]), fabsf(bounds->max[from]));
        if (!(reach <= GESSO_MAX_MODEL_REACH))
            return false;
    }
    return true;
}

static bool stands_within_reach(const GessoModel *model)
{
    g_autofree mat4s *nodes = gesso_model_place_nodes(model);
    const GessoBounds metre = {.max = {1, 1, 1}};
    bool is_within = true;
    for (guint i = 0; i < model->nodes->len; i++)
        is_within &= keeps_within_reach(nodes[i], &metre);
    for (guint i = 0; i < model->skins->len; i++) {
        const GessoSkin *skin = gesso_model_get_skin(model, i);
        for (size_t joint = 0; joint < skin->count; joint++) {
            const mat4s bind = gesso_rest_matrix_load(&skin->inverse_binds[joint * 16]);
            is_within &= keeps_within_reach(glms_mat4_mul(nodes[skin->joints[joint]], bind), &metre);
        }
    }
    for (guint i = 0; i < model->parts->len; i++) {
        const GessoModelPart *part = gesso_model_get_part(model, i);
        is_within &= keeps_within_reach(nodes[part->node], &gesso_model_get_chunk(model, part->chunk)->mesh->bounds);
    }
    return is_within;
}

bool gesso_model_finish(GessoModel *model, GessoFormatHabits habits, const char *path, GessoDiagnostics *problems)
{
    if (!is_within_limits(model, path, problems))
        return false;
    gesso_model_finish_names(model, path);
    size_t mended = finish_nodes(model);
    for (guint i = 0; i < model->clips->len; i++)
        mended += finish_clip(gesso_model_get_clip(model, i));
    if (mended > 0)
        gesso_diagnostics_warning(problems, GESSO_IN_FILE(path),
                                  "some transforms or keys of this model are not numbers, and have been reset");
    for (guint i = 0; i < model->materials->len; i++)
        finish_material(gesso_model_get_material(model, i));
    for (guint i = 0; i < model->chunks->len; i++) {
        if (!gesso_model_finish_chunk(model, gesso_model_get_chunk(model, i), habits, path, problems))
            return false;
    }
    if (stands_within_reach(model))
        return true;
    gesso_diagnostics_error(problems, GESSO_IN_FILE(path),
                            "a node of this model is too large or too far away to draw; mend its transform");
    return false;
}
