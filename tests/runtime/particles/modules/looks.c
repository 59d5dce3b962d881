#include "tests/runtime/particles/modules/trial.h"

#include "runtime/particles/radix-sort.h"

static double get_degrees(Shot shot)
{
    return shot_get(shot, 0)->rotation * 360.0 / 65536;
}

static double get_frame(Shot shot, size_t index)
{
    return shot_get(shot, index)->frame / 65536.0 * shot.batch.columns * shot.batch.rows;
}

static void test_size_by_speed(void)
{
    g_autoptr(GessoSimulation) simulation =
        trial_start(ONE GRAVITY "<size value='2'/><size-by-speed slow='5' fast='15' slow-scale='1' fast-scale='3'/>");
    assert_near(shot_get(trial_shoot(simulation, 0.25), 0)->size, 2, 1e-3);
    assert_near(shot_get(trial_shoot(simulation, 1), 0)->size, 4, 1e-3);
    assert_near(shot_get(trial_shoot(simulation, 2), 0)->size, 6, 1e-3);
}

static void test_rotation(void)
{
    g_autoptr(GessoSimulation) timed = trial_start(ONE "<rotation angle='30'/><rotation-rate speed='-50'/>");
    assert_near(get_degrees(trial_shoot(timed, 2)), 290, 0.02);
    g_autoptr(GessoSimulation) lived =
        trial_start(ONE "<lifetime seconds='8'/><rotation-rate speed='200' per='life'/>");
    assert_near(get_degrees(trial_shoot(lived, 2)), 50, 0.02);
}

static void test_flipbook_over_life(void)
{
    g_autoptr(GessoSimulation) blended =
        trial_start(ONE "<lifetime seconds='1'/><flipbook columns='3' rows='4' frames='11'/>");
    Shot shot = trial_shoot(blended, 0.25);
    g_assert_true(shot.batch.blend_frames);
    g_assert_cmpuint(shot.batch.frames, ==, 11);
    assert_near(get_frame(shot, 0), 2.5, 1e-3);
    assert_near(get_frame(trial_shoot(blended, 0.9999), 0), 10, 2e-3);

    g_autoptr(GessoSimulation) stepped =
        trial_start(ONE "<lifetime seconds='1'/><flipbook columns='3' rows='1' cycles='2' blend='false'/>");
    for (int i = 0; i < 6; i++)
        g_assert_cmpint((int)get_frame(trial_shoot(stepped, (i + 0.9) / 6), 0), ==, i % 3);
}

static void test_flipbook_at_a_rate(void)
{
    g_autoptr(GessoSimulation) forward = trial_start(ONE "<flipbook frames='10' play='rate' rate='25' start='3'/>");
    assert_near(get_frame(trial_shoot(forward, 0.5), 0), 5.5, 1e-3);
    g_autoptr(GessoSimulation) backward = trial_start(ONE "<flipbook frames='10' play='rate' rate='-5'/>");
    assert_near(get_frame(trial_shoot(backward, 0.5), 0), 7.5, 1e-3);
}

static void test_flipbook_picks_any_frame(void)
{
    g_autoptr(GessoSimulation) simulation =
        trial_start(MANY "<flipbook columns='3' rows='1' play='still' start='0 .. 3'/>");
    const Shot shot = trial_shoot(simulation, 0.1);
    g_assert_false(shot.batch.blend_frames);
    size_t counts[3] = {0};
    for (size_t i = 0; i < shot.count; i++)
        counts[(int)get_frame(shot, i)]++;
    for (int frame = 0; frame < 3; frame++)
        assert_near(counts[frame] / 20000.0, 1 / 3.0, 0.015);
}

static void test_camera_offset(void)
{
    g_autoptr(GessoSimulation) simulation = trial_start(ONE "<camera-offset distance='2'/>");
    assert_at(shot_get_position(trial_shoot_emitter(simulation, 0.1, 0, gesso_vec3(6, 8, 0)), 0), 1.2, 1.6, 0, 1e-5);
    g_assert_cmpfloat(shot_get_position(trial_shoot_emitter(simulation, 0.1, 0, gesso_vec3(1, 0, 0)), 0).x, <, 1);
    assert_near(gesso_simulation_survey(simulation, 0).centroid[0], 0, 1e-9);
}

static void test_custom(void)
{
    g_autoptr(GessoSimulation) simulation = trial_start(
        ONE "<lifetime seconds='2'/><custom value='1 -2 3 4'/><custom-over-life value='0: 0 0 0 0; 1: 2 2 2 2'/>");
    const uint16_t *custom = shot_get_long(trial_shoot(simulation, 0.5), 0)->custom;
    for (int i = 0; i < 4; i++)
        assert_near(gesso_half_to_float(custom[i]), ((double[]){1.5, -1.5, 3.5, 4.5})[i], 1e-3);
}

static void test_meshes_tumble_every_way(void)
{
    g_autoptr(GessoSimulation) simulation = trial_start(MANY "<mesh shape='cube'/>");
    const Shot shot = trial_shoot(simulation, 0.1);
    g_assert_cmpint(shot.batch.drawn_as, ==, GESSO_DRAWN_MESHES);
    g_assert_cmpuint(shot.batch.mesh->index_count, ==, 36);
    size_t leaning = 0;
    for (size_t i = 0; i < shot.count; i++) {
        assert_near(glms_vec3_norm(shot_get_direction(shot, i)), 1, 2e-3);
        leaning += shot_get_direction(shot, i).x > 0.5;
    }
    assert_near(leaning / 20000.0, 0.25, 0.015);
}

static void test_brightest_give_light(void)
{
    g_autoptr(GessoSimulation) simulation =
        trial_start("<spawn rate='10'/><lifetime seconds='2'/><velocity value='1 0 0'/><colour value='4 2 1 1'/>"
                    "<colour-over-life colour='0: 1 1 1 1; 1: 1 1 1 0'/><light intensity='3' radius='7' limit='3'/>");
    const Shot shot = trial_shoot(simulation, 1.55);
    g_assert_cmpuint(shot.frame->light_count, ==, 3);
    for (size_t i = 0; i < 3; i++) {
        const GessoParticleLight *light = &shot.frame->lights[i];
        const double age = shot_get_position(shot, shot.count - 1 - i).x;
        assert_near(light->position[0], age, 1e-6);
        assert_near(light->radius, 7, 1e-6);
        assert_near(light->colour[0], 12 * (1 - age / 2), 0.02);
    }
}

static void test_frame_keeps_the_brightest_lights(void)
{
    g_autoptr(GessoSimulation) simulation =
        trial_start("<burst count='9'/><light intensity='1' limit='8'/><light intensity='5' limit='3'/>");
    const GessoParticleFrame *frame = trial_shoot(simulation, 0.1).frame;
    double total = 0;
    for (size_t i = 0; i < frame->light_count; i++)
        total += frame->lights[i].colour[1];
    assert_near(total, 5 * 1 + 3 * 5, 1e-6);
}

static void test_depth_sort(void)
{
    static const char *const drawers[] = {"<sprite/>", "<mesh/>"};
    const vec3s eye = gesso_vec3(1, 2, 3);
    for (size_t drawer = 0; drawer < G_N_ELEMENTS(drawers); drawer++) {
        g_autofree char *modules = g_strconcat(MANY "<location-sphere radius='9'/>", drawers[drawer], NULL);
        g_autoptr(GessoSimulation) sorted = trial_start_with("sort='depth'", modules, NULL);
        g_autoptr(GessoSimulation) plain = trial_start_with("sort='none'", modules, NULL);
        const Shot shot = trial_shoot_emitter(sorted, 0.1, 0, eye);
        const Shot unsorted = trial_shoot_emitter(plain, 0.1, 0, eye);
        int64_t difference = 0;
        for (size_t i = 0; i < unsorted.count; i++) {
            difference += shot_get(shot, i)->random - shot_get(unsorted, i)->random;
            if (i > 0)
                g_assert_cmpfloat(glms_vec3_distance(shot_get_position(shot, i), eye), <=,
                                  glms_vec3_distance(shot_get_position(shot, i - 1), eye));
        }
        g_assert_cmpint(difference, ==, 0);
    }
}

static void test_age_sorts(void)
{
    const char *modules = "<spawn rate='500'/><lifetime seconds='1'/>";
    g_autoptr(GessoSimulation) oldest = trial_start_with("sort='oldest-on-top'", modules, NULL);
    g_autoptr(GessoSimulation) newest = trial_start_with("sort='newest-on-top'", modules, NULL);
    const Shot rising = trial_shoot(oldest, 2);
    const Shot falling = trial_shoot(newest, 2);
    for (size_t i = 1; i < rising.count; i++) {
        g_assert_cmpuint(shot_get(rising, i)->life, >, shot_get(rising, i - 1)->life);
        g_assert_cmpuint(shot_get(falling, i)->life, <, shot_get(falling, i - 1)->life);
    }
}

static int compare_entries(const void *a, const void *b)
{
    const GessoSortEntry *first = a;
    const GessoSortEntry *second = b;
    if (first->key != second->key)
        return first->key < second->key ? -1 : 1;
    return first->index < second->index ? -1 : 1;
}

static void test_radix_sort_agrees_with_qsort(void)
{
    static const uint32_t masks[] = {0, 0x7, 0xff00ff00, 0x00ffffff, 0xffffffff};
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (size_t mask = 0; mask < G_N_ELEMENTS(masks); mask++) {
        GessoSortEntry entries[1000];
        GessoSortEntry spare[1000];
        GessoSortEntry truth[1000];
        for (uint32_t i = 0; i < 1000; i++)
            truth[i] = entries[i] = (GessoSortEntry){g_rand_int(random) & masks[mask], i};
        qsort(truth, 1000, sizeof *truth, compare_entries);
        const GessoSortEntry *sorted = gesso_radix_sort(entries, spare, 1000);
        g_assert_cmpmem(sorted, sizeof truth, truth, sizeof truth);
    }
}

void add_look_tests(void)
{
    g_test_add_func("/look/size-by-speed", test_size_by_speed);
    g_test_add_func("/look/rotation", test_rotation);
    g_test_add_func("/look/flipbook-over-life", test_flipbook_over_life);
    g_test_add_func("/look/flipbook-at-a-rate", test_flipbook_at_a_rate);
    g_test_add_func("/look/flipbook-picks-any-frame", test_flipbook_picks_any_frame);
    g_test_add_func("/look/camera-offset", test_camera_offset);
    g_test_add_func("/look/custom", test_custom);
    g_test_add_func("/look/meshes-tumble-every-way", test_meshes_tumble_every_way);
    g_test_add_func("/light/brightest-give-light", test_brightest_give_light);
    g_test_add_func("/light/frame-keeps-the-brightest", test_frame_keeps_the_brightest_lights);
    g_test_add_func("/sort/depth", test_depth_sort);
    g_test_add_func("/sort/age", test_age_sorts);
    g_test_add_func("/sort/radix-agrees-with-qsort", test_radix_sort_agrees_with_qsort);
}
