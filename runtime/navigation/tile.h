/* Takes Detour's tiles apart, checks them and puts them together. Private to runtime/navigation. */
#pragma once

#include "runtime/navigation/mesh.h"
#include "runtime/navigation/tile-format.h"

/* RecastDemo's. */
enum { GESSO_NAV_WALK_FLAG = 1, GESSO_NAV_JUMP_FLAG = 8, GESSO_NAV_JUMP_AREA = 5, GESSO_NAV_FIRST_COSTLY_AREA = 6 };

typedef struct {
    GessoTileHeader header;
    const vec3s *vertices;
    const GessoTilePolygon *polygons;
    const GessoTileLink *links;
    const GessoTileDetail *details;
    const vec3s *detail_vertices;
    const GessoTileTriangle *detail_triangles;
    const GessoTileNode *nodes;
    const GessoTileJump *jumps;
} GessoTileParts;

/* Points into `data`, which is aligned to 4 bytes. False unless it is as long as its header says, where each of its
 * links takes `link_size` bytes. */
bool gesso_tile_open(const void *data, size_t size, size_t link_size, GessoTileParts *tile);
const char *gesso_tile_find_fault(const GessoTileParts *tile); /* Static. NULL if Detour can be trusted with it. */
GBytes *gesso_tile_pack(const GessoTileParts *tile);           /* With room for its links, which Detour makes. */

/* A copy of a tile that has no jumps, with those that start in it, and room for those that land in it. */
GBytes *gesso_tile_add_jumps(GBytes *bytes, const GessoNavJump *jumps, size_t count, size_t landings);
GBytes *gesso_tile_switch_off(GBytes *bytes, uint32_t polygon); /* Takes `bytes`. Detour passes over it then. */

void gesso_tile_get_triangle(const GessoTileParts *tile, uint32_t polygon, uint32_t index, vec3s corners[3]);

/* A cost lies in the 11 flags that RecastDemo leaves free: 4 bits of exponent and 7 of fraction. */
uint16_t gesso_tile_encode_cost(float cost);
float gesso_tile_get_cost(const GessoTileParts *tile, uint32_t polygon);
