/* Draws the stock surface effects as they are, in diffuse light alone, and compares the pixels with geometry. */
#include "materials/compiler/compiler.h"
#include "resources/core/paths.h"
#include "resources/formats/heights.h"
#include "resources/formats/image-file.h"
#include "resources/formats/shapes.h"
#include "resources/formats/vector.h"
#include "runtime/render/missing-inputs.h"
#include "tests/runtime/drawing.h"

#include <cglm/struct.h>
#include <string.h>

enum { SIDE = 128, MIDDLE = SIDE / 2, FAR = 100 };

typedef vec3s (*Painter)(float u, float v);

static GessoImage *paint(int side, Painter painter)
{
    GessoImage *image = gesso_image_new(side, side, 1, 1, GESSO_PIXELS_RGBA16F);
    for (int i = 0; i < side * side * 4; i++) {
        const int row = i / 4 / side;
        const vec3s value = painter((i / 4 % side + 0.5f) / side, (row + 0.5f) / side);
        ((uint16_t *)image->pixels)[i] = gesso_half_from_float(i % 4 < 3 ? value.raw[i % 4] : 1);
    }
    return image;
}

static vec3s grey(float value)
{
    return gesso_vec3(value, value, value);
}

static vec3s black(float u, float v)
{
    return grey(0);
}

static vec3s white(float u, float v)
{
    return grey(1);
}

static void set_map(GessoScene *scene, const char *name, int side, Painter painter)
{
    GessoBinding *binding = binding_of(scene, name);
    g_clear_pointer(&binding->image, gesso_image_unref);
    binding->image = paint(side, painter);
}

static void set_number(GessoScene *scene, const char *name, double value)
{
    binding_of(scene, name)->numbers[0] = value;
}

static void set_light(GessoScene *scene, float x, float y, float z)
{
    memcpy(scene->light.to_light, (const float[]){x, y, z}, sizeof scene->light.to_light);
}

/* From so far that the rays are parallel, and `radians` towards +X. Head on, the quad fills the picture. */
static void look_from(GessoScene *scene, float radians)
{
    scene->camera = (GessoCamera){.eye = {FAR * sinf(radians), 0, FAR * cosf(radians)},
                                  .field_of_view = glm_deg(2 * atanf(1.0f / FAR))};
}

static GessoMaterial *load_material(const char *name, GessoVertexFormat format, const char *define)
{
    g_autofree char *stored = g_strdup_printf("effects/%s.fx", name);
    g_autofree char *path = gesso_path_in_stock(stored);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    const GessoCompileRequest request = {.path = path, .format = format, .defines = (const char *[]){define, NULL}};
    g_autoptr(GessoEffect) effect = gesso_compiler_compile(get_compiler(), &request, problems);
    test_assert_no_problems(problems);
    GessoMaterial *material = gesso_material_new(effect, NULL, problems);
    for (size_t i = 0; i < effect->variable_count; i++) {
        if (material->bindings[i].file && gesso_material_uses(material, i))
            material->bindings[i].image = gesso_image_load(material->bindings[i].file, problems);
    }
    test_assert_no_problems(problems);
    return material;
}

/* The quad with only these streams, all on bone 0. */
static GessoMesh *make_quad(GessoVertexFormat format)
{
    g_autoptr(GessoMesh) quad = gesso_shape_new("quad");
    GessoMesh *mesh = gesso_mesh_new(format, 4, 6);
    memcpy(mesh->indices, quad->indices, 6 * sizeof(uint32_t));
    static const struct {
        int stream;
        size_t floats;
    } streams[] = {
        {GESSO_STREAM_POSITION, 3}, {GESSO_STREAM_NORMAL, 3}, {GESSO_STREAM_TANGENT, 4}, {GESSO_STREAM_UV, 2}};
    for (size_t i = 0; i < G_N_ELEMENTS(streams); i++) {
        if (mesh->streams[streams[i].stream])
            memcpy(mesh->streams[streams[i].stream], quad->streams[streams[i].stream],
                   4 * streams[i].floats * sizeof(float));
    }
    for (int i = 0; format & GESSO_HAS_SKIN && i < 16; i++) {
        mesh->streams[GESSO_STREAM_JOINTS][i] = 0;
        mesh->streams[GESSO_STREAM_WEIGHTS][i] = i % 4 == 0;
    }
    gesso_mesh_update_bounds(mesh);
    return mesh;
}

static GessoScene *make_scene(const char *effect, GessoVertexFormat format, const char *define)
{
    g_autoptr(GessoMesh) mesh = make_quad(format & ~GESSO_IN_LEVEL);
    g_autoptr(GessoMaterial) material = load_material(effect, format, define);
    g_autoptr(GessoImage) night = paint(1, black);
    GessoScene *scene = gesso_scene_new();
    gesso_scene_add(scene, mesh, material);
    scene->raw = true;
    scene->backdrop = GESSO_BACKDROP_FLAT;
    scene->shade_parts = GESSO_SHADE_DIFFUSE;
    scene->environment = gesso_environment_new_from_panorama(night);
    scene->light = (GessoLight){{0, 0, 1}, {1, 1, 1}};
    look_from(scene, 0);
    return scene;
}

static GessoScene *make_bumps(const char *effect, GessoVertexFormat format, const char *define, Painter heights)
{
    GessoScene *scene = make_scene(effect, format, define);
    set_map(scene, "ColourMap", 4, white);
    set_map(scene, "HeightMap", 256, heights);
    set_number(scene, "Depth", 0.5);
    return scene;
}

static void pose(GessoScene *scene, mat4s bone)
{
    g_clear_pointer(&item_of(scene)->bones, g_bytes_unref);
    item_of(scene)->bones = g_bytes_new(&bone, sizeof bone);
    item_of(scene)->posed = (GessoBounds){{-9, -9, -1}, {9, 9, 1}, {0, 0, 0}, 13};
}

/* ---- A known slope */

/* At a depth of a half, it falls by 0.4 to the right and by 0.1 up the picture. */
static vec3s ramp(float u, float v)
{
    return grey(0.8f - 0.8f * u + 0.2f * v);
}

/* Baked at a depth of 1. */
static vec3s ramp_normal(float u, float v)
{
    return glms_vec3_adds(glms_vec3_scale_as(gesso_vec3(0.8f, 0.2f, 1), 0.5f), 0.5f);
}

static float brightness_in(GessoScene *scene, float x, float y, float z)
{
    set_light(scene, x, y, z);
    g_autoptr(GessoImage) picture = draw(scene, SIDE, SIDE, 1);
    return pixel_at(picture, MIDDLE, MIDDLE)[0];
}

/* By Lambert's law, three lights tell the normal. */
static void assert_slope(GessoScene *scene, double right, double up)
{
    const double ahead = brightness_in(scene, 0, 0, 1);
    g_assert_cmpfloat(ahead, >, 200);
    g_assert_cmpfloat_with_epsilon((brightness_in(scene, 0.6f, 0, 0.8f) / ahead - 0.8) / 0.6, right, 0.02);
    g_assert_cmpfloat_with_epsilon((brightness_in(scene, 0, 0.6f, 0.8f) / ahead - 0.8) / 0.6, up, 0.02);
}

static void test_bumps_agree_on_a_known_slope(void)
{
    g_autoptr(GessoScene) baked = make_bumps("surfaces/normal-map", GESSO_SHAPE_FORMAT, NULL, ramp);
    set_map(baked, "NormalMap", 8, ramp_normal);
    set_number(baked, "BakedDepth", 1);
    g_autoptr(GessoScene) unbaked = make_bumps("surfaces/normal-map", GESSO_HAS_UV, NULL, ramp);
    g_autoptr(GessoScene) relief = make_bumps("surfaces/relief", GESSO_SHAPE_FORMAT, NULL, ramp);
    g_autoptr(GessoScene) gradient = make_bumps("surfaces/surface-gradient", GESSO_SHAPE_FORMAT, NULL, ramp);
    GessoScene *const scenes[] = {baked, unbaked, relief, gradient};
    const double lit = brightness_in(baked, 0.6f, 0, 0.8f);
    for (size_t i = 0; i < G_N_ELEMENTS(scenes); i++) {
        assert_slope(scenes[i], 0.4, 0.1);
        g_assert_cmpfloat_with_epsilon(brightness_in(scenes[i], 0.6f, 0, 0.8f), lit, 2.5);

        /* Depth is in widths of the map, so a larger or a mirrored copy is as steep. */
        item_of(scenes[i])->world[0] = -3;
        item_of(scenes[i])->world[5] = 3;
        assert_slope(scenes[i], -0.4, 0.1);
    }
}

static void test_gradient_needs_no_tangents(void)
{
    const GessoVertexFormat format = GESSO_HAS_NORMAL | GESSO_HAS_UV | GESSO_HAS_SKIN;
    g_autoptr(GessoScene) scene = make_bumps("surfaces/surface-gradient", format, NULL, ramp);
    float *uvs = item_of(scene)->mesh->streams[GESSO_STREAM_UV];
    for (int i = 0; i < 8; i += 2)
        uvs[i] = 1 - uvs[i];
    pose(scene, glms_mat4_identity());
    assert_slope(scene, -0.4, 0.1);
    pose(scene, glms_rotate_make(GLM_PI_2f, gesso_vec3(0, 0, 1)));
    assert_slope(scene, -0.1, -0.4);
}

static vec3s wave(float u, float v)
{
    return grey(0.5f + 0.5f * sinf(2 * GLM_PIf * u));
}

/* Between neighbours, where each texel of a wave covers eight pixels. */
static int measure_largest_jump(const char *define)
{
    g_autoptr(GessoScene) scene = make_bumps("surfaces/surface-gradient", GESSO_SHAPE_FORMAT, define, wave);
    set_map(scene, "HeightMap", SIDE / 8, wave);
    set_number(scene, "Depth", 0.15);
    set_light(scene, 0.8f, 0, 0.6f);
    g_autoptr(GessoImage) picture = draw(scene, SIDE, SIDE, 1);
    int largest = 0;
    for (int x = 1; x < SIDE; x++)
        largest = MAX(largest, abs(pixel_at(picture, x, MIDDLE)[0] - pixel_at(picture, x - 1, MIDDLE)[0]));
    return largest;
}

static void test_gradient_is_smooth_where_differences_are_blocky(void)
{
    const double true_jump = 255 * 0.8 * (0.15 * G_PI) * (2 * G_PI / SIDE);
    g_assert_cmpfloat(measure_largest_jump(NULL), <, true_jump + 2);
    g_assert_cmpfloat(measure_largest_jump("SHOW_NAIVE=1"), >, 5 * true_jump);
}

/* A slope of a fifth of a level for each texel, which eight bits store as steps, and a cliff. */
static GessoImage *paint_terraces(void)
{
    GessoImage *image = gesso_image_new(SIDE, SIDE, 1, 1, GESSO_PIXELS_RGBA8);
    for (int i = 0; i < SIDE * SIDE; i++)
        memset(image->pixels + (size_t)4 * i, (int)lround(250 - 0.2 * (i % SIDE)) - (i / SIDE < 8 ? 100 : 0), 4);
    return image;
}

static void test_eight_bits_show_no_terraces(void)
{
    static const char *const effects[] = {"surfaces/normal-map", "surfaces/relief", "surfaces/surface-gradient"};
    g_autoptr(GessoImage) terraces = paint_terraces();
    for (size_t i = 0; i < G_N_ELEMENTS(effects); i++) {
        g_autoptr(GessoScene) scene = make_bumps(effects[i], GESSO_SHAPE_FORMAT, NULL, white);
        gesso_image_unref(binding_of(scene, "HeightMap")->image);
        binding_of(scene, "HeightMap")->image = gesso_image_ref(terraces);
        assert_slope(scene, 0.5 * 0.2 * SIDE / 255, 0);
        set_light(scene, 0.8f, 0, 0.6f);
        g_autoptr(GessoImage) picture = draw(scene, SIDE, SIDE, 1);
        for (int x = SIDE / 4; x < SIDE * 3 / 4; x++)
            g_assert_cmpint(abs(pixel_at(picture, x, MIDDLE)[0] - pixel_at(picture, MIDDLE, MIDDLE)[0]), <=, 2);
    }
    g_autoptr(GessoImage) smooth = gesso_image_smooth_terraces(terraces);
    for (int i = 0; i < SIDE * SIDE * 4; i += 4)
        g_assert_cmpfloat_with_epsilon(((const uint16_t *)smooth->pixels)[i] / 257.0, terraces->pixels[i], 1);
}

static size_t count_missing(const char *effect, GessoVertexFormat format, const char *define)
{
    g_autoptr(GessoScene) scene = make_scene(effect, format, define);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    gesso_scene_warn_of_missing_inputs(scene, problems);
    g_assert_cmpuint(gesso_diagnostics_count_errors(problems), ==, 0);
    return gesso_diagnostics_count(problems);
}

static void test_missing_inputs_are_told(void)
{
    g_assert_cmpuint(count_missing("surfaces/relief", GESSO_HAS_NORMAL, NULL), ==, 1);
    g_assert_cmpuint(count_missing("surfaces/relief", GESSO_SHAPE_FORMAT, NULL), ==, 0);
    g_assert_cmpuint(count_missing("surfaces/marble", GESSO_HAS_SKIN, NULL), ==, 0);
    g_assert_cmpuint(count_missing("surfaces/skin", GESSO_SHAPE_FORMAT, "BAKED=2"), ==, 1);
    g_assert_cmpuint(count_missing("surfaces/skin", GESSO_SHAPE_FORMAT, NULL), ==, 0);
}

/* ---- Relief */

static vec3s ruler(float u, float v)
{
    return gesso_vec3(u, 1, 1);
}

static vec3s quarter_high(float u, float v)
{
    return grey(0.25f);
}

static vec3s thin_wall(float u, float v)
{
    return grey(u > 0.4f && u < 0.44f ? 0.9f : 0);
}

static double find_seen_u(GessoScene *scene, float radians)
{
    look_from(scene, radians);
    g_autoptr(GessoImage) picture = draw(scene, SIDE + 1, SIDE + 1, 1);
    const uint8_t *pixel = pixel_at(picture, MIDDLE, MIDDLE);
    return (double)pixel[0] / pixel[1];
}

static void test_relief_shows_what_the_ray_meets(void)
{
    g_autoptr(GessoScene) scene = make_bumps("surfaces/relief", GESSO_SHAPE_FORMAT, NULL, quarter_high);
    set_map(scene, "ColourMap", 256, ruler);
    set_number(scene, "Depth", 0.1);
    for (int degrees = -75; degrees <= 75; degrees += 25) {
        const float radians = glm_rad(degrees);
        g_assert_cmpfloat_with_epsilon(find_seen_u(scene, radians), 0.5 - 0.75 * 0.1 * tan(radians), 0.005);
    }
    /* The ray would reach the floor at 0.2. */
    set_map(scene, "HeightMap", 256, thin_wall);
    set_number(scene, "Depth", 0.3);
    set_light(scene, 0.8f, 0, 0.6f);
    g_assert_cmpfloat_with_epsilon(find_seen_u(scene, GLM_PI_4f), 0.44, 0.012);
}

static vec3s cliff(float u, float v)
{
    return grey(u < 0.25f);
}

/* The U at which the floor beside the cliff gets half of its light. */
static double find_shadow_end(GessoScene *scene)
{
    g_autoptr(GessoImage) picture = draw(scene, SIDE, SIDE, 1);
    const int lit = pixel_at(picture, SIDE * 7 / 8, MIDDLE)[0];
    g_assert_cmpint(lit, >, 40);
    int x = SIDE * 7 / 8;
    while (x > 0 && pixel_at(picture, x - 1, MIDDLE)[0] > lit / 2)
        x--;
    return (double)x / SIDE;
}

static void test_relief_shadows_are_as_long_as_geometry_says(void)
{
    g_autoptr(GessoScene) scene = make_bumps("surfaces/relief", GESSO_SHAPE_FORMAT, NULL, cliff);
    set_number(scene, "Depth", 0.15);
    set_number(scene, "Softness", 0.1);
    for (int degrees = 20; degrees <= 60; degrees += 20) {
        set_light(scene, -cosf(glm_rad(degrees)), 0, sinf(glm_rad(degrees)));
        g_assert_cmpfloat_with_epsilon(find_shadow_end(scene), 0.25 + 0.15 / tan(glm_rad(degrees)), 0.016);
    }
}

/* ---- Patterns */

static double measure_difference(const GessoImage *a, const GessoImage *b, int right, int down)
{
    double sum = 0;
    for (int y = 8; y < SIDE - 8; y++) {
        for (int x = 8; x < SIDE - 8; x++)
            sum += abs(pixel_at(a, x, y)[0] - pixel_at(b, x + right, y + down)[0]);
    }
    return sum / ((SIDE - 16) * (SIDE - 16));
}

static void test_solid_patterns_move_with_the_mesh(void)
{
    static const char *const effects[] = {"surfaces/marble", "surfaces/wood"};
    for (size_t i = 0; i < G_N_ELEMENTS(effects); i++) {
        g_autoptr(GessoScene) scene = make_scene(effects[i], GESSO_HAS_SKIN, NULL);
        g_assert_true(gesso_material_keeps_shape(item_of(scene)->material));
        pose(scene, glms_mat4_identity());
        g_autoptr(GessoImage) before = draw(scene, SIDE, SIDE, 1);
        pose(scene, glms_translate_make(gesso_vec3(4.0f / MIDDLE, 0, 0)));
        item_of(scene)->world[13] = -6.0f / MIDDLE;
        g_autoptr(GessoImage) after = draw(scene, SIDE, SIDE, 1);
        g_assert_cmpfloat(measure_difference(before, after, 4, 6), <, 0.3);
        g_assert_cmpfloat(measure_difference(before, after, 0, 0), >, 5);
    }
}

/* The quad, modelled so many times larger and scaled back to fill the picture. */
static GessoImage *draw_enlarged(const char *effect, GessoVertexFormat format, float factor)
{
    g_autoptr(GessoScene) scene = make_scene(effect, format, NULL);
    GessoDrawItem *item = item_of(scene);
    for (int i = 0; i < 4 * 3; i++)
        item->mesh->streams[GESSO_STREAM_POSITION][i] *= factor;
    gesso_mesh_update_bounds(item->mesh);
    item->world[0] = item->world[5] = item->world[10] = 1 / factor;
    return draw(scene, SIDE, SIDE, 1);
}

static void test_patterns_fit_a_mesh_of_any_size(void)
{
    static const char *const effects[] = {"surfaces/marble", "surfaces/wood", "surfaces/dissolve"};
    for (size_t i = 0; i < G_N_ELEMENTS(effects); i++) {
        const GessoVertexFormat format = i < 2 ? GESSO_HAS_SKIN : GESSO_SHAPE_FORMAT;
        g_autoptr(GessoImage) usual = draw_enlarged(effects[i], format, 2);
        g_autoptr(GessoImage) huge = draw_enlarged(effects[i], format, 128);
        g_assert_cmpfloat(measure_difference(usual, huge, 0, 0), <, 0.3);
        g_assert_cmpfloat(measure_difference(usual, huge, 4, 6), >, 3);
    }
}

/* The share of the picture in which that channel is below a level. */
static double measure_darker(GessoScene *scene, int channel, int level)
{
    g_autoptr(GessoImage) picture = draw(scene, SIDE, SIDE, 1);
    int count = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        count += picture->pixels[i * 4 + channel] < level;
    return (double)count / (SIDE * SIDE);
}

static void test_dissolve_goes_from_whole_to_nothing(void)
{
    g_autoptr(GessoScene) scene = make_scene("surfaces/dissolve", GESSO_SHAPE_FORMAT, NULL);
    set_map(scene, "ColourMap", 4, black);
    set_background(scene, 0, 0, 1);
    set_number(scene, "Amount", 0);
    g_assert_cmpfloat(measure_darker(scene, 0, 1), ==, 1);
    for (int quarter = 0; quarter <= 4; quarter++) {
        set_number(scene, "Amount", quarter / 4.0);
        g_assert_cmpfloat_with_epsilon(measure_darker(scene, 2, 255), 1 - quarter / 4.0, quarter % 4 ? 0.12 : 1e-9);
        g_assert_cmpint(measure_darker(scene, 0, 200) < 0.99, ==, quarter % 4 != 0);
    }
}

/* The sun is low, so the shadow falls on a wall while the caster is out of the picture. */
static void test_a_shadow_dissolves_as_time_passes(void)
{
    g_autoptr(GessoScene) scene =
        make_bumps("surfaces/surface-gradient", GESSO_SHAPE_FORMAT | GESSO_IN_LEVEL, NULL, white);
    g_autoptr(GessoMaterial) burning =
        load_material("surfaces/dissolve", GESSO_SHAPE_FORMAT | GESSO_IN_LEVEL, "FOLLOWS=1");
    GessoDrawItem caster = {.mesh = item_of(scene)->mesh, .material = burning};
    const mat4s world = glms_translate_make(gesso_vec3(3, 0, 4));
    memcpy(caster.world, &world, sizeof world);
    gesso_scene_add_item(scene, &caster);
    burning->bindings[gesso_effect_find_variable(burning->effect, "Amount")].numbers[0] = 0;
    burning->bindings[gesso_effect_find_variable(burning->effect, "Seconds")].numbers[0] = 4;
    set_light(scene, 0.6f, 0, 0.8f);
    scene->camera = (GessoCamera){.eye = {0, 0, 2}, .field_of_view = 48};
    GessoOutdoors *outdoors = gesso_scene_go_outdoors(scene);
    outdoors->bounds = (GessoBounds){{-1, -1, 0}, {4, 1, 4}, {1.5f, 0, 2}, 3.4f};
    outdoors->has_shadows = true;
    for (int second = 0; second <= 2; second++) {
        scene->time = second;
        g_assert_cmpfloat_with_epsilon(measure_darker(scene, 0, 10), 1 - second / 2.0, 0.12);
    }
}

/* Right at 0.8 of the full speed, and up at 0.4. */
static vec3s even_current(float u, float v)
{
    return gesso_vec3(0.9f, 0.7f, 1);
}

static double measure_contrast(const GessoImage *picture)
{
    double sum = 0;
    double squares = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        sum += picture->pixels[i * 4];
        squares += picture->pixels[i * 4] * picture->pixels[i * 4];
    }
    return sqrt(squares / (SIDE * SIDE) - pow(sum / (SIDE * SIDE), 2));
}

static void test_flow_follows_its_map_with_no_pulse(void)
{
    g_autoptr(GessoScene) scene = make_scene("surfaces/flow-map", GESSO_SHAPE_FORMAT, NULL);
    set_map(scene, "FlowMap", 4, even_current);
    set_number(scene, "Glow", 1);
    set_number(scene, "Cycle", 2);
    set_number(scene, "Speed", 5.0 / SIDE / 0.125);
    /* With no noise, the whole surface changes copies at once: the worst case. */
    set_map(scene, "gessoNoiseLattice", 4, black);
    g_autoptr(GessoImage) last = draw(scene, SIDE, SIDE, 1);
    const double contrast = measure_contrast(last);
    for (int step = 1; step <= 16; step++) {
        scene->time = step * 0.125;
        g_autoptr(GessoImage) next = draw(scene, SIDE, SIDE, 1);
        g_assert_cmpfloat_with_epsilon(measure_contrast(next) / contrast, 1, 0.1);
        g_assert_cmpfloat(measure_difference(last, next, 4, -2), <, 0.3 * measure_difference(last, next, 0, 0));
        gesso_image_unref(last);
        last = g_steal_pointer(&next);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/surfaces/bumps-agree-on-a-known-slope", test_bumps_agree_on_a_known_slope);
    g_test_add_func("/surfaces/gradient-needs-no-tangents", test_gradient_needs_no_tangents);
    g_test_add_func("/surfaces/gradient-is-smooth", test_gradient_is_smooth_where_differences_are_blocky);
    g_test_add_func("/surfaces/relief-shows-what-the-ray-meets", test_relief_shows_what_the_ray_meets);
    g_test_add_func("/surfaces/relief-shadow-lengths", test_relief_shadows_are_as_long_as_geometry_says);
    g_test_add_func("/surfaces/solid-patterns-move-with-the-mesh", test_solid_patterns_move_with_the_mesh);
    g_test_add_func("/surfaces/dissolve-goes-from-whole-to-nothing", test_dissolve_goes_from_whole_to_nothing);
    g_test_add_func("/surfaces/a-shadow-dissolves-as-time-passes", test_a_shadow_dissolves_as_time_passes);
    g_test_add_func("/surfaces/flow-follows-its-map-with-no-pulse", test_flow_follows_its_map_with_no_pulse);
    g_test_add_func("/surfaces/eight-bits-show-no-terraces", test_eight_bits_show_no_terraces);
    g_test_add_func("/surfaces/patterns-fit-a-mesh-of-any-size", test_patterns_fit_a_mesh_of_any_size);
    g_test_add_func("/surfaces/missing-inputs-are-told", test_missing_inputs_are_told);
    return run_drawing_tests();
}
