#include "runtime/level/geometry.h"
#include "runtime/level/volume.h"
#include "tests/runtime/level/levels.h"

static GessoGeometry *load_geometry(const char *nodes)
{
    g_autoptr(GessoLevel) level = load_level(nodes);
    return gesso_geometry_new(level, NULL, NULL, NULL);
}

/* The divergence theorem gives a closed mesh's volume, and its sign tells that the faces point outward. */
static void add_volume(const vec3s corners[3], const GessoSolid *solid, void *data)
{
    *(double *)data += glms_vec3_dot(corners[0], glms_vec3_cross(corners[1], corners[2])) / 6;
}

static double measure_volume(const char *nodes)
{
    g_autoptr(GessoGeometry) geometry = load_geometry(nodes);
    double volume = 0;
    gesso_geometry_visit_triangles(geometry, (float[]){-INFINITY, -INFINITY, -INFINITY},
                                   (float[]){INFINITY, INFINITY, INFINITY}, add_volume, &volume);
    return volume;
}

static void shapes_are_closed_and_face_outward(void)
{
    g_assert_cmpfloat_with_epsilon(measure_volume("<box position='1 2 3' rotation='10 20 30' size='2 3 4'/>"), 24,
                                   1e-3);
    g_assert_cmpfloat_with_epsilon(measure_volume("<ramp position='1 2 3' size='2 3 4'/>"), 12, 1e-3);
    g_assert_cmpfloat_with_epsilon(measure_volume("<sphere position='1 0 0' radius='1'/>"), 4 * G_PI / 3, 0.15);
    g_assert_cmpfloat_with_epsilon(measure_volume("<group scale='-1 1 2'><ramp size='2 3 4'/></group>"), 24, 1e-3);
    g_assert_cmpfloat(measure_volume("<box mass='1'/><box collides='false'/>"), ==, 0);
}

static void a_ray_meets_a_ramp_where_its_slope_says(void)
{
    g_autoptr(GessoGeometry) geometry = load_geometry("<ramp position='0 1.5 0' size='2 3 4'/>");
    GessoRayHit hit;
    g_assert_true(gesso_geometry_cast_ray(geometry, gesso_vec3(0, 10, 1), gesso_vec3(0, -1, 0), 20, NULL, NULL, &hit));
    assert_near(hit.point, 0, 2.25F, 1);
    assert_near(hit.normal, 0, 0.8F, -0.6F);
    g_assert_false(gesso_geometry_cast_ray(geometry, gesso_vec3(0, 10, 1), gesso_vec3(0, -1, 0), 7, NULL, NULL, &hit));
}

/* How far a ray goes to a true sphere of that radius about any of the level's. */
static double cast_at_spheres(const GessoLevel *level, vec3s from, vec3s direction, double radius)
{
    double nearest = INFINITY;
    for (size_t i = 0; i < gesso_level_count(level); i++) {
        const vec3s offset = glms_vec3_sub(gesso_level_get(level, i)->position, from);
        const double along = glms_vec3_dot(offset, direction);
        const double square = radius * radius - (glms_vec3_norm2(offset) - along * along);
        if (square >= 0 && along > 0)
            nearest = MIN(nearest, along - sqrt(square));
    }
    return nearest;
}

static void rays_find_the_nearest_of_many_spheres(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(9);
    g_autoptr(GString) nodes = g_string_new(NULL);
    for (int i = 0; i < 300; i++)
        g_string_append_printf(nodes, "<sphere radius='1' rotation='%d 0 0' position='%d %d %d'/>", i,
                               g_rand_int_range(random, -15, 15), g_rand_int_range(random, -15, 15),
                               g_rand_int_range(random, -15, 15));
    g_autoptr(GessoGeometry) geometry = load_geometry(nodes->str);
    int hits = 0;
    for (int i = 0; i < 1000; i++) {
        const vec3s from = gesso_vec3((float)g_rand_double_range(random, -15, 15), 30, 0.3F);
        const vec3s direction = gesso_direction((float)g_rand_double_range(random, 0, 360), i % 2 ? -90 : -75);
        GessoRayHit hit = {.distance = INFINITY};
        hits += gesso_geometry_cast_ray(geometry, from, direction, INFINITY, NULL, NULL, &hit);
        g_assert_cmpfloat(hit.distance, >=, cast_at_spheres(gesso_geometry_get_level(geometry), from, direction, 1.01));
        g_assert_cmpfloat(hit.distance, <=, cast_at_spheres(gesso_geometry_get_level(geometry), from, direction, 0.97));
    }
    g_assert_cmpint(hits, >, 300);
}

static double sample_volume(const char *nodes)
{
    g_autoptr(GessoLevel) level = load_level(nodes);
    const GessoVolume volume = gesso_volume_of(gesso_level_get(level, 0));
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    enum { SAMPLES = 40000 };
    int inside = 0;
    for (int i = 0; i < SAMPLES; i++) {
        vec3s point;
        for (int axis = 0; axis < 3; axis++)
            point.raw[axis] = (float)g_rand_double_range(random, volume.bounds.min[axis], volume.bounds.max[axis]);
        inside += gesso_volume_holds(&volume, point);
    }
    const vec3s size = glms_vec3_sub(gesso_vec3_load(volume.bounds.max), gesso_vec3_load(volume.bounds.min));
    return (double)size.x * size.y * size.z * inside / SAMPLES;
}

static void regions_hold_the_space_of_their_shapes(void)
{
    static const struct {
        const char *nodes;
        double volume;
    } cases[] = {
        {"<region position='5 1 2' rotation='20 30 0' size='2 3 4'/>", 24},
        {"<region shape='sphere' position='5 1 2' radius='2'/>", 32 * G_PI / 3},
        {"<region shape='cylinder' rotation='30 0 0' radius='1' height='5'/>", 5 * G_PI},
        {"<region shape='polygon' rotation='0 45 0' height='1.5' corners='0 0; 4 0; 4 1; 1 1; 1 4; 0 4'/>", 14},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        g_assert_cmpfloat_with_epsilon(sample_volume(cases[i].nodes), cases[i].volume, cases[i].volume * 0.04);
}

static void a_group_measures_all_that_it_holds(void)
{
    g_autoptr(GessoGeometry) geometry =
        load_geometry("<group position='0 50 0'><box size='2 2 2'/><marker position='5 0 0'/></group><box/>");
    const GessoBounds bounds = gesso_geometry_measure_entity(geometry, 0);
    assert_near(gesso_vec3_load(bounds.min), -1, 49, -1);
    assert_near(gesso_vec3_load(bounds.max), 5, 51, 1);
}

void add_geometry_tests(void)
{
    g_test_add_func("/geometry/shapes-are-closed-and-face-outward", shapes_are_closed_and_face_outward);
    g_test_add_func("/geometry/a-ray-meets-a-ramp", a_ray_meets_a_ramp_where_its_slope_says);
    g_test_add_func("/geometry/rays-find-the-nearest-of-many-spheres", rays_find_the_nearest_of_many_spheres);
    g_test_add_func("/geometry/regions-hold-the-space-of-their-shapes", regions_hold_the_space_of_their_shapes);
    g_test_add_func("/geometry/a-group-measures-all-that-it-holds", a_group_measures_all_that_it_holds);
}
