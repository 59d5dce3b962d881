/* A game's questions about terrain, water and the time of day, and its changes to them. */
#include "runtime/include/gesso/outdoors.h"

#include "runtime/level/sky.h"
#include "runtime/level/terrain-layers.h"
#include "runtime/terrain/page-cache.h"
#include "runtime/world/level/level-private.h"

#define LEAST_BUDGET ((uint64_t)8 << 20)

static GessoWorldLevel *need_level_at(GessoWorld *world, float x, float z)
{
    GessoWorldLevel *level = gesso_world_need_settled_level(world);
    return level && gesso_world_check_point(world, (const float[]){x, 0, z}) ? level : NULL;
}

static const GessoSolid *find_ground(const GessoWorldLevel *level, float x, float z, float *height)
{
    return level ? gesso_geometry_find_ground(gesso_world_level_peek_geometry(level), x, z, gesso_solid_is_fixed, NULL,
                                              height)
                 : NULL;
}

bool gesso_level_get_ground_height(GessoWorld *world, float x, float z, float *height)
{
    GESSO_WORLD_CALL(world);
    if (!height)
        return gesso_world_fail(world, GESSO_ERROR_ARGUMENT, "there is nowhere to put the height");
    return find_ground(need_level_at(world, x, z), x, z, height);
}

bool gesso_level_get_ground(GessoWorld *world, float x, float z, GessoLevelGround *ground)
{
    GESSO_WORLD_CALL(world);
    GessoWorldLevel *level = need_level_at(world, x, z);
    GessoLevelGround ours = {0};
    const GessoSolid *found = find_ground(level, x, z, &ours.height);
    if (!found)
        return false;
    vec3s normal;
    gesso_terrain_find_height(found->terrain, x, z, &ours.height, &normal);
    gesso_vec3_store(normal, ours.normal);
    const GessoEntity *layer = gesso_geometry_find_layer(gesso_world_level_peek_geometry(level), found->entity, x, z);
    ours.terrain = gesso_world_level_identify(level, found->entity);
    ours.layer = gesso_world_level_identify(level, layer);
    ours.layer_name = layer ? gesso_world_keep_text(world, layer->name) : "";
    return gesso_world_give(world, ground, &ours, sizeof ours);
}

static bool conclude_alteration(GessoWorldLevel *level, bool has_room)
{
    if (!has_room)
        return gesso_world_fail(level->world, GESSO_ERROR_STATE, "a run can change at most %d tiles of its terrains",
                                GESSO_MOST_ALTERED_TILES);
    gesso_world_level_capture(level);
    return true;
}

bool gesso_level_dig_crater(GessoWorld *world, float x, float z, float radius, float depth)
{
    GESSO_WORLD_CALL(world);
    GessoWorldLevel *level = gesso_world_need_running_level(world);
    if (!level)
        return false;
    const GessoCrater crater = {x, z, radius, depth};
    const char *fault = gesso_crater_find_fault(crater);
    if (fault)
        return gesso_world_fail(world, GESSO_ERROR_ARGUMENT, "%s", fault);
    return conclude_alteration(level, gesso_play_dig(level->play, crater));
}

static const GessoEntity *need_terrain(GessoWorldLevel *level, GessoEntityId id)
{
    const GessoEntity *entity = gesso_world_level_need_entity(level, id);
    if (!entity || entity->kind == GESSO_ENTITY_TERRAIN)
        return entity;
    gesso_world_fail(level->world, GESSO_ERROR_ARGUMENT, "that <%s> is no terrain", entity->type->schema.name);
    return NULL;
}

static const GessoTerrainGrid *get_grid(const GessoEntity *terrain)
{
    return gesso_terrain_get_grid(gesso_entity_get_terrain(terrain));
}

bool gesso_level_describe_terrain(GessoWorld *world, GessoEntityId terrain, GessoTerrainFacts *facts)
{
    GESSO_WORLD_CALL(world);
    const GessoEntity *entity = need_terrain(gesso_world_need_settled_level(world), terrain);
    if (!entity)
        return false;
    const GessoTerrainGrid *grid = get_grid(entity);
    GessoTerrainFacts ours = {.columns = grid->width,
                              .rows = grid->depth,
                              .spacing = grid->spacing,
                              .highest = grid->corner.y + grid->step * UINT16_MAX};
    gesso_vec3_store(grid->corner, ours.corner);
    return gesso_world_give(world, facts, &ours, sizeof ours);
}

static bool check_area(GessoWorld *world, const GessoTerrainGrid *grid, GessoTerrainArea area, const float *heights)
{
    if (!heights)
        return gesso_world_fail(world, GESSO_ERROR_ARGUMENT, "the heights are NULL");
    return (area.column >= 0 && area.row >= 0 && area.columns > 0 && area.rows > 0 &&
            area.columns <= grid->width - area.column && area.rows <= grid->depth - area.row) ||
           gesso_world_fail(world, GESSO_ERROR_ARGUMENT,
                            "the area is empty, or not within the terrain's %d x %d samples", grid->width, grid->depth);
}

bool gesso_level_read_heights(GessoWorld *world, GessoEntityId terrain, GessoTerrainArea area, float *heights)
{
    GESSO_WORLD_CALL(world);
    GessoWorldLevel *level = gesso_world_need_settled_level(world);
    const GessoEntity *entity = need_terrain(level, terrain);
    if (!entity || !check_area(world, get_grid(entity), area, heights))
        return false;
    const GessoTerrain *ground = gesso_geometry_get_terrain(gesso_world_level_peek_geometry(level), entity);
    const GessoTerrainGrid *grid = get_grid(entity);
    g_autofree uint16_t *band = g_new(uint16_t, (size_t)area.columns * GESSO_RELIEF_PAGE);
    for (int row = 0; row < area.rows; row += GESSO_RELIEF_PAGE) {
        const GessoSampleArea part = {area.column, area.row + row, area.columns,
                                      MIN(area.rows - row, GESSO_RELIEF_PAGE)};
        gesso_terrain_read_heights(ground, 0, part, band);
        for (size_t i = 0; i < gesso_sample_area_count(part); i++)
            *heights++ = (float)(grid->corner.y + (double)grid->step * band[i]);
    }
    return true;
}

bool gesso_level_write_heights(GessoWorld *world, GessoEntityId terrain, GessoTerrainArea area, const float *heights)
{
    GESSO_WORLD_CALL(world);
    GessoWorldLevel *level = gesso_world_need_running_level(world);
    const GessoEntity *entity = need_terrain(level, terrain);
    if (!entity || !check_area(world, get_grid(entity), area, heights))
        return false;
    const GessoTerrainGrid *grid = get_grid(entity);
    const GessoSampleArea samples = {area.column, area.row, area.columns, area.rows};
    const size_t count = gesso_sample_area_count(samples);
    if (count > GESSO_MOST_ALTERED_TILES * GESSO_TILE_SAMPLES)
        return conclude_alteration(level, false);
    if (!gesso_numbers_are_finite(heights, (int)count))
        return gesso_world_fail(world, GESSO_ERROR_ARGUMENT, "a height is not finite");
    g_autofree uint16_t *values = g_new(uint16_t, count);
    for (size_t i = 0; i < count; i++)
        values[i] = (uint16_t)CLAMP(((double)heights[i] - grid->corner.y) / grid->step + 0.5, 0, UINT16_MAX);
    return conclude_alteration(level, gesso_play_set_heights(level->play, entity, samples, values));
}

bool gesso_world_get_terrain_memory(GessoWorld *world, GessoTerrainMemory *memory)
{
    if (!world)
        return false;
    const GessoPlay *play = world->level ? world->level->play : NULL;
    const size_t tiles = play ? gesso_play_count_altered_tiles(play) : 0;
    const GessoTerrainMemory ours = {.budget = gesso_page_cache_get_budget(),
                                     .used = gesso_page_cache_measure(),
                                     .altered = tiles * GESSO_TILE_SAMPLES * sizeof(int32_t)};
    return gesso_world_give(world, memory, &ours, sizeof ours);
}

bool gesso_world_set_terrain_budget(GessoWorld *world, uint64_t bytes)
{
    if (!world || (bytes > 0 && bytes < LEAST_BUDGET))
        return gesso_world_fail(world, GESSO_ERROR_ARGUMENT, "the terrains' budget must be at least 8 MiB");
    gesso_page_cache_set_budget(bytes > 0 ? (size_t)MIN(bytes, SIZE_MAX) : GESSO_PAGE_CACHE_BUDGET);
    return true;
}

bool gesso_level_get_water(GessoWorld *world, float x, float z, GessoLevelWater *water)
{
    GESSO_WORLD_CALL(world);
    GessoWorldLevel *level = need_level_at(world, x, z);
    if (!level)
        return false;
    const GessoOcean *ocean = gesso_ocean_memo_get(&level->ocean, gesso_world_level_peek_geometry(level));
    const GessoWaterSpot spot = gesso_level_find_water_spot(gesso_world_level_get(level), ocean, x, z, level->clock);
    if (!spot.entity)
        return false;
    GessoLevelWater ours = {.entity = gesso_world_level_identify(level, spot.entity), .height = spot.surface.height};
    gesso_vec3_store(spot.surface.normal, ours.normal);
    gesso_vec3_store(spot.surface.velocity, ours.velocity);
    return gesso_world_give(world, water, &ours, sizeof ours);
}

static const GessoEntity *need_sky(GessoWorldLevel *level)
{
    const GessoEntity *sky = level ? gesso_level_find_sky(gesso_world_level_get(level)) : NULL;
    if (level && !sky)
        gesso_world_fail(level->world, GESSO_ERROR_NOT_FOUND, "the level has no sky, and so no time of day");
    return sky;
}

bool gesso_level_get_time_of_day(GessoWorld *world, double *hours)
{
    GESSO_WORLD_CALL(world);
    GessoWorldLevel *level = gesso_world_need_settled_level(world);
    const GessoEntity *sky = need_sky(level);
    if (!sky)
        return false;
    if (!hours)
        return gesso_world_fail(world, GESSO_ERROR_ARGUMENT, "there is nowhere to put the hours");
    *hours = level->play ? gesso_play_get_time_of_day(level->play) : gesso_sky_get_hour(sky, 0, 0);
    return true;
}

bool gesso_level_set_time_of_day(GessoWorld *world, double hours)
{
    GESSO_WORLD_CALL(world);
    GessoWorldLevel *level = gesso_world_need_running_level(world);
    if (!need_sky(level))
        return false;
    if (!isfinite(hours))
        return gesso_world_fail(world, GESSO_ERROR_ARGUMENT, "the time of day is not finite");
    gesso_play_set_time_of_day(level->play, hours);
    gesso_world_level_capture(level);
    return true;
}
