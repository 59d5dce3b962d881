#include "runtime/play/play-private.h"

#include <string.h>

#define WALKING_SPEED 4 /* Metres a second. */
#define RUNNING_SPEED 8
#define THROWING_SPEED 15
#define DEEPEST_FALL 50 /* Metres below the level, after which the player starts again. */

const char *gesso_play_event_type_get_name(GessoPlayEventType type)
{
    static const char *const names[] = {"spawn", "enter", "leave", "arrive", "log", "reload"};
    return names[type];
}

char *gesso_play_name_entity(const GessoEntity *entity)
{
    return *entity->name ? g_strdup(entity->name) : gesso_entity_describe(entity);
}

static void clear_event(void *data)
{
    GessoPlayEvent *event = data;
    g_free(event->text);
    gesso_entity_unref((GessoEntity *)event->entity);
}

static void clear_spawner(void *data)
{
    g_clear_pointer(&((GessoSpawner *)data)->random, g_rand_free);
}

/* An actor outlasts the removal of its spawner. */
static void clear_actor(void *data)
{
    gesso_entity_unref((GessoEntity *)((GessoPlayActor *)data)->state.spawner);
}

static void clear_region(void *data)
{
    GessoRegion *region = data;
    gesso_script_free(region->script);
    g_free(region->script_path);
    g_free(region->script_text);
}

static void free_troop(void *data)
{
    gesso_crowd_free(((GessoTroop *)data)->crowd);
    g_free(data);
}

static GArray *make_array(size_t item_size, GDestroyNotify clear)
{
    GArray *array = g_array_new(false, false, (guint)item_size);
    g_array_set_clear_func(array, clear);
    return array;
}

void gesso_play_add_event(GessoPlay *play, GessoPlayEventType type, const char *text, const GessoEntity *entity)
{
    const GessoPlayEvent event = {type, play->world->time, g_strdup(text), gesso_entity_ref(entity), -1};
    g_array_append_val(play->events, event);
}

void gesso_play_add_deed(GessoPlay *play, GessoPlayEventType type, guint person, const GessoEntity *entity)
{
    gesso_play_add_event(play, type, gesso_play_get_person(play, person)->name, entity);
    g_array_index(play->events, GessoPlayEvent, play->events->len - 1).actor = gesso_actors_find(play, person);
}

guint gesso_play_add_person(GessoPlay *play, char *name, const GessoEntity *spawner, vec3s feet)
{
    const GessoPerson person = {name, spawner, feet, g_ptr_array_new()};
    g_array_append_val(play->world->people, person);
    return play->world->people->len - 1;
}

/* Their count, if it has none. */
static guint find_switch(const GessoPlay *play, const GessoEntity *entity)
{
    guint index = 0;
    while (index < play->switches->len &&
           !gesso_node_id_equal(g_array_index(play->switches, GessoPlaySwitch, index).id, entity->id))
        index++;
    return index;
}

static GessoSpawner *find_scripted_spawner(const GessoPlay *play, const GessoEntity *entity)
{
    for (guint i = 0; i < play->spawners->len; i++) {
        GessoSpawner *spawner = &g_array_index(play->spawners, GessoSpawner, i);
        if (spawner->entity == entity && spawner->is_scripted)
            return spawner;
    }
    return NULL;
}

bool gesso_play_find_switch(const GessoPlay *play, const GessoEntity *entity, bool *is_on)
{
    const guint index = find_switch(play, entity);
    const GessoSpawner *spawner = find_scripted_spawner(play, entity);
    if (spawner)
        *is_on = spawner->is_on;
    else if (index < play->switches->len)
        *is_on = g_array_index(play->switches, GessoPlaySwitch, index).is_on;
    return spawner || index < play->switches->len;
}

void gesso_play_forget_switch(GessoPlay *play, const GessoEntity *entity)
{
    const guint index = find_switch(play, entity);
    GessoSpawner *spawner = find_scripted_spawner(play, entity);
    if (spawner)
        spawner->is_scripted = false;
    if (index < play->switches->len)
        g_array_remove_index(play->switches, index);
}

void gesso_play_set_switch(GessoPlay *play, const GessoEntity *entity, bool is_on)
{
    gesso_fades_forget_order(play, entity);
    const guint index = find_switch(play, entity);
    g_array_set_size(play->switches, MAX(play->switches->len, index + 1));
    g_array_index(play->switches, GessoPlaySwitch, index) = (GessoPlaySwitch){entity->id, is_on};
}

void gesso_play_obey_scripts(GessoPlay *play)
{
    for (guint i = 0; i < play->world->orders->len; i++) {
        const GessoOrder *order = &g_array_index(play->world->orders, GessoOrder, i);
        if (order->kind == GESSO_ORDER_LOG)
            gesso_play_add_event(play, GESSO_PLAY_LOG, order->text, order->entity);
        else if (order->kind == GESSO_ORDER_START || order->kind == GESSO_ORDER_STOP)
            gesso_spawners_switch(play, order->entity, order->kind == GESSO_ORDER_START);
        else if (order->kind == GESSO_ORDER_WRITE)
            gesso_writings_add(play->writings, order->entity->id, order->text, order->colours);
        else if (order->kind == GESSO_ORDER_SPLASH)
            gesso_play_splash(play, order->splash);
        else if (order->kind == GESSO_ORDER_DIG)
            gesso_ground_dig(play, order->crater, order->entity);
        else if (order->kind == GESSO_ORDER_SEND)
            gesso_actors_send(play, order->person, order->entity);
        else if (order->kind == GESSO_ORDER_FADE)
            gesso_play_fade(play, order->entity, order->amount, order->seconds);
        else
            gesso_play_set_switch(play, order->entity, order->kind == GESSO_ORDER_SWITCH_ON);
    }
    g_array_set_size(play->world->orders, 0);
}

static void tell_scripts(GessoPlay *play, void (*tell)(GessoScript *script))
{
    for (guint i = 0; i < play->regions->len; i++)
        tell(g_array_index(play->regions, GessoRegion, i).script);
    gesso_play_obey_scripts(play);
}

/* Who is spawned in a region may start another spawner at once. The limit on actors ends any circle. */
static void spawn_all_due(GessoPlay *play)
{
    while (gesso_spawners_run(play))
        continue;
}

const GessoEntity *gesso_play_find_player_agent(const GessoLevel *level)
{
    return gesso_level_find_agent(level, gesso_level_list(level, GESSO_ENTITY_START)[0]);
}

float gesso_play_find_eye_height(const GessoLevel *level)
{
    return 0.9F * gesso_entity_get_number(gesso_play_find_player_agent(level), "height");
}

static void measure_player(GessoPlay *play)
{
    const GessoEntity *agent = gesso_play_find_player_agent(play->level);
    play->player_size =
        (GessoCapsuleSize){gesso_entity_get_number(agent, "radius"), gesso_entity_get_number(agent, "height"),
                           gesso_entity_get_number(agent, "climb"), gesso_entity_get_number(agent, "slope")};
    play->eye_height = gesso_play_find_eye_height(play->level);
    size_t count;
    const GessoSolid *solids = gesso_geometry_get_solids(play->geometry, &count);
    play->lowest = play->player_start.y;
    for (size_t i = 0; i < count; i++)
        play->lowest = MIN(play->lowest, solids[i].min[1]);
    const GessoSolid *grounds = gesso_geometry_get_grounds(play->geometry, &count);
    for (size_t i = 0; i < count; i++)
        play->lowest = MIN(play->lowest, grounds[i].min[1]);
}

static void add_player(GessoPlay *play, vec3s feet)
{
    play->player_start = feet;
    measure_player(play);
    play->capsule = gesso_capsule_new(play->physics, play->player_size, feet);
    if (play->hosts_player)
        gesso_capsule_put(play->capsule, feet, (vec3s){0});
    gesso_play_add_person(play, g_strdup("Player"), NULL, gesso_capsule_get_feet(play->capsule));
    gesso_troops_introduce(play, NULL, feet, play->player_size.radius, play->player_size.height);
}

bool gesso_play_refit_player(GessoPlay *play)
{
    const GessoCapsuleSize was = play->player_size;
    const GessoCapsuleSize *now = &play->player_size;
    measure_player(play);
    if (was.radius == now->radius && was.height == now->height && was.climb == now->climb && was.slope == now->slope)
        return false;
    gesso_capsule_resize(play->capsule, *now);
    if (play->hosts_player)
        gesso_capsule_put(play->capsule, gesso_play_get_person(play, 0)->feet, (vec3s){0});
    return true;
}

bool gesso_play_needs_meshes(const GessoPlay *play, const GessoLevel *level)
{
    return gesso_level_list(level, GESSO_ENTITY_SPAWNER)[0] || (play && play->troops->len > 0);
}

GessoPlay *gesso_play_new(GessoGeometry *geometry, const GessoPlayOptions *options)
{
    const GessoLevel *level = gesso_geometry_get_level(geometry);
    const bool needs_meshes = gesso_play_needs_meshes(NULL, level);
    GessoNavMeshes *meshes =
        needs_meshes ? gesso_nav_meshes_update(options->earlier, geometry, &options->navigation) : NULL;
    if (needs_meshes && !meshes)
        return NULL;
    GessoPlay *play = g_new0(GessoPlay, 1);
    play->geometry = gesso_geometry_ref(geometry);
    play->level = level;
    play->meshes = meshes;
    play->findings = gesso_findings_new();
    if (meshes)
        gesso_findings_append(play->findings, gesso_nav_meshes_get_findings(meshes));
    play->physics = gesso_physics_new(geometry, play->findings);
    play->world = gesso_script_world_new(level, play->findings);
    play->world->geometry = geometry;
    play->world->game_numbers = options->game_numbers;
    play->troops = g_ptr_array_new_with_free_func(free_troop);
    play->spawners = make_array(sizeof(GessoSpawner), clear_spawner);
    play->actors = make_array(sizeof(GessoPlayActor), clear_actor);
    play->regions = make_array(sizeof(GessoRegion), clear_region);
    play->switches = make_array(sizeof(GessoPlaySwitch), NULL);
    play->faders = make_array(sizeof(GessoFader), NULL);
    play->writings = gesso_writings_new();
    play->events = make_array(sizeof(GessoPlayEvent), clear_event);
    play->splashes = make_array(sizeof(GessoSplash), NULL);
    play->last_feet = make_array(sizeof(vec3s), NULL);
    play->warned = g_hash_table_new(NULL, NULL);
    gesso_spawners_prepare(play);
    play->hosts_player = options->hosts_player;
    if (options->has_player)
        add_player(play, options->player_feet);
    gesso_regions_prepare(play, options->overlay);
    tell_scripts(play, gesso_script_start);
    gesso_ground_settle(play);
    if (play->capsule)
        gesso_regions_follow(play, 0, gesso_capsule_get_feet(play->capsule), play->player_size.height);
    spawn_all_due(play);
    gesso_fades_step(play, 0);
    return play;
}

void gesso_play_free(GessoPlay *play)
{
    if (!play)
        return;
    g_array_unref(play->regions);
    g_array_unref(play->spawners);
    g_array_unref(play->actors);
    g_array_unref(play->switches);
    g_array_unref(play->writings);
    g_array_unref(play->faders);
    g_array_unref(play->events);
    g_array_unref(play->splashes);
    g_array_unref(play->last_feet);
    g_ptr_array_unref(play->troops);
    g_hash_table_unref(play->warned);
    gesso_script_world_free(play->world);
    gesso_capsule_free(play->capsule);
    gesso_physics_free(play->physics);
    g_array_unref(play->findings);
    g_clear_pointer(&play->meshes, gesso_nav_meshes_unref);
    gesso_geometry_unref(play->geometry);
    g_free(play);
}

/* The eye follows the feet up and down steps a little late, so that the view does not jolt. */
static vec3s find_eye(const GessoPlay *play)
{
    return glms_vec3_add(gesso_capsule_get_feet(play->capsule), (vec3s){{0, play->eye_height - play->eye_lag, 0}});
}

static void move_player(GessoPlay *play, const GessoPlayerInput *input)
{
    vec3s before = gesso_capsule_get_feet(play->capsule);
    const bool was_grounded = gesso_capsule_is_grounded(play->capsule);
    const vec3s wish = glms_vec3_scale(input->walk, input->runs ? RUNNING_SPEED : WALKING_SPEED);
    gesso_capsule_step(play->capsule, wish, input->jumps);
    if (was_grounded && gesso_capsule_is_grounded(play->capsule))
        play->eye_lag += gesso_capsule_get_feet(play->capsule).y - before.y;
    play->eye_lag = CLAMP(0.8F * play->eye_lag, -0.05F * play->player_size.height, 0.4F * play->player_size.height);
    if (before.y < play->lowest - DEEPEST_FALL) {
        gesso_capsule_teleport(play->capsule, play->player_start);
        before = gesso_capsule_get_feet(play->capsule);
    }
    if (input->digs)
        gesso_ground_dig_ahead(play, find_eye(play), input->aim);
    if (input->throws)
        gesso_physics_throw(play->physics, find_eye(play), glms_vec3_scale(input->aim, THROWING_SPEED),
                            gesso_capsule_get_body(play->capsule));
    gesso_play_get_person(play, 0)->feet = gesso_capsule_get_feet(play->capsule);
    gesso_troops_track(play, NULL, 0, gesso_play_get_person(play, 0)->feet, wish);
    gesso_regions_follow(play, 0, before, play->player_size.height);
}

static void carry_player(GessoPlay *play, vec3s feet)
{
    const vec3s before = gesso_capsule_get_feet(play->capsule);
    vec3s velocity = glms_vec3_scale(glms_vec3_sub(feet, before), GESSO_STEPS_A_SECOND);
    /* A game with fewer frames than steps moves its character in leaps. */
    velocity = glms_vec3_scale(velocity, RUNNING_SPEED / MAX(glms_vec3_norm(velocity), RUNNING_SPEED));
    gesso_capsule_put(play->capsule, feet, velocity);
    gesso_play_get_person(play, 0)->feet = feet;
    gesso_troops_track(play, NULL, 0, gesso_play_get_person(play, 0)->feet, velocity);
    gesso_regions_follow(play, 0, before, play->player_size.height);
}

void gesso_play_teleport_player(GessoPlay *play, vec3s feet)
{
    if (play->hosts_player)
        gesso_capsule_put(play->capsule, feet, (vec3s){0});
    else
        gesso_capsule_teleport(play->capsule, feet);
    play->eye_lag = 0;
    gesso_play_get_person(play, 0)->feet = gesso_capsule_get_feet(play->capsule);
    gesso_troops_track(play, NULL, 0, gesso_play_get_person(play, 0)->feet, (vec3s){0});
    gesso_regions_follow(play, 0, gesso_capsule_get_feet(play->capsule), play->player_size.height);
}

void gesso_play_step(GessoPlay *play, const GessoPlayerInput *input)
{
    play->world->time = (double)++play->steps / GESSO_STEPS_A_SECOND;
    gesso_fades_step(play, 1.0 / GESSO_STEPS_A_SECOND);
    tell_scripts(play, gesso_script_tick);
    gesso_ground_settle(play);
    gesso_actors_step(play);
    if (play->capsule && play->hosts_player)
        carry_player(play, input ? input->feet : gesso_capsule_get_feet(play->capsule));
    else if (play->capsule)
        move_player(play, input ? input : &(GessoPlayerInput){0});
    gesso_play_step_bodies(play);
    spawn_all_due(play);
    gesso_fades_step(play, 0);
}

bool gesso_play_reload_script(GessoPlay *play, const char *path, const char *text)
{
    bool is_taken = true;
    for (guint i = 0; i < play->regions->len; i++) {
        GessoRegion *region = &g_array_index(play->regions, GessoRegion, i);
        if (strcmp(gesso_entity_get_text(region->volume.entity, "script"), path) == 0)
            is_taken &= gesso_region_reload(play, region, text);
    }
    return is_taken;
}

GArray *gesso_play_take_events(GessoPlay *play)
{
    GArray *events = play->events;
    play->events = make_array(sizeof(GessoPlayEvent), clear_event);
    return events;
}

GessoFindings *gesso_play_take_findings(GessoPlay *play)
{
    GessoFindings *findings = play->findings;
    play->findings = play->world->findings = gesso_findings_new();
    return findings;
}

GessoPlayFrame *gesso_play_capture(const GessoPlay *play)
{
    GessoPlayFrame *frame = g_new0(GessoPlayFrame, 1);
    frame->time = play->world->time;
    frame->actors = make_array(sizeof(GessoActorState), NULL);
    for (guint i = 0; i < play->actors->len; i++)
        g_array_append_val(frame->actors, g_array_index(play->actors, GessoPlayActor, i).state);
    frame->bodies = make_array(sizeof(GessoBodyState), NULL);
    gesso_physics_list_bodies(play->physics, frame->bodies);
    frame->switches = g_array_copy(play->switches);
    frame->writings = gesso_writings_copy(play->writings);
    frame->fades = gesso_fades_capture(play);
    frame->splashes = g_array_copy(play->splashes);
    frame->geometry = play->has_altered_ground ? gesso_geometry_ref(play->geometry) : NULL;
    frame->hours_on = play->world->hours_on;
    if (play->capsule) {
        frame->player_feet = gesso_capsule_get_feet(play->capsule);
        frame->player_eye = find_eye(play);
    }
    return frame;
}

void gesso_play_frame_free(GessoPlayFrame *frame)
{
    if (!frame)
        return;
    g_array_unref(frame->actors);
    g_array_unref(frame->bodies);
    g_array_unref(frame->switches);
    g_array_unref(frame->writings);
    g_array_unref(frame->fades);
    g_array_unref(frame->splashes);
    g_clear_pointer(&frame->geometry, gesso_geometry_unref);
    g_free(frame);
}
