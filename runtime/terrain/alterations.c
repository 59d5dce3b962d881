#include "runtime/terrain/alterations.h"

#include <math.h>

const char *gesso_crater_find_fault(GessoCrater crater)
{
    if (!isfinite(crater.x) || !isfinite(crater.z))
        return "a crater's place must be finite";
    if (!(crater.radius > 0 && crater.radius <= GESSO_WIDEST_CRATER))
        return "a crater's radius must be above 0, and at most " G_STRINGIFY(GESSO_WIDEST_CRATER) " m";
    if (!(fabsf(crater.depth) <= GESSO_DEEPEST_CRATER))
        return "a crater's depth must be at most " G_STRINGIFY(GESSO_DEEPEST_CRATER) " m, either way";
    return NULL;
}

GessoSampleArea gesso_crater_find_area(GessoCrater crater, const GessoTerrain *terrain)
{
    const float reach = (float)GESSO_CRATER_REACH * crater.radius;
    const float min[3] = {crater.x - reach, 0, crater.z - reach};
    const float max[3] = {crater.x + reach, 0, crater.z + reach};
    return gesso_terrain_find_area(terrain, min, max);
}

/* In depths, at so many radii from the middle. It is level there, on the crest and at the foot of the rim. */
static double find_profile(double out)
{
    if (out < 1)
        return (1 + GESSO_CRATER_RIM_HEIGHT) * out * out * out * (5 - 3 * out * out) / 2 - 1;
    const double left = MAX((GESSO_CRATER_REACH - out) / (GESSO_CRATER_REACH - 1), 0);
    return GESSO_CRATER_RIM_HEIGHT * left * left * (3 - 2 * left);
}

static uint16_t *read_heights(const GessoTerrain *terrain, GessoSampleArea area)
{
    uint16_t *heights = g_new(uint16_t, gesso_sample_area_count(area) + 1);
    gesso_terrain_read_heights(terrain, 0, area, heights);
    return heights;
}

GessoTerrain *gesso_terrain_with_crater(const GessoTerrain *terrain, GessoCrater crater)
{
    const GessoTerrainGrid *grid = gesso_terrain_get_grid(terrain);
    const GessoSampleArea area = gesso_crater_find_area(crater, terrain);
    g_autofree uint16_t *heights = read_heights(terrain, area);
    uint16_t *height = heights;
    for (int z = area.z; z < area.z + area.depth; z++) {
        const double along = grid->corner.z + (double)grid->spacing * z - crater.z;
        for (int x = area.x; x < area.x + area.width; x++, height++) {
            const double across = grid->corner.x + (double)grid->spacing * x - crater.x;
            const double lift = crater.depth * find_profile(sqrt(across * across + along * along) / crater.radius);
            *height = (uint16_t)CLAMP(*height + lift / grid->step + 0.5, 0, UINT16_MAX);
        }
    }
    return gesso_terrain_with_heights(terrain, area, heights);
}

static GessoTerrain *carry_by_samples(const GessoTerrain *altered, const GessoTerrain *earlier,
                                      const GessoTerrain *later, GessoSampleArea area)
{
    g_autofree uint16_t *after = read_heights(altered, area);
    g_autofree uint16_t *before = read_heights(earlier, area);
    g_autofree uint16_t *heights = read_heights(later, area);
    const double scale = (double)gesso_terrain_get_grid(earlier)->step / gesso_terrain_get_grid(later)->step;
    for (size_t i = 0; i < gesso_sample_area_count(area); i++)
        heights[i] = (uint16_t)CLAMP(heights[i] + scale * (after[i] - before[i]) + 0.5, 0, UINT16_MAX);
    return gesso_terrain_with_heights(later, area, heights);
}

GessoTerrain *gesso_terrain_carry_alterations(const GessoTerrain *altered, const GessoTerrain *earlier,
                                              GessoTerrain *later)
{
    const GessoTerrainGrid *was = gesso_terrain_get_grid(earlier);
    const GessoTerrainGrid *is = gesso_terrain_get_grid(later);
    GessoTerrain *carried = gesso_terrain_ref(later);
    if (was->width != is->width || was->depth != is->depth)
        return carried;
    g_autoptr(GArray) tiles = gesso_terrain_list_changes(altered, earlier);
    for (guint i = 0; i < tiles->len; i++) {
        const GessoPlacedTile *tile = &g_array_index(tiles, GessoPlacedTile, i);
        const GessoSampleArea area = {tile->column * GESSO_TILE_SIDE, tile->row * GESSO_TILE_SIDE, GESSO_TILE_SIDE,
                                      GESSO_TILE_SIDE};
        const bool is_as_it_was =
            was->step == is->step && gesso_terrain_get_key(earlier, area) == gesso_terrain_get_key(later, area);
        g_autoptr(GessoTerrain) so_far = carried;
        carried =
            is_as_it_was ? gesso_terrain_with_tiles(so_far, tile, 1) : carry_by_samples(altered, earlier, so_far, area);
    }
    return carried;
}
