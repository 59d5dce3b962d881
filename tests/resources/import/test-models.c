#include "resources/formats/model-kinds.h"
#include "resources/import/model.h"
#include "tests/resources/formats/measure.h"
#include "tests/support/support.h"

#include <assimp/cexport.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <string.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#else
#define __lsan_disable()
#define __lsan_enable()
#endif

#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\n"

static const char cube[] = "v 0 0 0\nv 1 0 0\nv 1 2 0\nv 0 2 0\nv 0 0 3\nv 1 0 3\nv 1 2 3\nv 0 2 3\n"
                           "f 4 3 2 1\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n";

static GessoMesh *import(const char *path)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    GessoMesh *mesh = gesso_model_import_mesh(path, problems);
    test_assert_no_problems(problems);
    return mesh;
}

static void assert_refused(const char *path, const char *message)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_assert_null(gesso_model_import_mesh(path, problems));
    test_assert_problem(problems, message);
}

static void test_normals_are_smooth_but_for_creases(void)
{
    g_autoptr(GessoMesh) box = import(test_write("Bôx 1.OBJ", cube));
    g_assert_cmpuint(box->format, ==, GESSO_HAS_NORMAL);
    g_assert_cmpuint(box->vertex_count, ==, 24);
    g_assert_cmpfloat_with_epsilon(measure_mesh(box).volume, 6, 1e-5);
    g_assert_cmpfloat(measure_mesh(box).outward_normals, ==, 1);

    g_autoptr(GessoMesh) roof =
        import(test_write("roof.obj", "v 0 1 0\nv 0 1 9\nv 5 0 0\nv -5 0 0\nf 1 2 3\nf 2 1 4\n"));
    g_assert_cmpuint(roof->vertex_count, ==, 4);
    g_assert_cmpfloat_with_epsilon(get_vector(roof, GESSO_STREAM_NORMAL, 0).y, 1, 1e-6);
}

static void test_tangents_split_at_a_mirror_line(void)
{
    g_autoptr(GessoMesh) mesh = import(test_write("wings.obj", TRIANGLE "v -1 0 0\nvt 0 0\nvt 1 0\nvt 0 1\n"
                                                                        "f 1/1 2/2 3/3\nf 1/1 3/3 4/2\n"));
    g_assert_cmpuint(mesh->vertex_count, ==, 6);
    g_assert_cmpfloat(mesh->streams[GESSO_STREAM_UV][1], ==, 1); /* OBJ's origin is at the bottom. */
    g_assert_cmpmem(mesh->streams[GESSO_STREAM_TANGENT], 4, &(float){1}, 4);
    g_assert_cmpfloat(mesh->streams[GESSO_STREAM_TANGENT][3], ==, 1);
    g_assert_cmpfloat(mesh->streams[GESSO_STREAM_TANGENT][5 * 4 + 3], ==, -1);
    g_assert_cmpfloat(measure_mesh(mesh).true_tangents, ==, 1);
}

static void test_obj_as_people_save_it(void)
{
    const char *const texts[] = {
        "\xef\xbb\xbf" TRIANGLE "f 1 2 3\n",
        "mtllib gone.mtl\r\nv 0 0 0\r\nv 1 0 0\r\nv 0 1 0\r\nusemtl a\r\nf -3 -2 -1",
        TRIANGLE "v 9 9 9\nl 1 4\np 4\nf 1 2 3\n",
        TRIANGLE "vn 0 0 0\nvt 0 0\nf 1/1/1 2/1/1 3/1/1\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(GessoMesh) mesh = import(test_write("a.obj", texts[i]));
        g_assert_cmpuint(mesh->index_count, ==, 3);
        g_assert_cmpfloat(measure_mesh(mesh).area, ==, 0.5);
        g_assert_cmpfloat(get_vector(mesh, GESSO_STREAM_NORMAL, 0).z, ==, 1);
    }
}

/* One triangle with every stream. Its vertices hang from joint 1. */
static const char *write_gltf(const char *nodes)
{
    const float floats[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 1, 1, 1, 0, 0,
                            1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1};
    const uint8_t joints[12] = {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0};
    test_write_bytes("floats.bin", floats, sizeof floats);
    const float binds[2][16] = {{[0] = 1, [5] = 1, [10] = 1, [15] = 1},
                                {[0] = 1, [5] = 1, [10] = 1, [12] = 4, [15] = 1}};
    test_write_bytes("binds.bin", binds, sizeof binds);
    test_write_bytes("joints.bin", joints, sizeof joints);
    g_autofree char *text =
        g_strdup_printf("{'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[0]}],'nodes':[%s],'skins':[{'joints':"
                        "[1,2],'inverseBindMatrices':6}],"
                        "'buffers':[{'uri':'floats.bin','byteLength':192},{'uri':'joints.bin','byteLength':12},"
                        "{'uri':'binds.bin','byteLength':128}],'bufferViews':[{'buffer':0,'byteLength':192},"
                        "{'buffer':1,'byteLength':12},{'buffer':2,'byteLength':128}],'accessors':["
                        "{'bufferView':0,'byteOffset':0,'componentType':5126,'count':3,'type':'VEC3'},"
                        "{'bufferView':0,'byteOffset':36,'componentType':5126,'count':3,'type':'VEC3'},"
                        "{'bufferView':0,'byteOffset':72,'componentType':5126,'count':3,'type':'VEC2'},"
                        "{'bufferView':0,'byteOffset':96,'componentType':5126,'count':3,'type':'VEC4'},"
                        "{'bufferView':0,'byteOffset':144,'componentType':5126,'count':3,'type':'VEC4'},"
                        "{'bufferView':1,'componentType':5121,'count':3,'type':'VEC4'},"
                        "{'bufferView':2,'componentType':5126,'count':2,'type':'MAT4'}],"
                        "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'NORMAL':1,'TEXCOORD_0':2,'TEXCOORD_1':2,"
                        "'WEIGHTS_0':3,'COLOR_0':4,'TANGENT':4,'JOINTS_0':5}}]}]}",
                        nodes);
    return test_write("a.gltf", g_strdelimit(text, "'", '"'));
}

static void test_instances_and_mirrors_are_baked(void)
{
    g_autoptr(GessoMesh) mesh = import(write_gltf("{'translation':[0,0,5],'children':[1,2]},{'mesh':0},"
                                                  "{'mesh':0,'scale':[-2,3,1]}"));
    g_assert_cmpuint(mesh->format, ==, GESSO_SHAPE_FORMAT | GESSO_HAS_UV2 | GESSO_HAS_COLOUR);
    const Measures measures = measure_mesh(mesh);
    g_assert_cmpfloat(measures.area, ==, 3.5);
    g_assert_cmpfloat_with_epsilon(measures.volume, 3.5 * 5 / 3, 1e-5);
    g_assert_cmpfloat(measures.outward_normals, ==, 1);
    g_assert_cmpfloat(measures.true_tangents, ==, 1);
    g_assert_cmpfloat(mesh->bounds.min[0], ==, -2);
    g_assert_cmpfloat(mesh->streams[GESSO_STREAM_UV2][1], ==, 1);
    g_assert_cmpfloat(get_vector(mesh, GESSO_STREAM_COLOUR, 0).y, ==, 0);
}

/* glTF has a skinned mesh follow its joints and ignore its own node, which here has a joint's name. */
static void test_a_skin_stands_where_its_joints_put_it(void)
{
    const char *path =
        write_gltf("{'children':[1,3]},{'name':'hip','translation':[0,1,0],'children':[2]},"
                   "{'name':'knee','translation':[0,0,2]},{'name':'knee','mesh':0,'skin':0,'translation':[7,7,7]}");
    g_autoptr(GessoMesh) mesh = import(path);
    g_assert_true(mesh->format & GESSO_HAS_SKIN);
    g_assert_true(glms_vec3_eqv(gesso_vec3_load(mesh->bounds.min), gesso_vec3(4, 1, 2)));
    g_assert_cmpfloat(mesh->streams[GESSO_STREAM_JOINTS][0], ==, 0); /* Only joints that move something count. */
    g_assert_cmpfloat(mesh->streams[GESSO_STREAM_WEIGHTS][0], ==, 1);
}

static void test_every_format_loads_whole_and_not_cut(void)
{
    const char *const formats[][2] = {{"glb2", "a.glb"}, {"fbxa", "a.fbx"}, {"collada", "a.dae"}, {"ply", "a.ply"},
                                      {"plyb", "b.ply"}, {"stl", "a.stl"},  {"stlb", "b.stl"},    {"3ds", "a.3ds"}};
    const struct aiScene *scene = aiImportFile(test_write("cube.obj", cube), aiProcess_Triangulate);
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_test_message("%s", formats[i][0]);
        const char *path = test_path(formats[i][1]);
        g_assert_true(gesso_path_is_model(path));
        g_assert_cmpint(aiExportScene(scene, formats[i][0], path, 0), ==, aiReturn_SUCCESS);
        g_autoptr(GessoMesh) mesh = import(path);
        const double unit = g_str_equal(formats[i][0], "fbxa") ? 0.01 : 1;
        g_assert_cmpuint(mesh->index_count, ==, 36);
        g_assert_cmpfloat_with_epsilon(measure_mesh(mesh).volume / pow(unit, 3), 6, 1e-4);

        g_autofree char *data = NULL;
        size_t size = 0;
        g_assert_true(g_file_get_contents(path, &data, &size, NULL));
        __lsan_disable(); /* Assimp leaks what it has parsed of a cut-off FBX. */
        for (size_t tenths = 1; tenths < 10; tenths++)
            assert_refused(test_write_bytes(formats[i][1], data, size * tenths / 10), "export it again");
        __lsan_enable();
    }
    aiReleaseImport(scene);
}

static void test_faults_are_told(void)
{
    assert_refused(test_write("a.obj", ""), "is empty");
    assert_refused(test_write("a.obj", TRIANGLE "f 1 2 3\nv 0.5 0."), "is cut off");
    assert_refused(test_write("a.obj", TRIANGLE "f 1 2 3\nf 1 2"), "is cut off");
    assert_refused(test_write("a.obj", TRIANGLE "vt 0 0\nf 1/1 2/1 3"), "is cut off");
    assert_refused(test_write("a.obj", TRIANGLE "l 1 2\n"), "no triangles");
    assert_refused(test_write("a.obj", TRIANGLE "v nan 0 0\nf 1 2 4\n"), "not a number");
    assert_refused(test_write("a.obj", TRIANGLE "f 1 2 9\n"), "export it again");
    assert_refused(test_write("a.txt", "Dear all, this is no model at all.\n"), "not a whole glTF");
    assert_refused(test_write("a.ply", "ply\nformat ascii 1.0\nelement vertex 1\nproperty float x\nproperty float y\n"
                                       "property float z\nelement face 1\nproperty list uchar int vertex_indices\n"
                                       "end_header\n0 0 0\n3 0 1 2\n"),
                   "names a vertex that is not there");
    assert_refused(test_path("absent.glb"), "does not exist");
}

static void test_public_models_load(void)
{
    const struct {
        const char *name;
        GessoVertexFormat format;
        double height; /* In metres; 0 where it is not known. */
    } models[] = {
        {"Fox.glb", GESSO_SHAPE_FORMAT | GESSO_HAS_SKIN, 79},
        {"CesiumMan.glb", GESSO_SHAPE_FORMAT | GESSO_HAS_SKIN, 1.5},
        {"WaterBottle/WaterBottle.gltf", GESSO_SHAPE_FORMAT, 0.26},
        {"NegativeScaleTest.glb", GESSO_SHAPE_FORMAT, 0},
        {"NormalTangentTest.glb", GESSO_SHAPE_FORMAT, 0},
        {"Unicode❤♻Test/Unicode❤♻Test.gltf", GESSO_SHAPE_FORMAT, 0},
        {"maya_game_sausage_7500_binary_combined.fbx", GESSO_SHAPE_FORMAT | GESSO_HAS_SKIN, 0},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(models); i++) {
        g_autofree char *name = g_build_filename("models", models[i].name, NULL);
        g_autofree char *path = test_find_public_data(name);
        if (!path)
            return;
        g_test_message("%s", name);
        g_autoptr(GessoMesh) mesh = import(path);
        const Measures measures = measure_mesh(mesh);
        g_assert_cmphex(mesh->format & models[i].format, ==, models[i].format);
        g_assert_cmpfloat(measures.outward_normals, >, 0.97);
        g_assert_cmpfloat(measures.true_tangents, >, 0.95);
        if (models[i].height > 0)
            g_assert_cmpfloat_with_epsilon((mesh->bounds.max[1] - mesh->bounds.min[1]) / models[i].height, 1, 0.05);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/models/normals-are-smooth-but-for-creases", test_normals_are_smooth_but_for_creases);
    g_test_add_func("/models/tangents-split-at-a-mirror-line", test_tangents_split_at_a_mirror_line);
    g_test_add_func("/models/obj-as-people-save-it", test_obj_as_people_save_it);
    g_test_add_func("/models/instances-and-mirrors-are-baked", test_instances_and_mirrors_are_baked);
    g_test_add_func("/models/a-skin-stands-where-its-joints-put-it", test_a_skin_stands_where_its_joints_put_it);
    g_test_add_func("/models/every-format-loads-whole-and-not-cut", test_every_format_loads_whole_and_not_cut);
    g_test_add_func("/models/faults-are-told", test_faults_are_told);
    g_test_add_func("/models/public-models-load", test_public_models_load);
    return test_run();
}
