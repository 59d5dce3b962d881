/* The functions for terrain, water and the time of day. */
#include "runtime/level/sky.h"
#include "runtime/level/terrain-layers.h"
#include "runtime/play/scripts/script-private.h"

#define QUESTION_INSTRUCTIONS 100
#define CRATER_INSTRUCTIONS 10000 /* And one for each sample that it reaches, up to MOST_CHARGED_SAMPLES. */
#define MOST_CHARGED_SAMPLES 500000
#define FURTHEST 1e9

double gesso_script_world_get_time_of_day(const GessoScriptWorld *world)
{
    return gesso_sky_get_hour(gesso_level_find_sky(world->level), world->time, world->hours_on);
}

void gesso_script_world_set_time_of_day(GessoScriptWorld *world, double hours)
{
    world->hours_on = fmod(hours, 24) - gesso_sky_get_hour(gesso_level_find_sky(world->level), world->time, 0);
}

static GessoScript *get_script(lua_State *lua)
{
    return gesso_sandbox_get_owner(lua);
}

static double check_finite(lua_State *lua, int argument)
{
    const double number = luaL_checknumber(lua, argument);
    luaL_argcheck(lua, fabs(number) <= FURTHEST, argument, "it must be a finite number");
    return number;
}

/* X and Z. Three numbers are X, Y and Z, as `position` gives them. */
static vec3s check_place(lua_State *lua)
{
    gesso_sandbox_charge(lua, QUESTION_INSTRUCTIONS);
    return (vec3s){{(float)check_finite(lua, 1), 0, (float)check_finite(lua, lua_isnoneornil(lua, 3) ? 2 : 3)}};
}

static const GessoSolid *find_ground(const GessoScriptWorld *world, vec3s *place)
{
    return gesso_geometry_find_ground(world->geometry, place->x, place->z, gesso_solid_is_fixed, NULL, &place->y);
}

static int push_number_if(lua_State *lua, bool is_known, double number)
{
    if (is_known)
        lua_pushnumber(lua, number);
    else
        lua_pushnil(lua);
    return 1;
}

/* A check reads no heights, and takes all ground and water to be at 0. */
static int call_ground_height(lua_State *lua)
{
    const GessoScriptWorld *world = get_script(lua)->world;
    vec3s place = check_place(lua);
    const bool has_ground = !world->geometry || find_ground(world, &place);
    return push_number_if(lua, has_ground, place.y);
}

static int call_ground_layer(lua_State *lua)
{
    const GessoScriptWorld *world = get_script(lua)->world;
    vec3s place = check_place(lua);
    const GessoSolid *ground = world->geometry ? find_ground(world, &place) : NULL;
    const GessoEntity *layer =
        ground ? gesso_geometry_find_layer(world->geometry, ground->entity, place.x, place.z) : NULL;
    lua_pushstring(lua, layer ? layer->name : world->geometry ? NULL : "");
    return 1;
}

static int call_water_height(lua_State *lua)
{
    GessoScriptWorld *world = get_script(lua)->world;
    const vec3s place = check_place(lua);
    if (!world->geometry)
        return push_number_if(lua, true, 0);
    const GessoOcean *ocean = gesso_ocean_memo_get(&world->ocean, world->geometry);
    const GessoWaterSpot spot = gesso_level_find_water_spot(world->level, ocean, place.x, place.z, world->time);
    return push_number_if(lua, spot.entity, spot.surface.height);
}

static int call_crater(lua_State *lua)
{
    const GessoScript *script = get_script(lua);
    GessoCrater crater = {(float)check_finite(lua, 1), (float)check_finite(lua, 2), (float)check_finite(lua, 3), 0};
    crater.depth = lua_isnoneornil(lua, 4) ? crater.radius / 3 : (float)check_finite(lua, 4);
    const char *fault = gesso_crater_find_fault(crater);
    if (fault)
        return luaL_error(lua, "%s", fault);
    size_t samples = 0;
    for (const GessoEntity *const *each = gesso_level_list(script->world->level, GESSO_ENTITY_TERRAIN); *each; each++)
        samples += gesso_sample_area_count(gesso_crater_find_area(crater, gesso_entity_get_terrain(*each)));
    gesso_sandbox_charge(lua, CRATER_INSTRUCTIONS + (double)MIN(samples, MOST_CHARGED_SAMPLES));
    const GessoOrder order = {GESSO_ORDER_DIG, script->region, .crater = crater};
    g_array_append_val(script->world->orders, order);
    return 0;
}

static int call_time_of_day(lua_State *lua)
{
    const GessoScriptWorld *world = get_script(lua)->world;
    const bool has_sky = gesso_level_find_sky(world->level);
    return push_number_if(lua, has_sky, has_sky ? gesso_script_world_get_time_of_day(world) : 0);
}

static int call_set_time_of_day(lua_State *lua)
{
    GessoScriptWorld *world = get_script(lua)->world;
    const double hours = check_finite(lua, 1);
    if (!gesso_level_find_sky(world->level))
        return luaL_error(lua, "the level has no sky, and so no time of day");
    gesso_script_world_set_time_of_day(world, hours);
    return 0;
}

void gesso_lua_open_outdoors(lua_State *lua)
{
    static const luaL_Reg functions[] = {
        {"ground_height", call_ground_height},
        {"ground_layer", call_ground_layer},
        {"water_height", call_water_height},
        {"crater", call_crater},
        {"time_of_day", call_time_of_day},
        {"set_time_of_day", call_set_time_of_day},
        {0},
    };
    luaL_setfuncs(lua, functions, 0);
}
