/* The names of the qualities. */
#pragma once

#include "runtime/render/scene.h"

extern const char *const gesso_quality_names[GESSO_QUALITY_COUNT + 1]; /* "high" and so on. Ends with NULL. */

bool gesso_quality_parse(const char *name, GessoQuality *quality); /* Leaves it as it is for any other word. */
