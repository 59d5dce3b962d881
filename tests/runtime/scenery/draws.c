/* Instancing, culling and the frame statistics. */
#include "runtime/render/picture-statistics.h"
#include "runtime/render/view.h"
#include "tests/runtime/scenery/set.h"

#include "resources/formats/shapes.h"

#include <cglm/affine.h>
#include <string.h>

#define NORMALS_FROM(world)                                                                                            \
    "#include \"gesso.fxh\"\n"                                                                                         \
    "float4 PS(GessoPixel pixel) : SV_Target { return float4(0.4 + 0.3 * GessoNormal(pixel), 1)" world "; }\n"         \
    "technique11 T { " PASS_WITH("GessoVS()", "PS()", "") "}"

enum { SIDE = 48, COPIES = 6 };

static GessoStatistics *measure(GessoScene *scene, GessoImage **image)
{
    g_autoptr(GessoPicture) picture = gesso_picture_new(get_renderer());
    scene->keeps_statistics = true;
    gesso_picture_begin(picture, scene, SIDE, SIDE);
    g_assert_true(gesso_picture_add_rows(picture, 1, NULL));
    *image = gesso_picture_read(picture);
    return gesso_statistics_ref(gesso_picture_get_statistics(picture));
}

static const GessoPassFacts *find_pass(const GessoStatistics *statistics, const char *name)
{
    for (guint i = 0; i < statistics->passes->len; i++)
        if (g_str_equal(gesso_statistics_get_pass(statistics, i)->name, name))
            return gesso_statistics_get_pass(statistics, i);
    g_assert_not_reached();
}

/* Turned and squashed tori in a row, of which every third is mirrored, and one more behind the camera. */
static GessoScene *stage_copies(const char *name, const char *effect)
{
    g_assert_true(g_file_set_contents(test_path(name), effect, -1, NULL));
    g_autofree char *entities = g_strdup_printf("<sun shadows='false'/><box material='%s'/>", name);
    g_autoptr(Set) set = set_new(entities);
    GessoScene *scene = set_stage(set, (GessoCamera){{0, 0, 8}, {0}, 60, false});
    g_autoptr(GessoMaterial) material = gesso_material_ref(item_of(scene)->material);
    g_autoptr(GessoMesh) torus = gesso_shape_new("torus");
    g_array_set_size(scene->items, 0);
    for (int i = 0; i <= COPIES; i++) {
        mat4 world;
        glm_translate_make(world, (vec3){1.4f * (float)i - 3.5f, (float)(i % 2), i == COPIES ? 20 : 0});
        glm_rotate(world, (float)i, (vec3){1, 2, 3});
        glm_scale(world, (vec3){i % 3 == 0 ? -0.5f : 0.5f, 1.5f, 0.8f});
        GessoDrawItem item = {torus, material, .keeps_shape = true};
        memcpy(item.world, world, sizeof world);
        gesso_scene_add_item(scene, &item);
    }
    return scene;
}

static void test_copies_are_drawn_at_once_and_look_the_same(void)
{
    g_autoptr(GessoScene) plain = stage_copies("plain.fx", NORMALS_FROM(""));
    g_autoptr(GessoScene) placed = stage_copies("placed.fx", NORMALS_FROM(" * gessoWorld[3].w"));
    g_autoptr(GessoImage) at_once = NULL;
    g_autoptr(GessoImage) singly = NULL;
    g_autoptr(GessoStatistics) few = measure(plain, &at_once);
    g_autoptr(GessoStatistics) many = measure(placed, &singly);
    g_assert_cmpuint(find_pass(few, "Opaque")->work.draws, ==, 2);
    g_assert_cmpuint(find_pass(many, "Opaque")->work.draws, ==, COPIES);
    g_assert_cmpint(find_greatest_difference(at_once, singly), <=, 1);
    size_t covered = 0;
    for (size_t i = 0; i < at_once->size; i += 4)
        covered += at_once->pixels[i] > 0;
    g_assert_cmpuint(covered, >, 100);

    const GessoMesh *torus = item_of(plain)->mesh;
    const GessoWork *work = &find_pass(few, "Opaque")->work;
    g_assert_cmpuint(work->instances, ==, COPIES);
    g_assert_cmpuint(work->vertices, ==, (uint64_t)COPIES * torus->vertex_count);
    g_assert_cmpuint(work->triangles, ==, (uint64_t)COPIES * torus->index_count / 3);
    g_assert_cmpuint(few->items, ==, COPIES + 1);
    g_assert_cmpuint(few->items_unseen, ==, 1);
}

static void test_a_texture_counts_once_in_a_pass(void)
{
    g_autoptr(GessoScene) scene = scene_giving("quad", "Texture2D Map; SamplerState S;", "Map.Sample(S, v.uv)", "");
    binding_of(scene, "Map")->image = gesso_image_new(4, 2, 1, 1, GESSO_PIXELS_RGBA8);
    gesso_scene_add(scene, item_of(scene)->mesh, item_of(scene)->material);
    g_autoptr(GessoImage) image = NULL;
    g_autoptr(GessoStatistics) statistics = measure(scene, &image);
    const GessoPassFacts *pass = find_pass(statistics, "Opaque");
    g_assert_cmpuint(pass->work.draws, ==, 2);
    g_assert_cmpuint(pass->work.triangles, ==, 4);
    g_assert_cmpuint(pass->work.textures, ==, 1);
    g_assert_cmpstr(gesso_pass_facts_get_draw(pass, 1)->textures[0].name, ==, "Map");
    g_assert_cmpint(gesso_pass_facts_get_draw(pass, 1)->textures[0].width, ==, 4);
    const double draws =
        gesso_pass_facts_get_draw(pass, 0)->work.seconds + gesso_pass_facts_get_draw(pass, 1)->work.seconds;
    g_assert_cmpfloat(draws, <=, pass->work.seconds + 1e-9);
    g_assert_cmpfloat(pass->work.seconds, <=, statistics->work.seconds + 1e-9);
}

static bool shows_point(const GessoView *view, vec3 point)
{
    mat4 matrices[2];
    memcpy(matrices[0], view->view, sizeof view->view);
    memcpy(matrices[1], view->projection, sizeof view->projection);
    vec4 clip = {point[0], point[1], point[2], 1};
    glm_mat4_mulv(matrices[0], clip, clip);
    glm_mat4_mulv(matrices[1], clip, clip);
    return fabsf(clip[0]) < clip[3] && fabsf(clip[1]) < clip[3];
}

static void test_no_box_that_shows_is_culled(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(8);
    g_autoptr(GessoScene) scene = gesso_scene_new();
    int culled = 0;
    for (int round = 0; round < 400; round++) {
        GessoBounds box;
        for (int axis = 0; axis < 3; axis++) {
            scene->camera.eye[axis] = (float)g_rand_double_range(random, -5, 5);
            box.min[axis] = (float)g_rand_double_range(random, -8, 6);
            box.max[axis] = box.min[axis] + (float)g_rand_double_range(random, 0, 4);
        }
        scene->camera.is_orthographic = round % 4 == 0;
        const GessoView view = gesso_view_of(scene, NULL, 160, 90, (const float[]){0, 0});
        if (!gesso_view_misses_box(&view, &box))
            continue;
        culled++;
        for (int i = 0; i < 50; i++) {
            vec3 point;
            for (int axis = 0; axis < 3; axis++)
                point[axis] = (float)g_rand_double_range(random, box.min[axis], box.max[axis]);
            g_assert_false(shows_point(&view, point));
        }
    }
    g_assert_cmpint(culled, >, 200);
}

void add_draw_tests(void)
{
    g_test_add_func("/draws/copies-are-drawn-at-once-and-look-the-same",
                    test_copies_are_drawn_at_once_and_look_the_same);
    g_test_add_func("/draws/a-texture-counts-once-in-a-pass", test_a_texture_counts_once_in_a_pass);
    g_test_add_func("/draws/no-box-that-shows-is-culled", test_no_box_that_shows_is_culled);
}
