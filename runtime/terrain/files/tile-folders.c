#include "runtime/terrain/files/tile-folders.h"

#include "resources/core/files.h"
#include "resources/core/paths.h"

#include <string.h>

struct GessoTileFinder {
    char *level_file;
    GPtrArray *folders; /* Its home; and the rest, once a tile was not there. */
};

static GMutex lock;
static GHashTable *in_memory;  /* From a name to a file's bytes. */
static GPtrArray *met_folders; /* For what undo brings back after Save As, and what is pasted from afar. */

char *gesso_tiles_get_home(const char *level_file)
{
    size_t length = strlen(level_file);
    if (gesso_path_has_suffix(level_file, ".level.xml"))
        length -= strlen(".level.xml");
    else if (gesso_path_has_suffix(level_file, ".xml"))
        length -= strlen(".xml");
    return g_strdup_printf("%.*s" GESSO_TILE_FOLDER_SUFFIX, (int)length, level_file);
}

char *gesso_tiles_get_reserve(void)
{
    return g_build_filename(g_get_user_state_dir(), "gesso", "tiles", NULL);
}

char *gesso_tile_path_in(const char *folder, GessoChecksum name)
{
    g_autofree char *digits = gesso_checksum_to_text(name);
    return g_strconcat(folder, G_DIR_SEPARATOR_S, digits, GESSO_TILE_FILE_SUFFIX, NULL);
}

bool gesso_is_tile_file_name(const char *name)
{
    return strspn(name, "0123456789abcdef") == GESSO_TILE_NAME_DIGITS &&
           g_str_equal(name + GESSO_TILE_NAME_DIGITS, GESSO_TILE_FILE_SUFFIX);
}

void gesso_tiles_hold_in_memory(GessoChecksum name, GBytes *file)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    if (!in_memory)
        in_memory =
            g_hash_table_new_full(gesso_checksum_hash, gesso_checksum_key_equal, g_free, (GDestroyNotify)g_bytes_unref);
    g_hash_table_insert(in_memory, g_memdup2(&name, sizeof name), g_bytes_ref(file));
}

static GBytes *find_in_memory(GessoChecksum name)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    GBytes *file = in_memory ? g_hash_table_lookup(in_memory, &name) : NULL;
    return file ? g_bytes_ref(file) : NULL;
}

static void add_folder(GPtrArray *folders, const char *folder)
{
    if (!g_ptr_array_find_with_equal_func(folders, folder, g_str_equal, NULL))
        g_ptr_array_add(folders, g_strdup(folder));
}

static void remember_folder(const char *folder)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    if (!met_folders)
        met_folders = g_ptr_array_new_with_free_func(g_free);
    add_folder(met_folders, folder);
}

GessoTileFinder *gesso_tile_finder_new(const char *level_file)
{
    GessoTileFinder *finder = g_new(GessoTileFinder, 1);
    *finder = (GessoTileFinder){g_strdup(level_file), g_ptr_array_new_with_free_func(g_free)};
    g_ptr_array_add(finder->folders, gesso_tiles_get_home(level_file));
    return finder;
}

void gesso_tile_finder_free(GessoTileFinder *finder)
{
    g_ptr_array_unref(finder->folders);
    g_free(finder->level_file);
    g_free(finder);
}

static void list_other_folders(GessoTileFinder *finder)
{
    g_autofree char *parent = g_path_get_dirname(finder->level_file);
    g_autoptr(GDir) listing = g_dir_open(parent, 0, NULL);
    for (const char *name = NULL; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *sibling =
            gesso_path_has_suffix(name, GESSO_TILE_FOLDER_SUFFIX) ? g_build_filename(parent, name, NULL) : NULL;
        if (sibling)
            add_folder(finder->folders, sibling);
    }
    g_ptr_array_add(finder->folders, gesso_tiles_get_reserve());
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    for (guint i = 0; met_folders && i < met_folders->len; i++)
        add_folder(finder->folders, met_folders->pdata[i]);
}

/* NULL after the last. */
static const char *get_folder(GessoTileFinder *finder, guint index)
{
    if (index > 0 && finder->folders->len == 1)
        list_other_folders(finder);
    return index < finder->folders->len ? finder->folders->pdata[index] : NULL;
}

const char *gesso_tile_finder_locate(GessoTileFinder *finder, GessoChecksum name)
{
    const char *folder = NULL;
    for (guint i = 0; (folder = get_folder(finder, i)); i++) {
        g_autofree char *path = gesso_tile_path_in(folder, name);
        if (!g_file_test(path, G_FILE_TEST_EXISTS))
            continue;
        remember_folder(folder);
        return folder;
    }
    g_autoptr(GBytes) held = find_in_memory(name);
    return held ? "" : NULL;
}

GBytes *gesso_tile_read_in(const char *folder, GessoChecksum name, GBytes **record, GessoDiagnostics *problems)
{
    g_autofree char *path = gesso_tile_path_in(folder, name);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return NULL;
    g_autoptr(GessoDiagnostics) reasons = gesso_diagnostics_new();
    g_autoptr(GBytes) file = gesso_file_read(path, GESSO_TILE_MOST_BYTES, (GessoPlace){0}, reasons);
    g_autoptr(GBytes) unpacked = file ? gesso_tile_file_unpack(file, name, reasons) : NULL;
    if (!unpacked) {
        gesso_diagnostics_error(problems, GESSO_IN_FILE(path), "%s", gesso_diagnostics_get(reasons, 0)->message);
        return NULL;
    }
    if (record)
        *record = g_steal_pointer(&unpacked);
    return g_steal_pointer(&file);
}

GBytes *gesso_tile_finder_read(GessoTileFinder *finder, GessoChecksum name, GBytes **record, GessoDiagnostics *problems)
{
    const char *folder = NULL;
    for (guint i = 0; (folder = get_folder(finder, i)); i++) {
        GBytes *file = gesso_tile_read_in(folder, name, record, problems);
        if (file)
            return file;
    }
    GBytes *held = find_in_memory(name);
    if (held && record)
        *record = gesso_tile_file_unpack(held, name, NULL);
    return held;
}

static GessoTileContent *fetch(GessoChecksum name, void *level_file)
{
    g_autoptr(GessoTileFinder) finder = gesso_tile_finder_new(level_file);
    g_autoptr(GBytes) record = NULL;
    G_GNUC_UNUSED g_autoptr(GBytes) file = gesso_tile_finder_read(finder, name, &record, NULL);
    return record ? gesso_tile_record_parse(record, NULL) : NULL;
}

GessoTileShelf *gesso_tile_shelf_new_on_disk(const char *level_file)
{
    return gesso_tile_shelf_new(fetch, g_strdup(level_file), g_free);
}
