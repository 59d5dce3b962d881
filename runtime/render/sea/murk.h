/* Whether a view is under its scene's ocean, and how the water hides things there. */
#pragma once

#include "runtime/render/sea/sea.h"
#include "runtime/render/view.h"

typedef enum { GESSO_SEA_SIDE_UNDER = -1, GESSO_SEA_SIDE_BOTH, GESSO_SEA_SIDE_ABOVE } GessoSeaSide;

GessoSeaSide gesso_view_find_sea_side(const GessoView *view); /* That its picture begins on; above, with no sea. */

/* The heights beneath which a view from the air sees ground only dimly, and not at all. */
typedef struct {
    float dim, hidden;
} GessoSeaDepths;

GessoSeaDepths gesso_view_find_sea_depths(const GessoView *view); /* Both are -INFINITY for any other view. */

vec3s gesso_ocean_get_fading(const GessoEntity *ocean); /* A metre of its water lets exp2(this) through. */

/* False unless the view is under water. A colour at `place` is then seen as colour * murk[3] + the rest of `murk`. */
bool gesso_view_find_murk(const GessoView *view, const float place[3], float murk[4]);
