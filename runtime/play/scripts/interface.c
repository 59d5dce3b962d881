/* The functions that docs/scripts.md lists. */
#include "runtime/level/letter-colours.h"
#include "runtime/play/scripts/limits.h"
#include "runtime/play/scripts/script-private.h"

#include <string.h>

#define ORDER_INSTRUCTIONS 200
#define LONGEST_LINE 1000 /* Bytes of a line in the log, or of what is remembered. */
#define LONGEST_COLOURS 16000

static char people_key, indices_key, person_type_key; /* Their addresses are keys of the registry. */

static GessoScriptWorld *get_world(lua_State *lua)
{
    return ((GessoScript *)gesso_sandbox_get_owner(lua))->world;
}

static const GessoEntity *get_region(lua_State *lua)
{
    return ((GessoScript *)gesso_sandbox_get_owner(lua))->region;
}

static const GessoPerson *get_person(lua_State *lua, guint index)
{
    return &g_array_index(get_world(lua)->people, GessoPerson, index);
}

/* Its name if that leads back to it, and else its id. */
static void push_entity(lua_State *lua, const GessoEntity *entity)
{
    const bool is_named =
        *entity->name && gesso_level_resolve(get_world(lua)->level, get_region(lua), entity->name) == entity;
    lua_pushstring(lua, is_named ? entity->name : entity->id.text);
}

const GessoEntity *gesso_script_resolve(const GessoLevel *level, const GessoEntity *region, const char *reference)
{
    const GessoEntity *entity = gesso_level_resolve(level, region, reference);
    GessoNodeId id = {0};
    if (!entity && *reference && g_strlcpy(id.text, reference, sizeof id.text) < sizeof id.text)
        entity = gesso_level_find(level, id);
    return entity;
}

const char *gesso_script_explain_unresolved(const GessoLevel *level, const char *reference)
{
    return gesso_level_has_name(level, reference) ? "several entities are named \"%s\"" : "the level has no \"%s\"";
}

static const GessoEntity *check_entity(lua_State *lua, int argument)
{
    const GessoLevel *level = get_world(lua)->level;
    const char *reference = luaL_checkstring(lua, argument);
    gesso_sandbox_charge(lua, 10 + (double)lua_rawlen(lua, argument) / 8);
    const GessoEntity *entity = gesso_script_resolve(level, get_region(lua), reference);
    if (!entity)
        luaL_error(lua, gesso_script_explain_unresolved(level, reference), reference);
    return entity;
}

const char *gesso_script_explain_unfit(const char *function, const GessoEntity *entity)
{
    if (g_str_equal(function, "start") || g_str_equal(function, "stop"))
        return entity->kind == GESSO_ENTITY_SPAWNER ? NULL : "\"%s\" is no spawner";
    if (g_str_equal(function, "send") || g_str_equal(function, "position"))
        return gesso_entity_type_is_placed(entity->type) ? NULL : "\"%s\" has no place in the level";
    if (g_str_equal(function, "fade"))
        return entity->kind == GESSO_ENTITY_POST ? NULL : "\"%s\" is no post effect";
    if (g_str_equal(function, "write"))
        return entity->kind == GESSO_ENTITY_TEXT ? NULL : "\"%s\" is no text";
    if (g_str_equal(function, "switch") && entity->kind != GESSO_ENTITY_POST && entity->kind != GESSO_ENTITY_LIGHT &&
        entity->kind != GESSO_ENTITY_PARTICLES && entity->kind != GESSO_ENTITY_WATER &&
        entity->kind != GESSO_ENTITY_TEXT)
        return "\"%s\" is neither a light nor particles";
    return NULL;
}

static const GessoEntity *check_fit_entity(lua_State *lua, int argument, const char *function)
{
    const GessoEntity *entity = check_entity(lua, argument);
    const char *fault = gesso_script_explain_unfit(function, entity);
    if (fault)
        luaL_error(lua, fault, lua_tostring(lua, argument));
    return entity;
}

void gesso_lua_push_person(lua_State *lua, guint person)
{
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &people_key);
    if (lua_rawgeti(lua, -1, person + 1) == LUA_TNIL) {
        const GessoPerson *known = get_person(lua, person);
        lua_pop(lua, 1);
        lua_createtable(lua, 0, 3);
        lua_pushstring(lua, known->name);
        lua_setfield(lua, -2, "name");
        lua_pushboolean(lua, !known->spawner);
        lua_setfield(lua, -2, "is_player");
        if (known->spawner) {
            push_entity(lua, known->spawner);
            lua_setfield(lua, -2, "spawner");
        }
        lua_rawgetp(lua, LUA_REGISTRYINDEX, &person_type_key);
        lua_setmetatable(lua, -2);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, person + 1);
        lua_rawgetp(lua, LUA_REGISTRYINDEX, &indices_key);
        lua_pushvalue(lua, -2);
        lua_pushinteger(lua, person);
        lua_rawset(lua, -3);
        lua_pop(lua, 1);
    }
    lua_remove(lua, -2);
}

static guint check_person(lua_State *lua, int argument)
{
    luaL_checkany(lua, argument);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &indices_key);
    lua_pushvalue(lua, argument);
    luaL_argexpected(lua, lua_rawget(lua, -2) != LUA_TNIL, argument, "actor");
    const guint index = (guint)lua_tointeger(lua, -1);
    lua_pop(lua, 2);
    return index;
}

static int name_person(lua_State *lua)
{
    lua_pushstring(lua, get_person(lua, check_person(lua, 1))->name);
    return 1;
}

/* An actor answers for its spawner. NULL for the player. */
static const GessoEntity *check_entity_or_person(lua_State *lua, int argument)
{
    return lua_istable(lua, argument) ? get_person(lua, check_person(lua, argument))->spawner
                                      : check_entity(lua, argument);
}

static char *copy_line(const char *text)
{
    return g_utf8_make_valid(text, (gssize)MIN(strlen(text), LONGEST_LINE));
}

static int give_order(lua_State *lua, GessoOrder order, const char *text)
{
    gesso_sandbox_charge(lua, ORDER_INSTRUCTIONS);
    order.text = text ? copy_line(text) : NULL;
    g_array_append_val(get_world(lua)->orders, order);
    return 0;
}

static int call_log(lua_State *lua)
{
    const int count = lua_gettop(lua);
    luaL_Buffer line;
    luaL_buffinit(lua, &line);
    for (int i = 1; i <= count && luaL_bufflen(&line) < LONGEST_LINE; i++) {
        if (i > 1)
            luaL_addchar(&line, ' ');
        gesso_lua_push_text(lua, i, NULL);
        luaL_addvalue(&line);
    }
    luaL_pushresult(&line);
    return give_order(lua, (GessoOrder){GESSO_ORDER_LOG, .entity = get_region(lua)}, lua_tostring(lua, -1));
}

static int call_start(lua_State *lua)
{
    return give_order(lua, (GessoOrder){GESSO_ORDER_START, .entity = check_fit_entity(lua, 1, "start")}, NULL);
}

static int call_stop(lua_State *lua)
{
    return give_order(lua, (GessoOrder){GESSO_ORDER_STOP, .entity = check_fit_entity(lua, 1, "stop")}, NULL);
}

static int call_send(lua_State *lua)
{
    const guint person = check_person(lua, 1);
    const GessoEntity *place = check_fit_entity(lua, 2, "send");
    if (!get_person(lua, person)->spawner)
        return 0;
    return give_order(lua, (GessoOrder){GESSO_ORDER_SEND, place, .person = person}, NULL);
}

static int call_switch(lua_State *lua)
{
    const GessoEntity *entity = check_fit_entity(lua, 1, "switch");
    luaL_checktype(lua, 2, LUA_TBOOLEAN);
    const GessoOrderKind kind = lua_toboolean(lua, 2) ? GESSO_ORDER_SWITCH_ON : GESSO_ORDER_SWITCH_OFF;
    return give_order(lua, (GessoOrder){kind, .entity = entity}, NULL);
}

static int call_fade(lua_State *lua)
{
    const GessoEntity *entity = check_fit_entity(lua, 1, "fade");
    const double amount = lua_isboolean(lua, 2) ? lua_toboolean(lua, 2) : luaL_checknumber(lua, 2);
    const double seconds = luaL_optnumber(lua, 3, -1);
    luaL_argcheck(lua, amount >= 0 && amount <= 1, 2, "the amount must be from 0 to 1");
    luaL_argcheck(lua, seconds >= 0 || lua_isnoneornil(lua, 3), 3, "seconds must be 0 or more");
    return give_order(lua, (GessoOrder){GESSO_ORDER_FADE, entity, .amount = amount, .seconds = seconds}, NULL);
}

static int call_write(lua_State *lua)
{
    const GessoEntity *entity = check_fit_entity(lua, 1, "write");
    const char *text = luaL_optstring(lua, 2, NULL);
    const char *colours = luaL_optstring(lua, 3, NULL);
    luaL_argcheck(lua, !colours || strlen(colours) <= LONGEST_COLOURS, 3, "colours take at most 16,000 bytes");
    gesso_sandbox_charge(lua, ORDER_INSTRUCTIONS + (colours ? (double)strlen(colours) : 0));
    GArray *entries = gesso_letter_colours_parse(colours ? colours : "");
    luaL_argcheck(lua, entries, 3, "colours must be like '#ff0000' or '1-5 #ffcc00; 7 #ffffff80'");
    g_array_unref(entries);
    const GessoOrder order = {GESSO_ORDER_WRITE, entity, .text = text ? copy_line(text) : NULL,
                              .colours = g_strdup(colours)};
    g_array_append_val(get_world(lua)->orders, order);
    return 0;
}

static int call_splash(lua_State *lua)
{
    vec3s position;
    for (int axis = 0; axis < 3; axis++)
        position.raw[axis] = (float)luaL_checknumber(lua, axis + 1);
    GessoSplash splash = gesso_splash_of_touch(position);
    splash.radius = (float)luaL_optnumber(lua, 4, splash.radius);
    splash.speed = (float)luaL_optnumber(lua, 5, splash.speed);
    luaL_argcheck(lua, splash.radius > 0, 4, "the radius must be above 0");
    luaL_argcheck(lua, splash.speed > 0, 5, "the speed must be above 0");
    return give_order(lua, (GessoOrder){GESSO_ORDER_SPLASH, .splash = splash}, NULL);
}

static int call_time(lua_State *lua)
{
    lua_pushnumber(lua, get_world(lua)->time);
    return 1;
}

static double check_seconds(lua_State *lua)
{
    const double seconds = luaL_checknumber(lua, 1);
    luaL_argcheck(lua, seconds >= 0, 1, "seconds must be 0 or more");
    return seconds;
}

static int call_wait(lua_State *lua)
{
    const double seconds = check_seconds(lua);
    if (!lua_isyieldable(lua))
        return luaL_error(lua, "wait cannot be used inside a sort, a gsub or a tostring");
    lua_pushthread(lua);
    gesso_script_set_timer(lua, seconds, -1);
    return lua_yield(lua, 0);
}

static int set_timer(lua_State *lua, bool repeats)
{
    const double seconds = check_seconds(lua);
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_settop(lua, 2);
    lua_pushinteger(lua, gesso_script_set_timer(lua, seconds, repeats ? seconds : -1));
    return 1;
}

static int call_after(lua_State *lua)
{
    return set_timer(lua, false);
}

static int call_every(lua_State *lua)
{
    return set_timer(lua, true);
}

static int call_cancel(lua_State *lua)
{
    gesso_sandbox_charge(lua, 50);
    gesso_script_cancel_timer(lua, luaL_optinteger(lua, 1, 0));
    return 0;
}

static int call_has_tag(lua_State *lua)
{
    const GessoEntity *entity = check_entity_or_person(lua, 1);
    const char *tag = luaL_checkstring(lua, 2);
    lua_pushboolean(lua, entity && gesso_entity_has_tag(entity, tag));
    return 1;
}

static int push_numbers(lua_State *lua, const GessoProperty *property, const GessoEntityValue *value)
{
    const int count = CLAMP(property->count, 1, 4);
    for (int i = 0; i < count; i++) {
        if (property->type == GESSO_VALUE_BOOL)
            lua_pushboolean(lua, value->numbers[i] != 0);
        else if (property->type == GESSO_VALUE_INT || property->type == GESSO_VALUE_UINT)
            lua_pushinteger(lua, (lua_Integer)value->numbers[i]);
        else
            lua_pushnumber(lua, value->numbers[i]);
    }
    return count;
}

static int call_property(lua_State *lua)
{
    const GessoEntity *entity = check_entity_or_person(lua, 1);
    const char *name = luaL_checkstring(lua, 2);
    if (entity && strcmp(name, "type") == 0) {
        lua_pushstring(lua, entity->type->schema.name);
        return 1;
    }
    for (size_t i = 0; entity && i < gesso_schema_count_all(&entity->type->schema); i++) {
        const GessoProperty *property = gesso_schema_get_nth(&entity->type->schema, i);
        if (strcmp(property->name, name) != 0)
            continue;
        GHashTable *game_numbers = get_world(lua)->game_numbers;
        const GessoEntityValue *set = game_numbers ? g_hash_table_lookup(game_numbers, &entity->values[i]) : NULL;
        const GessoEntityValue *value = set ? set : &entity->values[i];
        const GessoEntity *linked =
            property->refers_to ? gesso_level_follow(get_world(lua)->level, entity, name) : NULL;
        if (!value->text)
            return push_numbers(lua, property, value);
        if (linked)
            push_entity(lua, linked);
        else if (property->refers_to)
            break;
        else if (property->type == GESSO_VALUE_PATH && strrchr(value->text, '/'))
            lua_pushstring(lua, strrchr(value->text, '/') + 1);
        else
            lua_pushstring(lua, value->text);
        return 1;
    }
    lua_pushnil(lua);
    return 1;
}

static int call_position(lua_State *lua)
{
    const vec3s position = lua_istable(lua, 1) ? get_person(lua, check_person(lua, 1))->feet
                                               : check_fit_entity(lua, 1, "position")->position;
    for (int axis = 0; axis < 3; axis++)
        lua_pushnumber(lua, position.raw[axis]);
    return 3;
}

static int call_find(lua_State *lua)
{
    const GessoLevel *level = get_world(lua)->level;
    const char *word = luaL_checkstring(lua, 1);
    gesso_sandbox_charge(lua, (double)gesso_level_count(level));
    lua_newtable(lua);
    lua_Integer count = 0;
    for (size_t i = 0; i < gesso_level_count(level); i++) {
        const GessoEntity *entity = gesso_level_get(level, i);
        if (strcmp(entity->type->schema.name, word) == 0 || gesso_entity_has_tag(entity, word)) {
            push_entity(lua, entity);
            lua_rawseti(lua, -2, ++count);
        }
    }
    return 1;
}

static int list_people(lua_State *lua, const GessoEntity *region, const GessoEntity *spawner)
{
    const GArray *people = get_world(lua)->people;
    gesso_sandbox_charge(lua, (double)people->len / 4);
    lua_newtable(lua);
    lua_Integer count = 0;
    for (guint i = 0; i < people->len; i++) {
        const GessoPerson *person = get_person(lua, i);
        if (region ? g_ptr_array_find(person->regions, region, NULL)
                   : person->spawner && (!spawner || person->spawner == spawner)) {
            gesso_lua_push_person(lua, i);
            lua_rawseti(lua, -2, ++count);
        }
    }
    return 1;
}

static int call_occupants(lua_State *lua)
{
    return list_people(lua, lua_isnoneornil(lua, 1) ? get_region(lua) : check_entity(lua, 1), NULL);
}

static int call_actors(lua_State *lua)
{
    return list_people(lua, NULL, lua_isnoneornil(lua, 1) ? NULL : check_entity(lua, 1));
}

static const char *check_short_text(lua_State *lua, int argument)
{
    size_t length;
    const char *text = luaL_checklstring(lua, argument, &length);
    luaL_argcheck(lua, length <= LONGEST_LINE, argument, "it is over " G_STRINGIFY(LONGEST_LINE) " bytes");
    return text;
}

static GVariant *make_memory(lua_State *lua, int argument)
{
    if (lua_isboolean(lua, argument))
        return g_variant_new_boolean(lua_toboolean(lua, argument));
    if (lua_isinteger(lua, argument))
        return g_variant_new_int64(lua_tointeger(lua, argument));
    if (lua_type(lua, argument) == LUA_TNUMBER)
        return g_variant_new_double(lua_tonumber(lua, argument));
    return g_variant_new_bytestring(check_short_text(lua, argument));
}

static int call_remember(lua_State *lua)
{
    GHashTable *memories = get_world(lua)->memories;
    const char *key = check_short_text(lua, 1);
    gesso_sandbox_charge(lua, 20);
    if (lua_isnoneornil(lua, 2)) {
        g_hash_table_remove(memories, key);
        return 0;
    }
    if (g_hash_table_size(memories) >= GESSO_SCRIPT_MEMORIES && !g_hash_table_contains(memories, key))
        return luaL_error(lua, "a level can remember only %d values", GESSO_SCRIPT_MEMORIES);
    GVariant *memory = g_variant_ref_sink(make_memory(lua, 2));
    g_hash_table_insert(memories, g_strdup(key), memory);
    return 0;
}

static int call_recall(lua_State *lua)
{
    GVariant *memory = g_hash_table_lookup(get_world(lua)->memories, check_short_text(lua, 1));
    if (!memory)
        lua_settop(lua, 2);
    else if (g_variant_is_of_type(memory, G_VARIANT_TYPE_BOOLEAN))
        lua_pushboolean(lua, g_variant_get_boolean(memory));
    else if (g_variant_is_of_type(memory, G_VARIANT_TYPE_INT64))
        lua_pushinteger(lua, g_variant_get_int64(memory));
    else if (g_variant_is_of_type(memory, G_VARIANT_TYPE_DOUBLE))
        lua_pushnumber(lua, g_variant_get_double(memory));
    else
        lua_pushstring(lua, g_variant_get_bytestring(memory));
    return 1;
}

void gesso_lua_open_interface(lua_State *lua)
{
    static const luaL_Reg functions[] = {
        {"log", call_log},
        {"print", call_log},
        {"start", call_start},
        {"stop", call_stop},
        {"send", call_send},
        {"switch", call_switch},
        {"time", call_time},
        {"wait", call_wait},
        {"after", call_after},
        {"every", call_every},
        {"cancel", call_cancel},
        {"has_tag", call_has_tag},
        {"property", call_property},
        {"position", call_position},
        {"find", call_find},
        {"occupants", call_occupants},
        {"actors", call_actors},
        {"remember", call_remember},
        {"recall", call_recall},
        {"write", call_write},
        {"fade", call_fade},
        {"splash", call_splash},
        {0},
    };
    lua_pushglobaltable(lua);
    luaL_setfuncs(lua, functions, 0);
    gesso_lua_open_outdoors(lua);
    push_entity(lua, get_region(lua));
    lua_setfield(lua, -2, "region");
    lua_pop(lua, 1);
    lua_newtable(lua);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &people_key);
    lua_newtable(lua);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &indices_key);
    lua_newtable(lua);
    lua_pushcfunction(lua, name_person);
    lua_setfield(lua, -2, "__tostring");
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &person_type_key);
}
