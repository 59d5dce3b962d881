/* The ground of a run, which scripts and the game may change. Only terrains that collide are ground. */
#pragma once

#include "runtime/play/play.h"
#include "runtime/terrain/alterations.h"

#define GESSO_MOST_ALTERED_TILES 512 /* Of a run. Each holds 256 KiB of heights. */

/* The level's, as the run has changed it. Borrowed until the next call that changes the run. */
GessoGeometry *gesso_play_get_geometry(const GessoPlay *play);
const GessoNavMeshes *gesso_play_get_meshes(const GessoPlay *play); /* NULL if it needs none. They may lag a step. */

/* The heights change at once; bodies, walkers and nav-meshes follow in the next step. Each changes nothing, and is
 * false, if the run would then have more than GESSO_MOST_ALTERED_TILES. */
bool gesso_play_dig(GessoPlay *play, GessoCrater crater);
bool gesso_play_set_heights(GessoPlay *play, const GessoEntity *terrain, GessoSampleArea area, const uint16_t *heights);
size_t gesso_play_count_altered_tiles(const GessoPlay *play);

/* In hours. The level must have a sky. */
double gesso_play_get_time_of_day(const GessoPlay *play);
void gesso_play_set_time_of_day(GessoPlay *play, double hours);
