#include "runtime/level/editing/map-import.h"

#include "resources/core/disk-facts.h"
#include "runtime/level/editing/draft-private.h"
#include "runtime/level/editing/sculpting.h"
#include "runtime/level/editing/tile-reserve.h"
#include "runtime/level/ground-source.h"
#include "runtime/level/hidden-types.h"
#include "runtime/level/terrains.h"
#include "runtime/terrain/files/map-rows.h"

#include <glib/gstdio.h>
#include <math.h>

#define STEP "Import Height Map"
#define LEAST_SIZE 256     /* Metres. */
#define MOST_COMPARED 1025 /* Samples along a side. */
#define LEAST_LIKENESS 0.9 /* The correlation of a terrain with what another program made of its export. */

static void add_number(GStrvBuilder *values, const char *property, int number)
{
    g_autofree char *text = g_strdup_printf("%d", number);
    g_strv_builder_add_many(values, property, text, NULL);
}

char **gesso_height_map_suggest_terrain(const GessoHeightMap *map)
{
    g_autoptr(GessoRelief) relief = gesso_height_map_open(map, NULL);
    const GessoSampleArea area = relief ? gesso_relief_get_area(relief) : (GessoSampleArea){0, 0, 1025, 1025};
    const int size = MAX(MAX(area.width, area.depth) - 1, LEAST_SIZE);
    g_autoptr(GStrvBuilder) values = g_strv_builder_new();
    g_strv_builder_add_many(values, "file", map->path, "lowest", "0", NULL);
    add_number(values, "highest", size / 8);
    add_number(values, "size", size);
    if (map->raw_width > 0)
        add_number(values, "raw-width", map->raw_width);
    if (map->raw_bits > 0)
        add_number(values, "raw-bits", map->raw_bits);
    if (map->is_big_endian)
        g_strv_builder_add_many(values, "raw-byte-order", "big", NULL);
    return g_strv_builder_end(values);
}

static bool may_import(const GessoHeightMap *map, GessoDiagnostics *problems)
{
    if (gesso_path_is_raw_map(map->path) && gesso_file_exists(NULL, map->path))
        return true;
    g_autoptr(GessoRelief) relief = gesso_height_map_open(map, problems);
    return relief;
}

/* A RAW file with just as many samples as an oblong terrain is taken to have its shape. */
static GessoHeightMap describe_import(const GessoEntity *terrain, const char *path)
{
    GessoHeightMap map;
    if (gesso_entity_get_height_map(terrain, &map) && gesso_paths_lead_to_same(map.path, path))
        return map;
    map = (GessoHeightMap){.path = path};
    const GessoTerrainGrid *grid = gesso_terrain_get_grid(gesso_entity_get_terrain(terrain));
    GStatBuf status;
    if (gesso_path_is_raw_map(path) && grid->width != grid->depth && g_stat(path, &status) == 0 &&
        status.st_size == (off_t)grid->width * grid->depth * gesso_raw_map_get_bits(&map) / 8)
        map.raw_width = grid->width;
    return map;
}

/* Sums over pairs of samples, from which their correlation follows. */
typedef struct {
    double count, a, b, aa, bb, ab;
} Sums;

static double correlate(const uint16_t *first, const uint16_t *second, size_t count)
{
    Sums sums = {.count = (double)count};
    for (size_t i = 0; i < count; i++) {
        const double a = first[i] - first[0];
        const double b = second[i] - second[0];
        sums = (Sums){sums.count, sums.a + a, sums.b + b, sums.aa + a * a, sums.bb + b * b, sums.ab + a * b};
    }
    const double spread = (sums.count * sums.aa - sums.a * sums.a) * (sums.count * sums.bb - sums.b * sums.b);
    return spread > 0 ? (sums.count * sums.ab - sums.a * sums.b) / sqrt(spread) : 0;
}

/* By correlation, since a program that erodes a map may also stretch its range. */
bool gesso_entity_is_source_of_map(const GessoEntity *entity, const char *path)
{
    const GessoTerrain *terrain = gesso_entity_get_terrain(entity);
    const GessoTerrainGrid *grid = gesso_terrain_get_grid(terrain);
    const GessoHeightMap map = describe_import(entity, path);
    g_autoptr(GessoRelief) own = gesso_height_map_open(&map, NULL);
    if (!own || !gesso_height_map_wait(own, NULL))
        return false;
    g_autoptr(GessoRelief) fitted = gesso_relief_new_resampled(own, grid->width, grid->depth);
    int level = 0;
    while (MAX(grid->width, grid->depth) >> level > MOST_COMPARED)
        level++;
    const GessoSampleArea area = {0, 0, MAX(grid->width >> level, 1), MAX(grid->depth >> level, 1)};
    const size_t count = gesso_sample_area_count(area);
    g_autofree uint16_t *offered = g_new(uint16_t, count);
    g_autofree uint16_t *present = g_new(uint16_t, count);
    gesso_relief_read(fitted, level, area, offered);
    gesso_terrain_read_heights(terrain, level, area, present);
    const double with_sculpting = correlate(offered, present, count);
    gesso_relief_read(gesso_terrain_get_relief(terrain), level, area, present);
    return with_sculpting > LEAST_LIKENESS && with_sculpting > correlate(offered, present, count);
}

static GessoTile *keep_only_paint(const GessoTileContent *content, GessoDiagnostics *problems)
{
    g_autoptr(GessoTileContent) paint = gesso_tile_content_new();
    for (size_t i = 0; i < content->paint_count; i++)
        paint->paints[paint->paint_count++] =
            (GessoTilePaint){content->paints[i].key, g_bytes_ref(content->paints[i].weights)};
    return paint->paint_count > 0 ? gesso_tile_reserve_add(paint, problems) : NULL;
}

GessoTerrain *gesso_terrain_without_sculpting(const GessoTerrain *terrain, GessoDiagnostics *problems)
{
    g_autoptr(GArray) tiles = gesso_terrain_list_changes(terrain, NULL);
    g_autofree GessoPlacedTile *cleared = g_new(GessoPlacedTile, tiles->len);
    size_t count = 0;
    for (guint i = 0; i < tiles->len; i++) {
        const GessoPlacedTile *placed = &g_array_index(tiles, GessoPlacedTile, i);
        g_autoptr(GessoTileContent) content = gesso_tile_load(placed->tile);
        if (content && content->lifts)
            cleared[count++] = (GessoPlacedTile){placed->column, placed->row, keep_only_paint(content, problems)};
    }
    GessoTerrain *without = count > 0 ? gesso_terrain_with_tiles(terrain, cleared, count) : NULL;
    for (size_t i = 0; i < count; i++)
        g_clear_pointer(&cleared[i].tile, gesso_tile_unref);
    return without;
}

static bool give_map(GessoLevelDraft *draft, const GessoEntity *terrain, const char *path, GessoDiagnostics *problems)
{
    const GessoHeightMap map = describe_import(terrain, path);
    g_autofree char *width = g_strdup_printf("%d", map.raw_width);
    const GessoAssignment assignments[] = {{terrain->id, "file", path}, {terrain->id, "raw-width", width}};
    return gesso_level_edit_assign(draft, STEP, assignments, map.raw_width > 0 ? 2 : 1, problems);
}

GessoNodeId gesso_level_edit_import_map(GessoLevelDraft *draft, GessoNodeId id, const char *path,
                                        const GessoTerrain *cleared, GessoDiagnostics *problems)
{
    const GessoHeightMap map = {.path = path};
    const GessoNodeId none = {{0}};
    g_autoptr(GessoLevel) level = gesso_level_ref(gesso_level_draft_get_level(draft));
    if (!gesso_level_check_stock_type(level, GESSO_ENTITY_TERRAIN, problems) || !may_import(&map, problems))
        return none;
    const GessoEntity *terrain = gesso_level_find(level, id);
    g_auto(GStrv) values = terrain ? NULL : gesso_height_map_suggest_terrain(&map);
    gesso_level_draft_begin(draft, STEP);
    if (!terrain)
        id = gesso_level_edit_add(draft, none, "terrain", (const char *const *)values, problems);
    else if ((cleared && !gesso_level_edit_sculpt(draft, id, cleared, STEP, problems)) ||
             !give_map(draft, terrain, path, problems))
        id = none;
    gesso_level_draft_end(draft, *id.text != '\0');
    return id;
}
