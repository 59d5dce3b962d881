/* Keeps what stands on a terrain standing on it while it is sculpted. */
#pragma once

#include "runtime/level/editing/edits.h"
#include "runtime/level/terrains.h"

#define GESSO_RESTING_GAP 0.3F /* Metres. What floats higher above its support does not stand on it. */

/* Moves what stood on that terrain in `before`, or on something that did, by as much as `after` is higher or lower
 * beneath it. Each point of a route and end of a jump goes by itself. What is locked stays, as do water and the volumes
 * of navigation. It starts from `before` each time, so it can be called again as a stroke goes on. */
void gesso_level_edit_follow_ground(GessoLevelDraft *draft, const GessoGeometry *before, GessoNodeId terrain,
                                    const GessoTerrain *after);
