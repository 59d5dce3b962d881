/* A level's clock, and its player. */
#include "runtime/level/opening-view.h"
#include "runtime/world/level/level-private.h"

#include <string.h>

#define CLOCK_SLACK 1e-6 /* Seconds, so that sixty advances of a sixtieth make sixty steps. */

static const GessoEntity *find_start(const GessoWorldLevel *level)
{
    return gesso_level_list(gesso_world_level_get(level), GESSO_ENTITY_START)[0];
}

static vec3s find_first_feet(const GessoWorldLevel *level)
{
    if (level->has_own_start)
        return level->own_start;
    if (find_start(level))
        return find_start(level)->position;
    float height = 0;
    const bool has_ground = gesso_geometry_find_ground(level->geometry, 0, 0, gesso_solid_is_fixed, NULL, &height);
    return (vec3s){{0, has_ground ? MAX(height, 0) : 0, 0}};
}

static void hear(GessoWorldLevel *level)
{
    g_autoptr(GessoFindings) findings = gesso_play_take_findings(level->play);
    gesso_world_level_report(level, findings);
    gesso_world_level_hear_play(level);
}

static void start_play(GessoWorldLevel *level)
{
    const bool needs_meshes = gesso_play_needs_meshes(NULL, gesso_world_level_get(level));
    const GessoPlayOptions options = {
        .overlay = level->overlay,
        .earlier = needs_meshes ? gesso_world_level_get_meshes(level) : NULL,
        .game_numbers = level->game_numbers,
        .has_player = level->options.player != GESSO_PLAYER_NONE,
        .hosts_player = level->options.player == GESSO_PLAYER_HOSTED,
        .player_feet = find_first_feet(level),
    };
    level->input = (GessoPlayerInput){.feet = options.player_feet};
    level->is_player_placed = false;
    level->play = gesso_play_new(level->geometry, &options);
    gesso_world_level_hear_play(level);
}

void gesso_world_level_restart(GessoWorldLevel *level, GessoLevelState state)
{
    g_hash_table_remove_all(level->emitters);
    g_hash_table_remove_all(level->moved_spawners);
    gesso_world_level_forget_frames(level);
    g_clear_pointer(&level->play, gesso_play_free);
    g_clear_pointer(&level->altered_meshes, gesso_nav_meshes_unref);
    level->state = state;
    level->clock = 0;
    level->steps = 0;
    if (state != GESSO_LEVEL_STOPPED)
        start_play(level);
    gesso_world_level_report_news(level);
    gesso_world_level_capture(level);
    gesso_world_level_tend_emitters(level);
}

static bool restart_as(GessoWorld *world, GessoLevelState state)
{
    GESSO_WORLD_CALL(world);
    GessoWorldLevel *level = gesso_world_need_settled_level(world);
    if (level)
        gesso_world_level_restart(level, state);
    return level != NULL;
}

bool gesso_level_stop(GessoWorld *world)
{
    return restart_as(world, GESSO_LEVEL_STOPPED);
}

bool gesso_level_restart(GessoWorld *world)
{
    return restart_as(world, GESSO_LEVEL_RUNNING);
}

bool gesso_level_pause(GessoWorld *world, bool is_paused)
{
    GessoWorldLevel *level = gesso_world_need_level(world);
    if (!level)
        return false;
    if (!level->play)
        return gesso_world_fail(world, GESSO_ERROR_STATE, "the level is stopped");
    level->state = is_paused ? GESSO_LEVEL_PAUSED : GESSO_LEVEL_RUNNING;
    return true;
}

bool gesso_level_get_status(GessoWorld *world, GessoLevelStatus *status)
{
    GESSO_WORLD_CALL(world);
    const GessoWorldLevel *level = gesso_world_need_settled_level(world);
    if (!level)
        return false;
    const GessoLevelStatus ours = {.name = gesso_world_name_asset(world, level->path),
                                   .state = level->state,
                                   .time = (double)level->steps / GESSO_STEPS_A_SECOND,
                                   .baked_tiles = level->baked_tiles};
    return gesso_world_give(world, status, &ours, sizeof ours);
}

bool gesso_level_get_view(GessoWorld *world, float eye[3], float target[3])
{
    GESSO_WORLD_CALL(world);
    const GessoWorldLevel *level = gesso_world_need_settled_level(world);
    if (!level)
        return false;
    if (!eye || !target)
        return gesso_world_fail(world, GESSO_ERROR_ARGUMENT, "there is nowhere to put the view");
    const GessoOpeningView view = gesso_level_get_opening_view(gesso_world_level_get(level));
    if (!view.is_given)
        return false;
    memcpy(eye, view.eye, sizeof view.eye);
    memcpy(target, view.target, sizeof view.target);
    return true;
}

/* It steps past the clock, so that what is shown between the last two steps is the present. */
static void run(GessoWorldLevel *level, double seconds)
{
    gesso_world_level_respawn(level);
    level->clock += seconds;
    const uint64_t last = (uint64_t)ceil(MAX(level->clock - CLOCK_SLACK, 0) * GESSO_STEPS_A_SECOND);
    g_clear_pointer(&level->shown, gesso_play_frame_free);
    const uint64_t first = level->steps;
    for (; level->steps < last; level->steps++) {
        if (level->steps + 1 == last) {
            if (level->steps > first)
                gesso_world_level_capture(level);
            gesso_play_frame_free(level->before);
            level->before = g_steal_pointer(&level->after);
        }
        gesso_play_step(level->play, &level->input);
        level->input.jumps = level->input.throws = false;
    }
    if (last <= first)
        return;
    gesso_world_level_capture(level);
    hear(level);
    gesso_world_level_tend_emitters(level);
}

void gesso_world_level_advance(GessoWorldLevel *level, double seconds)
{
    g_string_chunk_clear(level->texts);
    gesso_world_level_settle(level);
    seconds = level->state == GESSO_LEVEL_RUNNING ? seconds : 0;
    if (seconds > 0)
        run(level, seconds);
    gesso_world_level_advance_emitters(level, seconds);
    GArray *heard = level->events;
    level->events = level->pending;
    level->pending = g_array_set_size(heard, 0);
}

/* ---- The player */

static GessoWorldLevel *need_player(GessoWorld *world, GessoPlayerKind kind)
{
    GessoWorldLevel *level = gesso_world_need_level(world);
    if (!level || (level->options.player != GESSO_PLAYER_NONE && (!kind || level->options.player == kind)))
        return level;
    gesso_world_fail(world, GESSO_ERROR_STATE, "the level was not loaded with such a player");
    return NULL;
}

bool gesso_level_drive_player(GessoWorld *world, const GessoPlayerControls *controls)
{
    GESSO_WORLD_CALL(world);
    GessoWorldLevel *level = need_player(world, GESSO_PLAYER_WALKER);
    GessoPlayerControls given;
    if (!level || !gesso_world_take(world, &given, sizeof given, controls) ||
        !gesso_world_check_point(world, given.walk) || !gesso_world_check_point(world, given.aim))
        return false;
    const vec3s walk = {{given.walk[0], 0, given.walk[2]}};
    level->input.walk = glms_vec3_divs(walk, MAX(glms_vec3_norm(walk), 1));
    level->input.runs = given.runs;
    level->input.jumps |= given.jumps;
    if (given.throws)
        level->input.aim = glms_vec3_normalize(gesso_vec3_load(given.aim));
    level->input.throws |= given.throws;
    return true;
}

bool gesso_level_teleport_player(GessoWorld *world, const float feet[3])
{
    GESSO_WORLD_CALL(world);
    GessoWorldLevel *level = need_player(world, GESSO_PLAYER_NONE);
    if (!level || !gesso_world_check_point(world, feet))
        return false;
    if (!level->play)
        return gesso_world_fail(world, GESSO_ERROR_STATE, "the level is stopped");
    gesso_world_level_settle(level);
    level->input.feet = gesso_vec3_load(feet);
    level->is_player_placed = true;
    gesso_play_teleport_player(level->play, level->input.feet);
    hear(level);
    gesso_world_level_capture(level);
    if (level->before) {
        level->before->player_feet = level->after->player_feet;
        level->before->player_eye = level->after->player_eye;
    }
    return true;
}

bool gesso_level_place_player(GessoWorld *world, const float feet[3])
{
    GESSO_WORLD_CALL(world);
    GessoWorldLevel *level = need_player(world, GESSO_PLAYER_HOSTED);
    if (!level || !gesso_world_check_point(world, feet))
        return false;
    if (level->play && !level->is_player_placed)
        return gesso_level_teleport_player(world, feet);
    level->input.feet = gesso_vec3_load(feet);
    return true;
}

bool gesso_level_get_player(GessoWorld *world, GessoLevelPlayer *player)
{
    GESSO_WORLD_CALL(world);
    GessoWorldLevel *level = gesso_world_need_settled_level(world);
    if (!level)
        return false;
    const GessoPlayFrame *frame = level->options.player != GESSO_PLAYER_NONE ? gesso_world_level_show(level) : NULL;
    const vec3s feet = frame ? frame->player_feet : find_first_feet(level);
    const vec3s upward = {{0, gesso_play_find_eye_height(gesso_world_level_get(level)), 0}};
    const vec3s eye = frame ? frame->player_eye : glms_vec3_add(feet, upward);
    const vec3s facing = find_start(level) ? gesso_entity_get_facing(find_start(level)) : (vec3s){{0, 0, 1}};
    GessoLevelPlayer ours = {.start_heading = atan2f(facing.x, facing.z)};
    memcpy(ours.feet, feet.raw, sizeof ours.feet);
    memcpy(ours.eye, eye.raw, sizeof ours.eye);
    return gesso_world_give(world, player, &ours, sizeof ours);
}
