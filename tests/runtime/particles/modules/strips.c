#include "tests/runtime/particles/modules/trial.h"

#define TRAIL "<spawn rate='10'/><lifetime seconds='1'/>"

static GessoPose run_along_x(double time, void *data)
{
    return (GessoPose){.position = {(float)(5 * time)}};
}

static GessoPose run_in_a_circle(double time, void *data)
{
    return (GessoPose){.position = {(float)cos(5 * time), (float)sin(5 * time)}};
}

static double get_u(Shot shot, size_t index)
{
    return shot_get(shot, index)->rotation / 65535.0 * shot.batch.strip_length;
}

static bool joins_next(Shot shot, size_t index)
{
    return gesso_half_to_float(shot_get_long(shot, index)->joins_next) == 1;
}

static size_t count_strands(Shot shot)
{
    size_t count = 0;
    for (size_t i = 0; i < shot.count; i++)
        count += !joins_next(shot, i);
    return count;
}

/* At any moment, and not only at births and deaths. */
static void test_ribbon_ends_move_evenly(void)
{
    g_autoptr(GessoSimulation) simulation = trial_start_with(
        "", TRAIL "<location value='0 2 0'/><size value='1'/><size-over-life scale='0: 0; 1: 1'/><ribbon/>",
        &(GessoSimulationOptions){.pose = run_along_x});
    for (int tick = 0; tick < 100; tick++) {
        const double time = 2 + tick * 0.0037;
        const Shot shot = trial_shoot(simulation, time);
        g_assert_cmpint(shot.batch.drawn_as, ==, GESSO_DRAWN_STRIPS);
        g_assert_cmpuint(count_strands(shot), ==, 1);
        assert_at(shot_get_position(shot, shot.count - 1), 5 * time, 2, 0, 1e-3);
        assert_near(shot_get(shot, shot.count - 1)->size, 0, 1e-3);
        assert_at(shot_get_position(shot, 0), 5 * (time - 0.9), 2, 0, 1e-3);
        for (size_t i = 0; i < shot.count; i++) {
            assert_at(shot_get_direction(shot, i), 1, 0, 0, 1e-3);
            assert_near(get_u(shot, i), (5 * time - shot_get_position(shot, i).x) / 4.5, 1e-3);
        }
    }
}

static void test_ribbon_texture_stays_still(void)
{
    g_autoptr(GessoSimulation) simulation =
        trial_start_with("", TRAIL "<ribbon tile='0.3'/>", &(GessoSimulationOptions){.pose = run_along_x});
    const Shot first = trial_shoot(simulation, 0.5);
    const double phase = get_u(first, 0) + shot_get_position(first, 0).x / 0.3;
    for (int tick = 1; tick < 200; tick++) { /* Far enough for the marks to wrap. */
        const Shot shot = trial_shoot(simulation, 0.5 + tick * 0.337);
        for (size_t i = 0; i < shot.count; i++)
            assert_near(remainder(get_u(shot, i) + shot_get_position(shot, i).x / 0.3 - phase, 1), 0, 0.02);
        assert_near(get_u(shot, 0) - get_u(shot, shot.count - 1), MIN(4.5, 5 * (0.4 + tick * 0.337)) / 0.3, 0.02);
    }
}

static double measure_sag(const char *modules)
{
    g_autoptr(GessoSimulation) simulation =
        trial_start_with("", modules, &(GessoSimulationOptions){.pose = run_in_a_circle});
    const Shot shot = trial_shoot(simulation, 0.85);
    double sag = 0;
    for (size_t i = shot.count / 4; i < shot.count * 2 / 3; i++) {
        const vec3s middle = glms_vec3_center(shot_get_position(shot, i), shot_get_position(shot, i + 1));
        sag = MAX(sag, fabs(glms_vec3_norm(middle) - 1));
    }
    return sag;
}

static void test_ribbon_rounds_bends(void)
{
    assert_near(measure_sag(TRAIL "<ribbon smoothing='0'/>"), 1 - cos(0.25), 2e-3);
    g_assert_cmpfloat(measure_sag(TRAIL "<ribbon/>"), <, 3e-3);
}

static void test_ribbon_tangents_survive_a_pause(void)
{
    g_autoptr(GessoSimulation) simulation = trial_start("<spawn rate='60'/><ribbon/>");
    for (int step = 0; step < 90; step++) {
        gesso_simulation_move(simulation, (GessoPose){.position = {0, 0, CLAMP(step, 30, 60) - 30}});
        gesso_simulation_advance(simulation, 1 / 60.0);
    }
    const Shot shot = trial_shoot(simulation, 0);
    g_assert_cmpuint(shot.count, >=, 90);
    for (size_t i = 0; i < shot.count; i++)
        assert_at(shot_get_direction(shot, i), 0, 0, 1, 1e-3);
}

static void test_ribbon_breaks_at_a_teleport(void)
{
    g_autoptr(GessoSimulation) simulation = trial_start(TRAIL "<velocity value='0 1 0'/><ribbon/>");
    gesso_simulation_run_to(simulation, 0.508);
    gesso_simulation_teleport(simulation, (GessoPose){.position = {100}});
    Shot shot = {0};
    for (int tick = 0; tick < 100; tick++) {
        shot = trial_shoot(simulation, 0.508 + tick * 0.004);
        for (size_t i = 0; i < shot.count; i++)
            if (joins_next(shot, i))
                g_assert_cmpfloat(glms_vec3_distance(shot_get_position(shot, i), shot_get_position(shot, i + 1)), <, 1);
    }
    g_assert_cmpuint(count_strands(shot), ==, 2);
}

static void test_ribbon_lets_go_when_spawning_ends(void)
{
    g_autoptr(GessoSimulation) simulation =
        trial_start_with("duration='1'", TRAIL "<ribbon/>", &(GessoSimulationOptions){.pose = run_along_x});
    for (int tick = 0; tick < 50; tick++) {
        const Shot shot = trial_shoot(simulation, 1.45 + tick * 0.0101);
        assert_near(shot.count ? SHARE(shot, p.x < 5.01) : 1, 1, 1e-9);
    }
}

static void test_ribbon_behind_each_source(void)
{
    g_autofree char *trails =
        trial_emitter("Trails", "", "<spawn rate='50'/><location-emitter emitter='Stars'/><ribbon/>");
    g_autofree char *stars =
        trial_emitter("Stars", "", "<burst count='5'/><location-ring points='5'/><velocity value='0 4 0'/>");
    g_autofree char *body = g_strconcat(trails, stars, NULL);
    g_autoptr(GessoSimulation) simulation = trial_start_system(body, NULL);
    gesso_simulation_run_to(simulation, 0.5);
    gesso_simulation_teleport(simulation, (GessoPose){.position = {100}}); /* The stars are not moved by that. */

    const Shot shot = trial_shoot(simulation, 1.009);
    g_assert_cmpuint(count_strands(shot), ==, 5);
    for (size_t i = 0; i < shot.count; i++) {
        assert_at(shot_get_direction(shot, i), 0, 1, 0, 1e-2);
        if (!joins_next(shot, i))
            assert_near(shot_get_position(shot, i).y, 4 * 1.009, 1e-3);
    }
}

static void test_laser(void)
{
    g_autoptr(GessoSimulation) simulation = trial_start_with(
        "", "<burst count='2'/><size value='2'/><beam target='1 0 0' segments='4' noise='0' taper='0.5' tile='2'/>",
        &(GessoSimulationOptions){.pose = run_along_x});
    const Shot shot = trial_shoot(simulation, 1);
    g_assert_cmpuint(shot.count, ==, 10);
    for (size_t i = 0; i < shot.count; i++) {
        const double along = (double)(i % 5) / 4;
        assert_at(shot_get_position(shot, i), 6 * along, 0, 0, 1e-4);
        assert_at(shot_get_direction(shot, i), 1, 0, 0, 1e-3);
        assert_near(shot_get(shot, i)->size, 2 - along, 1e-5);
        assert_near(get_u(shot, i), 3 * along, 1e-3);
        g_assert_cmpint(joins_next(shot, i), ==, along < 1);
    }
}

/* The mean sideways step between points that are `gap` apart. */
static double measure_roughness(Shot shot, size_t gap)
{
    double sum = 0;
    for (size_t first = 0; first < shot.count; first += 129)
        for (size_t i = first + 32; i < first + 80; i++)
            sum += fabsf(shot_get_position(shot, i + gap).x - shot_get_position(shot, i).x);
    return sum;
}

static void test_lightning(void)
{
    g_autoptr(GessoSimulation) simulation =
        trial_start("<burst count='50'/><beam target='0 10 0' segments='128' noise='0.5' flicker='10'/>");
    Shot shot = trial_shoot(simulation, 0.11);
    for (size_t first = 0; first < shot.count; first += 129) {
        assert_at(shot_get_position(shot, first), 0, 0, 0, 1e-6);
        assert_at(shot_get_position(shot, first + 128), 0, 10, 0, 1e-6);
    }
    assert_near(SHARE(shot, fabsf(p.x) < 1.25 && fabsf(p.z) < 1.25), 1, 1e-9);
    g_assert_cmpfloat(SHARE(shot, hypotf(p.x, p.z) > 0.25), >, 0.3);
    /* A smooth line strays 8 times as far in 8 times the way, and static no further at all. */
    assert_near(measure_roughness(shot, 8) / measure_roughness(shot, 1), 4.5, 1.5);

    const vec3s middle = shot_get_position(shot, 64);
    g_assert_false(glms_vec3_eqv(middle, shot_get_position(shot, 129 + 64)));
    g_assert_true(glms_vec3_eqv(middle, shot_get_position(trial_shoot(simulation, 0.19), 64)));
    g_assert_false(glms_vec3_eqv(middle, shot_get_position(trial_shoot(simulation, 0.21), 64)));
}

static void test_bolts_are_unrelated(void)
{
    g_autoptr(GessoSimulation) simulation = trial_start("<burst count='2000'/><beam segments='2'/>");
    const Shot shot = trial_shoot(simulation, 0.3);
    size_t alike = 0;
    for (size_t i = 4; i < shot.count; i += 3)
        alike += (shot_get_position(shot, i).x > 0) == (shot_get_position(shot, i - 3).x > 0);
    assert_near(alike / 1999.0, 0.5, 0.05);
}

void add_strip_tests(void)
{
    g_test_add_func("/ribbon/ends-move-evenly", test_ribbon_ends_move_evenly);
    g_test_add_func("/ribbon/texture-stays-still", test_ribbon_texture_stays_still);
    g_test_add_func("/ribbon/rounds-bends", test_ribbon_rounds_bends);
    g_test_add_func("/ribbon/tangents-survive-a-pause", test_ribbon_tangents_survive_a_pause);
    g_test_add_func("/ribbon/breaks-at-a-teleport", test_ribbon_breaks_at_a_teleport);
    g_test_add_func("/ribbon/lets-go-when-spawning-ends", test_ribbon_lets_go_when_spawning_ends);
    g_test_add_func("/ribbon/one-behind-each-source", test_ribbon_behind_each_source);
    g_test_add_func("/beam/laser", test_laser);
    g_test_add_func("/beam/lightning", test_lightning);
    g_test_add_func("/beam/bolts-are-unrelated", test_bolts_are_unrelated);
}
