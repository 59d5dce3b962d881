/* Moves, renames and copies that keep references whole. Only the bytes of a reference change. Any thread, one at a
 * time; planning reads the whole project, so a window does it on another than its own. */
#pragma once

#include "runtime/project/kinds.h"

#define GESSO_MOVE_JOURNAL ".gesso-move" /* In the folder while a move is under way, or after it was interrupted. */

typedef struct {
    const char *from, *to; /* A file or a folder, and the whole of its new path. */
} GessoRename;

typedef struct {
    const char *file; /* Where it is before the move. */
    int line;
    const char *before, *after; /* The reference, as stored. */
} GessoMend;

typedef struct GessoMove GessoMove;

/* Plans from the files on disk below `folder`, the project's, and changes nothing. Import settings, an effect's
 * tuning and a level's tiles go with their asset. NULL with an error if something would be overwritten or leave the
 * folder, or a file to mend is read-only. References that cannot be mended are named in warnings. */
GessoMove *gesso_move_plan(const char *folder, const GessoRename *renames, size_t count, GessoDiagnostics *problems);

/* The move that takes back one that was applied. Files that were not edited since get their very bytes again. */
GessoMove *gesso_move_plan_return(const GessoMove *applied, GessoDiagnostics *problems);
void gesso_move_free(GessoMove *move);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoMove, gesso_move_free)

const GessoRename *gesso_move_get_renames(const GessoMove *move, size_t *count); /* Import settings too. */
const GessoMend *gesso_move_get_mends(const GessoMove *move, size_t *count);     /* File by file. */
char *gesso_move_map_path(const GessoMove *move, const char *path); /* Where it is afterwards, moved or not. */

GBytes *gesso_move_get_mended_bytes(const GessoMove *move, const char *old_path); /* Borrowed; NULL if they stay. */

/* Whether it would break a reference, or put an asset where the project does not look. The plan warned of each. */
bool gesso_move_does_harm(const GessoMove *move);

/* All or nothing: false, with an error, leaves the disk as it was. Refuses if a file to mend changed since the plan. */
bool gesso_move_apply(GessoMove *move, GessoDiagnostics *problems);

/* Completes a move below `folder` whose process was killed, and says so in a warning. True if none is left. */
bool gesso_move_finish_interrupted(const char *folder, GessoDiagnostics *problems);

/* For open documents and their history: any content that the file which was at `old_path` had before the move, as it
 * must be after it. It gives the same before and after the move is applied, and also takes a file outside the folder.
 */
char *gesso_move_mend_text(const GessoMove *move, const char *old_path, const char *text);

/* Copies a file, with its import settings, or a folder. The copy names what the original names; within a folder, the
 * copies name each other. It never overwrites, and leaves nothing behind when it fails. */
bool gesso_file_duplicate(const char *from, const char *to, GessoDiagnostics *problems);
