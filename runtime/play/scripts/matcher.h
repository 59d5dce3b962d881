/* Lua's patterns, matched by code that counts its work. Lua's own matcher cannot be interrupted, and takes years over
 * a pattern of a few dozen characters. */
#pragma once

#include "runtime/play/scripts/sandbox.h"

#define GESSO_MOST_CAPTURES 32

typedef struct {
    const char *start;
    const char *end; /* NULL while it is open. */
    bool is_position;
} GessoCapture;

typedef struct {
    lua_State *lua;
    const char *text, *text_end;
    const char *pattern, *pattern_end;
    int depth, capture_count;
    GessoCapture captures[GESSO_MOST_CAPTURES];
} GessoMatcher;

/* The end of a match that starts just at `start`, or NULL. A faulty pattern raises an error. */
const char *gesso_matcher_try(GessoMatcher *matcher, const char *start);
