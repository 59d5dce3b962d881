#include "runtime/level/editing/tile-reserve.h"

#include "resources/core/paths.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/file.h>
#include <zstd.h>

#define EFFORT 3 /* Zstandard's level. A stroke waits for it. */

GBytes *gesso_tile_file_pack(GBytes *record)
{
    const size_t room = ZSTD_compressBound(g_bytes_get_size(record));
    void *packed = g_malloc(room);
    const size_t size = ZSTD_compress(packed, room, g_bytes_get_data(record, NULL), g_bytes_get_size(record), EFFORT);
    g_assert(!ZSTD_isError(size));
    return g_bytes_new_take(g_realloc(packed, size), size);
}

/* As lasting as the recovery draft that will name it. */
bool gesso_tile_reserve_put(GessoChecksum name, GBytes *file)
{
    g_autofree char *reserve = gesso_tiles_get_reserve();
    g_autofree char *path = gesso_tile_path_in(reserve, name);
    g_autoptr(GBytes) present = gesso_tile_read_in(reserve, name, NULL, NULL);
    if (present && g_utime(path, NULL) == 0)
        return true;
    return g_mkdir_with_parents(reserve, 0700) == 0 &&
           g_file_set_contents_full(path, g_bytes_get_data(file, NULL), (gssize)g_bytes_get_size(file),
                                    G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0600, NULL);
}

GessoTile *gesso_tile_reserve_add(GessoTileContent *content, GessoDiagnostics *problems)
{
    g_autoptr(GBytes) record = gesso_tile_record_format(content);
    g_autoptr(GBytes) file = gesso_tile_file_pack(record);
    const GessoChecksum name = gesso_checksum_of_bytes(record);
    g_autofree char *reserve = gesso_tiles_get_reserve();
    if (!gesso_tile_reserve_put(name, file)) {
        g_autofree char *shown = gesso_path_for_display(reserve);
        gesso_tiles_hold_in_memory(name, file);
        gesso_diagnostics_warning(problems, (GessoPlace){0},
                                  "'%s' cannot be written, so this sculpting would not survive a crash; save the level",
                                  shown);
    }
    g_autoptr(GessoTileShelf) shelf = gesso_tile_shelf_new_on_disk(reserve); /* Every shelf looks there. */
    return gesso_tile_new_stored(name, shelf);
}

GHashTable *gesso_tile_names_new(void)
{
    return g_hash_table_new_full(gesso_checksum_hash, gesso_checksum_key_equal, g_free, NULL);
}

void gesso_tile_names_add_from(GHashTable *names, const char *text)
{
    static const char digits[] = "0123456789abcdefABCDEF";
    while (*(text += strcspn(text, digits))) {
        const size_t length = strspn(text, digits);
        g_autofree char *word = length == GESSO_TILE_NAME_DIGITS ? g_strndup(text, length) : NULL;
        GessoChecksum name;
        if (gesso_tile_name_parse(word, &name))
            g_hash_table_add(names, g_memdup2(&name, sizeof name));
        text += length;
    }
}

GHashTable *gesso_tile_names_list_in(const char *folder)
{
    GHashTable *names = gesso_tile_names_new();
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name = NULL; listing && (name = g_dir_read_name(listing));)
        if (gesso_is_tile_file_name(name))
            gesso_tile_names_add_from(names, name);
    return names;
}

/* False if something there cannot be read. */
static bool add_names_in_drafts(GHashTable *names, const char *path)
{
    g_autoptr(GDir) listing = g_dir_open(path, 0, NULL);
    g_autofree char *text = NULL;
    if (!listing && !g_file_get_contents(path, &text, NULL, NULL))
        return !g_file_test(path, G_FILE_TEST_EXISTS);
    if (text)
        gesso_tile_names_add_from(names, text);
    bool good = true;
    for (const char *name = NULL; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        good = add_names_in_drafts(names, child) && good;
    }
    return good;
}

static void prune(const char *reserve)
{
    g_autofree char *state = g_path_get_dirname(reserve);
    g_autofree char *drafts = g_build_filename(state, "recovery", NULL);
    g_autofree char *damaged_drafts = g_build_filename(state, "damaged-drafts", NULL);
    g_autoptr(GHashTable) needed = gesso_tile_names_new();
    if (!add_names_in_drafts(needed, drafts) || !add_names_in_drafts(needed, damaged_drafts))
        return;
    g_autoptr(GHashTable) present = gesso_tile_names_list_in(reserve);
    const gint64 oldest = (g_get_real_time() - GESSO_RESERVE_DAYS * G_TIME_SPAN_DAY) / G_TIME_SPAN_SECOND;
    GHashTableIter each;
    g_hash_table_iter_init(&each, present);
    for (GessoChecksum *name; g_hash_table_iter_next(&each, (gpointer *)&name, NULL);) {
        g_autofree char *path = gesso_tile_path_in(reserve, *name);
        GStatBuf status;
        if (g_hash_table_contains(needed, name))
            g_utime(path, NULL);
        else if (g_stat(path, &status) == 0 && status.st_mtime < oldest)
            g_unlink(path);
    }
}

int gesso_tile_reserve_claim(void)
{
    g_autofree char *reserve = gesso_tiles_get_reserve();
    g_mkdir_with_parents(reserve, 0700);
    const int descriptor = g_open(reserve, O_RDONLY | O_DIRECTORY | O_CLOEXEC, 0);
    if (descriptor < 0)
        return -1;
    if (flock(descriptor, LOCK_EX | LOCK_NB) == 0)
        prune(reserve);
    flock(descriptor, LOCK_SH);
    return descriptor;
}
