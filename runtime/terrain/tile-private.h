/* Private to this folder. */
#pragma once

#include "runtime/terrain/tile.h"

#define GESSO_SKETCH_LEVEL 4

/* A tile's samples of GESSO_SKETCH_LEVEL alone. It is so small that it stays in memory when the tile has long gone, so
 * a view of the whole map does not fetch every tile again. A reference; NULL if the tile is lost. */
GessoTileContent *gesso_tile_load_sketch(const GessoTile *tile);
