#include "runtime/play/scripts/script.h"
#include "runtime/play/writings.h"
#include "tests/runtime/play/levels.h"

#include <lauxlib.h>
#include <lualib.h>
#include <string.h>

#define ENTITIES "<region name='Gate' script='a.lua' tags='north door'/><light name='Lamp' range='3' tags='door'/>"

/* What the run has logged, a line each, and then what it has found. */
static char *take_output(GessoPlay *play)
{
    GString *output = g_string_new(NULL);
    g_autoptr(GArray) events = gesso_play_take_events(play);
    g_autoptr(GessoFindings) findings = gesso_play_take_findings(play);
    for (guint i = 0; i < events->len; i++)
        if (g_array_index(events, GessoPlayEvent, i).type == GESSO_PLAY_LOG)
            g_string_append_printf(output, "%s\n", g_array_index(events, GessoPlayEvent, i).text);
    for (guint i = 0; i < findings->len; i++) {
        const GessoFinding *finding = gesso_findings_get(findings, i);
        g_assert_cmpstr(finding->file, ==, test_path("a.lua"));
        g_string_append_printf(output, "%d: %s\n", finding->line, finding->message);
    }
    return g_string_free(output, FALSE);
}

static void advance(GessoPlay *play, int steps)
{
    while (steps-- > 0)
        gesso_play_step(play, NULL);
}

/* The player stands in the region. */
static GessoPlay *start(const char *script, const char *entities)
{
    test_write("a.lua", script);
    g_autoptr(GessoGeometry) geometry = make_geometry(FLOOR "%s", entities);
    return gesso_play_new(geometry, &(GessoPlayOptions){.has_player = true});
}

static char *run_script(const char *script, int steps)
{
    g_autoptr(GessoPlay) play = start(script, ENTITIES);
    advance(play, steps);
    return take_output(play);
}

static void assert_output(const char *script, int steps, const char *expected)
{
    g_autofree char *output = run_script(script, steps);
    g_assert_cmpstr(output, ==, expected);
}

static void assert_output_has(const char *script, const char *part)
{
    g_autofree char *output = run_script(script, 2);
    if (!strstr(output, part) || strstr(output, "escaped"))
        g_error("%s\ngave: %s", script, output);
}

static void test_interface(void)
{
    assert_output(
        "function on_start() log('start', region) end\n"
        "function on_enter(who) log(who, who.is_player, who.spawner, who == occupants()[1], has_tag(who, 'a'))\n"
        "  send(who, 'Lamp') end\n"
        "log(has_tag(region, 'door'), has_tag('Lamp', 'north'), table.concat(find('door'), '+'), find('box')[1])\n"
        "log(property('Lamp', 'range'), property('Lamp', 'kind'), property('Lamp', 'enabled'), property('Lamp', "
        "'no'))\n"
        "log(property(region, 'script'), property('Floor', 'type'), property('Floor', 'size'))\n"
        "print(position('Floor'))",
        0,
        "true false Gate+Lamp Floor\n3.0 point true nil\na.lua box 40.0 1.0 40.0\n0.0 -0.5 0.0\nstart Gate\n"
        "Player true nil true false\n");
}

static void test_project_types(void)
{
    test_write("project.xml",
               "<project version='1'><entity-type name='chest'><property name='gold' type='int' default='5'/>"
               "</entity-type></project>");
    g_autoptr(GessoPlay) play = start("for _, chest in ipairs(find('chest')) do log(property(chest, 'gold')) end",
                                      ENTITIES "<chest name='A' gold='70'/><chest/>");
    g_autofree char *output = take_output(play);
    g_assert_cmpstr(output, ==, "70\n5\n");
}

static void test_timers(void)
{
    assert_output("local ticks = every(0.25, function() log('tick', time()) end)\n"
                  "after(0.6, function() cancel(ticks) pcall(wait, 0.4) log('late', time()) end)\n"
                  "function on_enter() wait(0) log(string.format('%.4f', time())) end\n"
                  "every(0.1, function() error('once') end)",
                  120, "0.0167\ntick 0.25\ntick 0.5\nlate 1.0\n4: Region \"Gate\": once\n");
}

static void test_errors(void)
{
    assert_output("\n\nif then", 0, "3: Region \"Gate\": unexpected symbol near 'then'\n");
    assert_output("function on_enter(who)\n  start('Nobody')\nend\nafter(0, function() log('goes on') end)", 1,
                  "goes on\n2: Region \"Gate\": the level has no \"Nobody\"\n");
    assert_output("\nswitch('Floor', true)", 0, "2: Region \"Gate\": \"Floor\" is neither a light nor particles\n");
    assert_output("\nerror({})", 0, "2: Region \"Gate\": its script raised an error\n");
    assert_output_has("\nfunction onEnter() end",
                      "2: Region \"Gate\": Gesso calls on_start, on_enter and on_leave, but not onEnter");
    assert_output_has("send({}, 'Lamp')", "actor expected");
    assert_output_has("wait(0/0)", "0 or more");
    assert_output_has("\033LuaT", "binary chunk");
    assert_output("\xef\xbb\xbf-- caf\xc3\xa9\r\nlog('a\\255')\r\n", 0, "a\xef\xbf\xbd\n");
}

static void test_nothing_outside(void)
{
    assert_output(
        "log(io, os, package, require, dofile, loadfile, load, debug, coroutine, collectgarbage, xpcall, warn,"
        " string.dump, ('').dump)",
        0, "nil nil nil nil nil nil nil nil nil nil nil nil nil nil\n");
    assert_output_has("setmetatable({}, {__gc = function() while true do end end})", "cannot use __gc");
    assert_output_has("string.format('%-5p', {})", "addresses");
    assert_output_has("math.randomseed()", "number expected");
}

static void test_limits(void)
{
    static const char *const cases[][2] = {
        {"\nwhile true do end", "2: Region \"Gate\": its script was not loaded, because it ran too long"},
        {"while true do pcall(function() while true do end end) end", "too long"},
        {"pcall(function() while true do end end) log('escaped')", "too long"},
        {"pcall(function() local a <close> = setmetatable({}, {__close = function() while true do end end}) while true "
         "do end end) log('escaped')",
         "too long"},
        {"function on_enter() error(setmetatable({}, {__tostring = function() while true do end end})) end",
         "raised an error"},
        {"setmetatable(_G, {__index = function() while true do end end}) log('fine')", "fine"},
        {"local function f() after(0, f) after(0, f) end for i = 1, 3000 do after(0, f) end", "only 4000 timers"},
        {"local function f() return 1 + f() end f()", "its script was not loaded"},
        {"pcall(string.rep, '', 1e18) log('escaped')", "too long"},
        {"pcall(string.rep, 'x', 1e6) log('escaped')", "string of over 64 KiB"},
        {"local s = 'x' while true do s = s .. s end", "string of over 64 KiB"},
        {"local s, t = ('x'):rep(60000), {} for i = 1, 1e9 do pcall(function() t[i] = s .. i end) end", "over 16 MiB"},
        {"pcall(string.find, ('a'):rep(40), ('a?'):rep(40) .. ('a'):rep(40)) log('escaped')", "too long"},
        {"(('a'):rep(9000)):gsub(('.-'):rep(9) .. 'b', '')", "too long"},
        {"table.move({}, 1, 1 << 62, 2)", "too long"},
        {"local t = {} for i = 61, 0, -1 do t[1 << i] = 1 end table.insert(setmetatable(t, {__len = function() return "
         "1 << 62 end}), 1, 1)",
         "__len"},
        {"table.concat(setmetatable({}, {__index = type}), '', 1, 1 << 62)", "too long"},
        {"table.sort({3, 2, 1}, function() while true do end end)", "too long"},
        {"for i = 1, 1e9 do remember('k' .. i, i) end", "only 1000 values"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_output_has(cases[i][0], cases[i][1]);
    assert_output("every(0, function() for i = 1, 400000 do end end) after(0.1, function() log('alive') end)", 8,
                  "alive\n");
}

static void test_determinism(void)
{
    static const char script[] = "local a, b = {}, function() end\n"
                                 "local keys = {}\n"
                                 "for k, v in pairs({zed = 1, [b] = 2, ant = 3, [a] = 4, [2.5] = 5, [true] = 6, [-1] = "
                                 "7}) do keys[#keys + 1] = v end\n"
                                 "log(table.concat(keys), next({b = 1, a = 2}), next({b = 1}, 'b'))\n"
                                 "local list = {} for i = 1, 9 do list[i] = i end\n"
                                 "table.sort(list, function(x, y) return x % 3 < y % 3 end) log(table.concat(list))\n"
                                 "log(math.random(1e9), a, ('%s'):format(b))\n"
                                 "local n = 0 while true do n = n + 1 if n % 9973 == 0 then remember('n', n) end end";
    g_autofree char *stopped = run_script(script, 0);
    g_autofree char *head = g_strndup(script, (gsize)(strstr(script, "local n") - script));
    g_autofree char *first = run_script(head, 0);
    g_assert_true(g_str_has_prefix(first, "7531642 a nil\n369147258\n"));
    g_assert_null(strstr(first, "0x"));
    assert_output(head, 0, first);
    assert_output(script, 0, stopped);
}

static void append_random(GString *text, GRand *random, const char *const *pieces, int count, int most)
{
    g_string_append(text, " '");
    for (int i = g_rand_int_range(random, 0, most); i > 0; i--)
        g_string_append(text, pieces[g_rand_int_range(random, 0, count)]);
    g_string_append(text, "',");
}

static int log_from_lua(lua_State *lua)
{
    g_string_append_printf(lua_touserdata(lua, lua_upvalueindex(1)), "%s\n", lua_tostring(lua, 1));
    return 0;
}

/* Against those of Lua itself. */
static void test_patterns(void)
{
    static const char *const letters[] = {"a", "a", "b", " ", "1", "(", ")", "A", "-", "]"};
    static const char *const items[] = {"a",     "b",    ".",      "%a", "%D", "%s",   "[a-b]",     "[^a%d]",
                                        "[]a-]", "*",    "+",      "-",  "?",  "(a*)", "(.-)",      "()",
                                        "(.)%1", "%b()", "%f[%w]", "$",  "^",  "%(",   "(%w+(b?))", "%u"};
    for (guint32 seed = 0; seed < (g_test_thorough() ? 500 : 10); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(GString) script = g_string_new("local cases = {");
        for (int i = 0; i < 150; i++) {
            append_random(script, random, letters, G_N_ELEMENTS(letters), 10);
            append_random(script, random, items, G_N_ELEMENTS(items), 5);
        }
        g_string_append(
            script, "}\nlocal function say(...) local t = table.pack(...) for i = 1, t.n do t[i] = tostring(t[i]) end "
                    "log(table.concat(t, '|')) end\n"
                    "for i = 1, #cases, 2 do local s, p = cases[i], cases[i + 1]\n"
                    "  say(s, p, s:find(p)) say(s:match(p, i % 7 - 3)) say(s:find(p, i % 13, true))\n"
                    "  say(s:gsub(p, '<%0%%%1>')) say(s:gsub(p, {a = 1, b = false}, 2)) say(s:gsub(p, function(x, y) "
                    "return y end))\n"
                    "  local all = '' for x, y in s:gmatch(p) do all = all .. x .. ',' .. tostring(y) end say(all)\n"
                    "end");
        g_autoptr(GString) expected = g_string_new(NULL);
        lua_State *lua = luaL_newstate();
        luaL_openlibs(lua);
        lua_pushlightuserdata(lua, expected);
        lua_pushcclosure(lua, log_from_lua, 1);
        lua_setglobal(lua, "log");
        g_assert_cmpint(luaL_dostring(lua, script->str), ==, LUA_OK);
        lua_close(lua);
        assert_output(script->str, 0, expected->str);
    }
    const char *const faulty[] = {"[a", "%", "(a", "a)", "%b", "%fa", "%2", "[%", "[^"};
    for (size_t i = 0; i < G_N_ELEMENTS(faulty); i++) {
        g_autofree char *script = g_strdup_printf("('a'):match('%s')", faulty[i]);
        assert_output_has(script, "1: Region \"Gate\": ");
    }
}

static void test_reload(void)
{
    g_autoptr(GessoPlay) play = start("remember('n', 1) every(0, function() log('old') end)", ENTITIES);
    g_assert_false(gesso_play_reload_script(play, test_path("a.lua"), "log('half') error('broken')"));
    advance(play, 1);
    gesso_play_reload_script(
        play, test_path("a.lua"),
        "function on_start() log('again') end every(0, function() log('new', recall('n', 0)) end)");
    advance(play, 1);
    g_autofree char *output = take_output(play);
    g_assert_cmpstr(output, ==, "old\nnew 1\n1: Region \"Gate\": broken\n");
}

static void test_check(void)
{
    test_write("a.lua",
               "function on_enter(who) -- start('No')\n--[[ stop('No')\n]] log(\"stop('No')\") who.start('No')\n"
               "switch('Lamp', true) start('Wave' .. 1) send(who, \"Renamed\") end");
    test_write("b.lua", "\nstart('Nobody')");
    g_autoptr(GessoGeometry) geometry = make_geometry(ENTITIES "<region name='Hall' script='b.lua'/>");
    g_autoptr(GessoFindings) findings = gesso_findings_new();
    gesso_scripts_check(gesso_geometry_get_level(geometry), NULL, findings);
    g_assert_cmpuint(findings->len, ==, 2);
    assert_finding(findings, "\"Gate\": the level has no \"Renamed\"");
    g_assert_cmpint(gesso_findings_get(findings, 0)->line, ==, 4);
    assert_finding(findings, "\"Hall\": the level has no \"Nobody\"");
    g_assert_cmpint(gesso_findings_get(findings, 1)->line, ==, 2);
}

static void test_writing(void)
{
    g_autoptr(GessoPlay) play =
        start("function on_start() write('Score', 12, '#ff0000') write('Score', nil, '1 #00ff00') switch('Score', true)"
              " wait(0) write('Score', '%s') write('Score', 'x', 'red') end",
              ENTITIES "<text name='Score'/>");
    g_autoptr(GessoPlayFrame) first = gesso_play_capture(play);
    advance(play, 2);
    g_autoptr(GessoPlayFrame) second = gesso_play_capture(play);
    g_assert_cmpuint(second->writings->len, ==, 1);
    g_assert_cmpstr(g_array_index(first->writings, GessoWriting, 0).text, ==, "12");
    g_assert_cmpstr(g_array_index(first->writings, GessoWriting, 0).colours, ==, "1 #00ff00");
    g_assert_cmpstr(g_array_index(second->writings, GessoWriting, 0).text, ==, "%s");
    g_assert_null(g_array_index(second->writings, GessoWriting, 0).colours);
    g_autofree char *output = take_output(play);
    g_assert_nonnull(strstr(output, "colours must be like"));
    assert_output_has("write('Lamp', 'x')", "\"Lamp\" is no text");
}

static void test_check_of_calls(void)
{
    const char *const cases[][2] = {
        {"start('Lamp')", "\"Lamp\" is no spawner"},
        {"stop 'Gate'", "\"Gate\" is no spawner"},
        {"switch('Gate', true)", "\"Gate\" is neither a light nor particles"},
        {"strat('Wave')", "there is no function \"strat\""},
        {"log('a' .. tiem())", "there is no function \"tiem\""},
        {"log(os.time())", "there is no table \"os\""},
        {"log(math.flor(1))", "there is no function \"math.flor\""},
        {"who.start = 1 start('Lamp')", "is no spawner"},
        {"local function start(x) end start('Lamp')"},
        {"local a, f = 1, log f('x') for _, g in ipairs({log}) do g() end"},
        {"function later() end later() other = log other()"},
        {"(function(f, t) f(t.x) end)(log, {})"},
        {"local t = {} function t:m() return self.x end"},
        {"if hook then hook() end"},
        {"_G['ma' .. 'de'] = log made()"},
        {"_ENV.made = log made()"},
        {"function math.twice() end math.twice() math.half = log math.half()"},
        {"log([==[ ]] no() ]==], 'it\\'s no()', ('x'):rep(2), 1.e2, 0xA.8p1) --[=[\nno() ]=]"},
        {"goto on ::on:: if not (who) then return (1) end"},
    };
    g_autoptr(GessoGeometry) geometry = make_geometry(ENTITIES);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strdup_printf("function on_enter(who)\n%s end", cases[i][0]);
        test_write("a.lua", text);
        g_autoptr(GessoFindings) findings = gesso_findings_new();
        gesso_scripts_check(gesso_geometry_get_level(geometry), NULL, findings);
        if (!cases[i][1]) {
            assert_no_findings(findings);
            continue;
        }
        assert_finding(findings, cases[i][1]);
        g_assert_cmpuint(findings->len, ==, 1);
        g_assert_cmpint(gesso_findings_get(findings, 0)->line, ==, 2);
    }
}

void add_script_tests(void)
{
    g_test_add_func("/scripts/writing", test_writing);
    g_test_add_func("/scripts/read-the-level", test_interface);
    g_test_add_func("/scripts/read-a-projects-types", test_project_types);
    g_test_add_func("/scripts/keep-time", test_timers);
    g_test_add_func("/scripts/errors-name-line-and-region", test_errors);
    g_test_add_func("/scripts/reach-nothing-outside", test_nothing_outside);
    g_test_add_func("/scripts/keep-within-limits", test_limits);
    g_test_add_func("/scripts/are-deterministic", test_determinism);
    g_test_add_func("/scripts/match-patterns-as-lua-does", test_patterns);
    g_test_add_func("/scripts/reload", test_reload);
    g_test_add_func("/scripts/are-checked", test_check);
    g_test_add_func("/scripts/calls-that-must-fail-are-found", test_check_of_calls);
}
