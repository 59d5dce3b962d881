/* The post stack, against formulas. Most pictures are of an even grey floor. */
#include "resources/formats/vector.h"
#include "tests/runtime/scenery/set.h"

#define GROUND                                                                                                         \
    "<sun elevation='90' colour='1 1 1' ambient='0' shadows='false'/>"                                                 \
    "<box position='0 -0.5 0' size='500 1 500' colour='0.2 0.2 0.2'/>"
#define POST(effect, rest) "<post effect='" effect ".fx' " rest "/>"
#define MAP(effect, times, plus, rest)                                                                                 \
    "<post effect='" effect ".fx' " rest "><param name='Times' value='" times "'/><param name='Plus' value='" plus     \
    "'/></post>"

static const GessoCamera from_above = {{0.4f, 3, 0.4f}, {0.4f, 0, 0.4f}, 4, false};

static void write_effect(const char *name, const char *define, const char *result)
{
    g_autofree char *text =
        g_strdup_printf("%s\n#include \"lib/post.fxh\"\nfloat Times = 1; float Plus = 0;\n"
                        "float4 Look(GessoPostPixel p) : SV_Target { float3 c = GessoPostColour(p.UV); return "
                        "float4(%s, 1); }\ntechnique11 T { pass { GESSO_POST_PASS(Look()) } }\n",
                        define, result);
    test_write(name, text);
}

static void write_effects(void)
{
    write_effect("shown.fx", "", "c * Times + Plus");
    write_effect("light.fx", "#define GESSO_POST_LINEAR", "c * Times + Plus");
    write_effect("map.fx", "#define GESSO_POST_TONE_MAP", "c * Times + Plus");
}

static double see_from(const char *posts, GessoCamera camera)
{
    g_autofree char *entities = g_strconcat(GROUND, posts, NULL);
    g_autoptr(Set) set = set_new(entities);
    g_autoptr(GessoImage) image = set_draw(set, camera, 9);
    return pixel_at(image, 4, 4)[1];
}

static double see(const char *posts)
{
    return see_from(posts, from_above);
}

#define assert_sees(posts, level) g_assert_cmpfloat_with_epsilon(see(posts), level, 1.6)

static double decode(double level)
{
    return pow((level / 255 + 0.055) / 1.055, 2.4);
}

static void test_order_and_kinds(void)
{
    write_effects();
    const double plain = see("");
    const double light = decode(plain);
    assert_sees(MAP("shown", "0.5", "0", "") MAP("shown", "1", "0.4", ""), plain / 2 + 102);
    assert_sees(MAP("shown", "1", "0.4", "") MAP("shown", "0.5", "0", ""), (plain + 102) / 2);
    assert_sees(MAP("light", "2", "0", ""), srgb_level(2 * light));
    assert_sees(MAP("light", "100", "0", "") MAP("light", "0.01", "0", ""), plain);
    assert_sees(MAP("light", "2", "0", "") MAP("map", "1", "0.1", ""), 255 * (2 * light + 0.1));
    assert_sees(MAP("shown", "0.5", "0", "") MAP("light", "2", "0", ""), srgb_level(2 * decode(plain / 2)));
    /* The standard tone map shows a light of 1 as 243, and acts once. */
    assert_sees(MAP("light", "0", "1", "") POST("shown", "") POST("light", "") POST("shown", ""), 243);
    assert_sees(MAP("shown", "0", "1", ""), 255);
}

static void test_strength(void)
{
    write_effects();
    write_effect("own.fx", "", "c + 0.4 * gessoPostStrength * gessoPostStrength");
    const double plain = see("");
    assert_sees(MAP("shown", "0", "1", "strength='0.25'"), 0.75 * plain + 0.25 * 255);
    assert_sees(MAP("light", "0", "0.7", "strength='0.5'"), srgb_level((decode(plain) + 0.7) / 2));
    assert_sees(MAP("map", "0", "0", "strength='0.5'"), plain / 2);
    assert_sees(POST("own", "strength='0.5'"), plain + 0.1 * 255);
    assert_sees(MAP("shown", "0", "1", "enabled='false'") MAP("shown", "0", "1", "strength='0'"), plain);
}

/* The eye is 3 m up, and each region ends `gap` metres from it. */
static void test_regions_blend_by_distance(void)
{
    static const struct {
        const char *shape;
        double gap;
    } regions[] = {
        {"position='0 3 0'", 0},
        {"position='3.4 3 0.4' size='4 2 2'", 1},
        {"position='0.4 3 3.4' size='4 2 2' rotation='0 90 0'", 1},
        {"shape='sphere' position='3.4 7 0.4' radius='3'", 2},
        {"shape='cylinder' position='3.2 0 0.4' radius='1' height='1.2'", 3},
        {"shape='polygon' position='0.4 2 0.4' corners='-9 -9; 9 -9; 9 9; 2 9; 2 -3; -9 -3'", 2},
        {"position='9 3 0'", 4},
    };
    write_effects();
    const double plain = see("");
    for (size_t i = 0; i < G_N_ELEMENTS(regions); i++) {
        g_autofree char *posts =
            g_strdup_printf("<region name='R' %s/>" MAP("shown", "0", "1", "region='R' blend='4'"), regions[i].shape);
        const double near = 1 - regions[i].gap / 4;
        assert_sees(posts, plain + (255 - plain) * near * near * (3 - 2 * near));
    }
}

static void test_distance_is_in_metres(void)
{
    write_effect("far.fx", "", "GessoPostDistance(p.UV) / 10, GessoPostDistance(p.UV) / 10, GessoPostMotion(p.UV).x");
    assert_sees(POST("far", ""), 0.3 * 255);
    g_assert_cmpfloat_with_epsilon(see_from(POST("far", ""), (GessoCamera){{0, 3, 0}, {4, 0, 0}, 4, false}), 127.5,
                                   1.6);
}

static void test_other_effects_serve(void)
{
    test_write("plain.fx", "float4x4 M : WorldViewProjection; Texture2D Map; SamplerState S;\n"
                           "struct V { float4 p : SV_Position; float2 uv : TEXCOORD0; };\n"
                           "V VS(float3 p : POSITION, float2 uv : TEXCOORD0) { V v = {mul(float4(p, 1), M), uv}; "
                           "return v; }\nfloat Times = 1;\n"
                           "float4 PS(V v) : SV_Target { return Times * (1 - Map.Sample(S, v.uv)); }\n"
                           "technique10 T { " PASS("PS()", "") " }");
    test_write("half.material.xml",
               "<material version='1' effect='plain.fx'><param name='Times' value='0.5'/></material>");
    test_write("composer.fx",
               "texture Scene : RENDERCOLORTARGET; sampler2D S = sampler_state { texture = <Scene>; };\n"
               "void VS(inout float4 p : POSITION, inout float2 uv : TEXCOORD0) {}\n"
               "float4 PS(float2 uv : TEXCOORD0) : COLOR { return 1 - tex2D(S, uv); }\n"
               "technique T < string Script = \"RenderColorTarget0=Scene; ScriptExternal=color; Pass=P;\"; > {\n"
               "pass P < string Script = \"RenderColorTarget0=; Draw=Buffer;\"; > {\n"
               "VertexShader = compile vs_2_0 VS(); PixelShader = compile ps_2_0 PS(); } }");
#define CORNER GROUND "<box position='-1 0.5 -1' size='2 1 2' colour='0.6 0.1 0'/>"
    g_autoptr(Set) set = set_new(CORNER);
    g_autoptr(GessoImage) plain = set_draw(set, plan_of(0, 0, 2), 16);
    const char *const inverting[] = {CORNER POST("plain", ""), CORNER POST("composer", "")};
    for (size_t i = 0; i < G_N_ELEMENTS(inverting); i++) {
        set_change(set, inverting[i]);
        g_autoptr(GessoImage) image = set_draw(set, plan_of(0, 0, 2), 16);
        for (size_t at = 0; at < image->size; at++)
            g_assert_cmpfloat_with_epsilon(image->pixels[at], at % 4 == 3 ? 255 : 255 - plain->pixels[at], 1.5);
    }
    assert_sees("<post effect='half.material.xml'/>", (255 - see("")) / 2);
}

/* A sheet of 50% red over a picture that the stack has made black. */
static void test_overlays_are_spared(void)
{
    write_effects();
    g_autoptr(Set) set = set_new(GROUND MAP("shown", "0", "0", ""));
    g_autoptr(GessoScene) scene = set_stage(set, from_above);
    g_autoptr(GessoMesh) sheet = gesso_mesh_new(GESSO_HAS_COLOUR, 3, 3);
    memcpy(sheet->streams[GESSO_STREAM_POSITION], (float[]){-9, 1, -9, -9, 1, 30, 30, 1, -9}, 9 * sizeof(float));
    for (uint32_t i = 0; i < 3; i++) {
        memcpy(sheet->streams[GESSO_STREAM_COLOUR] + (size_t)4 * i, (float[]){0.5f, 0, 0, 1}, 4 * sizeof(float));
        sheet->indices[i] = i;
    }
    sheet->bounds = gesso_bounds_of_box((float[]){-9, 1, -9}, (float[]){30, 1, 30});
    gesso_scenery_add_overlay(set->scenery, scene, sheet);
    assert_shows(scene, 127.5, 0, 0);
}

static void test_background_is_as_given(void)
{
    static const char *const stacks[] = {POST("light", ""), POST("shown", ""), POST("map", ""),
                                         "<region name='R' position='99 0 0'/>" POST("light", "region='R'")};
    write_effects();
    for (size_t i = 0; i < G_N_ELEMENTS(stacks); i++) {
        g_autofree char *entities = g_strconcat("<box position='9 0 0'/>", stacks[i], NULL);
        g_autoptr(Set) set = set_new(entities);
        g_autoptr(GessoScene) scene = set_stage(set, from_above);
        set_background(scene, 0.2f, 1, 0);
        assert_shows(scene, 51, 255, 0);
        scene->tone_map = GESSO_TONE_MAP_ACES;
        scene->exposure = 1;
        assert_shows(scene, 51, 255, 0);
    }
}

static void test_nan_changes_nothing(void)
{
    write_effects();
    write_effect("nan.fx", "#define GESSO_POST_LINEAR", "c * Plus / Plus");
    assert_sees(POST("nan", "") POST("light", ""), see(""));
}

void add_post_tests(void)
{
    g_test_add_func("/post/background-is-as-given", test_background_is_as_given);
    g_test_add_func("/post/nan-changes-nothing", test_nan_changes_nothing);
    g_test_add_func("/post/order-and-kinds", test_order_and_kinds);
    g_test_add_func("/post/strength", test_strength);
    g_test_add_func("/post/regions-blend-by-distance", test_regions_blend_by_distance);
    g_test_add_func("/post/distance-is-in-metres", test_distance_is_in_metres);
    g_test_add_func("/post/other-effects-serve", test_other_effects_serve);
    g_test_add_func("/post/overlays-are-spared", test_overlays_are_spared);
}
