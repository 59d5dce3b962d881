/* The particle files of other programs that can be imported, for code that does not link the importer. */
#pragma once

#include <stdbool.h>

bool gesso_path_is_foreign_particles(const char *path); /* By its extension, in any letter case. */
