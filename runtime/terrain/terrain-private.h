/* Private to this folder. */
#pragma once

#include "runtime/terrain/pieces.h"
#include "runtime/terrain/terrain.h"

#define GESSO_MOST_TILES_ALONG ((GESSO_TERRAIN_MOST_SAMPLES + GESSO_TILE_SIDE - 1) / GESSO_TILE_SIDE)

/* Terrains share their rows, so an edit copies only those that it touches. */
typedef struct {
    GessoTile *tiles[GESSO_MOST_TILES_ALONG];
} GessoTileRow;

struct GessoTerrain {
    GessoTerrainGrid grid;
    GessoRelief *relief;
    GessoTileRow *rows[GESSO_MOST_TILES_ALONG]; /* NULL for one with no tiles. */
};

static inline GessoSquares gesso_terrain_get_squares(const GessoTerrain *terrain, int level)
{
    return (GessoSquares){level, terrain->grid.width - 1, terrain->grid.depth - 1, GESSO_TILE_SIDE};
}
