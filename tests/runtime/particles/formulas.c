/* Particles are born, move, look and die as the formulas say. */
#include "tests/runtime/particles/running.h"

#include "resources/core/distribution.h"

#include <math.h>

#define ONCE "duration='100' loop='false'"
#define ONE "<burst count='1'/><lifetime seconds='50'/>"

static void test_parabola(void)
{
    g_autoptr(GessoSimulation) simulation =
        test_start_emitter(ONCE, ONE "<velocity-cone speed='10' angle='0'/><acceleration value='1 -4.9 0'/>"
                                     "<acceleration value='0 -4.9 0'/>");
    for (int i = 0; i < 40; i++) {
        const double t = i * 0.0777;
        const GessoParticleSurvey survey = test_survey_at(simulation, t, 0);
        g_assert_cmpuint(survey.alive, ==, 1);
        test_assert_near3(survey.centroid, t * t / 2, 10 * t - 4.9 * t * t, 0, 1e-3);
    }
}

static void test_drag_with_gravity(void)
{
    const double strengths[] = {0.001, 2, 29, 31, 500, 1e6};
    for (size_t i = 0; i < G_N_ELEMENTS(strengths); i++) {
        const double k = strengths[i];
        g_autofree char *modules = g_strdup_printf(
            ONE "<velocity-cone speed='10' angle='0' direction='1 0 0'/><acceleration/><drag strength='%g'/>", k);
        g_autoptr(GessoSimulation) simulation = test_start_emitter(ONCE, modules);
        const double coasted = -expm1(-2 * k) / k;
        const GessoParticleSurvey survey = test_survey_at(simulation, 2, 0);
        test_assert_near3(survey.centroid, 10 * coasted, -9.8 * (2 - coasted) / k, 0, 5e-4);
    }
}

/* Each particle of a stream is where its own age puts it, also between steps. */
static void test_births_spread_over_the_step(void)
{
    g_autoptr(GessoSimulation) simulation =
        test_start_emitter("", "<spawn rate='1000'/><lifetime seconds='0.5'/><velocity-cone speed='100' angle='0'/>");
    gesso_simulation_run_to(simulation, 1.0045);
    g_autoptr(GArray) records = test_list_records(simulation, 0);
    g_assert_cmpuint(records->len, ==, 500);
    for (guint i = 0; i < records->len; i++) {
        const double age = 1.0045 - (505 + i) / 1000.0;
        g_assert_cmpfloat_with_epsilon(test_get_record(records, i)->base.position[1], 100 * age, 1e-3);
        g_assert_cmpfloat_with_epsilon(test_get_record(records, i)->base.life / 65535.0, age / 0.5, 1e-4);
    }
    const GessoEmitterCounts counts = gesso_simulation_count(simulation, 0);
    g_assert_cmpuint(counts.spawned, ==, 1004);
    g_assert_cmpuint(counts.alive, ==, 500);
}

static void test_rate_follows_its_curve(void)
{
    g_autoptr(GessoSimulation) simulation =
        test_start_emitter("duration='20' loop='false'", "<spawn rate='0: 0; 1: 100'/><lifetime seconds='100'/>");
    g_assert_cmpuint(test_survey_at(simulation, 10.01, 0).spawned, ==, 250);
    g_assert_cmpfloat_with_epsilon(test_survey_at(simulation, 25, 0).spawned, 1000, 1.5);
}

static void test_a_spike_within_a_step_gives_its_area(void)
{
    g_autoptr(GessoSimulation) triangle = test_start_emitter(
        "duration='10'", "<spawn rate='0: 0; 0.5: 0; 0.501: 10000; 0.502: 0; 1: 0'/><lifetime seconds='5'/>");
    g_assert_cmpfloat_with_epsilon(test_survey_at(triangle, 6, 0).spawned, 10000 * 0.02 / 2, 1.5);
    g_autoptr(GessoSimulation) tall =
        test_start_emitter("duration='10'", "<spawn rate='0: 5000000 constant; 0.001: 0'/><lifetime seconds='5'/>");
    g_assert_cmpfloat_with_epsilon(test_survey_at(tall, 1, 0).spawned, 5000000 * 0.01, 1.5);
}

static void test_fractions_of_counts_add_up(void)
{
    g_autoptr(GessoSimulation) simulation =
        test_start_particles("<emitter loop='false'><burst count='0.3' repeats='999' "
                             "interval='0.001'/><lifetime/><event on='spawn'/></emitter>"
                             "<emitter><spawn-on-event count='1.4'/><lifetime/></emitter>",
                             NULL);
    g_assert_cmpfloat_with_epsilon(test_survey_at(simulation, 1.5, 0).spawned, 300, 3);
    g_assert_cmpfloat_with_epsilon(test_survey_at(simulation, 1.5, 1).spawned, 420, 6);
}

/* Born at 1 s and so out of step with the loop. With a = 3t, x = t^3 / 2; with drag 2t, speed falls by exp(-t^2). */
static void test_forces_over_life(void)
{
    const char *pulls[] = {"<acceleration-over-life value='0: 0 0 0; 1: 12 0 0'/>",
                           "<acceleration value='12 0 0'/><force-over-life scale='0: 0; 1: 1'/>",
                           "<velocity value='1 0 0'/><drag-over-life strength='0: 0; 1: 8'/>"};
    const double expected[] = {4, 4, sqrt(G_PI) / 2 * erf(2)};
    for (size_t i = 0; i < G_N_ELEMENTS(pulls); i++) {
        g_autofree char *modules = g_strconcat("<burst count='1' time='1'/><lifetime seconds='4'/>", pulls[i], NULL);
        g_autoptr(GessoSimulation) simulation = test_start_emitter("loop='false'", modules);
        test_assert_near3(test_survey_at(simulation, 3, 0).centroid, expected[i], 0, 0, 0.002);
    }
}

static void test_rotation_over_life(void)
{
    g_autoptr(GessoSimulation) simulation = test_start_emitter(
        "", "<burst count='1'/><lifetime seconds='2'/><rotation angle='45'/><rotation-over-life angle='0: 0; 1: 90'/>");
    gesso_simulation_run_to(simulation, 1);
    g_autoptr(GArray) records = test_list_records(simulation, 0);
    g_assert_cmpfloat_with_epsilon(test_get_record(records, 0)->base.rotation, 65536 / 4.0, 2);
}

static void test_bursts_keep_their_times(void)
{
    g_autoptr(GessoSimulation) simulation = test_start_emitter(
        "duration='1' delay='0.25' loops='2'",
        "<burst count='5' time='0.1' repeats='2' interval='0.2'/><burst count='100'/><lifetime seconds='0.0625'/>");
    const struct {
        double time;
        unsigned alive, spawned;
    } moments[] = {{0.249, 0, 0},  {0.25, 100, 100}, {0.312, 100, 100}, {0.313, 0, 100},  {0.349, 0, 100},
                   {0.35, 5, 105}, {0.75, 5, 115},   {1.2, 0, 115},     {1.25, 100, 215}, {9, 0, 230}};
    for (size_t i = 0; i < G_N_ELEMENTS(moments); i++) {
        const GessoParticleSurvey survey = test_survey_at(simulation, moments[i].time, 0);
        g_assert_cmpuint(survey.alive, ==, moments[i].alive);
        g_assert_cmpuint(survey.spawned, ==, moments[i].spawned);
        g_assert_cmpint(gesso_simulation_is_finished(simulation), ==, moments[i].time == 9);
    }
}

static void test_burst_shows_at_time_zero(void)
{
    g_autoptr(GessoSimulation) simulation = test_start_emitter("", "<burst count='7'/><lifetime/>");
    g_autoptr(GArray) records = test_list_records(simulation, 0);
    g_assert_cmpuint(records->len, ==, 7);
    g_assert_cmpfloat(test_get_record(records, 6)->base.size, ==, 0.25);
    g_assert_cmpfloat(test_from_half(test_get_record(records, 6)->base.colour[3]), ==, 1);
}

static void test_loops_shorter_than_a_step(void)
{
    g_autoptr(GessoSimulation) simulation = test_start_emitter("duration='0.004'", "<burst count='1'/><lifetime/>");
    g_assert_cmpuint(test_survey_at(simulation, 2.001, 0).spawned, ==, 501);
}

static void test_warm_up_is_time_already_run(void)
{
    const char *modules = "<spawn rate='90'/><lifetime seconds='1 .. 3'/><velocity-cone/><acceleration/>";
    g_autoptr(GessoSimulation) warm = test_start_emitter("warm-up='20'", modules);
    g_autoptr(GessoSimulation) cold = test_start_emitter("", modules);
    const GessoParticleSurvey now = gesso_simulation_survey(warm, 0), later = test_survey_at(cold, 20, 0);
    g_assert_cmpuint(now.alive, ==, later.alive);
    test_assert_near3(now.centroid, later.centroid[0], later.centroid[1], later.centroid[2], 1e-3);
}

static void test_capacity_is_filled_and_never_passed(void)
{
    g_autoptr(GessoSimulation) stream =
        test_start_emitter("capacity='300'", "<spawn rate='5000'/><lifetime seconds='0.1 .. 0.3'/>");
    for (int i = 30; i < 400; i++)
        g_assert_cmpfloat_with_epsilon(test_survey_at(stream, i * 0.0031, 0).alive, 290, 10.5);

    g_autoptr(GessoSimulation) bursts =
        test_start_emitter("capacity='50' duration='1'", "<burst count='50'/><lifetime seconds='1'/>");
    g_assert_cmpuint(test_survey_at(bursts, 3.5, 0).spawned, ==, 200);
}

/* Over a cap of half-angle a, the mean cosine is (1 + cos a) / 2. */
static void test_cone_is_even(void)
{
    g_autoptr(GessoSimulation) cone =
        test_start_emitter(ONCE, "<burst count='40000'/><velocity-cone speed='1' angle='60' direction='0 0 2'/>");
    GessoParticleSurvey survey = test_survey_at(cone, 1, 0);
    test_assert_near3(survey.centroid, 0, 0, 0.75, 0.008);
    test_assert_near3(survey.min, -sqrt(0.75), -sqrt(0.75), 0.5, 0.005);

    g_autoptr(GessoSimulation) fan =
        test_start_emitter(ONCE, "<burst count='40000'/><velocity-cone speed='1' angle='90' flat='true'/>");
    survey = test_survey_at(fan, 1, 0);
    test_assert_near3(survey.centroid, 0, 2 / G_PI, 0, 0.008);
}

static char *make_curve(GRand *random)
{
    static const char *const kinds[] = {"", " constant", " cubic", ""};
    GString *text = g_string_new(NULL);
    const int keys = g_rand_int_range(random, 1, g_rand_boolean(random) ? 7 : 40);
    for (int i = 0, time = 0; i < keys && time <= 64; i++) {
        time += g_rand_int_range(random, 0, 2 + 128 / keys);
        g_string_append_printf(text, "%s%g: %d%s", i > 0 ? "; " : "", MIN(time, 64) / 64.0,
                               g_rand_int_range(random, 0, 9), kinds[g_rand_int_range(random, 0, 4)]);
    }
    return g_string_free(text, FALSE);
}

static void test_baked_curves_match_their_keys(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    const GessoProperty *property = &gesso_modules_find("size-over-life")->schema.properties[0];
    for (int round = 0; round < 200; round++) {
        g_autofree char *curve = make_curve(random);
        g_autoptr(GessoDistribution) truth = gesso_distribution_parse(property, curve, (GessoPlace){0}, NULL);
        if (!truth)
            continue;
        g_autofree char *content = g_strdup_printf(
            "<emitter><spawn rate='64'/><lifetime/><size value='2'/><size-over-life scale='%s'/></emitter>", curve);
        g_autoptr(GessoSimulation) simulation =
            test_start_particles(content, &(GessoSimulationOptions){.portable = round % 2});
        gesso_simulation_run_to(simulation, 1.01);
        g_autoptr(GArray) records = test_list_records(simulation, 0);
        g_assert_cmpuint(records->len, ==, 64);
        for (guint i = 0; i < records->len; i++) {
            const double expected = gesso_distribution_evaluate(truth, 1.01 - (i + 1) / 64.0).side[0][0];
            g_assert_cmpfloat_with_epsilon(test_get_record(records, i)->base.size, 2 * MAX(expected, 0), 2e-3);
        }
    }
}

static void test_colour_range_is_one_draw(void)
{
    g_autoptr(GessoSimulation) simulation = test_start_emitter(
        ONCE, "<burst count='999'/><lifetime seconds='2'/><colour value='0 8 0 1 .. 8 0 0 1'/><colour-over-life/>");
    gesso_simulation_run_to(simulation, 0.5);
    g_autoptr(GArray) records = test_list_records(simulation, 0);
    double red = 0;
    for (guint i = 0; i < records->len; i++) {
        const uint16_t *colour = test_get_record(records, i)->base.colour;
        g_assert_cmpfloat_with_epsilon(test_from_half(colour[0]) + test_from_half(colour[1]), 8, 0.005);
        g_assert_cmpfloat(test_from_half(colour[3]), ==, 0.75);
        red += test_from_half(colour[0]) / records->len;
    }
    g_assert_cmpfloat_with_epsilon(red, 4, 0.25);
}

static void test_initial_values_are_read_at_birth(void)
{
    g_autoptr(GessoSimulation) simulation = test_start_particles(
        "<parameter name='Big' value='10'/><emitter duration='4'><spawn rate='1'/><lifetime seconds='9'/>"
        "<size value='$Big'/><size value='0: 0; 1: 4'/></emitter>",
        NULL);
    gesso_simulation_run_to(simulation, 1.5);
    g_assert_false(gesso_simulation_set_parameter(simulation, "Big", &(float){NAN}, 1));
    g_assert_false(gesso_simulation_set_parameter(simulation, "Small", &(float){1}, 1));
    g_assert_true(gesso_simulation_set_parameter(simulation, "Big", &(float){-5}, 1));
    gesso_simulation_run_to(simulation, 2.5);
    g_autoptr(GArray) records = test_list_records(simulation, 0);
    g_assert_cmpfloat_with_epsilon(test_get_record(records, 0)->base.size, 10 + 1, 1e-4);
    g_assert_cmpfloat_with_epsilon(test_get_record(records, 1)->base.size, 0 + 2, 1e-4);
}

static void test_furthest_lod_counts(void)
{
    const float cases[][3] = {{5, 100, 1}, {10, 50, 2}, {49, 50, 2}, {60, 10, 3}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GessoSimulation) simulation = test_start_emitter(
            ONCE, "<burst count='100'/><spawn rate='100'/><size value='1'/><lod distance='50' spawn='0.1' size='3'/>"
                  "<lod distance='10' spawn='0.5' size='2'/>");
        gesso_simulation_set_distance(simulation, cases[i][0]);
        g_assert_cmpfloat_with_epsilon(test_survey_at(simulation, 1.001, 0).spawned, 2 * cases[i][1], 0.5);
        g_autoptr(GArray) records = test_list_records(simulation, 0);
        g_assert_cmpfloat(test_get_record(records, 0)->base.size, ==, cases[i][2]);
    }
}

/* After a day, floats of the time would be 8 ms apart. */
static void test_long_run_stays_exact(void)
{
    g_autoptr(GessoSimulation) simulation = test_start_particles(
        "<particles step-rate='1'><emitter duration='1000'><spawn rate='2'/><lifetime seconds='3'/>"
        "<velocity-cone speed='1' angle='0'/></emitter></particles>",
        NULL);
    const GessoParticleSurvey survey = test_survey_at(simulation, 86400.123, 0);
    g_assert_cmpuint(survey.spawned, ==, 172800);
    g_assert_cmpuint(survey.alive, ==, 6);
    g_assert_cmpfloat_with_epsilon(survey.min[1], 0.123, 1e-4);
    g_assert_cmpfloat_with_epsilon(survey.max[1], 2.623, 1e-4);
}

static void test_hitch_is_cut_short(void)
{
    g_autoptr(GessoSimulation) simulation = test_start_emitter("", "<spawn/><lifetime/>");
    const double frames[] = {3600, INFINITY, NAN, -1};
    for (size_t i = 0; i < G_N_ELEMENTS(frames); i++)
        gesso_simulation_advance(simulation, frames[i]);
    g_assert_cmpfloat(gesso_simulation_get_time(simulation), ==, 2 * GESSO_LONGEST_ADVANCE);
}

static void test_stopped_system_dies_out(void)
{
    g_autoptr(GessoSimulation) simulation = test_start_emitter("", "<spawn rate='10'/><lifetime/>");
    gesso_simulation_run_to(simulation, 1);
    gesso_simulation_stop(simulation);
    g_assert_cmpuint(test_survey_at(simulation, 1.95, 0).alive, ==, 1);
    g_assert_false(gesso_simulation_is_finished(simulation));
    g_assert_cmpuint(test_survey_at(simulation, 2.01, 0).spawned, ==, 10);
    g_assert_true(gesso_simulation_is_finished(simulation));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/particle-formulas/parabola", test_parabola);
    g_test_add_func("/particle-formulas/spike", test_a_spike_within_a_step_gives_its_area);
    g_test_add_func("/particle-formulas/fractions", test_fractions_of_counts_add_up);
    g_test_add_func("/particle-formulas/forces-over-life", test_forces_over_life);
    g_test_add_func("/particle-formulas/rotation-over-life", test_rotation_over_life);
    g_test_add_func("/particle-formulas/drag-with-gravity", test_drag_with_gravity);
    g_test_add_func("/particle-formulas/births-spread-over-the-step", test_births_spread_over_the_step);
    g_test_add_func("/particle-formulas/rate-follows-its-curve", test_rate_follows_its_curve);
    g_test_add_func("/particle-formulas/bursts-keep-their-times", test_bursts_keep_their_times);
    g_test_add_func("/particle-formulas/burst-shows-at-time-zero", test_burst_shows_at_time_zero);
    g_test_add_func("/particle-formulas/loops-shorter-than-a-step", test_loops_shorter_than_a_step);
    g_test_add_func("/particle-formulas/warm-up-is-time-already-run", test_warm_up_is_time_already_run);
    g_test_add_func("/particle-formulas/capacity-is-filled-and-never-passed", test_capacity_is_filled_and_never_passed);
    g_test_add_func("/particle-formulas/cone-is-even", test_cone_is_even);
    g_test_add_func("/particle-formulas/baked-curves-match-their-keys", test_baked_curves_match_their_keys);
    g_test_add_func("/particle-formulas/colour-range-is-one-draw", test_colour_range_is_one_draw);
    g_test_add_func("/particle-formulas/initial-values-are-read-at-birth", test_initial_values_are_read_at_birth);
    g_test_add_func("/particle-formulas/furthest-lod-counts", test_furthest_lod_counts);
    g_test_add_func("/particle-formulas/long-run-stays-exact", test_long_run_stays_exact);
    g_test_add_func("/particle-formulas/hitch-is-cut-short", test_hitch_is_cut_short);
    g_test_add_func("/particle-formulas/stopped-system-dies-out", test_stopped_system_dies_out);
    return test_run();
}
