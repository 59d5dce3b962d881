#include "runtime/play/scripts/sandbox.h"

#include "runtime/play/scripts/limits.h"

#include <locale.h>
#include <math.h>
#include <time.h>

#define HOOK_INSTRUCTIONS 1000
#define BYTES_AN_INSTRUCTION 64
#define REFUSAL_INSTRUCTIONS 250000 /* Lua then collects all its garbage. */
/* A few single instructions take time that grows with their data, such as comparing two long strings. This stops a
 * script that is made of nothing else; a million ordinary ones take a two-hundredth of it. */
#define MOST_PROCESSOR_SECONDS 2

static const char too_slow[] = "it ran too long, over " G_STRINGIFY(
    GESSO_SCRIPT_INSTRUCTIONS) " instructions in one step. Is there a loop that never ends, or that lacks a wait()?";
static const char too_large[] = "it needs over " G_STRINGIFY(GESSO_SCRIPT_MEBIBYTES) " MiB of memory";
static const char all_too_large[] =
    "the level's scripts together need over " G_STRINGIFY(GESSO_ALL_SCRIPTS_MEBIBYTES) " MiB of memory";
static const char too_long[] = "it makes a string of over " G_STRINGIFY(GESSO_SCRIPT_TEXT_KIBIBYTES) " KiB";

struct GessoSandbox {
    lua_State *lua;
    void *owner;
    size_t bytes, *all_bytes;
    double instructions, seconds; /* Used in this step. */
    double entered;
    const char *refusal; /* Of the last request for more memory. */
    const char *exhaustion;
    GHashTable *serials;
    guint64 made;
    locale_t locale;
};

static double read_processor_clock(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static const char *find_refusal(const GessoSandbox *sandbox, size_t more, bool is_string)
{
    const size_t string_header = 32;
    if (is_string && more > ((size_t)GESSO_SCRIPT_TEXT_KIBIBYTES << 10) + string_header)
        return too_long;
    if (more > ((size_t)GESSO_SCRIPT_MEBIBYTES << 20) - sandbox->bytes)
        return too_large;
    return more > ((size_t)GESSO_ALL_SCRIPTS_MEBIBYTES << 20) - *sandbox->all_bytes ? all_too_large : NULL;
}

/* After a refusal Lua collects its garbage and asks again, so only a second in a row is final. */
static bool grant(GessoSandbox *sandbox, size_t more, bool is_string)
{
    const char *refusal = find_refusal(sandbox, more, is_string);
    if (refusal && sandbox->refusal && !sandbox->exhaustion)
        sandbox->exhaustion = refusal;
    sandbox->refusal = refusal;
    sandbox->instructions += refusal ? REFUSAL_INSTRUCTIONS : (double)more / BYTES_AN_INSTRUCTION;
    return !refusal;
}

/* For a new block, Lua passes the type of what it is for in place of the old size. */
static void *allocate(void *data, void *block, size_t old_size, size_t size)
{
    GessoSandbox *sandbox = data;
    const int type = block ? LUA_TNONE : (int)old_size;
    old_size = block ? old_size : 0;
    if (size > old_size && !grant(sandbox, size - old_size, type == LUA_TSTRING))
        return NULL;
    sandbox->bytes += size - old_size;
    *sandbox->all_bytes += size - old_size;
    if (size == 0)
        g_hash_table_remove(sandbox->serials, block);
    block = g_realloc(block, size);
    if (type == LUA_TTABLE || type == LUA_TFUNCTION)
        g_hash_table_insert(sandbox->serials, block, GSIZE_TO_POINTER(++sandbox->made));
    return block;
}

static GessoSandbox *get_sandbox(lua_State *lua)
{
    void *sandbox;
    lua_getallocf(lua, &sandbox);
    return sandbox;
}

static void count_instructions(lua_State *lua, lua_Debug *where)
{
    GessoSandbox *sandbox = get_sandbox(lua);
    if (sandbox->seconds + read_processor_clock() - sandbox->entered > MOST_PROCESSOR_SECONDS)
        sandbox->instructions = INFINITY;
    gesso_sandbox_charge(lua, HOOK_INSTRUCTIONS);
}

static void refuse_instruction(lua_State *lua, lua_Debug *where)
{
    gesso_sandbox_charge(lua, 0);
}

void gesso_sandbox_charge(lua_State *lua, double instructions)
{
    GessoSandbox *sandbox = get_sandbox(lua);
    sandbox->instructions += MAX(instructions, 0);
    if (sandbox->instructions > GESSO_SCRIPT_INSTRUCTIONS && !sandbox->exhaustion)
        sandbox->exhaustion = sandbox->refusal ? sandbox->refusal : too_slow;
    if (!sandbox->exhaustion)
        return;
    /* From here on every instruction fails, so pcall cannot carry on. */
    lua_sethook(lua, refuse_instruction, LUA_MASKCOUNT, 1);
    lua_pushboolean(lua, false);
    lua_error(lua);
}

GessoSandbox *gesso_sandbox_new(size_t *all_bytes, void *owner)
{
    GessoSandbox *sandbox = g_new0(GessoSandbox, 1);
    sandbox->owner = owner;
    sandbox->all_bytes = all_bytes;
    sandbox->serials = g_hash_table_new(NULL, NULL);
    sandbox->locale = newlocale(LC_ALL_MASK, "C", NULL);
    sandbox->lua = lua_newstate(allocate, sandbox);
    if (sandbox->lua)
        lua_sethook(sandbox->lua, count_instructions, LUA_MASKCOUNT, HOOK_INSTRUCTIONS);
    else
        sandbox->exhaustion = all_too_large;
    return sandbox;
}

void gesso_sandbox_free(GessoSandbox *sandbox)
{
    if (sandbox->lua)
        lua_close(sandbox->lua);
    freelocale(sandbox->locale);
    g_hash_table_unref(sandbox->serials);
    g_free(sandbox);
}

void gesso_sandbox_refill(GessoSandbox *sandbox)
{
    sandbox->instructions = 0;
    sandbox->seconds = 0;
}

const char *gesso_sandbox_get_exhaustion(const GessoSandbox *sandbox)
{
    return sandbox->exhaustion;
}

/* In the C locale, so that numbers are written and strings compared the same way everywhere. */
bool gesso_sandbox_enter(GessoSandbox *sandbox, lua_CFunction function, void *data)
{
    if (sandbox->exhaustion)
        return false;
    locale_t before = uselocale(sandbox->locale);
    sandbox->entered = read_processor_clock();
    lua_pushcfunction(sandbox->lua, function);
    lua_pushlightuserdata(sandbox->lua, data);
    const bool has_failed = lua_pcall(sandbox->lua, 1, 0, 0) != LUA_OK;
    lua_settop(sandbox->lua, 0);
    sandbox->seconds += read_processor_clock() - sandbox->entered;
    uselocale(before);
    if (has_failed && !sandbox->exhaustion)
        sandbox->exhaustion = sandbox->refusal ? sandbox->refusal : too_large;
    return !sandbox->exhaustion;
}

void *gesso_sandbox_get_owner(lua_State *lua)
{
    return get_sandbox(lua)->owner;
}

guint64 gesso_sandbox_find_serial(lua_State *lua, int index)
{
    return GPOINTER_TO_SIZE(g_hash_table_lookup(get_sandbox(lua)->serials, lua_topointer(lua, index)));
}
