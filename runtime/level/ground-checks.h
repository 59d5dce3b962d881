/* What is wrong with the files of a level's terrains, where those come from the disk. Any thread. */
#pragma once

#include "runtime/level/level.h"
#include "runtime/terrain/terrain.h"

/* Reads each height map and tile, and so may take seconds; gesso_level_check_files then knows what is damaged. The
 * tiles of `earlier`, which may be NULL, are passed over. */
void gesso_level_read_ground_files(const GessoLevel *level, const GessoLevel *earlier);

void gesso_ground_check_files(const GessoEntity *terrain, GessoFindings *findings); /* By what is known so far. */

/* Of a saved level: warns of tiles that are found, but not in its own folder, and so may not reach version control. */
void gesso_level_warn_of_stray_tiles(const GessoLevel *level, GessoFindings *findings);

/* Reads its files as above. False with an error if its heights are not all there. */
bool gesso_ground_check_whole(const GessoEntity *terrain, GessoDiagnostics *problems);

GArray *gesso_terrain_list_lost_tiles(const GessoTerrain *terrain); /* GessoPlacedTile, borrowed from it. */
