/* The path, the ground and the bounds that a system is tried out with. */
#include "resources/xml/xml.h"
#include "runtime/particles/rehearsal.h"
#include "tests/support/support.h"

#include <math.h>

static GessoParticleSystem *load(const char *emitters)
{
    g_autofree char *text = g_strdup_printf("<particles version=\"1\">%s</particles>", emitters);
    const char *path = test_write("a.particles.xml", text);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_autoptr(GessoNode) root = gesso_xml_read(NULL, path, (GessoPlace){0}, problems);
    GessoParticleSystem *system = gesso_particle_system_new(root, path, NULL, NULL, problems);
    test_assert_no_problems(problems);
    return system;
}

static void test_each_path_closes_at_its_speed(void)
{
    enum { STEPS = 1000 };
    for (GessoMotion motion = GESSO_MOTION_CIRCLE; motion < GESSO_MOTION_COUNT; motion++) {
        const GessoRehearsal rehearsal = {.motion = motion, .radius = 3, .speed = 5};
        const double period = gesso_rehearsal_get_period(&rehearsal);
        const GessoPose start = gesso_rehearsal_get_pose(&rehearsal, 0);
        GessoPose before = start;
        double length = 0;
        for (int i = 1; i <= STEPS; i++) {
            const GessoPose pose = gesso_rehearsal_get_pose(&rehearsal, period * i / STEPS);
            length += hypotf(pose.position[0] - before.position[0], pose.position[2] - before.position[2]);
            g_assert_cmpfloat(hypotf(pose.position[0], pose.position[2]), <, 3.001);
            before = pose;
        }
        g_assert_cmpfloat_with_epsilon(length / period, 5, 0.01);
        for (int axis = 0; axis < 3; axis++)
            g_assert_cmpfloat_with_epsilon(before.position[axis], start.position[axis], 1e-4);
    }
    g_assert_cmpfloat(gesso_rehearsal_get_period(&gesso_default_rehearsal), ==, 0);
    g_assert_cmpfloat(gesso_rehearsal_get_period(&(GessoRehearsal){GESSO_MOTION_CIRCLE, .radius = 1}), ==, 0);
}

static void test_particles_bounce_off_the_ground(void)
{
    g_autoptr(GessoParticleSystem) system =
        load("<emitter name='E' loop='false'><burst count='1'/><lifetime seconds='9'/><location value='0 1 0'/>"
             "<velocity value='0 -10 0'/><collide-world bounce='0.5'/></emitter>");
    for (int ground = 0; ground < 2; ground++) {
        const GessoRehearsal rehearsal = {.ground = ground};
        g_autoptr(GessoSimulation) simulation = gesso_rehearsal_start(&rehearsal, system, NULL);
        gesso_simulation_run_to(simulation, 1.1);
        g_assert_cmpfloat_with_epsilon(gesso_simulation_survey(simulation, -1).centroid[1], ground ? 5 : -10, 0.25);
    }
}

static void test_bounds_leave_out_strays_and_what_is_clear(void)
{
    g_autoptr(GessoParticleSystem) system =
        load("<emitter name='Cloud' loop='false'><burst count='2000'/><lifetime seconds='9'/><size value='0.1'/>"
             "<location value='4 0 -1 .. 6 4 1'/></emitter>"
             "<emitter name='Strays' loop='false'><burst count='10'/><lifetime seconds='9'/><size value='0.1'/>"
             "<velocity value='-90 -90 -90 .. 90 90 90'/></emitter>"
             "<emitter name='Clear' loop='false'><burst count='999'/><lifetime seconds='9'/><size value='50'/>"
             "<colour value='1 1 1 0'/></emitter>");
    const GessoBounds bounds = gesso_rehearsal_measure(&gesso_default_rehearsal, system, NULL, 0, 2);
    static const float box[2][3] = {{4, 0, -1}, {6, 4, 1}};
    for (int axis = 0; axis < 3; axis++) {
        g_assert_cmpfloat_with_epsilon(bounds.min[axis], box[0][axis], 0.1);
        g_assert_cmpfloat_with_epsilon(bounds.max[axis], box[1][axis], 0.1);
    }
}

static void test_bounds_follow_the_path(void)
{
    g_autoptr(GessoParticleSystem) system =
        load("<emitter name='E' duration='5' loop='false'><spawn rate='200'/><lifetime seconds='0.5'/>"
             "<size value='0.02'/></emitter>");
    const GessoRehearsal circling = {.motion = GESSO_MOTION_CIRCLE, .radius = 3, .speed = 6};
    const GessoBounds bounds = gesso_rehearsal_measure(&circling, system, NULL, 0, 4);
    for (int axis = 0; axis < 3; axis += 2) {
        g_assert_cmpfloat_with_epsilon(bounds.min[axis], -3, 0.1);
        g_assert_cmpfloat_with_epsilon(bounds.max[axis], 3, 0.1);
    }
    g_assert_cmpfloat(gesso_rehearsal_measure(&circling, system, NULL, 6, 6).radius, ==, 1);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/rehearsal/paths", test_each_path_closes_at_its_speed);
    g_test_add_func("/rehearsal/ground", test_particles_bounce_off_the_ground);
    g_test_add_func("/rehearsal/strays", test_bounds_leave_out_strays_and_what_is_clear);
    g_test_add_func("/rehearsal/moving-bounds", test_bounds_follow_the_path);
    return test_run();
}
