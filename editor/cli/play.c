#include "runtime/play/play.h"
#include "editor/cli/flags.h"
#include "editor/cli/json.h"
#include "editor/cli/progress.h"
#include "editor/cli/sources/level.h"
#include "runtime/level/sky.h"
#include "runtime/play/ground.h"

#define LONGEST_RUN 86400 /* Seconds. */
#define MOST_EVENTS 100000

static char *given_time;
static double seconds = 10;

static char *find_usage_fault(const GessoRun *run)
{
    if (!gesso_flag_read_number(given_time, &seconds, (GessoRange){0, LONGEST_RUN}))
        return g_strdup_printf("--time takes a number of seconds from 0 to %d", LONGEST_RUN);
    return NULL;
}

/* Those of a script's log, or all the others. */
static void describe_events(GessoRun *run, const GPtrArray *batches, bool is_log)
{
    gesso_json_begin_array(run->json, is_log ? "log" : "events");
    for (guint i = 0; i < batches->len; i++) {
        const GArray *batch = batches->pdata[i];
        for (guint k = 0; k < batch->len; k++) {
            const GessoPlayEvent *event = &g_array_index(batch, GessoPlayEvent, k);
            const char *type = gesso_play_event_type_get_name(event->type);
            g_autofree char *entity = gesso_play_name_entity(event->entity);
            if (!is_log)
                g_string_append_printf(run->text, "%9.2f  %-7s %-20s %s\n", event->time, type, entity, event->text);
            if ((event->type == GESSO_PLAY_LOG) != is_log)
                continue;
            json_builder_begin_object(run->json);
            gesso_json_add_number(run->json, "time", event->time);
            gesso_json_add_text(run->json, "type", is_log ? NULL : type);
            gesso_json_add_text(run->json, is_log ? "message" : "actor", event->text);
            gesso_json_add_text(run->json, "entity", entity);
            json_builder_end_object(run->json);
        }
    }
    json_builder_end_array(run->json);
}

static void begin_thing(GessoRun *run, const char *kind, const char *name, const float position[3])
{
    g_string_append_printf(run->text, "%-5s %-20s at %.2f, %.2f, %.2f\n", kind, name, position[0], position[1],
                           position[2]);
    json_builder_begin_object(run->json);
    gesso_json_add_text(run->json, "name", name);
    gesso_json_add_numbers(run->json, "position", (double[]){position[0], position[1], position[2]}, 3);
}

static void describe_frame(GessoRun *run, const GessoPlayFrame *frame)
{
    gesso_json_begin_array(run->json, "actors");
    for (guint i = 0; i < frame->actors->len; i++) {
        const GessoActorState *actor = &g_array_index(frame->actors, GessoActorState, i);
        g_autofree char *spawner = gesso_play_name_entity(actor->spawner);
        begin_thing(run, "actor", actor->name, actor->feet.raw);
        gesso_json_add_text(run->json, "spawner", spawner);
        json_builder_end_object(run->json);
    }
    json_builder_end_array(run->json);
    gesso_json_begin_array(run->json, "bodies");
    for (guint i = 0; i < frame->bodies->len; i++) {
        const GessoBodyState *body = &g_array_index(frame->bodies, GessoBodyState, i);
        g_autofree char *name = gesso_play_name_entity(body->entity);
        begin_thing(run, "body", name, body->world + 12);
        gesso_json_add_numbers(run->json, "velocity", (double[]){body->velocity.x, body->velocity.y, body->velocity.z},
                               3);
        json_builder_end_object(run->json);
    }
    json_builder_end_array(run->json);
}

static void describe_outdoors(GessoRun *run, const GessoPlay *play, const GessoLevel *level)
{
    const size_t tiles = gesso_play_count_altered_tiles(play);
    if (gesso_level_list(level, GESSO_ENTITY_TERRAIN)[0])
        gesso_json_add_count(run->json, "altered_tiles", tiles);
    if (tiles > 0)
        g_string_append_printf(run->text, "craters in %zu %s of terrain\n", tiles, tiles == 1 ? "tile" : "tiles");
    if (!gesso_level_find_sky(level))
        return;
    const double hours = gesso_play_get_time_of_day(play);
    const int minutes = (int)lround(60 * hours) % (24 * 60);
    gesso_json_add_number(run->json, "time_of_day", hours);
    g_string_append_printf(run->text, "time of day %02d:%02d\n", minutes / 60, minutes % 60);
}

/* False at an error, which ends the run. */
static bool collect(GessoPlay *play, GPtrArray *batches, guint *count, GessoFindings *findings)
{
    g_autoptr(GessoFindings) found = gesso_play_take_findings(play);
    g_autoptr(GArray) events = gesso_play_take_events(play);
    gesso_findings_append(findings, found);
    *count += events->len;
    if (*count > MOST_EVENTS) {
        gesso_findings_error(findings, g_array_index(events, GessoPlayEvent, events->len - 1).entity,
                             "the run has had over %d events and lines of log; give it less --time", MOST_EVENTS);
        return false;
    }
    if (events->len > 0)
        g_ptr_array_add(batches, g_steal_pointer(&events));
    return gesso_findings_count_errors(found) == 0;
}

void gesso_level_source_play(GessoRun *run, const GessoSourceFile *source)
{
    g_autoptr(GessoGeometry) geometry = gesso_cli_load_level(run, source);
    if (!geometry)
        return;
    g_autoptr(GessoPlay) play = gesso_play_new(geometry, &(GessoPlayOptions){0});
    g_autoptr(GessoFindings) findings = gesso_findings_new();
    g_autoptr(GPtrArray) batches = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    const guint64 steps = (guint64)llround(seconds * GESSO_STEPS_A_SECOND);
    GessoProgress progress = gesso_progress_begin("Playing step", steps);
    guint count = 0;
    for (guint64 step = 0; collect(play, batches, &count, findings) && step < steps; step++) {
        gesso_progress_show(&progress, step);
        gesso_play_step(play, NULL);
    }
    gesso_progress_end(&progress);
    gesso_level_report(gesso_geometry_get_level(geometry), findings, run->problems);
    g_autoptr(GessoPlayFrame) frame = gesso_play_capture(play);
    gesso_json_add_number(run->json, "time", frame->time);
    describe_events(run, batches, false);
    describe_events(run, batches, true);
    describe_frame(run, frame);
    describe_outdoors(run, play, gesso_geometry_get_level(geometry));
}

static void run_play(GessoRun *run)
{
    gesso_source_run(run, GESSO_CAN_PLAY);
}

static const GOptionEntry options[] = {
    {"time", 0, 0, G_OPTION_ARG_FILENAME, &given_time, "Seconds to run for (default: 10)", "S"},
    {0},
};

const GessoCliCommand gesso_command_play = {
    .name = "play",
    .usage = "LEVEL",
    .summary = "Run a level with no window and no player, and list what happens",
    .example = "play courtyard.level.xml --time 30 --set Wave/count=10 --json",
    .fewest_operands = 1,
    .most_operands = 1,
    .shared_options = GESSO_TAKES_ASSIGNMENTS,
    .options = options,
    .find_usage_fault = find_usage_fault,
    .run = run_play,
};
