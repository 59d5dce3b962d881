#include "tests/runtime/play/levels.h"

#include <math.h>

#define POOL FLOOR "<water position='0 0.25 0' size='8 0.5 8'/>"

static GessoPlayFrame *run_for(GessoPlay *play, double seconds, const GessoPlayerInput *input)
{
    for (int step = 0; step < seconds * GESSO_STEPS_A_SECOND; step++)
        gesso_play_step(play, input);
    return gesso_play_capture(play);
}

static const GessoSplash *get_splash(const GessoPlayFrame *frame, guint index)
{
    g_assert_cmpuint(index, <, frame->splashes->len);
    return &g_array_index(frame->splashes, GessoSplash, index);
}

static void test_a_body_splashes_when_and_where_it_lands(void)
{
    g_autoptr(GessoGeometry) geometry =
        make_geometry(POOL "<sphere position='1 5.8 -2' radius='0.3' mass='2' velocity='0 0 1.5'/>"
                           "<sphere position='9 2 0' mass='1'/>");
    g_autoptr(GessoPlay) play = gesso_play_new(geometry, &(GessoPlayOptions){0});
    g_autoptr(GessoPlayFrame) frame = run_for(play, 1.5, NULL);
    const double seconds = sqrt(2 * 5 / GESSO_GRAVITY);
    const GessoSplash *splash = get_splash(frame, 0);
    g_assert_cmpfloat_with_epsilon(splash->time, seconds, 1.5 * GESSO_STEP);
    g_assert_cmpfloat_with_epsilon(splash->position.x, 1, 1e-3);
    g_assert_cmpfloat_with_epsilon(splash->position.y, 0.5, 1e-3);
    g_assert_cmpfloat_with_epsilon(splash->position.z, -2 + 1.5 * seconds, 0.05);
    g_assert_cmpfloat_with_epsilon(splash->radius, 0.3, 1e-4);
    g_assert_cmpfloat_with_epsilon(splash->speed, hypot(1.5, GESSO_GRAVITY * seconds), 0.3);
}

static void test_a_wader_leaves_a_wake_until_at_rest(void)
{
    g_autoptr(GessoGeometry) geometry = make_geometry(POOL);
    g_autoptr(GessoPlay) play =
        gesso_play_new(geometry, &(GessoPlayOptions){.has_player = true, .player_feet = {{-6, 0, 1}}});
    g_autoptr(GessoPlayFrame) walking = run_for(play, 1.5, &(GessoPlayerInput){.walk = {{1, 0, 0}}});
    g_assert_cmpuint(walking->splashes->len, >=, 3);
    for (guint i = 0; i < walking->splashes->len; i++) {
        g_assert_cmpfloat(get_splash(walking, i)->position.x, >=, -4);
        g_assert_cmpfloat_with_epsilon(get_splash(walking, i)->position.z, 1, 1e-3);
    }
    g_autoptr(GessoPlayFrame) resting = run_for(play, GESSO_SPLASH_MEMORY + 1, NULL);
    g_assert_cmpuint(resting->splashes->len, ==, 0);

    gesso_play_step(play, &(GessoPlayerInput){.aim = {{0, -0.6f, -0.8f}}, .throws = true});
    g_autoptr(GessoPlayFrame) thrown = run_for(play, 0.5, NULL);
    g_assert_cmpfloat(get_splash(thrown, 0)->radius, ==, GESSO_BALL_RADIUS);
    g_assert_cmpfloat(get_splash(thrown, 0)->position.z, <, 0);
}

static void test_a_script_splashes(void)
{
    test_write("a.lua", "after(0.5, function() splash(1, 0.5, 2, 0.4, 6) splash(0, 0, 0, -1) end)");
    g_autoptr(GessoGeometry) geometry = make_geometry(POOL "<region script='a.lua'/>");
    g_autoptr(GessoPlay) play = gesso_play_new(geometry, &(GessoPlayOptions){0});
    g_autoptr(GessoPlayFrame) frame = run_for(play, 1, NULL);
    g_assert_cmpuint(frame->splashes->len, ==, 1);
    g_assert_cmpfloat_with_epsilon(get_splash(frame, 0)->time, 0.5, GESSO_STEP / 2);
    g_assert_cmpfloat(get_splash(frame, 0)->position.z, ==, 2);
    g_assert_cmpfloat(get_splash(frame, 0)->speed, ==, 6);
    g_autoptr(GessoFindings) findings = gesso_play_take_findings(play);
    assert_finding(findings, "the radius must be above 0");
}

void add_splash_tests(void)
{
    g_test_add_func("/splashes/a-body-splashes-when-and-where-it-lands", test_a_body_splashes_when_and_where_it_lands);
    g_test_add_func("/splashes/a-wader-leaves-a-wake-until-at-rest", test_a_wader_leaves_a_wake_until_at_rest);
    g_test_add_func("/splashes/a-script-splashes", test_a_script_splashes);
}
