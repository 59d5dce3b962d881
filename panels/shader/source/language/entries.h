/* The functions that a new technique should run. */
#pragma once

#include "materials/effect.h"
#include "panels/shader/source/language/outline.h"

/* A call of the entry function for `stage`, such as "Shade(true)", or NULL if there is none. A pixel shader that no
 * technique runs comes first, then what the first technique runs, then any function whose semantics suit the stage.
 * `outlines` holds the edited file's, then its includes'. */
char *gesso_entries_find_call(const GPtrArray *outlines, GessoStageKind stage);
