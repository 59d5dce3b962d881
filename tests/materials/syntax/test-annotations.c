#include "tests/materials/syntax/reading.h"

#include <math.h>

#define TAGS "GUI_SLIDER MIN[-1.5] MAX[100] STEP[0.5] LABEL[Power [x]] GROUP[Shine] TIP[it's > 1 // ok]"

static void test_forms_agree(void)
{
    static const char *const forms[] = {
        "float P = 32; // " TAGS,
        "float P = 32; /* " TAGS " */",
        "/* " TAGS " */ float P = 32;",
        "cbuffer cbMaterial { float P = 32; }; // how shiny: " TAGS,
        "float P < " TAGS " > = 32;",
        "float P <" TAGS ">= 32;",
        "float P = 32 < " TAGS " >;",
        "float P < string Gui = \"" TAGS "\"; > = 32;",
        "#define Shine 1\n#define MIN(a, b) a\n#define DECLARE(n) float n = 32;\nDECLARE(P) // " TAGS,
        "#define Shine 1\nfloat P : Gloss <\n gui_slider min[-1.5] Max [100]\n STEP[.5f] LABEL[Power [x]] GROUP[ Shine "
        "]\n"
        " string UIHelp = \"it's > 1 // ok\"; > = 32;",
        "float P < string uiwidget = \"Slider\"; float UIMin = -3 / 2.0; int UIMax = 100; float UIStep = 0.5;\n"
        " string UIName = \"Power \" \"[x]\"; string UIGroup = (\"Shine\"); float3 Other = {1, 2, 3};\n"
        " string UIHelp = \"it's > 1 // ok\" > = 32;",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        g_autoptr(GessoSyntax) syntax = read_cleanly(forms[i], NULL);
        const GessoProperty *property = &get_variable(syntax, "P")->property;
        g_assert_cmpint(property->widget, ==, GESSO_WIDGET_SLIDER);
        g_assert_cmpfloat(property->slider.min, ==, -1.5);
        g_assert_cmpfloat(property->slider.max, ==, 100);
        g_assert_cmpfloat(property->step, ==, 0.5);
        g_assert_cmpstr(property->label, ==, "Power [x]");
        g_assert_cmpstr(property->group, ==, "Shine");
        g_assert_cmpstr(property->tip, ==, "it's > 1 // ok");
        g_assert_cmpstr(property->initial, ==, "32");
    }
}

static void test_widgets(void)
{
    static const char *const cases[][2] = {
        {"float x;", "number"},
        {"bool x;", "toggle"},
        {"int x; // GUI_TOGGLE", "toggle"},
        {"float3 gBaseColor2;", "colour"},
        {"float4 x : DIFFUSE;", "colour"},
        {"float3 LightIntensity;", "number"},
        {"float4 DiffuseScale;", "number"},
        {"float Tint;", "number"},
        {"float3 x; // GUI_COLOR", "colour"},
        {"float3 x < string UIType = \"ColorSwatch\"; >;", "colour"},
        {"float x; // MIN[0] MAX[1]", "slider"},
        {"float x; // step[2] of the gui_tool", "number"},
        {"float x < float UIMin = 0; float UIMax = 1; string UIType = \"FloatSpinner\"; >;", "slider"},
        {"int x < string UIFieldNames = \"A:B\"; string UIWidget = \"slider\"; >;", "choice"},
        {"float x < string UIWidget = \"None\"; >;", "hidden"},
        {"Texture2D x; // GUI_HIDDEN", "hidden"},
        {"sampler x;", "sampler"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GessoSyntax) syntax = read_cleanly(cases[i][0], NULL);
        g_assert_cmpstr(gesso_widget_get_name(syntax->effect->variables[0].property.widget), ==, cases[i][1]);
    }
}

static void test_what_is_not_given(void)
{
    g_autoptr(GessoSyntax) syntax =
        read_cleanly("float a; // GUI_SLIDER MAX[4] UNIT[m]\n"
                     "float b < float UIMin = 0; float UIMax = 99; float UISoftMax = 2; int UIOrder = 7; >;",
                     NULL);
    const GessoProperty *a = &get_variable(syntax, "a")->property;
    g_assert_true(a->slider.min == -INFINITY && a->slider.max == 4);
    g_assert_true(!a->label && !a->group && !a->tip && a->step == 0);
    g_assert_cmpstr(a->unit, ==, "m");
    g_assert_cmpfloat(get_variable(syntax, "b")->property.slider.max, ==, 2);
    g_assert_cmpint(get_variable(syntax, "b")->order, ==, 7);
}

static void test_whose_comment(void)
{
    g_autoptr(GessoSyntax) syntax =
        read_cleanly("float a; float b, c; // GUI_HIDDEN\nfloat d,\n e, // GUI_HIDDEN\n f;\nfloat g;", NULL);
    const bool hidden[] = {false, true, true, false, true, false, false};
    for (size_t i = 0; i < G_N_ELEMENTS(hidden); i++)
        g_assert_true((syntax->effect->variables[i].property.widget == GESSO_WIDGET_HIDDEN) == hidden[i]);
}

static void test_textures(void)
{
    static const struct {
        const char *text, *file;
        GessoTextureRole role;
    } cases[] = {
        {"Texture2D Map;", NULL, GESSO_ROLE_COLOUR},
        {"Texture2D gNormalMap < string File = \"art\\\\a b.png\"; >;", "art\\a b.png", GESSO_ROLE_NORMAL},
        {"Texture2D<float> AOMap < string ResourceName = \"art\\new.png\"; >;", "art\\new.png", GESSO_ROLE_DATA},
        {"Texture2D NormalMap; // GUI_TEXTURE FILE[..\\b.png] ROLE[Data]", "..\\b.png", GESSO_ROLE_DATA},
        {"texture2D roughnessmap < string Name = \"c.dds\"; >;", "c.dds", GESSO_ROLE_DATA},
        {"Texture2D ChaosMap;", NULL, GESSO_ROLE_COLOUR},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GessoSyntax) syntax = read_cleanly(cases[i].text, NULL);
        g_assert_cmpstr(syntax->effect->variables[0].property.initial, ==, cases[i].file);
        g_assert_cmpint(syntax->effect->variables[0].property.role, ==, cases[i].role);
    }
}

static void test_warnings(void)
{
    static const char *const cases[][2] = {
        {"float x; // GUI_SLIDR", "unknown tag 'GUI_SLIDR'; did you mean 'GUI_SLIDER'?"},
        {"float x < GUI_SLIDR MIN[0] >;", "did you mean 'GUI_SLIDER'?"},
        {"float x; // GUI_SLIDER LABLE[a]", "did you mean 'LABEL'?"},
        {"float x; // GUI_SLIDER MIN(0)", "square brackets"},
        {"float x; // GUI_SLIDER MAX[0,5]", "needs one number"},
        {"float x; // GUI_SLIDER MAX[1", "never closed"},
        {"float x; // GUI_SLIDER MIN[1] MAX[0]", "above its MAX; swap them"},
        {"float x = 2; // GUI_SLIDER MIN[0] MAX[1]", "1:7: warning: the default of 'x', 2, is above its MAX"},
        {"float2 x; // GUI_COLOUR", "a float3 or a float4"},
        {"int x; // GUI_CHOICE", "OPTIONS["},
        {"Texture2D x; // GUI_TEXTURE ROLE[bump]", "colour, data or normal"},
        {"float x < float UIMaxx = 1; >;", "did you mean 'UIMax'?"},
        {"// GUI_SLIDER MIN[0]\nfloat x;", "1:1: warning: these tags have no effect here"},
        {"static float x = 1; // GUI_SLIDER", "remove 'static'"},
        {"float x; // GUI_SLIDER\ncbuffer cbMaterial { float y; }", "outside cbMaterial"},
        {"cbuffer cbMaterial { float t : Time; }", "move it out of cbMaterial"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        gesso_syntax_free(read_with_warning(cases[i][0], cases[i][1]));
    gesso_syntax_free(read_cleanly("float x = 0.1; // GUI_SLIDER MIN[0] MAX[0.1]\n// float y; // GUI_SLIDER", NULL));
}

static void test_comparison_is_no_annotation(void)
{
    assert_code("#define GUI_SCALE 2\nbool f(float x) { return x < GUI_SCALE; }", NULL,
                "bool f ( float x ) { return x < 2 ; }");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/annotations/forms-agree", test_forms_agree);
    g_test_add_func("/annotations/widgets", test_widgets);
    g_test_add_func("/annotations/what-is-not-given", test_what_is_not_given);
    g_test_add_func("/annotations/whose-comment", test_whose_comment);
    g_test_add_func("/annotations/textures", test_textures);
    g_test_add_func("/annotations/warnings", test_warnings);
    g_test_add_func("/annotations/comparison-is-no-annotation", test_comparison_is_no_annotation);
    return test_run();
}
