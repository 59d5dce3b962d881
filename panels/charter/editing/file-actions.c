#include "panels/charter/editing/file-actions.h"

#include "panels/charter/editing/actions.h"
#include "panels/charter/session/project-files.h"
#include "panels/widgets/controls.h"
#include "panels/widgets/file-names.h"
#include "resources/core/paths.h"
#include "runtime/level/editing/json.h"

#include <string.h>

static const char first_project[] =
    "<project version=\"1\">\n"
    "  <!-- The game's own types of entity. Each is in the palette as soon as it is typed.\n"
    "       Icons: star heart flag key door coin bolt skull speaker target chest camera\n"
    "       Types of property: float int bool text choice colour vector file entity -->\n"
    "  <entity-type name=\"pickup\" label=\"Pickup\" icon=\"heart\" colour=\"1 0.4 0.5\" tip=\"Something to "
    "collect\">\n"
    "    <property name=\"kind\" type=\"choice\" options=\"health|ammo|armour\" default=\"health\"/>\n"
    "    <property name=\"amount\" type=\"int\" default=\"25\" min=\"1\" max=\"100\"/>\n"
    "    <property name=\"respawns\" type=\"bool\" default=\"true\"/>\n"
    "    <property name=\"guarded-by\" type=\"entity\" refers-to=\"spawner\"/>\n"
    "  </entity-type>\n"
    "</project>\n";

static const char *get_path(GessoLevelSession *session)
{
    return gesso_document_get_path(gesso_level_session_get_document(session));
}

static void ask_where(GessoLevelSession *session, const char *title, const char *suggestion, const char *suffix,
                      GessoFileChosen chosen)
{
    const GessoFileQuestion question = {
        .title = title, .saving = true, .suggestion = suggestion, .suffixes = (const char *const[]){suffix, NULL}};
    gesso_ask_for_file(GTK_WIDGET(gesso_level_session_get_page(session)), &question, chosen, session);
}

/* Prefabs */

static void write_prefab(GtkWidget *page, const char *path, gpointer session)
{
    if (!path)
        return;
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_autoptr(GessoIds) ids = gesso_charter_copy_selection(session);
    const GessoNodeId made = gesso_level_edit_make_prefab(gesso_level_session_get_draft(session), ids, path, problems);
    if (!*made.text) {
        gesso_level_session_announce_error(session, problems);
        return;
    }
    gesso_level_session_select_one(session, made, GESSO_SELECT_ONLY);
    gesso_project_files_refresh(gesso_project_files_of(session));
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *message = g_strdup_printf("Made %s, which the palette now offers", name);
    gesso_page_announce(GESSO_PAGE(page), message, path);
}

void gesso_charter_make_prefab(GessoLevelSession *session, const GessoIds *selection)
{
    const char *name = gesso_level_session_get_active(session)->name;
    g_autofree char *stem = g_strdelimit(g_utf8_strdown(*name ? name : "prefab", -1), " /\\", '-');
    g_autofree char *beside = gesso_suggest_path_beside(get_path(session), "");
    g_autofree char *suggestion = gesso_find_free_path(beside, stem, GESSO_LEVEL_SUFFIX);
    ask_where(session, "Make Prefab", suggestion, "level.xml", write_prefab);
}

void gesso_charter_open_prefab(GessoLevelSession *session, const GessoIds *selection)
{
    const GessoLevel *level = gesso_level_session_get_level(session);
    for (guint i = selection->len; i-- > 0;) {
        const GessoEntity *entity = gesso_level_find(level, gesso_ids_get(selection, i));
        const GessoEntity *prefab =
            entity->kind == GESSO_ENTITY_PREFAB ? entity : gesso_level_find(level, entity->scope);
        if (prefab && *gesso_entity_get_text(prefab, "file")) {
            gesso_page_request_open(gesso_level_session_get_page(session),
                                    GESSO_IN_FILE(gesso_entity_get_text(prefab, "file")));
            return;
        }
    }
}

/* The project */

static char *make_project(GessoLevelSession *session)
{
    if (gesso_document_is_untitled(gesso_level_session_get_document(session)) ||
        gesso_path_is_shipped(get_path(session))) {
        gesso_level_session_announce(session, "Save the level first: its types are kept beside it, in %s",
                                     GESSO_PROJECT_FILE);
        return NULL;
    }
    g_autofree char *folder = g_path_get_dirname(get_path(session));
    g_autofree char *path = g_build_filename(folder, GESSO_PROJECT_FILE, NULL);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    if (gesso_file_write(path, first_project, strlen(first_project), problems))
        return g_steal_pointer(&path);
    gesso_level_session_announce_error(session, problems);
    return NULL;
}

void gesso_charter_edit_types(GessoLevelSession *session, const GessoIds *selection)
{
    g_autofree char *found = gesso_project_find(NULL, get_path(session));
    g_autofree char *path = found ? g_steal_pointer(&found) : make_project(session);
    if (path)
        gesso_page_request_open(gesso_level_session_get_page(session), GESSO_IN_FILE(path));
}

/* JSON */

static void write_json(GtkWidget *page, const char *path, gpointer session)
{
    if (!path)
        return;
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_autofree char *text = gesso_level_to_json(gesso_level_session_get_level(session), path);
    g_autofree char *name = g_filename_display_basename(path);
    if (gesso_file_write(path, text, strlen(text), problems))
        gesso_level_session_announce(session, "Exported %s", name);
    gesso_level_session_announce_error(session, problems);
}

void gesso_charter_export_json(GessoLevelSession *session, const GessoIds *selection)
{
    g_autofree char *suggestion = gesso_suggest_path_beside(get_path(session), ".json");
    ask_where(session, "Export as JSON", suggestion, "json", write_json);
}

static void write_to(GSimpleAction *action, GVariant *argument, gpointer session)
{
    g_autofree char *path = gesso_path_from_argument(g_variant_get_string(argument, NULL));
    const bool is_json = g_str_equal(g_action_get_name(G_ACTION(action)), "export-json-to");
    (is_json ? write_json : write_prefab)(GTK_WIDGET(gesso_level_session_get_page(session)), path, session);
}

void gesso_charter_add_file_actions(GessoLevelSession *session)
{
    static const GActionEntry actions[] = {
        {.name = "make-prefab-to", .activate = write_to, .parameter_type = "s"},
        {.name = "export-json-to", .activate = write_to, .parameter_type = "s"},
    };
    g_action_map_add_action_entries(gesso_level_session_get_actions(session), actions, G_N_ELEMENTS(actions), session);
}
