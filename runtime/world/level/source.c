/* From the library to a level's geometry and nav-meshes, at first and after each change. */
#include "resources/core/paths.h"
#include "runtime/navigation/stored.h"
#include "runtime/world/level/level-private.h"

void gesso_world_level_report(GessoWorldLevel *level, const GessoFindings *findings)
{
    if (findings->len == 0)
        return;
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    gesso_level_report(gesso_world_level_get(level), findings, problems);
    gesso_world_log(level->world, problems);
}

void gesso_world_level_report_news(GessoWorldLevel *level)
{
    g_autoptr(GessoFindings) findings = level->play ? gesso_play_take_findings(level->play) : gesso_findings_new();
    gesso_findings_append(findings, gesso_level_get_findings(gesso_world_level_get(level)));
    g_autoptr(GHashTable) said = level->said;
    g_autoptr(GessoFindings) news = gesso_findings_new();
    level->said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < findings->len; i++) {
        const GessoFinding *finding = gesso_findings_get(findings, i);
        char *key = g_strdup_printf("%d %s", finding->file ? finding->line : 0, finding->message);
        if (!said || !g_hash_table_contains(said, key))
            gesso_findings_add(news, finding);
        g_hash_table_add(level->said, key);
    }
    gesso_world_level_report(level, news);
}

GessoLevel *gesso_world_level_read(GessoWorldLevel *level)
{
    const GessoNode *root = gesso_library_find_tree(level->world->library, level->path);
    if (!root) {
        gesso_world_fail_to_load(level->world, level->path);
        return NULL;
    }
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    GessoLevel *read = gesso_level_loader_load(level->loader, root, level->path, problems);
    if (!read)
        gesso_world_fail_with(level->world, GESSO_ERROR_BAD_FILE, problems);
    return read;
}

static GessoModel *find_model(const char *path, const GessoEntity *asker, void *library)
{
    const GessoArt *shape = gesso_library_find_shape(library, path);
    return shape ? shape->model : NULL;
}

static void take_meshes(GessoWorldLevel *level, GessoNavMeshes *meshes)
{
    g_clear_pointer(&level->meshes, gesso_nav_meshes_unref);
    level->meshes = meshes;
    level->baked_tiles += meshes ? gesso_nav_meshes_count_baked(meshes) : 0;
}

/* Without them, or if they are damaged, it bakes its own. */
static GessoNavMeshes *read_meshes(GessoWorldLevel *level, const GessoNavOptions *options)
{
    GessoLibrary *library = level->world->library;
    if (!gesso_library_has_entry(library, GESSO_ENTRY_NAVIGATION, level->path, ""))
        return NULL;
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_autoptr(GBytes) bytes = gesso_library_read(library, GESSO_ENTRY_NAVIGATION, level->path);
    GessoNavMeshes *meshes =
        bytes ? gesso_nav_meshes_decode(bytes, level->geometry, options, level->path, problems) : NULL;
    gesso_world_log(level->world, problems);
    return meshes;
}

const GessoNavMeshes *gesso_world_level_get_meshes(GessoWorldLevel *level)
{
    const GessoNavOptions options = {.threads = level->world->options.threads};
    if (!level->meshes)
        take_meshes(level, read_meshes(level, &options));
    if (!level->meshes || gesso_nav_meshes_get_geometry(level->meshes) != level->geometry)
        take_meshes(level, gesso_nav_meshes_bake(level->geometry, level->meshes, &options));
    return level->meshes;
}

const GessoNavMeshes *gesso_world_level_get_present_meshes(GessoWorldLevel *level)
{
    GessoGeometry *present = gesso_world_level_peek_geometry(level);
    if (present == level->geometry)
        return gesso_world_level_get_meshes(level);
    const GessoNavMeshes *earlier = gesso_play_get_meshes(level->play);
    if (!earlier)
        earlier = level->altered_meshes ? level->altered_meshes : gesso_world_level_get_meshes(level);
    g_autoptr(GessoNavMeshes) former = level->altered_meshes;
    const GessoNavOptions options = {.threads = level->world->options.threads};
    const bool is_current = former && gesso_nav_meshes_get_geometry(former) == present;
    level->altered_meshes = gesso_nav_meshes_update(is_current ? former : earlier, present, &options);
    return level->altered_meshes;
}

void gesso_world_level_take_first(GessoWorldLevel *level, GessoLevel *read)
{
    level->geometry = gesso_geometry_new(read, find_model, level->world->library, NULL);
}

static void follow_play(GessoWorldLevel *level, GHashTable *changed)
{
    const bool needs_meshes = gesso_play_needs_meshes(level->play, gesso_world_level_get(level));
    const GessoPlayEdit edit = {level->overlay, needs_meshes ? gesso_world_level_get_meshes(level) : NULL, changed,
                                level->put_back};
    gesso_play_follow(level->play, level->geometry, &edit);
    gesso_world_level_hear_play(level);
    gesso_world_level_lead_frames(level);
    gesso_world_level_capture(level);
}

/* A file that is no level any more leaves it as it was. That is no failure of the call that came upon it. */
static GessoLevel *read_again(GessoWorldLevel *level)
{
    const GessoNode *root = gesso_library_find_tree(level->world->library, level->path);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    GessoLevel *read = root ? gesso_level_loader_load(level->loader, root, level->path, problems) : NULL;
    gesso_world_log(level->world, problems);
    return read ? read : gesso_level_ref(gesso_world_level_get(level));
}

static void follow(GessoWorldLevel *level, GHashTable *changed)
{
    GESSO_WORLD_CALL(level->world);
    level->is_edited = level->has_edited_holder = false;
    g_hash_table_remove_all(level->game_numbers);
    g_autoptr(GessoLevel) read = read_again(level);
    g_autoptr(GessoGeometry) former = level->geometry;
    level->geometry = gesso_geometry_new(read, find_model, level->world->library, former);
    if (level->play)
        follow_play(level, changed);
    g_hash_table_remove_all(level->put_back);
    gesso_world_level_tend_emitters(level);
    gesso_world_level_report_news(level);
}

void gesso_world_level_settle(GessoWorldLevel *level)
{
    if (level->is_edited)
        follow(level, NULL);
}

void gesso_world_level_follow(GessoWorldLevel *level, GHashTable *changed, GessoChanger changer)
{
    GHashTableIter paths;
    gpointer path = NULL;
    g_hash_table_iter_init(&paths, changed);
    while (g_hash_table_iter_next(&paths, &path, NULL)) {
        if (gesso_path_has_suffix(path, "/" GESSO_PROJECT_FILE))
            gesso_level_loader_forget_files(level->loader, gesso_library_new_overlay(level->world->library));
        gesso_level_loader_forget_prefab(level->loader, path);
    }
    g_autoptr(GessoLevel) former = gesso_level_ref(gesso_world_level_get(level));
    follow(level, changed);
    if (changer == GESSO_CHANGED_BY_LINK)
        gesso_world_level_note_moved_spawners(level, former);
}
