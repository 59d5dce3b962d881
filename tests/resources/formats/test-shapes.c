#include "resources/formats/shapes.h"
#include "tests/resources/formats/measure.h"
#include "tests/support/support.h"

static void test_every_shape_is_fit_to_shade(void)
{
    for (const char *const *name = gesso_shape_get_names(); *name; name++) {
        g_test_message("%s", *name);
        g_autoptr(GessoMesh) mesh = gesso_shape_new(*name);
        const Measures measures = measure_mesh(mesh);
        g_assert_cmpuint(mesh->format, ==, GESSO_SHAPE_FORMAT);
        g_assert_cmpuint(mesh->index_count / 3, <, 14000);
        g_assert_cmpfloat(measures.outward_normals, ==, 1);
        g_assert_cmpfloat(measures.true_tangents, >, 0.999);
        g_assert_cmpfloat(measures.square_texels, >, 0.7);
        g_assert_cmpfloat_with_epsilon(glms_vec3_norm(gesso_vec3_load(mesh->bounds.centre)), 0, 0.01);
        for (size_t i = 0; i < mesh->vertex_count * 2; i++)
            g_assert_cmpfloat(fabsf(mesh->streams[GESSO_STREAM_UV][i] - 0.5f), <=, 0.5f);
    }
    g_assert_null(gesso_shape_new("teapot"));
}

static void test_sizes_match_the_formulas(void)
{
    const struct {
        const char *name;
        double area, volume;
    } solids[] = {
        {"sphere", 4 * G_PI, 4 * G_PI / 3},
        {"cube", 24, 8},
        {"cylinder", 2 * G_PI * 0.9 * (0.9 + 2), G_PI * 0.9 * 0.9 * 2},
        {"torus", 4 * G_PI * G_PI * 0.7 * 0.3, 2 * G_PI * G_PI * 0.7 * 0.3 * 0.3},
        {"plane", 4, 0},
        {"quad", 4, 0},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(solids); i++) {
        g_autoptr(GessoMesh) mesh = gesso_shape_new(solids[i].name);
        const Measures measures = measure_mesh(mesh);
        g_assert_cmpfloat_with_epsilon(measures.area, solids[i].area, 0.025 * solids[i].area);
        g_assert_cmpfloat_with_epsilon(measures.volume, solids[i].volume, 0.01 * solids[i].volume + 1e-6);
    }
}

static char *name_edge(const GessoMesh *mesh, uint32_t from, uint32_t to)
{
    const vec3s a = glms_vec3_adds(get_vector(mesh, GESSO_STREAM_POSITION, from), 4);
    const vec3s b = glms_vec3_adds(get_vector(mesh, GESSO_STREAM_POSITION, to), 4);
    return g_strdup_printf("%.4f %.4f %.4f %.4f %.4f %.4f", a.x, a.y, a.z, b.x, b.y, b.z);
}

/* In a closed, consistently wound surface every edge is walked once each way. */
static void test_solids_are_closed(void)
{
    const char *const solids[] = {"sphere", "ball", "cube", "cylinder", "torus"};
    for (size_t i = 0; i < G_N_ELEMENTS(solids); i++) {
        g_test_message("%s", solids[i]);
        g_autoptr(GessoMesh) mesh = gesso_shape_new(solids[i]);
        g_autoptr(GHashTable) edges = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        const uint32_t *indices = mesh->indices;
        for (size_t k = 0; k < mesh->index_count; k++)
            g_assert_true(g_hash_table_add(edges, name_edge(mesh, indices[k], indices[k - k % 3 + (k + 1) % 3])));
        for (size_t k = 0; k < mesh->index_count; k++) {
            g_autofree char *back = name_edge(mesh, indices[k - k % 3 + (k + 1) % 3], indices[k]);
            g_assert_true(g_hash_table_contains(edges, back));
        }
        g_assert_cmpfloat(measure_mesh(mesh).volume, >, 1);
    }
}

static void test_the_quad_starts_at_the_top_left(void)
{
    g_autoptr(GessoMesh) quad = gesso_shape_new("quad");
    g_assert_cmpuint(quad->vertex_count, ==, 4);
    for (size_t i = 0; i < quad->vertex_count; i++) {
        const vec3s position = get_vector(quad, GESSO_STREAM_POSITION, i);
        g_assert_cmpfloat(quad->streams[GESSO_STREAM_UV][i * 2], ==, position.x > 0);
        g_assert_cmpfloat(quad->streams[GESSO_STREAM_UV][i * 2 + 1], ==, position.y < 0);
        g_assert_cmpfloat(get_vector(quad, GESSO_STREAM_NORMAL, i).z, ==, 1);
    }
    g_autoptr(GessoMesh) plane = gesso_shape_new("plane");
    g_assert_cmpfloat(get_vector(plane, GESSO_STREAM_NORMAL, 0).y, ==, 1);
}

static void test_a_mesh_crosses_the_wire(void)
{
    g_autoptr(GessoMesh) mesh = gesso_shape_new("quad");
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    gesso_mesh_write(mesh, bytes);
    g_autoptr(GessoMesh) copy = gesso_mesh_read(&(GessoReader){.data = bytes->data, .left = bytes->len});
    g_assert_cmpmem(&copy->bounds, sizeof copy->bounds, &mesh->bounds, sizeof mesh->bounds);
    g_assert_cmpmem(copy->indices, 24, mesh->indices, 24);
    g_assert_cmpmem(copy->streams[GESSO_STREAM_UV], 32, mesh->streams[GESSO_STREAM_UV], 32);
    g_assert_null(copy->streams[GESSO_STREAM_COLOUR]);
    for (size_t size = 0; size < bytes->len; size++)
        g_assert_null(gesso_mesh_read(&(GessoReader){.data = bytes->data, .left = size}));
    bytes->data[bytes->len - 2] = 1; /* An index past the vertices. */
    g_assert_null(gesso_mesh_read(&(GessoReader){.data = bytes->data, .left = bytes->len}));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/shapes/every-shape-is-fit-to-shade", test_every_shape_is_fit_to_shade);
    g_test_add_func("/shapes/sizes-match-the-formulas", test_sizes_match_the_formulas);
    g_test_add_func("/shapes/solids-are-closed", test_solids_are_closed);
    g_test_add_func("/shapes/the-quad-starts-at-the-top-left", test_the_quad_starts_at_the_top_left);
    g_test_add_func("/shapes/a-mesh-crosses-the-wire", test_a_mesh_crosses_the_wire);
    return test_run();
}
