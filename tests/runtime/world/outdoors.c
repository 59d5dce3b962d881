/* Terrain, water and the time of day, as a game and its scripts have them. */
#include "tests/runtime/world/games.h"

#include <math.h>

/* Flat at 0, with a sample on each whole metre. A sample's step is under 2 mm. */
#define PLAIN_OF(more, held)                                                                                           \
    "<terrain id='plain' name='Plain' shape='flat' size='64' resolution='65' lowest='-50' highest='50' " more ">" held \
    "</terrain>"
#define PLAIN PLAIN_OF("", "")
#define assert_ground(game, x, z, height) g_assert_cmpfloat_with_epsilon(get_height(game, x, z), height, 0.005)

static float get_height(Game *game, float x, float z)
{
    float height = NAN;
    g_assert_true(gesso_level_get_ground_height(game->world, x, z, &height));
    return height;
}

static void test_a_crater_is_a_bowl_with_a_rim_until_the_run_ends(void)
{
    g_autoptr(Game) game = start_game(GESSO_PLAYER_NONE, PLAIN);
    g_assert_true(gesso_level_dig_crater(game->world, 4, -6, 8, 5));
    assert_ground(game, 4, -6, -5);
    assert_ground(game, 12, -6, 1);
    assert_ground(game, 4, -14, 1);
    assert_ground(game, 4, 6, 0);
    GessoLevelHit hit = {.size = sizeof hit};
    g_assert_true(gesso_level_cast_ray(game->world, POINT(4, 9, -6), POINT(4, -9, -6), &hit));
    assert_near(hit.position, 4, -5, -6, 0.005);
    g_assert_cmpuint(hit.entity.index, ==, find(game, "Plain").index);
    g_assert_true(gesso_level_dig_crater(game->world, 4, -6, 8, -2));
    assert_ground(game, 4, -6, -3);

    g_assert_false(gesso_level_dig_crater(game->world, 0, 0, 0, 1));
    assert_error(game->world, GESSO_ERROR_ARGUMENT, "radius");
    g_assert_false(gesso_level_dig_crater(game->world, NAN, 0, 1, 1));
    g_assert_true(gesso_level_dig_crater(game->world, 1e30F, 0, 1, 1));
    g_assert_false(gesso_level_get_ground_height(game->world, 33, 0, &(float){0}));
    g_assert_true(gesso_level_stop(game->world));
    assert_ground(game, 4, -6, 0);
    g_assert_false(gesso_level_dig_crater(game->world, 0, 0, 1, 1));
    assert_error(game->world, GESSO_ERROR_STATE, "stopped");
}

static void test_craters_outlast_edits(void)
{
    g_autoptr(Game) game = start_game(GESSO_PLAYER_NONE, PLAIN);
    g_assert_true(gesso_level_dig_crater(game->world, 0, 0, 8, 5));
    put_level(game, PLAIN "<box/>");
    assert_ground(game, 0, 0, -5);
    set(game, "Plain", "position", "10 2 0");
    assert_ground(game, 10, 0, -3);
    set(game, "Plain", "highest", "150");
    assert_ground(game, 10, 0, -3);
    set(game, "Plain", "shape", "hills");
    const float dug = get_height(game, 10, 0);
    g_assert_true(gesso_level_restart(game->world));
    assert_ground(game, 10, 0, dug + 5);
}

static void test_heights_are_written_and_read(void)
{
    g_autoptr(Game) game = start_game(
        GESSO_PLAYER_NONE, PLAIN_OF("", "<terrain-layer name='Turf'/>"
                                        "<terrain-layer name='Snow' rule='true' height-from='20' raggedness='0'/>"));
    const GessoEntityId plain = find(game, "Plain");
    GessoTerrainFacts facts = {.size = sizeof facts};
    g_assert_true(gesso_level_describe_terrain(game->world, plain, &facts));
    g_assert_cmpint(facts.columns, ==, 65);
    assert_near(facts.corner, -32, -50, -32, 0);
    const GessoTerrainArea area = {32, 40, 3, 2};
    g_assert_true(gesso_level_write_heights(game->world, plain, area, (const float[]){40, 41, 99, 40, 41, -99}));
    float heights[6];
    g_assert_true(gesso_level_read_heights(game->world, plain, area, heights));
    assert_near(heights, 40, 41, 50, 0.005);
    assert_near(heights + 3, 40, 41, -50, 0.005);

    GessoLevelGround ground = {.size = sizeof ground};
    g_assert_true(gesso_level_get_ground(game->world, 0.5F, 8.25F, &ground));
    g_assert_cmpfloat_with_epsilon(ground.height, 40.5, 0.005);
    assert_near(ground.normal, -sqrtf(0.5F), sqrtf(0.5F), 0, 0.005);
    g_assert_cmpstr(ground.layer_name, ==, "Snow");
    g_assert_true(gesso_level_get_ground(game->world, -20, -20, &ground));
    g_assert_cmpuint(ground.layer.index, ==, find(game, "Turf").index);

    g_assert_false(gesso_level_read_heights(game->world, plain, (GessoTerrainArea){63, 0, 3, 2}, heights));
    assert_error(game->world, GESSO_ERROR_ARGUMENT, "65 x 65");
    g_assert_false(gesso_level_write_heights(game->world, plain, (GessoTerrainArea){0, 0, 1, 1}, &(float){NAN}));
    assert_error(game->world, GESSO_ERROR_ARGUMENT, "not finite");
    g_assert_false(gesso_level_describe_terrain(game->world, ground.layer, &facts));
    assert_error(game->world, GESSO_ERROR_ARGUMENT, "no terrain");
}

static void test_memory_is_bounded(void)
{
    g_autoptr(Game) game = start_game(GESSO_PLAYER_NONE, "<terrain shape='flat' size='4096' resolution='16385'/>");
    g_assert_true(gesso_world_set_terrain_budget(game->world, 8 << 20));
    for (int i = 0; i < 20; i++)
        g_assert_true(gesso_level_dig_crater(game->world, 20 + (float)i, 30, 2, 0.1F));
    for (int i = 0; i < 1500; i++)
        get_height(game, (float)(i % 40 * 16), (float)(i % 40 - i) * 0.4F);
    GessoTerrainMemory memory = {.size = sizeof memory};
    g_assert_true(gesso_world_get_terrain_memory(game->world, &memory));
    g_assert_cmpuint(memory.altered, ==, 256 << 10);
    g_assert_cmpuint(memory.used, <=, 8 << 20);
    g_assert_cmpuint(memory.used, >, 7 << 20);
    g_assert_false(gesso_level_dig_crater(game->world, 0, 0, 500, 1));
    assert_error(game->world, GESSO_ERROR_STATE, "512 tiles");
    assert_ground(game, 0, 0, 0);
    g_assert_false(gesso_world_set_terrain_budget(game->world, 1000));
    g_assert_true(gesso_world_set_terrain_budget(game->world, 0));
}

static void test_all_stand_on_the_new_ground(void)
{
    g_autoptr(Game) game = start_game(
        GESSO_PLAYER_WALKER, PLAIN "<player-start position='14 0 0'/><spawner count='1' spread='0' position='1 0 1'/>"
                                   "<box name='Crate' mass='10' position='-1 0.5 -1'/>");
    run_game(game, 2);
    g_assert_true(gesso_level_dig_crater(game->world, 0, 0, 14, 3));
    run_game(game, 2);
    const GessoLevelActor actor = get_actor(game, 0);
    assert_near(actor.feet, 1, -3, 1, 0.1);
    assert_near(describe(game, "Crate").pose.position, -1, -2.5, -1, 0.2);
    GessoLevelPlayer player = {.size = sizeof player};
    g_assert_true(gesso_level_get_player(game->world, &player));
    assert_near(player.feet, 14, 0.6, 0, 0.1);
    const GessoPathQuery query = {.size = sizeof query, .from = {0, -3, 0}, .to = {25, 0, 0}};
    GessoLevelPath path = {.size = sizeof path};
    g_assert_true(gesso_level_find_path(game->world, &query, &path));
    g_assert_true(path.is_complete);
    assert_near(path.corners[0].position, 0, -3, 0, 0.5);
    g_assert_cmpstr(game->log->str, ==, "");
}

static void test_water_has_a_height(void)
{
    g_autoptr(Game) game = start_game(GESSO_PLAYER_NONE, "<ocean name='Sea' level='-3' wind-speed='12'/>"
                                                         "<water name='Pond' position='50 4 0' size='10 2 10'/>");
    run_game(game, 0.5);
    GessoLevelWater water = {.size = sizeof water};
    g_assert_true(gesso_level_get_water(game->world, 52, 1, &water));
    g_assert_cmpfloat(water.height, ==, 5);
    g_assert_true(gesso_level_get_water(game->world, 7, 9, &water));
    g_assert_cmpuint(water.entity.index, ==, find(game, "Sea").index);
    g_assert_cmpfloat_with_epsilon(water.height, -3, 3);
    GessoLevelHit hit = {.size = sizeof hit};
    g_assert_true(gesso_level_find_water(game->world, POINT(7, 20, 9), POINT(7, -20, 9), &hit));
    assert_near(hit.position, 7, water.height, 9, 0.02);
    run_game(game, 0.5);
    g_assert_true(gesso_level_get_water(game->world, 7, 9, &water));
    g_assert_cmpfloat(fabsf(water.height - hit.position[1]), >, 0.001);
    set(game, "Sea", "enabled", "false");
    g_assert_false(gesso_level_get_water(game->world, 7, 9, &water));
}

static double get_hour(Game *game)
{
    double hours = -1;
    g_assert_true(gesso_level_get_time_of_day(game->world, &hours));
    return hours;
}

static void test_the_time_of_day_is_set(void)
{
    g_autoptr(Game) game = start_game(GESSO_PLAYER_NONE, "<sky name='Sky' time='9' day-length='1'/>");
    g_assert_true(gesso_level_set_time_of_day(game->world, 47.8));
    g_assert_cmpfloat_with_epsilon(get_hour(game), 23.8, 1e-6);
    set(game, "Sky", "name", "Sky");
    run_game(game, 1);
    g_assert_cmpfloat_with_epsilon(get_hour(game), 0.2, 1e-4);
    set(game, "Sky", "time", "6");
    g_assert_cmpfloat_with_epsilon(get_hour(game), 6.4, 1e-4);
    put_level(game, FLOOR);
    g_assert_false(gesso_level_set_time_of_day(game->world, 1));
    assert_error(game->world, GESSO_ERROR_NOT_FOUND, "no sky");
}

static void test_a_script_digs_and_asks(void)
{
    g_autoptr(Game) game = new_game();
    put_file(game, "a.lua",
             "function on_start() crater(3, 4, 9) set_time_of_day(18.5) wait(0)\n"
             "log(string.format('%.2f', ground_height(3, 100, 4)), ground_height(99, 0), ground_layer(0, 0),\n"
             "water_height(20, 20), water_height(0, 0), time_of_day()) crater(0, 0, -1) end");
    put_level(game, PLAIN_OF("", "<terrain-layer name='Turf'/>") "<sky/><region name='R' script='a.lua'/>"
                                                                 "<water position='20 1 20' size='4 2 4'/>");
    load_level(game, GESSO_PLAYER_NONE);
    run_game(game, 0.1);
    g_assert_cmpstr(game->events->str, ==, "log R: -3.00 nil Turf 2.0 nil 18.5\n");
    g_assert_cmpint(count_text(game->log, "a.lua:3: Region \"R\": a crater's radius"), ==, 1);
}

void add_outdoor_tests(void)
{
    g_test_add_func("/outdoors/a-crater-is-a-bowl-with-a-rim", test_a_crater_is_a_bowl_with_a_rim_until_the_run_ends);
    g_test_add_func("/outdoors/craters-outlast-edits", test_craters_outlast_edits);
    g_test_add_func("/outdoors/heights-are-written-and-read", test_heights_are_written_and_read);
    g_test_add_func("/outdoors/memory-is-bounded", test_memory_is_bounded);
    g_test_add_func("/outdoors/all-stand-on-the-new-ground", test_all_stand_on_the_new_ground);
    g_test_add_func("/outdoors/water-has-a-height", test_water_has_a_height);
    g_test_add_func("/outdoors/the-time-of-day-is-set", test_the_time_of_day_is_set);
    g_test_add_func("/outdoors/a-script-digs-and-asks", test_a_script_digs_and_asks);
}
