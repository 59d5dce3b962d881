#include "runtime/play/play-private.h"

static GessoTroop *find_troop(GessoPlay *play, const GessoEntity *agent)
{
    for (guint i = 0; i < play->troops->len; i++)
        if (((GessoTroop *)play->troops->pdata[i])->agent == agent)
            return play->troops->pdata[i];
    GessoTroop *troop = g_new0(GessoTroop, 1);
    troop->agent = agent;
    troop->mesh = gesso_nav_meshes_find(play->meshes, agent);
    troop->crowd = troop->mesh ? gesso_crowd_new(troop->mesh, play->level, agent, GESSO_MOST_ACTORS + 1) : NULL;
    troop->radius = gesso_entity_get_number(agent, "radius");
    troop->height = gesso_entity_get_number(agent, "height");
    troop->climb = gesso_entity_get_number(agent, "climb");
    g_ptr_array_add(play->troops, troop);
    return troop;
}

void gesso_spawners_prepare(GessoPlay *play)
{
    for (const GessoEntity *const *entity = gesso_level_list(play->level, GESSO_ENTITY_SPAWNER); *entity; entity++) {
        GessoSpawner spawner = {*entity, .troop = find_troop(play, gesso_level_find_agent(play->level, *entity))};
        const GessoNavTerrain terrain = {play->geometry, spawner.troop->agent, spawner.troop->mesh};
        if (!spawner.troop->crowd ||
            !gesso_nav_place_find_spot(&terrain, (GessoNavPlace){(*entity)->position, NULL}, NULL, &spawner.spot)) {
            gesso_findings_error(play->findings, *entity, "it is off the nav-mesh, so it spawns nobody");
            continue;
        }
        const bool is_enabled = gesso_entity_get_flag(*entity, "enabled");
        spawner.trigger = is_enabled ? gesso_level_follow(play->level, *entity, "trigger") : NULL;
        spawner.is_running = is_enabled && !*gesso_entity_get_text(*entity, "trigger");
        spawner.random = g_rand_new_with_seed((guint32)gesso_node_id_to_seed((*entity)->id));
        g_array_append_val(play->spawners, spawner);
    }
}

static void start_spawner(const GessoPlay *play, GessoSpawner *spawner)
{
    if (spawner->is_running)
        return;
    spawner->is_running = true;
    spawner->due = play->world->time;
    spawner->since_start = 0;
}

void gesso_spawners_trigger(GessoPlay *play, const GessoEntity *region)
{
    for (guint i = 0; i < play->spawners->len; i++) {
        GessoSpawner *spawner = &g_array_index(play->spawners, GessoSpawner, i);
        if (spawner->trigger == region)
            start_spawner(play, spawner);
    }
}

/* Once a script has taken it over, its trigger no longer counts. */
void gesso_spawners_switch(GessoPlay *play, const GessoEntity *spawner, bool is_on)
{
    for (guint i = 0; i < play->spawners->len; i++) {
        GessoSpawner *known = &g_array_index(play->spawners, GessoSpawner, i);
        if (known->entity != spawner)
            continue;
        known->trigger = NULL;
        if (is_on)
            start_spawner(play, known);
        else
            known->is_running = false;
    }
}

static bool is_in_sight(const GessoPlay *play, const GessoSpawner *spawner, vec3s point)
{
    const vec3s eye = glms_vec3_add(spawner->spot.point, (vec3s){{0, 0.9F * spawner->troop->height, 0}});
    const vec3s way = glms_vec3_sub(point, spawner->spot.point);
    const float distance = glms_vec3_norm(way);
    GessoRayHit hit;
    return distance < 1e-3F || !gesso_geometry_cast_ray(play->geometry, eye, glms_vec3_divs(way, distance), distance,
                                                        gesso_solid_is_fixed, NULL, &hit);
}

/* Never behind a wall or on another island. Even with no spread, two are a little apart, so that they can part. */
static vec3s choose_point(const GessoPlay *play, GessoSpawner *spawner)
{
    enum { TRIES = 24 };
    const float spread = MAX(gesso_entity_get_number(spawner->entity, "spread"), 0.005F);
    for (int i = 0; i < TRIES; i++) {
        const float angle = (float)g_rand_double_range(spawner->random, 0, 2 * G_PI);
        const float distance = spread * sqrtf((float)g_rand_double(spawner->random));
        const vec3s near =
            glms_vec3_add(spawner->spot.point, (vec3s){{distance * sinf(angle), 0, distance * cosf(angle)}});
        GessoNavSpot spot;
        if (gesso_nav_mesh_find_spot(spawner->troop->mesh, near, 1e-3F, MAX(distance, GESSO_NAV_SNAP), &spot) &&
            spot.island == spawner->spot.island && hypotf(spot.point.x - near.x, spot.point.z - near.z) < 0.01F &&
            is_in_sight(play, spawner, spot.point))
            return spot.point;
    }
    return spawner->spot.point;
}

static bool spawn_one(GessoPlay *play, GessoSpawner *spawner)
{
    const GessoEntity *entity = spawner->entity;
    const guint64 count = (guint64)gesso_entity_get_number(entity, "count");
    const guint64 total = count * (guint64)gesso_entity_get_number(entity, "waves");
    if (total > 0 && play->actors->len == GESSO_MOST_ACTORS && g_hash_table_add(play->warned, (gpointer)entity))
        gesso_findings_warning(play->findings, entity, "it has stopped, because a run holds only %d actors",
                               GESSO_MOST_ACTORS);
    spawner->is_running = total > 0 && play->actors->len < GESSO_MOST_ACTORS;
    if (!spawner->is_running)
        return false;
    spawner->spawned++;
    spawner->since_start++;
    spawner->is_running = spawner->since_start < total;
    spawner->due +=
        gesso_entity_get_value(entity, spawner->since_start % count ? "interval" : "wave-interval")->numbers[0];
    gesso_actors_add(play, spawner, choose_point(play, spawner));
    return true;
}

bool gesso_spawners_run(GessoPlay *play)
{
    bool has_spawned = false;
    for (guint i = 0; i < play->spawners->len; i++) {
        GessoSpawner *spawner = &g_array_index(play->spawners, GessoSpawner, i);
        while (spawner->is_running && spawner->due <= play->world->time + 1e-5)
            has_spawned |= spawn_one(play, spawner);
    }
    return has_spawned;
}
