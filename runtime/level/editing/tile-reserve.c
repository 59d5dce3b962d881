#include "runtime/level/editing/tile-reserve.h"

#include "resources/core/files.h"
#include "resources/core/paths.h"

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

static bool write_to_reserve(GessoChecksum name, GBytes *file)
{
    g_autofree char *reserve = gesso_tiles_get_reserve();
    g_autofree char *path = gesso_tile_path_in(reserve, name);
    return gesso_file_write(path, g_bytes_get_data(file, NULL), g_bytes_get_size(file), NULL);
}

GessoTile *gesso_tile_reserve_add(GessoTileContent *content, GessoDiagnostics *problems)
{
    g_autoptr(GBytes) record = gesso_tile_record_format(content);
    g_autoptr(GBytes) file = gesso_tile_file_pack(record);
    const GessoChecksum name = gesso_checksum_of_bytes(record);
    g_autofree char *reserve = gesso_tiles_get_reserve();
    if (!write_to_reserve(name, file)) {
        g_autofree char *shown = gesso_path_for_display(reserve);
        gesso_tiles_hold_in_memory(name, file);
        gesso_diagnostics_warning(problems, (GessoPlace){0},
                                  "'%s' cannot be written, so this sculpting would not survive a crash; save the level",
                                  shown);
    }
    g_autoptr(GessoTileShelf) shelf = gesso_tile_shelf_new_on_disk(reserve); /* Every shelf looks there. */
    return gesso_tile_new_stored(name, shelf);
}
