/* Runs the pixel shaders of pbr.fx and skin.fx on a case in each pixel, and compares them with physics. */
#include "materials/compiler/compiler.h"
#include "materials/fillings.h"
#include "resources/formats/image-file.h"
#include "resources/formats/shapes.h"
#include "runtime/gpu/context.h"
#include "runtime/render/renderer.h"
#include "tests/support/support.h"

#include <math.h>
#include <string.h>

enum { SIDE = 16 };

static GessoCompiler *compiler;
static GessoRenderer *renderer;

/* Lean turns a pixel from the camera. Gather sums what it reflects of lights all round, each standing for its share of
 * an even sky of 1; they are densest round the mirror direction, so that a tight highlight is met. */
static const char helpers[] =
    "float3 Aside(float3 way) { return normalize(cross(way, float3(0, 1, 0))); }\n"
    "GessoPixel Lean(GessoPixel pixel, float cosine) {\n"
    "    float3 back = GessoToCamera(pixel);\n"
    "    pixel.Normal = cosine * back + sqrt(1 - cosine * cosine) * Aside(back);\n"
    "    return pixel; }\n"
    "float3 Gather(GessoPixel pixel) {\n"
    "    float3 mirror = reflect(-GessoToCamera(pixel), pixel.Normal), up = cross(Aside(mirror), mirror);\n"
    "    float3 sum = 0, unlit = 0;\n"
    "    [loop] for (int i = -1; i < 64 * 16; i++) {\n"
    "        float t = (i / 16 + 0.5) / 64, angle = GESSO_PI * t * t, turn = (i % 16 + frac(0.618 * (i / 16))) / 8 * "
    "GESSO_PI;\n"
    "        gessoToLight = cos(angle) * mirror + sin(angle) * (cos(turn) * Aside(mirror) + sin(turn) * up);\n"
    "        gessoLightColour = i < 0 ? 0 : 1;\n"
    "        float3 lit = SHADE(pixel).rgb;\n"
    "        unlit = i < 0 ? lit : unlit;\n"
    "        sum += (lit - unlit) * sin(angle) * 4 * GESSO_PI * t / (64 * 16); }\n"
    "    gessoLightColour = 0;\n"
    "    return sum; }\n";

static GessoMaterial *make_probe(const char *stock, const char *const *defines, const char *body)
{
    g_autofree char *text =
        g_strdup_printf("#include \"stock:effects/%s\"\n#define SHADE(p) PS(p%s)\n%s"
                        "float3 Case(GessoPixel pixel, int x, int y) { %s }\n"
                        "float4 Probe(GessoPixel p) : SV_Target {\n"
                        "    return float4(Case(p, (int)p.Position.x, (int)p.Position.y), 1); }\n"
                        "technique11 T { pass { SetVertexShader(CompileShader(vs_5_0, GessoVS()));\n"
                        "                       SetPixelShader(CompileShader(ps_5_0, Probe())); } }\n",
                        stock, g_str_equal(stock, "pbr.fx") ? ", true" : "", helpers, body);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    const GessoCompileRequest request = {.path = test_write("probe.fx", text),
                                         .format = GESSO_SHAPE_FORMAT | GESSO_HAS_UV2 | GESSO_HAS_COLOUR,
                                         .defines = defines};
    g_autoptr(GessoEffect) effect = gesso_compiler_compile(compiler, &request, problems);
    test_assert_no_problems(problems);
    GessoMaterial *material = gesso_material_new(effect, NULL, problems);
    material->technique = 1;
    for (size_t i = 0; i < effect->variable_count; i++) {
        if (material->bindings[i].file && gesso_material_uses(material, i))
            material->bindings[i].image = gesso_image_load(material->bindings[i].file, problems);
    }
    test_assert_no_problems(problems);
    return material;
}

/* `body` returns three numbers from 0 to 1 for the case x, y. The light is off, and all around is an even 1. */
static GessoImage *draw(const char *stock, const char *const *defines, const char *body)
{
    g_autoptr(GessoMaterial) material = make_probe(stock, defines, body);
    g_autoptr(GessoMesh) quad = gesso_shape_new("quad");
    g_autoptr(GessoScene) scene = gesso_scene_new();
    scene->raw = true;
    scene->fill_picture = true;
    scene->environment = gesso_environment_new_white();
    scene->backdrop = GESSO_BACKDROP_FLAT;
    for (int i = 0; i < 3; i++) {
        scene->light.colour[i] = 0;
        scene->background[i] = 1;
    }
    gesso_scene_add(scene, quad, material);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    GessoImage *picture = gesso_renderer_draw(renderer, scene, SIDE, SIDE, 1, problems);
    test_assert_no_problems(problems);
    return picture;
}

static double get(const GessoImage *picture, int x, int y, int channel)
{
    return picture->pixels[(y * SIDE + x) * 4 + channel] / 255.0;
}

/* For a number near 1, which the shader gave as NEAR_ONE does. */
#define NEAR_ONE(value) "(0.5 + 2 * (" value " - 1))"
static double get_near_one(const GessoImage *picture, int x, int y, int channel)
{
    return 1 + (get(picture, x, y, channel) - 0.5) / 2;
}

#define NO_MAPS "USE_COLOUR_MAP=0", "USE_ORM_MAP=0", "USE_NORMAL_MAP=0"

/* White loses no light and makes none, whether that comes from the environment or from lights. Across the picture go
 * roughness and metal, and down it the angle and the layers. */
static void test_white_furnace(void)
{
    g_autoptr(GessoImage) picture =
        draw("pbr.fx", (const char *[]){NO_MAPS, "USE_CLEAR_COAT=1", "USE_SHEEN=1", NULL},
             "Roughness = SheenRoughness = 0.25 * (x % 4 + 1); CoatRoughness = 1.25 - Roughness;"
             "Metallic = x / 4 / 3.0; Coat = y / 4 % 2; SheenColour = y / 8;"
             "pixel = Lean(pixel, 1 - 0.2 * (y % 4));"
             "float direct = Gather(pixel).r;"
             "return " NEAR_ONE("float3(SHADE(pixel).r, direct, 1)") ";");
    double worst = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        g_assert_cmpfloat_with_epsilon(get_near_one(picture, i % SIDE, i / SIDE, 0), 1, 0.002);
        worst = fmax(worst, fabs(get_near_one(picture, i % SIDE, i / SIDE, 1) - 1));
    }
    g_test_message("under lights, the worst is off by %.3f", worst);
    g_assert_cmpfloat(worst, <, 0.04);
}

/* Clear white glass vanishes too. Tinted glass follows Beer's law along the ray that Snell's law gives. */
static void test_transmission(void)
{
    g_autoptr(GessoImage) picture =
        draw("pbr.fx", (const char *[]){NO_MAPS, "USE_TRANSMISSION=1", NULL},
             "Roughness = x % 4 / 3.0; Transmission = y < 8 ? x / 4 / 3.0 : 1; Metallic = y / 4 == 1;"
             "Roundness = y / 4 == 3; DepthTint = float3(1, 0.5, 0); Thickness = 0.01;"
             "gessoCameraPosition = pixel.WorldPosition - GessoSightLine(pixel);"
             "float3 seen = SHADE(Lean(pixel, 1 - 0.25 * (y % 4))).rgb;"
             "return float3(" NEAR_ONE("seen.r") ", (seen.g - seen.b) / max(seen.r - seen.b, 1e-4), 0);");
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int y = i / SIDE;
        g_assert_cmpfloat_with_epsilon(get_near_one(picture, i % SIDE, y, 0), 1, 0.002);
        const double inside = sqrt(1 - (1 - pow(1 - 0.25 * (y % 4), 2)) / (1.5 * 1.5));
        if (y >= 8)
            g_assert_cmpfloat_with_epsilon(get(picture, i % SIDE, y, 1), pow(0.5, y < 12 ? 1 / inside : inside), 0.005);
    }
}

/* Two leans about one axis add up, which a sum of the normals would not give; and the weave averages to nothing. */
static void test_detail(void)
{
    g_autoptr(GessoImage) picture =
        draw("pbr.fx", (const char *[]){NO_MAPS, "USE_DETAIL=1", NULL},
             "float a = 0.05 * x, b = 0.05 * y;"
             "float3 both = GessoBlendNormals(float3(sin(a), 0, cos(a)) / 2 + 0.5, 1,"
             "                                float3(sin(b), 0, cos(b)) / 2 + 0.5, 1);"
             "return float3(both.xz, GessoDetailColour(DetailColourMap, DetailSampling, pixel.UV, 1).g / 2);");
    double mean = 0;
    double contrast = 0;
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            g_assert_cmpfloat_with_epsilon(get(picture, x, y, 0), 0.5 + sin(0.05 * (x + y)) / 2, 0.004);
            g_assert_cmpfloat_with_epsilon(get(picture, x, y, 1), 0.5 + cos(0.05 * (x + y)) / 2, 0.004);
            mean += 2 * get(picture, x, y, 2) / (SIDE * SIDE);
            contrast = fmax(contrast, fabs(2 * get(picture, x, y, 2) - 1));
        }
    }
    g_assert_cmpfloat_with_epsilon(mean, 1, 0.01);
    g_assert_cmpfloat(contrast, >, 0.1);
}

/* Lambert's law summed over a whole ball, point by point, weighed by each Gaussian of d'Eon and Luebke's profile. */
static double integrate_scattering(double cosine, double radius, int channel)
{
    static const double profile[][4] = {{0.0064, 0.233, 0.455, 0.649}, {0.0484, 0.100, 0.336, 0.344},
                                        {0.187, 0.118, 0.198, 0},      {0.567, 0.113, 0.007, 0.007},
                                        {1.99, 0.358, 0.004, 0},       {7.41, 0.078, 0, 0}};
    const int steps = 24;
    double light = 0;
    for (size_t k = 0; k < G_N_ELEMENTS(profile); k++) {
        const double widest = fmin(5 * sqrt(profile[k][0]) / radius, G_PI);
        double sum = 0;
        double total = 0;
        for (int ring = 0; ring < steps; ring++) {
            const double angle = widest * (ring + 0.5) / steps;
            const double weight = exp(-pow(2 * radius * sin(angle / 2), 2) / (2 * profile[k][0])) * sin(angle);
            const double swing = sin(angle) * sqrt(1 - cosine * cosine);
            for (int i = 0; i < steps; i++)
                sum += weight * fmax(cos(angle) * cosine + swing * cos(G_PI * (i + 0.5) / steps), 0);
            total += weight * steps;
        }
        light += profile[k][1 + channel] * sum / total;
    }
    return light;
}

static void test_scattering_is_the_integral(void)
{
    g_autoptr(GessoImage) picture = draw("surfaces/skin.fx", NULL, "return Scatter(x / 7.5 - 1, 0.5 / exp2(y / 2.0));");
    for (int y = 0; y < SIDE; y += 3) {
        for (int i = 0; i < 3 * SIDE; i++) {
            const int x = i / 3;
            const double expected = integrate_scattering(x / 7.5 - 1, 2 * exp2(y / 2.0), i % 3);
            g_assert_cmpfloat_with_epsilon(get(picture, x, y, i % 3), expected, 0.005);
        }
    }
}

/* Red: the highlight of black skin, over the 0.028 that it should be. Green and blue: white skin in the furnace. */
static void test_skin_keeps_its_energy(void)
{
    g_autoptr(GessoImage) picture =
        draw("surfaces/skin.fx", NULL,
             "Tone = float3(0, 1, 1); Roughness = 0.2 + 0.02 * x; Oil = y % 4 / 3.0; Pores = 0;"
             "pixel = Lean(pixel, 1); pixel.UV2 = float2(y / 4 / 8.0, 1);"
             "float3 direct = Gather(pixel);"
             "return " NEAR_ONE("float3(direct.r / 0.028, direct.g, SHADE(pixel).b)") ";");
    for (int i = 0; i < SIDE * SIDE; i++) {
        g_assert_cmpfloat_with_epsilon(get_near_one(picture, i % SIDE, i / SIDE, 0), 1, 0.03);
        g_assert_cmpfloat_with_epsilon(get_near_one(picture, i % SIDE, i / SIDE, 1), 1, 0.01);
        g_assert_cmpfloat_with_epsilon(get_near_one(picture, i % SIDE, i / SIDE, 2), 1, 0.002);
    }
}

/* What a light straight behind adds, as the thickness grows by 2 mm a pixel. The lower half is lit from the side. */
static void test_translucency_falls_with_thickness(void)
{
    g_autoptr(GessoImage) picture =
        draw("surfaces/skin.fx", NULL,
             "Tone = 1; Scattering = 2.5; Softness = Pores = 0;"
             "pixel = Lean(pixel, 1); pixel.UV2 = float2(0, x / 15.0);"
             "gessoToLight = y < 8 ? -pixel.Normal : Aside(pixel.Normal);"
             "float3 sum = 0;"
             "[loop] for (int i = 0; i < 2; i++) { gessoLightColour = i; sum = SHADE(pixel).rgb - sum; }"
             "return sum;");
    const double reaches[] = {3.67, 1.37, 0.68};
    for (int i = 0; i < 3 * SIDE; i++) {
        const int x = i / 3;
        g_assert_cmpfloat_with_epsilon(get(picture, x, 0, i % 3), 0.97 * exp(-2 * x / reaches[i % 3]), 0.01);
        g_assert_cmpfloat(get(picture, x, 8, i % 3), <=, get(picture, x, 0, i % 3) / 2 + 0.004);
    }
}

static void test_a_technique_names_its_shape(void)
{
    g_autoptr(GessoMaterial) material = make_probe("surfaces/skin.fx", NULL, "return 0;");
    g_assert_null(gesso_material_get_shape(material));
    material->technique = 0;
    g_autofree char *model = gesso_shape_find_model(gesso_material_get_shape(material));
    g_assert_true(g_file_test(model, G_FILE_TEST_IS_REGULAR));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/layers/white-furnace", test_white_furnace);
    g_test_add_func("/layers/transmission", test_transmission);
    g_test_add_func("/layers/detail", test_detail);
    g_test_add_func("/skin/scattering-is-the-integral", test_scattering_is_the_integral);
    g_test_add_func("/skin/keeps-its-energy", test_skin_keeps_its_energy);
    g_test_add_func("/skin/translucency-falls-with-thickness", test_translucency_falls_with_thickness);
    g_test_add_func("/skin/a-technique-names-its-shape", test_a_technique_names_its_shape);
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
