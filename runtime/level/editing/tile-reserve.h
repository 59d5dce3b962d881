/* Writing to the reserve, which has the tiles that no saved level need have: those of unsaved strokes, and those that
 * undo or the clipboard may bring back. Any thread. */
#pragma once

#include "runtime/terrain/files/tile-folders.h"

GBytes *gesso_tile_file_pack(GBytes *record);

/* A stored tile of that content. If it cannot be written it stays in memory, with a warning. */
GessoTile *gesso_tile_reserve_add(GessoTileContent *content, GessoDiagnostics *problems);
