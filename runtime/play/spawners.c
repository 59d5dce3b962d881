#include "runtime/level/terrains.h"
#include "runtime/play/play-private.h"

static guint64 count_in_wave(const GessoSpawner *spawner)
{
    return (guint64)gesso_entity_get_number(spawner->entity, "count");
}

static guint64 count_in_all(const GessoSpawner *spawner)
{
    return count_in_wave(spawner) * (guint64)gesso_entity_get_number(spawner->entity, "waves");
}

/* From its last actor to its next. */
static double find_pause(const GessoSpawner *spawner)
{
    const bool is_within_wave = spawner->since_start % MAX(count_in_wave(spawner), 1) != 0;
    return gesso_entity_get_value(spawner->entity, is_within_wave ? "interval" : "wave-interval")->numbers[0];
}

/* The nearest place on the mesh, where the run has raised or lowered the ground that it stood on. */
static bool find_altered_spot(const GessoPlay *play, GessoSpawner *spawner)
{
    vec3s point = spawner->entity->position;
    float written = 0;
    const GessoSolid *ground =
        gesso_geometry_find_ground(play->geometry, point.x, point.z, gesso_solid_is_fixed, NULL, &point.y);
    return ground &&
           gesso_terrain_find_height(gesso_entity_get_terrain(ground->entity), point.x, point.z, &written, NULL) &&
           written != point.y &&
           gesso_nav_mesh_find_spot(spawner->troop->mesh, point, GESSO_WIDEST_CRATER, GESSO_WIDEST_CRATER,
                                    &spawner->spot);
}

static void find_spot(const GessoPlay *play, GessoSpawner *spawner)
{
    const GessoNavTerrain terrain = {play->geometry, spawner->troop->agent, spawner->troop->mesh};
    const GessoNavPlace place = {spawner->entity->position, NULL};
    spawner->is_off_mesh =
        !spawner->troop->crowd || !(gesso_nav_place_find_spot(&terrain, place, NULL, &spawner->spot) ||
                                    (play->has_altered_ground && find_altered_spot(play, spawner)));
}

static void place_spawner(GessoPlay *play, GessoSpawner *spawner)
{
    spawner->troop = gesso_troops_find(play, gesso_level_find_agent(play->level, spawner->entity));
    find_spot(play, spawner);
    if (spawner->is_off_mesh)
        gesso_findings_error(play->findings, spawner->entity, "it is off the nav-mesh, so it spawns nobody");
}

void gesso_spawners_find_footing(GessoPlay *play)
{
    for (guint i = 0; i < play->spawners->len; i++)
        find_spot(play, &g_array_index(play->spawners, GessoSpawner, i));
}

/* As its entity now says. One whose count has been raised spawns those that are lacking. */
static void set_going(const GessoPlay *play, GessoSpawner *spawner)
{
    const GessoEntity *entity = spawner->entity;
    if (!spawner->is_scripted) {
        const bool is_enabled = gesso_entity_get_flag(entity, "enabled");
        spawner->trigger = is_enabled ? gesso_level_follow(play->level, entity, "trigger") : NULL;
        spawner->is_on = is_enabled && (spawner->is_on || !*gesso_entity_get_text(entity, "trigger") ||
                                        gesso_regions_was_entered(play, spawner->trigger));
    }
    spawner->is_running = spawner->is_on && spawner->since_start < count_in_all(spawner);
    spawner->due = MAX(spawner->since_start > 0 ? spawner->last_due + find_pause(spawner) : 0, play->world->time);
}

/* A spawner whose removal has been undone finds its own still there. */
static guint count_actors(const GessoPlay *play, const GessoEntity *spawner)
{
    guint count = 0;
    for (guint i = 0; i < play->actors->len; i++)
        count += g_array_index(play->actors, GessoPlayActor, i).state.spawner == spawner;
    return count;
}

void gesso_spawners_prepare(GessoPlay *play)
{
    g_autoptr(GHashTable) formers = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (guint i = 0; i < play->spawners->len; i++) {
        GessoSpawner *former = &g_array_index(play->spawners, GessoSpawner, i);
        const GessoEntity *successor = gesso_play_find_successor(play, former->entity);
        if (!successor)
            continue;
        g_hash_table_insert(formers, (gpointer)successor, g_memdup2(former, sizeof *former));
        former->random = NULL;
    }
    g_array_set_size(play->spawners, 0);
    for (const GessoEntity *const *entity = gesso_level_list(play->level, GESSO_ENTITY_SPAWNER); *entity; entity++) {
        const GessoSpawner *former = g_hash_table_lookup(formers, *entity);
        GessoSpawner spawner = former ? *former : (GessoSpawner){0};
        spawner.entity = *entity;
        if (!former) {
            spawner.random = g_rand_new_with_seed((guint32)gesso_node_id_to_seed((*entity)->id));
            spawner.spawned = count_actors(play, *entity);
            spawner.since_start = spawner.spawned;
        }
        if (former && gesso_entity_get_flag(former->entity, "enabled") != gesso_entity_get_flag(*entity, "enabled"))
            spawner.is_scripted = false;
        place_spawner(play, &spawner);
        set_going(play, &spawner);
        g_array_append_val(play->spawners, spawner);
    }
}

void gesso_spawner_restart(const GessoPlay *play, GessoSpawner *spawner)
{
    spawner->is_on |= spawner->is_scripted && spawner->spawned > 0;
    spawner->spawned = 0;
    spawner->since_start = 0;
    g_rand_set_seed(spawner->random, (guint32)gesso_node_id_to_seed(spawner->entity->id));
    set_going(play, spawner);
}

static void start_spawner(const GessoPlay *play, GessoSpawner *spawner)
{
    if (spawner->is_running)
        return;
    spawner->is_on = true;
    spawner->is_running = true;
    spawner->due = play->world->time;
    spawner->since_start = 0;
}

void gesso_spawners_trigger(GessoPlay *play, const GessoEntity *region)
{
    for (guint i = 0; i < play->spawners->len; i++) {
        GessoSpawner *spawner = &g_array_index(play->spawners, GessoSpawner, i);
        if (spawner->trigger != region || spawner->is_on)
            continue;
        spawner->is_on = true;
        set_going(play, spawner);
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
        known->is_scripted = true;
        if (is_on)
            start_spawner(play, known);
        else
            known->is_on = known->is_running = false;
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
    const guint64 total = count_in_all(spawner);
    if (total > 0 && play->actors->len == GESSO_MOST_ACTORS && g_hash_table_add(play->warned, (gpointer)entity))
        gesso_findings_warning(play->findings, entity, "it has stopped, because a run holds only %d actors",
                               GESSO_MOST_ACTORS);
    spawner->is_running = total > 0 && play->actors->len < GESSO_MOST_ACTORS;
    if (!spawner->is_running)
        return false;
    spawner->spawned++;
    spawner->since_start++;
    spawner->is_running = spawner->since_start < total;
    spawner->last_due = spawner->due;
    spawner->due += find_pause(spawner);
    gesso_actors_add(play, spawner, choose_point(play, spawner));
    return true;
}

bool gesso_spawners_run(GessoPlay *play)
{
    bool has_spawned = false;
    for (guint i = 0; i < play->spawners->len; i++) {
        GessoSpawner *spawner = &g_array_index(play->spawners, GessoSpawner, i);
        while (spawner->is_running && !spawner->is_off_mesh && spawner->due <= play->world->time + 1e-5)
            has_spawned |= spawn_one(play, spawner);
    }
    return has_spawned;
}
