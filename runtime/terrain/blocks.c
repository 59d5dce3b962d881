#include "runtime/terrain/blocks.h"

#include "resources/core/hash.h"
#include "runtime/terrain/page-cache.h"

enum { SIDE = GESSO_BLOCK_CELLS + 1 };

GBytes *gesso_terrain_get_block(const GessoTerrain *terrain, int column, int row)
{
    const GessoSampleArea area = {column * GESSO_BLOCK_CELLS, row * GESSO_BLOCK_CELLS, SIDE, SIDE};
    const uint64_t place = UINT64_C(1) << 63 | (uint64_t)column << 24 | (uint64_t)row; /* No page's has that bit. */
    const uint64_t key = gesso_hash_number(gesso_terrain_get_key(terrain, area), place);
    GBytes *bytes = gesso_page_cache_find(key);
    if (bytes)
        return bytes;
    GessoHeightBlock *block = g_new(GessoHeightBlock, 1);
    gesso_terrain_read_heights(terrain, 0, area, (uint16_t *)block->heights);
    block->least = UINT16_MAX;
    block->most = 0;
    for (int z = 0; z < SIDE; z++) {
        for (int x = 0; x < SIDE; x++) {
            block->least = MIN(block->least, block->heights[z][x]);
            block->most = MAX(block->most, block->heights[z][x]);
        }
    }
    bytes = g_bytes_new_take(block, sizeof *block);
    /* Reading may have found a tile to be lost, which changes the key. */
    gesso_page_cache_add(gesso_hash_number(gesso_terrain_get_key(terrain, area), place), bytes, sizeof *block);
    return bytes;
}

GessoFacet gesso_height_block_get_facet(const GessoHeightBlock *block, int x, int z, bool is_first)
{
    const uint16_t *near = &block->heights[z % GESSO_BLOCK_CELLS][x % GESSO_BLOCK_CELLS];
    const uint16_t *far = &block->heights[z % GESSO_BLOCK_CELLS + 1][x % GESSO_BLOCK_CELLS];
    return is_first ? (GessoFacet){near[0], near[1] - near[0], far[1] - near[1]}
                    : (GessoFacet){near[0], far[1] - far[0], far[0] - near[0]};
}

vec3s gesso_facet_get_normal(GessoFacet facet, const GessoTerrainGrid *grid)
{
    const double steepness = (double)grid->step / grid->spacing;
    return glms_vec3_normalize((vec3s){{(float)(-facet.across * steepness), 1, (float)(-facet.along * steepness)}});
}
