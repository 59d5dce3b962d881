/* The files that a level names: loading its models, watching all of them, and finding those that are missing. */
#include "panels/charter/session/session-private.h"
#include "runtime/level/editing/project.h"

#define QUIET_MS 150

const GessoAsset *gesso_level_session_open_model(GessoLevelSession *session, const char *path)
{
    GessoAsset *asset = g_hash_table_lookup(session->models, path);
    if (!asset) {
        asset = gesso_assets_open(session->services->assets, GESSO_ASSET_MODEL, path);
        g_hash_table_insert(session->models, g_strdup(path), asset);
    }
    return asset;
}

GessoModel *gesso_level_session_find_model(const char *path, const GessoEntity *asker, void *session)
{
    return *path ? gesso_level_session_open_model(session, path)->model : NULL;
}

static gboolean is_loading(gpointer path, gpointer asset, gpointer unused)
{
    return ((const GessoAsset *)asset)->loading;
}

bool gesso_level_session_is_loading(GessoLevelSession *session)
{
    return g_hash_table_find(session->models, is_loading, NULL);
}

static void on_asset_changed(GessoLevelSession *session, const char *path)
{
    if (!g_hash_table_contains(session->models, path))
        return;
    session->models_are_newer = true;
    gesso_level_session_queue(session, GESSO_NEWS_GEOMETRY);
    gesso_level_session_queue_file_check(session);
}

/* A model that is missing is among the level's own findings. */
static void report_unreadable_models(GessoLevelSession *session, GessoLevel *level, GessoFindings *findings)
{
    for (const GessoEntity *const *entity = gesso_level_list(level, GESSO_ENTITY_MODEL); *entity; entity++) {
        const char *path = gesso_entity_get_text(*entity, "file");
        const GessoAsset *asset = g_hash_table_lookup(session->models, path);
        if (!asset || !asset->failure || !gesso_file_exists(NULL, path))
            continue;
        g_autofree char *name = g_filename_display_basename(path);
        gesso_findings_error(findings, *entity, "the model '%s' cannot be read: %s", name, asset->failure);
    }
}

static void add_named_files(GHashTable *paths, const GessoEntity *entity)
{
    for (const GessoSchema *schema = &entity->type->schema; schema; schema = schema->base)
        for (size_t i = 0; i < schema->property_count; i++) {
            const GessoProperty *property = &schema->properties[i];
            const char *path = property->type == GESSO_VALUE_PATH ? gesso_entity_get_text(entity, property->name) : "";
            if (*path)
                g_hash_table_add(paths, (gpointer)path);
        }
}

/* With the place beside the level where a project may yet appear. */
static void watch_sources(GessoLevelSession *session, GessoLevel *level, char **ground)
{
    g_autofree char *folder = g_path_get_dirname(gesso_level_get_path(level));
    g_autofree char *project = g_build_filename(folder, GESSO_PROJECT_FILE, NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)gesso_level_list_sources(level));
    g_strv_builder_add(builder, project);
    g_strv_builder_addv(builder, (const char **)ground);
    g_auto(GStrv) paths = g_strv_builder_end(builder);
    gesso_watch_list_set(&session->sources, (const char *const *)paths);
}

static void read_sources_again(GessoLevelSession *session)
{
    gesso_level_draft_forget_files(session->draft, gesso_store_new_overlay(session->services->store));
    gesso_level_session_queue(session, GESSO_NEWS_LEVEL);
}

/* Whether the level has gained a source whose latest text is in an open document. */
static bool has_new_open_source(GessoLevelSession *session, GessoLevel *level)
{
    for (const char *const *path = gesso_level_list_sources(level); *path; path++) {
        GessoDocument *document = gesso_store_find(session->services->store, *path);
        if (document && gesso_document_is_modified(document) && !gesso_watch_list_has(&session->sources, *path))
            return true;
    }
    return false;
}

/* Such a file may have changed since the level was made. */
static bool has_unwatched(GessoLevelSession *session, char **paths)
{
    while (*paths && gesso_watch_list_has(&session->sources, *paths))
        paths++;
    return *paths;
}

/* Only which files are unsaved matters here, and writing a large level out for an overlay would take a while. */
static GessoOverlay *make_overlay(GessoLevelSession *session)
{
    GessoOverlay *overlay = gesso_overlay_new();
    for (char **path = session->named_files.paths; *path; path++) {
        GessoDocument *document = gesso_store_find(session->services->store, *path);
        g_autofree char *text = document ? gesso_document_to_text(document) : NULL;
        if (text)
            gesso_overlay_set(overlay, *path, text);
    }
    return overlay;
}

static void check_files(gpointer data)
{
    GessoLevelSession *session = data;
    session->check_source = 0;
    g_autoptr(GessoLevel) level = gesso_level_ref(gesso_level_session_get_level(session));
    g_auto(GStrv) ground = gesso_level_list_ground_watches(level);
    if (has_new_open_source(session, level) || has_unwatched(session, ground))
        read_sources_again(session);
    watch_sources(session, level, ground);
    gesso_level_session_read_ground(session, level);
    g_autoptr(GHashTable) named = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < gesso_level_count(level); i++)
        add_named_files(named, gesso_level_get(level, i));
    g_autofree gpointer *paths = g_hash_table_get_keys_as_array(named, NULL);
    gesso_watch_list_set(&session->named_files, (const char *const *)paths);

    g_autoptr(GessoOverlay) overlay = make_overlay(session);
    g_autoptr(GessoFindings) findings = gesso_findings_new();
    gesso_level_check_files(level, overlay, findings);
    report_unreadable_models(session, level, findings);
    gesso_level_session_set_findings(session, "files", findings);
}

void gesso_level_session_queue_file_check(GessoLevelSession *session)
{
    g_clear_handle_id(&session->check_source, g_source_remove);
    if (session->page)
        session->check_source = g_timeout_add_once(QUIET_MS, check_files, session);
}

static void on_file_changed(GessoLevelSession *session, const char *path)
{
    if (g_str_equal(path, gesso_document_get_path(gesso_level_session_get_document(session))))
        return;
    if (gesso_watch_list_has(&session->sources, path))
        read_sources_again(session);
    if (gesso_watch_list_has(&session->named_files, path)) {
        gesso_level_session_queue_file_check(session);
        g_signal_emit_by_name(session, "file-changed", path);
    }
}

static void on_document_moved(GessoLevelSession *session, GessoDocument *document, const char *old_path)
{
    if (document != gesso_level_session_get_document(session))
        return;
    const GessoNode *root = gesso_property_document_get_root(GESSO_PROPERTY_DOCUMENT(document));
    g_autofree char *project = gesso_project_follow_level(root, old_path, gesso_document_get_path(document), NULL);
    if (project && session->page)
        gesso_page_announce(session->page, "The level's entity types were copied to a project.xml beside it", project);
    read_sources_again(session);
}

void gesso_level_session_follow_files(GessoLevelSession *session)
{
    GessoStore *store = session->services->store;
    session->sources.store = store;
    session->named_files.store = store;
    g_signal_connect_swapped(store, "file-changed", G_CALLBACK(on_file_changed), session);
    g_signal_connect_swapped(store, "document-moved", G_CALLBACK(on_document_moved), session);
    g_signal_connect_swapped(session->services->assets, "changed", G_CALLBACK(on_asset_changed), session);
}

void gesso_level_session_release_files(GessoLevelSession *session)
{
    GessoStore *store = session->sources.store;
    if (!store)
        return;
    g_clear_handle_id(&session->check_source, g_source_remove);
    g_signal_handlers_disconnect_by_data(store, session);
    g_signal_handlers_disconnect_by_data(session->services->assets, session);
    gesso_watch_list_set(&session->sources, NULL);
    gesso_watch_list_set(&session->named_files, NULL);
    g_clear_pointer(&session->ground_level, gesso_level_unref);
    session->sources.store = NULL;
}
