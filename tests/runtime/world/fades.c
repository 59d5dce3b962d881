/* Post effects come and go evenly, by scripts, the game and the player's place. */
#include "tests/runtime/world/games.h"

static float get_amount(Game *game, const char *name)
{
    float amount = -1;
    g_assert_true(gesso_level_get_post_amount(game->world, find(game, name), &amount));
    return amount;
}

#define assert_after(game, seconds, name, amount)                                                                      \
    G_STMT_START                                                                                                       \
    {                                                                                                                  \
        run_game(game, seconds);                                                                                       \
        g_assert_cmpfloat_with_epsilon(get_amount(game, name), amount, 1e-4);                                          \
    }                                                                                                                  \
    G_STMT_END

static void test_a_game_fades(void)
{
    g_autoptr(Game) game = start_game(GESSO_PLAYER_NONE, FLOOR
                                      "<post name='Hurt' effect='a.fx' enabled='false' fade-in='4' fade-out='1'/>");
    const GessoEntityId hurt = find(game, "Hurt");
    assert_after(game, 0.5, "Hurt", 0);
    g_assert_true(gesso_level_fade_post(game->world, hurt, 0.8f, 2));
    assert_after(game, 0.5, "Hurt", 0.2);
    assert_after(game, 2, "Hurt", 0.8);
    g_assert_true(gesso_level_fade_post(game->world, hurt, 0, -1));
    assert_after(game, 0.5, "Hurt", 0.3);
    set(game, "Hurt", "enabled", "true");
    assert_after(game, 1, "Hurt", 0.55);
    g_assert_true(gesso_level_fade_post(game->world, hurt, 0.1f, 0));
    g_assert_cmpfloat(get_amount(game, "Hurt"), ==, 0.1f);

    g_assert_false(gesso_level_fade_post(game->world, hurt, 2, 1));
    assert_error(game->world, GESSO_ERROR_ARGUMENT, "from 0 to 1");
    g_assert_false(gesso_level_fade_post(game->world, find(game, "Floor"), 1, 1));
    assert_error(game->world, GESSO_ERROR_ARGUMENT, "no post effect");
    g_assert_true(gesso_level_stop(game->world));
    g_assert_false(gesso_level_fade_post(game->world, hurt, 1, 1));
    assert_error(game->world, GESSO_ERROR_STATE, "stopped");
}

static void test_a_script_fades(void)
{
    g_autoptr(Game) game = new_game();
    put_file(game, "a.lua", "function on_start() fade('Ill', 1, 2) wait(3) switch('Ill', false) end");
    put_level(game, FLOOR "<region script='a.lua'/><post name='Ill' effect='a.fx' enabled='false' fade-out='5'/>");
    load_level(game, GESSO_PLAYER_NONE);
    assert_after(game, 0.5, "Ill", 0.25);
    assert_after(game, 2.5, "Ill", 1);
    assert_after(game, 1, "Ill", 0.8);
}

static void test_the_player_brings_a_region_in(void)
{
    g_autoptr(Game) game = start_game(GESSO_PLAYER_HOSTED,
                                      FLOOR "<region name='Cave' position='10 0 0' size='4 1 4'/>"
                                            "<post name='Dark' effect='a.fx' region='Cave' fade-in='2' fade-out='4'/>");
    assert_after(game, 0.5, "Dark", 0);
    g_assert_true(gesso_level_teleport_player(game->world, POINT(10, 0, 0)));
    assert_after(game, 1, "Dark", 0.5);
    assert_after(game, 2, "Dark", 1);
    g_assert_true(gesso_level_teleport_player(game->world, POINT(7, 0, 0)));
    assert_after(game, 1, "Dark", 0.75);
    assert_after(game, 2, "Dark", 0.5); /* Halfway through its blend distance. */
}

void add_fade_tests(void)
{
    g_test_add_func("/fades/a-game-fades", test_a_game_fades);
    g_test_add_func("/fades/a-script-fades", test_a_script_fades);
    g_test_add_func("/fades/the-player-brings-a-region-in", test_the_player_brings_a_region_in);
}
