/* Bringing a height map into a level. */
#pragma once

#include "runtime/level/editing/edits.h"
#include "runtime/terrain/files/height-map.h"
#include "runtime/terrain/terrain.h"

/* The properties and values, by turns, of a new terrain for that map, with a metre between its samples. */
char **gesso_height_map_suggest_terrain(const GessoHeightMap *map);

/* Whether that map looks like the terrain's export, eroded or not, and so holds its sculpting already. Any thread. */
bool gesso_entity_is_source_of_map(const GessoEntity *entity, const char *path);
/* With its paint and its lost tiles, all stored. NULL if nothing is sculpted. Any thread. */
GessoTerrain *gesso_terrain_without_sculpting(const GessoTerrain *terrain, GessoDiagnostics *problems);

/* As one undo step, gives that terrain the map; or adds a terrain if `id` is empty. Its sculpting stays on top, unless
 * `cleared` is what the function above gave. A RAW file of unclear size is taken, for its terrain to ask about.
 * Returns the terrain; or an empty id, with an error. */
GessoNodeId gesso_level_edit_import_map(GessoLevelDraft *draft, GessoNodeId id, const char *path,
                                        const GessoTerrain *cleared, GessoDiagnostics *problems);
