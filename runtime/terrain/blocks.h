/* Squares of a terrain's finished heights, which questions about its surface read. Private to this folder. */
#pragma once

#include "runtime/terrain/terrain.h"

#define GESSO_BLOCK_CELLS 32 /* Along a side. */

typedef struct {
    uint16_t least, most;
    uint16_t heights[GESSO_BLOCK_CELLS + 1][GESSO_BLOCK_CELLS + 1]; /* By z, then x. */
} GessoHeightBlock;

GBytes *gesso_terrain_get_block(const GessoTerrain *terrain, int column, int row); /* Holds a GessoHeightBlock. */

/* One of a cell's triangles, as a plane over the cell: its value at the cell's first corner, and its rise across it. */
typedef struct {
    double base, across, along;
} GessoFacet;

/* `x` and `z` are of a cell on the map that `block` holds. The first triangle is that nearer +X. */
GessoFacet gesso_height_block_get_facet(const GessoHeightBlock *block, int x, int z, bool is_first);
vec3s gesso_facet_get_normal(GessoFacet facet, const GessoTerrainGrid *grid);
