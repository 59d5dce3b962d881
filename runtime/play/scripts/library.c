/* Lua's own functions run no instructions, so each is charged for the work that its arguments ask of it. */
#include "runtime/play/scripts/sandbox.h"

#include <lualib.h>
#include <string.h>

/* In this frame, so that its errors keep their function's name. It must have no upvalues of its own. */
static int call_original(lua_State *lua)
{
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

static int call_by_size(lua_State *lua)
{
    for (int i = 1; i <= lua_gettop(lua); i++)
        gesso_sandbox_charge(lua, 1 + (lua_type(lua, i) == LUA_TSTRING ? (double)lua_rawlen(lua, i) / 32 : 0));
    const int results = call_original(lua);
    gesso_sandbox_charge(lua, results);
    return results;
}

static int call_repeat(lua_State *lua)
{
    gesso_sandbox_charge(lua, (double)luaL_checkinteger(lua, 2) / 8);
    return call_original(lua);
}

const char *gesso_lua_push_text(lua_State *lua, int index, size_t *length)
{
    index = lua_absindex(lua, index);
    if (luaL_getmetafield(lua, index, "__tostring") != LUA_TNIL) {
        lua_pop(lua, 1);
    } else if (lua_istable(lua, index) || lua_isfunction(lua, index)) {
        lua_pushfstring(lua, "%s: %I", luaL_typename(lua, index), (lua_Integer)gesso_sandbox_find_serial(lua, index));
        return lua_tolstring(lua, -1, length);
    }
    return luaL_tolstring(lua, index, length);
}

static int call_tostring(lua_State *lua)
{
    luaL_checkany(lua, 1);
    gesso_lua_push_text(lua, 1, NULL);
    return 1;
}

static int call_format(lua_State *lua)
{
    size_t length;
    const char *format = luaL_checklstring(lua, 1, &length);
    gesso_sandbox_charge(lua, (double)length + 50 * lua_gettop(lua));
    for (size_t i = 0; i < length; i++) {
        if (format[i] != '%')
            continue;
        i += 1 + strspn(format + i + 1, "-+ #0123456789.");
        luaL_argcheck(lua, format[i] != 'p', 1, "addresses differ from run to run");
    }
    for (int i = 2; i <= lua_gettop(lua); i++) {
        if (lua_istable(lua, i) || lua_isfunction(lua, i)) {
            gesso_lua_push_text(lua, i, NULL);
            lua_replace(lua, i);
        }
    }
    return call_by_size(lua);
}

/* A finaliser would run with no limit, and a weak table shows when garbage is collected. */
static int call_setmetatable(lua_State *lua)
{
    static const char *const refused[] = {"__gc", "__mode"};
    for (size_t i = 0; i < G_N_ELEMENTS(refused) && lua_istable(lua, 2); i++) {
        lua_pushstring(lua, refused[i]);
        if (lua_rawget(lua, 2) != LUA_TNIL)
            return luaL_error(lua, "scripts cannot use %s", refused[i]);
        lua_pop(lua, 1);
    }
    return call_original(lua);
}

/* A length from __len might be another when Lua asks again. */
static double measure_list(lua_State *lua)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_argcheck(lua, luaL_getmetafield(lua, 1, "__len") == LUA_TNIL, 1, "it has __len");
    return (double)lua_rawlen(lua, 1);
}

static double get_place(lua_State *lua, int argument, double fallback)
{
    return lua_isnoneornil(lua, argument) ? fallback : (double)luaL_checkinteger(lua, argument);
}

static int call_over_range(lua_State *lua, double first, double last)
{
    bool is_plain = true;
    for (int i = 1; i <= MIN(lua_gettop(lua), 5) && is_plain; i++)
        is_plain = !lua_istable(lua, i) || !lua_getmetatable(lua, i);
    if (!is_plain)
        lua_pop(lua, 1);
    gesso_sandbox_charge(lua, (last - first + 1) * (is_plain ? 1 : 20));
    return call_original(lua);
}

static int call_insert(lua_State *lua)
{
    const double length = measure_list(lua);
    return call_over_range(lua, lua_gettop(lua) > 2 ? get_place(lua, 2, length) : length, length);
}

static int call_remove(lua_State *lua)
{
    const double length = measure_list(lua);
    return call_over_range(lua, get_place(lua, 2, length), length);
}

static int call_concat(lua_State *lua)
{
    return call_over_range(lua, get_place(lua, 3, 1), get_place(lua, 4, measure_list(lua)));
}

static int call_unpack_or_move(lua_State *lua)
{
    return call_over_range(lua, get_place(lua, 2, 1), get_place(lua, 3, measure_list(lua)));
}

/* A row with no function is kept as it is, and what has no row is taken out. */
static const luaL_Reg base_functions[] = {
    {"_G", NULL},
    {"_VERSION", NULL},
    {"assert", NULL},
    {"error", NULL},
    {"getmetatable", NULL},
    {"ipairs", NULL},
    {"pcall", NULL},
    {"rawequal", NULL},
    {"rawget", NULL},
    {"rawlen", NULL},
    {"rawset", NULL},
    {"select", call_by_size},
    {"setmetatable", call_setmetatable},
    {"tonumber", call_by_size},
    {"tostring", call_tostring},
    {"type", NULL},
    {0},
};

static const luaL_Reg string_functions[] = {
    {"byte", call_by_size},    {"char", call_by_size},
    {"format", call_format},   {"len", NULL},
    {"lower", call_by_size},   {"rep", call_repeat},
    {"reverse", call_by_size}, {"sub", NULL},
    {"upper", call_by_size},   {0},
};

static const luaL_Reg table_functions[] = {
    {"concat", call_concat},
    {"insert", call_insert},
    {"move", call_unpack_or_move},
    {"pack", call_by_size},
    {"remove", call_remove},
    {"unpack", call_unpack_or_move},
    {0},
};

static const luaL_Reg utf8_functions[] = {
    {"char", call_by_size},
    {"charpattern", NULL},
    {"codepoint", call_by_size},
    {"codes", NULL},
    {"len", call_by_size},
    {"offset", call_by_size},
    {0},
};

static bool has_row(const luaL_Reg *rows, const char *name)
{
    while (rows->name && strcmp(rows->name, name) != 0)
        rows++;
    return rows->name;
}

static void open_part(lua_State *lua, const char *name, lua_CFunction open, const luaL_Reg *rows)
{
    luaL_requiref(lua, name, open, true);
    for (lua_pushnil(lua); lua_next(lua, -2);) {
        lua_pop(lua, 1);
        if (!has_row(rows, lua_tostring(lua, -1))) {
            lua_pushvalue(lua, -1);
            lua_pushnil(lua);
            lua_rawset(lua, -4);
        }
    }
    for (; rows->name; rows++) {
        if (!rows->func)
            continue;
        lua_getfield(lua, -1, rows->name);
        lua_pushcclosure(lua, rows->func, 1);
        lua_setfield(lua, -2, rows->name);
    }
    lua_pop(lua, 1);
}

/* With no argument, Lua's own would read the clock. */
static int call_randomseed(lua_State *lua)
{
    luaL_checknumber(lua, 1);
    const int count = lua_gettop(lua);
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_call(lua, count, 0);
    return 0;
}

static void open_math(lua_State *lua, guint64 seed)
{
    luaL_requiref(lua, "math", luaopen_math, true);
    lua_getfield(lua, -1, "randomseed");
    lua_pushvalue(lua, -1);
    lua_pushinteger(lua, (lua_Integer)seed);
    lua_call(lua, 1, 0);
    lua_pushcclosure(lua, call_randomseed, 1);
    lua_setfield(lua, -2, "randomseed");
    lua_pop(lua, 1);
}

void gesso_lua_open_library(lua_State *lua, guint64 seed)
{
    open_part(lua, "_G", luaopen_base, base_functions);
    open_part(lua, "string", luaopen_string, string_functions);
    open_part(lua, "table", luaopen_table, table_functions);
    open_part(lua, "utf8", luaopen_utf8, utf8_functions);
    open_math(lua, seed);
    gesso_lua_open_ordering(lua);
    gesso_lua_open_patterns(lua);
}
