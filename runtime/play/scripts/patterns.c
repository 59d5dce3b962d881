/* string.find, match, gmatch and gsub, as Lua's manual has them, on the matcher that counts. */
#include "runtime/play/scripts/matcher.h"

#include <string.h>

typedef struct {
    const char *start, *end;
} Match;

static GessoMatcher begin_matcher(lua_State *lua, int text, int pattern)
{
    size_t text_length;
    size_t pattern_length;
    GessoMatcher matcher = {.lua = lua};
    matcher.text = luaL_checklstring(lua, text, &text_length);
    matcher.pattern = luaL_checklstring(lua, pattern, &pattern_length);
    matcher.text_end = matcher.text + text_length;
    matcher.pattern_end = matcher.pattern + pattern_length;
    return matcher;
}

static bool take_anchor(GessoMatcher *matcher)
{
    const bool is_anchored = *matcher->pattern == '^';
    matcher->pattern += is_anchored;
    return is_anchored;
}

/* From 0. It may lie beyond the text. */
static lua_Integer read_start(const GessoMatcher *matcher)
{
    const lua_Integer given = luaL_optinteger(matcher->lua, 3, 1);
    return given < 0 ? MAX(matcher->text_end - matcher->text + given, 0) : MAX(given - 1, 0);
}

/* One that ends at `spent` does not count, so that a search goes on after an empty match. */
static Match search(GessoMatcher *matcher, lua_Integer from, bool is_anchored, const char *spent)
{
    for (; from <= matcher->text_end - matcher->text; from++) {
        const char *end = gesso_matcher_try(matcher, matcher->text + from);
        if (end && end != spent)
            return (Match){matcher->text + from, end};
        if (is_anchored)
            break;
    }
    return (Match){0};
}

/* With no captures, the first is the whole match. */
static void push_capture(const GessoMatcher *matcher, Match match, int index)
{
    if (index >= MAX(matcher->capture_count, 1))
        luaL_error(matcher->lua, "the pattern has no capture %%%d", index + 1);
    const GessoCapture capture =
        matcher->capture_count > 0 ? matcher->captures[index] : (GessoCapture){match.start, match.end, false};
    if (!capture.end)
        luaL_error(matcher->lua, "a pattern has a ( with no )");
    else if (capture.is_position)
        lua_pushinteger(matcher->lua, capture.start - matcher->text + 1);
    else
        lua_pushlstring(matcher->lua, capture.start, (size_t)(capture.end - capture.start));
}

static int push_captures(const GessoMatcher *matcher, Match match, int least)
{
    if (!match.end) {
        lua_pushnil(matcher->lua);
        return 1;
    }
    const int count = MAX(matcher->capture_count, least);
    luaL_checkstack(matcher->lua, count, "too many captures");
    for (int i = 0; i < count; i++)
        push_capture(matcher, match, i);
    return count;
}

static Match search_plainly(const GessoMatcher *matcher, lua_Integer from)
{
    const lua_Integer left = matcher->text_end - matcher->text - from;
    const size_t length = (size_t)(matcher->pattern_end - matcher->pattern);
    const char *start = left < 0 ? NULL : memmem(matcher->text + from, (size_t)left, matcher->pattern, length);
    gesso_sandbox_charge(matcher->lua,
                         (double)((start ? start - matcher->text - from : left) + (lua_Integer)length) / 16);
    return (Match){start, start ? start + length : NULL};
}

static int call_find(lua_State *lua)
{
    GessoMatcher matcher = begin_matcher(lua, 1, 2);
    const lua_Integer from = read_start(&matcher);
    const bool is_plain = lua_toboolean(lua, 4) || (!strpbrk(matcher.pattern, "^$*+?.([%-") &&
                                                    matcher.pattern + strlen(matcher.pattern) == matcher.pattern_end);
    const bool is_anchored = !is_plain && take_anchor(&matcher);
    const Match match = is_plain ? search_plainly(&matcher, from) : search(&matcher, from, is_anchored, NULL);
    if (!match.end)
        return push_captures(&matcher, match, 0);
    lua_pushinteger(lua, match.start - matcher.text + 1);
    lua_pushinteger(lua, match.end - matcher.text);
    return 2 + push_captures(&matcher, match, 0);
}

static int call_match(lua_State *lua)
{
    GessoMatcher matcher = begin_matcher(lua, 1, 2);
    const bool is_anchored = take_anchor(&matcher);
    const Match match = search(&matcher, read_start(&matcher), is_anchored, NULL);
    return push_captures(&matcher, match, 1);
}

enum { GMATCH_TEXT = 1, GMATCH_PATTERN, GMATCH_FROM, GMATCH_HAS_MATCHED };

static int continue_gmatch(lua_State *lua)
{
    GessoMatcher matcher = begin_matcher(lua, lua_upvalueindex(GMATCH_TEXT), lua_upvalueindex(GMATCH_PATTERN));
    const lua_Integer from = lua_tointeger(lua, lua_upvalueindex(GMATCH_FROM));
    const bool has_matched = lua_toboolean(lua, lua_upvalueindex(GMATCH_HAS_MATCHED));
    const Match match = search(&matcher, from, false, has_matched ? matcher.text + from : NULL);
    if (match.end) {
        lua_pushinteger(lua, match.end - matcher.text);
        lua_replace(lua, lua_upvalueindex(GMATCH_FROM));
        lua_pushboolean(lua, true);
        lua_replace(lua, lua_upvalueindex(GMATCH_HAS_MATCHED));
    }
    return push_captures(&matcher, match, 1);
}

static int call_gmatch(lua_State *lua)
{
    const GessoMatcher matcher = begin_matcher(lua, 1, 2);
    const lua_Integer from = read_start(&matcher);
    lua_settop(lua, 2);
    lua_pushinteger(lua, from);
    lua_pushboolean(lua, false);
    lua_pushcclosure(lua, continue_gmatch, GMATCH_HAS_MATCHED);
    return 1;
}

enum { GSUB_REPLACEMENT = 3 };

static void add_expanded(const GessoMatcher *matcher, Match match, luaL_Buffer *result)
{
    size_t length;
    const char *text = lua_tolstring(matcher->lua, GSUB_REPLACEMENT, &length);
    gesso_sandbox_charge(matcher->lua, (double)length);
    for (size_t i = 0; i < length; i++) {
        if (text[i] != '%' || text[++i] == '%') {
            luaL_addchar(result, text[i]);
        } else if (text[i] == '0') {
            luaL_addlstring(result, match.start, (size_t)(match.end - match.start));
        } else if (g_ascii_isdigit(text[i])) {
            push_capture(matcher, match, text[i] - '1');
            luaL_addvalue(result);
        } else {
            luaL_error(matcher->lua, "in a replacement, %% needs a digit or another %% after it");
        }
    }
}

static void add_replacement(const GessoMatcher *matcher, Match match, luaL_Buffer *result)
{
    lua_State *lua = matcher->lua;
    if (lua_isstring(lua, GSUB_REPLACEMENT)) {
        add_expanded(matcher, match, result);
        return;
    }
    if (lua_istable(lua, GSUB_REPLACEMENT)) {
        push_capture(matcher, match, 0);
        lua_gettable(lua, GSUB_REPLACEMENT);
    } else {
        lua_pushvalue(lua, GSUB_REPLACEMENT);
        lua_call(lua, push_captures(matcher, match, 1), 1);
    }
    if (!lua_toboolean(lua, -1)) {
        lua_pop(lua, 1);
        lua_pushlstring(lua, match.start, (size_t)(match.end - match.start));
    } else if (!lua_isstring(lua, -1)) {
        luaL_error(lua, "a replacement cannot be a %s", luaL_typename(lua, -1));
    }
    luaL_addvalue(result);
}

static int call_gsub(lua_State *lua)
{
    GessoMatcher matcher = begin_matcher(lua, 1, 2);
    const bool is_anchored = take_anchor(&matcher);
    const lua_Integer most = luaL_optinteger(lua, 4, LUA_MAXINTEGER);
    luaL_argexpected(lua, lua_isstring(lua, 3) || lua_istable(lua, 3) || lua_isfunction(lua, 3), GSUB_REPLACEMENT,
                     "string, table or function");
    luaL_Buffer result;
    luaL_buffinit(lua, &result);
    const char *done = matcher.text;
    lua_Integer count = 0;
    for (; count < (is_anchored ? MIN(most, 1) : most); count++) {
        const Match match = search(&matcher, done - matcher.text, is_anchored, count > 0 ? done : NULL);
        if (!match.end)
            break;
        luaL_addlstring(&result, done, (size_t)(match.start - done));
        add_replacement(&matcher, match, &result);
        done = match.end;
    }
    luaL_addlstring(&result, done, (size_t)(matcher.text_end - done));
    luaL_pushresult(&result);
    lua_pushinteger(lua, count);
    return 2;
}

void gesso_lua_open_patterns(lua_State *lua)
{
    static const luaL_Reg functions[] = {
        {"find", call_find}, {"match", call_match}, {"gmatch", call_gmatch}, {"gsub", call_gsub}, {0},
    };
    lua_getglobal(lua, "string");
    luaL_setfuncs(lua, functions, 0);
    lua_pop(lua, 1);
}
