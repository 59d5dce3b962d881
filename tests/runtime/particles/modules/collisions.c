#include "tests/runtime/particles/modules/trial.h"

#define HITS "<event on='collision'/>"
#define DEATHS "<event on='death'/>"

typedef struct {
    size_t calls, segments;
} Tally;

/* A floor at y = 0, and walls with no thickness at x = -2 and 2. */
static void trace_room(const float *const from[3], const float *const to[3], size_t count, GessoParticleHit *hits,
                       void *data)
{
    static const struct {
        int axis;
        float sign, level;
    } faces[] = {{1, 1, 0}, {0, 1, -2}, {0, -1, -2}};
    Tally *tally = data;
    if (tally) {
        tally->calls++;
        tally->segments += count;
    }
    for (size_t i = 0; i < count; i++) {
        for (size_t face = 0; face < G_N_ELEMENTS(faces); face++) {
            const float start = from[faces[face].axis][i] * faces[face].sign - faces[face].level;
            const float end = to[faces[face].axis][i] * faces[face].sign - faces[face].level;
            if (start < 0 || end >= 0 || start / (start - end) >= hits[i].fraction)
                continue;
            hits[i] = (GessoParticleHit){.fraction = start / (start - end)};
            hits[i].normal[faces[face].axis] = faces[face].sign;
        }
    }
}

/* The plane and the world's floor are alike, but that a particle stays a millimetre off the world. */
static GessoSimulation *start_on_floor(const char *module, const char *settings, const char *others)
{
    g_autofree char *modules = g_strdup_printf("%s<%s %s/>", others, module, settings);
    return trial_start_with("", modules, &(GessoSimulationOptions){.trace = trace_room});
}

static const GessoSimulationEvent *run_for_events(GessoSimulation *simulation, double time, size_t *count)
{
    gesso_simulation_run_to(simulation, time);
    return gesso_simulation_get_events(simulation, count);
}

static void test_bounce_is_within_the_step(gconstpointer module)
{
    g_autoptr(GessoSimulation) simulation =
        start_on_floor(module, "bounce='0.5' friction='0.25' radius='0.1'",
                       ONE HITS "<location value='0 1.15 0'/><velocity value='0 -10 4'/>");
    size_t count = 0;
    const GessoSimulationEvent *events = run_for_events(simulation, 1.105, &count);
    g_assert_cmpuint(count, ==, 1);
    assert_near(events[0].time, 0.105, 2e-4);
    assert_at(gesso_vec3_load(events[0].position), 0, 0.1, 0.42, 2e-3);
    assert_at(gesso_vec3_load(events[0].normal), 0, 1, 0, 1e-6);
    assert_at(trial_locate(simulation, 1.105), 0, 5.1, 3.42, 3e-3);
}

static void test_full_bounce_keeps_its_height(gconstpointer module)
{
    g_autoptr(GessoSimulation) simulation =
        start_on_floor(module, "bounce='1'", ONE GRAVITY "<location value='0 1 0'/>");
    float highest = 0;
    for (int step = 0; step < 60; step++)
        highest = MAX(highest, trial_locate(simulation, 20 + step / 60.0).y);
    assert_near(highest, 1, 0.02);
}

static void test_comes_to_rest(gconstpointer module)
{
    g_autoptr(GessoSimulation) simulation = start_on_floor(
        module, "bounce='0.3 .. 0.7' friction='0.3' radius='0.05'",
        "<burst count='100'/><location value='-1 1 -1 .. 1 2 1'/><velocity value='0 0 -3 .. 0 3 3'/>" GRAVITY HITS);
    size_t count = 0;
    run_for_events(simulation, 8, &count);
    g_assert_cmpuint(count, >, 300);
    g_assert_cmpuint(count, <, 1000);
    const vec3s resting = shot_get_position(trial_shoot(simulation, 8), 0);
    for (int step = 1; step < 30; step++) {
        run_for_events(simulation, 8 + step / 60.0, &count);
        g_assert_cmpuint(count, ==, 0);
        const Shot shot = trial_shoot(simulation, 8 + step / 60.0);
        assert_near(SHARE(shot, fabsf(p.y - 0.05f) < 1.1e-3), 1, 1e-9);
        assert_at(shot_get_position(shot, 0), resting.x, resting.y, resting.z, 1e-5);
    }
}

static void test_being_pressed_down_is_one_collision(gconstpointer module)
{
    g_autoptr(GessoSimulation) simulation =
        start_on_floor(module, "", ONE HITS "<location value='0 1 0'/><velocity-over-life value='0 -3 1'/>");
    size_t count = 0;
    run_for_events(simulation, 2, &count);
    g_assert_cmpuint(count, ==, 1);
    assert_at(trial_locate(simulation, 2), 0, 0, 2, 2e-3);
}

/* It lands after a second, and does not bounce. */
static void test_resting_stops_the_spin(gconstpointer module)
{
    const char *dropped = ONE GRAVITY "<location value='0 5 0'/><rotation angle='20'/><rotation-rate speed='50'/>";
    g_autoptr(GessoSimulation) stopped = start_on_floor(module, "bounce='0'", dropped);
    const uint16_t rotation = shot_get(trial_shoot(stopped, 1.5), 0)->rotation;
    assert_near(rotation * 360.0 / 65536, 70, 1);
    for (int tick = 0; tick < 20; tick++)
        assert_near(shot_get(trial_shoot(stopped, 2 + tick * 0.0071), 0)->rotation, rotation, 1.5);

    g_autoptr(GessoSimulation) spinning = start_on_floor(module, "bounce='0' stops-spin='false'", dropped);
    assert_near(shot_get(trial_shoot(spinning, 3), 0)->rotation * 360.0 / 65536, 170, 0.05);
}

static void test_die_and_stick(gconstpointer module)
{
    const char *thrown = ONE GRAVITY DEATHS "<location value='0 5 0'/><velocity value='0 0 2'/>";
    g_autoptr(GessoSimulation) dying = start_on_floor(module, "response='die'", thrown);
    size_t count = 0;
    const GessoSimulationEvent *events = run_for_events(dying, 2, &count);
    g_assert_cmpuint(count, ==, 1);
    assert_at(gesso_vec3_load(events[0].position), 0, 0, 2, 3e-3);

    g_autoptr(GessoSimulation) sticking = start_on_floor(module, "response='stick'", thrown);
    assert_at(trial_locate(sticking, 3), 0, 0, 2, 3e-3);

    /* It lands at 1 s, 2 s and 2.5 s. */
    g_autoptr(GessoSimulation) tiring = start_on_floor(module, "bounce='0.5' bounces='2'", thrown);
    events = run_for_events(tiring, 4, &count);
    g_assert_cmpuint(count, ==, 1);
    assert_near(events[0].time, 2.5, 5e-3);
}

static GessoPose sink_on_its_side(double time, void *data)
{
    return (GessoPose){{0, (float)(3 - 2 * time), 0}, {0, 0, (float)G_SQRT2 / 2, (float)G_SQRT2 / 2}};
}

/* It falls at 8 m/s of its own and 2 m/s of the system's. */
static void test_local_space(gconstpointer module)
{
    g_autofree char *modules =
        g_strdup_printf(ONE "<velocity value='-8 0 0'/><%s bounce='0.5'/>", (const char *)module);
    g_autoptr(GessoSimulation) simulation = trial_start_with(
        "space='local'", modules, &(GessoSimulationOptions){.trace = trace_room, .pose = sink_on_its_side});
    assert_at(trial_locate(simulation, 1.3), 0, 5, 0, 5e-3);
}

/* With no friction it slides at g sin(a). */
static void test_slope(void)
{
    g_autoptr(GessoSimulation) simulation = trial_start(ONE GRAVITY HITS "<collide-plane normal='3 4 0'/>");
    size_t count = 0;
    run_for_events(simulation, 2, &count);
    g_assert_cmpuint(count, ==, 0);
    assert_at(trial_locate(simulation, 2), 12 * 0.8, -12 * 0.6, 0, 1e-2);
}

static void trace_slope(const float *const from[3], const float *const to[3], size_t count, GessoParticleHit *hits,
                        void *data)
{
    for (size_t i = 0; i < count; i++) {
        const float start = 0.6f * from[0][i] + 0.8f * from[1][i];
        const float end = 0.6f * to[0][i] + 0.8f * to[1][i];
        if (start >= 0 && end < 0)
            hits[i] = (GessoParticleHit){start / (start - end), {0.6f, 0.8f, 0}};
    }
}

static void test_slides_down_the_world_without_jitter(void)
{
    g_autoptr(GessoSimulation) simulation =
        trial_start_with("", ONE GRAVITY HITS "<location value='0 1 0'/><collide-world bounce='0' radius='0.2'/>",
                         &(GessoSimulationOptions){.trace = trace_slope});
    size_t count = 0;
    run_for_events(simulation, 1, &count);
    g_assert_cmpuint(count, ==, 1);
    for (int step = 0; step < 120; step++) {
        const double time = 1 + step / 60.0;
        const vec3s position = trial_locate(simulation, time);
        assert_near(0.6 * position.x + 0.8 * position.y, 0.2, 2e-3);
        assert_near(0.8 * position.x - 0.6 * position.y, 3 * time * time - 0.6, 1e-2);
    }
}

static void test_born_in_the_ground(void)
{
    g_autoptr(GessoSimulation) simulation =
        trial_start(ONE "<velocity value='0 1 0'/><collide-plane radius='0.5' response='die'/>");
    assert_at(trial_locate(simulation, 1), 0, 1.5, 0, 1e-3);
}

static void test_nothing_leaves_the_room(void)
{
    Tally tally = {0};
    g_autoptr(GessoSimulation) simulation =
        trial_start_with("",
                         "<burst count='1000'/><location value='0 1 0'/><velocity-radial speed='1 .. 400'/>" GRAVITY
                         "<collide-world bounce='0 .. 0.9'/>",
                         &(GessoSimulationOptions){.trace = trace_room, .data = &tally, .threads = 1});
    for (int tick = 1; tick <= 30; tick++) {
        const Shot shot = trial_shoot(simulation, tick * 0.1);
        assert_near(SHARE(shot, p.y >= 0 && fabsf(p.x) <= 2), 1, 1e-9);
    }
    g_assert_cmpuint(tally.segments / tally.calls, >, 100);
}

static void assert_dies_at(const char *modules, float x, float y)
{
    g_autofree char *all = g_strconcat(ONE DEATHS, modules, NULL);
    g_autoptr(GessoSimulation) simulation = trial_start(all);
    size_t count = 0;
    const GessoSimulationEvent *events = run_for_events(simulation, 2, &count);
    g_assert_cmpuint(count, ==, 1);
    assert_at(gesso_vec3_load(events[0].position), x, y, 0, 2e-3);
}

static void test_kills(void)
{
    assert_dies_at("<velocity value='1 -7 0'/><kill-height height='-3.5'/>", 0.5f, -3.5f);
    assert_dies_at("<velocity value='1 7 0'/><kill-height height='3.5' side='above'/>", 0.5f, 3.5f);
    assert_dies_at("<velocity value='7 1 0'/><kill-box size='5 4 4' centre='1 0 0'/>", 3.5f, 0.5f);
    assert_dies_at("<location value='9 0 0'/><kill-box/>", 9, 0);
    assert_dies_at("<velocity value='500 0 0'/><kill-box size='0.1 1 1' centre='5 0 0' side='inside'/>", 4.95f, 0);

    g_autoptr(GessoSimulation) passing =
        trial_start(ONE "<velocity value='9 0 0'/><kill-box size='1 1 1' centre='5 1 0' side='inside'/>");
    g_assert_cmpuint(trial_shoot(passing, 2).count, ==, 1);
}

static void test_kill_box_goes_with_the_system(void)
{
    g_autoptr(GessoSimulation) simulation =
        trial_start_with("", ONE "<kill-box size='4 1 1'/>", &(GessoSimulationOptions){.pose = sink_on_its_side});
    g_assert_cmpuint(trial_shoot(simulation, 0.95).count, ==, 1);
    g_assert_cmpuint(trial_shoot(simulation, 1.05).count, ==, 0);
}

static void add_for_both(const char *name, GTestDataFunc test)
{
    static const char *const modules[] = {"collide-plane", "collide-world"};
    for (size_t i = 0; i < G_N_ELEMENTS(modules); i++) {
        g_autofree char *path = g_strdup_printf("/%s/%s", modules[i], name);
        g_test_add_data_func(path, modules[i], test);
    }
}

void add_collision_tests(void)
{
    add_for_both("bounce-is-within-the-step", test_bounce_is_within_the_step);
    add_for_both("full-bounce-keeps-its-height", test_full_bounce_keeps_its_height);
    add_for_both("comes-to-rest", test_comes_to_rest);
    add_for_both("being-pressed-down-is-one-collision", test_being_pressed_down_is_one_collision);
    add_for_both("resting-stops-the-spin", test_resting_stops_the_spin);
    add_for_both("die-and-stick", test_die_and_stick);
    add_for_both("local-space", test_local_space);
    g_test_add_func("/collide-plane/slope", test_slope);
    g_test_add_func("/collide-plane/born-in-the-ground", test_born_in_the_ground);
    g_test_add_func("/collide-world/slides-without-jitter", test_slides_down_the_world_without_jitter);
    g_test_add_func("/collide-world/nothing-leaves-the-room", test_nothing_leaves_the_room);
    g_test_add_func("/kill/where-they-cross", test_kills);
    g_test_add_func("/kill/box-goes-with-the-system", test_kill_box_goes_with_the_system);
}
