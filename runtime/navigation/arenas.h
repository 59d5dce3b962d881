/* Where a nav-mesh is baked on a terrain that is too large to bake whole, while the level has no bounds. */
#pragma once

#include "runtime/level/geometry.h"

#define GESSO_NAV_WIDEST_WHOLE_TERRAIN 256 /* Metres. Several count by their area together. */
#define GESSO_NAV_ARENA_MARGIN 30          /* Metres. */

bool gesso_nav_has_terrain(const GessoGeometry *geometry); /* One that collides. */
bool gesso_nav_keeps_to_arenas(const GessoGeometry *geometry, const GessoEntity *agent);
/* It keeps to arenas, and has none. */
bool gesso_nav_is_only_scenery(const GessoGeometry *geometry, const GessoEntity *agent);

/* Of GessoBounds, which may overlap: one round each thing that walks or is tested, with all that it leads to. */
GArray *gesso_nav_list_arenas(const GessoGeometry *geometry);
bool gesso_nav_arenas_hold(const GArray *arenas, vec3s point); /* Seen from above. */
