/* Where the tiles of a level's file lie on disk. Any thread.
 *
 * Its *home* is NAME.terrain beside NAME.level.xml. A tile that is not there is looked for in the other *.terrain
 * folders beside it, in the *reserve*, which is in the user's state folder, and wherever this process has met tiles. */
#pragma once

#include "runtime/terrain/files/tile-format.h"

#define GESSO_TILE_FOLDER_SUFFIX ".terrain"
#define GESSO_TILE_FILE_SUFFIX ".tile"

char *gesso_tiles_get_home(const char *level_file);
char *gesso_tiles_get_reserve(void);
char *gesso_tile_path_in(const char *folder, GessoChecksum name);
bool gesso_is_tile_file_name(const char *name);

typedef struct GessoTileFinder GessoTileFinder; /* It lists folders once, so use it briefly, and on one thread. */

GessoTileFinder *gesso_tile_finder_new(const char *level_file);
void gesso_tile_finder_free(GessoTileFinder *finder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoTileFinder, gesso_tile_finder_free)

/* The first folder with a file of that name, which is not read; "" if it is only in memory, and NULL if nowhere. */
const char *gesso_tile_finder_locate(GessoTileFinder *finder, GessoChecksum name);
/* The file of the first copy that is sound, or NULL. `problems` gets each copy that is not. `record` may be NULL. */
GBytes *gesso_tile_finder_read(GessoTileFinder *finder, GessoChecksum name, GBytes **record,
                               GessoDiagnostics *problems);
/* Likewise, of just the copy in `folder`. */
GBytes *gesso_tile_read_in(const char *folder, GessoChecksum name, GBytes **record, GessoDiagnostics *problems);

GessoTileShelf *gesso_tile_shelf_new_on_disk(const char *level_file);

/* For a file that cannot be written. Finders have it until the process ends. */
void gesso_tiles_hold_in_memory(GessoChecksum name, GBytes *file);
