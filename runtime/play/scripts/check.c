/* Finds the calls that are sure to fail, by reading a script that has compiled. In doubt it says nothing. */
#include "runtime/play/scripts/script-private.h"

#include <string.h>

#define MOST_WARNINGS 20 /* For one script. */

typedef struct {
    char *text; /* A string keeps its quotes. */
    int line;
} Token;

typedef struct {
    GessoScript *script;
    GArray *tokens;
    GHashTable *own, *own_fields; /* Names that the script may give a meaning of its own. */
    const char *path;
    GessoDiagnostics *problems;
} Reading;

static void clear_token(void *token)
{
    g_free(((Token *)token)->text);
}

/* NULL if no long bracket opens there. */
static const char *skip_long_bracket(const char *at)
{
    const size_t level = *at == '[' ? strspn(at + 1, "=") : 0;
    if (*at != '[' || at[level + 1] != '[')
        return NULL;
    for (at = strchr(at, ']'); at; at = strchr(at + 1, ']'))
        if (strspn(at + 1, "=") == level && at[level + 1] == ']')
            return at + level + 2;
    return NULL;
}

static bool is_in_word(char letter)
{
    return g_ascii_isalnum(letter) || letter == '_';
}

static const char *skip_token(const char *at)
{
    const bool is_comment = at[0] == '-' && at[1] == '-';
    const char *end = skip_long_bracket(is_comment ? at + 2 : at);
    if (end)
        return end;
    if (is_comment)
        return at + strcspn(at, "\r\n");
    end = at + 1;
    if (*at == '"' || *at == '\'') {
        while (*end && *end != *at)
            end += end[0] == '\\' && end[1] ? 2 : 1;
        return *end ? end + 1 : end;
    }
    while ((is_in_word(*at) && is_in_word(*end)) || (strchr(".:", *at) && *end == *at))
        end++;
    return end;
}

static GArray *read_tokens(const char *text)
{
    GArray *tokens = g_array_new(false, false, sizeof(Token));
    g_array_set_clear_func(tokens, clear_token);
    for (int line = 1; *text;) {
        const char *end = skip_token(text);
        if (!g_ascii_isspace(*text) && strncmp(text, "--", 2) != 0) {
            const Token token = {g_strndup(text, (gsize)(end - text)), line};
            g_array_append_val(tokens, token);
        }
        for (; text < end; text++)
            line += *text == '\n';
    }
    return tokens;
}

static const char *get_text(const Reading *reading, int index)
{
    return index >= 0 && index < (int)reading->tokens->len ? g_array_index(reading->tokens, Token, index).text : "";
}

static bool is_at(const Reading *reading, int index, const char *text)
{
    return g_str_equal(get_text(reading, index), text);
}

static bool is_name(const char *text)
{
    static const char *const keywords[] = {"and",      "break",  "do",   "else", "elseif", "end",   "false", "for",
                                           "function", "goto",   "if",   "in",   "local",  "nil",   "not",   "or",
                                           "repeat",   "return", "then", "true", "until",  "while", NULL};
    return is_in_word(*text) && !g_ascii_isdigit(*text) && !g_strv_contains(keywords, text);
}

static bool is_quoted(const char *text)
{
    return *text == '"' || *text == '\'';
}

static bool is_called(const Reading *reading, int index)
{
    return is_at(reading, index + 1, "(") || is_at(reading, index + 1, "{") || is_quoted(get_text(reading, index + 1));
}

static bool is_field(const Reading *reading, int index)
{
    return is_at(reading, index - 1, ".") || is_at(reading, index - 1, ":");
}

static bool is_declared(const Reading *reading, int index)
{
    static const char *const openers[] = {"function", "local", "goto", NULL};
    if (is_field(reading, index))
        index -= 2;
    return g_strv_contains(openers, get_text(reading, index - 1));
}

/* A name that is ever more than called or indexed may be a variable or a parameter, or be tested before its use. */
static void find_own_names(Reading *reading)
{
    g_hash_table_add(reading->own, (char *)"self");
    for (int i = 0; i < (int)reading->tokens->len; i++) {
        const char *text = get_text(reading, i);
        const bool is_used = is_called(reading, i) || is_at(reading, i + 1, ".");
        const bool is_environment = g_str_equal(text, "_G") || g_str_equal(text, "_ENV");
        if (is_name(text) && (!is_used || is_environment || is_declared(reading, i)))
            g_hash_table_add(is_field(reading, i) ? reading->own_fields : reading->own, (char *)text);
    }
}

static bool is_own(const Reading *reading, const char *name)
{
    return g_hash_table_contains(reading->own, name);
}

static GessoPlace get_place(const Reading *reading, int index)
{
    return (GessoPlace){reading->path, .line = g_array_index(reading->tokens, Token, index).line};
}

/* The index of the string that is the whole of the entity in the call at `index`, or -1. */
static int find_entity_argument(const Reading *reading, int index)
{
    static const char *const takers[] = {"start",  "stop",      "switch", "property", "position", "has_tag",
                                         "actors", "occupants", "fade",   "write",    NULL};
    const bool is_send = is_at(reading, index, "send") && is_at(reading, index + 3, ",");
    if (!is_send && !g_strv_contains(takers, get_text(reading, index)))
        return -1;
    if (!is_at(reading, index + 1, "("))
        return !is_send && is_quoted(get_text(reading, index + 1)) ? index + 1 : -1;
    const int argument = index + (is_send ? 4 : 2);
    const bool is_whole = is_at(reading, argument + 1, ",") || is_at(reading, argument + 1, ")");
    return is_whole && is_quoted(get_text(reading, argument)) ? argument : -1;
}

/* Renaming an entity mends the level's own links, but not a script. */
static void check_entity(const Reading *reading, int index)
{
    const int argument = find_entity_argument(reading, index);
    const char *quoted = get_text(reading, argument);
    if (strlen(quoted) < 2 || strlen(quoted) > 200 || strchr(quoted, '\\'))
        return;
    g_autofree char *name = g_strndup(quoted + 1, strlen(quoted) - 2);
    const GessoLevel *level = reading->script->world->level;
    const GessoEntity *entity = gesso_script_resolve(level, reading->script->region, name);
    const char *fault = entity ? gesso_script_explain_unfit(get_text(reading, index), entity)
                               : gesso_script_explain_unresolved(level, name);
    if (fault)
        gesso_diagnostics_warning(reading->problems, get_place(reading, argument), fault, name);
}

static void check_use(const Reading *reading, int index)
{
    static const char *const libraries[] = {"math", "string", "table", "utf8", NULL};
    const char *name = get_text(reading, index);
    const char *field = is_at(reading, index + 1, ".") ? get_text(reading, index + 2) : NULL;
    const bool makes_globals = is_own(reading, "_G") || is_own(reading, "_ENV");
    if (!makes_globals && gesso_script_lacks(reading->script, NULL, name))
        gesso_diagnostics_warning(reading->problems, get_place(reading, index), "there is no %s \"%.200s\"",
                                  field ? "table" : "function", name);
    else if (!field)
        check_entity(reading, index);
    else if (!makes_globals && g_strv_contains(libraries, name) && is_called(reading, index + 2) &&
             !g_hash_table_contains(reading->own_fields, field) && gesso_script_lacks(reading->script, name, field))
        gesso_diagnostics_warning(reading->problems, get_place(reading, index),
                                  "there is no function \"%.200s.%.200s\"", name, field);
}

static void check_calls(GessoScript *script, const char *path, const char *text)
{
    g_autoptr(GArray) tokens = read_tokens(text);
    g_autoptr(GHashTable) own = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) own_fields = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    Reading reading = {script, tokens, own, own_fields, path, problems};
    find_own_names(&reading);
    for (int i = 0; i < (int)tokens->len && gesso_diagnostics_count(problems) < MOST_WARNINGS; i++)
        if (is_name(get_text(&reading, i)) && !is_field(&reading, i) && !is_own(&reading, get_text(&reading, i)))
            check_use(&reading, i);
    gesso_findings_adopt(script->world->findings, script->region, problems);
}

void gesso_scripts_check(const GessoLevel *level, const GessoOverlay *overlay, GessoFindings *findings)
{
    g_autoptr(GessoScriptWorld) world = gesso_script_world_new(level, findings);
    for (const GessoEntity *const *region = gesso_level_list(level, GESSO_ENTITY_REGION); *region; region++) {
        const char *path = gesso_entity_get_text(*region, "script");
        g_autofree char *text =
            *path && gesso_file_exists(overlay, path) ? gesso_script_read(*region, overlay, findings) : NULL;
        GessoScript *script = text ? gesso_script_new(world, *region, text) : NULL;
        if (script)
            check_calls(script, path, text);
        gesso_script_free(script);
        g_array_set_size(world->orders, 0);
    }
}

void gesso_script_check_syntax(const char *text, const char *path, GessoDiagnostics *problems)
{
    lua_State *lua = luaL_newstate();
    if (!lua)
        return;
    if (luaL_loadbufferx(lua, text, strlen(text), "=", "t") != LUA_OK) {
        /* With no name for the chunk, it reads ":LINE: WHAT". */
        const char *message = lua_tostring(lua, -1);
        char *end = NULL;
        const int line = *message == ':' ? (int)g_ascii_strtoll(message + 1, &end, 10) : 0;
        g_autofree char *cause = g_utf8_make_valid(end && g_str_has_prefix(end, ": ") ? end + 2 : message, -1);
        gesso_diagnostics_error(problems, (GessoPlace){path, line, 0}, "%s", cause);
    }
    lua_close(lua);
}
