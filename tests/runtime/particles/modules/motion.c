#include "tests/runtime/particles/modules/trial.h"

static GessoPose slide_along_x(double time, void *data)
{
    return (GessoPose){.position = {(float)(4 * time)}};
}

static void test_radial(void)
{
    g_autoptr(GessoSimulation) away =
        trial_start(ONE "<location value='4 4 0'/><velocity-radial speed='5' centre='1 0 0'/>");
    assert_at(trial_locate(away, 1), 7, 8, 0, 1e-3);

    g_autoptr(GessoSimulation) any_way = trial_start(MANY "<velocity-radial speed='2'/>");
    const Shot shot = trial_shoot(any_way, 1);
    assert_near(SHARE(shot, fabsf(glms_vec3_norm(p) - 2) < 1e-3), 1, 1e-9);
    assert_near(SHARE(shot, p.z > 1), 0.25, 0.015);
}

static void test_inherit(void)
{
    g_autoptr(GessoSimulation) simulation =
        trial_start_with("", "<burst count='1' time='1'/><velocity-inherit share='0.25'/>",
                         &(GessoSimulationOptions){.pose = slide_along_x});
    assert_at(trial_locate(simulation, 3), 4 + 2, 0, 0, 1e-3);

    g_autoptr(GessoSimulation) local =
        trial_start_with("space='local'", "<burst count='1' time='1'/><velocity-inherit/>",
                         &(GessoSimulationOptions){.pose = slide_along_x});
    assert_at(trial_locate(local, 3), 12, 0, 0, 1e-3);
}

static void test_over_life(void)
{
    g_autoptr(GessoSimulation) simulation =
        trial_start(ONE "<lifetime seconds='2'/><velocity value='4 0 0'/><sprite facing='velocity'/>"
                        "<velocity-over-life scale='0: 1; 1: 0' value='0: 0 0 0; 1: 0 6 0'/>");
    const Shot shot = trial_shoot(simulation, 1);
    assert_at(shot_get_position(shot, 0), 3, 1.5, 0, 1e-3);
    assert_at(shot_get_direction(shot, 0), 2, 3, 0, 1e-2);
}

static void test_limit(void)
{
    g_autoptr(GessoSimulation) simulation = trial_start(ONE GRAVITY "<velocity-limit speed='5'/>");
    assert_at(trial_locate(simulation, 0.5), 0, -1.25, 0, 1e-3);
    assert_at(trial_locate(simulation, 2.5), 0, -11.25, 0, 1e-3);
}

static void test_orbit(void)
{
    g_autoptr(GessoSimulation) simulation =
        trial_start(ONE "<lifetime seconds='4'/><velocity value='0 0 1'/><sprite facing='velocity'/>"
                        "<orbit radius='2' speed='60' phase='30' axis='0 0 1' spiral='true' end-radius='6'/>");
    const Shot shot = trial_shoot(simulation, 1);
    assert_at(shot_get_position(shot, 0), 0, 3, 1, 1e-3);
    assert_at(shot_get_direction(shot, 0), -G_PI, 1, 1, 1e-2);
}

static void test_vortex(void)
{
    g_autoptr(GessoSimulation) driven =
        trial_start(ONE "<location value='1000 0 5'/><vortex strength='2' pull='0' axis='0 0 1'/>");
    assert_at(trial_locate(driven, 1), 1000, 1, 5, 1e-2);

    /* A pull of v² / r holds a circle. */
    g_autoptr(GessoSimulation) held =
        trial_start(ONE "<location value='2 0 0'/><velocity value='0 1 4'/><vortex strength='0' pull='8'/>");
    assert_at(trial_locate(held, 5), 2 * cos(10), 5, 2 * sin(10), 1e-2);
}

static void test_attractor_fades(void)
{
    g_autoptr(GessoSimulation) near =
        trial_start(ONE "<location value='750 0 0'/><attract-point strength='-8' radius='1000'/>");
    assert_at(trial_locate(near, 1), 751, 0, 0, 1e-2);
    g_autoptr(GessoSimulation) far = trial_start(ONE "<location value='3 0 0'/><attract-point radius='2'/>");
    assert_at(trial_locate(far, 1), 3, 0, 0, 1e-6);
}

/* Particles that fall through the middle again and again never climb above where they began. */
static void test_attractor_keeps_energy(void)
{
    g_autoptr(GessoSimulation) simulation =
        trial_start("<burst count='200'/><location-sphere radius='0 .. 1' surface='true'/>"
                    "<attract-point strength='30'/>");
    for (int tick = 1; tick < 100; tick++) {
        const Shot shot = trial_shoot(simulation, tick * 0.2);
        assert_near(SHARE(shot, glms_vec3_norm(p) < 1.15), 1, 1e-9);
    }
}

static void test_attractor_kills_the_fastest(void)
{
    g_autoptr(GessoSimulation) simulation =
        trial_start(ONE "<location value='-10 0.3 0'/><velocity value='999 0 0'/>"
                        "<attract-point strength='0' kill-radius='0.5'/><event on='death'/>");
    gesso_simulation_run_to(simulation, 0.1);
    size_t count = 0;
    const GessoSimulationEvent *events = gesso_simulation_get_events(simulation, &count);
    g_assert_cmpuint(count, ==, 1);
    assert_at(gesso_vec3_load(events[0].position), -0.4, 0.3, 0, 1e-2);
}

static void test_line(void)
{
    g_autoptr(GessoSimulation) beside =
        trial_start(ONE "<location value='1 9 0'/><attract-line strength='2' start='0 0 0' end='4 0 0'/>");
    assert_at(trial_locate(beside, 1), 1, 8, 0, 1e-3);
    g_autoptr(GessoSimulation) beyond =
        trial_start(ONE "<location value='7 4 0'/><attract-line strength='2' start='0 0 0' end='4 0 0'/>");
    assert_at(trial_locate(beyond, 1), 6.4, 3.2, 0, 1e-3);
}

static GessoSimulation *start_chase(const char *chasers, const char *targets)
{
    g_autofree char *first = trial_emitter("Chasers", "", chasers);
    g_autofree char *second = trial_emitter("Targets", "", targets);
    g_autofree char *body = g_strconcat(first, second, NULL);
    return trial_start_system(body, NULL);
}

static void test_sibling_attractor_finds_the_nearest(void)
{
    g_autoptr(GessoSimulation) simulation =
        start_chase("<burst count='100'/><location value='990 0 0'/><drag strength='2'/><attract-emitter "
                    "emitter='Targets' strength='10'/>",
                    "<burst count='24'/><location-ring radius='1000' points='24'/>");
    const Shot shot = trial_shoot(simulation, 15);
    assert_near(SHARE(shot, glms_vec3_distance(p, gesso_vec3(1000, 0, 0)) < 0.05), 1, 1e-9);
}

static void test_sibling_attractor_kills_and_lets_go(void)
{
    const char *chasers = "<burst count='50'/><location value='2 0 0'/><attract-emitter emitter='Targets' strength='4' "
                          "kill-radius='0.1'/>";
    g_autoptr(GessoSimulation) caught = start_chase(chasers, ONE);
    g_assert_cmpuint(trial_shoot(caught, 0.95).count, ==, 50);
    g_assert_cmpuint(trial_shoot(caught, 1).count, ==, 0);

    g_autoptr(GessoSimulation) freed = start_chase(chasers, ONE "<lifetime seconds='0.49'/>");
    assert_at(shot_get_position(trial_shoot(freed, 2.5), 0), 1.5 - 2 * 2, 0, 0, 0.1);
}

/* The velocity that a flow gives a particle at the moment of its birth. */
static vec3s probe_flow(const char *attributes, vec3s point, double time)
{
    g_autofree char *modules =
        g_strdup_printf("<burst count='1' time='%g'/><location value='%.6f %.6f %.6f'/><sprite facing='velocity'/>"
                        "<curl-noise acts-as='flow' strength='1' %s/>",
                        time, point.x, point.y, point.z, attributes);
    g_autoptr(GessoSimulation) simulation = trial_start(modules);
    return shot_get_direction(trial_shoot(simulation, time), 0);
}

static void test_curl_noise_has_no_divergence(void)
{
    double divergence = 0;
    double stretching = 0;
    for (int i = 0; i < 30; i++) {
        const vec3s point = gesso_vec3(i * 0.71f, i * -0.37f, i * 1.13f);
        double sum = 0;
        for (int axis = 0; axis < 3; axis++) {
            vec3s step = {0};
            step.raw[axis] = 0.02f;
            const double change = probe_flow("octaves='2'", glms_vec3_add(point, step), 0).raw[axis] -
                                  probe_flow("octaves='2'", glms_vec3_sub(point, step), 0).raw[axis];
            sum += change;
            stretching += fabs(change);
        }
        divergence += fabs(sum);
    }
    g_assert_cmpfloat(divergence, <, 0.02 * stretching);
}

static void test_curl_noise_is_as_strong_every_way(void)
{
    g_autoptr(GessoSimulation) simulation =
        trial_start(MANY "<location-box size='60 60 60'/><sprite facing='velocity'/>"
                         "<curl-noise acts-as='flow' strength='3' octaves='3'/>");
    const Shot shot = trial_shoot(simulation, 0);
    vec3s mean = {0};
    vec3s squares = {0};
    for (size_t i = 0; i < shot.count; i++) {
        const vec3s flow = shot_get_direction(shot, i);
        mean = gesso_vec3_add_scaled(mean, flow, 1.0f / shot.count);
        squares = gesso_vec3_add_scaled(squares, glms_vec3_mul(flow, flow), 1.0f / shot.count);
    }
    assert_at(mean, 0, 0, 0, 0.06);
    assert_at(squares, 3, 3, 3, 0.45);
}

static void test_curl_noise_changes_smoothly(void)
{
    const vec3s point = gesso_vec3(1, 2, 3);
    const vec3s first = probe_flow("speed='1'", point, 0);
    g_assert_cmpfloat(glms_vec3_distance(first, probe_flow("speed='1'", point, 0.05)), <, 0.25);
    g_assert_cmpfloat(glms_vec3_distance(first, probe_flow("speed='1'", point, 1.5)), >, 0.25);
    g_assert_cmpfloat(glms_vec3_distance(first, probe_flow("speed='0'", point, 1.5)), <, 2e-3);
}

static void test_curl_noise_as_a_force(void)
{
    const vec3s flow = probe_flow("speed='0' scale='10000'", gesso_vec3(1, 2, 3), 0);
    g_autoptr(GessoSimulation) simulation =
        trial_start(ONE "<location value='1 2 3'/><curl-noise strength='2' speed='0' scale='10000'/>");
    assert_at(trial_locate(simulation, 1), 1 + flow.x, 2 + flow.y, 3 + flow.z, 5e-3);
}

void add_motion_tests(void)
{
    g_test_add_func("/velocity/radial", test_radial);
    g_test_add_func("/velocity/inherit", test_inherit);
    g_test_add_func("/velocity/over-life", test_over_life);
    g_test_add_func("/velocity/limit", test_limit);
    g_test_add_func("/force/orbit", test_orbit);
    g_test_add_func("/force/vortex", test_vortex);
    g_test_add_func("/force/attractor-fades", test_attractor_fades);
    g_test_add_func("/force/attractor-keeps-energy", test_attractor_keeps_energy);
    g_test_add_func("/force/attractor-kills-the-fastest", test_attractor_kills_the_fastest);
    g_test_add_func("/force/line", test_line);
    g_test_add_func("/force/sibling-attractor-finds-the-nearest", test_sibling_attractor_finds_the_nearest);
    g_test_add_func("/force/sibling-attractor-kills-and-lets-go", test_sibling_attractor_kills_and_lets_go);
    g_test_add_func("/force/curl-noise-has-no-divergence", test_curl_noise_has_no_divergence);
    g_test_add_func("/force/curl-noise-is-as-strong-every-way", test_curl_noise_is_as_strong_every_way);
    g_test_add_func("/force/curl-noise-changes-smoothly", test_curl_noise_changes_smoothly);
    g_test_add_func("/force/curl-noise-as-a-force", test_curl_noise_as_a_force);
}
