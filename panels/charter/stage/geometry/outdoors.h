/* What the stage asks of terrains and the ocean. Those that are hidden are passed over, and nothing here waits. */
#pragma once

#include "runtime/level/geometry.h"

bool gesso_ground_is_shown(const GessoSolid *solid, void *level); /* False for a solid that is no terrain. */

/* Over the terrain or the sea beneath it, or else over the first terrain's position. False with no terrain. */
bool gesso_measure_altitude(const GessoGeometry *geometry, vec3s eye, float *altitude);

/* The ocean, if a ray from above meets its calm surface within `*reach`, which then becomes the distance to that. */
const GessoEntity *gesso_find_sea(const GessoLevel *level, vec3s from, vec3s direction, float *reach);

/* A terrain clearly stands between them. It reads only the coarse heights that are drawn from there. */
bool gesso_hill_hides(const GessoGeometry *geometry, vec3s eye, vec3s point);

/* Calls `line` for each piece of that terrain's edge, along the ground, that no hill hides from the eye. */
void gesso_trace_rim(const GessoGeometry *geometry, const struct GessoTerrain *terrain, vec3s eye,
                     void (*line)(vec3s from, vec3s to, void *data), void *data);

/* The lowest and highest of a terrain under that box, roughly. False if it lies elsewhere. */
bool gesso_measure_ground(const struct GessoTerrain *terrain, const GessoBounds *box, float *low, float *high);
