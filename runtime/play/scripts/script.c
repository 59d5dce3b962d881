#include "runtime/play/scripts/limits.h"
#include "runtime/play/scripts/script-private.h"

#include <stdlib.h>
#include <string.h>

#define TASK_INSTRUCTIONS 50
#define MOST_ERRORS 20

static const char *const handlers[] = {"on_start", "on_enter", "on_leave", NULL};

static void clear_person(void *data)
{
    GessoPerson *person = data;
    g_free(person->name);
    g_ptr_array_unref(person->regions);
}

static void clear_order(void *data)
{
    g_free(((GessoOrder *)data)->text);
    g_free(((GessoOrder *)data)->colours);
}

GessoScriptWorld *gesso_script_world_new(const GessoLevel *level, GessoFindings *findings)
{
    GessoScriptWorld *world = g_new0(GessoScriptWorld, 1);
    world->level = level;
    world->findings = findings;
    world->people = g_array_new(false, false, sizeof(GessoPerson));
    g_array_set_clear_func(world->people, clear_person);
    world->orders = g_array_new(false, false, sizeof(GessoOrder));
    g_array_set_clear_func(world->orders, clear_order);
    world->memories = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_variant_unref);
    return world;
}

void gesso_script_world_free(GessoScriptWorld *world)
{
    g_array_unref(world->people);
    g_array_unref(world->orders);
    g_hash_table_unref(world->memories);
    gesso_ocean_memo_clear(&world->ocean);
    g_free(world);
}

static void report(GessoScript *script, GessoSeverity severity, int line, const char *text)
{
    g_autofree char *who = gesso_entity_describe(script->region);
    g_autofree char *cut = g_strndup(text, 400);
    g_autofree char *valid = g_utf8_make_valid(g_strdelimit(cut, "\r\n", ' '), -1);
    g_autofree char *message = g_strdup_printf("%s: %s", who, valid);
    g_autofree char *file = g_strdup(gesso_entity_get_text(script->region, "script"));
    const bool is_new = g_hash_table_size(script->said) < MOST_ERRORS &&
                        g_hash_table_add(script->said, g_strdup_printf("%d %s", line, message));
    if (is_new || script->has_ended)
        gesso_findings_add(script->world->findings, &(GessoFinding){severity, script->region->id, message, file, line});
}

static int find_line(lua_State *thread)
{
    lua_Debug frame;
    for (int level = 0; lua_getstack(thread, level, &frame); level++)
        if (lua_getinfo(thread, "l", &frame) && frame.currentline > 0)
            return frame.currentline;
    return 0;
}

static void end_script(GessoScript *script, int line)
{
    if (script->has_ended)
        return;
    script->has_ended = true;
    const char *exhaustion = gesso_sandbox_get_exhaustion(script->sandbox);
    const char *outcome = script->is_loaded ? "its script was stopped" : "its script was not loaded";
    g_autofree char *text = g_strconcat(outcome, ", because ", exhaustion ? exhaustion : "it ran out of memory", NULL);
    report(script, GESSO_SEVERITY_ERROR, line, text);
}

/* The error is on top of the thread's stack, and its frames are as they were. */
static void report_failure(GessoScript *script, lua_State *thread, int status)
{
    int line = find_line(thread);
    if (status == LUA_ERRMEM || gesso_sandbox_get_exhaustion(script->sandbox)) {
        end_script(script, line);
        return;
    }
    const char *text = lua_type(thread, -1) == LUA_TSTRING ? lua_tostring(thread, -1) : "its script raised an error";
    if (g_str_has_prefix(text, GESSO_SCRIPT_CHUNK ":")) {
        char *end;
        const long stated = strtol(text + sizeof GESSO_SCRIPT_CHUNK, &end, 10);
        if (g_str_has_prefix(end, ": ") && stated > 0 && stated < G_MAXINT) {
            line = (int)stated;
            text = end + 2;
        }
    }
    report(script, GESSO_SEVERITY_ERROR, line, text);
}

/* A function with its arguments, or a thread that waits, is on top of the stack. Each runs as a thread, so that it can
 * wait. False if it fails. */
static bool run_task(lua_State *lua, int argument_count)
{
    GessoScript *script = gesso_sandbox_get_owner(lua);
    const int base = lua_gettop(lua) - argument_count - 1;
    lua_State *thread = lua_tothread(lua, base + 1);
    if (!thread) {
        thread = lua_newthread(lua);
        lua_insert(lua, base + 1);
        lua_xmove(lua, thread, argument_count + 1);
    }
    gesso_sandbox_charge(lua, TASK_INSTRUCTIONS);
    int result_count;
    const int status = lua_resume(thread, lua, argument_count, &result_count);
    if (status > LUA_YIELD)
        report_failure(script, thread, status);
    lua_settop(lua, base);
    return status <= LUA_YIELD;
}

static void enter(GessoScript *script, lua_CFunction function, void *data)
{
    if (script && !script->has_ended && !gesso_sandbox_enter(script->sandbox, function, data))
        end_script(script, 0);
}

lua_Integer gesso_script_set_timer(lua_State *lua, double seconds, double period)
{
    GessoScript *script = gesso_sandbox_get_owner(lua);
    if (script->timers->len >= GESSO_SCRIPT_TIMERS)
        luaL_error(lua, "a script can have only %d timers and waits at once", GESSO_SCRIPT_TIMERS);
    const int task = luaL_ref(lua, LUA_REGISTRYINDEX);
    const GessoScriptTimer timer = {++script->last_timer, script->world->time + seconds, period, task};
    g_array_append_val(script->timers, timer);
    return timer.id;
}

/* The first timer with that id or a later one. */
static guint find_timer(const GessoScript *script, lua_Integer id)
{
    guint low = 0;
    for (guint high = script->timers->len; low < high;) {
        const guint middle = (low + high) / 2;
        if (g_array_index(script->timers, GessoScriptTimer, middle).id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void gesso_script_cancel_timer(lua_State *lua, lua_Integer id)
{
    GessoScript *script = gesso_sandbox_get_owner(lua);
    const guint index = find_timer(script, id);
    if (index == script->timers->len || g_array_index(script->timers, GessoScriptTimer, index).id != id)
        return;
    luaL_unref(lua, LUA_REGISTRYINDEX, g_array_index(script->timers, GessoScriptTimer, index).task);
    g_array_remove_index(script->timers, index);
}

static bool is_due(const GessoScript *script, guint index)
{
    return g_array_index(script->timers, GessoScriptTimer, index).due <= script->world->time + 1e-9;
}

/* One that is set meanwhile waits for the next step, however soon it is due. */
static int run_timers(lua_State *lua)
{
    GessoScript *script = gesso_sandbox_get_owner(lua);
    const lua_Integer last = script->last_timer;
    for (guint index = 0; index < script->timers->len && !script->has_ended;) {
        GessoScriptTimer *timer = &g_array_index(script->timers, GessoScriptTimer, index);
        const lua_Integer id = timer->id;
        if (id > last || !is_due(script, index)) {
            index++;
            continue;
        }
        lua_rawgeti(lua, LUA_REGISTRYINDEX, timer->task);
        timer->due += timer->period;
        if (timer->period < 0)
            gesso_script_cancel_timer(lua, id);
        if (!run_task(lua, 0))
            gesso_script_cancel_timer(lua, id);
        index = find_timer(script, id + 1);
    }
    return 0;
}

void gesso_script_tick(GessoScript *script)
{
    if (!script)
        return;
    gesso_sandbox_refill(script->sandbox);
    bool has_work = false;
    for (guint i = 0; i < script->timers->len && !has_work; i++)
        has_work = is_due(script, i);
    if (has_work)
        enter(script, run_timers, NULL);
}

typedef struct {
    const char *handler;
    const guint *person;
} Call;

/* With no metamethod, which would run outside a task. */
static int push_global(lua_State *lua, const char *name)
{
    lua_pushglobaltable(lua);
    lua_pushstring(lua, name);
    const int type = lua_rawget(lua, -2);
    lua_remove(lua, -2);
    return type;
}

typedef struct {
    const char *table, *name; /* With no table, of the globals. */
    bool is_lacking;
} Lookup;

static int look_up(lua_State *lua)
{
    Lookup *lookup = lua_touserdata(lua, 1);
    if (lookup->table)
        push_global(lua, lookup->table);
    else
        lua_pushglobaltable(lua);
    if (!lua_istable(lua, -1) || lua_getmetatable(lua, -1))
        return 0;
    lua_pushstring(lua, lookup->name);
    lookup->is_lacking = lua_rawget(lua, -2) == LUA_TNIL;
    return 0;
}

bool gesso_script_lacks(GessoScript *script, const char *table, const char *name)
{
    Lookup lookup = {table, name, false};
    gesso_sandbox_refill(script->sandbox);
    gesso_sandbox_enter(script->sandbox, look_up, &lookup);
    return lookup.is_lacking;
}

static int call_handler(lua_State *lua)
{
    const Call *call = lua_touserdata(lua, 1);
    if (push_global(lua, call->handler) == LUA_TNIL)
        return 0;
    if (call->person)
        gesso_lua_push_person(lua, *call->person);
    run_task(lua, call->person ? 1 : 0);
    return 0;
}

void gesso_script_start(GessoScript *script)
{
    enter(script, call_handler, &(Call){.handler = "on_start"});
}

void gesso_script_tell_crossing(GessoScript *script, guint person, bool enters)
{
    enter(script, call_handler, &(Call){enters ? "on_enter" : "on_leave", &person});
}

static bool looks_like_handler(const char *name)
{
    return g_ascii_strncasecmp(name, "on", 2) == 0 && (name[2] == '_' || g_ascii_isupper(name[2])) &&
           !g_strv_contains(handlers, name);
}

/* Only where there is no true handler, since a script may well have an on_alarm of its own. */
static void warn_of_misspelling(lua_State *lua)
{
    for (int i = 0; handlers[i]; i++)
        if (push_global(lua, handlers[i]) != LUA_TNIL)
            return;
    const char *first = NULL;
    lua_Debug function = {0};
    lua_pushglobaltable(lua);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        const char *name = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : "";
        if (lua_isfunction(lua, -1) && looks_like_handler(name) && (!first || strcmp(name, first) < 0)) {
            first = name;
            lua_pushvalue(lua, -1);
            lua_getinfo(lua, ">S", &function);
        }
    }
    if (first)
        report(gesso_sandbox_get_owner(lua), GESSO_SEVERITY_WARNING, MAX(function.linedefined, 0),
               lua_pushfstring(lua, "Gesso calls on_start, on_enter and on_leave, but not %s", first));
}

typedef struct {
    const char *text;
    bool has_run;
} Loading;

static int load(lua_State *lua)
{
    Loading *loading = lua_touserdata(lua, 1);
    GessoScript *script = gesso_sandbox_get_owner(lua);
    gesso_lua_open_library(lua, gesso_node_id_to_seed(script->region->id));
    gesso_lua_open_interface(lua);
    const int status = luaL_loadbufferx(lua, loading->text, strlen(loading->text), "=" GESSO_SCRIPT_CHUNK, "t");
    if (status != LUA_OK)
        report_failure(script, lua, status);
    loading->has_run = status == LUA_OK && run_task(lua, 0);
    if (loading->has_run)
        warn_of_misspelling(lua);
    return 0;
}

GessoScript *gesso_script_new(GessoScriptWorld *world, const GessoEntity *region, const char *text)
{
    GessoScript *script = g_new0(GessoScript, 1);
    script->world = world;
    script->region = region;
    script->sandbox = gesso_sandbox_new(&world->bytes, script);
    script->timers = g_array_new(false, false, sizeof(GessoScriptTimer));
    script->said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const guint order_count = world->orders->len;
    Loading loading = {.text = text};
    if (strlen(text) > (size_t)GESSO_SCRIPT_FILE_KIBIBYTES << 10)
        report(script, GESSO_SEVERITY_ERROR, 0, "its script is over " G_STRINGIFY(GESSO_SCRIPT_FILE_KIBIBYTES) " KiB");
    else
        enter(script, load, &loading);
    script->is_loaded = loading.has_run && !script->has_ended;
    if (script->is_loaded)
        return script;
    g_array_set_size(world->orders, order_count);
    gesso_script_free(script);
    return NULL;
}

void gesso_script_set_region(GessoScript *script, const GessoEntity *region)
{
    if (script)
        script->region = region;
}

char *gesso_script_read(const GessoEntity *region, const GessoOverlay *overlay, GessoFindings *findings)
{
    const char *path = gesso_entity_get_text(region, "script");
    if (!*path)
        return NULL;
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    char *text = gesso_file_read_text(overlay, path, (GessoPlace){0}, problems);
    gesso_findings_adopt(findings, region, problems);
    return text;
}

void gesso_script_free(GessoScript *script)
{
    if (!script)
        return;
    gesso_sandbox_free(script->sandbox);
    g_array_unref(script->timers);
    g_hash_table_unref(script->said);
    g_free(script);
}
