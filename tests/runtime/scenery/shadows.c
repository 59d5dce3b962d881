#include "resources/formats/vector.h"
#include "runtime/render/renderer-private.h"
#include "tests/runtime/scenery/set.h"

/* From -X, so shadows lie towards +X and are as long as things are tall. With no sky, they are black. */
#define SUN "<sun heading='-90' elevation='45' ambient='0'/>"
#define WALL "<box name='Wall' position='-0.05 1 0' size='0.1 2 6'/>"

enum { SIDE = 41, MIDDLE = SIDE / 2 };

/* How much of the sun reaches what that pixel of the middle column shows. */
static double measure_sunlight(Set *set, GessoCamera camera, int row)
{
    g_autoptr(GessoScene) scene = set_stage(set, camera);
    g_autoptr(GessoImage) shaded = draw(scene, SIDE, SIDE, 1);
    scene->outdoors->has_shadows = false;
    g_autoptr(GessoImage) open = draw(scene, SIDE, SIDE, 1);
    g_assert_cmpfloat(light_at(open, MIDDLE, row), >, 0.01);
    return light_at(shaded, MIDDLE, row) / light_at(open, MIDDLE, row);
}

static double measure_sunlight_at(Set *set, vec3s eye, vec3s point)
{
    return measure_sunlight(set, (GessoCamera){{eye.x, eye.y, eye.z}, {point.x, point.y, point.z}, 60, false}, MIDDLE);
}

static void test_shadow_lies_where_the_sun_puts_it(void)
{
    g_autoptr(Set) set = set_new(SUN FLOOR WALL);
    const vec3s near = {{4, 2, 1}};
    g_assert_cmpfloat(measure_sunlight_at(set, near, gesso_vec3(0.01f, 0, 0.5f)), ==, 0); /* It is not cut loose. */
    g_assert_cmpfloat(measure_sunlight_at(set, near, gesso_vec3(1.97f, 0, 0.5f)), ==, 0);
    g_assert_cmpfloat(measure_sunlight_at(set, near, gesso_vec3(2.03f, 0, 0.5f)), ==, 1);
    for (int away = 15; away < 200; away *= 3) {
        const vec3s far = {{(float)away, 5, 1}};
        g_assert_cmpfloat(measure_sunlight_at(set, far, gesso_vec3(1, 0, 0.5f)), <, 0.1);
        g_assert_cmpfloat(measure_sunlight_at(set, far, gesso_vec3(3, 0, 0.5f)), ==, 1);
    }
}

/* The view is tipped so that the point lies in the middle of a pixel `rows` below the picture's. */
static GessoCamera look_past(vec3s eye, vec3s point, int rows)
{
    const vec3s way = glms_vec3_sub(point, eye);
    const float rise = atan2f(way.y, hypotf(way.x, way.z)) + atanf(tanf(glm_rad(30)) * 2 * (float)rows / SIDE);
    const vec3s target = glms_vec3_add(eye, gesso_direction(glm_deg(atan2f(way.x, way.z)), glm_deg(rise)));
    return (GessoCamera){{eye.x, eye.y, eye.z}, {target.x, target.y, target.z}, 60, false};
}

/* The edge runs aslant over the texels, so a map that slid by a part of one would change each point of it. */
static void test_edge_holds_still(void)
{
    g_autoptr(Set) set = set_new("<sun heading='-63' elevation='45' ambient='0'/>" FLOOR WALL);
    const vec3s point = {{2 * sinf(glm_rad(63)) - 0.008f, 0, 0.4f}};
    const double first = measure_sunlight_at(set, gesso_vec3(12, 5, 1), point);
    g_assert_cmpfloat(first, >, 0.15);
    g_assert_cmpfloat(first, <, 0.85);
    const uint64_t draws = get_renderer()->shadow_maps.still_draws;
    for (int i = 0; i < 7; i++) {
        const vec3s eye =
            gesso_vec3_add_scaled(point, gesso_direction(20 + 21.3f * (float)i, 25), 9 + 1.37f * (float)i);
        const int rows = (i * 11) % 31 - 15;
        g_assert_cmpfloat_with_epsilon(measure_sunlight(set, look_past(eye, point, rows), MIDDLE + rows), first, 0.03);
    }
    g_assert_cmpuint(get_renderer()->shadow_maps.still_draws, >=, draws + 7); /* The maps did move. */
}

static void test_open_ground_has_no_acne(void)
{
    static const int elevations[] = {4, 30, 90};
    for (size_t i = 0; i < G_N_ELEMENTS(elevations); i++) {
        g_autofree char *entities =
            g_strdup_printf("<sun heading='-37' elevation='%d' intensity='%d' ambient='0'/>" FLOOR, elevations[i],
                            elevations[i] < 10 ? 8 : 1);
        g_autoptr(Set) set = set_new(entities);
        const GessoCamera camera = {{201, 1.7f, 140}, {190, 0, 133}, 60, false};
        g_autoptr(GessoImage) shaded = set_draw(set, camera, 160);
        set->options.omits_shadows = true;
        g_autoptr(GessoImage) open = set_draw(set, camera, 160);
        g_assert_cmpfloat(light_at(open, 80, 150), >, 0.1);
        g_assert_cmpint(find_greatest_difference(shaded, open), <=, 1);
    }
}

/* The slats overlap, and are so nearly edge on to the sun that their slope alone would push them through the floor. */
static void test_steep_caster_lets_no_light_through(void)
{
    g_autoptr(GString) entities = g_string_new("<sun elevation='90' ambient='0'/>" FLOOR);
    for (int i = -10; i <= 10; i++)
        g_string_append_printf(entities, "<box position='%de-3 0.7 0' rotation='0 0 0.5' size='0.001 0.8 1'/>", 7 * i);
    g_autoptr(Set) set = set_new(entities->str);
    g_assert_cmpfloat(measure_sunlight_at(set, gesso_vec3(3, 0.5f, 0), gesso_vec3(0, 0, 0)), <, 0.05);
}

static void test_maps_are_reused(void)
{
    g_autoptr(Set) set = set_new(SUN FLOOR WALL);
    const GessoShadowMaps *maps = &get_renderer()->shadow_maps;
    GessoCamera camera = {{5, 2, 1}, {0, 0, 0}, 60, false};
    gesso_image_unref(set_draw(set, camera, SIDE));
    const uint64_t still = maps->still_draws;
    const uint64_t moving = maps->moving_draws;
    camera.eye[2] += 0.001f;
    g_autoptr(GessoScene) scene = set_stage(set, camera);
    gesso_image_unref(draw(scene, 64, 40, GESSO_FULL_SAMPLES));
    g_assert_cmpuint(maps->still_draws, ==, still);
    g_assert_cmpuint(maps->moving_draws, ==, moving);

    set_change(set, SUN FLOOR "<box name='Wall' position='-3 1 0' size='0.1 2 6'/>");
    g_assert_cmpfloat(measure_sunlight_at(set, gesso_vec3(5, 2, 1), gesso_vec3(1, 0, 0)), ==, 1);
    g_assert_cmpfloat(measure_sunlight_at(set, gesso_vec3(5, 2, 1), gesso_vec3(-2, 0, 0)), ==, 0);
}

static void test_walker_casts_and_receives(void)
{
    g_autoptr(Set) set = set_new(SUN FLOOR WALL);
    const GessoCamera camera = plan_of(3, 0, 4);
    GessoWalker walker = {.position = {{4, 0, 0}}, .height = 1.8f, .heading = -GLM_PI_2f};
    g_autoptr(GessoImage) empty = set_draw(set, camera, 160);
    const uint64_t still = get_renderer()->shadow_maps.still_draws;
    set->moment = (GessoLevelMoment){.is_playing = true, .walkers = &walker, .walker_count = 1};
    g_autoptr(GessoImage) standing = set_draw(set, camera, 160);
    g_assert_cmpfloat(light_at(empty, 124, 80), >, 0.2);
    g_assert_cmpfloat(light_at(standing, 124, 80), ==, 0); /* Its chest's shadow, 1.2 m from its feet. */

    walker.is_jumping = true;
    walker.seconds = 0.5;
    g_autoptr(GessoImage) jumping = set_draw(set, camera, 160);
    g_assert_cmpfloat(light_at(standing, 124, 90), >, 0.2);
    double beside = 1;
    for (int x = 118; x < 130; x++)
        beside = MIN(beside, light_at(jumping, x, 90));
    g_assert_cmpfloat(beside, <, 0.05); /* Its arms are out. */

    set->moment.walker_count = 0;
    g_autoptr(GessoImage) after = set_draw(set, camera, 160);
    g_assert_cmpint(find_greatest_difference(empty, after), ==, 0);
    g_assert_cmpuint(get_renderer()->shadow_maps.still_draws, ==, still);

    walker = (GessoWalker){.position = {{0.6f, 0, 0}}, .height = 1.8f, .heading = -GLM_PI_2f};
    set->moment.walker_count = 1;
    g_assert_cmpfloat(measure_sunlight_at(set, gesso_vec3(0.1f, 1.08f, 0), gesso_vec3(0.6f, 1.08f, 0)), ==, 0);
}

static bool holds(const GessoCascade *cascade, vec3s point)
{
    const float inside = cascade->half * (1 - 4.0f / GESSO_CASCADE_SIDE);
    const float below = cascade->top - glms_vec3_dot(point, gesso_vec3_load(cascade->axes.back));
    return fabsf(glms_vec3_dot(point, gesso_vec3_load(cascade->axes.right)) - cascade->centre[0]) < inside &&
           fabsf(glms_vec3_dot(point, gesso_vec3_load(cascade->axes.up)) - cascade->centre[1]) < inside && below > 0 &&
           below < cascade->depth;
}

static float pick(GRand *dice, float least, float most)
{
    return (float)g_rand_double_range(dice, least, most);
}

static int check_points_in_view(GRand *dice, const GessoView *view)
{
    const GessoCascades cascades = gesso_cascades_of(view);
    int checked = 0;
    for (int i = 0; i < 100; i++) {
        const float ahead = expf(pick(dice, 0, 6));
        vec3s point = gesso_vec3_add_scaled(gesso_vec3_load(view->eye), gesso_vec3_load(view->axes.back), -ahead);
        point = gesso_vec3_add_scaled(point, gesso_vec3_load(view->axes.right),
                                      ahead * view->spread[0] * pick(dice, -1, 1));
        point =
            gesso_vec3_add_scaled(point, gesso_vec3_load(view->axes.up), ahead * view->spread[1] * pick(dice, -1, 1));
        int at = 0;
        while (at < cascades.count && glms_vec3_distance(point, gesso_vec3_load(view->eye)) > cascades.reach[at])
            at++;
        if (at == cascades.count || gesso_bounds_measure_gap(&view->scene->outdoors->bounds, point.raw) > 0)
            continue;
        g_assert_true(holds(&cascades.each[at], point));
        checked++;
    }
    return checked;
}

static void test_cascades_hold_all_in_view(void)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(5);
    g_autoptr(GessoScene) scene = gesso_scene_new();
    GessoOutdoors *outdoors = gesso_scene_go_outdoors(scene);
    outdoors->has_shadows = true;
    int checked = 0;
    for (int round = 0; round < 2000; round++) {
        const float half = expf(pick(dice, 1, 6));
        outdoors->bounds = gesso_bounds_of_box((float[]){100 - half, 0, -half}, (float[]){100 + half, 30, half});
        gesso_vec3_store(gesso_direction(pick(dice, -180, 180), pick(dice, 1, 90)), scene->light.to_light);
        scene->camera = (GessoCamera){{100 + pick(dice, -half, half), pick(dice, 0, 60), pick(dice, -half, half)},
                                      {100 + pick(dice, -half, half), 0, pick(dice, -half, half)},
                                      pick(dice, 10, 120),
                                      false};
        const GessoView view = gesso_view_of(scene, NULL, g_rand_int_range(dice, 200, 2000), 600, (float[]){0, 0});
        checked += check_points_in_view(dice, &view);
    }
    g_assert_cmpint(checked, >, 20000);
}

void add_shadow_tests(void)
{
    g_test_add_func("/shadows/lie-where-the-sun-puts-them", test_shadow_lies_where_the_sun_puts_it);
    g_test_add_func("/shadows/edge-holds-still-as-the-camera-slides-and-turns", test_edge_holds_still);
    g_test_add_func("/shadows/open-ground-has-no-acne", test_open_ground_has_no_acne);
    g_test_add_func("/shadows/steep-caster-lets-no-light-through", test_steep_caster_lets_no_light_through);
    g_test_add_func("/shadows/maps-are-reused-until-something-moves", test_maps_are_reused);
    g_test_add_func("/shadows/walker-casts-and-receives", test_walker_casts_and_receives);
    g_test_add_func("/shadows/cascades-hold-all-in-view", test_cascades_hold_all_in_view);
}
