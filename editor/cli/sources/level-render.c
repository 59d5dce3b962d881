#include "editor/cli/sources/level-render.h"

#include "editor/cli/rehearsal-options.h"
#include "editor/cli/shoot.h"
#include "editor/cli/sources/level-supplies.h"
#include "resources/formats/vector.h"
#include "runtime/level/ocean.h"
#include "runtime/level/opening-view.h"
#include "runtime/play/moment.h"
#include "runtime/scenery/scenery.h"
#include "runtime/scenery/texts.h"

#define LENS 50.0f /* Degrees, for --camera: a level is seen from within. */

static const GessoActivity drawing = {"drawing this level", "try a smaller --size, or fewer --samples", 300};

typedef struct {
    GessoScenery *scenery;
    GessoGeometry *geometry;
    GessoPlay *play; /* Only of a level with water, whose ripples depend on what has fallen in. */
    guint64 steps;
} Performance;

static GessoLevelMoment *new_moment(Performance *performance, double time)
{
    const GessoRenderOptions *options = gesso_render_options_get();
    const GessoLevel *level = gesso_geometry_get_level(performance->geometry);
    const bool is_playing = options->has_time || options->frames > 1;
    if (!is_playing || !(gesso_level_list(level, GESSO_ENTITY_WATER)[0] || gesso_level_find_ocean(level)))
        return g_memdup2(&(GessoLevelMoment){.time = time, .is_playing = is_playing}, sizeof(GessoLevelMoment));
    if (!performance->play)
        performance->play = gesso_play_new(performance->geometry, &(GessoPlayOptions){0});
    for (; (double)performance->steps + 0.5 < time * GESSO_STEPS_A_SECOND; performance->steps++) {
        gesso_play_step(performance->play, NULL);
        g_array_unref(gesso_play_take_events(performance->play));
    }
    g_autoptr(GessoPlayFrame) frame = gesso_play_capture(performance->play);
    GessoLevelMoment *moment = gesso_moment_new(frame, level, NULL);
    moment->time = time;
    return moment;
}

/* The level has its own sun, which gives way to --light and --rig. */
static GessoScene *stage_frame(const GessoScene *still, double time, gpointer data)
{
    const GessoRenderOptions *options = gesso_render_options_get();
    Performance *performance = data;
    GessoLevelMoment *moment = new_moment(performance, time);
    const GessoSceneryOptions manner = {.shows_hidden = true,
                                        .omits_sky = options->is_thumbnail ||
                                                     options->backdrop != GESSO_BACKDROP_STUDIO || still->grid ||
                                                     still->ground,
                                        .eye = gesso_vec3_load(still->camera.eye)};
    GessoScene *scene = gesso_scene_copy(still);
    gesso_scenery_stage(performance->scenery, scene, performance->geometry, moment, &manner);
    gesso_moment_free(moment);
    if (options->rig > 0)
        scene->light = still->light;
    if (options->has_light)
        gesso_vec3_store(gesso_vec3_load(still->light.to_light), scene->light.to_light);
    return scene;
}

static GessoScene *new_still(GessoDiagnostics *problems)
{
    const GessoRenderOptions *options = gesso_render_options_get();
    GessoScene *still = gesso_shoot_new_scene((GessoCamera){.eye = {0, 0, 1}, .field_of_view = LENS}, problems);
    if (!options->environment && options->rig == 0)
        g_clear_pointer(&still->environment, gesso_environment_unref);
    return still;
}

static void perform(GessoRun *run, GessoLevel *level, GessoGraphics *graphics, GessoScene *still)
{
    const GessoRenderOptions *options = gesso_render_options_get();
    g_autoptr(GessoLevelSupplies) supplies = gesso_level_supplies_new(run, graphics);
    g_autoptr(GessoGeometry) geometry = gesso_geometry_new(level, gesso_level_supplies_find_model, supplies, NULL);
    g_autoptr(GessoScenery) scenery = gesso_scenery_new(gesso_level_supplies_get_supplier(supplies));
    Performance performance = {.scenery = scenery, .geometry = geometry};
    const GessoOpeningView opening = gesso_level_get_opening_view(level);
    if (opening.is_given)
        still->camera.field_of_view = GESSO_OPENING_LENS;
    if (!options->has_camera && opening.is_given) {
        memcpy(still->camera.eye, opening.eye, sizeof opening.eye);
        memcpy(still->camera.target, opening.target, sizeof opening.target);
    } else if (!options->has_camera) {
        g_autoptr(GessoScene) scene = gesso_scene_new();
        gesso_scenery_stage(scenery, scene, geometry, NULL,
                            &(GessoSceneryOptions){.shows_hidden = true, .omits_particles = true});
        still->camera = gesso_scenery_frame(scene, (float)options->width / (float)options->height);
    }

    g_autoptr(GessoFindings) findings = gesso_findings_new();
    gesso_level_check_files(level, NULL, findings);
    gesso_scenery_check_clips(scenery, level, findings);
    gesso_scenery_check_ocean(scenery, level, findings);
    gesso_scenery_check_post(scenery, level, findings);
    gesso_level_texts_check(gesso_scenery_get_texts(scenery), level, findings);
    gesso_findings_soften(findings);
    gesso_level_report(level, findings, run->problems);
    const GessoShoot shoot = {.graphics = graphics,
                              .still = still,
                              .stage = stage_frame,
                              .data = &performance,
                              .start = options->time,
                              .frame_rate = options->frame_rate,
                              .activity = &drawing,
                              .file = gesso_level_get_path(level)};
    gesso_shoot(run, &shoot);
    gesso_play_free(performance.play);
}

static bool check_options(const GessoLevel *level, GessoDiagnostics *problems)
{
    const GessoRenderOptions *options = gesso_render_options_get();
    const GessoPlace place = GESSO_IN_FILE(gesso_level_get_path(level));
    const double end = options->time + (options->frames - 1) / options->frame_rate;
    if (options->mesh || options->technique)
        gesso_diagnostics_warning(problems, place, "--mesh and --technique are ignored: they are not for levels");
    if (options->needs_model)
        gesso_diagnostics_error(problems, place,
                                "a level has no clips, chunks or bones of its own, and of the debug views only "
                                "diffuse, specular and overdraw");
    if (options->time < 0 || end > GESSO_LONGEST_SIMULATION)
        gesso_diagnostics_error(problems, place,
                                "a level is drawn at times from 0 to %d seconds; change --time or --fps",
                                GESSO_LONGEST_SIMULATION);
    return gesso_diagnostics_count_errors(problems) == 0;
}

void gesso_level_render(GessoRun *run, GessoLevel *level)
{
    g_auto(GessoGraphics) graphics = {0};
    if (!check_options(level, run->problems) || !gesso_graphics_start(&graphics, run->problems))
        return;
    g_autoptr(GessoScene) still = new_still(run->problems);
    if (gesso_diagnostics_count_errors(run->problems) == 0)
        perform(run, level, &graphics, still);
}
