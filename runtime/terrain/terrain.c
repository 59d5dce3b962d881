/* A terrain's table of tiles. */
#include "resources/core/hash.h"
#include "runtime/terrain/terrain-private.h"

GessoTerrain *gesso_terrain_new(GessoRelief *relief, vec3s middle, float size, float rise)
{
    const GessoSampleArea whole = gesso_relief_get_area(relief);
    const float spacing = size / (float)(MAX(whole.width, whole.depth) - 1);
    const vec3s half = {{spacing * (float)(whole.width - 1) / 2, 0, spacing * (float)(whole.depth - 1) / 2}};
    GessoTerrain *terrain = g_atomic_rc_box_new0(GessoTerrain);
    terrain->grid =
        (GessoTerrainGrid){glms_vec3_sub(middle, half), spacing, rise / UINT16_MAX, whole.width, whole.depth};
    terrain->relief = gesso_relief_ref(relief);
    return terrain;
}

GessoTerrain *gesso_terrain_ref(GessoTerrain *terrain)
{
    return g_atomic_rc_box_acquire(terrain);
}

static void clear_row(gpointer data)
{
    GessoTileRow *row = data;
    for (int column = 0; column < GESSO_MOST_TILES_ALONG; column++)
        g_clear_pointer(&row->tiles[column], gesso_tile_unref);
}

static void clear_terrain(gpointer data)
{
    GessoTerrain *terrain = data;
    for (int row = 0; row < GESSO_MOST_TILES_ALONG; row++)
        if (terrain->rows[row])
            g_atomic_rc_box_release_full(terrain->rows[row], clear_row);
    gesso_relief_unref(terrain->relief);
}

void gesso_terrain_unref(GessoTerrain *terrain)
{
    g_atomic_rc_box_release_full(terrain, clear_terrain);
}

const GessoTerrainGrid *gesso_terrain_get_grid(const GessoTerrain *terrain)
{
    return &terrain->grid;
}

GessoRelief *gesso_terrain_get_relief(const GessoTerrain *terrain)
{
    return terrain->relief;
}

static bool has_place(const GessoTerrain *terrain, int column, int row)
{
    return column >= 0 && column <= (terrain->grid.width - 1) / GESSO_TILE_SIDE && row >= 0 &&
           row <= (terrain->grid.depth - 1) / GESSO_TILE_SIDE;
}

GessoTile *gesso_terrain_get_tile(const GessoTerrain *terrain, int column, int row)
{
    return has_place(terrain, column, row) && terrain->rows[row] ? terrain->rows[row]->tiles[column] : NULL;
}

static GessoTileRow *copy_row(const GessoTileRow *row)
{
    GessoTileRow *copy = g_atomic_rc_box_new0(GessoTileRow);
    for (int column = 0; row && column < GESSO_MOST_TILES_ALONG; column++)
        copy->tiles[column] = row->tiles[column] ? gesso_tile_ref(row->tiles[column]) : NULL;
    return copy;
}

GessoTerrain *gesso_terrain_with_tiles(const GessoTerrain *terrain, const GessoPlacedTile *tiles, size_t count)
{
    GessoTerrain *made = g_atomic_rc_box_new0(GessoTerrain);
    made->grid = terrain->grid;
    made->relief = gesso_relief_ref(terrain->relief);
    for (const GessoPlacedTile *placed = tiles; count > 0; placed++, count--) {
        if (!has_place(terrain, placed->column, placed->row))
            continue;
        if (!made->rows[placed->row])
            made->rows[placed->row] = copy_row(terrain->rows[placed->row]);
        GessoTile **place = &made->rows[placed->row]->tiles[placed->column];
        g_clear_pointer(place, gesso_tile_unref);
        *place = placed->tile ? gesso_tile_ref(placed->tile) : NULL;
    }
    for (int row = 0; row < GESSO_MOST_TILES_ALONG; row++)
        if (!made->rows[row] && terrain->rows[row])
            made->rows[row] = g_atomic_rc_box_acquire(terrain->rows[row]);
    return made;
}

static uint64_t get_tile_key(const GessoTerrain *terrain, int column, int row)
{
    const GessoTile *tile = terrain ? gesso_terrain_get_tile(terrain, column, row) : NULL;
    return tile ? gesso_tile_get_key(tile) : 0;
}

GArray *gesso_terrain_list_changes(const GessoTerrain *terrain, const GessoTerrain *earlier)
{
    GArray *changes = g_array_new(FALSE, FALSE, sizeof(GessoPlacedTile));
    for (int row = 0; row < GESSO_MOST_TILES_ALONG; row++) {
        if (terrain->rows[row] == (earlier ? earlier->rows[row] : NULL))
            continue;
        for (int column = 0; column < GESSO_MOST_TILES_ALONG; column++) {
            const GessoPlacedTile placed = {column, row, gesso_terrain_get_tile(terrain, column, row)};
            if (get_tile_key(terrain, column, row) != get_tile_key(earlier, column, row))
                g_array_append_val(changes, placed);
        }
    }
    return changes;
}

static int find_tile(int sample, int count)
{
    return gesso_sample_locate(sample, 0, count) / GESSO_TILE_SIDE;
}

uint64_t gesso_terrain_get_key(const GessoTerrain *terrain, GessoSampleArea area)
{
    const GessoTerrainGrid *grid = &terrain->grid;
    const int last_column = find_tile(area.x + area.width - 1, grid->width);
    const int last_row = find_tile(area.z + area.depth - 1, grid->depth);
    uint64_t key = gesso_relief_get_key(terrain->relief);
    for (int row = find_tile(area.z, grid->depth); row <= last_row; row++)
        for (int column = find_tile(area.x, grid->width); terrain->rows[row] && column <= last_column; column++)
            if (terrain->rows[row]->tiles[column])
                key = gesso_hash_number(key + (uint64_t)(row * GESSO_MOST_TILES_ALONG + column),
                                        gesso_tile_get_key(terrain->rows[row]->tiles[column]));
    return key;
}
