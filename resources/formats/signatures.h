/* Telling a file's kind by its first bytes. */
#pragma once

#include <glib.h>
#include <stdbool.h>

GBytes *gesso_file_read_start(const char *path, size_t size); /* Fewer, or none, where it is short or unreadable. */
bool gesso_bytes_begin_with(GBytes *bytes, const char *signature); /* False for NULL. */
