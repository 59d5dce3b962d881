/* A shape is filled evenly if each part of it holds its share of the volume or the area. */
#include "tests/runtime/particles/modules/trial.h"

#include "runtime/particles/solids.h"

#define EVEN 0.015 /* Over four standard deviations of a share of MANY. */

static void test_box(void)
{
    g_autoptr(GessoSimulation) solid = trial_start(MANY "<location-box size='2 4 6' centre='10 0 0'/>");
    Shot shot = trial_shoot(solid, 0.1);
    assert_near(SHARE(shot, fabsf(p.x - 10) <= 1 && fabsf(p.y) <= 2 && fabsf(p.z) <= 3), 1, 1e-9);
    assert_near(SHARE(shot, p.x > 10 && p.y > 1 && p.z < 0), 1 / 16.0, EVEN);

    g_autoptr(GessoSimulation) hollow = trial_start(MANY "<location-box size='2 4 6' surface='true'/>");
    shot = trial_shoot(hollow, 0.1);
    assert_near(SHARE(shot, p.x == 1), 24 / 88.0, EVEN);
    assert_near(SHARE(shot, p.y == -2), 12 / 88.0, EVEN);
    assert_near(SHARE(shot, p.z == 3), 8 / 88.0, EVEN);
    assert_near(SHARE(shot, fabsf(p.x) == 1 || fabsf(p.y) == 2 || fabsf(p.z) == 3), 1, 1e-9);
}

static void test_sphere(void)
{
    g_autoptr(GessoSimulation) ball = trial_start(MANY "<location-sphere radius='2'/>");
    Shot shot = trial_shoot(ball, 0.1);
    assert_near(SHARE(shot, glms_vec3_norm(p) < 2.0001), 1, 1e-9);
    assert_near(SHARE(shot, glms_vec3_norm(p) < 1), 1 / 8.0, EVEN);
    assert_near(SHARE(shot, p.x > 1), 5 / 32.0, EVEN);

    g_autoptr(GessoSimulation) dome =
        trial_start(MANY "<location-sphere radius='2' surface='true' hemisphere='true'/>");
    shot = trial_shoot(dome, 0.1);
    assert_near(SHARE(shot, p.y >= 0 && fabsf(glms_vec3_norm(p) - 2) < 1e-4), 1, 1e-9);
    assert_near(SHARE(shot, p.y > 1.5), 0.25, EVEN);
}

static void test_cylinder(void)
{
    g_autoptr(GessoSimulation) solid = trial_start(MANY "<location-cylinder radius='2' height='6' axis='5 0 0'/>");
    Shot shot = trial_shoot(solid, 0.1);
    assert_near(SHARE(shot, fabsf(p.x) <= 3 && hypotf(p.y, p.z) < 2.0001), 1, 1e-9);
    assert_near(SHARE(shot, p.x > 0 && hypotf(p.y, p.z) < 1), 1 / 8.0, EVEN);

    g_autoptr(GessoSimulation) tube = trial_start(MANY "<location-cylinder radius='2' surface='true'/>");
    shot = trial_shoot(tube, 0.1);
    assert_near(SHARE(shot, fabsf(hypotf(p.x, p.z) - 2) < 1e-4), 1, 1e-9);
}

static void test_cone(void)
{
    g_autoptr(GessoSimulation) solid = trial_start(MANY "<location-cone radius='1' height='4'/>");
    Shot shot = trial_shoot(solid, 0.1);
    assert_near(SHARE(shot, p.y <= 4.0001 && hypotf(p.x, p.z) < p.y / 4 + 1e-4), 1, 1e-9);
    assert_near(SHARE(shot, p.y < 2), 1 / 8.0, EVEN);
    assert_near(SHARE(shot, hypotf(p.x, p.z) < p.y / 8), 1 / 4.0, EVEN);

    g_autoptr(GessoSimulation) funnel = trial_start(MANY "<location-cone radius='1' height='4' surface='true'/>");
    shot = trial_shoot(funnel, 0.1);
    assert_near(SHARE(shot, fabsf(hypotf(p.x, p.z) - p.y / 4) < 1e-4), 1, 1e-9);
    assert_near(SHARE(shot, p.y < 2), 1 / 4.0, EVEN);
}

static void test_ring(void)
{
    g_autoptr(GessoSimulation) band = trial_start(MANY "<location-ring radius='2' width='2' arc='90' axis='0 0 1'/>");
    Shot shot = trial_shoot(band, 0.1);
    assert_near(SHARE(shot, p.x > -1e-5 && p.y > -1e-5 && p.z == 0 && fabsf(hypotf(p.x, p.y) - 2) < 1.0001), 1, 1e-9);
    assert_near(SHARE(shot, hypotf(p.x, p.y) < 2), 3 / 8.0, EVEN);

    g_autoptr(GessoSimulation) square = trial_start("<burst count='4'/><location-ring points='4' axis='0 0 1'/>");
    shot = trial_shoot(square, 0.1);
    for (size_t i = 0; i < 4; i++)
        assert_at(shot_get_position(shot, i), cos(i * G_PI / 2), sin(i * G_PI / 2), 0, 1e-5);

    g_autoptr(GessoSimulation) fan =
        trial_start("<burst count='3'/><location-ring points='3' arc='180' axis='0 0 1'/>");
    assert_at(shot_get_position(trial_shoot(fan, 0.1), 2), -1, 0, 0, 1e-5);
}

/* Three triangles that face +Z, with areas of 0.5, 0 and 4.5. */
static void test_mesh_by_area(void)
{
    static const float corners[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 5, 5, 5, 5, 5, 5, 6, 5, 5, 2, 0, 0, 5, 0, 0, 2, 3, 0};
    g_autoptr(GessoMesh) mesh = trial_model = gesso_mesh_new(0, 9, 9);
    memcpy(mesh->streams[GESSO_STREAM_POSITION], corners, sizeof corners);
    for (uint32_t i = 0; i < 9; i++)
        mesh->indices[i] = i;
    g_autoptr(GessoSimulation) simulation = trial_start(MANY "<location-mesh file='model.obj' scale='2' speed='3'/>");
    trial_model = NULL;

    const Shot shot = trial_shoot(simulation, 1);
    assert_near(SHARE(shot, fabsf(p.z - 3) < 1e-3), 1, 1e-9);
    assert_near(SHARE(shot, p.x + p.y <= 2.0001), 0.1, EVEN);
    assert_near(SHARE(shot, p.y > 3), 0.9 / 4, EVEN);
    assert_near(SHARE(shot, p.x > 7), 0.9 / 4, EVEN);
}

static double measure_volume(const GessoMesh *mesh)
{
    double volume = 0;
    for (uint32_t i = 0; i < mesh->index_count; i += 3) {
        vec3s corners[3];
        for (int j = 0; j < 3; j++)
            corners[j] = gesso_vec3_load(mesh->streams[GESSO_STREAM_POSITION] + 3 * mesh->indices[i + j]);
        const vec3s face =
            glms_vec3_cross(glms_vec3_sub(corners[1], corners[0]), glms_vec3_sub(corners[2], corners[0]));
        const vec3s normal = gesso_vec3_load(mesh->streams[GESSO_STREAM_NORMAL] + 3 * mesh->indices[i]);
        g_assert_cmpfloat(glms_vec3_dot(face, normal), >=, 0);
        volume += glms_vec3_dot(corners[0], face) / 6;
    }
    return volume;
}

static void test_solids(void)
{
    for (int i = 0; gesso_solid_names[i]; i++) {
        g_autoptr(GessoMesh) mesh = gesso_solid_new(i);
        const vec3s extent = glms_vec3_sub(gesso_vec3_load(mesh->bounds.max), gesso_vec3_load(mesh->bounds.min));
        assert_near(glms_vec3_max(extent), 1, 1e-5);
        g_assert_cmpfloat(measure_volume(mesh), >=, 0);
        if (g_str_equal(gesso_solid_names[i], "cone"))
            assert_near(measure_volume(mesh), G_PI / 12, 0.01);
    }
}

static GessoSimulation *start_following(const char *leaders, const char *followers)
{
    g_autofree char *first = trial_emitter("Followers", "", followers);
    g_autofree char *second = trial_emitter("Leaders", "", leaders);
    g_autofree char *body = g_strconcat(first, second, NULL);
    return trial_start_system(body, NULL);
}

static void test_emitter_leaves_an_even_trail(void)
{
    g_autoptr(GessoSimulation) simulation = start_following(ONE "<velocity value='60 0 0'/><lifetime seconds='0.5'/>",
                                                            "<spawn rate='600'/><location-emitter emitter='Leaders'/>");
    const Shot shot = trial_shoot(simulation, 1);
    assert_near(shot.count, 300, 1.5);
    for (size_t i = 1; i < shot.count; i++)
        assert_near(shot_get_position(shot, i).x - shot_get_position(shot, i - 1).x, 0.1, 1e-3);
}

static void test_emitter_shares_births(void)
{
    const char *leaders = "<burst count='4'/><location-ring points='4' axis='0 0 1'/><velocity value='0 0 2'/>";
    g_autoptr(GessoSimulation) in_turn =
        start_following(leaders, MANY "<location-emitter emitter='Leaders' inherit='0.5'/>");
    Shot shot = trial_shoot(in_turn, 1);
    g_assert_cmpuint(shot.count, ==, 20000);
    assert_near(SHARE(shot, p.x > 0.9), 0.25, 1e-9);
    assert_near(SHARE(shot, fabsf(p.z - 1) < 1e-3), 1, 1e-9);

    g_autoptr(GessoSimulation) at_random =
        start_following(leaders, MANY "<location-emitter emitter='Leaders' pick='random'/>");
    shot = trial_shoot(at_random, 1);
    assert_near(SHARE(shot, p.y < -0.9 && p.z == 0), 0.25, EVEN);
}

void add_location_tests(void)
{
    g_test_add_func("/location/box", test_box);
    g_test_add_func("/location/sphere", test_sphere);
    g_test_add_func("/location/cylinder", test_cylinder);
    g_test_add_func("/location/cone", test_cone);
    g_test_add_func("/location/ring", test_ring);
    g_test_add_func("/location/mesh-by-area", test_mesh_by_area);
    g_test_add_func("/location/solids-are-a-metre-across-and-face-out", test_solids);
    g_test_add_func("/location/emitter-leaves-an-even-trail", test_emitter_leaves_an_even_trail);
    g_test_add_func("/location/emitter-shares-births", test_emitter_shares_births);
}
