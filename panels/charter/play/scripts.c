#include "panels/charter/play/scripts.h"

#include "panels/widgets/file-names.h"
#include "resources/core/paths.h"
#include "runtime/play/scripts/script.h"

#define QUIET_MS 400
#define PART "scripts"

struct _GessoLevelScripts {
    GObject parent;
    GessoLevelSession *session;
    GessoStore *store;
    GHashTable *changed; /* Paths, since the last check began. */
    GessoFindings *failures;
    guint check_source;
    bool is_checking, is_stale;
};

G_DEFINE_FINAL_TYPE(GessoLevelScripts, gesso_level_scripts, G_TYPE_OBJECT)

static guint checked_signal;

static const char starter[] = "-- This runs while the level plays, and again as soon as you change it.\n"
                              "\n"
                              "function on_enter(who)\n"
                              "    log(who.name .. \" is in \" .. region)\n"
                              "    -- start(\"Spawner\")       starts the spawner of that name\n"
                              "    -- wait(2)                pauses here for two seconds\n"
                              "    -- switch(\"Light\", true)  switches a light or particles\n"
                              "    -- send(who, \"Marker\")    sends an actor to a place, or on a route\n"
                              "end\n"
                              "\n"
                              "function on_leave(who)\n"
                              "    if #occupants() == 0 then\n"
                              "        log(\"Nobody is left\")\n"
                              "    end\n"
                              "end\n";

static const GessoEntity *const *list_regions(GessoLevelScripts *scripts)
{
    return gesso_level_list(gesso_level_session_get_level(scripts->session), GESSO_ENTITY_REGION);
}

static GessoDocument *find_open(GessoLevelScripts *scripts, const GessoEntity *region)
{
    const char *path = gesso_entity_get_text(region, "script");
    GessoDocument *document = *path ? gesso_store_find(scripts->store, path) : NULL;
    return GESSO_IS_TEXT_DOCUMENT(document) ? document : NULL;
}

GessoOverlay *gesso_level_scripts_new_overlay(GessoLevelScripts *scripts)
{
    GessoOverlay *overlay = gesso_overlay_new();
    for (const GessoEntity *const *region = list_regions(scripts); *region; region++) {
        GessoDocument *document = find_open(scripts, *region);
        if (document)
            gesso_overlay_set(overlay, gesso_document_get_path(document),
                              gesso_text_document_get_text(GESSO_TEXT_DOCUMENT(document)));
    }
    return overlay;
}

typedef struct {
    GessoLevel *level;
    GessoOverlay *overlay;
    GHashTable *changed; /* From a path to its text, once that is read. */
    GessoFindings *findings;
} Check;

static GHashTable *make_path_table(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

static void free_check(gpointer data)
{
    Check *check = data;
    gesso_level_unref(check->level);
    gesso_overlay_free(check->overlay);
    g_hash_table_unref(check->changed);
    g_array_unref(check->findings);
    g_free(check);
}

static bool has_error(const GessoFindings *findings, const char *path)
{
    for (guint i = 0; i < findings->len; i++) {
        const GessoFinding *finding = gesso_findings_get(findings, i);
        if (finding->severity == GESSO_SEVERITY_ERROR && g_strcmp0(finding->file, path) == 0)
            return true;
    }
    return false;
}

static void run_check(GTask *task, gpointer scripts, gpointer data, GCancellable *unused)
{
    Check *check = data;
    gesso_scripts_check(check->level, check->overlay, check->findings);
    GHashTableIter iterator;
    gpointer path;
    for (g_hash_table_iter_init(&iterator, check->changed); g_hash_table_iter_next(&iterator, &path, NULL);)
        if (!has_error(check->findings, path))
            g_hash_table_iter_replace(&iterator, gesso_file_read_text(check->overlay, path, (GessoPlace){0}, NULL));
    g_task_return_boolean(task, TRUE);
}

static void announce_checked(gpointer path, gpointer text, gpointer scripts)
{
    g_signal_emit(scripts, checked_signal, 0, path, text);
}

static void queue_check(GessoLevelScripts *scripts);

static void on_checked(GObject *object, GAsyncResult *result, gpointer unused)
{
    GessoLevelScripts *scripts = GESSO_LEVEL_SCRIPTS(object);
    const Check *check = g_task_get_task_data(G_TASK(result));
    scripts->is_checking = false;
    if (!scripts->session || !gesso_level_session_get_page(scripts->session))
        return;
    gesso_level_session_set_findings(scripts->session, PART, check->findings);
    g_hash_table_foreach(check->changed, announce_checked, scripts);
    gesso_level_session_set_busy(scripts->session, PART, scripts->check_source);
    if (scripts->is_stale)
        queue_check(scripts);
}

static void start_check(gpointer data)
{
    GessoLevelScripts *scripts = data;
    scripts->check_source = 0;
    scripts->is_stale = scripts->is_checking;
    if (scripts->is_checking || !scripts->session || !gesso_level_session_get_page(scripts->session))
        return;
    Check *check = g_new(Check, 1);
    *check = (Check){gesso_level_ref(gesso_level_session_get_level(scripts->session)),
                     gesso_level_scripts_new_overlay(scripts), scripts->changed, gesso_findings_new()};
    scripts->changed = make_path_table();
    scripts->is_checking = true;
    g_autoptr(GTask) task = g_task_new(scripts, NULL, on_checked, NULL);
    g_task_set_task_data(task, check, free_check);
    g_task_run_in_thread(task, run_check);
}

static void queue_check(GessoLevelScripts *scripts)
{
    g_clear_handle_id(&scripts->check_source, g_source_remove);
    scripts->check_source = g_timeout_add_once(QUIET_MS, start_check, scripts);
    gesso_level_session_set_busy(scripts->session, PART, true);
}

static void hold(GessoLevelScripts *scripts, GessoDocument *document)
{
    g_autoptr(GPtrArray) held = gesso_level_session_list_documents(scripts->session);
    if (!g_ptr_array_find(held, document, NULL))
        gesso_level_session_add_document(scripts->session, document);
}

/* A script that was recovered after a crash is open already, and is lost unless a tab holds it. */
static void on_level_changed(GessoLevelScripts *scripts)
{
    bool has_scripts = false;
    for (const GessoEntity *const *region = list_regions(scripts); *region; region++) {
        GessoDocument *document = find_open(scripts, *region);
        if (document)
            hold(scripts, document);
        has_scripts = has_scripts || *gesso_entity_get_text(*region, "script");
    }
    if (has_scripts || scripts->is_checking)
        queue_check(scripts);
    else
        gesso_level_session_set_findings(scripts->session, PART, NULL);
}

static void on_file_changed(GessoLevelScripts *scripts, const char *path)
{
    bool is_script = false;
    if (!scripts->session || !gesso_level_session_get_page(scripts->session))
        return;
    for (const GessoEntity *const *region = list_regions(scripts); *region && !is_script; region++)
        is_script = g_str_equal(gesso_entity_get_text(*region, "script"), path);
    if (!is_script)
        return;
    const guint before = scripts->failures->len;
    for (guint i = before; i-- > 0;)
        if (g_str_equal(gesso_findings_get(scripts->failures, i)->file, path))
            g_array_remove_index(scripts->failures, i);
    if (scripts->failures->len < before)
        gesso_level_session_set_findings(scripts->session, "play", scripts->failures);
    g_hash_table_insert(scripts->changed, g_strdup(path), NULL);
    queue_check(scripts);
}

static bool is_known(GessoLevelScripts *scripts, const GessoFinding *finding)
{
    const GessoFindings *known = gesso_level_session_get_findings(scripts->session);
    for (guint i = 0; i < known->len; i++) {
        const GessoFinding *other = gesso_findings_get(known, i);
        if (other->line == finding->line && g_str_equal(other->message, finding->message))
            return true;
    }
    return false;
}

void gesso_level_scripts_note_failure(GessoLevelScripts *scripts, const GessoFinding *finding)
{
    if (finding && is_known(scripts, finding))
        return;
    if (finding)
        gesso_findings_add(scripts->failures, finding);
    else
        g_array_set_size(scripts->failures, 0);
    gesso_level_session_set_findings(scripts->session, "play", scripts->failures);
}

GessoTextDocument *gesso_level_scripts_open(GessoLevelScripts *scripts, const char *path, GessoDiagnostics *problems)
{
    g_autoptr(GessoTextDocument) document = gesso_store_open_text(scripts->store, path, problems);
    if (document)
        hold(scripts, GESSO_DOCUMENT(document));
    return document;
}

/* "North Gate" gives "north-gate". */
static char *make_stem(const GessoEntity *region)
{
    g_autofree char *lower = g_utf8_strdown(region->name, -1);
    g_auto(GStrv) words = g_str_tokenize_and_fold(lower, NULL, NULL);
    g_autofree char *joined = g_strjoinv("-", words);
    return *joined ? g_utf8_substring(joined, 0, MIN(g_utf8_strlen(joined, -1), 40)) : g_strdup("region");
}

bool gesso_level_scripts_create(GessoLevelScripts *scripts, const GessoEntity *region, GessoDiagnostics *problems)
{
    GessoDocument *level = gesso_level_session_get_document(scripts->session);
    g_autofree char *stem = make_stem(region);
    g_autofree char *path = NULL;
    if (gesso_document_has_no_place(level)) {
        g_autofree char *name = g_strconcat(stem, ".lua", NULL);
        path = gesso_make_numbered_untitled_path(scripts->store, name);
        g_autoptr(GessoTextDocument) document = gesso_text_document_new_untitled(path, starter);
        gesso_store_add(scripts->store, GESSO_DOCUMENT(document));
        hold(scripts, GESSO_DOCUMENT(document));
    } else {
        path = gesso_find_free_path(gesso_document_get_path(level), stem, ".lua");
        if (!gesso_file_write(path, starter, strlen(starter), problems))
            return false;
    }
    g_autoptr(GessoIds) ids = gesso_ids_new_one(region->id);
    return gesso_level_edit_set(gesso_level_session_get_draft(scripts->session), ids, "script", path, problems);
}

static GessoIds *list_users(GessoLevelScripts *scripts, const char *path)
{
    GessoIds *users = gesso_ids_new();
    for (const GessoEntity *const *region = list_regions(scripts); *region; region++)
        if (g_str_equal(gesso_entity_get_text(*region, "script"), path))
            g_array_append_val(users, (*region)->id);
    return users;
}

static void move_beside(GessoLevelScripts *scripts, GessoDocument *script, GessoDocument *level)
{
    g_autoptr(GessoIds) users = list_users(scripts, gesso_document_get_path(script));
    if (!gesso_document_is_modified(script) && (users->len == 0 || !gesso_document_is_untitled(script)))
        return;
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_autofree char *stem = gesso_get_stem(gesso_document_get_path(script));
    g_autofree char *path = gesso_find_free_path(gesso_document_get_path(level), stem, ".lua");
    if (gesso_document_save_as(script, path, problems) && users->len > 0)
        gesso_level_edit_set(gesso_level_session_get_draft(scripts->session), users, "script", path, problems);
    gesso_level_session_announce_error(scripts->session, problems);
}

/* This changes the level, so the window saves it once more. */
static void on_document_moved(GessoLevelScripts *scripts, GessoDocument *moved)
{
    if (!scripts->session || !gesso_level_session_get_page(scripts->session) ||
        moved != gesso_level_session_get_document(scripts->session))
        return;
    g_autoptr(GPtrArray) held = gesso_level_session_list_documents(scripts->session);
    for (guint i = 1; i < held->len; i++)
        if (gesso_path_has_suffix(gesso_document_get_path(held->pdata[i]), ".lua") &&
            gesso_document_has_no_place(held->pdata[i]))
            move_beside(scripts, held->pdata[i], moved);
}

GessoLevelScripts *gesso_level_scripts_of(GessoLevelSession *session)
{
    GessoLevelScripts *scripts = g_object_get_data(G_OBJECT(session), "gesso-level-scripts");
    if (scripts)
        return scripts;
    scripts = g_object_new(GESSO_TYPE_LEVEL_SCRIPTS, NULL);
    g_object_set_data_full(G_OBJECT(session), "gesso-level-scripts", scripts, g_object_unref);
    g_set_weak_pointer(&scripts->session, session);
    scripts->store = gesso_level_session_get_services(session)->store;
    g_signal_connect_object(session, "level-changed", G_CALLBACK(on_level_changed), scripts, G_CONNECT_SWAPPED);
    g_signal_connect_object(scripts->store, "file-changed", G_CALLBACK(on_file_changed), scripts, G_CONNECT_SWAPPED);
    g_signal_connect_object(scripts->store, "document-moved", G_CALLBACK(on_document_moved), scripts,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    on_level_changed(scripts);
    return scripts;
}

static void finalize(GObject *object)
{
    GessoLevelScripts *scripts = GESSO_LEVEL_SCRIPTS(object);
    g_clear_handle_id(&scripts->check_source, g_source_remove);
    g_clear_weak_pointer(&scripts->session);
    g_hash_table_unref(scripts->changed);
    g_array_unref(scripts->failures);
    G_OBJECT_CLASS(gesso_level_scripts_parent_class)->finalize(object);
}

static void gesso_level_scripts_class_init(GessoLevelScriptsClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    checked_signal = g_signal_new("checked", GESSO_TYPE_LEVEL_SCRIPTS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_STRING);
}

static void gesso_level_scripts_init(GessoLevelScripts *scripts)
{
    scripts->changed = make_path_table();
    scripts->failures = gesso_findings_new();
}
