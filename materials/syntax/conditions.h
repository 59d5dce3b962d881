/* The whole-number expressions of #if. */
#pragma once

#include "materials/syntax/macros.h"

/* Expands `pieces` and works them out. On failure it returns false and, unless `quiet`, fails the job. */
bool condition_evaluate(Macros *macros, Pieces pieces, GessoPlace place, bool quiet, gint64 *result);
