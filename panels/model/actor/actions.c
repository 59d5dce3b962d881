/* The page's actions that edit its actor. */
#include "panels/model/actor/actor-private.h"

#include "panels/widgets/actions.h"
#include "panels/widgets/controls.h"
#include "panels/widgets/session/material-sheet.h"
#include "resources/core/paths.h"
#include "resources/formats/model-kinds.h"

#include <string.h>

#define SESSION_KEY "actor-session"

static GessoActorSession *get_session(gpointer page)
{
    return g_object_get_data(page, SESSION_KEY);
}

static void ask_beside_model(gpointer page, GessoFileQuestion question, GessoFileChosen chosen)
{
    const char *model = gesso_actor_session_get_model_path(get_session(page));
    g_autofree char *folder = model && !gesso_path_is_shipped(model) ? g_path_get_dirname(model) : NULL;
    question.suggestion = folder;
    gesso_ask_for_file(page, &question, chosen, NULL);
}

static void use_material(GtkWidget *page, const char *path, gpointer data)
{
    if (path)
        gesso_actor_use_material(get_session(page), path);
}

static void on_choose_material(GSimpleAction *action, GVariant *parameter, gpointer page)
{
    const char *const *suffixes = gesso_schema_find(&gesso_actor_chunk_schema, "material")->suffixes;
    ask_beside_model(page, (GessoFileQuestion){"Choose Material", false, NULL, "Materials and effects", suffixes},
                     use_material);
}

/* As on the command line, so "stock:effects/toon.fx" serves too. */
static char *read_path(const char *text)
{
    g_autofree char *folder = g_get_current_dir();
    return gesso_path_resolve_in_folder(text, folder);
}

static void on_use_material(GSimpleAction *action, GVariant *file, gpointer page)
{
    g_autofree char *path = read_path(g_variant_get_string(file, NULL));
    use_material(page, path, NULL);
}

static void on_use_own_material(GSimpleAction *action, GVariant *parameter, gpointer page)
{
    gesso_actor_use_material(get_session(page), NULL);
}

static void on_edit_material(GSimpleAction *action, GVariant *parameter, gpointer page)
{
    g_autofree char *file = g_strdup(gesso_actor_session_get_shared_file(get_session(page)));
    gesso_page_request_open(page, GESSO_IN_FILE(file));
}

static void on_reset_values(GSimpleAction *action, GVariant *parameter, gpointer page)
{
    gesso_actor_reset_values(get_session(page));
}

static void on_set_material_value(GSimpleAction *action, GVariant *pair, gpointer page)
{
    const char *property = NULL;
    const char *value = NULL;
    g_variant_get(pair, "(&s&s)", &property, &value);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    if (g_str_equal(property, "technique"))
        gesso_actor_use_technique(get_session(page), value);
    else if (!gesso_session_set_value(gesso_actor_session_get_shared_material(get_session(page)), property, value,
                                      problems))
        gesso_page_announce_refusal(page, gesso_diagnostics_get_first_error(problems)->message);
}

static int find_clip(gpointer page, const char *name)
{
    const int clip = gesso_repertoire_find(gesso_actor_session_get_clips(get_session(page)), name);
    g_autofree char *message = g_strdup_printf("There is no clip “%s”", name);
    if (clip < 0)
        gesso_page_announce(page, message, NULL);
    return clip;
}

/* "scale", or "Walk/speed". */
static void on_set_actor_value(GSimpleAction *action, GVariant *pair, gpointer page)
{
    const char *path = NULL;
    const char *value = NULL;
    g_variant_get(pair, "(&s&s)", &path, &value);
    const char *slash = strrchr(path, '/');
    g_autofree char *clip = slash ? g_strndup(path, (size_t)(slash - path)) : NULL;
    const bool is_file = g_str_equal(path, "model") || g_str_has_suffix(path, "/file");
    g_autofree char *given = is_file && *value ? read_path(value) : g_strdup(value);
    if (slash)
        gesso_actor_set_clip_value(get_session(page), find_clip(page, clip), slash + 1, given);
    else
        gesso_actor_set_value(get_session(page), path, given);
}

static void add_clips(GtkWidget *page, const char *path, gpointer data)
{
    if (path)
        gesso_actor_add_clips(get_session(page), path);
}

static void on_add_clips(GSimpleAction *action, GVariant *parameter, gpointer page)
{
    ask_beside_model(page, (GessoFileQuestion){"Add Clips", false, NULL, "Models and clips", gesso_model_extensions},
                     add_clips);
}

static void on_add_clips_from(GSimpleAction *action, GVariant *file, gpointer page)
{
    g_autofree char *path = read_path(g_variant_get_string(file, NULL));
    add_clips(page, path, NULL);
}

static void on_remove_clip(GSimpleAction *action, GVariant *name, gpointer page)
{
    GessoActorSession *session = get_session(page);
    const int clip = find_clip(page, g_variant_get_string(name, NULL));
    const int entry = clip >= 0 ? gesso_repertoire_get(gesso_actor_session_get_clips(session), clip)->entry : -1;
    if (entry >= 0)
        gesso_actor_remove_clip(session, entry);
    else if (clip >= 0)
        gesso_page_announce(page, "That clip is part of the model's file", NULL);
}

static void on_forget_chunk(GSimpleAction *action, GVariant *name, gpointer page)
{
    gesso_actor_forget_chunk(get_session(page), g_variant_get_string(name, NULL));
}

static void enable_actions(GessoPage *page)
{
    GessoActorSession *session = get_session(page);
    GActionMap *actions = G_ACTION_MAP(gesso_page_get_actions(page));
    GessoSession *material = gesso_actor_session_get_shared_material(session);
    const bool has_chunks = session->model && session->model->chunks->len > 0;
    const bool dresses = gesso_actor_session_dresses_any(session);
    gesso_action_enable(actions, "choose-material", has_chunks);
    gesso_action_enable(actions, "use-material", has_chunks);
    gesso_action_enable(actions, "use-own-material", dresses);
    gesso_action_enable(actions, "reset-values", dresses);
    gesso_action_enable(actions, "edit-material", material);
    gesso_action_enable(actions, "set-material-value", material && gesso_session_get_material(material));
    gesso_action_enable(actions, "set-actor-value", session->actor || session->bare_model);
    gesso_action_enable(actions, "forget-chunk", session->actor);
    gesso_action_enable(actions, "add-clips", session->model);
    gesso_action_enable(actions, "add-clips-from", session->model);
}

void gesso_actor_actions_add(GessoActorSession *session)
{
    static const GActionEntry entries[] = {
        {.name = "choose-material", .activate = on_choose_material},
        {.name = "use-material", .parameter_type = "s", .activate = on_use_material},
        {.name = "use-own-material", .activate = on_use_own_material},
        {.name = "edit-material", .activate = on_edit_material},
        {.name = "reset-values", .activate = on_reset_values},
        {.name = "set-material-value", .parameter_type = "(ss)", .activate = on_set_material_value},
        {.name = "set-actor-value", .parameter_type = "(ss)", .activate = on_set_actor_value},
        {.name = "add-clips", .activate = on_add_clips},
        {.name = "add-clips-from", .parameter_type = "s", .activate = on_add_clips_from},
        {.name = "remove-clip", .parameter_type = "s", .activate = on_remove_clip},
        {.name = "forget-chunk", .parameter_type = "s", .activate = on_forget_chunk},
    };
    GessoPage *page = session->page;
    GessoActorSession *former = get_session(page);
    if (former)
        g_signal_handlers_disconnect_by_func(former, enable_actions, page);
    else
        g_action_map_add_action_entries(G_ACTION_MAP(gesso_page_get_actions(page)), entries, G_N_ELEMENTS(entries),
                                        page);
    g_object_set_data_full(G_OBJECT(page), SESSION_KEY, g_object_ref(session), g_object_unref);
    g_signal_connect_object(session, "changed", G_CALLBACK(enable_actions), page, G_CONNECT_SWAPPED);
    g_signal_connect_object(session, "selection-changed", G_CALLBACK(enable_actions), page, G_CONNECT_SWAPPED);
    enable_actions(page);
}
