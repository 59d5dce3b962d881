#include "editor/cli/flags.h"
#include "editor/cli/json.h"
#include "editor/cli/progress.h"
#include "editor/cli/rehearsal-options.h"
#include "editor/cli/sources/particles.h"

#include <math.h>

enum { MOST_FRAME_RATE = 100000 };

static char *given_time, *given_frame_rate;
static double seconds, frame_rate = 60;

static char *find_usage_fault(const GessoRun *run)
{
    if (!gesso_flag_read_number(given_time, &seconds, (GessoRange){0, GESSO_LONGEST_SIMULATION}))
        return g_strdup_printf("--time takes a number of seconds from 0 to %d", GESSO_LONGEST_SIMULATION);
    if (!gesso_flag_read_number(given_frame_rate, &frame_rate, (GessoRange){0, MOST_FRAME_RATE}) || frame_rate == 0)
        return g_strdup_printf("--fps takes a number above 0, up to %d", MOST_FRAME_RATE);
    return NULL;
}

static void describe_survey(GessoRun *run, const char *name, GessoParticleSurvey survey)
{
    g_autofree char *checksum = g_strdup_printf("%016" G_GINT64_MODIFIER "x", survey.checksum);
    g_string_append_printf(run->text, "%-20s %10" G_GUINT64_FORMAT " %12" G_GUINT64_FORMAT "  %s", name, survey.alive,
                           survey.spawned, checksum);
    gesso_json_add_count(run->json, "alive", survey.alive);
    gesso_json_add_count(run->json, "spawned", survey.spawned);
    if (survey.alive > 0) {
        const double *centroid = survey.centroid;
        g_string_append_printf(run->text, "  %.3f %.3f %.3f", centroid[0], centroid[1], centroid[2]);
        gesso_json_add_numbers(run->json, "centroid", centroid, 3);
        gesso_json_begin_object(run->json, "bounds");
        gesso_json_add_numbers(run->json, "min", survey.min, 3);
        gesso_json_add_numbers(run->json, "max", survey.max, 3);
        json_builder_end_object(run->json);
    } else {
        gesso_json_add_null(run->json, "centroid");
        gesso_json_add_null(run->json, "bounds");
    }
    gesso_json_add_text(run->json, "checksum", checksum);
    g_string_append_c(run->text, '\n');
}

static void describe_particles(GessoRun *run, const GessoParticleSystem *system, GessoSimulation *simulation)
{
    g_string_append_printf(run->text, "%-20s %10s %12s  %-16s  %s\n", "", "alive", "spawned", "checksum", "centroid");
    describe_survey(run, "(all)", gesso_simulation_survey(simulation, -1));
    gesso_json_begin_array(run->json, "emitters");
    for (size_t i = 0; i < gesso_particle_system_count_emitters(system); i++) {
        const char *name = gesso_particle_system_get_emitter(system, i)->name;
        json_builder_begin_object(run->json);
        gesso_json_add_text(run->json, "name", name);
        describe_survey(run, name, gesso_simulation_survey(simulation, (int)i));
        json_builder_end_object(run->json);
    }
    json_builder_end_array(run->json);
}

static void describe_events(GessoRun *run, const GessoParticleSystem *system, const GessoSimulation *simulation)
{
    gesso_json_begin_object(run->json, "events");
    for (size_t i = 0; i < gesso_particle_system_count_events(system); i++) {
        const char *name = gesso_particle_system_get_event_name(system, i);
        const uint64_t count = gesso_simulation_count_events(simulation, i);
        gesso_json_add_count(run->json, name, count);
        g_string_append_printf(run->text, "event %s: %" G_GUINT64_FORMAT "\n", name, count);
    }
    json_builder_end_object(run->json);
}

/* As a game would. The last frame may be short, so that every frame rate ends at the same moment. */
static void play(GessoSimulation *simulation, double end, guint64 frames)
{
    static const GessoParticleView view = {.eye = {0, 2, 10}};
    GessoProgress progress = gesso_progress_begin("Simulating frame", frames);
    for (guint64 frame = 1; frame <= frames; frame++) {
        gesso_progress_show(&progress, frame - 1);
        gesso_simulation_run_to(simulation, frame < frames ? (double)frame / frame_rate : end);
        gesso_simulation_draw(simulation, &view);
    }
    gesso_progress_end(&progress);
}

void gesso_particle_source_simulate(GessoRun *run, const GessoSourceFile *source)
{
    g_autoptr(GessoParticleSystem) system = gesso_particle_source_load(run, source);
    if (!system)
        return;
    gesso_particle_source_find_files(system, GESSO_SEVERITY_WARNING, run->problems);
    const double end = given_time ? seconds : MIN(gesso_particle_system_get_length(system), GESSO_LONGEST_SIMULATION);
    const double rounding = 1e-6;
    const guint64 frames = (guint64)MAX(ceil(end * frame_rate - rounding), 1);
    const GessoRehearsalOptions *options = gesso_rehearsal_options_get();
    g_autoptr(GessoSimulation) simulation = gesso_rehearsal_start(&options->rehearsal, system, &options->simulation);
    play(simulation, end, frames);
    gesso_simulation_report(simulation, run->problems);
    gesso_json_add_number(run->json, "time", end);
    gesso_json_add_count(run->json, "frames", frames);
    describe_particles(run, system, simulation);
    describe_events(run, system, simulation);
    gesso_json_add_count(run->json, "bytes", gesso_simulation_measure_memory(simulation));
}

static void run_simulate(GessoRun *run)
{
    gesso_source_run(run, GESSO_CAN_SIMULATE);
}

static const GOptionEntry options[] = {
    {"time", 0, 0, G_OPTION_ARG_FILENAME, &given_time, "Seconds to run for (default: the system's length)", "S"},
    {"fps", 0, 0, G_OPTION_ARG_FILENAME, &given_frame_rate, "Frames a second (default: 60)", "N"},
    {0},
};

const GessoCliCommand gesso_command_simulate = {
    .name = "simulate",
    .usage = "SYSTEM",
    .summary = "Run a particle system as a game would, with no GL, and count its particles",
    .example = "simulate fire.particles.xml --time 2 --seed 8 --set Flames/spawn/rate=500 --json",
    .fewest_operands = 1,
    .most_operands = 1,
    .shared_options = GESSO_TAKES_ASSIGNMENTS | GESSO_TAKES_REHEARSAL,
    .options = options,
    .find_usage_fault = find_usage_fault,
    .run = run_simulate,
};
