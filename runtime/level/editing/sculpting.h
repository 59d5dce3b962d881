/* Putting what has been sculpted and painted into a level's document. */
#pragma once

#include "runtime/level/editing/edits.h"
#include "runtime/terrain/terrain.h"

/* Any thread. Writes the tiles that are held in memory to the reserve, and gives the same ground with all its tiles
 * stored. It cannot fail: a tile that the disk refuses stays in memory until the level is saved, with a warning. */
GessoTerrain *gesso_terrain_keep_tiles(const GessoTerrain *terrain, GessoDiagnostics *problems);

/* Gives the entity the tiles of `terrain`, as one undo step in which only the nodes of changed tiles change. It keeps
 * them first, so it is quick if the function above has done that. False with an error if the entity is gone or lies in
 * a prefab. */
bool gesso_level_edit_sculpt(GessoLevelDraft *draft, GessoNodeId id, const GessoTerrain *terrain, const char *label,
                             GessoDiagnostics *problems);

/* Removes the nodes of the tiles that are known to be missing or damaged, from the level's own terrains, as one undo
 * step. Returns how many. */
guint gesso_level_edit_discard_lost_tiles(GessoLevelDraft *draft);

/* Any thread, and it may take a while. The entity's sculpting and paint on the grid of its height map or resolution,
 * corner to corner, to give to gesso_level_edit_sculpt. NULL with an error if a tile or the map is lost. */
GessoTerrain *gesso_entity_resample_terrain(const GessoEntity *entity, GessoDiagnostics *problems);
bool gesso_entity_needs_resampling(const GessoEntity *entity);
