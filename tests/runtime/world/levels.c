/* Running a level and asking it things. */
#include "tests/runtime/world/games.h"

#include <math.h>

#define WALK FLOOR "<spawner name='S' position='-8 0 0' goal='G'/><marker name='G' position='8 0 0'/>"

static void test_it_pauses_stops_and_starts_again(void)
{
    g_autoptr(Game) game = start_game(GESSO_PLAYER_NONE, WALK);
    run_game(game, 1);
    const float x = get_actor(game, 0).feet[0];
    g_assert_cmpfloat(x, >, -7);
    g_assert_cmpfloat(get_status(game).time, ==, 1);
    g_assert_true(gesso_level_pause(game->world, true));
    run_game(game, 1);
    g_assert_cmpfloat(get_actor(game, 0).feet[0], ==, x);
    g_assert_cmpint(get_status(game).state, ==, GESSO_LEVEL_PAUSED);

    g_assert_true(gesso_level_stop(game->world));
    run_game(game, 1);
    g_assert_false(gesso_level_get_actor(game->world, 0, &(GessoLevelActor){.size = sizeof(GessoLevelActor)}));
    g_assert_false(gesso_level_pause(game->world, false));
    g_assert_true(gesso_level_restart(game->world));
    run_game(game, 1);
    g_assert_cmpfloat(get_actor(game, 0).feet[0], ==, x);
    g_assert_cmpstr(game->events->str, ==, "spawn S: S #1\nspawn S: S #1\n");

    const GessoEntityId goal = find(game, "G");
    g_assert_false(
        gesso_level_load(game->world, &(GessoLevelOptions){.size = sizeof(GessoLevelOptions), .path = "b.level.xml"}));
    assert_error(game->world, GESSO_ERROR_NOT_FOUND, "b.level.xml");
    g_assert_true(gesso_level_set_property(game->world, goal, "tags", "kept"));
    load_level(game, GESSO_PLAYER_NONE);
    g_assert_false(gesso_level_set_property(game->world, goal, "tags", "stale"));
    assert_error(game->world, GESSO_ERROR_STALE_ID, "entity");
    gesso_level_unload(game->world);
    g_assert_false(gesso_level_restart(game->world));
    assert_error(game->world, GESSO_ERROR_STATE, "no level");
}

/* At 240 frames a second, each of the four frames of a step goes a quarter of its way. */
static void test_motion_is_even_between_steps(void)
{
    g_autoptr(Game) game = start_game(GESSO_PLAYER_NONE, WALK "<sphere position='0 90 5' mass='1' velocity='6 0 0'/>");
    run_game(game, 1);
    const float start = get_actor(game, 0).feet[0];
    const float speed = get_actor(game, 0).speed;
    for (int frame = 1; frame <= 9; frame++) {
        gesso_world_advance(game->world, 1.0 / 240);
        GessoLevelBody body = {.size = sizeof body};
        g_assert_true(gesso_level_get_body(game->world, 0, &body));
        g_assert_cmpfloat_with_epsilon(body.pose.position[0], 6 * (1 + frame / 240.0), 1e-3);
        g_assert_cmpfloat_with_epsilon(get_actor(game, 0).feet[0], start + speed * frame / 240.0, 2e-3);
    }
}

#define DOOR                                                                                                           \
    FLOOR "<player-start position='0 0 -3' rotation='0 90 0'/><region name='Door' position='0 1 0' size='4 2 0.1'/>"

static void test_the_walker_is_driven(void)
{
    g_autoptr(Game) game = start_game(GESSO_PLAYER_WALKER, DOOR);
    GessoPlayerControls controls = {.size = sizeof controls, .walk = {0, 0, 7}, .aim = {1, 0, 0}, .throws = true};
    g_assert_true(gesso_level_drive_player(game->world, &controls));
    run_game(game, 2);
    GessoLevelPlayer player = {.size = sizeof player};
    g_assert_true(gesso_level_get_player(game->world, &player));
    assert_near(player.feet, 0, 0, -3 + 2 * 4, 0.4);
    g_assert_cmpfloat_with_epsilon(player.start_heading, G_PI / 2, 1e-5);
    g_assert_cmpstr(game->events->str, ==, "enter Door: Player\nleave Door: Player\n");
    GessoLevelBody ball = {.size = sizeof ball};
    g_assert_true(gesso_level_get_body(game->world, 0, &ball));
    g_assert_cmpfloat(ball.pose.position[0], >, 5);
    g_assert_false(gesso_level_get_body(game->world, 1, &ball));
    g_assert_false(gesso_level_place_player(game->world, POINT(0, 0, 0)));
    controls.walk[0] = NAN;
    g_assert_false(gesso_level_drive_player(game->world, &controls));
}

static void test_a_hosted_player_trips_regions(void)
{
    g_autoptr(Game) game = start_game(GESSO_PLAYER_HOSTED, DOOR "<spawner name='S' position='9 0 9' trigger='Door'/>");
    g_assert_true(gesso_level_place_player(game->world, POINT(0, 0, 3)));
    run_game(game, 0.1);
    g_assert_true(gesso_level_teleport_player(game->world, POINT(0, 0, -2)));
    run_game(game, 0.1);
    g_assert_cmpstr(game->events->str, ==, "");
    g_assert_true(gesso_level_place_player(game->world, POINT(0, 0.5F, 2)));
    run_game(game, 1);
    g_assert_cmpstr(game->events->str, ==, "enter Door: Player\nleave Door: Player\nspawn S: S #1\n");
    GessoLevelPlayer player = {.size = sizeof player};
    g_assert_true(gesso_level_get_player(game->world, &player));
    assert_near(player.feet, 0, 0.5F, 2, 0);
}

static GessoEntityProperty get(Game *game, const char *entity, const char *name)
{
    GessoEntityProperty property = {.size = sizeof property};
    g_assert_true(gesso_level_find_property(game->world, find(game, entity), name, &property));
    return property;
}

static void test_properties_are_read_and_set(void)
{
    g_autoptr(Game) game = new_game();
    put_file(game, "project.xml",
             "<project version='1'><entity-type name='loot'><property name='gold' type='int' default='50' max='99'/>"
             "<property name='lock' type='choice' options='none|key'/><property name='near' type='entity'/>"
             "</entity-type></project>");
    put_file(game, "p/hut.level.xml", "<level version='1'><loot name='Chest' lock='key'/></level>");
    put_file(game, "p/a.lua", "");
    put_level(game, "<prefab name='A' file='p/hut.level.xml'/><prefab name='B' file='p/hut.level.xml'/>"
                    "<loot id='x1' near='R'/><region name='R'/>");
    load_level(game, GESSO_PLAYER_NONE);
    GessoEntityId ids[2];
    g_assert_cmpuint(gesso_level_list_entities(game->world, "loot", ids, 2), ==, 3);
    g_assert_cmpuint(ids[1].index, ==, find(game, "B/Chest").index);
    g_assert_cmpuint(describe(game, "B/Chest").parent.index, ==, find(game, "B").index);
    g_assert_cmpuint(find(game, describe(game, "B/Chest").id).index, ==, ids[1].index);
    g_assert_cmpuint(get(game, "x1", "near").entity.index, ==, find(game, "R").index);
    g_assert_cmpstr(get(game, "A/Chest", "lock").text, ==, "key");
    g_assert_cmpfloat(get(game, "A/Chest", "lock").numbers[0], ==, 1);

    set(game, "B/Chest", "gold", "7");
    set(game, "R", "script", "P\\A.lua");
    g_assert_cmpfloat(get(game, "B/Chest", "gold").numbers[0], ==, 7);
    g_assert_cmpstr(get(game, "A/Chest", "gold").text, ==, "50");
    g_assert_cmpstr(get(game, "R", "script").text, ==, "p/a.lua");
    g_assert_false(gesso_level_set_property(game->world, ids[1], "gold", "100"));
    assert_error(game->world, GESSO_ERROR_ARGUMENT, "gold");
    g_assert_false(gesso_level_set_property(game->world, ids[1], "silver", "1"));
    assert_error(game->world, GESSO_ERROR_NOT_FOUND, "silver");
    g_assert_false(gesso_level_set_property(game->world, find(game, "R"), "script", "../../etc/passwd"));
    set(game, "B/Chest", "gold", NULL);
    g_assert_cmpstr(get(game, "B/Chest", "gold").text, ==, "50");

    GessoEntityProperty each = {.size = sizeof each};
    size_t count = 0;
    for (; gesso_level_get_property(game->world, ids[0], count, &each); count++)
        g_assert_true(gesso_level_set_property(game->world, ids[0], each.name, each.text));
    g_assert_cmpuint(count, >=, 6);
    g_assert_cmpstr(game->log->str, ==, "");
}

static void test_an_entity_is_moved_in_the_world(void)
{
    g_autoptr(Game) game =
        start_game(GESSO_PLAYER_NONE, "<group name='G' position='1 2 3' rotation='10 70 20' scale='2 2 2'>"
                                      "<marker name='M' position='1 0 0'/></group>");
    const GessoPose pose = {{5, 6, 7}, {0.5F, -0.5F, 0.5F, 0.5F}};
    const GessoEntityId marker = find(game, "M");
    g_assert_true(gesso_level_move_entity(game->world, find(game, "G"), (GessoPose){.position = {-4, 0, 0}}));
    g_assert_true(gesso_level_move_entity(game->world, marker, pose));
    const GessoEntityFacts facts = describe(game, "M");
    assert_near(facts.pose.position, 5, 6, 7, 1e-4);
    assert_near(facts.scale, 2, 2, 2, 1e-4);
    float agreement = 0;
    for (int i = 0; i < 4; i++)
        agreement += facts.pose.rotation[i] * pose.rotation[i];
    g_assert_cmpfloat(fabsf(agreement), >, 0.9999);
    g_assert_false(gesso_level_move_entity(game->world, marker, (GessoPose){.position = {NAN}}));
    g_assert_false(gesso_level_move_entity(game->world, marker, (GessoPose){.position = {4e5F}}));
    assert_near(describe(game, "M").pose.position, 5, 6, 7, 1e-4);
}

static void test_paths_go_round_walls(void)
{
    g_autoptr(Game) game = start_game(GESSO_PLAYER_NONE, FLOOR
                                      "<agent name='Thin' radius='0.25'/><agent name='Fat' radius='1.5'/>"
                                      "<box position='0 2 0' size='0.1 4 8'/><box position='40 -0.5 0' size='9 1 9'/>");
    GessoPathQuery query = {.size = sizeof query, .from = {-3, 0, 0}, .to = {3, 0, 0}};
    GessoLevelPath path = {.size = sizeof path};
    g_assert_true(gesso_level_find_path(game->world, &query, &path));
    g_assert_true(path.is_complete);
    g_assert_cmpfloat_with_epsilon(path.length, 2 * hypot(3, 4.25), 0.4);
    assert_near(path.corners[path.corner_count - 1].position, 3, 0, 0, 0.2);
    query.agent = find(game, "Fat");
    g_assert_true(gesso_level_find_path(game->world, &query, &path));
    g_assert_cmpfloat(path.length, >, 2 * hypot(3, 5.5));
    query.to[0] = 40;
    g_assert_true(gesso_level_find_path(game->world, &query, &path));
    g_assert_false(path.is_complete);
    query.to[0] = 99;
    g_assert_false(gesso_level_find_path(game->world, &query, &path));
    assert_error(game->world, GESSO_ERROR_NOT_FOUND, "end is off");
    query.agent = find(game, "Floor");
    g_assert_false(gesso_level_find_path(game->world, &query, &path));
    assert_error(game->world, GESSO_ERROR_ARGUMENT, "no agent");
}

static void test_a_ray_meets_a_body_where_it_is(void)
{
    g_autoptr(Game) game = start_game(GESSO_PLAYER_NONE, FLOOR "<box name='B' position='0 3 0' size='1 1 1' mass='1'/>"
                                                               "<box position='-2 0.5 0' collides='false'/>");
    GessoLevelHit hit = {.size = sizeof hit};
    g_assert_true(gesso_level_cast_ray(game->world, POINT(-5, 3, 0), POINT(5, 3, 0), &hit));
    run_game(game, 2);
    g_assert_false(gesso_level_cast_ray(game->world, POINT(-5, 3, 0), POINT(5, 3, 0), &hit));
    g_assert_true(gesso_level_cast_ray(game->world, POINT(-5, 0.5F, 0), POINT(5, 0.5F, 0), &hit));
    g_assert_cmpuint(hit.entity.index, ==, find(game, "B").index);
    assert_near(hit.position, -0.5F, 0.5F, 0, 0.05);
    assert_near(hit.normal, -1, 0, 0, 0.05);
    g_assert_true(gesso_level_cast_ray(game->world, POINT(5, 4, 0), POINT(5, -9, 0), &hit));
    g_assert_cmpfloat_with_epsilon(hit.distance, 4, 1e-4);
}

static void test_cover_and_regions_are_found(void)
{
    g_autoptr(Game) game = start_game(
        GESSO_PLAYER_NONE,
        FLOOR "<box position='0 1.5 0' size='4 3 0.4'/><cover name='Open' position='9 0 -1'/>"
              "<cover name='South' position='0 0 -0.7'/><cover name='North' position='0 0 0.7' rotation='0 180 0'/>"
              "<region name='R' shape='sphere' radius='2'/><region position='3 0 0' size='4 4 4'/>");
    GessoEntityId ids[3];
    GessoCoverQuery query = {.size = sizeof query, .position = {0, 0, 1}};
    g_assert_cmpuint(gesso_level_find_cover(game->world, &query, ids, 3), ==, 3);
    g_assert_cmpuint(ids[0].index, ==, find(game, "North").index);
    query.threat = POINT(4, 0, 15);
    g_assert_cmpuint(gesso_level_find_cover(game->world, &query, ids, 3), ==, 1);
    g_assert_cmpuint(ids[0].index, ==, find(game, "South").index);
    query.radius = 1;
    g_assert_cmpuint(gesso_level_find_cover(game->world, &query, ids, 3), ==, 0);
    g_assert_cmpuint(gesso_level_find_regions(game->world, POINT(1.5F, 0, 0), NULL, 0), ==, 2);
    g_assert_cmpuint(gesso_level_find_regions(game->world, POINT(-1, 0, 0), ids, 3), ==, 1);
    g_assert_cmpuint(ids[0].index, ==, find(game, "R").index);
}

static void test_particles_meet_the_level(void)
{
    g_autoptr(Game) game = new_game();
    put_file(game, "s.particles.xml", SPARK);
    put_level(game, FLOOR "<particles name='P' file='s.particles.xml' position='0 1 0'/>");
    load_level(game, GESSO_PLAYER_NONE);
    const GessoParticlesOptions options = {.size = sizeof options, .path = "s.particles.xml", .pose = {{3, 2, 0}}};
    const GessoParticlesId own = gesso_particles_create(game->world, &options);
    g_assert_true(gesso_particles_set_parameter(game->world, own, "Speed", POINT(0, -16, 0), 3));
    gesso_world_advance(game->world, 0.25);
    GessoParticlesEvent event = {.size = sizeof event};
    g_assert_true(gesso_particles_get_event(game->world, own, 0, &event));
    assert_near(event.position, 3, 0, 0, 0.01);

    const GessoParticlesId levels = describe(game, "P").particles;
    gesso_particles_destroy(game->world, levels);
    g_assert_cmpuint(gesso_particles_list(game->world, NULL, 0), ==, 2);
    const GessoParticleRecord *record = gesso_particles_write_vertices(game->world, levels, NULL);
    assert_near(record->position, 0, 1, 0, 1e-5);
    gesso_level_unload(game->world);
    g_assert_cmpuint(gesso_particles_list(game->world, NULL, 0), ==, 1);
    g_assert_true(gesso_particles_is_running(game->world, own));
}

static void test_water_is_found_and_splashed(void)
{
    g_autoptr(Game) game = start_game(GESSO_PLAYER_NONE, FLOOR "<water name='W' position='0 0.5 0' size='4 1 4'/>"
                                                               "<box position='1 2 0'/>");
    GessoLevelHit hit = {.size = sizeof hit};
    g_assert_true(gesso_level_find_water(game->world, POINT(-3, 3, 1), POINT(1, -1, 1), &hit));
    assert_near(hit.position, -1, 1, 1, 1e-5);
    g_assert_cmpuint(hit.entity.index, ==, find(game, "W").index);
    g_assert_false(gesso_level_find_water(game->world, POINT(1, 5, 0), POINT(1, 0, 0), NULL));
    g_assert_false(gesso_level_find_water(game->world, POINT(0, 5, 0), POINT(0, 2, 0), NULL));
    g_assert_true(gesso_level_splash(game->world, hit.position, 0, 0));
    g_assert_false(gesso_level_splash(game->world, hit.position, NAN, 0));
    assert_error(game->world, GESSO_ERROR_ARGUMENT, "radius");
    g_assert_true(gesso_level_stop(game->world));
    g_assert_false(gesso_level_splash(game->world, hit.position, 0, 0));
    assert_error(game->world, GESSO_ERROR_STATE, "stopped");
}

void add_level_tests(void)
{
    g_test_add_func("/level/water-is-found-and-splashed", test_water_is_found_and_splashed);
    g_test_add_func("/level/pauses-stops-and-starts-again", test_it_pauses_stops_and_starts_again);
    g_test_add_func("/level/motion-is-even-between-steps", test_motion_is_even_between_steps);
    g_test_add_func("/level/the-walker-is-driven", test_the_walker_is_driven);
    g_test_add_func("/level/a-hosted-player-trips-regions", test_a_hosted_player_trips_regions);
    g_test_add_func("/level/properties-are-read-and-set", test_properties_are_read_and_set);
    g_test_add_func("/level/an-entity-is-moved-in-the-world", test_an_entity_is_moved_in_the_world);
    g_test_add_func("/level/paths-go-round-walls", test_paths_go_round_walls);
    g_test_add_func("/level/a-ray-meets-a-body-where-it-is", test_a_ray_meets_a_body_where_it_is);
    g_test_add_func("/level/cover-and-regions-are-found", test_cover_and_regions_are_found);
    g_test_add_func("/level/particles-meet-the-level", test_particles_meet_the_level);
}
