/* Rays, bodies and the player on terrain, against the formula that its heights follow. */
#include "tests/support/grounds.h"
#include "runtime/physics/capsule.h"
#include "tests/runtime/play/levels.h"

static const GessoCapsuleSize soldier = {0.3F, 1.8F, 0.4F, 45};

static GessoGeometry *make_ground(GroundFormula formula, const char *more)
{
    g_autoptr(GessoGeometry) flat = make_geometry(FAR_TERRAIN "%s", more);
    return reshape_ground(flat, formula);
}

static double measure_height(GroundFormula formula, vec3s place)
{
    return (double)place.y - FAR_Y - formula((double)place.x - FAR_X, (double)place.z - FAR_Z);
}

static vec3s find_normal(GroundFormula formula, vec3s place)
{
    const double x = (double)place.x - FAR_X, z = (double)place.z - FAR_Z, step = 0.01;
    return glms_vec3_normalize((vec3s){{(float)(formula(x - step, z) - formula(x + step, z)), (float)(2 * step),
                                        (float)(formula(x, z - step) - formula(x, z + step))}});
}

static double measure_clearance(GroundFormula formula, vec3s place)
{
    return measure_height(formula, place) * find_normal(formula, place).y;
}

static GessoBodyState get_body(const GessoPhysics *physics, guint index)
{
    g_autoptr(GArray) bodies = g_array_new(FALSE, FALSE, sizeof(GessoBodyState));
    gesso_physics_list_bodies(physics, bodies);
    return g_array_index(bodies, GessoBodyState, index);
}

static void run(GessoPhysics *physics, double seconds)
{
    for (int step = 0; step < seconds * GESSO_STEPS_A_SECOND; step++)
        gesso_physics_step(physics);
}

static void test_rays(void)
{
    g_autoptr(GessoGeometry) geometry = make_ground(rolling_ground, "<box name='Roof' position='2530 410 -2870'/>");
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    GessoRayHit hit;
    for (int i = 0; i < 300; i++) {
        const vec3s from = far_place(g_rand_double_range(random, -9, 9), 9, g_rand_double_range(random, -9, 9));
        const vec3s way = {{(float)g_rand_double_range(random, -1, 1), -1, (float)g_rand_double_range(random, -1, 1)}};
        g_assert_true(gesso_geometry_cast_ray(geometry, from, glms_vec3_normalize(way), 99, NULL, NULL, &hit));
        g_assert_cmpstr(hit.solid->entity->name, ==, "Land");
        g_assert_cmpfloat_with_epsilon(measure_height(rolling_ground, hit.point), 0, 0.01);
        float height = 0;
        g_assert_true(gesso_terrain_find_height(get_first_terrain(geometry), hit.point.x, hit.point.z, &height, NULL));
        g_assert_cmpfloat_with_epsilon(hit.point.y, height, 1e-3);
    }
    g_assert_true(gesso_geometry_cast_ray(geometry, far_place(30, 20, 30), (vec3s){{0, -1, 0}}, 99, NULL, NULL, &hit));
    g_assert_cmpstr(hit.solid->entity->name, ==, "Roof");
    const GessoBounds bounds = gesso_geometry_measure_entity(geometry, 0);
    g_assert_cmpfloat_with_epsilon(bounds.max[0], FAR_X + 32, 1e-3);
    g_assert_cmpfloat_with_epsilon(bounds.max[1], FAR_Y + 3.5, 0.05);
}

static void *cast_without_waiting(void *geometry)
{
    gesso_geometry_never_wait_on_this_thread();
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    int hits = 0;
    for (int i = 0; i < 100; i++) {
        const vec3s from = {
            {-300, (float)g_rand_double_range(random, 20, 150), (float)g_rand_double_range(random, -99, 99)}};
        const vec3s way = glms_vec3_normalize((vec3s){{1, (float)g_rand_double_range(random, -0.3, 0), 0.1F}});
        GessoRayHit quick = {0};
        GessoTerrainHit exact = {0};
        g_assert_cmpint(gesso_geometry_cast_ray(geometry, from, way, 1e6F, NULL, NULL, &quick), ==,
                        gesso_terrain_cast_ray(get_first_terrain(geometry), from, way, 1e6F, &exact));
        g_assert_cmpfloat_with_epsilon(quick.distance, exact.distance, 0.01);
        hits += quick.solid != NULL;
    }
    g_assert_cmpint(hits, >, 30);
    return NULL;
}

static void test_long_rays(void)
{
    g_autoptr(GessoGeometry) geometry =
        make_geometry("<terrain shape='mountains' size='500' resolution='385' feature-size='200' highest='100'/>");
    g_thread_join(g_thread_new("window", cast_without_waiting, geometry));
}

static double hollow(double x, double z)
{
    return (x * x + z * z) / 100;
}

static void test_balls(void)
{
    g_autoptr(GessoGeometry) geometry = make_ground(rolling_ground, "");
    g_autoptr(GessoPhysics) physics = gesso_physics_new(geometry, NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    enum { BALLS = 12 };
    for (int i = 0; i < BALLS; i++)
        gesso_physics_throw(physics, far_place(g_rand_double_range(random, -12, 12), 5, 2 * i - BALLS),
                            (vec3s){{0, i == 0 ? -900 : -1, 0}}, NULL);
    bool has_touched[BALLS] = {0};
    for (int step = 0; step < 3 * GESSO_STEPS_A_SECOND; step++) {
        gesso_physics_step(physics);
        for (guint i = 0; i < BALLS; i++) {
            const GessoBodyState ball = get_body(physics, i);
            const double gap = measure_clearance(rolling_ground, ball.centre) - GESSO_BALL_RADIUS;
            g_assert_true(gap > -0.03 || fabsf(ball.centre.x - FAR_X) > 32 || fabsf(ball.centre.z - FAR_Z) > 32);
            has_touched[i] |= gap < 0.01 || (i == 0 && ball.velocity.y > 0);
        }
    }
    for (guint i = 0; i < BALLS; i++)
        g_assert_true(has_touched[i]);
}

static double gentle_slope(double x, double z)
{
    return -0.2 * x;
}

static double level_ground(double x, double z)
{
    return 0;
}

/* They go as they do on one slab, with no inner edges. */
static void test_no_snags(void)
{
    const char *bodies = "<box position='2480 400.5 -2900.2' rotation='0 20 0' mass='9' velocity='9 0 3'/>"
                         "<sphere position='2480 400.3 -2910' radius='0.3' mass='9' velocity='5 0 1'/>";
    g_autoptr(GessoGeometry) land = make_ground(level_ground, bodies);
    g_autoptr(GessoGeometry) slab = make_geometry("<box position='2500 399 -2900' size='64 2 64'/>%s", bodies);
    g_autoptr(GessoPhysics) on_land = gesso_physics_new(land, NULL), on_slab = gesso_physics_new(slab, NULL);
    run(on_land, 3);
    run(on_slab, 3);
    for (guint i = 0; i < 2; i++) {
        g_assert_cmpfloat(glms_vec3_distance(get_body(on_land, i).centre, get_body(on_slab, i).centre), <, 0.15);
        g_assert_cmpfloat_with_epsilon(get_body(on_land, i).centre.y, get_body(on_slab, i).centre.y, 0.005);
    }
}

static double steep_slope(double x, double z)
{
    return -x * 0.9;
}

static void test_slopes(void)
{
    g_autoptr(GessoGeometry) gentle = make_ground(gentle_slope, "<box position='2500 400.7 -2900' mass='9'/>");
    g_autoptr(GessoPhysics) resting = gesso_physics_new(gentle, NULL);
    run(resting, 3);
    g_assert_true(get_body(resting, 0).is_asleep);
    g_assert_cmpfloat_with_epsilon(measure_clearance(gentle_slope, get_body(resting, 0).centre), 0.5, 0.01);

    /* A slab slides with g (sin - 0.6 cos). */
    g_autoptr(GessoGeometry) steep = make_ground(
        steep_slope, "<box position='2480 418.135 -2900.1' size='1.3 0.2 1.3' rotation='0 0 -41.987' mass='9'/>");
    g_autoptr(GessoPhysics) sliding = gesso_physics_new(steep, NULL);
    run(sliding, 3);
    g_assert_cmpfloat_with_epsilon(glms_vec3_norm(get_body(sliding, 0).velocity),
                                   3 * GESSO_GRAVITY * (0.9 - 0.6) / hypot(1, 0.9), 0.3);
}

static double mound(double x, double z)
{
    return MAX(MIN(9 - hypot(x, z), 4), 0);
}

static void test_changes(void)
{
    g_autoptr(GessoGeometry) flat = make_ground(level_ground, "<box position='2500 400.5 -2900' mass='9'/>");
    g_autoptr(GessoGeometry) raised = reshape_ground(flat, mound);
    g_autoptr(GessoGeometry) dug = reshape_ground(flat, hollow);
    g_autoptr(GessoPhysics) physics = gesso_physics_new(flat, NULL);
    g_autoptr(GessoCapsule) capsule = gesso_capsule_new(physics, soldier, far_place(2, -3, 0));
    g_assert_cmpfloat_with_epsilon(gesso_capsule_get_feet(capsule).y, FAR_Y, 0.01);
    run(physics, 1);
    GessoGeometry *const changes[] = {raised, dug};
    const GroundFormula formulas[] = {mound, hollow};
    for (int i = 0; i < 2; i++) {
        g_assert_true(get_body(physics, 0).is_asleep);
        gesso_physics_follow(physics, changes[i], NULL, NULL);
        for (int step = 0; step < 3 * GESSO_STEPS_A_SECOND; step++) {
            gesso_capsule_step(capsule, (vec3s){0}, false);
            gesso_physics_step(physics);
        }
        g_assert_cmpfloat_with_epsilon(measure_height(formulas[i], get_body(physics, 0).centre), 0.5, 0.02);
        g_assert_cmpfloat_with_epsilon(measure_height(formulas[i], gesso_capsule_get_feet(capsule)), 0, 0.01);
    }
}

static void test_walking(void)
{
    g_autoptr(GessoGeometry) geometry = make_ground(rolling_ground, "");
    g_autoptr(GessoPhysics) physics = gesso_physics_new(geometry, NULL);
    g_autoptr(GessoCapsule) capsule = gesso_capsule_new(physics, soldier, far_place(-25, -9, -20));
    const vec3s start = gesso_capsule_get_feet(capsule);
    for (int step = 0; step < 10 * GESSO_STEPS_A_SECOND; step++) {
        gesso_capsule_step(capsule, (vec3s){{4, 0, 3}}, false);
        const vec3s lower_ball = glms_vec3_add(gesso_capsule_get_feet(capsule), (vec3s){{0, soldier.radius, 0}});
        g_assert_true(gesso_capsule_is_grounded(capsule));
        g_assert_cmpfloat_with_epsilon(measure_clearance(rolling_ground, lower_ball), soldier.radius, 0.01);
    }
    const vec3s way = glms_vec3_sub(gesso_capsule_get_feet(capsule), start);
    g_assert_cmpfloat_with_epsilon(hypotf(way.x, way.z), 50, 0.5);
}

/* 40 degrees, and then 55. */
static double bank_and_cliff(double x, double z)
{
    return 0.839 * CLAMP(x, 0, 5) + 1.428 * CLAMP(x - 5, 0, 10);
}

static void test_cliff(void)
{
    g_autoptr(GessoGeometry) geometry = make_ground(bank_and_cliff, "");
    g_autoptr(GessoPhysics) physics = gesso_physics_new(geometry, NULL);
    g_autoptr(GessoCapsule) capsule = gesso_capsule_new(physics, soldier, far_place(-2, 0, 0));
    for (int step = 0; step < 8 * GESSO_STEPS_A_SECOND; step++)
        gesso_capsule_step(capsule, (vec3s){{4, 0, 1}}, step > 200 && step < 380);
    g_assert_cmpfloat_with_epsilon(gesso_capsule_get_feet(capsule).x, FAR_X + 4.8, 0.3);
    g_assert_cmpfloat(gesso_capsule_get_feet(capsule).z, >, FAR_Z + 6);
}

void add_ground_tests(void)
{
    g_test_add_func("/terrain/rays", test_rays);
    g_test_add_func("/terrain/long-rays", test_long_rays);
    g_test_add_func("/terrain/balls", test_balls);
    g_test_add_func("/terrain/no-snags", test_no_snags);
    g_test_add_func("/terrain/slopes", test_slopes);
    g_test_add_func("/terrain/changes", test_changes);
    g_test_add_func("/terrain/walking", test_walking);
    g_test_add_func("/terrain/cliff", test_cliff);
}
