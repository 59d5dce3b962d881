#include "editor/cli/rehearsal-options.h"
#include "editor/cli/shoot.h"
#include "editor/cli/sources/particles.h"

#include <string.h>

static const GessoActivity drawing = {"drawing these particles", "try fewer particles, or a smaller --size", 300};

typedef struct {
    GessoSimulation *simulation;
    const GArray *looks;
    bool drew_any;
} Performance;

static GessoScene *stage_frame(const GessoScene *still, double time, gpointer data)
{
    Performance *performance = data;
    GessoParticleView view = {0};
    memcpy(view.eye, still->camera.eye, sizeof view.eye);
    gesso_simulation_run_to(performance->simulation, time);
    g_autoptr(GessoParticleFrame) frame =
        gesso_particle_frame_freeze(gesso_simulation_draw(performance->simulation, &view));
    performance->drew_any = performance->drew_any || frame->size > 0;
    GessoScene *scene = gesso_scene_copy(still);
    gesso_scene_add_particles(scene, frame, (const GessoEmitterLook *)(gconstpointer)performance->looks->data,
                              performance->looks->len);
    return scene;
}

/* With no rate given, the frames share out one round of an endless system, once it is under way, or else what is left
 * of a finite one. They stand in the middle of their shares, as its first and last moments are empty. */
static void choose_moments(const GessoParticleSystem *system, GessoShoot *shoot)
{
    const GessoRenderOptions *options = gesso_render_options_get();
    const double length = gesso_particle_system_get_length(system);
    const bool endless = gesso_particle_system_is_endless(system);
    const double span = endless ? length : length - options->time;
    shoot->start = options->time;
    shoot->frame_rate = options->frame_rate;
    if (options->frames == 1 || options->has_frame_rate || span <= 0)
        return;
    shoot->frame_rate = options->frames / span;
    if (!options->has_time)
        shoot->start = (endless ? length : 0) + 0.5 / shoot->frame_rate;
}

static GessoCamera frame_system(GessoParticleSystem *system, double from, double to)
{
    const GessoRehearsalOptions *options = gesso_rehearsal_options_get();
    const GessoBounds bounds = gesso_rehearsal_measure(&options->rehearsal, system, &options->simulation, from, to);
    return gesso_camera_framing_particles(&bounds, gesso_particle_system_is_flat(system));
}

static void perform(GessoRun *run, GessoParticleSystem *system, GessoShoot *shoot, double end)
{
    g_auto(GessoGraphics) graphics = {0};
    if (!gesso_graphics_start(&graphics, run->problems))
        return;
    g_autoptr(GArray) looks = gesso_particle_looks_load(run, system, &graphics, false);
    const bool has_camera = gesso_render_options_get()->has_camera;
    const GessoCamera camera = has_camera ? gesso_camera_framing_particles(&(GessoBounds){.radius = 1}, false)
                                          : frame_system(system, shoot->start, end);
    g_autoptr(GessoScene) still = gesso_shoot_new_scene(camera, run->problems);
    if (gesso_diagnostics_count_errors(run->problems) > 0)
        return;
    const GessoRehearsalOptions *options = gesso_rehearsal_options_get();
    g_autoptr(GessoSimulation) simulation = gesso_rehearsal_start(&options->rehearsal, system, &options->simulation);
    Performance performance = {simulation, looks, false};
    shoot->graphics = &graphics;
    shoot->still = still;
    shoot->data = &performance;
    gesso_shoot(run, shoot);
    gesso_simulation_report(simulation, run->problems);
    if (!performance.drew_any && gesso_diagnostics_count_errors(run->problems) == 0)
        gesso_diagnostics_warning(run->problems, GESSO_IN_FILE(shoot->file),
                                  "no particle is alive at that time, so the picture is empty; choose a --time");
}

void gesso_particle_source_render(GessoRun *run, const GessoSourceFile *source)
{
    g_autoptr(GessoParticleSystem) system = gesso_particle_source_load(run, source);
    if (!system)
        return;
    if (gesso_render_options_get()->needs_model) {
        gesso_diagnostics_error(run->problems, GESSO_IN_FILE(source->path),
                                "particles have no clips, chunks or bones, and of the debug views only overdraw");
        return;
    }
    gesso_particle_source_find_files(system, GESSO_SEVERITY_WARNING, run->problems);
    GessoShoot shoot = {.stage = stage_frame, .activity = &drawing, .file = source->path};
    choose_moments(system, &shoot);
    const double end = shoot.start + (gesso_render_options_get()->frames - 1) / shoot.frame_rate;
    if (shoot.start >= 0 && end <= GESSO_LONGEST_SIMULATION)
        perform(run, system, &shoot, end);
    else
        gesso_diagnostics_error(run->problems, GESSO_IN_FILE(source->path),
                                "particles are drawn at times from 0 to %d seconds; change --time or --fps",
                                GESSO_LONGEST_SIMULATION);
}
