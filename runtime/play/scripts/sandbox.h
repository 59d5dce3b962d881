/* A Lua state that reaches nothing outside itself, within limits that are counted and not timed, so that a script
 * meets them at the same point on any machine. Private to runtime/play/scripts.
 *
 * Lua raises errors by longjmp, so a function that it calls must hold nothing that needs freeing. */
#pragma once

#include <glib.h>
#include <lauxlib.h>
#include <lua.h>
#include <stdbool.h>

#define GESSO_SCRIPT_CHUNK "script" /* What Lua calls the file in its messages. */

typedef struct GessoSandbox GessoSandbox;

/* `all_bytes` counts the memory of all the sandboxes that share a limit. */
GessoSandbox *gesso_sandbox_new(size_t *all_bytes, void *owner);
void gesso_sandbox_free(GessoSandbox *sandbox);

void gesso_sandbox_refill(GessoSandbox *sandbox); /* A new step of the run begins. */
/* What it has run out of, as a message; or NULL. Once it has, no more of its code runs. */
const char *gesso_sandbox_get_exhaustion(const GessoSandbox *sandbox);

/* Calls `function` with `data` as its one argument. False if that fails, which only a limit makes it do. */
bool gesso_sandbox_enter(GessoSandbox *sandbox, lua_CFunction function, void *data);

/* ---- For functions that Lua calls */

void *gesso_sandbox_get_owner(lua_State *lua);
void gesso_sandbox_charge(lua_State *lua, double instructions); /* Raises an error beyond the limit. */
guint64 gesso_sandbox_find_serial(lua_State *lua, int index);   /* Of a table or function, in the order of making. */

/* Lua's own libraries, less what leads outside or escapes the limits, and with all that depends on addresses or on the
 * clock replaced. */
void gesso_lua_open_library(lua_State *lua, guint64 seed);
void gesso_lua_open_ordering(lua_State *lua);                               /* pairs, next and table.sort */
void gesso_lua_open_patterns(lua_State *lua);                               /* string.find, match, gmatch and gsub */
const char *gesso_lua_push_text(lua_State *lua, int index, size_t *length); /* As tostring. */
