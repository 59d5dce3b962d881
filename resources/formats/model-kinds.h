/* Which files are models, for programs that do not link the importer. */
#pragma once

#include <stdbool.h>

extern const char *const gesso_model_extensions[]; /* In lower case, without dots; ends with NULL. */
bool gesso_path_is_model(const char *path);
