/* Writing to the reserve, which has the tiles that no saved level need have: those of unsaved strokes, and those that
 * undo or the clipboard may bring back. Any thread. */
#pragma once

#include "runtime/terrain/files/tile-folders.h"

GBytes *gesso_tile_file_pack(GBytes *record);

/* A stored tile of that content. If it cannot be written it stays in memory, with a warning. */
GessoTile *gesso_tile_reserve_add(GessoTileContent *content, GessoDiagnostics *problems);

/* Writes that file there, or marks the sound copy that is there as just used. False if the disk refuses. */
bool gesso_tile_reserve_put(GessoChecksum name, GBytes *file);

#define GESSO_RESERVE_DAYS 30 /* After its last use, a tile may be pruned. */

/* For an editor, whose undo may need any of the reserve: nobody prunes it until the descriptor that this gives is
 * closed. If no other has claimed it, old tiles that no recovery draft names are pruned first, which may take a while.
 */
int gesso_tile_reserve_claim(void);

GHashTable *gesso_tile_names_new(void);                              /* A set of GessoChecksum. */
void gesso_tile_names_add_from(GHashTable *names, const char *text); /* Each word that could be one. */
GHashTable *gesso_tile_names_list_in(const char *folder);            /* Of its tile files. */
