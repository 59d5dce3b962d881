#include "runtime/physics/immersion.h"
#include "tests/runtime/play/levels.h"

#include <math.h>

#define CALM "<ocean level='3' wind-speed='0'/>"
#define SEA_DENSITY 1025

static GessoPlayFrame *run_for(GessoPlay *play, double seconds)
{
    for (int step = 0; step < seconds * GESSO_STEPS_A_SECOND; step++)
        gesso_play_step(play, NULL);
    return gesso_play_capture(play);
}

static const GessoBodyState *get_body(const GessoPlayFrame *frame, guint index)
{
    return &g_array_index(frame->bodies, GessoBodyState, index);
}

static void test_a_cut_cube_has_the_volume_of_a_corner(void)
{
    const GessoConvex cube = gesso_convex_box((const float[16]){[0] = 1, [5] = 1, [10] = -1, [15] = 1});
    const GessoVector up = gesso_normalise((GessoVector){1, 1, 1}, GESSO_UP);
    const GessoImmersion corner = gesso_convex_immerse(&cube, (GessoVector){0.1, -0.5, -0.5}, up);
    g_assert_cmpfloat_with_epsilon(corner.volume, 0.6 * 0.6 * 0.6 / 6, 1e-9);
    g_assert_cmpfloat_with_epsilon(corner.middle.z, -0.5 + 0.6 / 4, 1e-9);
    const GessoConvex ball = gesso_convex_sphere((GessoVector){0}, 2);
    g_assert_cmpfloat_with_epsilon(gesso_convex_immerse(&ball, (GessoVector){0}, GESSO_UP).middle.y, -3.0 / 8 * 2,
                                   1e-9);
}

static void test_bodies_float_as_archimedes_says(void)
{
    g_autoptr(GessoGeometry) geometry =
        make_geometry(FLOOR CALM "<box position='0 5 0' size='2 0.5 2' rotation='20 0 10' mass='820'/>"
                                 "<sphere position='5 1 0' radius='0.5' mass='%f'/>"
                                 "<box position='-5 4 0' size='1 1 1' mass='2500'/>"
                                 "<box position='0 3.2 8' size='3 0.4 3' mass='500'/>"
                                 "<box position='0 3.7 8' size='0.6 0.6 0.6' mass='422.5'/>"
                                 "<box position='0 9 -8' size='2 0.01 2' mass='0.001'/>",
                      SEA_DENSITY * G_PI / 12);
    g_autoptr(GessoPlay) play = gesso_play_new(geometry, &(GessoPlayOptions){0});
    g_autoptr(GessoPlayFrame) frame = run_for(play, 15);
    g_assert_cmpfloat_with_epsilon(get_body(frame, 0)->centre.y, 3 + 0.25 - 820.0 / SEA_DENSITY / 4, 0.005);
    g_assert_cmpfloat(get_body(frame, 0)->world[5], >, 0.999);
    g_assert_cmpfloat_with_epsilon(get_body(frame, 1)->centre.y, 3, 0.005);
    g_assert_cmpfloat_with_epsilon(get_body(frame, 2)->centre.y, 0.5, 0.01);
    g_assert_true(get_body(frame, 2)->is_asleep);
    g_assert_cmpfloat_with_epsilon(get_body(frame, 3)->centre.y, 3 + 0.2 - 922.5 / SEA_DENSITY / 9, 0.01);
    g_assert_cmpfloat_with_epsilon(get_body(frame, 5)->centre.y, 3, 0.02);
}

static void test_a_buoy_splashes_once_and_rides_the_waves(void)
{
    g_autoptr(GessoGeometry) geometry = make_geometry(
        "<ocean wind-speed='8'/><sphere position='2000 6 0' radius='0.3' mass='%f'/>", SEA_DENSITY * G_PI * 0.018);
    g_autoptr(GessoOcean) ocean = gesso_ocean_new(geometry, NULL);
    g_autoptr(GessoPlay) play = gesso_play_new(geometry, &(GessoPlayOptions){0});
    g_autoptr(GessoPlayFrame) fallen = run_for(play, 5);
    const GessoSplash *splash = &g_array_index(fallen->splashes, GessoSplash, 0);
    g_assert_cmpfloat_with_epsilon(splash->position.y, gesso_ocean_find_height(ocean, 2000, 0, splash->time), 0.02);
    g_assert_cmpfloat_with_epsilon(splash->time, sqrt(2 * (5.7 - splash->position.y) / GESSO_GRAVITY), 0.03);
    double least = INFINITY;
    double most = -INFINITY;
    for (int i = 0; i < 40; i++) {
        g_autoptr(GessoPlayFrame) frame = run_for(play, 0.25);
        const vec3s centre = get_body(frame, 0)->centre;
        g_assert_cmpfloat_with_epsilon(centre.y, gesso_ocean_find_height(ocean, centre.x, centre.z, frame->time), 0.2);
        least = MIN(least, centre.y);
        most = MAX(most, centre.y);
    }
    g_assert_cmpfloat(most - least, >, 0.45);
}

void add_floating_tests(void)
{
    g_test_add_func("/floating/a-cut-cube", test_a_cut_cube_has_the_volume_of_a_corner);
    g_test_add_func("/floating/as-archimedes-says", test_bodies_float_as_archimedes_says);
    g_test_add_func("/floating/a-buoy", test_a_buoy_splashes_once_and_rides_the_waves);
}
