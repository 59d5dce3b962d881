/* Models in scenes: skinning on the GPU, what is kept between frames, and what is let go. */
#include "materials/compiler/compiler.h"
#include "resources/core/paths.h"
#include "resources/formats/image-file.h"
#include "resources/import/model.h"
#include "runtime/models/staging.h"
#include "runtime/render/smoothing.h"
#include "tests/runtime/drawing.h"
#include "tests/runtime/models/rigs.h"

#include <math.h>
#include <string.h>

enum { BONES = 1000, COLUMNS = 40, CELL = 4, SIDE = COLUMNS * CELL };

typedef struct {
    GessoModel *model;
    GessoCompiler *compiler;
    GHashTable *effects, *images;
    GessoStaging *staging;
    GessoPosture *posture;
} Stage;

static GessoEffect *find_effect(const char *path, const char *const *defines, GessoVertexFormat format, void *data)
{
    Stage *stage = data;
    g_autofree char *switches = g_strjoinv(" ", (char **)defines);
    g_autofree char *key = g_strdup_printf("%s %u %s", path, format, switches);
    if (!g_hash_table_contains(stage->effects, key)) {
        const GessoCompileRequest request = {.path = path, .defines = defines, .format = format};
        g_hash_table_insert(stage->effects, g_strdup(key), gesso_compiler_compile(stage->compiler, &request, NULL));
    }
    return g_hash_table_lookup(stage->effects, key);
}

static GessoImage *find_image(int image, void *data)
{
    Stage *stage = data;
    const GessoModelImage *source = gesso_model_get_image(stage->model, image);
    if (!g_hash_table_contains(stage->images, source))
        g_hash_table_insert(stage->images, (gpointer)source, gesso_image_decode(source->embedded, source->name, NULL));
    return g_hash_table_lookup(stage->images, source);
}

/* Takes the model. */
static Stage *new_stage(GessoModel *model)
{
    Stage *stage = g_new(Stage, 1);
    *stage = (Stage){
        .model = model,
        .compiler = gesso_compiler_new(NULL),
        .effects = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)gesso_effect_unref),
        .images = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)gesso_image_unref),
        .staging = gesso_staging_new(
            model, (GessoModelSupplier){.find_effect = find_effect, .find_image = find_image, .data = stage}),
        .posture = gesso_posture_new(model),
    };
    return stage;
}

static void free_stage(Stage *stage)
{
    gesso_posture_free(stage->posture);
    gesso_staging_free(stage->staging);
    g_hash_table_unref(stage->images);
    g_hash_table_unref(stage->effects);
    gesso_compiler_free(stage->compiler);
    gesso_model_unref(stage->model);
    g_free(stage);
}

static GessoScene *stage_at(Stage *stage, double time, GessoStagingOptions options)
{
    GessoScene *scene = gesso_scene_new();
    gesso_posture_sample(stage->posture, (GessoClipMoment){gesso_model_get_clip(stage->model, 0), time});
    g_assert_true(gesso_staging_add(stage->staging, scene, stage->posture, &options));
    return scene;
}

static GessoModel *import_robot(void)
{
    g_autofree char *path = gesso_path_in_examples("models/robot.glb");
    return gesso_model_import(path, NULL);
}

/* A square at the origin for each bone, coloured by its number. */
static GessoMesh *new_squares(void)
{
    static const uint32_t corners[] = {0, 1, 3, 0, 3, 2};
    GessoMesh *mesh = gesso_mesh_new(GESSO_HAS_COLOUR | GESSO_HAS_SKIN, 4 * BONES, 6 * BONES);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const size_t bone = i / 4;
        mesh->streams[GESSO_STREAM_POSITION][3 * i] = i & 1 ? 2.0f / COLUMNS : 0;
        mesh->streams[GESSO_STREAM_POSITION][3 * i + 1] = i & 2 ? 0 : -2.0f / COLUMNS;
        mesh->streams[GESSO_STREAM_JOINTS][4 * i] = (float)bone;
        mesh->streams[GESSO_STREAM_WEIGHTS][4 * i] = 1;
        const float colour[] = {(float)(bone % 32) / 31, (float)(bone >> 5) / 31, 1, 1};
        memcpy(mesh->streams[GESSO_STREAM_COLOUR] + 4 * i, colour, sizeof colour);
    }
    for (uint32_t i = 0; i < mesh->index_count; i++)
        mesh->indices[i] = i / 6 * 4 + corners[i % 6];
    gesso_mesh_update_bounds(mesh);
    return mesh;
}

static int find_cell(int bone)
{
    return bone * 7 % (COLUMNS * COLUMNS);
}

static GessoModel *new_swarm(void)
{
    GessoModel *model = gesso_model_new();
    GArray *tracks = add_clip(model, 0);
    for (int bone = 0; bone < BONES; bone++) {
        const div_t cell = div(find_cell(bone), COLUMNS);
        float place[] = {2.0f * (float)cell.rem / COLUMNS - 1, 1 - 2.0f * (float)cell.quot / COLUMNS, 0};
        add_node(model, "", -1, 0, 0, 0);
        add_track(tracks, (GessoClipTrack){bone, GESSO_PATH_TRANSLATION, GESSO_KEYS_STEP, 1, 3, (float[]){0}, place});
    }
    add_skin_of_all_nodes(model);
    const GessoChunk chunk = {.name = g_strdup("Swarm"), .mesh = new_squares(), .material = -1};
    g_array_append_val(model->chunks, chunk);
    g_array_append_vals(model->parts, &(GessoModelPart){0}, 1);
    return model;
}

static void test_a_thousand_bones_are_skinned_on_the_gpu(void)
{
    Stage *stage = new_stage(new_swarm());
    g_autoptr(GessoScene) scene =
        stage_at(stage, 0, (GessoStagingOptions){.view = gesso_model_view_find("vertex-colours")});
    for (guint i = 0; i < scene->items->len; i++) {
        const GessoDrawItem *item = &g_array_index(scene->items, GessoDrawItem, i);
        g_assert_nonnull(item->bones);
        g_assert_cmpfloat(item->mesh->bounds.radius, <, 0.1); /* Its vertices are still at the origin. */
    }
    scene->fill_picture = true;
    g_autoptr(GessoImage) picture = draw(scene, SIDE, SIDE, 1);
    for (int bone = 0; bone < BONES; bone++) {
        const div_t cell = div(find_cell(bone), COLUMNS);
        assert_pixel(picture, CELL * cell.rem + 2, CELL * cell.quot + 2, srgb_level(bone % 32 / 31.0),
                     srgb_level((bone >> 5) / 31.0), 255);
    }
    free_stage(stage);
}

static guint count_new_meshes(const GessoScene *before, const GessoScene *after)
{
    guint count = 0;
    g_assert_cmpuint(before->items->len, ==, after->items->len);
    for (guint i = 0; i < after->items->len; i++)
        count +=
            g_array_index(before->items, GessoDrawItem, i).mesh != g_array_index(after->items, GessoDrawItem, i).mesh;
    return count;
}

static void test_only_what_morphs_is_made_anew(void)
{
    Stage *stage = new_stage(import_robot());
    const GessoStagingOptions options = {.bone = -1, .shadow = true};
    g_autoptr(GessoScene) first = stage_at(stage, 0, options);
    g_autoptr(GessoScene) turned = stage_at(stage, 1, options);
    g_autoptr(GessoScene) blinking = stage_at(stage, 1.85, options);
    g_autoptr(GessoScene) paused = stage_at(stage, 1.85, options);
    g_assert_cmpuint(count_new_meshes(first, turned), ==, 0);
    g_assert_cmpuint(count_new_meshes(turned, blinking), ==, 1);
    g_assert_cmpuint(count_new_meshes(blinking, paused), ==, 0);
    g_assert_cmpuint(gesso_scene_identify_subject(first), ==, gesso_scene_identify_subject(blinking));
    free_stage(stage);
}

/* Meshes, materials and effects have no count of their own; the sanitizer finds a leak of those. */
static void test_nothing_outlives_its_last_user(void)
{
    get_renderer();
    const int images = gesso_image_count_alive();
    Stage *stage = new_stage(import_robot());
    g_autofree bool *picked = g_new0(bool, stage->model->parts->len);
    picked[0] = true;
    GessoStagingOptions options = {
        .picked = picked, .bone = -1, .wireframe = true, .shadow = true, .figure = true, .skeleton = true};
    for (; gesso_model_views[options.view].name; options.view++)
        gesso_scene_unref(stage_at(stage, 1.7 + 0.01 * options.view, options));
    GessoScene *last = stage_at(stage, 0, (GessoStagingOptions){.view = gesso_model_view_find("base-colour")});
    free_stage(stage);
    g_assert_cmpint(gesso_model_count_alive(), ==, 0);
    g_assert_cmpint(gesso_image_count_alive(), ==, images + 2); /* The scene holds the robot's two maps. */
    gesso_image_unref(draw(last, 16, 16, 1));
    gesso_scene_unref(last);
    g_assert_cmpint(gesso_image_count_alive(), ==, images);
}

/* The share of a pixel that lies within a disc. One sample is its middle. */
static double cover(int x, int y, int samples)
{
    int inside = 0;
    for (int row = 0; row < samples; row++)
        for (int column = 0; column < samples; column++)
            inside += hypot(x + (column + 0.5) / samples - 80.3, y + (row + 0.5) / samples - 79.6) < 70;
    return (double)inside / samples / samples;
}

static double measure_error(const uint8_t *pixels)
{
    double sum = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        sum += pow(pixels[4 * (size_t)i] / 255.0 - cover(i % SIDE, i / SIDE, 8), 2);
    return sum;
}

static void test_smoothed_edges_are_nearer_the_true_coverage(void)
{
    g_autofree uint8_t *pixels = g_malloc((size_t)4 * SIDE * SIDE);
    for (int i = 0; i < SIDE * SIDE; i++)
        memset(pixels + 4 * (size_t)i, cover(i % SIDE, i / SIDE, 1) > 0 ? 255 : 0, 4);
    const double before = measure_error(pixels);
    gesso_smooth_edges(pixels, SIDE, SIDE);
    g_test_message("squared error: %g before, %g after", before, measure_error(pixels));
    g_assert_cmpfloat(measure_error(pixels), <, before / 2);
}

static void test_samples_are_fitted_to_the_load(void)
{
    static const int rows[][2] = {{1, GESSO_FULL_SAMPLES}, {300, 4}, {1000, 1}};
    g_autoptr(GessoMesh) mesh = gesso_mesh_new(0, 3, 3 * 1000);
    g_autoptr(GessoScene) scene = scene_giving("cube", "", "1", "");
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        while ((int)scene->items->len <= rows[i][0])
            gesso_scene_add(scene, mesh, item_of(scene)->material);
        g_assert_cmpint(gesso_scene_count_affordable_samples(scene), ==, rows[i][1]);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/staging/thousand-bones", test_a_thousand_bones_are_skinned_on_the_gpu);
    g_test_add_func("/staging/reuse", test_only_what_morphs_is_made_anew);
    g_test_add_func("/staging/no-leaks", test_nothing_outlives_its_last_user);
    g_test_add_func("/antialiasing/smoothing", test_smoothed_edges_are_nearer_the_true_coverage);
    g_test_add_func("/antialiasing/samples", test_samples_are_fitted_to_the_load);
    return run_drawing_tests();
}
