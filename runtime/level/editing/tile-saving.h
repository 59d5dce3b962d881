/* Keeping tiles with the level files that name them. A tile is only ever removed once the reserve has it. Any thread.
 */
#pragma once

#include "resources/core/node.h"

/* Copies the tiles that `root` names, as a level at `old_path` finds them, to the home of `path`. One that is lost is
 * passed over. False with an error if the disk refuses. */
bool gesso_tiles_bring_home(const GessoNode *root, const char *old_path, const char *path, GessoDiagnostics *problems);
bool gesso_tiles_follow_file(const char *old_path, const char *path, GessoDiagnostics *problems); /* As it is saved. */
bool gesso_tiles_bring_all_home(const char *folder, GessoDiagnostics *problems);                  /* Of each level. */

void gesso_tiles_copy_to_reserve(const GessoNode *root, const char *path); /* Where any level finds them. */

/* Moves the tiles that no file beside it names from the home of `path` to the reserve. */
void gesso_tiles_sweep(const char *path);
void gesso_tiles_leave_home(const char *old_path, const char *path); /* Moves all that a moved level left there. */
