/* The edit that both the editor and the bare tool chain are timed on. */
#pragma once

#include <glib.h>

/* The character offset in a stock effect's text at which a statement can stand first in its pixel shader. */
guint bench_find_edit_offset(const char *text);

/* A statement with a constant that no earlier run has used, so that no cache knows its code. */
char *bench_new_statement(void);
