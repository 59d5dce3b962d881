#pragma once

#include "runtime/play/scripts/sandbox.h"
#include "runtime/play/scripts/script.h"

typedef struct {
    lua_Integer id;
    double due;
    double period; /* Negative for once. */
    int task;      /* In the registry: a function, or a thread that waits. */
} GessoScriptTimer;

struct GessoScript {
    GessoScriptWorld *world;
    const GessoEntity *region;
    GessoSandbox *sandbox;
    GArray *timers; /* In the order in which they were set. */
    lua_Integer last_timer;
    GHashTable *said; /* Its errors so far, so that each is said once. */
    bool is_loaded, has_ended;
};

/* By a name or an id, as the region means it. NULL if it is unknown or ambiguous. */
const GessoEntity *gesso_script_resolve(const GessoLevel *level, const GessoEntity *region, const char *reference);
const char *gesso_script_explain_unresolved(const GessoLevel *level, const char *reference); /* A format for it. */
/* A format for why the function of that name refuses the entity, or NULL if it takes it. */
const char *gesso_script_explain_unfit(const char *function, const GessoEntity *entity);

/* Whether the global `table`, or with NULL the globals, is a table with no metatable and nothing at `name`. */
bool gesso_script_lacks(GessoScript *script, const char *table, const char *name);

void gesso_lua_open_interface(lua_State *lua);
void gesso_lua_open_outdoors(lua_State *lua);             /* Into the table on top of the stack. */
void gesso_lua_push_person(lua_State *lua, guint person); /* The same table each time. */

/* For what is on top of the stack, which it pops. */
lua_Integer gesso_script_set_timer(lua_State *lua, double seconds, double period);
void gesso_script_cancel_timer(lua_State *lua, lua_Integer id);
