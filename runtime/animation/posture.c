#include "runtime/animation/posture.h"

#include "runtime/animation/deform.h"
#include "runtime/animation/keys.h"
#include "runtime/animation/matrices.h"

GessoPosture *gesso_posture_new(GessoModel *model)
{
    GessoPosture *posture = g_new(GessoPosture, 1);
    *posture = (GessoPosture){
        .model = gesso_model_ref(model),
        .locals = g_new(GessoLocalTransform, model->nodes->len),
        .weights = g_new(float, model->weights->len),
        .matrices = g_malloc_n(model->nodes->len, sizeof *posture->matrices),
        .other_locals = g_new(GessoLocalTransform, model->nodes->len),
        .other_weights = g_new(float, model->weights->len),
    };
    gesso_posture_sample(posture, (GessoClipMoment){0});
    return posture;
}

void gesso_posture_free(GessoPosture *posture)
{
    if (!posture)
        return;
    gesso_model_unref(posture->model);
    g_free(posture->locals);
    g_free(posture->weights);
    g_free(posture->matrices);
    g_free(posture->other_locals);
    g_free(posture->other_weights);
    g_free(posture);
}

static void play_track(const GessoModel *model, const GessoClipTrack *track, double time, GessoLocalTransform *locals,
                       float *weights)
{
    GessoLocalTransform *local = &locals[track->node];
    if (track->path == GESSO_PATH_TRANSLATION)
        gesso_clip_track_sample(track, time, local->translation);
    else if (track->path == GESSO_PATH_ROTATION)
        gesso_clip_track_sample(track, time, local->rotation);
    else if (track->path == GESSO_PATH_SCALE)
        gesso_clip_track_sample(track, time, local->scale);
    else if (track->width > 0)
        gesso_clip_track_sample(track, time, &weights[gesso_model_get_node(model, track->node)->first_weight]);
}

static void play(const GessoModel *model, GessoClipMoment moment, GessoLocalTransform *locals, float *weights)
{
    for (guint i = 0; i < model->nodes->len; i++)
        locals[i] = gesso_model_get_node(model, i)->rest;
    for (guint i = 0; i < model->weights->len; i++)
        weights[i] = g_array_index(model->weights, float, i);
    for (guint i = 0; moment.clip && i < moment.clip->tracks->len; i++)
        play_track(model, &g_array_index(moment.clip->tracks, GessoClipTrack, i), moment.time, locals, weights);
}

static void update_matrices(GessoPosture *posture)
{
    for (guint i = 0; i < posture->model->nodes->len; i++) {
        const int parent = gesso_model_get_node(posture->model, i)->parent;
        gesso_matrix_compose(&posture->locals[i], posture->matrices[i]);
        if (parent >= 0)
            gesso_matrix_chain(posture->matrices[i], posture->matrices[parent], posture->matrices[i]);
    }
}

void gesso_posture_sample(GessoPosture *posture, GessoClipMoment moment)
{
    play(posture->model, moment, posture->locals, posture->weights);
    update_matrices(posture);
}

void gesso_posture_cross_fade(GessoPosture *posture, GessoClipMoment from, GessoClipMoment to, float share)
{
    const GessoModel *model = posture->model;
    share = CLAMP(share, 0, 1);
    play(model, from, posture->locals, posture->weights);
    play(model, to, posture->other_locals, posture->other_weights);
    for (guint i = 0; i < model->nodes->len; i++) {
        GessoLocalTransform *local = &posture->locals[i];
        const GessoLocalTransform *other = &posture->other_locals[i];
        gesso_numbers_mix(local->translation, other->translation, 3, share, local->translation);
        gesso_rotations_mix(local->rotation, other->rotation, share, local->rotation);
        gesso_numbers_mix(local->scale, other->scale, 3, share, local->scale);
    }
    gesso_numbers_mix(posture->weights, posture->other_weights, model->weights->len, share, posture->weights);
    update_matrices(posture);
}

void gesso_posture_place_part(const GessoPosture *posture, int part, const float world[16], float matrix[16])
{
    const GessoModelPart *placed = gesso_model_get_part(posture->model, part);
    if (placed->node < 0 || gesso_part_find_skin(posture->model, part))
        gesso_matrix_reset(matrix);
    else
        memcpy(matrix, posture->matrices[placed->node], sizeof *posture->matrices);
    if (world)
        gesso_matrix_chain(matrix, world, matrix);
}
