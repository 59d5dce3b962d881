#include "materials/compiler/compiler.h"
#include "materials/material.h"
#include "resources/core/paths.h"
#include "resources/formats/image-file.h"
#include "resources/xml/xml.h"
#include "tests/support/support.h"

#include <math.h>
#include <string.h>

enum { FULL_FORMAT = GESSO_HAS_SKIN * 2 - 1 };

static GessoCompiler *compiler;

static void list_files(GPtrArray *paths, char *owned_folder, const char *suffix)
{
    g_autofree char *folder = owned_folder;
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    const guint before = paths->len;
    for (const char *name = g_dir_read_name(entries); name; name = g_dir_read_name(entries)) {
        if (g_str_has_suffix(name, suffix))
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    }
    g_assert_cmpuint(paths->len, >=, before + 3);
}

static GPtrArray *list_effects(void)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    list_files(paths, gesso_path_in_stock("effects"), ".fx");
    list_files(paths, gesso_path_in_examples("effects"), ".fx");
    return paths;
}

static GessoEffect *compile(const char *path, GessoVertexFormat format, const char *const *defines)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    const GessoCompileRequest request = {.path = path, .format = format, .defines = defines};
    GessoEffect *effect = gesso_compiler_compile(compiler, &request, problems);
    test_assert_no_problems(problems);
    const bool is_post = g_str_has_suffix(path, "post.fx") || g_str_has_suffix(path, "ink-and-wash.fx");
    g_assert_cmpint(effect->linear, !=, is_post || g_str_has_suffix(path, "sprite-2d.fx"));
    return effect;
}

static void test_effects_compile_for_every_format(void)
{
    g_autoptr(GPtrArray) paths = list_effects();
    list_files(paths, gesso_path_in_stock("effects/surfaces"), ".fx");
    for (guint i = 0; i < paths->len; i++) {
        /* Every branch is in gesso.fxh, so one effect tries them all, and the rest try none and all. */
        const GessoVertexFormat step = g_str_has_suffix(paths->pdata[i], "blinn-phong.fx") ? 1 : FULL_FORMAT;
        for (GessoVertexFormat format = 0; format <= FULL_FORMAT; format += step)
            gesso_effect_unref(compile(paths->pdata[i], format, NULL));
        gesso_effect_unref(compile(paths->pdata[i], GESSO_PARTICLE_FORMAT, NULL));
    }
}

/* OpenGL 3.3 promises a stage twelve buffers and sixteen textures, and llvmpipe has more. */
static void test_a_level_leaves_room_for_buffers_and_textures(void)
{
    g_autofree char *path = gesso_path_in_stock("effects/pbr.fx");
    const char *const all[] = {"USE_DETAIL=1",       "USE_CLEAR_COAT=1", "USE_SHEEN=1",
                               "USE_TRANSMISSION=1", "USE_EMISSION=1",   NULL};
    g_autoptr(GessoEffect) effect = compile(path, GESSO_SHAPE_FORMAT | GESSO_IN_LEVEL, all);
    const GessoStage *stage = &effect->techniques[0].passes[0].stages[GESSO_STAGE_PIXEL];
    g_assert_cmpuint(stage->block_count, <=, 5);
    g_assert_cmpuint(stage->texture_count, <=, 16);
}

static void test_every_switch_changes_the_shader(void)
{
    g_autofree char *path = gesso_path_in_stock("effects/pbr.fx");
    g_autoptr(GessoEffect) plain = compile(path, GESSO_SHAPE_FORMAT, NULL);
    int switches = 0;
    for (const GessoVariable *each = plain->variables; each < plain->variables + plain->variable_count; each++) {
        if (each->kind != GESSO_VARIABLE_DEFINE)
            continue;
        const int choices = each->property.options ? (int)g_strv_length((char **)each->property.options) : 2;
        for (int value = 0; value < choices; value++) {
            g_autofree char *define = g_strdup_printf("%s=%d", each->property.name, value);
            g_autoptr(GessoEffect) other = compile(path, GESSO_SHAPE_FORMAT, (const char *[]){define, NULL});
            const bool same = g_str_equal(plain->techniques[0].passes[0].stages[GESSO_STAGE_PIXEL].glsl,
                                          other->techniques[0].passes[0].stages[GESSO_STAGE_PIXEL].glsl);
            g_assert_cmpint(same, ==, value == each->defaults[0]);
        }
        switches++;
    }
    g_assert_cmpint(switches, >=, 4);
}

static void assert_complete(GessoEffect *effect, const GessoRecipe *recipe)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_autoptr(GessoMaterial) material = gesso_material_new(effect, recipe, problems);
    for (size_t i = 0; i < effect->variable_count; i++) {
        if (material->bindings[i].file)
            gesso_image_unref(gesso_image_load(material->bindings[i].file, problems));
    }
    test_assert_no_problems(problems);
}

static void test_every_parameter_is_described(void)
{
    g_autoptr(GPtrArray) paths = list_effects();
    for (guint i = 0; i < paths->len; i++) {
        g_autoptr(GessoEffect) effect = compile(paths->pdata[i], FULL_FORMAT, NULL);
        unsigned widgets = 0;
        for (const GessoVariable *each = effect->variables; each < effect->variables + effect->variable_count; each++) {
            if (each->kind != GESSO_VARIABLE_NUMBERS || each->supply.kind != GESSO_SUPPLY_NOTHING)
                continue;
            g_assert_true(each->is_parameter);
            g_assert_nonnull(each->property.group);
            g_assert_nonnull(each->property.tip);
            widgets |= 1u << each->property.widget;
        }
        g_assert_cmphex(widgets & ~(1u << GESSO_WIDGET_COLOUR), ==, 1u << GESSO_WIDGET_SLIDER);
        assert_complete(effect, NULL);
    }
}

static void test_example_materials_are_complete(void)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    list_files(paths, gesso_path_in_examples("materials"), GESSO_MATERIAL_SUFFIX);
    for (guint i = 0; i < paths->len; i++) {
        g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
        g_autoptr(GessoNode) root = gesso_xml_read(NULL, paths->pdata[i], (GessoPlace){0}, problems);
        g_autoptr(GessoRecipe) recipe = gesso_recipe_from_node(root, paths->pdata[i], NULL, NULL, problems);
        test_assert_no_problems(problems);
        g_auto(GStrv) defines = gesso_recipe_list_defines(recipe);
        g_autoptr(GessoEffect) effect = compile(recipe->effect, GESSO_SHAPE_FORMAT, (const char *const *)defines);
        assert_complete(effect, recipe);
    }
}

static void test_everything_has_a_thumbnail(void)
{
    g_autoptr(GPtrArray) paths = list_effects();
    /* The shader editor offers these to start from; the gallery has its own pictures of the other materials. */
    const char *const materials[] = {"brickwork", "car-paint",     "gold", "hammered-copper",
                                     "lava",      "painted-metal", "skin"};
    for (size_t i = 0; i < G_N_ELEMENTS(materials); i++)
        g_ptr_array_add(paths, g_strdup(materials[i]));
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *name = g_path_get_basename(paths->pdata[i]);
        /* The shader editor does not offer these to start from. */
        if (g_str_has_prefix(name, "sprite") || g_str_has_prefix(name, "particle") ||
            g_strv_contains((const char *[]){"glossy.fx", "ink-and-wash.fx", "lantern.fx", NULL}, name))
            continue;
        g_autofree char *stored = g_strdup_printf("thumbnails/%.*s.png", (int)strcspn(name, "."), name);
        g_autofree char *path = gesso_path_in_stock(stored);
        g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
        g_autoptr(GessoImage) thumbnail = gesso_image_load(path, problems);
        test_assert_no_problems(problems);
        g_assert_cmpint(thumbnail->width, ==, 192);
    }
}

/* The mean change from one line of pixels to the next, which wraps round. */
static double measure_step(const GessoImage *image, int line, bool columns)
{
    const int side = image->width;
    double sum = 0;
    for (int i = 0; i < side * 4; i++) {
        const int next = (line + 1) % side;
        const int a = columns ? i / 4 * side + line : line * side + i / 4;
        const int b = columns ? i / 4 * side + next : next * side + i / 4;
        sum += abs(image->pixels[a * 4 + i % 4] - image->pixels[b * 4 + i % 4]);
    }
    return sum / side;
}

static void test_textures_tile(void)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    list_files(paths, gesso_path_in_stock("textures"), "-colour.png");
    list_files(paths, gesso_path_in_stock("textures"), "-normal.png");
    list_files(paths, gesso_path_in_stock("textures"), "-orm.png");
    for (guint i = 0; i < paths->len * 2; i++) {
        g_test_message("%s", (char *)paths->pdata[i / 2]);
        g_autoptr(GessoImage) image = gesso_image_load(paths->pdata[i / 2], NULL);
        double inside = 0;
        for (int line = 0; line + 1 < image->width; line++)
            inside = fmax(inside, measure_step(image, line, i % 2));
        g_assert_cmpfloat(measure_step(image, image->width - 1, i % 2), <, 1.25 * inside);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/stock/effects-compile-for-every-format", test_effects_compile_for_every_format);
    g_test_add_func("/stock/a-level-leaves-room-for-buffers-and-textures",
                    test_a_level_leaves_room_for_buffers_and_textures);
    g_test_add_func("/stock/every-switch-changes-the-shader", test_every_switch_changes_the_shader);
    g_test_add_func("/stock/every-parameter-is-described", test_every_parameter_is_described);
    g_test_add_func("/stock/example-materials-are-complete", test_example_materials_are_complete);
    g_test_add_func("/stock/everything-has-a-thumbnail", test_everything_has_a_thumbnail);
    g_test_add_func("/stock/textures-tile", test_textures_tile);
    compiler = gesso_compiler_new(NULL);
    const int status = test_run();
    gesso_compiler_free(compiler);
    return status;
}
