/* One kind of slow work on images, done on a thread of its own and remembered until its input changes. */
#pragma once

#include "panels/texture/analysis/spread.h"

#include <gio/gio.h>

#define GESSO_CHORE_IMAGES 5
#define GESSO_CHORE_NUMBERS 8

/* What a kind does not use is zero. */
typedef struct {
    GessoImage *images[GESSO_CHORE_IMAGES];
    GessoTextureSpread *spreads[2];
    int numbers[GESSO_CHORE_NUMBERS];
    const char *path;
} GessoChoreInput;

typedef struct {
    /* NULL is a failure; with no error in `problems`, for want of memory. */
    gpointer (*work)(const GessoChoreInput *input, GCancellable *cancellable, GessoDiagnostics *problems);
    GDestroyNotify free_result;
    const char *doing; /* "Compressing…" */
} GessoChoreKind;

typedef struct GessoChore GessoChore;

/* `finished` is called on the main loop when a run has ended, and it is time to ask again. */
GessoChore *gesso_chore_new(const GessoChoreKind *kind, GSourceOnceFunc finished, gpointer data);
void gesso_chore_free(GessoChore *chore); /* Never waits. */

/* The result for `input`, borrowed until the next call; or else NULL, and it sees to the work. A NULL `input` lets go
 * of all. What the work had to say is added to `problems`. */
gpointer gesso_chore_ask(GessoChore *chore, const GessoChoreInput *input, GessoDiagnostics *problems);
const char *gesso_chore_get_doing(const GessoChore *chore); /* NULL unless the last answer was "not yet". */
