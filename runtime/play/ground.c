#include "runtime/play/ground.h"

#include "runtime/level/terrains.h"
#include "runtime/play/play-private.h"

#define TRIAL_REACH 2000  /* Metres at which the player can dig. */
#define TRIAL_RADIUS 6.0F /* Metres, on a map that is fine enough to show it. */

GessoGeometry *gesso_play_get_geometry(const GessoPlay *play)
{
    return play->geometry;
}

const GessoNavMeshes *gesso_play_get_meshes(const GessoPlay *play)
{
    return play->meshes;
}

static const GessoEntity *const *list_terrains(const GessoGeometry *geometry)
{
    return gesso_level_list(gesso_geometry_get_level(geometry), GESSO_ENTITY_TERRAIN);
}

size_t gesso_play_count_altered_tiles(const GessoPlay *play)
{
    size_t count = 0;
    for (const GessoEntity *const *entity = list_terrains(play->geometry); *entity; entity++) {
        g_autoptr(GArray) tiles = gesso_terrain_list_changes(gesso_geometry_get_terrain(play->geometry, *entity),
                                                             gesso_entity_get_terrain(*entity));
        count += tiles->len;
    }
    return count;
}

/* The tiles of that area which the run has yet to alter. */
static size_t count_fresh_tiles(const GessoPlay *play, const GessoEntity *entity, GessoSampleArea area)
{
    const GessoTerrain *now = gesso_geometry_get_terrain(play->geometry, entity);
    const GessoTerrain *written = gesso_entity_get_terrain(entity);
    area = gesso_sample_area_intersect(area, gesso_relief_get_area(gesso_terrain_get_relief(now)));
    if (gesso_sample_area_is_empty(area))
        return 0;
    size_t count = 0;
    for (int row = area.z / GESSO_TILE_SIDE; row * GESSO_TILE_SIDE < area.z + area.depth; row++)
        for (int column = area.x / GESSO_TILE_SIDE; column * GESSO_TILE_SIDE < area.x + area.width; column++)
            count += gesso_terrain_get_tile(now, column, row) == gesso_terrain_get_tile(written, column, row);
    return count;
}

static bool has_room(const GessoPlay *play, size_t fresh_tiles)
{
    return fresh_tiles == 0 || gesso_play_count_altered_tiles(play) + fresh_tiles <= GESSO_MOST_ALTERED_TILES;
}

static void take_terrain(GessoPlay *play, const GessoEntity *entity, GessoTerrain *terrain)
{
    g_autoptr(GessoGeometry) former = play->geometry;
    play->world->geometry = play->geometry = gesso_geometry_with_terrain(former, entity, terrain);
    play->has_altered_ground = play->is_ground_unsettled = true;
}

bool gesso_play_set_heights(GessoPlay *play, const GessoEntity *terrain, GessoSampleArea area, const uint16_t *heights)
{
    if (!has_room(play, count_fresh_tiles(play, terrain, area)))
        return false;
    g_autoptr(GessoTerrain) altered =
        gesso_terrain_with_heights(gesso_geometry_get_terrain(play->geometry, terrain), area, heights);
    take_terrain(play, terrain, altered);
    return true;
}

static GessoSampleArea find_dug_area(const GessoEntity *entity, GessoCrater crater)
{
    return gesso_entity_get_flag(entity, "collides") ? gesso_crater_find_area(crater, gesso_entity_get_terrain(entity))
                                                     : (GessoSampleArea){0};
}

bool gesso_play_dig(GessoPlay *play, GessoCrater crater)
{
    const GessoEntity *const *terrains = list_terrains(play->geometry);
    size_t fresh_tiles = 0;
    for (size_t i = 0; terrains[i]; i++)
        fresh_tiles += count_fresh_tiles(play, terrains[i], find_dug_area(terrains[i], crater));
    if (!has_room(play, fresh_tiles))
        return false;
    for (size_t i = 0; terrains[i]; i++) {
        if (gesso_sample_area_is_empty(find_dug_area(terrains[i], crater)))
            continue;
        g_autoptr(GessoTerrain) dug =
            gesso_terrain_with_crater(gesso_geometry_get_terrain(play->geometry, terrains[i]), crater);
        take_terrain(play, terrains[i], dug);
    }
    return true;
}

void gesso_ground_dig(GessoPlay *play, GessoCrater crater, const GessoEntity *digger)
{
    if (!gesso_play_dig(play, crater) && g_hash_table_add(play->warned, (gpointer)list_terrains(play->geometry)[0]))
        gesso_findings_warning(play->findings, digger,
                               "a crater is left out, as a run can change at most %d tiles of its terrains",
                               GESSO_MOST_ALTERED_TILES);
}

void gesso_ground_dig_ahead(GessoPlay *play, vec3s eye, vec3s aim)
{
    GessoRayHit hit;
    if (!gesso_geometry_cast_ray(play->geometry, eye, aim, TRIAL_REACH, gesso_solid_is_fixed, NULL, &hit) ||
        !hit.solid->terrain)
        return;
    const float spacing = gesso_terrain_get_grid(hit.solid->terrain)->spacing;
    const float radius = CLAMP(4 * spacing, TRIAL_RADIUS, GESSO_WIDEST_CRATER);
    gesso_ground_dig(play, (GessoCrater){hit.point.x, hit.point.z, radius, radius / 3}, NULL);
}

GessoGeometry *gesso_ground_carry(const GessoPlay *play, GessoGeometry *edited)
{
    GessoGeometry *carried = gesso_geometry_ref(edited);
    for (const GessoEntity *const *was = list_terrains(play->geometry); play->has_altered_ground && *was; was++) {
        const GessoEntity *is = gesso_level_find(gesso_geometry_get_level(edited), (*was)->id);
        const GessoTerrain *altered = gesso_geometry_get_terrain(play->geometry, *was);
        if (!is || is->kind != GESSO_ENTITY_TERRAIN || altered == gesso_entity_get_terrain(*was))
            continue;
        g_autoptr(GessoTerrain) terrain =
            gesso_terrain_carry_alterations(altered, gesso_entity_get_terrain(*was), gesso_entity_get_terrain(is));
        g_autoptr(GessoGeometry) so_far = carried;
        carried = gesso_geometry_with_terrain(so_far, is, terrain);
    }
    return carried;
}

void gesso_ground_settle(GessoPlay *play)
{
    if (!play->is_ground_unsettled)
        return;
    play->is_ground_unsettled = false;
    g_autoptr(GessoNavMeshes) earlier = play->meshes;
    play->meshes = earlier ? gesso_nav_meshes_update(earlier, play->geometry, NULL) : NULL;
    gesso_physics_follow(play->physics, play->geometry, NULL, NULL);
    gesso_troops_refit(play, play->level, false);
    gesso_actors_find_footing(play);
    gesso_spawners_find_footing(play);
}

double gesso_play_get_time_of_day(const GessoPlay *play)
{
    return gesso_script_world_get_time_of_day(play->world);
}

void gesso_play_set_time_of_day(GessoPlay *play, double hours)
{
    gesso_script_world_set_time_of_day(play->world, hours);
}
