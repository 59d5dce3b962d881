/* A terrain's heights under one tile of a bake. Private to runtime/navigation. */
#pragma once

#include "runtime/level/terrains.h"
#include "runtime/navigation/plan.h"

typedef struct {
    GessoTerrainGrid
        grid; /* With the spacing of these samples: some are left out where they are far finer than cells. */
    GessoSampleArea area; /* Empty if the terrain lies elsewhere. */
    uint16_t *samples;
} GessoNavRelief;

GessoNavRelief gesso_nav_relief_read(const GessoNavPlan *plan, const GessoNavPlot *plot, const GessoSolid *ground);
void gesso_nav_relief_clear(GessoNavRelief *relief);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GessoNavRelief, gesso_nav_relief_clear)

void gesso_nav_relief_measure(const GessoNavRelief *relief, float *low, float *high);

/* False past its edges. `steepness` is the square of the rise over the run. */
bool gesso_nav_relief_find(const GessoNavRelief *relief, double x, double z, double *height, double *steepness);
