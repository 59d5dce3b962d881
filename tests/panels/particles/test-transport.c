#include "panels/particles/session/transport.h"
#include "tests/support/support.h"

#include <math.h>

#define CLOSE 1e-9

static GessoTransport make_transport(double round, bool is_endless)
{
    GessoTransport transport;
    gesso_transport_init(&transport);
    transport.round = round;
    transport.is_endless = is_endless;
    return transport;
}

static void play(GessoTransport *transport, int tenths)
{
    for (int i = 0; i < tenths; i++)
        gesso_transport_advance(transport, 0.1);
}

static void test_a_system_that_ends_loops_or_stops(void)
{
    GessoTransport transport = make_transport(2, false);
    transport.playback.speed = 0.5;
    play(&transport, 46);
    g_assert_cmpfloat_with_epsilon(transport.time, 0.3, CLOSE);

    transport.playback.looping = false;
    play(&transport, 46);
    g_assert_cmpfloat(transport.time, ==, 2);
    g_assert_false(transport.playback.playing);

    GessoPlayback again = transport.playback;
    again.playing = true;
    gesso_transport_set_playback(&transport, &again);
    g_assert_cmpfloat(transport.time, ==, 0);
}

static void test_an_endless_system_runs_on_for_a_minute_and_never_empties(void)
{
    GessoTransport transport = make_transport(3, true);
    play(&transport, 605);
    g_assert_cmpfloat_with_epsilon(transport.time, 60.5, CLOSE);
    for (int i = 0; i < 3000; i++) {
        play(&transport, 1);
        g_assert_cmpfloat(transport.time, >=, 3);
        g_assert_cmpfloat(transport.time, <=, gesso_transport_get_length(&transport));
        g_assert_cmpfloat(gesso_transport_get_length(&transport), <, 120);
    }
}

static void test_the_timeline_keeps_its_length_while_it_is_scrubbed(void)
{
    GessoTransport transport = make_transport(3, true);
    play(&transport, 100);
    gesso_transport_seek(&transport, 0);
    g_assert_cmpfloat(gesso_transport_get_length(&transport), ==, 12);
    play(&transport, 1);
    g_assert_cmpfloat(gesso_transport_get_length(&transport), ==, 3);
}

static void test_a_heavy_system_slows_to_a_step_for_each_picture(void)
{
    GessoTransport transport = make_transport(10, false);
    transport.step_cost = 0.5;
    gesso_transport_advance(&transport, 30);
    g_assert_cmpfloat_with_epsilon(transport.time, transport.step, CLOSE);
}

static void test_steps_land_on_whole_steps(void)
{
    GessoTransport transport = make_transport(1, false);
    gesso_transport_seek(&transport, 10.4 / 60);
    gesso_transport_step(&transport, -1);
    g_assert_cmpfloat_with_epsilon(transport.time * 60, 10, CLOSE);
    g_assert_false(transport.playback.playing);
    gesso_transport_step(&transport, 3);
    g_assert_cmpfloat_with_epsilon(transport.time * 60, 13, CLOSE);
    gesso_transport_step(&transport, 100);
    g_assert_cmpfloat(transport.time, ==, 1);
    gesso_transport_step(&transport, -100);
    g_assert_cmpfloat(transport.time, ==, 0);
    gesso_transport_seek(&transport, NAN);
    g_assert_cmpfloat(transport.time, ==, 0);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/transport/loops-or-stops", test_a_system_that_ends_loops_or_stops);
    g_test_add_func("/transport/endless", test_an_endless_system_runs_on_for_a_minute_and_never_empties);
    g_test_add_func("/transport/length-while-scrubbed", test_the_timeline_keeps_its_length_while_it_is_scrubbed);
    g_test_add_func("/transport/heavy", test_a_heavy_system_slows_to_a_step_for_each_picture);
    g_test_add_func("/transport/steps", test_steps_land_on_whole_steps);
    return test_run();
}
