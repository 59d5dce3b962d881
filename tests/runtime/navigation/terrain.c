/* Nav-meshes on terrain, against the formula that its heights follow. */
#include "runtime/navigation/check.h"
#include "runtime/navigation/cover.h"
#include "runtime/navigation/file.h"
#include "runtime/navigation/stored.h"
#include "runtime/navigation/why.h"
#include "tests/runtime/navigation/ground.h"
#include "tests/support/grounds.h"

#define MIDDLE "<nav-bounds position='2500 400 -2900' size='30 40 16'/>"
#define WIDE_MAP "<terrain name='Map' shape='flat' size='6000' resolution='4097' position='0 300 0'/>"

static GessoGeometry *make_ground(GroundFormula formula, const char *more)
{
    g_autoptr(GessoGeometry) flat = make_geometry(SOLDIER FAR_TERRAIN "%s", more);
    return reshape_ground(flat, formula);
}

static vec3s on_ground(GroundFormula formula, double x, double z)
{
    return far_place(x, formula(x, z), z);
}

static void assert_reason(const GessoGeometry *geometry, const GessoNavMesh *mesh, vec3s at, const char *reason,
                          const char *text)
{
    g_autoptr(GessoNavAnswer) answer = gesso_nav_explain(geometry, get_agent(geometry), mesh, at);
    assert_has_text(answer->message, text);
    g_assert_cmpstr(gesso_nav_reason_get_name(answer->reason), ==, reason);
}

static void assert_path_fails(const GessoGeometry *geometry, const GessoNavMesh *mesh, vec3s from, vec3s to,
                              const char *text)
{
    g_autoptr(GessoNavPath) path = gesso_nav_path_find(mesh, from, to);
    g_assert_cmpint(path->outcome, ==, GESSO_NAV_CUT_OFF);
    g_autofree char *why = gesso_nav_explain_dead_end(&(GessoNavTerrain){geometry, get_agent(geometry), mesh}, path);
    assert_has_text(why, text);
}

static void test_heights(void)
{
    g_autoptr(GessoGeometry) geometry = make_ground(rolling_ground, MIDDLE);
    g_autoptr(GessoNavMesh) baked = bake(geometry);
    g_autoptr(GBytes) bytes = gesso_nav_mesh_encode(baked);
    g_autoptr(GessoNavMesh) mesh = gesso_nav_mesh_decode(bytes, "a.nav", NULL);
    g_assert_cmpuint(gesso_nav_mesh_get_facts(mesh)->islands, ==, 1);
    g_assert_cmpfloat_with_epsilon(gesso_nav_mesh_get_facts(mesh)->walkable_area, 29.4 * 15.4, 8);
    g_autoptr(GRand) random = g_rand_new_with_seed(9);
    for (int i = 0; i < 500; i++) {
        const vec3s place =
            on_ground(rolling_ground, g_rand_double_range(random, -14, 14), g_rand_double_range(random, -7, 7));
        GessoNavSpot spot;
        float height = 0;
        g_assert_true(gesso_nav_mesh_find_spot(mesh, place, 0.01F, 1, &spot));
        g_assert_true(gesso_terrain_find_height(get_first_terrain(geometry), place.x, place.z, &height, NULL));
        g_assert_cmpfloat_with_epsilon(height, place.y, 0.01);
        g_assert_cmpfloat_with_epsilon(spot.point.y, place.y, 0.2);
    }
    double length = 0;
    for (int i = -120; i < 120; i++)
        length += hypot(0.1, rolling_ground(0.1 * (i + 1), 1) - rolling_ground(0.1 * i, 1));
    g_assert_cmpfloat_with_epsilon(
        measure_way(mesh, on_ground(rolling_ground, -12, 1), on_ground(rolling_ground, 12, 1)), length, 0.2);
    assert_reason(geometry, mesh, on_ground(rolling_ground, 20, 0), "blocked", "outside Bounds");
    assert_reason(geometry, mesh, far_place(0, -3, 0), "blocked", "5 m under the surface of Terrain \"Land\"");
}

static double walled_ground(double x, double z)
{
    return rolling_ground(x, z) + 3 * MAX(1 - fabs(x), 0);
}

static void test_stroke(void)
{
    g_autoptr(GessoGeometry) before = make_ground(rolling_ground, MIDDLE);
    g_autoptr(GessoGeometry) after = reshape_ground(before, walled_ground);
    g_autoptr(GessoNavMesh) open = bake(before);
    g_autoptr(GessoNavMesh) shut = gesso_nav_bake(after, get_agent(after), open, NULL, NULL);
    g_assert_cmpuint(gesso_nav_mesh_get_facts(shut)->baked_tiles, <=, gesso_nav_mesh_get_facts(open)->baked_tiles / 3);
    assert_path_fails(after, shut, on_ground(rolling_ground, -9, 0), on_ground(rolling_ground, 9, 0), "A slope of 7");
    g_autoptr(GessoNavMesh) fresh = bake(after);
    g_autoptr(GBytes) followed_bytes = gesso_nav_mesh_encode(shut), fresh_bytes = gesso_nav_mesh_encode(fresh);
    g_assert_true(g_bytes_equal(followed_bytes, fresh_bytes));

    g_autoptr(GArray) cover = gesso_cover_find(after, get_agent(after), shut);
    g_assert_cmpuint(cover->len, >=, 3);
    for (guint i = 0; i < cover->len; i++) {
        const GessoCoverPoint *point = &g_array_index(cover, GessoCoverPoint, i);
        const vec3s at = glms_vec3_sub(point->position, far_place(0, 0, 0));
        g_assert_cmpfloat_with_epsilon(at.y, walled_ground(at.x, at.z), 0.02);
        g_assert_cmpfloat(gesso_cover_point_get_facing(point).x * at.x, <, -0.9);
    }

    g_autoptr(GessoTerrain) painted = gesso_terrain_with_paint(
        get_first_terrain(after), (GessoSampleArea){64, 64, 1, 1}, (uint32_t[]){1}, 1, (uint8_t[]){255});
    g_autoptr(GessoGeometry) last =
        gesso_geometry_with_terrain(after, gesso_level_resolve(gesso_geometry_get_level(after), NULL, "Land"), painted);
    g_autoptr(GessoNavMesh) same = gesso_nav_bake(last, get_agent(last), shut, NULL, NULL);
    g_assert_true(same == shut);
}

static double creek(double x, double z)
{
    return fabs(x) / 2 - 2;
}

static void test_ocean(void)
{
    g_autoptr(GessoGeometry) geometry = make_ground(creek, MIDDLE "<ocean name='Sea' level='400'/>");
    g_autoptr(GessoNavMesh) mesh = bake(geometry);
    g_assert_true(is_on_mesh(mesh, on_ground(creek, 2.8, 0)));
    g_assert_false(is_on_mesh(mesh, on_ground(creek, 2.2, 0)));
    assert_reason(geometry, mesh, on_ground(creek, 1, 0), "water", "is 1.5 m deep here; Soldier wades up to 0.9 m");
    assert_path_fails(geometry, mesh, on_ground(creek, -9, 0), on_ground(creek, 9, 0), "Ocean \"Sea\"");

    g_autoptr(GessoGeometry) ebb = make_ground(creek, MIDDLE "<ocean level='398.5'/>");
    g_autoptr(GessoNavMesh) ford = gesso_nav_bake(ebb, get_agent(ebb), mesh, NULL, NULL);
    g_assert_cmpfloat(measure_way(ford, on_ground(creek, -9, 0), on_ground(creek, 9, 0)), >, 18);
}

static void test_far_bounds(void)
{
    g_autoptr(GessoGeometry) geometry =
        make_geometry(SOLDIER WIDE_MAP "<nav-bounds position='-2800 300 -2800' size='20 20 20'/>"
                                       "<nav-bounds position='2800 300 2700' size='20 20 20'/>");
    g_autoptr(GessoNavMeshes) meshes = gesso_nav_meshes_bake(geometry, NULL, NULL);
    const GessoNavFacts *facts = gesso_nav_mesh_get_facts(gesso_nav_meshes_find(meshes, get_agent(geometry)));
    g_assert_cmpuint(facts->islands, ==, 2);
    g_assert_cmpuint(facts->baked_tiles, <=, 2 * 6 * 6);
    g_assert_cmpfloat_with_epsilon(facts->walkable_area, 2 * 19.4 * 19.4, 10);
    g_autoptr(GBytes) bytes = gesso_nav_meshes_encode(meshes);
    g_assert_cmpuint(g_bytes_get_size(bytes), <, 50000);
    g_autoptr(GessoNavMeshes) read = gesso_nav_meshes_decode(bytes, geometry, NULL, "a.pak", NULL);
    g_assert_cmpuint(gesso_nav_meshes_count_baked(read), ==, 0);
    g_autoptr(GBytes) again = gesso_nav_meshes_encode(read);
    g_assert_true(g_bytes_equal(bytes, again));
}

static GessoNavMeshes *bake_and_check(const char *nodes, const char *complaint)
{
    g_autoptr(GessoGeometry) geometry = make_geometry("%s", nodes);
    GessoNavMeshes *meshes = gesso_nav_meshes_bake(geometry, NULL, NULL);
    g_autoptr(GessoFindings) findings = gesso_findings_new();
    gesso_nav_check(meshes, findings);
    const char *first = findings->len ? gesso_findings_get(findings, 0)->message : "";
    if (complaint)
        assert_has_text(first, complaint);
    else
        g_assert_cmpstr(first, ==, "");
    return meshes;
}

static void test_without_bounds(void)
{
    g_autoptr(GessoNavMeshes) scenery = bake_and_check(WIDE_MAP "<box/><player-start position='9 300 9'/>", NULL);
    g_assert_cmpuint(gesso_nav_meshes_count_baked(scenery), ==, 0);

    g_autoptr(GessoNavMeshes) small = bake_and_check("<terrain shape='flat' size='20' resolution='9'/>", NULL);
    const GessoNavMesh *mesh = gesso_nav_meshes_find(small, get_agent(gesso_nav_meshes_get_geometry(small)));
    g_assert_cmpfloat_with_epsilon(gesso_nav_mesh_get_facts(mesh)->walkable_area, 19.3 * 19.3, 5);

    g_autoptr(GessoNavMeshes) played = bake_and_check(COARSE WIDE_MAP "<marker name='Goal' position='2050 300 90'/>"
                                                                      "<spawner position='2000 300 0' goal='Goal'/>",
                                                      NULL);
    const GessoGeometry *geometry = gesso_nav_meshes_get_geometry(played);
    mesh = gesso_nav_meshes_find(played, get_agent(geometry));
    g_assert_cmpfloat(gesso_nav_mesh_get_facts(mesh)->walkable_area, <, 150 * 190);
    assert_reason(geometry, mesh, AT(0, 300, 0), "blocked", "Add nav-bounds");

    gesso_nav_meshes_unref(
        bake_and_check(WIDE_MAP "<route points='-2000 300 -2000; 2000 300 2000'/>", "Add nav-bounds"));
    gesso_nav_meshes_unref(
        bake_and_check(SOLDIER WIDE_MAP "<nav-bounds position='0 300 0' size='5000 9 5000'/>", "Shrink"));
    gesso_nav_meshes_unref(bake_and_check(SOLDIER WIDE_MAP "<nav-bounds/>", "outside Bounds"));
}

void add_terrain_tests(void)
{
    g_test_add_func("/terrain/heights", test_heights);
    g_test_add_func("/terrain/stroke", test_stroke);
    g_test_add_func("/terrain/ocean", test_ocean);
    g_test_add_func("/terrain/far-bounds", test_far_bounds);
    g_test_add_func("/terrain/without-bounds", test_without_bounds);
}
