/* Turns the solids of a tile into columns of spans for Recast. Recast's own rasteriser knows only surfaces, so it would
 * find ground inside a box; this one fills convex solids, and gives the same in any order. Private to
 * runtime/navigation. */
#pragma once

#include "runtime/navigation/plan.h"

typedef struct GessoNavRasteriser GessoNavRasteriser; /* For one thread. */

GessoNavRasteriser *gesso_nav_rasteriser_new(const GessoNavPlan *plan); /* Borrows it. */
void gesso_nav_rasteriser_free(GessoNavRasteriser *rasteriser);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoNavRasteriser, gesso_nav_rasteriser_free)

/* Of that plot of the plan's grid, with the area of each span. Borrowed until the next call. */
const GessoNavField *gesso_nav_rasteriser_run(GessoNavRasteriser *rasteriser, int plot);

/* The lowest ground that has too many floors below it to get a mesh. */
bool gesso_nav_field_find_lost_floor(const GessoNavField *field, vec3s *point);
