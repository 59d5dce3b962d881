/* A world's level comes and goes. */
#include "runtime/world/level/level-private.h"

static GessoWorldLevel *new_level(GessoWorld *world, const char *path, const GessoLevelOptions *options)
{
    GessoWorldLevel *level = g_new(GessoWorldLevel, 1);
    *level = (GessoWorldLevel){
        .world = world,
        .path = gesso_world_keep_text(world, path),
        .options = {.player = options->player, .omits_particles = options->omits_particles},
        .generation = gesso_take_generation(),
        .loader = gesso_level_loader_new(),
        .overlay = gesso_library_new_overlay(world->library),
        .put_back = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .moved_spawners = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .game_numbers = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .ids = g_array_new(false, false, sizeof(GessoNodeId)),
        .indices = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .has_own_start = options->player_feet != NULL,
        .emitters = gesso_world_emitters_new(),
        .events = gesso_level_events_new(),
        .pending = gesso_level_events_new(),
        .texts = g_string_chunk_new(256),
        .corners = g_array_new(false, false, sizeof(GessoPathCorner)),
    };
    if (options->player_feet)
        level->own_start = gesso_vec3_load(options->player_feet);
    gesso_library_serve_ground(world->library, level->loader);
    gesso_level_loader_forget_files(level->loader, gesso_library_new_overlay(world->library));
    return level;
}

void gesso_world_level_free(GessoWorldLevel *level)
{
    gesso_world_level_forget_frames(level);
    gesso_play_frame_free(level->after);
    gesso_play_free(level->play);
    g_hash_table_unref(level->emitters);
    g_array_unref(level->events);
    g_array_unref(level->pending);
    gesso_moment_free(level->moment);
    g_array_unref(level->corners);
    g_array_unref(level->ids);
    g_hash_table_unref(level->indices);
    g_hash_table_unref(level->put_back);
    g_hash_table_unref(level->game_numbers);
    g_hash_table_unref(level->moved_spawners);
    g_clear_pointer(&level->said, g_hash_table_unref);
    g_string_chunk_free(level->texts);
    g_clear_pointer(&level->meshes, gesso_nav_meshes_unref);
    g_clear_pointer(&level->altered_meshes, gesso_nav_meshes_unref);
    gesso_ocean_memo_clear(&level->ocean);
    g_clear_pointer(&level->geometry, gesso_geometry_unref);
    gesso_overlay_free(level->overlay);
    gesso_level_loader_free(level->loader);
    g_free(level);
}

void gesso_level_unload(GessoWorld *world)
{
    if (!world || !world->level)
        return;
    GESSO_WORLD_CALL(world);
    g_clear_pointer(&world->level, gesso_world_level_free);
    gesso_library_begin_round(world->library);
    gesso_world_release_assets(world);
}

/* It becomes the world's, so that its particles meet it, even if it then fails. */
static bool start(GessoWorldLevel *level, bool is_stopped)
{
    g_autoptr(GessoLevel) read = gesso_world_level_read(level);
    if (!read)
        return false;
    gesso_world_level_take_first(level, read);
    if (!gesso_world_check_damage(level->world))
        return false;
    level->world->level = level;
    gesso_world_level_restart(level, is_stopped ? GESSO_LEVEL_STOPPED : GESSO_LEVEL_RUNNING);
    return gesso_world_check_damage(level->world);
}

bool gesso_level_load(GessoWorld *world, const GessoLevelOptions *options)
{
    GESSO_WORLD_CALL(world);
    GessoLevelOptions given;
    if (!gesso_world_take(world, &given, sizeof given, options))
        return false;
    if ((unsigned)given.player > GESSO_PLAYER_HOSTED)
        return gesso_world_fail(world, GESSO_ERROR_ARGUMENT, "there is no kind of player %d", (int)given.player);
    if (given.player_feet && !gesso_world_check_point(world, given.player_feet))
        return false;
    g_autofree char *path = gesso_world_find_asset(world, given.path);
    if (!path)
        return false;
    gesso_world_retry(world, NULL);
    gesso_library_begin_round(world->library);
    GessoWorldLevel *former = world->level;
    GessoWorldLevel *level = new_level(world, path, &given);
    if (!start(level, given.is_stopped)) {
        gesso_world_level_free(level);
        world->level = former;
        return false;
    }
    if (former) {
        gesso_world_level_free(former);
        gesso_world_release_assets(world);
    }
    return true;
}

GessoWorldLevel *gesso_world_need_level(GessoWorld *world)
{
    if (world && !world->level)
        gesso_world_fail(world, GESSO_ERROR_STATE, "no level is loaded");
    return world ? world->level : NULL;
}

GessoWorldLevel *gesso_world_need_settled_level(GessoWorld *world)
{
    GessoWorldLevel *level = gesso_world_need_level(world);
    if (level)
        gesso_world_level_settle(level);
    return level;
}

GessoWorldLevel *gesso_world_need_running_level(GessoWorld *world)
{
    GessoWorldLevel *level = gesso_world_need_settled_level(world);
    if (!level || level->play)
        return level;
    gesso_world_fail(world, GESSO_ERROR_STATE, "the level is stopped");
    return NULL;
}

GessoGeometry *gesso_world_get_geometry(GessoWorld *world)
{
    if (!world->level)
        return NULL;
    gesso_world_level_settle(world->level);
    return gesso_world_level_peek_geometry(world->level);
}

GessoGeometry *gesso_world_level_peek_geometry(const GessoWorldLevel *level)
{
    return level->play ? gesso_play_get_geometry(level->play) : level->geometry;
}
