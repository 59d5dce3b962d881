#include "runtime/level/ground-checks.h"

#include "resources/core/paths.h"
#include "runtime/level/ground-source.h"
#include "runtime/level/terrains.h"
#include "runtime/terrain/files/tile-folders.h"

#define MOST_NAMED 8 /* Lost tiles of one terrain. */

static GessoChecksum get_name(const GArray *tiles, guint index)
{
    GessoChecksum name;
    gesso_tile_get_name(g_array_index(tiles, GessoPlacedTile, index).tile, &name);
    return name;
}

static void read_tiles(const GessoEntity *entity, const GessoEntity *earlier)
{
    g_autoptr(GArray) tiles = gesso_terrain_list_changes(gesso_entity_get_terrain(entity),
                                                         earlier ? gesso_entity_get_terrain(earlier) : NULL);
    g_autoptr(GessoTileFinder) finder = gesso_tile_finder_new(gesso_entity_get_tile_owner(entity));
    for (guint i = 0; i < tiles->len; i++) {
        const GessoTile *tile = g_array_index(tiles, GessoPlacedTile, i).tile;
        if (!tile || gesso_tile_is_lost(tile))
            continue;
        /* Only a faulty one is loaded, which marks it, so that the rest stay out of the page cache. */
        g_autoptr(GBytes) record = NULL;
        G_GNUC_UNUSED g_autoptr(GBytes) file = gesso_tile_finder_read(finder, get_name(tiles, i), &record, NULL);
        G_GNUC_UNUSED g_autoptr(GessoTileContent) content =
            record && gesso_tile_record_check(record, NULL) ? NULL : gesso_tile_load(tile);
    }
}

void gesso_level_read_ground_files(const GessoLevel *level, const GessoLevel *earlier)
{
    for (const GessoEntity *const *entity = gesso_level_list(level, GESSO_ENTITY_TERRAIN); *entity; entity++) {
        if (gesso_entity_get_map_relief(*entity))
            gesso_height_map_wait(gesso_entity_get_map_relief(*entity), NULL);
        read_tiles(*entity, earlier ? gesso_level_find(earlier, (*entity)->id) : NULL);
    }
}

bool gesso_ground_check_whole(const GessoEntity *terrain, GessoDiagnostics *problems)
{
    const GessoRelief *map = gesso_entity_get_map_relief(terrain);
    read_tiles(terrain, NULL);
    g_autoptr(GArray) lost = gesso_terrain_list_lost_tiles(gesso_entity_get_terrain(terrain));
    g_autofree char *subject = gesso_entity_describe(terrain);
    if (*gesso_entity_get_text(terrain, "file") && !(map && gesso_height_map_wait(map, NULL)))
        gesso_diagnostics_error(problems, (GessoPlace){0}, "the height map of %s cannot be read; mend that first",
                                subject);
    else if (lost->len > 0)
        gesso_diagnostics_error(problems, (GessoPlace){0},
                                "%s has tiles that are lost; bring them back, or discard them, first", subject);
    else
        return true;
    return false;
}

GArray *gesso_terrain_list_lost_tiles(const GessoTerrain *terrain)
{
    GArray *tiles = gesso_terrain_list_changes(terrain, NULL);
    guint count = 0;
    for (guint i = 0; i < tiles->len; i++)
        if (gesso_tile_is_lost(g_array_index(tiles, GessoPlacedTile, i).tile))
            g_array_index(tiles, GessoPlacedTile, count++) = g_array_index(tiles, GessoPlacedTile, i);
    return g_array_set_size(tiles, count);
}

static char *explain_loss(const char *owner, GessoChecksum name)
{
    g_autoptr(GessoTileFinder) finder = gesso_tile_finder_new(owner);
    g_autoptr(GessoDiagnostics) reasons = gesso_diagnostics_new();
    g_autoptr(GBytes) record = NULL;
    G_GNUC_UNUSED g_autoptr(GBytes) file = gesso_tile_finder_read(finder, name, &record, reasons);
    if (record)
        gesso_tile_record_check(record, reasons);
    const GessoDiagnostic *reason = gesso_diagnostics_get_first_error(reasons);
    g_autofree char *home = gesso_tiles_get_home(owner);
    g_autofree char *path = gesso_tile_path_in(home, name);
    g_autofree char *shown = gesso_path_for_display(reason && reason->place.file ? reason->place.file : path);
    if (reason)
        return g_strdup_printf("the tile file '%s' cannot be used (%s)", shown, reason->message);
    return g_strdup_printf("the tile file '%s' is missing", shown);
}

static char *describe_span(float corner, float spacing, int place, int samples)
{
    const float from = corner + spacing * (float)(place * GESSO_TILE_SIDE);
    const float to = corner + spacing * (float)MIN((place + 1) * GESSO_TILE_SIDE, samples - 1);
    return g_strdup_printf("%ld to %ld m", lroundf(from), lroundf(to));
}

void gesso_ground_check_files(const GessoEntity *terrain, GessoFindings *findings)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    if (gesso_entity_get_map_relief(terrain))
        gesso_height_map_check(gesso_entity_get_map_relief(terrain), problems);
    gesso_findings_adopt(findings, terrain, problems);
    const GessoTerrainGrid *grid = gesso_terrain_get_grid(gesso_entity_get_terrain(terrain));
    g_autoptr(GArray) lost = gesso_terrain_list_lost_tiles(gesso_entity_get_terrain(terrain));
    for (guint i = 0; i < MIN(lost->len, MOST_NAMED); i++) {
        const GessoPlacedTile *placed = &g_array_index(lost, GessoPlacedTile, i);
        g_autofree char *loss = explain_loss(gesso_entity_get_tile_owner(terrain), get_name(lost, i));
        g_autofree char *xs = describe_span(grid->corner.x, grid->spacing, placed->column, grid->width);
        g_autofree char *zs = describe_span(grid->corner.z, grid->spacing, placed->row, grid->depth);
        gesso_findings_error(findings, terrain,
                             "%s, so the ground at x %s, z %s shows without its sculpting and paint; bring the file "
                             "back, or use Terrain > Discard Lost Tiles, or 'gesso-cli terrain --discard-lost'",
                             loss, xs, zs);
    }
    if (lost->len > MOST_NAMED)
        gesso_findings_error(findings, terrain, "%u of its tiles in all are missing or damaged", lost->len);
}

static void warn_of_strays(const GessoEntity *entity, GessoFindings *findings)
{
    g_autoptr(GArray) tiles = gesso_terrain_list_changes(gesso_entity_get_terrain(entity), NULL);
    g_autofree char *home = gesso_tiles_get_home(gesso_entity_get_tile_owner(entity));
    guint count = 0;
    for (guint i = 0; i < tiles->len; i++) {
        const bool is_lost = gesso_tile_is_lost(g_array_index(tiles, GessoPlacedTile, i).tile);
        g_autoptr(GBytes) file = is_lost ? NULL : gesso_tile_read_in(home, get_name(tiles, i), NULL, NULL);
        count += !is_lost && !file;
    }
    g_autofree char *shown = gesso_path_for_display(home);
    if (count > 0)
        gesso_findings_warning(
            findings, entity,
            "'%s' lacks a sound copy of %u of its tiles, which were found elsewhere on this machine; "
            "save the level, or run 'gesso-cli terrain' on it, to copy them there",
            shown, count);
}

void gesso_level_warn_of_stray_tiles(const GessoLevel *level, GessoFindings *findings)
{
    for (const GessoEntity *const *entity = gesso_level_list(level, GESSO_ENTITY_TERRAIN); *entity; entity++)
        warn_of_strays(*entity, findings);
}
