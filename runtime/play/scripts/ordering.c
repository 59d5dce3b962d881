/* Lua's own order of keys follows addresses and a seed from the clock, and so does its sort's choice of pivots. Here
 * keys come as numbers, strings, booleans, and then tables and functions in the order of their making. */
#include "runtime/play/scripts/sandbox.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    int rank;
    double number;
    lua_Integer whole; /* For integers that a double does not tell apart. */
    const char *text;  /* Or the address of one of the library's functions, which have no serial. */
    size_t length;
    lua_Integer place;
} Key;

static Key describe_key(lua_State *lua, int index)
{
    Key key = {0};
    switch (lua_type(lua, index)) {
    case LUA_TNUMBER:
        key = (Key){.number = lua_tonumber(lua, index), .whole = lua_tointeger(lua, index)};
        break;
    case LUA_TSTRING:
        key.rank = 1;
        key.text = lua_tolstring(lua, index, &key.length);
        break;
    case LUA_TBOOLEAN:
        key = (Key){2, .number = lua_toboolean(lua, index)};
        break;
    default:
        key = (Key){3, (double)gesso_sandbox_find_serial(lua, index), .text = lua_topointer(lua, index)};
    }
    gesso_sandbox_charge(lua, 1 + (double)key.length / 32);
    return key;
}

static int compare_keys(const void *left, const void *right)
{
    const Key *a = left;
    const Key *b = right;
    if (a->rank != b->rank)
        return a->rank - b->rank;
    if (a->number != b->number)
        return a->number < b->number ? -1 : 1;
    if (a->whole != b->whole)
        return a->whole < b->whole ? -1 : 1;
    if (a->rank != 1)
        return ((guintptr)a->text > (guintptr)b->text) - ((guintptr)a->text < (guintptr)b->text);
    const int order = memcmp(a->text, b->text, MIN(a->length, b->length));
    return order ? order : (a->length > b->length) - (a->length < b->length);
}

static int call_next(lua_State *lua)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    const Key last = lua_isnil(lua, 2) ? (Key){.rank = -1} : describe_key(lua, 2);
    Key best = {.rank = 4};
    lua_pushnil(lua);
    for (lua_pushnil(lua); lua_next(lua, 1);) {
        lua_pop(lua, 1);
        const Key key = describe_key(lua, -1);
        if (compare_keys(&key, &last) > 0 && compare_keys(&key, &best) < 0) {
            best = key;
            lua_copy(lua, -1, 3);
        }
    }
    lua_pushvalue(lua, 3);
    lua_rawget(lua, 1);
    return lua_isnil(lua, 3) ? 1 : 2;
}

enum { PAIRS_TABLE = 1, PAIRS_KEYS, PAIRS_ORDER, PAIRS_DONE };

static int continue_pairs(lua_State *lua)
{
    const Key *order = lua_touserdata(lua, lua_upvalueindex(PAIRS_ORDER));
    const lua_Integer count = (lua_Integer)(lua_rawlen(lua, lua_upvalueindex(PAIRS_ORDER)) / sizeof(Key));
    for (lua_Integer done = lua_tointeger(lua, lua_upvalueindex(PAIRS_DONE)); done < count; done++) {
        lua_pushinteger(lua, done + 1);
        lua_replace(lua, lua_upvalueindex(PAIRS_DONE));
        lua_rawgeti(lua, lua_upvalueindex(PAIRS_KEYS), order[done].place);
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, lua_upvalueindex(PAIRS_TABLE)) != LUA_TNIL)
            return 2;
        lua_pop(lua, 2);
    }
    return 0;
}

static int call_pairs(lua_State *lua)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 1);
    if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(lua, 1);
        lua_call(lua, 1, 3);
        return 3;
    }
    lua_Integer count = 0;
    lua_newtable(lua);
    for (lua_pushnil(lua); lua_next(lua, PAIRS_TABLE);) {
        lua_copy(lua, -2, -1);
        lua_rawseti(lua, PAIRS_KEYS, ++count);
    }
    gesso_sandbox_charge(lua, (double)count * log2((double)count + 1) / 2);
    Key *order = lua_newuserdatauv(lua, (size_t)count * sizeof(Key), 0);
    for (lua_Integer i = 0; i < count; i++) {
        lua_rawgeti(lua, PAIRS_KEYS, i + 1);
        order[i] = describe_key(lua, -1);
        order[i].place = i + 1;
        lua_pop(lua, 1);
    }
    qsort(order, (size_t)count, sizeof(Key), compare_keys);
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, continue_pairs, PAIRS_DONE);
    return 1;
}

enum { SORT_LIST = 1, SORT_ORDER, SORT_SPARE };

/* Of the two values on top of the stack. */
static bool is_top_first(lua_State *lua)
{
    gesso_sandbox_charge(lua, 2 + (lua_type(lua, -1) == LUA_TSTRING ? (double)lua_rawlen(lua, -1) / 8 : 0));
    if (lua_isnil(lua, SORT_ORDER))
        return lua_compare(lua, -1, -2, LUA_OPLT);
    lua_pushvalue(lua, SORT_ORDER);
    lua_pushvalue(lua, -2);
    lua_pushvalue(lua, -4);
    lua_call(lua, 2, 1);
    const bool is_first = lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return is_first;
}

static void merge(lua_State *lua, lua_Integer first, lua_Integer middle, lua_Integer end)
{
    for (lua_Integer i = first; i < middle; i++) {
        lua_rawgeti(lua, SORT_LIST, i);
        lua_rawseti(lua, SORT_SPARE, i - first + 1);
    }
    for (lua_Integer left = first, right = middle; left < middle;) {
        const lua_Integer place = left + right - middle;
        lua_rawgeti(lua, SORT_SPARE, left - first + 1);
        lua_rawgeti(lua, SORT_LIST, right);
        if (right < end && is_top_first(lua)) {
            lua_remove(lua, -2);
            right++;
        } else {
            lua_pop(lua, 1);
            left++;
        }
        lua_rawseti(lua, SORT_LIST, place);
    }
}

/* Equal values keep their order. */
static int call_sort(lua_State *lua)
{
    luaL_checktype(lua, SORT_LIST, LUA_TTABLE);
    if (!lua_isnoneornil(lua, SORT_ORDER))
        luaL_checktype(lua, SORT_ORDER, LUA_TFUNCTION);
    lua_settop(lua, SORT_ORDER);
    lua_newtable(lua);
    const lua_Integer count = (lua_Integer)lua_rawlen(lua, SORT_LIST);
    gesso_sandbox_charge(lua, (double)count);
    for (lua_Integer run = 1; run < count; run *= 2)
        for (lua_Integer first = 1; first + run <= count; first += 2 * run)
            merge(lua, first, first + run, MIN(first + 2 * run, count + 1));
    return 0;
}

void gesso_lua_open_ordering(lua_State *lua)
{
    lua_register(lua, "next", call_next);
    lua_register(lua, "pairs", call_pairs);
    lua_getglobal(lua, "table");
    lua_pushcfunction(lua, call_sort);
    lua_setfield(lua, -2, "sort");
    lua_pop(lua, 1);
}
