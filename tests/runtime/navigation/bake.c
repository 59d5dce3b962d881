#include "runtime/navigation/file.h"
#include "tests/runtime/navigation/ground.h"
#include "tests/runtime/navigation/peer.h"

static void test_floor_is_inset_by_the_radius(void)
{
    g_autoptr(GessoNavMesh) mesh = bake_nodes(SOLDIER FLOOR(30));
    const GessoNavFacts *facts = gesso_nav_mesh_get_facts(mesh);
    g_assert_cmpfloat(facts->walkable_area, <=, 29.4 * 29.4);
    g_assert_cmpfloat(facts->walkable_area, >, 29.1 * 29.1);
    g_assert_cmpuint(facts->islands, ==, 1);
    GessoNavSpot spot;
    g_assert_true(gesso_nav_mesh_find_spot(mesh, AT(3, 1, 4), 0.1F, 2, &spot));
    g_assert_cmpfloat_with_epsilon(spot.point.y, 0, 1e-4);
}

/* A wall across a small floor, with a door in it, turned and shifted as a whole. Some doors have a sill. */
static bool passes_door(GRand *random, double width, double height, int round)
{
    const double angle = round % 4 == 0 ? 45 * (round / 4 % 4) : g_rand_double_range(random, 0, 90);
    const double x = g_rand_double_range(random, -1, 1), z = g_rand_double_range(random, -1, 1);
    const double y = g_rand_double(random), thickness = g_rand_double_range(random, 0.05, 1);
    g_autoptr(GessoNavMesh) mesh =
        bake_nodes(SOLDIER "<group position='%f %f %f' rotation='0 %f 0'><box position='0 -0.5 0' size='5 1 3'/>"
                           "<box position='0 2 %f' size='%f 4 2'/><box position='0 2 %f' size='%f 4 2'/>"
                           "<box position='0 %f 0' size='%f 1 2'/>%s</group>",
                   x, y, z, angle, 1 + width / 2, thickness, -1 - width / 2, thickness, height + 0.5, thickness,
                   round % 3 ? "" : "<box size='0.4 0.3 2'/>");
    const float across = 1.8F * cosf(glm_rad(angle)), along = -1.8F * sinf(glm_rad(angle));
    return measure_way(mesh, AT(x - across, y, z - along), AT(x + across, y, z + along)) > 0;
}

static void test_door_at_any_offset_and_angle(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    const int rounds = g_test_thorough() ? 12000 : 160;
    int shut = 0;
    for (int round = 0; round < rounds; round++)
        shut += !passes_door(random, 0.9, round % 3 ? 2.1 : 2.25, round);
    g_assert_cmpint(shut, ==, 0);
    for (int round = 0; round < rounds / 8; round++) {
        g_assert_false(passes_door(random, 0.55, 2.1, round));
        g_assert_false(passes_door(random, 0.9, 1.75, round));
    }
}

static void test_steps_and_slopes(void)
{
    static const char step[] =
        SOLDIER "<group position='0 %f 0'>" FLOOR(8) "<box position='3 0 0' size='4 %f 4'/></group>";
    for (int i = 0; i < 5; i++) {
        const float y = 0.037F * (float)i;
        g_autoptr(GessoNavMesh) low = bake_nodes(step, y, 2 * 0.4);
        g_autoptr(GessoNavMesh) high = bake_nodes(step, y, 2 * 0.51);
        g_assert_cmpuint(gesso_nav_mesh_get_facts(low)->islands, ==, 1);
        g_assert_cmpuint(gesso_nav_mesh_get_facts(high)->islands, ==, 2);
    }
    static const char ramp[] =
        "<agent climb='%f'/>" FLOOR(10) "<ramp position='0 %f 0' size='3 %f 4' rotation='0 30 0'/>";
    g_autoptr(GessoNavMesh) gentle = bake_nodes(ramp, 0.4, 2.0, 4.0);
    g_autoptr(GessoNavMesh) wheeled = bake_nodes(ramp, 0.1, 2.0, 4.0);
    g_autoptr(GessoNavMesh) steep = bake_nodes(ramp, 0.4, 2.2, 4.4);
    g_assert_true(is_on_mesh(gentle, AT(0, 2, 0)));
    g_assert_cmpuint(gesso_nav_mesh_get_facts(gentle)->islands, ==, 1);
    g_assert_true(is_on_mesh(wheeled, AT(0, 2, 0)));
    g_assert_false(is_on_mesh(steep, AT(0, 2.2F, 0)));
}

static void test_no_ground_inside_solids(void)
{
    g_autoptr(GessoNavMesh) mesh =
        bake_nodes(COARSE FLOOR(80) "<box position='0 3 0' size='45 8 45' rotation='0 20 0'/>"
                                    "<sphere position='33 0 33' radius='5'/>"
                                    "<box position='-33 2 33' size='6 4 6' collides='false'/>"
                                    "<box position='-33 2 -33' size='6 4 6' mass='5'/>");
    g_assert_false(is_on_mesh(mesh, AT(0, 0, 0)));
    g_assert_true(is_on_mesh(mesh, AT(0, 7, 0)));
    g_assert_false(is_on_mesh(mesh, AT(33, 0, 33)));
    g_assert_true(is_on_mesh(mesh, AT(-33, 0, 33)));
    g_assert_true(is_on_mesh(mesh, AT(-33, 0, -33)));
}

static void test_storeys(void)
{
    enum { STOREYS = 40 };
    g_autoptr(GString) nodes = g_string_new(COARSE);
    for (int i = 0; i < 3 * STOREYS; i++)
        g_string_append_printf(nodes, "<box position='%d %d 9' size='5 0.2 6'/>", 3 + i % 3 * 6, i / 3 * 3);
    g_autoptr(GessoNavMesh) mesh = bake_nodes("%s", nodes->str);
    g_assert_cmpuint(gesso_nav_mesh_get_facts(mesh)->islands, ==, 3 * STOREYS);
}

/* Recast drops a speck only if it lies within one tile. */
static void test_specks_are_dropped_wherever_they_lie(void)
{
    g_autoptr(GessoNavMesh) mesh = bake_nodes(
        SOLDIER FLOOR(12) "<box position='0 1 0' size='1.1 2 1.1'/><box position='2.4 1 2.4' size='1.1 2 1.1'/>");
    g_autoptr(GBytes) bytes = gesso_nav_mesh_encode(mesh);
    g_autoptr(GessoNavMesh) read = gesso_nav_mesh_decode(bytes, "/a.nav", NULL);
    g_assert_false(is_on_mesh(mesh, AT(0, 2, 0)));
    g_assert_cmpuint(gesso_nav_mesh_get_facts(mesh)->islands, ==, 1);
    g_assert_cmpuint(gesso_nav_mesh_get_facts(read)->islands, ==, 1);
    g_assert_cmpfloat_with_epsilon(gesso_nav_mesh_get_facts(read)->walkable_area,
                                   gesso_nav_mesh_get_facts(mesh)->walkable_area, 1e-6);
}

static void test_blockers_bounds_and_agents(void)
{
    g_autoptr(GessoGeometry) geometry = make_geometry(
        SOLDIER "<agent name='Ogre' radius='0.9' height='3'/><box position='0 -0.5 0' size='20000 1 20000'/>"
                "<nav-bounds size='20 4 20'/><nav-blocker size='0.01 3 30' position='0.01 0 0' agent='Soldier'/>"
                "<nav-blocker shape='polygon' corners='3 3; 9 3; 9 9; 7.5 9; 7.5 4.5; 3 4.5'/>");
    g_autoptr(GessoNavMeshes) meshes = gesso_nav_meshes_bake(geometry, NULL, NULL);
    const GessoEntity *const *agents = gesso_level_list(gesso_geometry_get_level(geometry), GESSO_ENTITY_AGENT);
    const GessoNavMesh *soldier = gesso_nav_meshes_find(meshes, agents[0]),
                       *ogre = gesso_nav_meshes_find(meshes, agents[1]);
    g_assert_cmpfloat(measure_way(soldier, AT(-5, 0, 0), AT(5, 0, 0)), <, 0);
    g_assert_cmpfloat_with_epsilon(measure_way(ogre, AT(-5, 0, 0), AT(5, 0, 0)), 10, 0.01);
    g_assert_false(is_on_mesh(soldier, AT(8, 0, 4)));
    g_assert_true(is_on_mesh(soldier, AT(6, 0, 6))); /* In the polygon's hollow. */
    g_assert_true(is_on_mesh(soldier, AT(-9.4F, 0, 0)));
    g_assert_false(is_on_mesh(soldier, AT(-10.1F, 0, 0)));
    g_assert_false(is_on_mesh(ogre, AT(-9.4F, 0, 0)));
}

static GessoGeometry *make_yard(const double *shifts, size_t count)
{
    static const char *const kinds[] = {
        "box size='3 2 5' rotation='0 25 0'", "ramp size='4 2 6'", "sphere radius='2'",
        "nav-area shape='cylinder'",          "nav-blocker",       "nav-link end='9 0 30'"};
    g_autoptr(GString) nodes = g_string_new(COARSE FLOOR(100));
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(nodes, "<%s position='%f 0.5 %f'/>", kinds[i % G_N_ELEMENTS(kinds)],
                               fmod(i * 37.0, 80) - 40 + shifts[i], fmod(i * 23.0, 70) - 40 - shifts[i]);
    return make_geometry("%s", nodes->str);
}

static void test_same_bytes_however_baked(void)
{
    double shifts[12] = {0};
    g_autoptr(GessoGeometry) first = make_yard(shifts, G_N_ELEMENTS(shifts));
    g_autoptr(GessoNavMesh) kept = bake(first);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t i = 0; i < G_N_ELEMENTS(shifts); i++) {
        shifts[i] = g_rand_double_range(random, -6, 6) + (i == 6 ? 70 : 0); /* That one widens the level. */
        g_autoptr(GessoGeometry) geometry = make_yard(shifts, G_N_ELEMENTS(shifts));
        const GessoNavOptions one = {.threads = 1}, many = {.threads = 2 + (int)i};
        g_autoptr(GessoNavMesh) earlier = kept;
        kept = gesso_nav_bake(geometry, get_agent(geometry), earlier, &one, NULL);
        g_autoptr(GessoNavMesh) fresh = gesso_nav_bake(geometry, get_agent(geometry), NULL, &many, NULL);
        g_autoptr(GBytes) updated = gesso_nav_mesh_encode(kept), whole = gesso_nav_mesh_encode(fresh);
        g_assert_true(g_bytes_equal(updated, whole));
        g_assert_cmpuint(gesso_nav_mesh_get_facts(kept)->baked_tiles, <=, 8);
        g_assert_cmpuint(gesso_nav_mesh_get_facts(fresh)->baked_tiles, >=, 36);
    }
}

static void add_corners(const vec3s corners[3], const GessoSolid *solid, void *array)
{
    g_array_append_vals(array, corners, 3);
}

/* The solids are too low to stand in, so that Recast finds no ground inside them. */
static void test_area_is_recasts(void)
{
    g_autoptr(GString) nodes = g_string_new(COARSE FLOOR(60));
    for (int i = 0; i < 25; i++)
        g_string_append_printf(nodes, "<%s position='%d 0.75 %d' size='%d 1.5 6' rotation='0 %d 0'/>",
                               i % 3 ? "box" : "ramp", i % 5 * 11 - 22, i / 5 * 11 - 22, 1 + i % 7, i * 17);
    g_autoptr(GessoGeometry) geometry = make_geometry("%s", nodes->str);
    g_autoptr(GArray) corners = g_array_new(false, false, sizeof(vec3s));
    gesso_geometry_visit_triangles(geometry, (float[]){-99, -99, -99}, (float[]){99, 99, 99}, add_corners, corners);
    const PeerFacts solo = peer_bake_solo((float *)corners->data, (int)corners->len / 3);
    g_autoptr(GessoNavMesh) mesh = bake(geometry);
    g_assert_cmpfloat_with_epsilon(gesso_nav_mesh_get_facts(mesh)->walkable_area, solo.area, 0.02 * solo.area);
}

static bool give_up(float done, void *calls)
{
    return ++*(int *)calls < 3;
}

static void test_giving_up(void)
{
    g_autoptr(GessoGeometry) geometry = make_geometry(SOLDIER FLOOR(100));
    int calls = 0;
    g_assert_null(gesso_nav_meshes_bake(geometry, NULL, &(GessoNavOptions){1, .progress = give_up, .data = &calls}));
    g_assert_cmpint(calls, ==, 3);
}

static void test_refusals_and_empty_bakes(void)
{
    static const char *const cases[][3] = {
        {SOLDIER "<box name='Plain' size='20000 1 20000'/><box/>", "\"Plain\"", "20000 by 20000 m"},
        {SOLDIER FLOOR(10) "<box name='Stray' position='20000 0 0'/>", "\"Stray\"", "too large"},
        {SOLDIER FLOOR(10) "<box name='Sunk' position='0 -9000 0'/>", "\"Sunk\"", "m tall"},
        {"<agent name='Fine' radius='2' cell-size='0.01'/>" FLOOR(10), "\"Fine\"", "cell size is too small"},
        {"<agent name='Fine' cell-height='0.005'/>" FLOOR(10), "\"Fine\"", "cell height is too small"},
        {SOLDIER "<box collides='false'/>", "\"Soldier\"", "There is no ground"},
        {SOLDIER "<ramp size='4 8 4'/>", "empty", "gentlest slope is 63°"},
        {SOLDIER "<box size='0.5 1 9'/>", "empty", "0.5 m wide"},
        {SOLDIER FLOOR(10) "<nav-blocker name='All' size='20 3 20'/>", "empty", "\"All\""},
        {SOLDIER FLOOR(10) "<nav-bounds name='Far' position='200 0 0'/>", "empty", "outside"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GessoGeometry) geometry = make_geometry("%s", cases[i][0]);
        g_autoptr(GessoFindings) findings = gesso_findings_new();
        g_assert_null(gesso_nav_bake(geometry, get_agent(geometry), NULL, NULL, findings));
        g_assert_cmpuint(gesso_findings_count_errors(findings), ==, 1);
        g_test_message("%s", gesso_findings_get(findings, 0)->message);
        assert_has_text(gesso_findings_get(findings, 0)->message, cases[i][1]);
        assert_has_text(gesso_findings_get(findings, 0)->message, cases[i][2]);
    }
}

void add_bake_tests(void)
{
    g_test_add_func("/bake/floor-is-inset-by-the-radius", test_floor_is_inset_by_the_radius);
    g_test_add_func("/bake/door-at-any-offset-and-angle", test_door_at_any_offset_and_angle);
    g_test_add_func("/bake/steps-and-slopes", test_steps_and_slopes);
    g_test_add_func("/bake/no-ground-inside-solids", test_no_ground_inside_solids);
    g_test_add_func("/bake/storeys", test_storeys);
    g_test_add_func("/bake/specks-are-dropped-wherever-they-lie", test_specks_are_dropped_wherever_they_lie);
    g_test_add_func("/bake/blockers-bounds-and-agents", test_blockers_bounds_and_agents);
    g_test_add_func("/bake/same-bytes-however-baked", test_same_bytes_however_baked);
    g_test_add_func("/bake/area-is-recasts", test_area_is_recasts);
    g_test_add_func("/bake/giving-up", test_giving_up);
    g_test_add_func("/bake/refusals-and-empty-bakes", test_refusals_and_empty_bakes);
}
