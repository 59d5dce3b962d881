#include "tests/runtime/drawing.h"

#include "materials/compiler/compiler.h"
#include "resources/formats/shapes.h"
#include "runtime/gpu/context.h"

#include <math.h>

static const char head[] = "float4x4 Wvp : WorldViewProjection;\n"
                           "struct V { float4 pos : SV_Position; float2 uv : TEXCOORD0; };\n"
                           "V VS(float3 p : POSITION, float2 uv : TEXCOORD0)\n"
                           "{ V o; o.pos = mul(float4(p, 1), Wvp); o.uv = uv; return o; }\n";

static GessoCompiler *compiler;
static GessoContext *context;
static GessoRenderer *renderer;

GessoCompiler *get_compiler(void)
{
    if (!compiler)
        compiler = gesso_compiler_new(NULL);
    return compiler;
}

GessoScene *scene_with_passes(const char *shape, const char *code, const char *passes)
{
    g_autofree char *text = g_strdup_printf("%s%s\ntechnique10 Main {\n%s}\n", head, code, passes);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_autoptr(GessoMesh) mesh = gesso_shape_new(shape);
    const GessoCompileRequest request = {.path = test_write("a.fx", text), .format = mesh->format};
    g_autoptr(GessoEffect) effect = gesso_compiler_compile(get_compiler(), &request, problems);
    test_assert_no_problems(problems);

    g_autoptr(GessoMaterial) material = gesso_material_new(effect, NULL, problems);
    GessoScene *scene = gesso_scene_new();
    gesso_scene_add(scene, mesh, material);
    scene->camera = gesso_camera_framing(&mesh->bounds);
    scene->fill_picture = g_str_equal(shape, "quad");
    scene->backdrop = GESSO_BACKDROP_FLAT;
    return scene;
}

GessoScene *scene_giving(const char *shape, const char *code, const char *result, const char *states)
{
    g_autofree char *all = g_strdup_printf("%s\nfloat4 PS(V v) : SV_Target { return %s; }", code, result);
    g_autofree char *pass = g_strdup_printf(PASS("PS()", "%s"), states);
    return scene_with_passes(shape, all, pass);
}

GessoDrawItem *item_of(GessoScene *scene)
{
    return &g_array_index(scene->items, GessoDrawItem, 0);
}

GessoBinding *binding_of(GessoScene *scene, const char *variable)
{
    GessoMaterial *material = item_of(scene)->material;
    const int index = gesso_effect_find_variable(material->effect, variable);
    g_assert_cmpint(index, >=, 0);
    return &material->bindings[index];
}

void set_background(GessoScene *scene, float red, float green, float blue)
{
    scene->background[0] = red;
    scene->background[1] = green;
    scene->background[2] = blue;
}

GessoRenderer *get_renderer(void)
{
    if (!renderer) {
        g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
        context = gesso_context_new(problems);
        renderer = context ? gesso_renderer_new(problems) : NULL;
        test_assert_no_problems(problems);
    }
    return renderer;
}

GessoImage *draw(GessoScene *scene, int width, int height, int samples)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    GessoImage *image = gesso_renderer_draw(get_renderer(), scene, width, height, samples, problems);
    test_assert_no_problems(problems);
    return image;
}

int run_drawing_tests(void)
{
    /* Mesa then offers no more than the oldest version that Gesso supports. */
    g_setenv("MESA_GL_VERSION_OVERRIDE", "3.3", FALSE);
    g_setenv("MESA_GLSL_VERSION_OVERRIDE", "330", FALSE);
    if (!g_getenv("MESA_SHADER_CACHE_DIR")) /* It would be written while the test's own folder is removed. */
        g_setenv("MESA_SHADER_CACHE_DISABLE", "true", FALSE);
    const int status = test_run();
    g_clear_pointer(&renderer, gesso_renderer_free);
    g_clear_pointer(&context, gesso_context_free);
    g_clear_pointer(&compiler, gesso_compiler_free);
    return status;
}

const uint8_t *pixel_at(const GessoImage *image, int x, int y)
{
    return image->pixels + 4 * ((size_t)y * image->width + x);
}

void check_pixel(const char *where, const uint8_t *pixel, const double *wanted, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (fabs(pixel[i] - wanted[i]) > 1)
            g_test_fail_printf("%s: channel %zu of (%d, %d, %d, %d) should be %.1f", where, i, pixel[0], pixel[1],
                               pixel[2], pixel[3], wanted[i]);
}

double srgb_level(double light)
{
    return 255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055);
}
