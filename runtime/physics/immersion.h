/* How much of a shape lies beneath a flat surface. */
#pragma once

#include "runtime/physics/convex.h"

typedef struct {
    double volume;
    GessoVector middle; /* Of that volume, if there is any. */
} GessoImmersion;

/* Of a hull or a sphere, below the plane through `point` with the unit normal `up`. */
GessoImmersion gesso_convex_immerse(const GessoConvex *shape, GessoVector point, GessoVector up);
double gesso_convex_find_volume(const GessoConvex *shape);
