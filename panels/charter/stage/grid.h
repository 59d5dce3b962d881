/* The grid, whose lines lie further apart the more of the level shows. */
#pragma once

#include "panels/charter/stage/easel.h"

float gesso_grid_choose_spacing(const GessoLens *lens, float step); /* `step` times a power of two. */

GessoMesh *gesso_grid_new_mesh(const GessoLens *lens, float step); /* In perspective: just under the plane y = 0. */
void gesso_grid_paint(GessoEasel *easel, float step);              /* In a side view: over everything. */

extern const float gesso_axis_colours[3][3];
