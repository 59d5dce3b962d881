#include "runtime/navigation/file.h"
#include "runtime/navigation/path.h"
#include "tests/runtime/navigation/ground.h"
#include "tests/runtime/navigation/peer.h"

#include <string.h>

/* That of the sample too. */
#define YARD                                                                                                           \
    SOLDIER "<box position='0 -0.5 0' size='12 1 12'/><nav-area size='2 2 6' cost='20'/>"                              \
            "<ramp position='4 0.5 -4' size='3 1 3'/><box position='30 -0.5 0' size='4 1 4'/>"                         \
            "<nav-link position='5 0 0' end='24 0 0' two-way='false'/>"

static void assert_is_yard(const GessoNavMesh *mesh)
{
    g_assert_cmpfloat_with_epsilon(measure_way(mesh, AT(-5, 0, 0), AT(5, 0, 0)), 2 * hypot(4, 3) + 2, 0.15);
    g_assert_cmpfloat_with_epsilon(measure_way(mesh, AT(4, 0, 0), AT(30, 0, 0)), 26, 0.01);
    g_assert_cmpfloat(measure_way(mesh, AT(30, 0, 0), AT(4, 0, 0)), <, 0);
}

static void test_costs_and_links_are_kept(void)
{
    g_autoptr(GessoNavMesh) baked = bake_nodes(YARD);
    g_assert_true(gesso_nav_mesh_save(baked, test_path("a.nav"), NULL));
    g_autoptr(GessoNavMesh) read = gesso_nav_mesh_load(test_path("a.nav"), NULL);
    assert_is_yard(read);
    g_autoptr(GBytes) first = gesso_nav_mesh_encode(baked), second = gesso_nav_mesh_encode(read);
    g_assert_true(g_bytes_equal(first, second));
    const double theirs = peer_measure_path_in_file(g_bytes_get_data(first, NULL), g_bytes_get_size(first),
                                                    AT(-5, 0, 5).raw, AT(5, 0, 5).raw);
    g_assert_cmpfloat_with_epsilon(theirs, 10, 1);
}

static void test_sample(void)
{
    g_autofree char *path = g_build_filename(g_getenv("GESSO_SAMPLES"), "nav-mesh-v1.nav", NULL);
    g_autoptr(GessoNavMesh) mesh = gesso_nav_mesh_load(path, NULL);
    assert_is_yard(mesh);
}

static void test_recast_demos_own(void)
{
    static const struct {
        const char *name;
        uint32_t tiles, polygons;
        vec3s from, to;
        double length;
    } files[] = {
        {"levels/all_tiles_navmesh.bin", 66, 271, {{20.36F, -2.27F, 0.6F}}, {{-19.22F, -2.27F, -4.65F}}, 43.07},
        {"levels/dungeon_all_tiles_navmesh_32bit.bin",
         41,
         143,
         {{7.98F, 10.2F, 0.94F}},
         {{-21.47F, 5.23F, -7.03F}},
         43.97},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *path = test_find_public_data(files[i].name);
        if (!path)
            return;
        g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
        g_autoptr(GessoNavMesh) mesh = gesso_nav_mesh_load(path, problems);
        test_assert_no_problems(problems);
        g_assert_cmpuint(gesso_nav_mesh_get_facts(mesh)->tiles, ==, files[i].tiles);
        g_assert_cmpuint(gesso_nav_mesh_get_facts(mesh)->polygons, ==, files[i].polygons);
        g_assert_cmpfloat_with_epsilon(measure_way(mesh, files[i].from, files[i].to), files[i].length, 1);
    }
}

static void assert_refused(const void *data, size_t size, const char *saying)
{
    g_autoptr(GBytes) bytes = g_bytes_new(data, size);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_assert_null(gesso_nav_mesh_decode(bytes, test_path("a.nav"), problems));
    test_assert_problem(problems, "a.nav");
    test_assert_problem(problems, saying);
}

static void test_cut_off_and_newer_files(void)
{
    enum { SET_VERSION = 4, TILE_VERSION = 52, MAKER_VERSION = 68 };
    g_autoptr(GessoNavMesh) mesh = bake_nodes(YARD);
    size_t size = 0;
    g_autofree char *data = g_bytes_unref_to_data(gesso_nav_mesh_encode(mesh), &size);
    for (size_t length = 4; length < size; length += 4)
        assert_refused(data, length, "cut off");
    data[MAKER_VERSION] = 2;
    assert_refused(data, size, "version 2, from a newer Gesso");
    data[TILE_VERSION] = 8;
    assert_refused(data, size, "version 8");
    data[SET_VERSION] = 3;
    assert_refused(data, size, "version 3");
    assert_refused("<level/>", 8, "no nav-mesh");
}

static void mutate(guint8 *data, size_t size, GRand *random)
{
    static const uint32_t words[] = {0,          1,          0xffffffff, 0x7fffffff, 0x80000000,
                                     0x7fc00000, 0x7f800000, 0x4b000000, 0x8004};
    for (int i = g_rand_int_range(random, 1, 5); i > 0; i--) {
        const size_t at = g_rand_int_range(random, 0, (int)size);
        if (g_rand_boolean(random))
            data[at] ^= 1U << g_rand_int_range(random, 0, 8);
        else
            memcpy(data + at - at % 4, &words[g_rand_int_range(random, 0, G_N_ELEMENTS(words))], 4);
    }
}

static void test_damaged_files(void)
{
    g_autoptr(GessoNavMesh) mesh = bake_nodes(YARD);
    g_autoptr(GBytes) whole = gesso_nav_mesh_encode(mesh);
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    const size_t size = g_bytes_get_size(whole);
    const int rounds = g_test_thorough() ? 300000 : 3000;
    int refused = 0;
    for (int round = 0; round < rounds; round++) {
        guint8 *data = g_memdup2(g_bytes_get_data(whole, NULL), size);
        mutate(data, size, random);
        g_autoptr(GBytes) bytes = g_bytes_new_take(data, size);
        g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
        g_autoptr(GessoNavMesh) read = gesso_nav_mesh_decode(bytes, "/a.nav", problems);
        g_assert_cmpuint(gesso_diagnostics_count_errors(problems), ==, !read);
        refused += !read;
        if (!read)
            continue;
        g_autoptr(GessoNavPath) path = gesso_nav_path_find(read, AT(-5, 0, 0), AT(30, 0, 0));
        g_assert_true(isfinite(path->length));
        g_array_unref(gesso_nav_mesh_list_triangles(read));
        g_array_unref(gesso_nav_mesh_list_edges(read));
    }
    g_assert_cmpint(refused, >, rounds / 4);
    g_assert_cmpint(refused, <, rounds);
}

void add_file_tests(void)
{
    g_test_add_func("/files/costs-and-links-are-kept", test_costs_and_links_are_kept);
    g_test_add_func("/files/sample", test_sample);
    g_test_add_func("/files/recast-demos-own", test_recast_demos_own);
    g_test_add_func("/files/cut-off-and-newer", test_cut_off_and_newer_files);
    g_test_add_func("/files/damaged", test_damaged_files);
}
