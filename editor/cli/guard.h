/* Runs work in a child process, so that a crash or a hang becomes a diagnostic. */
#pragma once

#include "resources/worker/worker.h"

/* What it appends to `output` comes back to the caller, with its diagnostics. */
typedef void (*GessoGuardedWork)(gpointer data, GString *output, GessoDiagnostics *problems);

/* The caller must have started no thread and no GL context. Guards nest. */
void gesso_guard_run(GessoGuardedWork work, gpointer data, GString *output, GessoDiagnostics *problems);

/* Between these the activity's time limit runs, and a crash is laid on `file`. Outside a guard they do nothing. */
void gesso_guard_begin(const GessoActivity *activity, const char *file);
void gesso_guard_end(void);

/* Makes this process end when its parent does, even while it is stuck. */
void gesso_guard_follow_parent(void);

/* Both carry on after an interruption, and return false at the end of the file or on an error. */
bool gesso_read_exactly(int descriptor, void *data, size_t size);
bool gesso_write_exactly(int descriptor, const void *data, size_t size);
