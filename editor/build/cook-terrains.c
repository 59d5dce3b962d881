/* Tiles and height maps. Each tile is a step, so a stroke builds only those that it has touched. */
#include "editor/build/cooks.h"

#include "resources/core/parallel.h"
#include "resources/core/paths.h"
#include "runtime/level/ground-source.h"
#include "runtime/level/terrains.h"
#include "runtime/terrain/files/sheets.h"
#include "runtime/terrain/files/tile-folders.h"

#include <zstd.h>

#define SHEET_COMPRESSION 3

static const GessoActivity paging = {"building this height map", "try a smaller one", 1800};

static char *find_tile_home(const char *level_file, GessoChecksum name)
{
    g_autofree char *folder = gesso_tiles_get_home(level_file);
    return gesso_tile_path_in(folder, name);
}

void gesso_cook_tile(GessoTask *task)
{
    GessoChecksum name = {0};
    gesso_tile_name_parse(task->key.detail, &name);
    g_autofree char *path = find_tile_home(task->path, name);
    gesso_task_depend_on(task, path);
    g_autoptr(GessoTileFinder) finder = gesso_tile_finder_new(task->path);
    g_autoptr(GessoDiagnostics) faults = gesso_diagnostics_new();
    g_autoptr(GBytes) record = NULL;
    g_autoptr(GBytes) file = gesso_tile_finder_read(finder, name, &record, faults);
    g_autoptr(GessoTileContent) content = record ? gesso_tile_record_parse(record, faults) : NULL;
    if (content) {
        gesso_task_emit(task, GESSO_ENTRY_TILE, task->key.detail, file);
        task->outcome->facts.tiles = 1;
        return;
    }
    g_autofree char *shown = gesso_path_for_display(path);
    const GessoDiagnostic *fault = gesso_diagnostics_get_first_error(faults);
    gesso_diagnostics_error(task->problems, GESSO_IN_FILE(task->path), "the terrain's tile '%s' cannot be packed: %s",
                            shown, fault ? fault->message : "there is no such file");
}

/* One row of sheets. */
typedef struct {
    GessoRelief *relief;
    const GessoSheetList *list;
    int level, row;
    GBytes *sheets[GESSO_TERRAIN_MOST_SAMPLES / GESSO_SHEET_SIDE + 1];
} Band;

static void pack_sheets(size_t first, size_t end, void *data)
{
    Band *band = data;
    for (size_t column = first; column < end; column++) {
        const GessoSampleArea area = gesso_sheet_list_get_sheet(band->list, band->level, (int)column, band->row);
        g_autofree uint16_t *samples = g_new(uint16_t, gesso_sample_area_count(area));
        gesso_relief_read(band->relief, band->level, area, samples);
        g_autoptr(GBytes) plain = gesso_sheet_predict(samples, area);
        const size_t room = ZSTD_compressBound(g_bytes_get_size(plain));
        void *packed = g_malloc(room);
        const size_t size =
            ZSTD_compress(packed, room, g_bytes_get_data(plain, NULL), g_bytes_get_size(plain), SHEET_COMPRESSION);
        if (ZSTD_isError(size))
            g_error("zstd failed with room to spare: %s", ZSTD_getErrorName(size));
        band->sheets[column] = g_bytes_new_take(packed, size);
    }
}

static void emit_level(GessoTask *task, GessoRelief *relief, GessoSheetList *list, int level, GHashTable *emitted)
{
    const GessoSampleArea whole = gesso_sheet_list_get_level(list, level);
    const size_t columns = (size_t)(whole.width + GESSO_SHEET_SIDE - 1) / GESSO_SHEET_SIDE;
    for (int row = 0; row * GESSO_SHEET_SIDE < whole.depth; row++) {
        Band band = {relief, list, level, row, {0}};
        gesso_run_in_parallel(columns, 4, pack_sheets, &band);
        for (size_t column = 0; column < columns; column++) {
            g_autoptr(GBytes) sheet = band.sheets[column];
            const GessoChecksum name = gesso_checksum_of_bytes(sheet);
            g_array_append_val(list->names, name);
            g_autofree char *variant = gesso_checksum_to_text(name);
            if (g_hash_table_add(emitted, g_strdup(variant)))
                gesso_task_emit(task, GESSO_ENTRY_SHEET, variant, sheet);
        }
    }
}

void gesso_cook_height_map(GessoTask *task)
{
    const GessoHeightMap map = gesso_height_map_parse_options(task->path, task->key.detail);
    gesso_task_watch_begin(task->workshop->watch, &paging);
    g_autoptr(GessoDiagnostics) faults = gesso_diagnostics_new();
    g_autoptr(GessoRelief) relief = gesso_height_map_open(&map, faults);
    if (!relief || !gesso_height_map_wait(relief, faults)) {
        const GessoDiagnostic *fault = gesso_diagnostics_get_first_error(faults);
        gesso_diagnostics_error(task->problems, GESSO_IN_FILE(task->path), "%s",
                                fault ? fault->message : "it cannot be read");
        return;
    }
    const GessoSampleArea whole = gesso_relief_get_area(relief);
    g_auto(GessoSheetList) list = {gesso_relief_get_key(relief), whole.width, whole.depth,
                                   g_array_new(FALSE, FALSE, sizeof(GessoChecksum))};
    g_autoptr(GHashTable) emitted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int level = 0; level < GESSO_TERRAIN_LEVELS; level++)
        emit_level(task, relief, &list, level, emitted);
    g_autoptr(GBytes) bytes = gesso_sheet_list_encode(&list);
    gesso_task_emit(task, GESSO_ENTRY_HEIGHT_MAP, task->key.detail, bytes);
    task->outcome->facts.columns = (uint64_t)whole.width;
    task->outcome->facts.rows = (uint64_t)whole.depth;
}

/* Whatever image a level names is taken for a texture, until it proves to be a height map. */
static void forget_texture(GessoTask *task, const char *path)
{
    g_autofree char *name = gesso_build_name_of(path, task->workshop->root);
    for (guint i = task->outcome->needs->len; i > 0; i--) {
        const GessoNeed *need = gesso_outcome_get_need(task->outcome, i - 1);
        if (need->key.kind == GESSO_STEP_TEXTURE && need->readings == 0 && g_str_equal(need->key.name, name))
            g_array_remove_index(task->outcome->needs, i - 1);
    }
}

static void need_tiles(GessoTask *task, const GessoEntity *terrain)
{
    const char *owner = gesso_entity_get_tile_owner(terrain);
    g_autoptr(GArray) tiles = gesso_terrain_list_changes(gesso_entity_get_terrain(terrain), NULL);
    for (guint i = 0; i < tiles->len; i++) {
        GessoChecksum name;
        gesso_tile_get_name(g_array_index(tiles, GessoPlacedTile, i).tile, &name);
        g_autofree char *path = find_tile_home(owner, name);
        g_autofree char *detail = gesso_checksum_to_text(name);
        gesso_task_depend_on(task, path);
        gesso_task_need(task, GESSO_STEP_TILE, owner, detail);
    }
}

void gesso_cook_need_terrains(GessoTask *task, const GessoLevel *level)
{
    for (const GessoEntity *const *terrain = gesso_level_list(level, GESSO_ENTITY_TERRAIN); *terrain; terrain++) {
        need_tiles(task, *terrain);
        GessoHeightMap map;
        if (!gesso_entity_get_height_map(*terrain, &map))
            continue;
        g_autofree char *options = gesso_height_map_format_options(&map);
        forget_texture(task, map.path);
        gesso_task_depend_on(task, map.path);
        gesso_task_need(task, GESSO_STEP_HEIGHT_MAP, map.path, options);
    }
}
