/* The grid, whose lines lie further apart the more of the level shows. */
#pragma once

#include "panels/charter/stage/easel.h"
#include "runtime/level/geometry.h"

float gesso_grid_choose_spacing(const GessoLens *lens, float step); /* `step` times a power of two. */

GessoMesh *gesso_grid_new_mesh(const GessoLens *lens, float step); /* In perspective: just under the plane y = 0. */

/* In perspective over a terrain, the grid is a patch that lies on the ground in the middle of the view. */
typedef struct {
    const GessoSolid *ground; /* NULL if the view is not of a terrain. */
    vec3s middle;
    float spacing; /* 0 if it is too far off to be drawn. */
} GessoGridPatch;

GessoGridPatch gesso_grid_find_patch(const GessoGeometry *geometry, const GessoLens *lens, float step);
GessoMesh *gesso_grid_patch_new_mesh(const GessoGridPatch *patch, const GessoLens *lens);

void gesso_grid_paint(GessoEasel *easel, float step); /* In a side view: over everything. */

extern const float gesso_axis_colours[3][3];
