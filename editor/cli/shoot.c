#include "editor/cli/shoot.h"

#include "editor/cli/frame-report.h"
#include "editor/cli/guard.h"
#include "editor/cli/json.h"
#include "editor/cli/progress.h"
#include "editor/cli/rehearsal-options.h"
#include "editor/cli/sources/subject.h"
#include "resources/core/paths.h"
#include "resources/formats/image-file.h"
#include "runtime/models/staging.h"
#include "runtime/render/light-rigs.h"
#include "runtime/render/missing-inputs.h"

#include <math.h>

static GessoEnvironment *load_environment(const char *name, const GessoLightRig *rig, GessoDiagnostics *problems)
{
    if (!name)
        return gesso_light_rig_load_environment(rig, problems);
    g_autofree char *path = gesso_path_from_argument(name);
    g_autoptr(GessoImage) panorama = gesso_cli_load_image(path, problems);
    return panorama ? gesso_environment_new_from_panorama(panorama) : NULL;
}

GessoScene *gesso_shoot_new_scene(GessoCamera camera, GessoDiagnostics *problems)
{
    const GessoRenderOptions *options = gesso_render_options_get();
    GessoScene *scene = gesso_scene_new();
    const GessoLightRig *rig = &gesso_light_rigs[options->rig];
    scene->environment = load_environment(options->environment, rig, problems);
    scene->light = gesso_light_rig_get_light(rig);
    scene->tone_map = options->tone_map;
    scene->camera = camera;
    scene->backdrop = options->backdrop;
    scene->exposure = (float)options->exposure;
    scene->bloom = (float)options->bloom;
    scene->raw = options->raw;
    scene->quality = options->quality;
    scene->grid = options->grid;
    scene->ground = gesso_rehearsal_options_get()->rehearsal.ground;
    gesso_model_view_set_scene(&gesso_model_views[options->view], scene);
    const double *to_light = options->to_light;
    const double light_length = hypot(to_light[0], hypot(to_light[1], to_light[2]));
    for (int i = 0; i < 3; i++) {
        scene->background[i] = (float)options->background[i];
        if (options->has_light)
            scene->light.to_light[i] = (float)(to_light[i] / light_length);
        if (options->has_camera) {
            scene->camera.eye[i] = (float)options->camera[i];
            scene->camera.target[i] = (float)options->camera[3 + i];
        }
    }
    return scene;
}

static int count_samples(const GessoShoot *shoot, const GessoScene *scene)
{
    const int asked = gesso_render_options_get()->samples;
    if (asked > 0)
        return asked;
    return gesso_context_is_software(shoot->graphics->context) ? gesso_scene_count_affordable_samples(scene)
                                                               : gesso_scene_count_samples(scene);
}

GessoScene *gesso_shoot_stage(const GessoShoot *shoot, int frame)
{
    const double time = shoot->start + frame / shoot->frame_rate;
    gesso_guard_end();
    GessoScene *scene = shoot->stage(shoot->still, time, shoot->data);
    scene->time = time;
    scene->camera.is_orthographic = gesso_render_options_get()->is_orthographic;
    gesso_filters_prepare_scene(&gesso_render_options_get()->filters, scene);
    return scene;
}

/* Each sample has the time limit to itself, so that a large picture of a heavy effect is not taken for a hang. */
GessoImage *gesso_shoot_draw(const GessoShoot *shoot, GessoPicture *picture, GessoScene *scene, GessoFrameSize size,
                             GessoDiagnostics *problems)
{
    gesso_picture_begin(picture, scene, size.width, size.height);
    for (int left = size.is_draft ? 1 : count_samples(shoot, scene); left > 0; left--) {
        gesso_guard_begin(shoot->activity, shoot->file);
        if (!gesso_picture_add_sample(picture, problems))
            return NULL;
    }
    if (gesso_render_options_get()->samples == 0 && !size.is_draft)
        gesso_picture_smooth_edges(picture);
    GessoImage *frame = gesso_picture_read(picture);
    gesso_guard_end();
    gesso_filter_image(&gesso_render_options_get()->filters, scene, frame);
    return frame;
}

static GessoImage *draw_frame(const GessoShoot *shoot, GessoPicture *picture, int index, GessoDiagnostics *problems)
{
    const GessoRenderOptions *options = gesso_render_options_get();
    g_autoptr(GessoScene) scene = gesso_shoot_stage(shoot, index);
    gesso_scene_warn_of_missing_inputs(scene, problems);
    return gesso_shoot_draw(shoot, picture, scene, (GessoFrameSize){options->width, options->height, false}, problems);
}

/* Into `sheet`, or else into `sequence`. */
static bool draw_frames(const GessoShoot *shoot, GessoImage *sheet, GessoFrameSequence *sequence,
                        GessoDiagnostics *problems)
{
    const int count = gesso_render_options_get()->frames;
    g_autoptr(GessoPicture) picture = gesso_picture_new(shoot->graphics->renderer);
    GessoProgress progress = gesso_progress_begin("Drawing frame", count);
    bool good = true;
    for (int i = 0; good && i < count; i++) {
        gesso_progress_show(&progress, i);
        g_autoptr(GessoImage) frame = draw_frame(shoot, picture, i, problems);
        if (frame && sheet)
            gesso_flipbook_paste(sheet, frame, i);
        good = frame && (sheet || gesso_frame_sequence_add(sequence, frame, problems));
    }
    gesso_progress_end(&progress);
    return good;
}

static void shoot_sheet(GessoRun *run, const GessoShoot *shoot)
{
    const GessoRenderOptions *options = gesso_render_options_get();
    g_autoptr(GessoImage) sheet = gesso_flipbook_new_sheet(options->sheet, options->width, options->height);
    if (!draw_frames(shoot, sheet, NULL, run->problems) || !gesso_image_save_png(sheet, run->output, run->problems))
        return;
    gesso_json_add_text(run->json, "file", run->output);
    gesso_json_add_number(run->json, "columns", options->sheet.columns);
    gesso_json_add_number(run->json, "rows", options->sheet.rows);
}

static void shoot_sequence(GessoRun *run, const GessoShoot *shoot)
{
    g_autoptr(GessoFrameSequence) sequence = gesso_frame_sequence_new(run->output);
    if (!draw_frames(shoot, NULL, sequence, run->problems) || !gesso_frame_sequence_finish(sequence, run->problems))
        return;
    const int count = gesso_render_options_get()->frames;
    g_auto(GStrv) files = g_new0(char *, count + 1);
    for (int i = 0; i < count; i++)
        files[i] = gesso_flipbook_name_frame(run->output, i);
    gesso_json_add_texts(run->json, "files", (const char *const *)files);
}

static void take_shot(GessoRun *run, GessoShoot shoot)
{
    const GessoCamera *camera = gesso_render_options_get()->whole_camera;
    g_autoptr(GessoScene) still = gesso_scene_copy(shoot.still);
    if (camera)
        still->camera = *camera;
    shoot.still = still;
    g_autoptr(GessoPicture) picture = gesso_picture_new(shoot.graphics->renderer);
    *run->shot = (GessoShot){draw_frame(&shoot, picture, 0, run->problems), true, still->camera};
}

void gesso_shoot(GessoRun *run, const GessoShoot *shoot)
{
    const GessoRenderOptions *options = gesso_render_options_get();
    if (run->take_over) {
        run->take_over(shoot, run->take_over_data);
        return;
    }
    if (run->shot) {
        take_shot(run, *shoot);
        return;
    }
    if (options->sequence)
        shoot_sequence(run, shoot);
    else
        shoot_sheet(run, shoot);
    if (options->prints_statistics && !gesso_diagnostics_get_first_error(run->problems))
        gesso_report_frame(run, shoot);
    const float *eye = shoot->still->camera.eye;
    const float *at = shoot->still->camera.target;
    gesso_json_add_numbers(run->json, "camera", (const double[]){eye[0], eye[1], eye[2], at[0], at[1], at[2]}, 6);
    gesso_json_add_number(run->json, "frames", options->frames);
    gesso_json_add_number(run->json, "time", shoot->start);
    gesso_json_add_number(run->json, "fps", shoot->frame_rate);
}
