#include "runtime/navigation/detour.h"
#include "runtime/navigation/path.h"
#include "tests/runtime/navigation/ground.h"
#include "tests/runtime/navigation/peer.h"

static void test_open_ground_is_crossed_straight(void)
{
    g_autoptr(GessoNavMesh) mesh = bake_nodes(COARSE FLOOR(200));
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int i = 0; i < 100; i++) {
        const vec3s from = AT(g_rand_double_range(random, -95, 95), 0, g_rand_double_range(random, -95, 95));
        const vec3s to = AT(g_rand_double_range(random, -95, 95), 0, g_rand_double_range(random, -95, 95));
        const double straight = glms_vec3_distance(from, to);
        g_assert_cmpfloat_with_epsilon(measure_way(mesh, from, to), straight, 0.002 * straight);
    }
    g_assert_cmpfloat_with_epsilon(measure_way(mesh, AT(-50, 0, 0), AT(50, 0, 0)), 100, 1e-3); /* Along tiles' sides. */
    g_assert_cmpfloat(measure_way(mesh, AT(1, 0, 1), AT(1, 0, 1)), ==, 0);
}

static void test_stays_on_the_mesh_and_is_no_longer_than_detours(void)
{
    g_autoptr(GString) nodes = g_string_new(COARSE FLOOR(90));
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (int i = 0; i < 60; i++)
        g_string_append_printf(nodes, "<box position='%f 1 %f' size='1 9 %d' rotation='0 %d 0'/>",
                               g_rand_double_range(random, -40, 40), g_rand_double_range(random, -40, 40), 2 + i % 11,
                               i % 2 ? i * 31 : i * 45);
    g_autoptr(GessoNavMesh) mesh = bake_nodes("%s", nodes->str);
    for (int i = 0; i < 200; i++) {
        const vec3s from = AT(g_rand_int_range(random, -42, 42), 0, g_rand_int_range(random, -42, 42));
        const vec3s to = AT(g_rand_int_range(random, -42, 42), 0, g_rand_int_range(random, -42, 42));
        if (!is_on_mesh(mesh, from) || !is_on_mesh(mesh, to))
            continue;
        g_autoptr(GessoNavPath) path = gesso_nav_path_find(mesh, from, to);
        const double theirs = peer_measure_path(gesso_nav_mesh_get_detour(mesh), from.raw, to.raw);
        g_assert_cmpint(path->outcome == GESSO_NAV_REACHED, ==, theirs >= 0);
        g_assert_true(theirs < 0 || path->corner_length <= 1.01 * theirs);
        const GessoNavCorner *corners = (GessoNavCorner *)path->corners->data;
        GessoNavSpot spot;
        for (guint k = 0; k < 20 * (path->corners->len - 1); k++) {
            const vec3s point = glms_vec3_lerp(corners[k / 20].point, corners[k / 20 + 1].point, (float)(k % 20) / 20);
            g_assert_true(gesso_nav_mesh_find_spot(mesh, point, 0.01F, 0.1F, &spot));
        }
    }
}

/* Baffles from either side make the way weave through every lane. */
static void test_maze_is_walked_to_its_end(void)
{
    enum { LANES = 60, BAFFLES = 30 };
    g_autoptr(GString) nodes = g_string_new(COARSE "<box position='120 -0.5 60' size='240 1 120'/>");
    for (int lane = 0; lane < LANES; lane++) {
        g_string_append_printf(nodes, "<box position='%d 1 %d' size='0.2 2 120'/>", 4 * lane + 4, lane % 2 ? 64 : 56);
        for (int i = 1; i < BAFFLES; i++)
            g_string_append_printf(nodes, "<box position='%f 1 %d' size='1.4 2 0.2'/>", 4 * lane + (i % 2 ? 0.7 : 3.3),
                                   4 * i);
    }
    g_autoptr(GessoNavMesh) mesh = bake_nodes("%s", nodes->str);
    g_autoptr(GessoNavPath) path = gesso_nav_path_find(mesh, AT(2, 0, 2), AT(238, 0, 2));
    g_assert_cmpint(path->outcome, ==, GESSO_NAV_REACHED);
    g_assert_cmpuint(path->polygons->len, >, 3000);
    g_assert_cmpfloat(path->length, >, LANES * 112);
    g_assert_cmpfloat(path->length, <, LANES * 125);
}

static void test_ends_and_partial_paths(void)
{
    g_autoptr(GessoNavMesh) mesh = bake_nodes(SOLDIER FLOOR(20) "<box position='0 2 0' size='0.3 4 30'/>");
    g_autoptr(GessoNavPath) partial = gesso_nav_path_find(mesh, AT(-5, 0, -7), AT(5, 0, 3));
    g_assert_cmpint(partial->outcome, ==, GESSO_NAV_CUT_OFF);
    const vec3s end = g_array_index(partial->corners, GessoNavCorner, partial->corners->len - 1).point;
    g_assert_cmpfloat(glms_vec3_distance(end, AT(-0.5F, 0, 3)), <, 0.15);
    g_assert_cmpfloat_with_epsilon(measure_way(mesh, AT(-5, 1.9F, 0), AT(-11, 0, 0)), 4.65, 0.11);
    g_autoptr(GessoNavPath) above = gesso_nav_path_find(mesh, AT(-5, 2.2F, 0), AT(-6, 0, 0));
    g_autoptr(GessoNavPath) beyond = gesso_nav_path_find(mesh, AT(-5, 0, 0), AT(-12, 0, 0));
    g_assert_cmpint(above->outcome, ==, GESSO_NAV_START_IS_OFF);
    g_assert_cmpint(beyond->outcome, ==, GESSO_NAV_END_IS_OFF);
}

static void test_costs(void)
{
    /* Through costs 16 + 4 x cost, and round about 2 x hypot(8, 5) + 4. */
    static const char pond[] = SOLDIER FLOOR(30) "<nav-area size='4 2 10' cost='%f'/>";
    g_autoptr(GessoNavMesh) damp = bake_nodes(pond, 1.5), deep = bake_nodes(pond, 2.0);
    g_assert_cmpfloat_with_epsilon(measure_way(damp, AT(-10, 0, 0.3F), AT(10, 0, 0.3F)), 20, 0.01);
    g_assert_cmpfloat_with_epsilon(measure_way(deep, AT(-10, 0, 0), AT(10, 0, 0)), 2 * hypot(8, 5) + 4, 0.15);

    /* Snell's law: at a cost of 4/3, a slope of 4:3 becomes one of 3:4. */
    g_autoptr(GessoNavMesh) shore =
        bake_nodes(SOLDIER FLOOR(30) "<nav-area position='10 0 0' size='20 2 40' cost='1.333'/>");
    g_assert_cmpfloat_with_epsilon(measure_way(shore, AT(-6, 0, -8), AT(8, 0, 6)), 20, 0.06);

    /* Out of the hollow of a U, whose convex hull would hold the start. */
    g_autoptr(GessoNavMesh) bay = bake_nodes(SOLDIER FLOOR(
        30) "<nav-area shape='polygon' cost='100' corners='-4 -4; 4 -4; 4 4; -4 4; -4 2; 2 2; 2 -2; -4 -2'/>");
    g_assert_cmpfloat_with_epsilon(measure_way(bay, AT(0, 0, 0), AT(8, 0, 0)), hypot(4, 2) + 2 + 8 + hypot(4, 4), 0.3);
}

static void test_links(void)
{
    static const char level[] = SOLDIER FLOOR(8) "<box position='%f 2.5 0' size='8 1 8'/>"
                                                 "<nav-link position='4 0 1' end='%f 3 0' two-way='%s'/>";
    static const float gaps[] = {1, 5, 90};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(gaps); i++) {
        const float gap = gaps[i / 2];
        const vec3s here = AT(0, 0, 1), there = AT(8 + gap, 3, 1);
        g_autoptr(GessoNavMesh) mesh = bake_nodes(level, 8 + gap, gap, i % 2 ? "true" : "false");
        const double length = 2 * 3.6 + hypot(gap + 0.8, 3);
        g_autoptr(GessoNavPath) path = gesso_nav_path_find(mesh, here, there);
        g_assert_cmpuint(path->corners->len, ==, 4);
        g_assert_true(g_array_index(path->corners, GessoNavCorner, 1).jumps);
        g_assert_cmpfloat_with_epsilon(path->length, length, 0.2);
        g_assert_cmpfloat_with_epsilon(measure_way(mesh, there, here), i % 2 ? length : -1, 0.2);
        g_assert_cmpuint(gesso_nav_mesh_get_facts(mesh)->islands, ==, 1);
        void *detour = gesso_nav_mesh_get_detour(mesh);
        g_assert_cmpfloat_with_epsilon(peer_measure_path(detour, here.raw, there.raw), length, 0.2);
        g_assert_cmpfloat_with_epsilon(peer_measure_path(detour, there.raw, here.raw), i % 2 ? length : -1, 0.2);
    }
}

/* Under a roof, which the trail must not leap to. */
static void test_hill_is_climbed(void)
{
    g_autoptr(GessoNavMesh) mesh = bake_nodes(
        SOLDIER "<box position='0 -0.5 0' size='4 1 28'/><box position='0 11 0' size='4 0.2 28'/>"
                "<ramp position='0 4 -5' size='4 8 10'/><ramp position='0 4 5' size='4 8 10' rotation='0 180 0'/>");
    for (int aside = 0; aside < 2; aside++) {
        g_autoptr(GessoNavPath) path = gesso_nav_path_find(mesh, AT(-aside, 0, -11), AT(aside, 0, 11));
        g_assert_cmpfloat_with_epsilon(path->length, 2 + 2 * hypot(10, 8) + 0.07 * aside, 0.2);
        g_assert_cmpfloat_with_epsilon(path->corner_length, hypot(22, 2 * aside), 0.01);
        for (guint i = 0; i < path->trail->len; i++) {
            const vec3s point = g_array_index(path->trail, GessoNavCorner, i).point;
            g_assert_cmpfloat_with_epsilon(point.y, MAX(8 - 0.8 * fabsf(point.z), 0), 0.3);
        }
    }
}

void add_path_tests(void)
{
    g_test_add_func("/paths/open-ground-is-crossed-straight", test_open_ground_is_crossed_straight);
    g_test_add_func("/paths/stay-on-the-mesh-and-are-no-longer-than-detours",
                    test_stays_on_the_mesh_and_is_no_longer_than_detours);
    g_test_add_func("/paths/maze-is-walked-to-its-end", test_maze_is_walked_to_its_end);
    g_test_add_func("/paths/ends-and-partial-paths", test_ends_and_partial_paths);
    g_test_add_func("/paths/hill-is-climbed", test_hill_is_climbed);
    g_test_add_func("/paths/costs", test_costs);
    g_test_add_func("/paths/links", test_links);
}
