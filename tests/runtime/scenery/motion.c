#include "runtime/render/motion/motion.h"
#include "runtime/animation/matrices.h"
#include "runtime/render/motion/trail.h"
#include "runtime/render/view.h"
#include "tests/runtime/scenery/lens.h"

#define PROBE "<post effect='probe.fx'/>"
#define SIDE 33

/* Red and green show the motion in UV a second, from -2 to 2. */
static Set *set_with_probe(const char *entities)
{
    test_write("probe.fx",
               "#include \"lib/post.fxh\"\n"
               "float4 PS(GessoPostPixel p) : SV_Target { return float4(0.5 + 15 * GessoPostMotion(p.UV), 0, 1); }\n"
               "technique11 Main { pass { GESSO_POST_PASS(PS()) } }");
    return set_of_cards(entities);
}

#define assert_speed(image, x, y, right, down)                                                                         \
    assert_pixel(image, x, y, 255 * (0.5 + (right) / 4.0), 255 * (0.5 + (down) / 4.0))

static void follow(GessoCameraTrails *trails, GessoScene *scene, double time, float x, float turn)
{
    const GessoCamera camera = {.eye = {x, 0, 0}, .target = {x + sinf(turn), 0, -cosf(turn)}};
    const GessoCameraAxes axes = gesso_camera_get_axes(&camera);
    float view[16];
    gesso_view_matrix_set(view, camera.eye, &axes);
    g_clear_pointer(&scene->motion, g_atomic_rc_box_release);
    scene->time = time;
    gesso_camera_trails_follow(trails, view, scene);
}

/* A camera that slides moves each thing by its speed over that thing's distance, and one that turns moves all alike. */
static void test_camera(void)
{
    g_autoptr(Set) set = set_with_probe(CARD("0 0 -2", "0.5 0.5", "1 1 1") CARD("0 0 -6", "20 20", "1 1 1") PROBE);
    static const float rates[] = {20, 60, 240};
    for (size_t i = 0; i < G_N_ELEMENTS(rates); i++) {
        g_autoptr(GessoScene) scene = stage_cards(set);
        GessoCameraTrails trails = {0};
        follow(&trails, scene, 1, -3 / rates[i], 0);
        follow(&trails, scene, 1 + 1 / rates[i], 0, 0);
        g_autoptr(GessoImage) sliding = draw(scene, SIDE, SIDE, 1);
        assert_speed(sliding, 16, 16, -3.0 / 2, 0);
        assert_speed(sliding, 3, 3, -3.0 / 6, 0);

        follow(&trails, scene, 2, 0, 1 / rates[i]);
        follow(&trails, scene, 2 + 1 / rates[i], 0, 0);
        g_autoptr(GessoImage) turning = draw(scene, SIDE, SIDE, 1);
        assert_speed(turning, 16, 16, 1, 0);
        assert_speed(turning, 3, 16, 1 + pow(13.0 / SIDE, 2), 0);
    }
}

static void test_cuts(void)
{
    static const struct {
        float x, turn;
        bool moves;
    } frames[] = {
        {0, 0, false},       {0.1f, 0, true},  {2, 0, false},   {2.1f, 0, true}, {2.1f, 0.5f, false},
        {2.1f, 0.5f, false}, {3, 0.5f, false}, {4, 0.5f, true}, {5, 0.5f, true}, /* Fast from its first frame, which
                                                                                    alone is taken for a cut. */
    };
    g_autoptr(GessoScene) scene = gesso_scene_new();
    GessoCameraTrails trails = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(frames); i++) {
        follow(&trails, scene, (double)i / 60, frames[i].x, frames[i].turn);
        g_assert_cmpint(gesso_scene_moves(scene), ==, frames[i].moves);
        follow(&trails, scene, (double)i / 60, 0.06f, 0); /* A second view, which stands still. */
        g_assert_false(gesso_scene_moves(scene));
    }
}

/* A card that has turned about its middle by its bone, half behind one that stands still. */
static void test_bone(void)
{
    g_autoptr(Set) set = set_with_probe(CARD("0 0 -2", "2 2", "1 1 1") CARD("-0.25 0 -1", "0.5 1", "1 0 0") PROBE);
    g_autoptr(GessoScene) scene = stage_cards(set);
    g_autoptr(GessoScene) earlier = gesso_scene_copy(scene);
    const float turn = -3.0f / 60;
    const float bones[2][16] = {{[0] = 1, [5] = 1, [10] = 1, [15] = 1},
                                {cosf(turn), sinf(turn), [4] = -sinf(turn), cosf(turn), [10] = 1, [15] = 1}};
    for (guint i = 0; i < scene->items->len; i++) {
        GessoDrawItem *item = &g_array_index(scene->items, GessoDrawItem, i);
        if (gesso_item_get_bounds(item).centre[2] > -1.5f)
            continue;
        item->posed = item->mesh->bounds;
        item->bones = g_bytes_new(bones[0], sizeof bones[0]);
        g_array_index(earlier->items, GessoDrawItem, i).bones = g_bytes_new(bones[1], sizeof bones[1]);
    }
    gesso_scene_set_earlier_items(scene, 0, earlier);
    g_autoptr(GessoImage) image = draw(scene, SIDE, SIDE, 1);
    const double arm = 60 * 11.0 / SIDE;
    assert_speed(image, 27, 16, arm * (1 - cosf(turn)), arm * sinf(turn));
    assert_speed(image, 5, 16, 0, 0);

    g_autoptr(GessoScene) resting = gesso_scene_copy_at_rest(scene);
    g_autoptr(GessoImage) still = draw(resting, SIDE, SIDE, 1);
    assert_speed(still, 27, 16, 0, 0);
}

#define RUNNER "<actor file='stock:models/guard.glb' clip='Run' position='0 0 -3'/>"

static void test_actors(void)
{
    g_autoptr(Set) set = set_with_probe(RUNNER);
    set->moment.time = 0.25 - 1.0 / 60;
    g_autoptr(GessoScene) before = stage_cards(set);
    g_assert_false(gesso_scene_moves(before));

    set_change(set, RUNNER PROBE);
    set->moment.time = 0.25;
    set->moment.walkers = &(GessoWalker){.position = {{1, 0, 0}}, .heading = GLM_PI_2f, .speed = 3};
    set->moment.walker_count = 1;
    g_autoptr(GessoScene) scene = stage_cards(set);
    g_assert_true(g_bytes_equal(item_of(scene)->motion->bones, item_of(before)->bones));
    const GessoDrawItem *walker = &g_array_index(scene->items, GessoDrawItem, scene->items->len - 1);
    g_assert_cmpfloat_with_epsilon(walker->motion->world[12], 1 - 3.0 / 60, 1e-5);
    g_assert_false(g_bytes_equal(walker->motion->bones, walker->bones));
}

static GessoScene *stage_body(Set *set, vec3s velocity, vec3s spin)
{
    GessoMovedShape body = {set_find(set, "Body"), .velocity = velocity, .spin = spin, .centre = {{0, 0, -2}}};
    memcpy(body.world, body.entity->world, sizeof body.world);
    set->moment = (GessoLevelMoment){.is_playing = true, .shapes = &body, .shape_count = 1};
    return stage_cards(set);
}

#define BODY "<box name='Body' position='0 0 -2' size='0.5 0.5 0.001' material='0.5 0.5 0.5.material.xml'/>"

static void test_body(void)
{
    g_autoptr(Set) set = set_with_probe(BODY PROBE);
    g_autoptr(GessoScene) scene = stage_body(set, gesso_vec3(2, -1, 0), gesso_vec3(0, 0, 3));
    g_autoptr(GessoImage) image = draw(scene, SIDE, SIDE, 1);
    assert_speed(image, 16, 16, 1, 0.5);
    assert_speed(image, 19, 16, 1, 0.5 - 3 * 3.0 / SIDE);
    assert_speed(image, 25, 16, 0, 0);

    scene->quality = GESSO_QUALITY_LOW; /* Then only even pixels have a motion of their own. */
    g_autoptr(GessoImage) coarse = draw(scene, SIDE, SIDE, 1);
    assert_speed(coarse, 16, 16, 1, 0.5);
    assert_speed(coarse, 18, 14, 1 - 3 * 2.0 / SIDE, 0.5 - 3 * 2.0 / SIDE);
    assert_speed(coarse, 25, 16, 0, 0);
}

/* A card 32 pixels wide crosses 20 while the shutter is open. So each side is a ramp that long, about its outline. */
static void test_streak(void)
{
    g_autoptr(Set) set = set_of_cards(BODY POST("motion-blur", PARAM("Shutter", "50") PARAM("Longest", "0.25")));
    g_autoptr(GessoScene) scene = stage_body(set, gesso_vec3(2 * 20 / 128.0f / 0.05f, 0, 0), gesso_vec3(0, 0, 0));
    g_autoptr(GessoImage) image = draw(scene, 128, 128, 1);
    for (int x = 30; x < 98; x++) {
        double mean = 0;
        for (int y = 54; y < 74; y++)
            mean += light_at(image, x, y) / 20;
        g_assert_cmpfloat_with_epsilon(mean, 0.5 * CLAMP(0.5 + (16 - fabs(x + 0.5 - 64)) / 20, 0, 1), 0.05);
    }
    g_assert_cmpfloat(light_at(image, 64, 44), ==, 0);

    g_autoptr(GessoScene) resting = gesso_scene_copy_at_rest(scene);
    g_autoptr(GessoImage) still = draw(resting, 128, 128, 1);
    g_autoptr(GessoImage) plain = draw_cards(BODY, 128);
    g_assert_cmpint(find_greatest_difference(still, plain), <=, 1);
}

void add_motion_tests(void)
{
    g_test_add_func("/motion/camera", test_camera);
    g_test_add_func("/motion/cuts", test_cuts);
    g_test_add_func("/motion/bone", test_bone);
    g_test_add_func("/motion/actors", test_actors);
    g_test_add_func("/motion/body", test_body);
    g_test_add_func("/motion/streak", test_streak);
}
