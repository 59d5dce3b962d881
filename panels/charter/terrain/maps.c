#include "panels/charter/terrain/maps.h"

#include "panels/charter/terrain/progress-note.h"
#include "panels/widgets/controls.h"
#include "panels/widgets/file-names.h"
#include "resources/core/paths.h"
#include "runtime/level/editing/height-export.h"
#include "runtime/level/editing/map-import.h"
#include "runtime/level/editing/sculpting.h"
#include "runtime/level/ground-checks.h"
#include "runtime/level/ground-source.h"
#include "runtime/level/hidden-types.h"
#include "runtime/level/terrains.h"

#include <adwaita.h>

#define NOTE_KEY "gesso-map-note"

static GtkWidget *get_page(GessoLevelSession *session)
{
    return GTK_WIDGET(gesso_level_session_get_page(session));
}

/* The selected one, or that of the selected layer, or else the level's only one. */
static const GessoEntity *find_terrain(GessoLevelSession *session)
{
    const GessoLevel *level = gesso_level_session_get_level(session);
    const GessoEntity *entity = gesso_level_session_get_active(session);
    if (entity && entity->kind == GESSO_ENTITY_TERRAIN_LAYER)
        entity = gesso_level_find(level, entity->parent);
    if (entity && entity->kind == GESSO_ENTITY_TERRAIN)
        return entity;
    const GessoEntity *const *all = gesso_level_list(level, GESSO_ENTITY_TERRAIN);
    return all[0] && !all[1] ? all[0] : NULL;
}

static bool has_terrain(GessoLevelSession *session)
{
    return gesso_level_list(gesso_level_session_get_level(session), GESSO_ENTITY_TERRAIN)[0];
}

static bool check_choice(GessoLevelSession *session)
{
    const bool is_clear = find_terrain(session) || !has_terrain(session);
    if (!is_clear)
        gesso_level_session_announce(session, "Select a terrain first: the level has several");
    return is_clear;
}

/* Importing */

static void tell_of_import(GessoLevelSession *session, const GessoEntity *terrain)
{
    const GessoRelief *map = gesso_entity_get_map_relief(terrain);
    const GessoSampleArea area = map ? gesso_relief_get_area(map) : (GessoSampleArea){0};
    if (!map)
        gesso_level_session_announce(session, "The size of this RAW file is unclear. Problems lists those that fit");
    else if (gesso_entity_needs_resampling(terrain))
        gesso_level_session_announce(session,
                                     "Fitted the map to the sculpted samples. For its own %d × %d, use Resample "
                                     "Sculpting",
                                     area.width, area.depth);
    else
        gesso_level_session_announce(session, "Imported %d × %d samples. Size, Lowest and Highest give their scale",
                                     area.width, area.depth);
}

static void import_onto(GessoLevelSession *session, GessoNodeId onto, const char *path, const GessoTerrain *cleared)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    const GessoNodeId id =
        gesso_level_edit_import_map(gesso_level_session_get_draft(session), onto, path, cleared, problems);
    gesso_level_session_announce_error(session, problems);
    const GessoEntity *terrain = gesso_level_find(gesso_level_session_get_level(session), id);
    if (!terrain)
        return;
    tell_of_import(session, terrain);
    gesso_level_session_select_one(session, id, GESSO_SELECT_ONLY);
    if (!*onto.text)
        g_signal_emit_by_name(session, "entity-added", &id);
}

/* Any sculpting stays on top. */
static void import_from(GtkWidget *page, const char *path, gpointer session)
{
    const GessoEntity *terrain = find_terrain(session);
    if (check_choice(session))
        import_onto(session, terrain ? terrain->id : (GessoNodeId){{0}}, path, NULL);
}

/* Of the map that is furthest behind, however it came into the level. */
static float measure_maps(gpointer session)
{
    float progress = 1;
    for (const GessoEntity *const *terrain =
             gesso_level_list(gesso_level_session_get_level(session), GESSO_ENTITY_TERRAIN);
         *terrain; terrain++)
        if (gesso_entity_get_map_relief(*terrain))
            progress = MIN(progress, gesso_height_map_get_progress(gesso_entity_get_map_relief(*terrain)));
    return progress;
}

/* Work on another thread */

typedef struct {
    GessoLevelSession *session;
    GessoEntity *entity;
    char *path;
    GessoDiagnostics *problems;
    GessoProgressNote *note;
    GCancellable *cancellable;
    int thousandths;       /* Atomic. */
    GessoTerrain *cleared; /* Of an import: the terrain without its sculpting, if it has any. */
    bool is_own_export;
} Job;

static float measure_job(gpointer job)
{
    return (float)g_atomic_int_get(&((Job *)job)->thousandths) / 1000;
}

static void start_job(GessoLevelSession *session, const GessoEntity *entity, const char *path, const char *label,
                      float (*measure)(gpointer job), GTaskThreadFunc work, GAsyncReadyCallback done)
{
    Job *job = g_new(Job, 1);
    *job = (Job){g_object_ref(session), gesso_entity_ref(entity), g_strdup(path), gesso_diagnostics_new(),
                 .cancellable = g_cancellable_new()};
    job->note = gesso_progress_note_new(get_page(session), label, measure, job, job->cancellable);
    gesso_level_session_set_busy(session, "maps", true);
    g_autoptr(GTask) task = g_task_new(NULL, NULL, done, job);
    g_task_set_task_data(task, job, NULL);
    g_task_run_in_thread(task, work);
}

/* False if nobody is left to tell. */
static bool stop_showing(Job *job)
{
    g_clear_pointer(&job->note, gesso_progress_note_free);
    if (!get_page(job->session))
        return false;
    gesso_level_session_set_busy(job->session, "maps", false);
    return !g_cancellable_is_cancelled(job->cancellable);
}

static void free_job(Job *job)
{
    if (get_page(job->session))
        gesso_level_session_announce_error(job->session, job->problems);
    g_object_unref(job->cancellable);
    gesso_diagnostics_free(job->problems);
    g_clear_pointer(&job->cleared, gesso_terrain_unref);
    g_free(job->path);
    gesso_entity_unref(job->entity);
    g_object_unref(job->session);
    g_free(job);
}

static uint64_t get_ground_key(const GessoEntity *entity)
{
    const GessoTerrain *terrain = entity ? gesso_entity_get_terrain(entity) : NULL;
    return terrain ? gesso_terrain_get_key(terrain, gesso_relief_get_area(gesso_terrain_get_relief(terrain))) : 0;
}

static bool is_outdated(const Job *job)
{
    const GessoEntity *present = gesso_level_find(gesso_level_session_get_level(job->session), job->entity->id);
    return get_ground_key(present) != get_ground_key(job->entity) ||
           gesso_document_is_in_transaction(gesso_level_session_get_document(job->session));
}

/* Importing onto sculpting */

static void finish_import(const Job *job, const char *answer)
{
    if (!get_page(job->session) || g_str_equal(answer, "cancel"))
        return;
    if (is_outdated(job))
        gesso_level_session_announce(job->session, "The terrain was edited meanwhile, so nothing was imported");
    else
        import_onto(job->session, job->entity->id, job->path, g_str_equal(answer, "clear") ? job->cleared : NULL);
}

/* Takes the job. */
static void ask_about_sculpting(Job *job)
{
    const char *body = job->is_own_export
                           ? "This map looks like an export of this terrain, so it holds the sculpting already. Kept "
                             "on top, the sculpting would count twice. Paint stays either way."
                           : "This terrain is sculpted. The sculpting can stay on top of the new map, or be cleared, "
                             "as it should be if the map was made from an export. Paint stays either way.";
    GtkWindow *window = GTK_WINDOW(gtk_widget_get_root(get_page(job->session)));
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(adw_message_dialog_new(window, "Keep the Sculpting?", body));
    const char *suggested = job->is_own_export ? "clear" : "keep";
    adw_message_dialog_add_responses(dialog, "cancel", "_Cancel", "keep", "_Keep on Top", "clear", "C_lear It", NULL);
    adw_message_dialog_set_response_appearance(dialog, suggested, ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, suggested);
    adw_message_dialog_set_close_response(dialog, "cancel");
    g_object_set_data_full(G_OBJECT(dialog), "gesso-import", job, (GDestroyNotify)free_job);
    g_signal_connect_swapped(dialog, "response", G_CALLBACK(finish_import), job);
    gtk_window_present(GTK_WINDOW(dialog));
}

static void compare_apart(GTask *task, gpointer unused, gpointer data, GCancellable *cancellable)
{
    Job *job = data;
    job->cleared = gesso_terrain_without_sculpting(gesso_entity_get_terrain(job->entity), job->problems);
    job->is_own_export = job->cleared && gesso_entity_is_source_of_map(job->entity, job->path);
    g_task_return_boolean(task, TRUE);
}

static void on_compared(GObject *unused, GAsyncResult *result, gpointer data)
{
    Job *job = data;
    const bool is_wanted = stop_showing(job);
    if (is_wanted && job->cleared) {
        ask_about_sculpting(job);
        return;
    }
    if (is_wanted)
        finish_import(job, "keep");
    free_job(job);
}

void gesso_charter_import_map(GessoLevelSession *session, const GessoEntity *pointed, const char *path)
{
    const GessoEntity *terrain = pointed && pointed->kind == GESSO_ENTITY_TERRAIN ? pointed : find_terrain(session);
    if (!terrain)
        import_from(get_page(session), path, session);
    else if (*terrain->scope.text)
        import_onto(session, terrain->id, path, NULL);
    else
        start_job(session, terrain, path, "Reading the height map", NULL, compare_apart, on_compared);
}

static void on_map_chosen(GtkWidget *page, const char *path, gpointer session)
{
    if (path)
        gesso_charter_import_map(session, NULL, path);
}

static void ask_import(GSimpleAction *action, GVariant *unused, gpointer session)
{
    const GessoSchema *schema = &gesso_entity_type_of_kind(GESSO_ENTITY_TERRAIN)->schema;
    g_autofree char *beside =
        gesso_suggest_path_beside(gesso_document_get_path(gesso_level_session_get_document(session)), "");
    g_autofree char *folder = g_path_get_dirname(beside);
    const GessoFileQuestion question = {.title = "Import Height Map",
                                        .suggestion = folder,
                                        .filter_name = "Height maps",
                                        .suffixes = gesso_schema_find(schema, "file")->suffixes};
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    if (gesso_level_check_stock_type(gesso_level_session_get_level(session), GESSO_ENTITY_TERRAIN, problems) &&
        check_choice(session))
        gesso_ask_for_file(get_page(session), &question, on_map_chosen, session);
    gesso_level_session_announce_error(session, problems);
}

/* Exporting */

static bool note_rows(int rows, int all, void *data)
{
    Job *job = data;
    g_atomic_int_set(&job->thousandths, 1000 * rows / all);
    return !g_cancellable_is_cancelled(job->cancellable);
}

static void export_apart(GTask *task, gpointer unused, gpointer data, GCancellable *cancellable)
{
    Job *job = data;
    const GessoHeightExport export = {job->path, note_rows, job};
    g_task_return_boolean(task, gesso_entity_export_heights(job->entity, &export, job->problems));
}

static void on_exported(GObject *unused, GAsyncResult *result, gpointer data)
{
    Job *job = data;
    g_autofree char *name = g_filename_display_basename(job->path);
    g_autofree char *facts = gesso_terrain_describe_heights(gesso_entity_get_terrain(job->entity));
    if (stop_showing(job) && g_task_propagate_boolean(G_TASK(result), NULL))
        gesso_level_session_announce(job->session, "Exported %s: %s", name, facts);
    free_job(job);
}

static void export_to(GtkWidget *page, const char *path, gpointer session)
{
    if (path && check_choice(session) && has_terrain(session))
        start_job(session, find_terrain(session), path, "Exporting the height map", measure_job, export_apart,
                  on_exported);
}

static void ask_export(GSimpleAction *action, GVariant *unused, gpointer session)
{
    g_autofree char *suggestion =
        gesso_suggest_path_beside(gesso_document_get_path(gesso_level_session_get_document(session)), "-heights.png");
    const GessoFileQuestion question = {.title = "Export Height Map",
                                        .saving = true,
                                        .suggestion = suggestion,
                                        .filter_name = "16-bit PNG or RAW",
                                        .suffixes = (const char *const[]){"png", "raw", "r16", NULL}};
    if (check_choice(session))
        gesso_ask_for_file(get_page(session), &question, export_to, session);
}

static void use_path(GSimpleAction *action, GVariant *argument, gpointer session)
{
    g_autofree char *path = gesso_path_from_argument(g_variant_get_string(argument, NULL));
    const bool is_export = g_str_has_prefix(g_action_get_name(G_ACTION(action)), "export");
    (is_export ? export_to : import_from)(get_page(session), path, session);
}

/* Resampling, and lost tiles */

static const GessoEntity *find_misfit(GessoLevelSession *session)
{
    const GessoEntity *chosen = find_terrain(session);
    if (chosen && gesso_entity_needs_resampling(chosen))
        return chosen;
    const GessoEntity *const *terrain = gesso_level_list(gesso_level_session_get_level(session), GESSO_ENTITY_TERRAIN);
    while (*terrain && !gesso_entity_needs_resampling(*terrain))
        terrain++;
    return *terrain;
}

static void resample_apart(GTask *task, gpointer unused, gpointer data, GCancellable *cancellable)
{
    const Job *job = data;
    g_task_return_pointer(task, gesso_entity_resample_terrain(job->entity, job->problems), NULL);
}

static void take_resampled(const Job *job, const GessoTerrain *terrain)
{
    GessoLevelSession *session = job->session;
    const GessoTerrainGrid *grid = gesso_terrain_get_grid(terrain);
    if (is_outdated(job))
        gesso_level_session_announce(session, "The terrain was edited meanwhile, so it was not resampled");
    else if (gesso_level_edit_sculpt(gesso_level_session_get_draft(session), job->entity->id, terrain,
                                     "Resample Sculpting", job->problems))
        gesso_level_session_announce(session, "Resampled the sculpting and paint to %d × %d", grid->width, grid->depth);
}

static void on_resampled(GObject *unused, GAsyncResult *result, gpointer job)
{
    g_autoptr(GessoTerrain) terrain = g_task_propagate_pointer(G_TASK(result), NULL);
    if (stop_showing(job) && terrain)
        take_resampled(job, terrain);
    free_job(job);
}

static void resample(GSimpleAction *action, GVariant *unused, gpointer session)
{
    if (find_misfit(session))
        start_job(session, find_misfit(session), NULL, "Resampling", NULL, resample_apart, on_resampled);
}

static void discard_lost(GSimpleAction *action, GVariant *unused, gpointer session)
{
    const guint count = gesso_level_edit_discard_lost_tiles(gesso_level_session_get_draft(session));
    gesso_level_session_announce(session, "Discarded %u lost %s", count, count == 1 ? "tile" : "tiles");
}

static bool has_lost_tiles(GessoLevelSession *session)
{
    for (const GessoEntity *const *terrain =
             gesso_level_list(gesso_level_session_get_level(session), GESSO_ENTITY_TERRAIN);
         *terrain; terrain++) {
        g_autoptr(GArray) lost = gesso_terrain_list_lost_tiles(gesso_entity_get_terrain(*terrain));
        if (lost->len > 0 && !*(*terrain)->scope.text)
            return true;
    }
    return false;
}

static void enable(GessoLevelSession *session, const char *name, bool is_enabled)
{
    GAction *action = g_action_map_lookup_action(gesso_level_session_get_actions(session), name);
    g_simple_action_set_enabled(G_SIMPLE_ACTION(action), is_enabled);
}

static void follow_level(GessoLevelSession *session)
{
    enable(session, "export-height-map", has_terrain(session));
    enable(session, "resample-sculpting", find_misfit(session));
    enable(session, "discard-lost-tiles", has_lost_tiles(session));
    if (!get_page(session))
        return;
    if (measure_maps(session) >= 1)
        g_object_set_data(G_OBJECT(get_page(session)), NOTE_KEY, NULL);
    else if (!g_object_get_data(G_OBJECT(get_page(session)), NOTE_KEY))
        g_object_set_data_full(
            G_OBJECT(get_page(session)), NOTE_KEY,
            gesso_progress_note_new(get_page(session), "Preparing the height map", measure_maps, session, NULL),
            (GDestroyNotify)gesso_progress_note_free);
}

void gesso_charter_add_map_actions(GessoLevelSession *session)
{
    static const GActionEntry actions[] = {
        {.name = "import-height-map", .activate = ask_import},
        {.name = "export-height-map", .activate = ask_export},
        {.name = "import-height-map-from", .activate = use_path, .parameter_type = "s"},
        {.name = "export-height-map-to", .activate = use_path, .parameter_type = "s"},
        {.name = "resample-sculpting", .activate = resample},
        {.name = "discard-lost-tiles", .activate = discard_lost},
    };
    g_action_map_add_action_entries(gesso_level_session_get_actions(session), actions, G_N_ELEMENTS(actions), session);
    g_signal_connect(session, "level-changed", G_CALLBACK(follow_level), NULL);
    g_signal_connect(session, "findings-changed", G_CALLBACK(follow_level), NULL);
    follow_level(session);
}
