/* Draws the functions of gesso.fxh on the quad, and compares the pixels with what physics and glTF say. */
#include "materials/compiler/compiler.h"
#include "resources/formats/shapes.h"
#include "runtime/gpu/context.h"
#include "runtime/render/renderer.h"
#include "tests/support/support.h"

#include <math.h>
#include <string.h>

enum { SIDE = 16 };

static GessoCompiler *compiler;
static GessoRenderer *renderer;

/* `body` is a pixel shader's, which sees `pixel`. The light is off and the environment an even 0.5. */
static GessoImage *draw_mesh(GessoMesh *mesh, GessoVertexFormat format, const char *body)
{
    g_autofree char *text = g_strdup_printf("#include \"gesso.fxh\"\n"
                                            "float3 Shade(GessoPixel pixel) { %s }\n"
                                            "float4 PS(GessoPixel p) : SV_Target { return float4(Shade(p), 1); }\n"
                                            "technique11 T { pass {\n"
                                            "SetVertexShader(CompileShader(vs_5_0, GessoVS()));\n"
                                            "SetPixelShader(CompileShader(ps_5_0, PS())); } }\n",
                                            body);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    const GessoCompileRequest request = {.path = test_write("probe.fx", text), .format = format};
    g_autoptr(GessoEffect) effect = gesso_compiler_compile(compiler, &request, problems);
    test_assert_no_problems(problems);
    g_autoptr(GessoMaterial) material = gesso_material_new(effect, NULL, problems);
    g_autoptr(GessoImage) panorama = gesso_image_new(1, 1, 1, 1, GESSO_PIXELS_RGBA16F);
    for (int channel = 0; channel < 4; channel++)
        ((uint16_t *)panorama->pixels)[channel] = gesso_half_from_float(0.5f);
    g_autoptr(GessoScene) scene = gesso_scene_new();
    scene->raw = true;
    scene->fill_picture = true;
    scene->environment = gesso_environment_new_from_panorama(panorama);
    memset(scene->light.colour, 0, sizeof scene->light.colour);
    gesso_scene_add(scene, mesh, material);
    GessoImage *picture = gesso_renderer_draw(renderer, scene, SIDE, SIDE, 1, problems);
    test_assert_no_problems(problems);
    return picture;
}

static GessoImage *draw(const char *body)
{
    g_autoptr(GessoMesh) quad = gesso_shape_new("quad");
    return draw_mesh(quad, quad->format, body);
}

static void assert_everywhere(const GessoImage *picture, double red, double green, double blue)
{
    const double expected[] = {red, green, blue, 1};
    for (size_t i = 0; i < picture->size; i++)
        g_assert_cmpfloat_with_epsilon(picture->pixels[i] / 255.0, expected[i % 4], 0.008);
}

/* White paint and white metal lose no light and make none, so in even light they vanish. */
static void test_white_furnace(void)
{
    g_autoptr(GessoImage) picture =
        draw("float3 toCamera = float3(sqrt(1 - pixel.UV.y * pixel.UV.y), 0, pixel.UV.y);"
             "GessoSurface paint = {float3(1, 1, 1), float3(0, 0, 1), 0, pixel.UV.x, 1};"
             "GessoSurface metal = {float3(1, 1, 1), float3(0, 0, 1), 1, pixel.UV.x, 1};"
             "return float3(GessoShade(paint, toCamera).r, GessoShade(metal, toCamera).g,"
             "              GessoClearCoat(0.5, float3(0, 0, 1), toCamera, pixel.UV.x).b);");
    assert_everywhere(picture, 0.5, 0.5, 0.5);
}

/* Half of all that a highlight reflects of a light straight above, summed over rings of the hemisphere. */
static GessoImage *draw_reflected_share(const char *highlight)
{
    g_autofree char *body = g_strdup_printf("float3 up = float3(0, 0, 1), sum = 0;"
                                            "for (int i = 0; i < 2000; i++) {"
                                            "    float angle = (i + 0.5) / 2000 * GESSO_PI / 2;"
                                            "    float3 way = float3(sin(angle), 0, cos(angle));"
                                            "    sum += %s * way.x * way.z * GESSO_PI / 2000; }"
                                            "return sum / 2;",
                                            highlight);
    return draw(body);
}

static void test_blinn_phong_is_normalised(void)
{
    g_autoptr(GessoImage) picture = draw_reflected_share("GessoBlinnPhong(up, up, way, exp2(pixel.UV.x * 9))");
    assert_everywhere(picture, 0.5, 0.5, 0.5);
}

/* Polished GGX reflects everything; at roughness 1, the integral is 1 - ln 2. */
static void test_ggx_reflects_its_known_share(void)
{
    g_autoptr(GessoImage) picture =
        draw_reflected_share("float3(GessoGGX(up, up, way, 1, 0.15).r, GessoGGX(up, up, way, 1, 1).r, 0)");
    assert_everywhere(picture, 0.5, (1 - log(2)) / 2, 0);
}

static void test_bumps_lean_the_way_that_the_map_says(void)
{
    const char *body = "return GessoBumpNormal(pixel, float3(0.48, 0.6, 0.64) / 2 + 0.5, 1) / 2 + 0.5;";
    const GessoVertexFormat formats[] = {GESSO_SHAPE_FORMAT, GESSO_HAS_NORMAL | GESSO_HAS_UV, GESSO_HAS_UV};
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_autoptr(GessoMesh) quad = gesso_shape_new("quad");
        g_autoptr(GessoImage) plain = draw_mesh(quad, formats[i], body);
        assert_everywhere(plain, 0.74, 0.8, 0.82);

        g_autoptr(GessoMesh) mirrored = gesso_shape_new("quad");
        for (size_t k = 0; k < mirrored->vertex_count; k++) {
            mirrored->streams[GESSO_STREAM_UV][k * 2] *= -1;
            mirrored->streams[GESSO_STREAM_TANGENT][k * 4] = -1;
            mirrored->streams[GESSO_STREAM_TANGENT][k * 4 + 3] = -1;
        }
        g_autoptr(GessoImage) turned = draw_mesh(mirrored, formats[i], body);
        assert_everywhere(turned, 0.26, 0.8, 0.82);
    }
    g_autoptr(GessoMesh) quad = gesso_shape_new("quad");
    g_autoptr(GessoImage) without_uvs = draw_mesh(quad, GESSO_HAS_NORMAL, body);
    assert_everywhere(without_uvs, 0.5, 0.5, 1);
}

static void test_a_skin_at_rest_stays_put(void)
{
    g_autoptr(GessoMesh) quad = gesso_shape_new("quad");
    g_autoptr(GessoMesh) skinned = gesso_mesh_new(GESSO_HAS_SKIN, 4, 6);
    memcpy(skinned->streams[GESSO_STREAM_POSITION], quad->streams[GESSO_STREAM_POSITION], 12 * sizeof(float));
    memcpy(skinned->indices, quad->indices, 6 * sizeof(uint32_t));
    for (int i = 0; i < 16; i++) {
        skinned->streams[GESSO_STREAM_JOINTS][i] = i * 20;
        skinned->streams[GESSO_STREAM_WEIGHTS][i] = 0.25f;
    }
    gesso_mesh_update_bounds(skinned);
    g_autoptr(GessoImage) picture = draw_mesh(skinned, skinned->format, "return GessoNormal(pixel);");
    assert_everywhere(picture, 0, 0, 1);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/shading/white-furnace", test_white_furnace);
    g_test_add_func("/shading/blinn-phong-is-normalised", test_blinn_phong_is_normalised);
    g_test_add_func("/shading/ggx-reflects-its-known-share", test_ggx_reflects_its_known_share);
    g_test_add_func("/shading/bumps-lean-the-way-that-the-map-says", test_bumps_lean_the_way_that_the_map_says);
    g_test_add_func("/shading/a-skin-at-rest-stays-put", test_a_skin_at_rest_stays_put);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    GessoContext *context = gesso_context_new(problems);
    test_assert_no_problems(problems);
    renderer = gesso_renderer_new(problems);
    compiler = gesso_compiler_new(NULL);
    const int status = test_run();
    gesso_compiler_free(compiler);
    gesso_renderer_free(renderer);
    gesso_context_free(context);
    return status;
}
