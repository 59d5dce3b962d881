/* Finds the polygons that the cheapest way crosses. Private to runtime/navigation. */
#pragma once

#include "runtime/navigation/mesh-private.h"

typedef struct {
    const GessoNavPortal *portal;
    vec3s point; /* About where the way crosses it. */
} GessoNavCrossing;

/* Of GessoNavCrossing. Where there is no way, they lead to the polygon that is nearest to `to`. */
GArray *gesso_nav_search(const GessoNavMesh *mesh, const GessoNavSpot *from, const GessoNavSpot *to);
