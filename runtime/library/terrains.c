/* The tiles and height maps of terrains, which are read from entries as they are needed, and on any thread. */
#include "resources/core/hash.h"
#include "resources/core/paths.h"
#include "runtime/level/ground-source.h"
#include "runtime/library/library-private.h"
#include "runtime/terrain/files/sheets.h"
#include "runtime/terrain/files/tile-format.h"
#include "runtime/terrain/page-cache.h"

typedef struct {
    GessoDepot *depot;
    char *name;          /* Of the level or the height map. */
    GessoSheetList list; /* Of a height map. */
} Stream;

static Stream *new_stream(const GessoLibrary *library, const char *path)
{
    Stream *stream = g_new0(Stream, 1);
    stream->depot = gesso_depot_ref(gesso_holdings_get_depot(library->holdings));
    stream->name = gesso_asset_name_of(path, GESSO_BUILT_ROOT);
    return stream;
}

static void free_stream(gpointer data)
{
    Stream *stream = data;
    gesso_sheet_list_clear(&stream->list);
    gesso_depot_unref(stream->depot);
    g_free(stream->name);
    g_free(stream);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stream, free_stream)

static void *fetch(const Stream *stream, GessoEntryKind kind, GessoChecksum name, GessoDepotDecoder decode, void *data)
{
    g_autofree char *variant = gesso_checksum_to_text(name);
    return gesso_depot_fetch(stream->depot, &(GessoEntryKey){kind, stream->name, variant}, decode, data);
}

static void *decode_tile(GBytes *file, GessoDiagnostics *problems, void *name)
{
    g_autoptr(GBytes) record = gesso_tile_file_unpack(file, *(const GessoChecksum *)name, problems);
    return record ? gesso_tile_record_parse(record, problems) : NULL;
}

static GessoTileContent *fetch_tile(GessoChecksum name, void *stream)
{
    return fetch(stream, GESSO_ENTRY_TILE, name, decode_tile, &name);
}

static GessoTileShelf *open_shelf(const char *level_file, void *library)
{
    g_autoptr(Stream) stream = new_stream(library, level_file);
    return stream->name ? gesso_tile_shelf_new(fetch_tile, g_steal_pointer(&stream), free_stream) : NULL;
}

static void *decode_sheet(GBytes *entry, GessoDiagnostics *problems, void *area)
{
    GBytes *samples = gesso_sheet_unpack(entry, *(const GessoSampleArea *)area);
    if (!samples)
        gesso_diagnostics_error(problems, (GessoPlace){0}, "a sheet of this height map is damaged; build it again");
    return samples;
}

/* It is kept for a while, as it holds sixteen pages. */
static GBytes *get_sheet(const Stream *stream, size_t index, GessoSampleArea area)
{
    const GessoChecksum name = g_array_index(stream->list.names, GessoChecksum, index);
    const uint64_t shape = (uint64_t)area.width << 32 | (uint64_t)area.depth;
    const uint64_t key = gesso_hash_number(gesso_hash_text(gesso_hash_number(name.low, name.high), "sheet"), shape);
    GBytes *sheet = gesso_page_cache_find(key);
    if (sheet)
        return sheet;
    sheet = fetch(stream, GESSO_ENTRY_SHEET, name, decode_sheet, &area);
    if (sheet)
        gesso_page_cache_add(key, sheet, g_bytes_get_size(sheet));
    return sheet;
}

static bool make_page(int level, int column, int row, uint16_t *samples, void *data)
{
    const Stream *stream = data;
    const GessoSampleArea whole = gesso_sheet_list_get_level(&stream->list, MIN(level, GESSO_TERRAIN_LEVELS - 1));
    const int left = MIN(column * GESSO_RELIEF_PAGE, whole.width - 1);
    const int top = MIN(row * GESSO_RELIEF_PAGE, whole.depth - 1);
    const int place[] = {MIN(level, GESSO_TERRAIN_LEVELS - 1), left / GESSO_SHEET_SIDE, top / GESSO_SHEET_SIDE};
    const GessoSampleArea area = gesso_sheet_list_get_sheet(&stream->list, place[0], place[1], place[2]);
    g_autoptr(GBytes) sheet =
        get_sheet(stream, gesso_sheet_list_locate(&stream->list, place[0], place[1], place[2]), area);
    if (!sheet)
        return false;
    const uint16_t *stored = g_bytes_get_data(sheet, NULL);
    for (int z = 0; z < GESSO_RELIEF_PAGE; z++) {
        const uint16_t *line = stored + (size_t)MIN(top + z - area.z, area.depth - 1) * (size_t)area.width;
        for (int x = 0; x < GESSO_RELIEF_PAGE; x++)
            *samples++ = line[MIN(left + x - area.x, area.width - 1)];
    }
    return true;
}

static void *decode_list(GBytes *bytes, const char *path, GessoDiagnostics *problems)
{
    g_auto(GessoSheetList) list = {0};
    if (!gesso_sheet_list_decode(bytes, &list, problems))
        return NULL;
    GessoSheetList *decoded = g_memdup2(&list, sizeof list);
    list.names = NULL;
    return decoded;
}

static void *make_map(void *library, const char *path, const char *variant)
{
    g_autofree GessoSheetList *list = gesso_library_decode(library, GESSO_ENTRY_HEIGHT_MAP, path, variant, decode_list);
    if (!list)
        return NULL;
    Stream *stream = new_stream(library, path);
    stream->list = *list;
    return gesso_relief_new(
        (GessoReliefSource){list->key, list->width, list->depth, make_page, .free_data = free_stream, .data = stream});
}

static GessoRelief *open_map(const GessoHeightMap *map, GessoDiagnostics *problems, void *data)
{
    static const GessoMaker maps = {make_map, (GDestroyNotify)gesso_relief_unref};
    GessoLibrary *library = data;
    g_autofree char *options = gesso_height_map_format_options(map);
    GessoRelief *relief = gesso_memo_find(library->memo, &maps, map->path, options);
    return relief ? gesso_relief_ref(relief) : NULL;
}

void gesso_library_serve_ground(GessoLibrary *library, GessoLevelLoader *loader)
{
    gesso_level_loader_set_ground(loader, (GessoGroundSource){open_shelf, open_map, library});
}
