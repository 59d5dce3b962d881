/* Which files are models, for programs that do not link the importer. */
#pragma once

#include <stdbool.h>

extern const char *const gesso_model_extensions[]; /* In lower case, without dots; ends with NULL. */

/* By its name; but a glTF's buffer is a .bin too, so such a file's first bytes are read. */
bool gesso_path_is_model(const char *path);

bool gesso_file_begins_as_model(const char *path); /* With a signature that leaves no doubt. */
