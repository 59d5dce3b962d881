#include "runtime/navigation/relief.h"

GessoNavRelief gesso_nav_relief_read(const GessoNavPlan *plan, const GessoNavPlot *plot, const GessoSolid *ground)
{
    const GessoBounds box = gesso_nav_plan_measure_plot(plan, plot);
    GessoNavRelief relief = {*gesso_terrain_get_grid(ground->terrain), .samples = NULL};
    if (ground->collides)
        relief.area = gesso_terrain_find_area(ground->terrain, box.min, box.max);
    if (gesso_sample_area_is_empty(relief.area))
        return relief;
    int level = 0;
    for (; 4 * relief.grid.spacing < plan->recipe.cell_size && level + 1 < GESSO_TERRAIN_LEVELS; level++) {
        const GessoSampleArea fine = relief.area;
        relief.area = (GessoSampleArea){fine.x / 2, fine.z / 2, (fine.x + fine.width) / 2 - fine.x / 2 + 1,
                                        (fine.z + fine.depth) / 2 - fine.z / 2 + 1};
        relief.grid.spacing *= 2;
    }
    /* One more, so that they can be hashed in pairs. */
    relief.samples = g_new0(uint16_t, gesso_sample_area_count(relief.area) + 1);
    gesso_terrain_read_heights(ground->terrain, level, relief.area, relief.samples);
    return relief;
}

void gesso_nav_relief_clear(GessoNavRelief *relief)
{
    g_clear_pointer(&relief->samples, g_free);
}

void gesso_nav_relief_measure(const GessoNavRelief *relief, float *low, float *high)
{
    uint16_t least = UINT16_MAX, most = 0;
    for (size_t i = 0; i < gesso_sample_area_count(relief->area); i++) {
        least = MIN(least, relief->samples[i]);
        most = MAX(most, relief->samples[i]);
    }
    *low = relief->grid.corner.y + relief->grid.step * (float)least;
    *high = relief->grid.corner.y + relief->grid.step * (float)most;
}

bool gesso_nav_relief_find(const GessoNavRelief *relief, double x, double z, double *height, double *steepness)
{
    const GessoTerrainGrid *grid = &relief->grid;
    const GessoSampleArea area = relief->area;
    const double pace = 1.0 / grid->spacing;
    x = (x - grid->corner.x) * pace - area.x;
    z = (z - grid->corner.z) * pace - area.z;
    if (!(x >= 0 && z >= 0 && x < area.width - 1 && z < area.depth - 1))
        return false;
    const uint16_t *near = relief->samples + (size_t)z * (size_t)area.width + (size_t)x, *far = near + area.width;
    x -= (int)x;
    z -= (int)z;
    const double across = x >= z ? near[1] - near[0] : far[1] - far[0];
    const double along = x >= z ? far[1] - near[1] : far[0] - near[0];
    *height = grid->corner.y + grid->step * (near[0] + across * x + along * z);
    *steepness = (across * across + along * along) * (grid->step * pace) * (grid->step * pace);
    return true;
}
