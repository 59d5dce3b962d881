/* Ground that is given by a grid of heights: a relief, and the tiles that have been sculpted and painted over it.
 * A terrain does not change, so any thread may read it. An edit makes another, which shares all the tiles that it left
 * alone, and so costs the same on a map of any size.
 *
 * Its surface is two flat triangles for each cell, which meet on the line from sample (x, z) to (x + 1, z + 1). What is
 * drawn up close, what collides and what is walked on are all this surface. */
#pragma once

#include "runtime/terrain/relief.h"
#include "runtime/terrain/tile.h"

#include <cglm/struct/vec3.h>

#define GESSO_TERRAIN_MOST_LAYERS 16

/* A terrain is neither turned nor tilted. */
typedef struct {
    vec3s corner;     /* Where sample (0, 0) is if its value is 0. */
    float spacing;    /* Metres between samples. */
    float step;       /* Metres for each unit of a sample's value. */
    int width, depth; /* In samples. */
} GessoTerrainGrid;

typedef struct {
    int column, row;
    GessoTile *tile; /* NULL for one with nothing on it. */
} GessoPlacedTile;

typedef struct GessoTerrain GessoTerrain;

/* `middle` is the middle of the map, at the height of a sample of 0. `size` is metres along the longer side, and `rise`
 * from a sample of 0 to one of 65535. */
GessoTerrain *gesso_terrain_new(GessoRelief *relief, vec3s middle, float size, float rise);
GessoTerrain *gesso_terrain_ref(GessoTerrain *terrain);
void gesso_terrain_unref(GessoTerrain *terrain);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoTerrain, gesso_terrain_unref)

const GessoTerrainGrid *gesso_terrain_get_grid(const GessoTerrain *terrain);
GessoRelief *gesso_terrain_get_relief(const GessoTerrain *terrain);

/* ---- Samples. An area may reach past the edges. These wait for what is not in memory. */

void gesso_terrain_read_heights(const GessoTerrain *terrain, int level, GessoSampleArea area, uint16_t *heights);
/* `weights` gets a byte for each of the `count` paints at each sample, sample by sample. False if all are 0. */
bool gesso_terrain_read_paint(const GessoTerrain *terrain, int level, GessoSampleArea area, const uint32_t *keys,
                              size_t count, uint8_t *weights);

/* It differs if the heights or paint in that area of level 0 may, and reads nothing. With only stored tiles there, it
 * is the same in every process. It does not depend on where the terrain is. */
uint64_t gesso_terrain_get_key(const GessoTerrain *terrain, GessoSampleArea area);

/* ---- Edits. Each gives a new reference. Samples past the edges are passed over, and a lost tile is left as it is. */

GessoTerrain *gesso_terrain_with_heights(const GessoTerrain *terrain, GessoSampleArea area, const uint16_t *heights);
/* `weights` is as gesso_terrain_read_paint gives it. Any other paint in that area is taken off. */
GessoTerrain *gesso_terrain_with_paint(const GessoTerrain *terrain, GessoSampleArea area, const uint32_t *keys,
                                       size_t count, const uint8_t *weights);
GessoTerrain *gesso_terrain_with_tiles(const GessoTerrain *terrain, const GessoPlacedTile *tiles, size_t count);

GessoTile *gesso_terrain_get_tile(const GessoTerrain *terrain, int column, int row); /* Borrowed, or NULL. */
/* The GessoPlacedTile of `terrain`, borrowed from it, that are not those of `earlier`; with none, all that it has. */
GArray *gesso_terrain_list_changes(const GessoTerrain *terrain, const GessoTerrain *earlier);
