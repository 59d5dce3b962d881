/* Systems that move, and events between emitters. */
#include "tests/runtime/particles/running.h"

#include <math.h>

static const GessoPose quarter_turn = {{10, 0, 0}, {0, 0, (float)M_SQRT1_2, (float)M_SQRT1_2}}; /* Takes X to Y. */

static void fly(GessoSimulation *simulation, double speed, int frames, int frame_rate)
{
    for (int frame = 0; frame < frames; frame++) {
        const double time = gesso_simulation_get_time(simulation) + 1.0 / frame_rate;
        gesso_simulation_move(simulation, (GessoPose){.position = {(float)(speed * time)}});
        gesso_simulation_advance(simulation, 1.0 / frame_rate);
    }
}

static void test_fast_trail_is_even(void)
{
    const char *spawners[] = {"<spawn rate='600'/>", "<spawn-distance rate='2'/>"};
    const int frame_rates[] = {15, 50, 60, 144};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(frame_rates); i++) {
        g_autoptr(GessoSimulation) simulation = test_start_emitter("duration='0.37' capacity='9999'", spawners[i % 2]);
        gesso_simulation_run_to(simulation, 0);
        fly(simulation, 300, frame_rates[i / 2], frame_rates[i / 2]);
        g_autoptr(GArray) records = test_list_records(simulation, 0);
        g_assert_cmpfloat_with_epsilon(records->len, 600, 1.5);
        for (guint j = 0; j < records->len; j++)
            g_assert_cmpfloat_with_epsilon(test_get_record(records, j)->base.position[0], 0.5 * (j + 1), 0.002);
    }
}

static void test_teleport_leaves_no_trail(void)
{
    g_autoptr(GessoSimulation) simulation =
        test_start_emitter("capacity='9999'", "<spawn rate='1000'/><spawn-distance/>");
    test_play(simulation, 0.11, 100);
    gesso_simulation_teleport(simulation, (GessoPose){.position = {500}});
    test_play(simulation, 0.09, 100);
    g_autoptr(GArray) records = test_list_records(simulation, 0);
    g_assert_cmpuint(records->len, ==, 200);
    for (guint i = 0; i < records->len; i++)
        g_assert_cmpfloat(test_get_record(records, i)->base.position[0], ==, i < 116 ? 0 : 500);
}

static void test_local_particles_go_with_the_system(void)
{
    const char *modules =
        "<burst count='1'/><lifetime seconds='1.9'/><velocity-cone speed='2' angle='0' direction='1 0 0'/>"
        "<sprite facing='velocity'/>";
    g_autoptr(GessoSimulation) world = test_start_emitter("", modules);
    g_autoptr(GessoSimulation) local = test_start_emitter("space='local'", modules);
    g_autoptr(GessoSimulation) placed = test_start_emitter("", modules);
    gesso_simulation_run_to(world, 0.5);
    gesso_simulation_run_to(local, 0.5);
    gesso_simulation_move(world, quarter_turn);
    gesso_simulation_move(local, quarter_turn);
    gesso_simulation_move(placed, quarter_turn);
    GessoParticleSurvey survey = test_survey_at(world, 1.005, 0);
    test_assert_near3(survey.centroid, 2.01, 0, 0, 1e-4);
    survey = test_survey_at(local, 1.005, 0);
    test_assert_near3(survey.centroid, 10, 2.01, 0, 1e-4);
    survey = test_survey_at(placed, 1.005, 0);
    test_assert_near3(survey.centroid, 10, 2.01, 0, 1e-4);
    g_autoptr(GArray) records = test_list_records(local, 0);
    g_assert_cmpfloat(test_from_half(test_get_record(records, 0)->direction[1]), ==, 2);
}

/* The listener comes first in the file, and its own time is long over. */
static void test_event_gives_place_time_and_velocity(void)
{
    const char *spaces[] = {"world", "local"};
    for (int i = 0; i < 4; i++) {
        g_autofree char *content = g_strdup_printf(
            "<emitter duration='0.1' loop='false' space='%s'><spawn-on-event event='pop' count='3' inherit='0.5'/>"
            "<lifetime seconds='5'/></emitter>"
            "<emitter loop='false' space='%s'><burst count='10'/><lifetime seconds='1.005'/>"
            "<velocity-cone speed='60' angle='0' direction='1 0 0'/><event name='pop'/></emitter>",
            spaces[i % 2], spaces[i / 2]);
        g_autoptr(GessoSimulation) simulation = test_start_particles(content, NULL);
        gesso_simulation_teleport(simulation, quarter_turn);
        g_assert_cmpuint(test_survey_at(simulation, 1.004, 0).alive, ==, 0);

        size_t count = 0;
        const GessoSimulationEvent *events = gesso_simulation_get_events(simulation, &count);
        g_assert_cmpuint(count, ==, 10);
        g_assert_cmpstr(events[9].name, ==, "pop");
        g_assert_cmpuint(events[9].emitter, ==, 1);
        g_assert_cmpfloat_with_epsilon(events[9].time, 1.005, 1e-5);
        test_assert_near3(events[9].position, 10, 60.3, 0, 1e-3);
        test_assert_near3(events[9].velocity, 0, 60, 0, 1e-3);

        const GessoParticleSurvey survey = test_survey_at(simulation, 1.015, -1);
        g_assert_cmpuint(survey.alive, ==, 30);
        test_assert_near3(survey.centroid, 10, 60.3 + 0.3, 0, 1e-3);
        g_assert_false(gesso_simulation_is_finished(simulation));
        gesso_simulation_run_to(simulation, 6.1);
        g_assert_true(gesso_simulation_is_finished(simulation));
    }
}

static void test_every_birth_and_death_is_one_event(void)
{
    g_autoptr(GessoSimulation) simulation =
        test_start_emitter("duration='20' loop='false'",
                           "<spawn rate='3000'/><lifetime seconds='0 .. 0.5'/><event name='born' on='spawn'/>"
                           "<event name='died'/><event name='some' chance='0.25'/>");
    gesso_simulation_run_to(simulation, 21);
    g_assert_cmpuint(gesso_simulation_count(simulation, 0).spawned, ==, 60000);
    g_assert_cmpuint(gesso_simulation_count_events(simulation, 0), ==, 60000);
    g_assert_cmpuint(gesso_simulation_count_events(simulation, 1), ==, 60000);
    g_assert_cmpfloat_with_epsilon(gesso_simulation_count_events(simulation, 2), 15000, 400);
    size_t count = 0;
    gesso_simulation_get_events(simulation, &count);
    g_assert_cmpuint(count, ==, GESSO_MAX_KEPT_EVENTS);
}

static void test_warm_up_events_reach_only_siblings(void)
{
    g_autoptr(GessoSimulation) simulation = test_start_particles(
        "<emitter warm-up='2.05'><spawn rate='10'/><lifetime seconds='1'/><event name='pop'/></emitter>"
        "<emitter><spawn-on-event event='pop'/><lifetime seconds='9'/></emitter>",
        NULL);
    g_assert_cmpuint(test_survey_at(simulation, 0, 1).alive, ==, 10);
    g_assert_cmpuint(gesso_simulation_count_events(simulation, 0), ==, 0);
}

static void test_hidden_emitter_is_not_drawn(void)
{
    g_autoptr(GessoSimulation) simulation = test_start_particles(
        "<emitter loop='false'><burst count='2'/></emitter><emitter enabled='false'><burst/></emitter>"
        "<emitter loop='false' blend='additive'><burst count='3'/><sprite/><sprite facing='velocity'/></emitter>",
        NULL);
    const GessoParticleFrame *frame =
        gesso_simulation_draw(simulation, &(GessoParticleView){.shown = (bool[]){false, true, true}});
    g_assert_cmpuint(frame->batch_count, ==, 2);
    g_assert_cmpuint(frame->size, ==, 3 * sizeof(GessoParticleRecord) + 3 * sizeof(GessoLongParticleRecord));
    g_assert_cmpuint(frame->batches[1].emitter, ==, 2);
    g_assert_cmpint(frame->batches[1].blend, ==, GESSO_PARTICLES_ADDITIVE);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/particle-journeys/fast-trail-is-even", test_fast_trail_is_even);
    g_test_add_func("/particle-journeys/teleport-leaves-no-trail", test_teleport_leaves_no_trail);
    g_test_add_func("/particle-journeys/local-particles-go-with-the-system", test_local_particles_go_with_the_system);
    g_test_add_func("/particle-journeys/event-gives-place-time-and-velocity", test_event_gives_place_time_and_velocity);
    g_test_add_func("/particle-journeys/every-birth-and-death-is-one-event", test_every_birth_and_death_is_one_event);
    g_test_add_func("/particle-journeys/warm-up-events-reach-only-siblings", test_warm_up_events_reach_only_siblings);
    g_test_add_func("/particle-journeys/hidden-emitter-is-not-drawn", test_hidden_emitter_is_not_drawn);
    return test_run();
}
