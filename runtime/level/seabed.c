#include "runtime/level/seabed.h"

#include "resources/core/serial.h"

static int count_samples(int fine, int level)
{
    return (fine - 2 + (1 << level)) / (1 << level) + 1;
}

static void read_area(GessoSeabed *seabed, GessoSampleArea area)
{
    const GessoTerrainGrid *grid = &seabed->grid;
    area = gesso_sample_area_intersect(area, (GessoSampleArea){0, 0, grid->width, grid->depth});
    if (gesso_sample_area_is_empty(area))
        return;
    g_autofree uint16_t *heights = g_new(uint16_t, gesso_sample_area_count(area));
    gesso_terrain_read_heights(seabed->terrain, seabed->level, area, heights);
    for (size_t z = 0; z < (size_t)area.depth; z++)
        memcpy(seabed->heights + (area.z + z) * grid->width + area.x, heights + z * area.width,
               area.width * sizeof *heights);
}

static void read_changes(GessoSeabed *seabed, const GessoSeabed *earlier)
{
    const int side = GESSO_TILE_SIDE >> seabed->level;
    g_autoptr(GArray) changes = gesso_terrain_list_changes(seabed->terrain, earlier->terrain);
    for (guint i = 0; i < changes->len; i++) {
        const GessoPlacedTile *tile = &g_array_index(changes, GessoPlacedTile, i);
        read_area(seabed, (GessoSampleArea){tile->column * side, tile->row * side, side + 1, side + 1});
    }
}

static uint64_t get_relief_key(const GessoTerrain *terrain)
{
    return gesso_relief_get_key(gesso_terrain_get_relief(terrain));
}

GessoSeabed *gesso_seabed_new(GessoTerrain *terrain, GessoSeabed *earlier)
{
    if (earlier && earlier->terrain == terrain)
        return g_atomic_rc_box_acquire(earlier);
    GessoTerrainGrid grid = *gesso_terrain_get_grid(terrain);
    int level = 0;
    while (count_samples(MAX(grid.width, grid.depth), level) > GESSO_SEABED_SIDE)
        level++;
    grid.width = count_samples(grid.width, level);
    grid.depth = count_samples(grid.depth, level);
    grid.spacing *= (float)(1 << level);

    const size_t size = sizeof(uint16_t) * grid.width * grid.depth;
    GessoSeabed *seabed = g_atomic_rc_box_alloc0(sizeof *seabed + size);
    *seabed = (GessoSeabed){gesso_next_serial(), gesso_terrain_ref(terrain), level, grid};
    if (earlier && get_relief_key(earlier->terrain) == get_relief_key(terrain)) {
        memcpy(seabed->heights, earlier->heights, size);
        read_changes(seabed, earlier);
    } else {
        read_area(seabed, (GessoSampleArea){0, 0, grid.width, grid.depth});
    }
    return seabed;
}

static void clear_seabed(gpointer data)
{
    gesso_terrain_unref(((GessoSeabed *)data)->terrain);
}

void gesso_seabed_unref(GessoSeabed *seabed)
{
    g_atomic_rc_box_release_full(seabed, clear_seabed);
}

static double mix(double from, double to, double share)
{
    return from + (to - from) * share;
}

double gesso_seabed_find_depth(const GessoSeabed *seabed, double sea_level, double x, double z)
{
    const GessoTerrainGrid *grid = &seabed->grid;
    const double place[] = {(x - grid->corner.x) / grid->spacing, (z - grid->corner.z) / grid->spacing};
    const double inside[] = {fmin(fmax(place[0], 0), grid->width - 1), fmin(fmax(place[1], 0), grid->depth - 1)};
    const int column = MIN((int)inside[0], grid->width - 2);
    const int row = MIN((int)inside[1], grid->depth - 2);
    const uint16_t *near = &seabed->heights[row * grid->width + column];
    const uint16_t *far = near + grid->width;
    const double value =
        mix(mix(near[0], near[1], inside[0] - column), mix(far[0], far[1], inside[0] - column), inside[1] - row);
    const double outside = hypot(place[0] - inside[0], place[1] - inside[1]) * grid->spacing;
    return fmax(sea_level - grid->corner.y - grid->step * value, 0) + GESSO_SEABED_FALLING * outside;
}
