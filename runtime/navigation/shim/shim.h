/* Recast and Detour, whose headers are C++, for C. Private to runtime/navigation. */
#pragma once

#include "runtime/navigation/tile-format.h"

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { GESSO_SPAN_CLOSED = 0, GESSO_SPAN_GROUND = 63 }; /* Areas. Those between are kept; ground becomes Detour's 0. */

enum { GESSO_SMALLEST_ISLAND_CELLS = 8 * 8 }; /* As in RecastDemo. */

/* A solid stretch of a column, in cells. */
typedef struct {
    uint16_t bottom, top;
    uint16_t footing; /* The top of the highest gentle face in it, or 0. */
    uint8_t area;
    uint32_t next; /* The one above, or 0. */
} GessoNavSpan;

/* An agent's measures, in metres and degrees, and in cells. */
typedef struct {
    float radius, height, climb, slope;
    float cell_size, cell_height;
    int radius_cells, height_cells, climb_cells;
    int border_cells; /* What a tile must see of its neighbours. */
} GessoNavRecipe;

/* The columns of one tile and its border. */
typedef struct {
    GessoNavRecipe recipe;
    int x, z;              /* Of the tile. */
    int tile_cells;        /* Along a side, without the border. */
    int side;              /* With it. */
    int floor;             /* The height of the spans' 0, in cells. */
    const uint16_t *flags; /* Of the polygons of each area. */
    uint32_t *columns;     /* The lowest span of each, or 0. Along X, then Z. */
    GessoNavSpan *spans;   /* The first is not used. */
    uint32_t span_count;
    bool is_flat; /* Every column is like the first, which alone need be there: one span of ground. */
} GessoNavField;

/* The tile's bytes, for free(). NULL with a `size` of 0 if it has no ground, or of -1 if Recast fails. */
void *gesso_recast_build_tile(const GessoNavField *field, int *size);
/* Likewise, for a flat field: one square. */
void *gesso_recast_build_flat_tile(const GessoNavField *field, int *size);

/* A polygon as large as its tile. Its corners run from the least X and Z, first along Z. */
typedef struct {
    uint16_t heights[4];
    uint8_t area;
    const float *points; /* Of its detail, in metres and beginning with its corners; or NULL. */
    const GessoTileTriangle *triangles;
    int point_count, triangle_count;
} GessoNavSquare;

void *gesso_recast_build_square_tile(const GessoNavField *field, const GessoNavSquare *square, int *size);

struct dtNavMesh;

struct dtNavMesh *gesso_detour_new(const GessoTileLayout *layout); /* NULL on failure. */
void gesso_detour_free(struct dtNavMesh *mesh);
/* Borrows `tile`, and writes its links there. Returns the reference of its first polygon, or 0. */
uint32_t gesso_detour_add_tile(struct dtNavMesh *mesh, void *tile, size_t size);
/* Joins that end of a jump to the ground, unless Detour has: it looks no further than the next tile. */
void gesso_detour_join(struct dtNavMesh *mesh, uint32_t jump, int end, uint32_t ground, bool can_enter);

#ifdef __cplusplus
}
#endif
