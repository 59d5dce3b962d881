/* A level's fixed solids as convex shapes, found through its own search trees, so that a run needs none of its own. */
#pragma once

#include "runtime/level/geometry.h"
#include "runtime/physics/convex.h"

/* Of a box, a ramp or a sphere. One that a group has squashed is taken for a sphere of its mean radius. */
GessoConvex gesso_convex_of_solid(const GessoSolid *solid);

typedef void (*GessoObstacleFunc)(const GessoConvex *obstacle, void *data);

/* Those whose surfaces may reach into `extent`: each block-out shape as a whole, and a model by its triangles. */
void gesso_obstacles_visit(const GessoGeometry *geometry, GessoExtent extent, GessoObstacleFunc visit, void *data);

typedef struct {
    const GessoConvex *shape;
    GessoVector move;
    double distance; /* As gesso_convex_sweep takes it. */
    double too_deep; /* What the shape is already at this distance from, or nearer, does not stop it. */
} GessoSweep;

bool gesso_sweep_try(const GessoSweep *sweep, const GessoConvex *obstacle, GessoImpact *impact);
bool gesso_obstacles_sweep(const GessoGeometry *geometry, const GessoSweep *sweep, GessoImpact *impact);
