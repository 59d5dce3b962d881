#include "viewport/orbit.h"
#include "tests/support/support.h"

#include <math.h>

static const GessoCamera front = {.eye = {1, 2, 8}, .target = {1, 2, 3}, .field_of_view = 90};

static void assert_near(const float vector[3], double x, double y, double z)
{
    g_assert_cmpfloat_with_epsilon(vector[0], x, 1e-3);
    g_assert_cmpfloat_with_epsilon(vector[1], y, 1e-3);
    g_assert_cmpfloat_with_epsilon(vector[2], z, 1e-3);
}

static void test_orbit_goes_round_the_target(void)
{
    GessoCamera camera = front;
    gesso_camera_orbit(&camera, G_PI_2, 0);
    assert_near(camera.eye, -4, 2, 3);
    gesso_camera_orbit(&camera, 0, asinf(0.6f));
    assert_near(camera.eye, -3, 5, 3);
    assert_near(camera.target, 1, 2, 3);
}

static void test_orbit_never_turns_over(void)
{
    GessoCamera camera = front;
    for (int i = 0; i < 100; i++) {
        gesso_camera_orbit(&camera, 0, 0.3f);
        assert_near(gesso_camera_get_axes(&camera).right, 1, 0, 0);
    }
}

static void test_pan_follows_the_pointer(void)
{
    GessoCamera camera = front;
    gesso_camera_orbit(&camera, 0.7f, 0.4f);
    gesso_camera_pan(&camera, 0.25f, -0.1f);
    graphene_point_t middle;
    float outline = 0;
    g_assert_true(gesso_camera_project_sphere(&camera, front.target, 3, &middle, &outline));
    assert_near((float[]){middle.x, middle.y, outline}, 0.25, -0.1, 3.0 / 4 / 2);
    g_assert_false(gesso_camera_project_sphere(&camera, camera.eye, 1, &middle, &outline));
}

static void test_zoom_can_always_come_back(void)
{
    GessoCamera camera = front;
    gesso_camera_zoom(&camera, 2, 1);
    assert_near(camera.eye, 1, 2, 5.5);
    gesso_camera_zoom(&camera, 1e30f, 1);
    g_assert_cmpfloat(camera.eye[2], >, 3.01);
    gesso_camera_zoom(&camera, 0, 1);
    g_assert_cmpfloat(camera.eye[2], <, 1000);
}

static void test_framing_fits_any_size(void)
{
    for (int power = -4; power <= 5; power++) {
        const float radius = powf(10, (float)power);
        const GessoBounds bounds = {.centre = {radius, 0, -radius}, .radius = radius};
        GessoCamera camera = gesso_camera_framing(&bounds);
        gesso_camera_look_from(&camera, gesso_camera_get_axes(&front).back);
        assert_near(gesso_camera_get_axes(&camera).back, 0, 0, 1);
        const double half_angle = asin(radius / (camera.eye[2] - bounds.centre[2])) * 180 / G_PI;
        g_assert_cmpfloat(half_angle, <, camera.field_of_view / 2);
        g_assert_cmpfloat(half_angle, >, camera.field_of_view / 3);
    }
}

static void test_disc_and_direction_agree(void)
{
    const GessoCameraAxes axes = gesso_camera_get_axes(&(GessoCamera){.eye = {5, 0, 0}});
    float direction[3];
    gesso_direction_from_disc(&axes, GRAPHENE_POINT_INIT(0, -0.6f), false, direction);
    assert_near(direction, 0.8, 0.6, 0);
    gesso_direction_from_disc(&axes, GRAPHENE_POINT_INIT(0.6f, 0), true, direction);
    assert_near(direction, -0.8, 0, -0.6);

    bool behind = false;
    const graphene_point_t point = gesso_direction_to_disc(&axes, direction, &behind);
    assert_near((float[]){point.x, point.y, behind}, 0.6, 0, 1);
    gesso_direction_from_disc(&axes, GRAPHENE_POINT_INIT(1.5f, 0), false, direction);
    assert_near(direction, -G_SQRT2 / 2, 0, -G_SQRT2 / 2);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/orbit/orbit-goes-round-the-target", test_orbit_goes_round_the_target);
    g_test_add_func("/orbit/orbit-never-turns-over", test_orbit_never_turns_over);
    g_test_add_func("/orbit/pan-follows-the-pointer", test_pan_follows_the_pointer);
    g_test_add_func("/orbit/zoom-can-always-come-back", test_zoom_can_always_come_back);
    g_test_add_func("/orbit/framing-fits-any-size", test_framing_fits_any_size);
    g_test_add_func("/orbit/disc-and-direction-agree", test_disc_and_direction_agree);
    return test_run();
}
