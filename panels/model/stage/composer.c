#include "panels/model/stage/composer.h"

#include "resources/formats/vector.h"
#include "runtime/animation/bone-match.h"
#include "runtime/render/framing.h"
#include "viewport/orbit.h"

#include <string.h>

#define WIDEST_STILL 1.5F /* A paused model makes room for its clip only if that shrinks it no more than this. */

enum { MOST_FITTED_POSES = 12, MOST_FITTED_VERTICES = 300000 };

static GessoEffect *find_effect(const char *path, const char *const *defines, GessoVertexFormat format, void *data)
{
    GessoComposer *composer = data;
    return gesso_effect_shelf_find(composer->shelf, path, defines, format, &composer->awaits_effect,
                                   composer->problems);
}

static GessoImage *find_image(int image, void *data)
{
    return gesso_model_images_report(((GessoComposer *)data)->subject->images, image).image;
}

static bool is_unreadable(int image, void *data)
{
    return gesso_model_images_report(((GessoComposer *)data)->subject->images, image).state == GESSO_IMAGE_UNREADABLE;
}

static GessoMaterial *find_material(int chunk, GessoVertexFormat format, void *data)
{
    return gesso_actor_session_find_material(((GessoComposer *)data)->subject->actor, chunk, format);
}

void gesso_composer_clear(GessoComposer *composer)
{
    g_clear_pointer(&composer->staging, gesso_staging_free);
    g_clear_pointer(&composer->posture, gesso_posture_free);
    g_clear_pointer(&composer->problems, gesso_diagnostics_free);
}

static void follow_model(GessoComposer *composer)
{
    GessoModel *model = composer->subject->model;
    if (model == (composer->posture ? composer->posture->model : NULL))
        return;
    gesso_composer_clear(composer);
    if (!model)
        return;
    const GessoModelSupplier supplier = {.find_effect = find_effect,
                                         .find_image = find_image,
                                         .find_material = find_material,
                                         .is_unreadable = is_unreadable,
                                         .data = composer};
    composer->staging = gesso_staging_new(model, supplier);
    composer->posture = gesso_posture_new(model);
}

static GessoStagingOptions get_options(const GessoComposer *composer, const bool *unseen)
{
    const GessoModelSubject *subject = composer->subject;
    const int node = subject->choice.node;
    g_autofree bool *is_joint = node >= 0 ? gesso_model_mark_joints(subject->model) : NULL;
    return (GessoStagingOptions){
        .view = composer->look->view,
        .world = subject->world,
        .hidden = unseen,
        .bone = is_joint && (is_joint[node] || subject->model->skins->len == 0) ? node : -1,
        .figure = composer->look->figure,
    };
}

GessoScene *gesso_composer_new_scene(GessoComposer *composer, const GessoClipPlayback *playback,
                                     const float to_light[3], bool highlights)
{
    const GessoModelChoice *choice = &composer->subject->choice;
    GessoScene *scene = gesso_model_look_new_scene(composer->look);
    follow_model(composer);
    gesso_diagnostics_free(composer->problems);
    composer->problems = gesso_diagnostics_new();
    composer->awaits_effect = false;
    scene->time = playback->now.time;
    if (!composer->posture)
        return scene;

    g_autofree bool *unseen = gesso_model_choice_list_unseen(choice);
    GessoStagingOptions options = get_options(composer, unseen);
    const bool is_flat = gesso_model_views[options.view].is_flat;
    options.picked = (highlights || is_flat) && gesso_model_choice_has_picked(choice) ? choice->picked : NULL;
    options.wireframe = composer->look->wireframe;
    options.skeleton = composer->look->skeleton;
    options.shadow = composer->look->shadow;
    gesso_clip_playback_pose(playback, composer->posture);
    /* The shadow follows the user's light. The scene keeps the rig's, which is what the viewport resets to. */
    const GessoLight rig = scene->light;
    memcpy(scene->light.to_light, to_light, sizeof scene->light.to_light);
    gesso_staging_add(composer->staging, scene, composer->posture, &options);
    scene->light = rig;
    if (scene->items->len == 0 && !scene->has_focus && composer->subject->rest.radius > 0) {
        scene->has_focus = true;
        scene->focus = composer->subject->rest;
    }
    return scene;
}

static int count_poses(GessoComposer *composer, const GessoActorClip *clip)
{
    const uint64_t vertices = gesso_model_subject_sum_chunks(composer->subject).vertices;
    return clip ? (int)CLAMP(MOST_FITTED_VERTICES / (vertices + 1), 1, MOST_FITTED_POSES) : 1;
}

static void add_pose(GessoComposer *composer, GessoFraming *framing, const GessoStagingOptions *options,
                     GessoClipMoment moment)
{
    g_autoptr(GessoPosture) posture = gesso_posture_new(composer->subject->model);
    g_autoptr(GessoScene) scene = gesso_scene_new();
    gesso_posture_sample(posture, moment);
    gesso_staging_add(composer->staging, scene, posture, options);
    gesso_framing_add(framing, scene);
}

static GessoCamera fit_sheet(GessoComposer *composer, const GessoStagingOptions *options)
{
    g_autoptr(GessoScene) scene = gesso_scene_new();
    gesso_staging_add(composer->staging, scene, composer->posture, options);
    const GessoBounds bounds = gesso_scene_get_bounds(scene);
    GessoCamera camera = gesso_camera_framing(&bounds);
    gesso_camera_look_from(&camera, (const float[]){0, 0, 1});
    return camera;
}

static float get_distance(const GessoCamera *camera)
{
    return glms_vec3_distance(gesso_vec3_load(camera->eye), gesso_vec3_load(camera->target));
}

GessoCamera gesso_composer_fit(GessoComposer *composer, const GessoClipPlayback *playback, bool prefers_picked,
                               GessoCamera camera, float aspect)
{
    follow_model(composer);
    if (!composer->posture)
        return camera;
    GessoModelChoice choice = composer->subject->choice;
    choice.isolates |= prefers_picked;
    g_autofree bool *unseen = gesso_model_choice_list_unseen(&choice);
    GessoStagingOptions options = get_options(composer, unseen);
    options.figure &= !(prefers_picked && gesso_model_choice_has_picked(&choice));
    if (gesso_model_views[options.view].is_flat)
        return fit_sheet(composer, &options);

    const GessoActorClip *clip = gesso_clip_playback_get_clip(playback);
    GessoFraming framing = gesso_framing_begin(&camera, aspect);
    add_pose(composer, &framing, &options, (GessoClipMoment){clip ? &clip->clip : NULL, playback->now.time});
    const GessoCamera close = gesso_framing_finish(&framing);
    const int poses = count_poses(composer, clip);
    for (int i = 0; clip && poses > 1 && i < poses; i++)
        add_pose(composer, &framing, &options,
                 (GessoClipMoment){&clip->clip, (double)clip->clip.seconds * i / (poses - 1)});
    const GessoCamera wide = gesso_framing_finish(&framing);
    return playback->playing || get_distance(&wide) < WIDEST_STILL * get_distance(&close) ? wide : close;
}

static GessoImage *find_no_image(int image, void *data)
{
    return NULL;
}

void gesso_composer_prepare(GessoComposer *composer, GessoModel *model)
{
    GessoComposer trial = {.shelf = composer->shelf};
    const GessoModelSupplier supplier = {.find_effect = find_effect, .find_image = find_no_image, .data = &trial};
    const int view = gesso_model_views[composer->look->view].is_flat ? 0 : composer->look->view;
    g_autoptr(GessoStaging) staging = gesso_staging_new(model, supplier);
    g_autoptr(GessoPosture) posture = gesso_posture_new(model);
    g_autoptr(GessoScene) scene = gesso_scene_new();
    gesso_staging_add(staging, scene, posture, &(GessoStagingOptions){.view = view, .bone = -1});
}
