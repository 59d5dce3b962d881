/* The bare tool chain: for each line on standard input, edits a stock effect and prints the milliseconds that shaderc
 * and SPIRV-Cross (both stages), the GL link and the first draw at 64 x 64 take. Our front end's time is taken off.
 * Run it with MESA_SHADER_CACHE_DISABLE=true. */
#include "materials/compiler/compiler.h"
#include "materials/syntax/syntax.h"
#include "resources/core/paths.h"
#include "resources/formats/image-file.h"
#include "resources/formats/shapes.h"
#include "runtime/gpu/context.h"
#include "runtime/render/renderer.h"
#include "tests/bench/edits.h"

#include <stdio.h>

enum { SIDE = 64 };

static GessoScene *new_scene(GessoEffect *effect)
{
    g_autoptr(GessoMesh) mesh = gesso_shape_new("sphere");
    g_autoptr(GessoMaterial) material = gesso_material_new(effect, NULL, NULL);
    for (size_t i = 0; i < effect->variable_count; i++)
        if (material->bindings[i].file)
            material->bindings[i].image = gesso_image_load(material->bindings[i].file, NULL);
    GessoScene *scene = gesso_scene_new();
    scene->environment = gesso_environment_load_studio(NULL);
    scene->camera = gesso_camera_framing(&mesh->bounds);
    gesso_scene_add(scene, mesh, material);
    return scene;
}

static gint64 time_front_end(const GessoCompileRequest *request)
{
    const gint64 began = g_get_monotonic_time();
    gesso_syntax_free(gesso_syntax_parse(request, NULL));
    return g_get_monotonic_time() - began;
}

/* The mesh and the textures are those of `ready`, which are on the GPU already. */
static gint64 time_first_draw(GessoRenderer *renderer, GessoEffect *effect, const GessoScene *ready)
{
    g_autoptr(GessoScene) scene = gesso_scene_copy(ready);
    GessoDrawItem *item = &g_array_index(scene->items, GessoDrawItem, 0);
    g_autoptr(GessoMaterial) old = item->material;
    item->material = gesso_material_new(effect, NULL, NULL);
    for (size_t i = 0; i < effect->variable_count; i++)
        if (old->bindings[i].image)
            item->material->bindings[i].image = gesso_image_ref(old->bindings[i].image);
    const gint64 began = g_get_monotonic_time();
    g_autoptr(GessoImage) picture = gesso_renderer_draw(renderer, scene, SIDE, SIDE, 1, NULL);
    g_assert_nonnull(picture);
    return g_get_monotonic_time() - began;
}

static gint64 time_edit(GessoRenderer *renderer, const char *path, const GessoScene *ready)
{
    g_autofree char *original = gesso_file_read_text(NULL, path, (GessoPlace){0}, NULL);
    g_autofree char *statement = bench_new_statement();
    g_autoptr(GString) text = g_string_new(original);
    g_string_insert(text, g_utf8_offset_to_pointer(original, bench_find_edit_offset(original)) - original, statement);
    g_autoptr(GessoOverlay) overlay = gesso_overlay_new();
    gesso_overlay_set(overlay, path, text->str);
    const GessoCompileRequest request = {.path = path, .overlay = overlay, .format = GESSO_SHAPE_FORMAT};
    g_autoptr(GessoCompiler) compiler = gesso_compiler_new(NULL);
    const gint64 began = g_get_monotonic_time();
    g_autoptr(GessoEffect) effect = gesso_compiler_compile(compiler, &request, NULL);
    const gint64 compiling = g_get_monotonic_time() - began;
    return compiling - time_front_end(&request) + time_first_draw(renderer, effect, ready);
}

int main(int argc, char **argv)
{
    g_assert_cmpint(argc, ==, 2);
    g_autoptr(GessoContext) context = gesso_context_new(NULL);
    g_autoptr(GessoRenderer) renderer = gesso_renderer_new(NULL);
    /* While one compiler lives, shaderc keeps its tables, so the others start warm. */
    g_autoptr(GessoCompiler) keeper = gesso_compiler_new(NULL);
    const GessoCompileRequest request = {.path = argv[1], .format = GESSO_SHAPE_FORMAT};
    g_autoptr(GessoEffect) effect = gesso_compiler_compile(keeper, &request, NULL);
    g_autoptr(GessoScene) ready = new_scene(effect);
    time_first_draw(renderer, effect, ready);
    while (getchar() != EOF) {
        printf("%.2f\n", (double)time_edit(renderer, argv[1], ready) / 1000);
        fflush(stdout);
    }
    return 0;
}
