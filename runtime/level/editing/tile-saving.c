#include "runtime/level/editing/tile-saving.h"

#include "resources/core/disk-facts.h"
#include "resources/core/files.h"
#include "resources/core/paths.h"
#include "resources/xml/xml.h"
#include "runtime/level/editing/tile-reserve.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

static void add_names_below(GHashTable *names, const GessoNode *node)
{
    const char *content = gesso_node_is(node, "tile") ? gesso_node_get(node, "content") : NULL;
    if (content)
        gesso_tile_names_add_from(names, content);
    for (guint i = 0; i < node->children->len; i++)
        add_names_below(names, node->children->pdata[i]);
}

static void flush(gpointer path, gpointer unused)
{
    const int descriptor = g_open(path, O_RDONLY | O_CLOEXEC, 0);
    if (descriptor < 0)
        return;
    fsync(descriptor);
    close(descriptor);
}

static bool write_tile(const char *path, GBytes *file, const char *level_path, GessoDiagnostics *problems)
{
    g_autoptr(GessoDiagnostics) reasons = gesso_diagnostics_new();
    if (gesso_file_write(path, g_bytes_get_data(file, NULL), g_bytes_get_size(file), reasons))
        return true;
    g_autofree char *home = g_path_get_dirname(path);
    g_autofree char *shown = gesso_path_for_display(home);
    gesso_diagnostics_error(problems, GESSO_IN_FILE(level_path), "its terrain's tiles cannot be written to '%s': %s",
                            shown, strrchr(gesso_diagnostics_get(reasons, 0)->message, ':') + 2);
    return false;
}

bool gesso_tiles_bring_home(const GessoNode *root, const char *old_path, const char *path, GessoDiagnostics *problems)
{
    g_autoptr(GHashTable) names = gesso_tile_names_new();
    add_names_below(names, root);
    g_autoptr(GessoTileFinder) finder = gesso_tile_finder_new(old_path);
    g_autofree char *home = gesso_tiles_get_home(path);
    g_autoptr(GPtrArray) written = g_ptr_array_new_with_free_func(g_free);
    GHashTableIter each;
    g_hash_table_iter_init(&each, names);
    for (GessoChecksum *name; g_hash_table_iter_next(&each, (gpointer *)&name, NULL);) {
        g_autoptr(GBytes) present = gesso_tile_read_in(home, *name, NULL, NULL);
        g_autoptr(GBytes) file = present ? NULL : gesso_tile_finder_read(finder, *name, NULL, NULL);
        g_autofree char *target = gesso_tile_path_in(home, *name);
        if (file && !write_tile(target, file, path, problems))
            return false;
        if (file)
            g_ptr_array_add(written, g_steal_pointer(&target));
    }
    /* They must outlast a power cut before the level that names them does. */
    g_ptr_array_foreach(written, flush, NULL);
    if (written->len > 0)
        flush(home, NULL);
    return true;
}

bool gesso_tiles_follow_file(const char *old_path, const char *path, GessoDiagnostics *problems)
{
    g_autoptr(GessoNode) root = gesso_xml_read(NULL, path, (GessoPlace){0}, NULL);
    return !root || !gesso_node_is(root, "level") || gesso_tiles_bring_home(root, old_path, path, problems);
}

/* The files that may be levels, a merge tool's copies too. NULL if the folder cannot be listed, or has no tiles. */
static GPtrArray *list_sources(const char *folder)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    bool has_tiles = false;
    for (const char *name = NULL; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *folded = g_ascii_strdown(name, -1);
        g_autofree char *path = g_build_filename(folder, name, NULL);
        has_tiles = has_tiles || g_str_has_suffix(folded, GESSO_TILE_FOLDER_SUFFIX);
        if (strstr(folded, ".xml") && gesso_file_exists(NULL, path))
            g_ptr_array_add(paths, g_steal_pointer(&path));
    }
    return has_tiles ? g_steal_pointer(&paths) : NULL;
}

bool gesso_tiles_bring_all_home(const char *folder, GessoDiagnostics *problems)
{
    g_autoptr(GPtrArray) paths = list_sources(folder);
    for (guint i = 0; paths && i < paths->len; i++)
        if (gesso_path_has_suffix(paths->pdata[i], ".xml") &&
            !gesso_tiles_follow_file(paths->pdata[i], paths->pdata[i], problems))
            return false;
    return true;
}

void gesso_tiles_copy_to_reserve(const GessoNode *root, const char *path)
{
    g_autoptr(GHashTable) names = gesso_tile_names_new();
    add_names_below(names, root);
    g_autoptr(GessoTileFinder) finder = gesso_tile_finder_new(path);
    GHashTableIter each;
    g_hash_table_iter_init(&each, names);
    for (GessoChecksum *name; g_hash_table_iter_next(&each, (gpointer *)&name, NULL);) {
        g_autoptr(GBytes) file = gesso_tile_finder_read(finder, *name, NULL, NULL);
        if (file && !gesso_tile_reserve_put(*name, file))
            gesso_tiles_hold_in_memory(*name, file);
    }
}

/* Texts are searched and not parsed, so that a level in the middle of a merge counts. */
static bool strike_out(GHashTable *unnamed, const char *path)
{
    g_autofree char *text = gesso_file_read_text(NULL, path, (GessoPlace){0}, NULL);
    g_autoptr(GHashTable) named = gesso_tile_names_new();
    gesso_tile_names_add_from(named, text ? text : "");
    GHashTableIter each;
    g_hash_table_iter_init(&each, named);
    for (gpointer name; g_hash_table_iter_next(&each, &name, NULL);)
        g_hash_table_remove(unnamed, name);
    return text;
}

/* A damaged one is moved as it is, unless the reserve has a sound copy. */
static void retire(const char *home, GHashTable *names)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, names);
    for (GessoChecksum *name; g_hash_table_iter_next(&each, (gpointer *)&name, NULL);) {
        g_autofree char *path = gesso_tile_path_in(home, *name);
        g_autoptr(GBytes) file = gesso_file_read(path, GESSO_TILE_MOST_BYTES, (GessoPlace){0}, NULL);
        if (file && gesso_tile_reserve_put(*name, file))
            g_unlink(path);
    }
    g_rmdir(home); /* Fails, as it should, unless it is empty. */
}

void gesso_tiles_sweep(const char *path)
{
    g_autofree char *home = gesso_tiles_get_home(path);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GHashTable) unnamed = gesso_tile_names_list_in(home);
    /* Who uses a folder that is linked to cannot be known. */
    if (g_hash_table_size(unnamed) == 0 || g_file_test(home, G_FILE_TEST_IS_SYMLINK))
        return;
    g_autoptr(GPtrArray) sources = list_sources(folder);
    if (!sources || (gesso_file_exists(NULL, path) && !strike_out(unnamed, path)))
        return;
    for (guint i = 0; i < sources->len && g_hash_table_size(unnamed) > 0; i++)
        if (!strike_out(unnamed, sources->pdata[i]))
            return;
    retire(home, unnamed);
}

void gesso_tiles_leave_home(const char *old_path, const char *path)
{
    g_autofree char *old_home = gesso_tiles_get_home(old_path);
    g_autofree char *home = gesso_tiles_get_home(path);
    g_autoptr(GHashTable) left = gesso_tile_names_list_in(old_home);
    if (!gesso_paths_lead_to_same(old_home, home))
        retire(old_home, left);
}
