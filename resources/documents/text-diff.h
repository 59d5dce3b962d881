/* The parts in which two texts differ. Private to this folder. */
#pragma once

#include <glib.h>

/* Byte ranges, each between whole characters. */
typedef struct {
    size_t old_start, old_end;
    size_t new_start, new_end;
} GessoHunk;

/* The GessoHunk in order, none if the texts are equal. Takes time in near proportion to their length. */
GArray *gesso_text_diff(const char *old_text, const char *new_text);
