/* Small files that the editor keeps between runs: an a{sv} dictionary, with a version, in GVariant's text form. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* NULL if the file is missing, damaged or of another version. */
GVariant *gesso_state_file_read(const char *path);

/* Survives a kill at any moment, but does not wait for the disk. Takes `state` if it is floating. */
bool gesso_state_file_write(const char *path, GVariant *state);
