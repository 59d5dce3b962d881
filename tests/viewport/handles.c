/* Overlays and their handles against a pinhole camera worked by hand, and against the renderer's matrices. */
#include "runtime/render/view.h"
#include "tests/support/support.h"
#include "viewport/overlay/diagram.h"

#include <math.h>

/* From 10 m along +Z with a right angle of view, so a metre at the origin is 20 pixels and the origin at 300, 200. */
static const GessoCamera front = {.eye = {0, 0, 10}, .field_of_view = 90};
static const GessoCamera oblique = {.eye = {4, 3, 7}, .target = {0.5f, 1, 0}, .field_of_view = 32};
static const graphene_size_t size = {600, 400};

#define assert_near(value, wanted) g_assert_cmpfloat_with_epsilon(value, wanted, 2e-3)
#define VECTOR(x, y, z) ((vec3s){{x, y, z}})

static GessoHandleDrag grab(const GessoCamera *camera, GessoHandle handle, GessoGripKind kind, int axis)
{
    const GessoLens lens = gesso_lens_for(camera, size);
    GessoGrip grips[GESSO_MOST_GRIPS];
    if (glms_vec3_norm(handle.space.axes[0]) == 0)
        handle.space = gesso_world_space;
    const int count = gesso_handle_list_grips(&handle, &lens, grips);
    for (int i = 0; i < count; i++)
        if (grips[i].kind == kind && grips[i].axis == axis)
            return gesso_handle_drag_begin(&handle, &grips[i], &lens, grips[i].points[0]);
    g_assert_not_reached();
}

static const double *pull(GessoHandleDrag *drag, float right, float down, GessoHandling handling)
{
    gesso_handle_drag_to(drag, GRAPHENE_POINT_INIT(drag->pointer.x + right, drag->pointer.y + down), handling);
    return drag->now.value;
}

static void test_points_fall_where_the_renderer_draws_them(void)
{
    g_autoptr(GessoScene) scene = gesso_scene_new();
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    scene->camera = oblique;
    const GessoView view = gesso_view_of(scene, NULL, 600, 400, (const float[]){0, 0});
    const GessoLens lens = gesso_lens_for(&oblique, size);
    for (int trial = 0; trial < 50; trial++) {
        double point[4] = {0, 0, 0, 1};
        double seen[4] = {0};
        double clip[4] = {0};
        for (int axis = 0; axis < 3; axis++)
            point[axis] = g_rand_double_range(random, -2, 2);
        for (int i = 0; i < 16; i++)
            seen[i % 4] += point[i / 4] * view.view[i];
        for (int i = 0; i < 16; i++)
            clip[i % 4] += seen[i / 4] * view.projection[i];
        graphene_point_t place;
        g_assert_true(gesso_lens_project(&lens, VECTOR((float)point[0], (float)point[1], (float)point[2]), &place));
        g_assert_cmpfloat_with_epsilon(place.x, 300 + 300 * clip[0] / clip[3], 0.01);
        g_assert_cmpfloat_with_epsilon(place.y, 200 - 200 * clip[1] / clip[3], 0.01);
    }
}

static void test_line_past_the_eye_is_cut_and_keeps_its_way(void)
{
    const GessoLens lens = gesso_lens_for(&front, size);
    graphene_point_t ends[2];
    g_assert_true(gesso_lens_project_line(&lens, VECTOR(1, -1, 0), VECTOR(1, -1, 1000), ends));
    assert_near(ends[0].x, 320);
    assert_near(ends[0].y, 220);
    g_assert_cmpfloat(ends[1].y, >=, 400);
    g_assert_cmpfloat(ends[1].y, <, 420);
    assert_near(ends[1].x - 300, ends[1].y - 200);
    g_assert_false(gesso_lens_project_line(&lens, VECTOR(0, 0, 11), VECTOR(1, 0, 20), ends));
    g_assert_false(gesso_lens_project_line(&lens, VECTOR(NAN, 0, 0), VECTOR(1, 0, 0), ends));
}

static void test_arrow_moves_along_its_axis_alone(void)
{
    GessoHandleDrag drag = grab(&front, (GessoHandle){GESSO_HANDLE_MOVE, .value = {0, 0.123, 0}}, GESSO_GRIP_ARROW, 0);
    const double *value = pull(&drag, 50, 33, (GessoHandling){0});
    assert_near(value[0], 2.5);
    g_assert_cmpfloat(value[1], ==, 0.123);
    g_assert_cmpfloat(value[2], ==, 0);
    assert_near(pull(&drag, 20, 0, (GessoHandling){.fine = true})[0], 2.6);
    assert_near(pull(&drag, 1, 0, (GessoHandling){.snapped = true})[0], 3);
}

static void test_tile_keeps_its_point_under_the_pointer(void)
{
    const GessoLens lens = gesso_lens_for(&oblique, size);
    GessoHandleDrag drag = grab(&oblique, (GessoHandle){GESSO_HANDLE_MOVE}, GESSO_GRIP_TILE, 1);
    graphene_point_t target;
    gesso_lens_project(&lens, VECTOR(0, 0, 0), &drag.pressed);
    drag.aim = drag.pointer = drag.pressed;
    gesso_lens_project(&lens, VECTOR(1.5f, 0, -2), &target);
    g_assert_true(gesso_handle_drag_to(&drag, target, (GessoHandling){0}));
    assert_near(drag.now.value[0], 1.5);
    g_assert_cmpfloat(drag.now.value[1], ==, 0);
    assert_near(drag.now.value[2], -2);

    /* Above the horizon there is no ground, and the point stays where it was. */
    g_assert_false(gesso_handle_drag_to(&drag, GRAPHENE_POINT_INIT(300, -5000), (GessoHandling){0}));
}

static void test_value_is_in_the_handles_own_space(void)
{
    const float quarter_about_z[] = {0, 0, sqrtf(0.5f), sqrtf(0.5f)};
    const GessoHandle handle = {GESSO_HANDLE_MOVE, .space = gesso_space_at((const float[]){3, 0, 0}, quarter_about_z)};
    GessoHandleDrag drag = grab(&front, handle, GESSO_GRIP_KNOB, 0);
    assert_near(drag.pressed.x, 360);
    const double *value = pull(&drag, 20, -40, (GessoHandling){0});
    assert_near(value[0], 2);
    assert_near(value[1], -1);
    g_assert_cmpfloat(value[2], ==, 0);
}

static void test_sizes_follow_and_stop_at_their_limit(void)
{
    const GessoRange limits = {0, 100};
    const GessoHandle face = {GESSO_HANDLE_DISTANCE, .axis = {{0, 1, 0}}, .reach = 0.5f, .value = {4}, limits};
    GessoHandleDrag drag = grab(&front, face, GESSO_GRIP_KNOB, 0);
    assert_near(drag.pressed.y, 160);
    assert_near(pull(&drag, 0, -20, (GessoHandling){0})[0], 6);
    g_assert_cmpfloat(pull(&drag, 0, 300, (GessoHandling){0})[0], ==, 0);

    drag = grab(&front, (GessoHandle){GESSO_HANDLE_RADIUS, .value = {2}, limits}, GESSO_GRIP_KNOB, 0);
    assert_near(drag.pressed.x, 260);
    assert_near(pull(&drag, -10, 7, (GessoHandling){0})[0], 2.5);
}

static void test_angle_and_direction_point_at_the_pointer(void)
{
    const GessoHandle angle = {GESSO_HANDLE_ANGLE, .axis = {{0, 1, 0}}, .reach = 4, .value = {0}, {0, 180}};
    GessoHandleDrag drag = grab(&front, angle, GESSO_GRIP_KNOB, 0);
    assert_near(pull(&drag, -80, 0, (GessoHandling){0})[0], 45);
    assert_near(pull(&drag, 0, 160, (GessoHandling){0})[0], 135);
    assert_near(pull(&drag, 0, 50, (GessoHandling){.snapped = true})[0], 150);

    /* Its knob is 100 pixels up. */
    drag = grab(&front, (GessoHandle){GESSO_HANDLE_DIRECTION, .reach = 3.5f, .value = {0, 1, 0}}, GESSO_GRIP_KNOB, 0);
    const double *direction = pull(&drag, 75, 0, (GessoHandling){0});
    assert_near(direction[0], 0.6);
    assert_near(direction[1], 0.8);
    g_assert_cmpfloat(direction[2], ==, 0);
    assert_near(pull(&drag, 0, 0, (GessoHandling){.snapped = true})[0], 0.5);
}

static void test_keys_step_in_round_amounts(void)
{
    const GessoLens lens = gesso_lens_for(&front, size);
    GessoHandle handle = {GESSO_HANDLE_MOVE, .name = "Centre", .space = gesso_world_space};
    for (int i = 0; i < 3; i++)
        gesso_handle_nudge(&handle, &lens, VECTOR(1, 0, 0), (GessoHandling){0});
    gesso_handle_nudge(&handle, &lens, VECTOR(0, -1, 0), (GessoHandling){.fine = true});
    g_autofree char *text = gesso_handle_describe(&handle);
    g_assert_cmpstr(text, ==, "Centre  0.6, -0.02, 0 m");

    handle = (GessoHandle){GESSO_HANDLE_DIRECTION, .space = gesso_world_space, .value = {0, 1, 0}};
    for (int i = 0; i < 2; i++)
        gesso_handle_nudge(&handle, &lens, VECTOR(1, 0, 0), (GessoHandling){.snapped = true});
    assert_near(handle.value[0], 0.5);
}

static void test_knobs_are_picked_before_arrows_and_lines(void)
{
    const GessoLens lens = gesso_lens_for(&front, size);
    g_autoptr(GessoDiagram) diagram = gesso_diagram_new();
    gesso_diagram_add_line(diagram, VECTOR(-9, 9, 0), VECTOR(9, 9, 0));
    diagram->pen.tag = 7;
    gesso_diagram_add_outline(diagram, VECTOR(0, 0, 0), 6); /* The sine 0.6 is the tangent 0.75: 150 pixels. */
    gesso_diagram_add_handle(diagram, (GessoHandle){GESSO_HANDLE_MOVE, .tag = 1});
    gesso_diagram_add_handle(
        diagram, (GessoHandle){GESSO_HANDLE_DISTANCE, .tag = 2, .axis = {{1, 0, 0}}, .reach = 1, .value = {2}});

    g_assert_cmpuint(gesso_diagram_pick(diagram, &lens, GRAPHENE_POINT_INIT(343, 200)).handle, ==, 2);
    const GessoPick arrow = gesso_diagram_pick(diagram, &lens, GRAPHENE_POINT_INIT(302, 150));
    g_assert_true(arrow.handle == 1 && arrow.grip.kind == GESSO_GRIP_ARROW && arrow.grip.axis == 1);
    g_assert_cmpuint(gesso_diagram_pick(diagram, &lens, GRAPHENE_POINT_INIT(152, 200)).stroke, ==, 7);
    g_assert_cmpuint(gesso_diagram_pick(diagram, &lens, GRAPHENE_POINT_INIT(180, 200)).stroke, ==, 0);
    g_assert_cmpuint(gesso_diagram_pick(diagram, &lens, GRAPHENE_POINT_INIT(300, 20)).stroke, ==, 0);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/lens/points-fall-where-the-renderer-draws-them", test_points_fall_where_the_renderer_draws_them);
    g_test_add_func("/lens/line-past-the-eye-is-cut-and-keeps-its-way",
                    test_line_past_the_eye_is_cut_and_keeps_its_way);
    g_test_add_func("/handles/arrow-moves-along-its-axis-alone", test_arrow_moves_along_its_axis_alone);
    g_test_add_func("/handles/tile-keeps-its-point-under-the-pointer", test_tile_keeps_its_point_under_the_pointer);
    g_test_add_func("/handles/value-is-in-the-handles-own-space", test_value_is_in_the_handles_own_space);
    g_test_add_func("/handles/sizes-follow-and-stop-at-their-limit", test_sizes_follow_and_stop_at_their_limit);
    g_test_add_func("/handles/angle-and-direction-point-at-the-pointer", test_angle_and_direction_point_at_the_pointer);
    g_test_add_func("/handles/keys-step-in-round-amounts", test_keys_step_in_round_amounts);
    g_test_add_func("/handles/knobs-are-picked-before-arrows-and-lines", test_knobs_are_picked_before_arrows_and_lines);
    return test_run();
}
