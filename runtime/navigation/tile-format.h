/* The records of a Detour tile, version 7, as they lie in memory and in files. The shim holds them to Detour's own.
 * Private to runtime/navigation; C++ may include it. */
#pragma once

#include <stdint.h>

enum {
    GESSO_TILE_MAGIC = 'D' << 24 | 'N' << 16 | 'A' << 8 | 'V',
    GESSO_TILE_VERSION = 7,
    GESSO_TILE_CORNERS = 6,
    GESSO_TILE_BORDER = 0x8000, /* In `neighbours`, with a side: 0 is +X, 2 is +Z, 4 is -X and 6 is -Z. */
    GESSO_TILE_AREA_MASK = 0x3f,
    GESSO_TILE_JUMP = 0x40, /* In `area`. */
    GESSO_TILE_REFERENCE_BITS = 22,

    /* Gesso's `user`: three letters and a version. It tells that the upper flags of a polygon are its cost. */
    GESSO_TILE_MAKER = 'G' << 24 | 'S' << 16 | 'O' << 8,
    GESSO_TILE_MAKER_VERSION = 1,
};

#define GESSO_TILE_NO_LINK UINT32_MAX

typedef struct {
    float origin[3];
    float tile_width, tile_depth;
    int32_t most_tiles, most_polygons;
} GessoTileLayout;

typedef struct {
    int32_t magic, version;
    int32_t x, z, layer;
    uint32_t user;
    int32_t polygons, vertices, links, details, detail_vertices, detail_triangles, nodes, jumps;
    int32_t first_jump; /* The polygons before it are ground. */
    float height, radius, climb;
    float min[3], max[3];
    float node_scale;
} GessoTileHeader;

typedef struct {
    uint32_t first_link;
    uint16_t vertices[GESSO_TILE_CORNERS];
    uint16_t neighbours[GESSO_TILE_CORNERS]; /* 0 for none; else from 1, or GESSO_TILE_BORDER. */
    uint16_t flags;
    uint8_t corners, area;
} GessoTilePolygon;

typedef struct {
    uint32_t reference, next;
    uint8_t edge, side, from, to;
} GessoTileLink;

/* The triangles that give a polygon its heights. Their indices count its own corners first. */
typedef struct {
    uint32_t first_vertex, first_triangle;
    uint8_t vertices, triangles;
} GessoTileDetail;

typedef struct {
    uint8_t vertices[3];
    uint8_t outer_edges;
} GessoTileTriangle;

typedef struct {
    uint16_t min[3], max[3];
    int32_t index; /* Of a polygon; or, negated, how many nodes to skip. */
} GessoTileNode;

typedef struct {
    float ends[2][3];
    float radius;
    uint16_t polygon;
    uint8_t is_two_way;
    uint8_t side; /* Of the tile, where it lands; 255 within it. */
    uint32_t user;
} GessoTileJump;
