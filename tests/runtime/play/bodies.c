#include "tests/runtime/play/levels.h"

static const char *const kinds[] = {"sphere", "box", "ramp"};

static void run(GessoPhysics *physics, double seconds)
{
    for (long i = lround(seconds * GESSO_STEPS_A_SECOND); i > 0; i--)
        gesso_physics_step(physics);
}

static GArray *list_bodies(const GessoPhysics *physics)
{
    GArray *states = g_array_new(FALSE, FALSE, sizeof(GessoBodyState));
    gesso_physics_list_bodies(physics, states);
    return states;
}

static GessoBodyState get_body(const GessoPhysics *physics, guint index)
{
    g_autoptr(GArray) states = list_bodies(physics);
    g_assert_cmpuint(index, <, states->len);
    return g_array_index(states, GessoBodyState, index);
}

static vec3s locate(const GessoPhysics *physics, guint index)
{
    const GessoBodyState body = get_body(physics, index);
    return (vec3s){{body.world[12], body.world[13], body.world[14]}};
}

static GessoPhysics *start(GessoGeometry *geometry)
{
    g_autoptr(GessoFindings) findings = gesso_findings_new();
    GessoPhysics *physics = gesso_physics_new(geometry, findings);
    assert_no_findings(findings);
    gesso_geometry_unref(geometry);
    return physics;
}

static void test_free_fall(void)
{
    g_autoptr(GessoPhysics) physics = start(make_geometry("<sphere position='0 100 0' mass='3' velocity='2 5 0'/>"));
    run(physics, 2);
    g_assert_cmpfloat_with_epsilon(locate(physics, 0).x, 4, 1e-4);
    g_assert_cmpfloat_with_epsilon(locate(physics, 0).y, 100 + 5 * 2 - 9.81 * 4 / 2, 0.1);
    g_assert_cmpfloat_with_epsilon(get_body(physics, 0).velocity.y, 5 - 9.81 * 2, 1e-4);
}

static void test_rest(void)
{
    static const char *const floors[] = {FLOOR, "<model file='a.obj' scale='40 1 40'/>",
                                         "<model file='a.obj' scale='40 1 40' rotation='180 0 0'/>"};
    for (size_t i = 0; i < G_N_ELEMENTS(floors); i++) {
        g_autoptr(GessoPhysics) physics = start(make_geometry(
            "%s<sphere position='0 5 0' radius='0.25' mass='1'/><box position='3 2 0' size='1 0.6 2' mass='1e6'/>"
            "<ramp position='-5 1 0' size='2 1 2' mass='1e-9'/><box position='0 2 5' rotation='20 30 10' mass='5'/>",
            floors[i]));
        run(physics, 6);
        const float heights[] = {0.25F, 0.3F, 0.5F, 0.5F};
        for (guint k = 0; k < G_N_ELEMENTS(heights); k++) {
            g_assert_cmpfloat_with_epsilon(locate(physics, k).y, heights[k], 0.003);
            g_assert_true(get_body(physics, k).is_asleep);
        }
    }
}

static void test_stack_stands(void)
{
    g_autoptr(GString) crates = g_string_new(NULL);
    for (int i = 0; i < 5; i++)
        g_string_append_printf(crates, "<box position='0 %g 0' rotation='0 %d 0' mass='10'/>", 0.5 + i * 1.01, i * 7);
    g_autoptr(GessoPhysics) physics = start(make_geometry(FLOOR "%s", crates->str));
    run(physics, 6);
    g_assert_cmpfloat(glms_vec3_distance(locate(physics, 4), (vec3s){{0, 4.5F, 0}}), <, 0.03);
    g_assert_true(get_body(physics, 4).is_asleep);
}

/* v² / 2μg, over the seams of tiles and of triangles alike. */
static void test_sliding(void)
{
    g_autoptr(GString) tiles = g_string_new(NULL);
    for (int i = 0; i < 12; i++)
        g_string_append_printf(tiles, "<box position='%d -0.5 0' size='1 1 4'/>", i);
    const char *const floors[] = {tiles->str, "<model file='a.obj' scale='24 1 4'/>"};
    for (size_t i = 0; i < G_N_ELEMENTS(floors); i++) {
        g_autoptr(GessoPhysics) physics =
            start(make_geometry("%s<box position='0 0.2 0' size='0.8 0.4 0.8' mass='5' velocity='9 0 0'/>"
                                "<sphere position='0 0.25 1.3' radius='0.25' mass='1' velocity='6 0 0'/>",
                                floors[i]));
        for (int step = 0; step < 120; step++) {
            gesso_physics_step(physics);
            g_assert_cmpfloat_with_epsilon(locate(physics, 0).y, 0.2, 0.005);
            g_assert_cmpfloat_with_epsilon(locate(physics, 1).y, 0.25, 0.005);
        }
        g_assert_cmpfloat_with_epsilon(locate(physics, 0).x, 81 / (2 * 0.6 * 9.81), 0.25);
    }
}

static double measure_travel(const GessoPhysics *physics, guint index)
{
    return glms_vec3_distance(locate(physics, index), get_body(physics, index).entity->position);
}

/* A crate and a ball on a slope that faces `bearing`, and what each has travelled in 2 s. */
static void check_slope(int bearing, double degrees)
{
    const double angle = degrees * G_PI / 180;
    g_autoptr(GessoPhysics) physics = start(
        make_geometry("<group rotation='0 %d 0'><group rotation='%g 0 0'><box position='0 -0.5 0' size='10 1 60'/>"
                      "<box position='0 0.25 0' size='1 0.5 1' mass='1'/>"
                      "<sphere position='3 0.5 0' radius='0.5' mass='1'/></group></group>",
                      bearing, degrees));
    run(physics, 2);
    const double slid = 2 * 9.81 * MAX(sin(angle) - 0.6 * cos(angle), 0);
    const double rolled = 2 * 9.81 * MAX(sin(angle) - 0.04 * cos(angle), 0) * 5 / 7;
    g_assert_cmpfloat_with_epsilon(measure_travel(physics, 0), slid, 0.002 + slid / 50);
    g_assert_cmpfloat_with_epsilon(measure_travel(physics, 1), rolled, 0.002 + rolled / 50);
}

static void test_friction_in_any_direction(void)
{
    for (int bearing = 0; bearing < 180; bearing += 15) {
        const double slopes[] = {2, 3, 30, 32, 35};
        for (size_t i = 0; i < G_N_ELEMENTS(slopes); i++)
            check_slope(bearing, slopes[i]);
        const double x = cos(bearing * G_PI / 180);
        const double z = sin(bearing * G_PI / 180);
        g_autoptr(GessoPhysics) physics =
            start(make_geometry(FLOOR "<box position='0 0.25 0' size='1 0.5 1' mass='1' velocity='%g 0 %g'/>"
                                      "<sphere position='0 0.5 -9' radius='0.5' mass='1' velocity='%g 0 %g'/>",
                                6 * x, 6 * z, 2 * x, 2 * z));
        run(physics, 2);
        g_assert_cmpfloat_with_epsilon(locate(physics, 0).x, x * 36 / (2 * 0.6 * 9.81), 0.04);
        g_assert_cmpfloat_with_epsilon(locate(physics, 0).z, z * 36 / (2 * 0.6 * 9.81), 0.04);
        g_assert_cmpfloat_with_epsilon(glms_vec3_norm(get_body(physics, 1).velocity), (2 - 0.04 * 9.81 * 2) * 5 / 7,
                                       0.02);
    }
}

static void test_heavy_rests_on_light(void)
{
    const double piles[][3] = {{1, 1, 50}, {1, 500, 1}, {20, 1000, 1e5}, {0.001, 0.001, 1e6}};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(piles); i++) {
        const double *masses = piles[i / 2];
        g_autoptr(GessoPhysics) physics =
            start(make_geometry(FLOOR "<box position='0 0.5 0' mass='%g'/><box position='0 1.5 0' mass='%g'/>"
                                      "<box position='0.1 %g 0' mass='%g'/>",
                                masses[0], masses[1], i % 2 ? 2.8 : 2.5, masses[2]));
        run(physics, 4);
        g_assert_cmpfloat(glms_vec3_distance(locate(physics, 2), (vec3s){{0.1F, 2.5F, 0}}), <, 0.03);
        for (guint k = 0; k < 3; k++)
            g_assert_true(get_body(physics, k).is_asleep);
    }
}

static void test_load_lends_no_momentum(void)
{
    g_autoptr(GessoPhysics) physics =
        start(make_geometry(FLOOR "<sphere position='0 1 0' radius='1' mass='1e4'/>"
                                  "<sphere position='-3 0.1 0' radius='0.1' mass='0.5' velocity='10 0 0'/>"));
    run(physics, 2);
    g_assert_cmpfloat(measure_travel(physics, 0), <, 0.02);
}

static void test_momentum(void)
{
    g_autoptr(GessoPhysics) physics = start(make_geometry("<sphere mass='2' velocity='900 0 0' radius='0.1'/>"
                                                          "<sphere position='20 0 0' mass='6' radius='0.1'/>"));
    run(physics, 0.1);
    const float first = get_body(physics, 0).velocity.x;
    const float second = get_body(physics, 1).velocity.x;
    g_assert_cmpfloat_with_epsilon(2 * first + 6 * second, 1800, 0.01);
    g_assert_cmpfloat_with_epsilon(second - first, 0.45 * 900, 1);
}

static double pick_between(GRand *random, double least, double most)
{
    return exp(g_rand_double_range(random, log(least), log(most)));
}

static void append_shot(GString *text, GRand *random, vec3s position, vec3s direction, double largest)
{
    const char *kind = kinds[g_rand_int_range(random, 0, 3)];
    const double speed = pick_between(random, 5, 1e6);
    const double mass = pick_between(random, 1e-6, 1e6);
    double size[3];
    int angles[3];
    for (int i = 0; i < 3; i++) {
        size[i] = pick_between(random, 0.004, largest);
        angles[i] = g_rand_int_range(random, 0, 360);
    }
    g_string_append_printf(text, "<%s position='%g %g %g' rotation='%d %d %d' mass='%g' velocity='%g %g %g' ", kind,
                           position.x, position.y, position.z, angles[0], angles[1], angles[2], mass,
                           direction.x * speed, direction.y * speed, direction.z * speed);
    if (kind == kinds[0])
        g_string_append_printf(text, "radius='%g'/>", size[0] / 2);
    else
        g_string_append_printf(text, "size='%g %g %g'/>", size[0], size[1], size[2]);
}

static vec3s pick_direction(GRand *random)
{
    vec3s direction;
    for (int i = 0; i < 3; i++)
        direction.raw[i] = (float)g_rand_double_range(random, -1, 1);
    return glms_vec3_normalize(direction);
}

/* A room 6 m across, of walls 1 mm thick or of sheets, with six bodies that fly about in it. */
static GessoGeometry *make_room(guint32 seed)
{
    static const char *const walls[][2] = {{"0 3 0", "0 0 0"},   {"0 -3 0", "0 0 0"}, {"3 0 0", "0 0 90"},
                                           {"-3 0 0", "0 0 90"}, {"0 0 3", "90 0 0"}, {"0 0 -3", "90 0 0"}};
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < 6; i++) {
        g_string_append_printf(text, "<%s position='%s' rotation='%s'/>",
                               seed % 2 ? "box size='6 0.001 6'" : "model file='a.obj' scale='6 1 6'", walls[i][0],
                               walls[i][1]);
        vec3s position = {0};
        position.raw[i / 2] = i % 2 ? 1.6F : -1.6F;
        append_shot(text, random, position, pick_direction(random), 1.2);
    }
    return make_geometry("%s", text->str);
}

/* Where a body's centre of mass is: a wedge's lies a sixth of its size below and behind its middle. */
static vec3s find_centre(const GessoBodyState *body)
{
    const vec3s size =
        body->entity->kind == GESSO_ENTITY_RAMP ? gesso_entity_get_vector(body->entity, "size") : (vec3s){0};
    vec3s centre;
    for (int i = 0; i < 3; i++)
        centre.raw[i] = body->world[12 + i] - body->world[4 + i] * size.y / 6 + body->world[8 + i] * size.z / 6;
    return centre;
}

static void test_nothing_leaves_a_room(void)
{
    for (guint32 seed = 0; seed < (g_test_thorough() ? 3000 : 60); seed++) {
        g_autoptr(GessoPhysics) physics = start(make_room(seed));
        run(physics, 1.5);
        for (guint i = 0; i < 6; i++) {
            const GessoBodyState body = get_body(physics, i);
            if (!(glms_vec3_max(glms_vec3_abs(find_centre(&body))) < 3))
                g_error("with seed %u, body %u is out", seed, i);
        }
    }
}

static void test_nothing_passes_a_body(void)
{
    for (guint32 seed = 0; seed < (g_test_thorough() ? 20000 : 200); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(GString) shot = g_string_new(NULL);
        append_shot(shot, random, (vec3s){{-2, 0, 0}}, (vec3s){{1, 0, 0}}, 0.5);
        g_autoptr(GessoPhysics) physics =
            start(make_geometry("%s<box size='0.002 60 60' mass='1e6' velocity='%g 0 0'/>", shot->str,
                                seed % 2 ? 0 : -pick_between(random, 1, 1e5)));
        for (int step = 0; step < 4; step++) {
            gesso_physics_step(physics);
            const GessoBodyState body = get_body(physics, 0);
            const GessoBodyState plate = get_body(physics, 1);
            const vec3s apart = glms_vec3_sub(find_centre(&body), find_centre(&plate));
            const vec3s normal = {{plate.world[0], plate.world[1], plate.world[2]}};
            if (glms_vec3_norm(apart) > 25)
                break;
            if (glms_vec3_dot(apart, normal) > 0.005)
                g_error("with seed %u, it is through", seed);
        }
    }
}

static void test_crushed_ball_stays(void)
{
    g_autoptr(GessoPhysics) physics = start(
        make_geometry("<model file='a.obj' scale='40 1 40'/><sphere position='0.3 0.1 0.2' radius='0.1' mass='0.001'/>"
                      "<box position='0 3 0' size='4 1 4' mass='1e6' velocity='0 -50 0'/>"));
    for (int step = 0; step < 180; step++) {
        gesso_physics_step(physics);
        const vec3s ball = locate(physics, 0);
        g_assert_true(ball.y > 0 || MAX(fabsf(ball.x), fabsf(ball.z)) > 20);
        g_assert_cmpfloat(locate(physics, 1).y, >, 0.45);
    }
}

static void test_extremes(void)
{
    g_autoptr(GessoGeometry) geometry = make_geometry(
        FLOOR
        "<box position='1e5 1e5 -1e5' size='0.001 0.001 0.001' mass='1e-30' velocity='1e6 1e6 1e6'/>"
        "<box size='10000 0.001 0.001' mass='1e6'/><sphere radius='0.001' mass='1'/><sphere radius='0.001' mass='1'/>"
        "<ramp position='0 -0.5 0' mass='1'/><box position='0 -0.5 0' mass='1'/>"
        "<group scale='-1 2 0.5' rotation='0 0 30'><ramp position='9 9 9' rotation='10 20 30' mass='1'/></group>"
        "<group scale='1 0 1'><box name='Flat' mass='1'/></group>"
        "<box name='Huge' size='1e5 1e5 1e5' mass='1'/>");
    g_autoptr(GessoFindings) findings = gesso_findings_new();
    g_autoptr(GessoPhysics) physics = gesso_physics_new(geometry, findings);
    assert_finding(findings, "\"Flat\": it cannot move as a body");
    assert_finding(findings, "\"Huge\": it cannot move as a body, because its size");
    gesso_physics_throw(physics, (vec3s){{NAN, 0, 0}}, (vec3s){0}, NULL);
    gesso_physics_throw(physics, (vec3s){0}, (vec3s){{INFINITY, 0, 0}}, NULL);
    for (int i = 0; i < GESSO_MOST_BALLS + 9; i++)
        gesso_physics_throw(physics, (vec3s){{0, 5, 0}}, (vec3s){{1e30F, (float)i, 0}}, NULL);
    run(physics, 1.5);
    g_autoptr(GArray) bodies = list_bodies(physics);
    g_assert_cmpuint(bodies->len, ==, 7 + GESSO_MOST_BALLS);
    for (guint i = 0; i < bodies->len; i++)
        for (int k = 0; k < 16; k++)
            g_assert_true(isfinite(g_array_index(bodies, GessoBodyState, i).world[k]));
}

static gpointer run_room(gpointer geometry)
{
    g_autoptr(GessoPhysics) physics = gesso_physics_new(geometry, NULL);
    run(physics, 3);
    return list_bodies(physics);
}

static void test_same_on_any_thread(void)
{
    g_autoptr(GessoGeometry) geometry = make_room(4);
    g_autoptr(GArray) alone = run_room(geometry);
    GThread *threads[] = {g_thread_new("a", run_room, geometry), g_thread_new("b", run_room, geometry)};
    for (size_t i = 0; i < G_N_ELEMENTS(threads); i++) {
        g_autoptr(GArray) beside = g_thread_join(threads[i]);
        for (guint k = 0; k < alone->len; k++)
            g_assert_cmpmem(g_array_index(alone, GessoBodyState, k).world, 16 * sizeof(float),
                            g_array_index(beside, GessoBodyState, k).world, 16 * sizeof(float));
    }
}

void add_body_tests(void)
{
    g_test_add_func("/bodies/fall-freely", test_free_fall);
    g_test_add_func("/bodies/rest-on-boxes-and-either-side-of-a-sheet", test_rest);
    g_test_add_func("/bodies/a-stack-stands", test_stack_stands);
    g_test_add_func("/bodies/slide-over-seams", test_sliding);
    g_test_add_func("/bodies/slide-and-roll-alike-in-any-direction", test_friction_in_any_direction);
    g_test_add_func("/bodies/heavy-rests-on-light", test_heavy_rests_on_light);
    g_test_add_func("/bodies/a-load-lends-no-momentum", test_load_lends_no_momentum);
    g_test_add_func("/bodies/keep-momentum", test_momentum);
    g_test_add_func("/bodies/never-leave-a-room", test_nothing_leaves_a_room);
    g_test_add_func("/bodies/never-pass-a-body", test_nothing_passes_a_body);
    g_test_add_func("/bodies/are-not-crushed-through-a-sheet", test_crushed_ball_stays);
    g_test_add_func("/bodies/bear-extremes", test_extremes);
    g_test_add_func("/bodies/are-the-same-on-any-thread", test_same_on_any_thread);
}
