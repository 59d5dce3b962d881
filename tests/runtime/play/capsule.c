#include "runtime/physics/capsule.h"
#include "tests/runtime/play/levels.h"

static const GessoCapsuleSize soldier = {0.3F, 1.8F, 0.4F, 45};

typedef struct {
    vec3s feet;
    float highest;
    int steps_in_air;
    vec3s first_body;
} Walk;

/* From the origin. It takes the geometry. */
static Walk walk(GessoGeometry *geometry, vec3s wish, double seconds, int jump_step)
{
    g_autoptr(GessoPhysics) physics = gesso_physics_new(geometry, NULL);
    g_autoptr(GessoCapsule) capsule = gesso_capsule_new(physics, soldier, (vec3s){0});
    gesso_geometry_unref(geometry);
    Walk result = {0};
    for (int step = 0; step < seconds * GESSO_STEPS_A_SECOND; step++) {
        gesso_capsule_step(capsule, wish, step == jump_step);
        gesso_physics_step(physics);
        result.feet = gesso_capsule_get_feet(capsule);
        result.highest = MAX(result.highest, result.feet.y);
        result.steps_in_air += !gesso_capsule_is_grounded(capsule);
    }
    g_autoptr(GArray) bodies = g_array_new(FALSE, FALSE, sizeof(GessoBodyState));
    gesso_physics_list_bodies(physics, bodies);
    if (bodies->len > 0)
        glm_vec3_copy(g_array_index(bodies, GessoBodyState, 0).world + 12, result.first_body.raw);
    return result;
}

static vec3s along_z(float speed)
{
    return (vec3s){{0, 0, speed}};
}

static void test_level_ground(void)
{
    const Walk result = walk(make_geometry("<model file='a.obj' scale='40 1 40'/>"), (vec3s){{3, 0, 4}}, 3, -1);
    g_assert_cmpfloat_with_epsilon(glms_vec3_norm(result.feet), 15, 0.4);
    g_assert_cmpfloat_with_epsilon(result.feet.x / result.feet.z, 0.75, 1e-3);
    g_assert_cmpfloat(result.highest, <, 0.005);
    g_assert_cmpint(result.steps_in_air, ==, 0);
}

static void test_steps(void)
{
    const float heights[] = {0.02F, 0.15F, 0.3F, 0.39F, 0.4F, 0.42F, 0.6F};
    const vec3s wishes[] = {{{0, 0, 0.7F}}, {{0, 0, 4}}, {{3, 0, 1.5F}}, {{0, 0, 15}}};
    for (size_t i = 0; i < G_N_ELEMENTS(heights); i++) {
        for (size_t k = 0; k < G_N_ELEMENTS(wishes); k++) {
            const Walk result = walk(make_geometry(FLOOR "<box position='0 0 51' size='40 %g 100'/>", 2 * heights[i]),
                                     wishes[k], 3, -1);
            g_assert_cmpfloat_with_epsilon(result.feet.y, heights[i] <= 0.4F ? heights[i] : 0, 0.005);
            g_assert_cmpint(result.steps_in_air, ==, 0);
        }
    }
}

static void test_stairs_up_and_down(void)
{
    g_autoptr(GString) stairs = g_string_new(FLOOR);
    for (int i = 0; i < 10; i++)
        g_string_append_printf(stairs, "<box position='0 0 5' size='4 %g %g'/>", 0.5 * (i + 1), 7 - 0.5 * i);
    const Walk result = walk(make_geometry("%s", stairs->str), along_z(4), 3, -1);
    g_assert_cmpfloat_with_epsilon(result.highest, 2.5, 0.005);
    g_assert_cmpfloat(result.feet.z, >, 10.5);
    g_assert_cmpint(result.steps_in_air, ==, 0);
}

static void test_stairs_of_triangles(void)
{
    for (int has_risers = 0; has_risers < 2; has_risers++) {
        g_autoptr(GString) stairs = g_string_new(FLOOR);
        for (int i = 0; i < 10; i++) {
            g_string_append_printf(stairs, "<model file='a.obj' position='0 %g %g' scale='9 1 0.3'/>", 0.2 * (i + 1),
                                   1.15 + 0.3 * i);
            if (has_risers)
                g_string_append_printf(stairs,
                                       "<model file='a.obj' position='0 %g %g' rotation='90 0 0' scale='9 1 0.2'/>",
                                       0.2 * i + 0.1, 1 + 0.3 * i);
        }
        const Walk result = walk(make_geometry("%s", stairs->str), (vec3s){{1, 0, 4}}, 1.05, -1);
        g_assert_cmpfloat_with_epsilon(result.feet.y, 2, 0.005);
        g_assert_cmpint(result.steps_in_air, ==, 0);
    }
}

static void test_slopes(void)
{
    const int angles[] = {10, 30, 44, 47, 60, 80};
    for (size_t i = 0; i < G_N_ELEMENTS(angles); i++) {
        const double rise = 20 * tan(angles[i] * G_PI / 180);
        const Walk result =
            walk(make_geometry(FLOOR "<ramp position='0 %g 11' size='9 %g 20'/>", rise / 2, rise), along_z(4), 3, -1);
        if (angles[i] < 45)
            g_assert_cmpfloat_with_epsilon(result.feet.y, (11.7 - 1) * rise / 20, 0.3);
        else
            g_assert_cmpfloat(result.highest, <, 0.1);
    }
    const Walk standing =
        walk(make_geometry("<box position='0 -0.6 0' size='9 1 9' rotation='40 0 0'/>"), along_z(0), 3, -1);
    g_assert_cmpfloat(glms_vec3_norm(standing.feet), <, 0.2);
    const Walk sliding =
        walk(make_geometry("<box position='0 -1 0' size='90 1 90' rotation='55 0 0'/>"), along_z(0), 2, -1);
    g_assert_cmpfloat(sliding.feet.y, <, -5);
}

static void test_jump(void)
{
    const Walk free = walk(make_geometry(FLOOR), along_z(0), 2, 5);
    g_assert_cmpfloat_with_epsilon(free.highest, GESSO_JUMP_HEIGHT, 0.01);
    g_assert_cmpfloat_with_epsilon(free.steps_in_air, 2 * sqrt(2 * GESSO_JUMP_HEIGHT / 9.81) * 60, 1.5);
    const Walk roofed = walk(make_geometry(FLOOR "<model file='a.obj' position='0 2.1 0'/>"), along_z(0), 2, 5);
    g_assert_cmpfloat_with_epsilon(roofed.highest, 0.3, 0.01);
    const Walk onto = walk(make_geometry(FLOOR "<box position='0 0 12' size='9 1.8 20'/>"), along_z(4), 2, 10);
    g_assert_cmpfloat_with_epsilon(onto.feet.y, 0.9, 0.005);
}

static void test_walls(void)
{
    const Walk slid = walk(make_geometry(FLOOR "<box position='0 1 1' size='40 2 0.001'/>"), (vec3s){{3, 0, 3}}, 3, -1);
    g_assert_cmpfloat_with_epsilon(slid.feet.z, 0.7, 0.01);
    g_assert_cmpfloat_with_epsilon(slid.feet.x, 9, 0.3);
    const Walk shot =
        walk(make_geometry(FLOOR "<model file='a.obj' position='0 1 9' rotation='90 0 0' scale='9 1 9'/>"),
             along_z(1e5F), 0.5, -1);
    g_assert_cmpfloat_with_epsilon(shot.feet.z, 8.7, 0.01);
    const Walk stooped = walk(make_geometry(FLOOR "<box position='0 2.2 3' size='9 1 1'/>"), along_z(4), 2, -1);
    g_assert_cmpfloat(stooped.feet.z, <, 2.5);
}

static void test_pushing(void)
{
    const Walk light = walk(make_geometry(FLOOR "<box position='0 0.5 2' mass='20'/>"), along_z(2), 3, -1);
    g_assert_cmpfloat(light.first_body.z, >, 5);
    g_assert_cmpfloat_with_epsilon(light.first_body.z - light.feet.z, 0.8, 0.1);
    const Walk heavy = walk(make_geometry(FLOOR "<box position='0 0.5 2' mass='2000'/>"), along_z(2), 3, -1);
    g_assert_cmpfloat_with_epsilon(heavy.first_body.z, 2, 0.02);
    const Walk struck =
        walk(make_geometry(FLOOR "<sphere position='0 1.2 5' radius='0.1' mass='1' velocity='0 0 -500'/>"), along_z(0),
             0.05, -1);
    g_assert_cmpfloat(struck.first_body.z, >, 0.3);
}

static void test_random_walks_stay_in(void)
{
    for (guint32 seed = 0; seed < (g_test_thorough() ? 500 : 8); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(GString) text = g_string_new("<model file='a.obj' scale='8 1 8'/>");
        for (int i = 0; i < 4; i++)
            g_string_append_printf(
                text,
                "<group rotation='0 %d 0'><model file='a.obj' position='0 20 4' rotation='90 0 0' scale='8 1 40'/>"
                "<%s position='%d 0.3 2' rotation='%d 20 %d'/></group>",
                90 * i, i % 2 ? "ramp" : "box", i - 2, (int)(seed * 37 + i * 50) % 360, (int)(seed * 11) % 360);
        g_autoptr(GessoGeometry) geometry = make_geometry("%s", text->str);
        g_autoptr(GessoPhysics) physics = gesso_physics_new(geometry, NULL);
        g_autoptr(GessoCapsule) capsule = gesso_capsule_new(physics, soldier, (vec3s){0});
        vec3s wish = {0};
        for (int step = 0; step < 900; step++) {
            if (step % 30 == 0)
                wish = glms_vec3_rotate(along_z(step % 90 ? 6 : 300), (float)g_rand_double_range(random, 0, 7),
                                        (vec3s){{0, 1, 0}});
            gesso_capsule_step(capsule, wish, g_rand_int_range(random, 0, 60) == 0);
            const vec3s feet = gesso_capsule_get_feet(capsule);
            g_assert_cmpfloat(MAX(fabsf(feet.x), fabsf(feet.z)), <, 3.701);
            g_assert_cmpfloat(feet.y, >, -0.001);
        }
    }
}

void add_capsule_tests(void)
{
    g_test_add_func("/capsule/walks-straight-over-triangles", test_level_ground);
    g_test_add_func("/capsule/takes-steps-up-to-its-climb", test_steps);
    g_test_add_func("/capsule/keeps-to-stairs", test_stairs_up_and_down);
    g_test_add_func("/capsule/climbs-stairs-of-triangles", test_stairs_of_triangles);
    g_test_add_func("/capsule/takes-slopes-up-to-its-limit", test_slopes);
    g_test_add_func("/capsule/jumps", test_jump);
    g_test_add_func("/capsule/slides-along-walls", test_walls);
    g_test_add_func("/capsule/pushes-what-is-light", test_pushing);
    g_test_add_func("/capsule/never-leaves-a-room", test_random_walks_stay_in);
}
