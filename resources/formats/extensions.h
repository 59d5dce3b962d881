/* Telling a file's kind by its name. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <string.h>

/* In any letter case. `extensions` have no dots and end with NULL. */
static inline bool gesso_path_has_any_extension(const char *path, const char *const *extensions)
{
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && extensions[i]; i++) {
        if (g_ascii_strcasecmp(dot + 1, extensions[i]) == 0)
            return true;
    }
    return false;
}
