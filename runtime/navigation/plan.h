/* Lays a grid of tiles over a level, and notes what goes into each. Private to runtime/navigation. */
#pragma once

#include "runtime/navigation/mesh-private.h"
#include "runtime/navigation/recipe.h"

typedef struct {
    const GessoGeometry *geometry;
    const GessoEntity *agent;
    GessoNavRecipe recipe;
    GArray *zones;    /* Of GessoNavZone: bounds first, then areas, then blockers. */
    GPtrArray *links; /* Entities. */
    uint64_t key;     /* Of all that goes into the mesh; 0 with no plots. */
    bool has_bounds, has_terrain;
    float wade_line;
    vec3s min, max;                  /* Solids outside play no part. */
    uint16_t flags[GESSO_NAV_AREAS]; /* Of the polygons of each area. */
    GessoNavGrid grid;               /* Without bytes. It has no plots if nothing lies within the bounds. */
} GessoNavPlan;

/* False with an error, before any large allocation, if the agent or the level is refused. Clear it either way. */
bool gesso_nav_plan_make(GessoNavPlan *plan, const GessoGeometry *geometry, const GessoEntity *agent,
                         GessoFindings *findings);
GessoBounds gesso_nav_plan_measure_plot(const GessoNavPlan *plan, const GessoNavPlot *plot); /* With its border. */
bool gesso_nav_plan_takes(const GessoNavPlan *plan, const GessoSolid *solid);
void gesso_nav_plan_clear(GessoNavPlan *plan);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GessoNavPlan, gesso_nav_plan_clear)
