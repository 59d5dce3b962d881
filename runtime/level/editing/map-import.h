/* Bringing a height map into a level. */
#pragma once

#include "runtime/level/editing/edits.h"
#include "runtime/terrain/files/height-map.h"

/* The properties and values, by turns, of a new terrain for that map, with a metre between its samples. */
char **gesso_height_map_suggest_terrain(const GessoHeightMap *map);

/* As one undo step, gives that terrain the map beneath its sculpting; or adds a terrain if `id` is empty. A RAW file of
 * unclear size is taken, for its terrain to ask about. Returns the terrain; or an empty id, with an error. */
GessoNodeId gesso_level_edit_import_map(GessoLevelDraft *draft, GessoNodeId id, const char *path,
                                        GessoDiagnostics *problems);
