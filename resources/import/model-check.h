/* Tells a cut-off model before Assimp sees it: Assimp takes some as whole, and hangs or aborts on others. */
#pragma once

#include "resources/core/diagnostics.h"

/* False with an error if `bytes`, the content of `path`, cannot be a whole model. */
bool gesso_model_check_whole(const char *path, GBytes *bytes, GessoDiagnostics *problems);
