#include "materials/compiler/compiler.h"
#include "panels/shader/source/language/includes.h"
#include "panels/shader/source/language/snippets.h"
#include "resources/core/paths.h"
#include "tests/support/support.h"

#define SHADERS                                                                                                        \
    "float4 VS(float3 p : POSITION) : SV_Position { return float4(p, 1); }\n"                                          \
    "float4 PS(uniform bool red) : SV_Target { return red; }\n"
#define TECHNIQUE                                                                                                      \
    "technique10 T { pass { SetVertexShader(CompileShader(vs_4_0, VS())); "                                            \
    "SetPixelShader(CompileShader(ps_4_0, PS(true))); } }"

/* Returns the text of the first stop. */
static char *insert(GString *text, const char *kind)
{
    g_autoptr(GessoIncludeCache) cache = gesso_include_cache_new(NULL);
    g_autoptr(GessoOutline) outline = gesso_outline_new(text->str);
    g_autoptr(GPtrArray) outlines = gesso_include_cache_gather(cache, outline, test_path("effect.fx"));
    g_autoptr(GessoSnippet) snippet = gesso_snippet_new(kind, outlines, "  ");
    g_string_insert(text, g_utf8_offset_to_pointer(text->str, snippet->offset) - text->str, snippet->text->str);
    const GessoSnippetStop *name = &g_array_index(snippet->stops, GessoSnippetStop, 0);
    return g_utf8_substring(text->str, snippet->offset + name->start, snippet->offset + name->end);
}

static GessoEffect *compile(const char *text)
{
    g_autoptr(GessoCompiler) compiler = gesso_compiler_new(NULL);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    const GessoCompileRequest request = {.path = test_write("effect.fx", text)};
    GessoEffect *effect = gesso_compiler_compile(compiler, &request, problems);
    if (gesso_diagnostics_count(problems) > 0)
        g_test_message("%s", text);
    test_assert_no_problems(problems);
    return effect;
}

static void assert_parameter(const GessoEffect *effect, const char *name, const char *type, GessoWidget widget)
{
    const int index = gesso_effect_find_variable(effect, name);
    g_assert_cmpint(index, >=, 0);
    g_assert_true(effect->variables[index].is_parameter);
    g_assert_cmpstr(effect->variables[index].type, ==, type);
    g_assert_cmpint(effect->variables[index].property.widget, ==, widget);
}

/* Every snippet twice, and a pixel shader that uses the second of each. */
static void assert_all_work_in(const char *original)
{
    g_autoptr(GString) text = g_string_new(original);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (const GessoTerm *kind = gesso_snippet_kinds; kind->word; kind++) {
        g_free(insert(text, kind->word));
        g_ptr_array_add(names, insert(text, kind->word));
    }
    char **name = (char **)names->pdata;
    g_string_append_printf(text,
                           "float4 UseAll() : SV_Target { return %s.Sample(DetailSampler2, 0) * %s * %s * %s * (%s + 1)"
                           " + %s(1, 0, 1, 8).x; }\n",
                           name[0], name[1], name[2], name[3], name[4], name[5]);
    g_autofree char *last = insert(text, "technique");

    g_autoptr(GessoEffect) effect = compile(text->str);
    assert_parameter(effect, name[0], "Texture2D", GESSO_WIDGET_TEXTURE);
    assert_parameter(effect, name[1], "float", GESSO_WIDGET_SLIDER);
    assert_parameter(effect, name[2], "float4", GESSO_WIDGET_COLOUR);
    assert_parameter(effect, name[3], "bool", GESSO_WIDGET_TOGGLE);
    assert_parameter(effect, name[4], "int", GESSO_WIDGET_CHOICE);
    g_assert_cmpint(gesso_effect_find_technique(effect, name[6]), >=, 0);
    const GessoTechnique *technique = &effect->techniques[gesso_effect_find_technique(effect, last)];
    g_assert_cmpstr(technique->passes[0].stages[GESSO_STAGE_PIXEL].entry, ==, "UseAll");
    for (size_t i = 0; i < effect->variable_count; i++)
        if (g_regex_match_simple("^g[A-Z]", effect->variables[i].property.name, 0, 0))
            g_assert_false(effect->variables[i].is_parameter);
}

static void test_stock_effects(void)
{
    static const char *const names[] = {"effects/unlit.fx", "effects/blinn-phong.fx", "effects/pbr.fx"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = gesso_path_in_stock(names[i]);
        g_autofree char *text = test_read(path);
        assert_all_work_in(text);
    }
}

static void test_odd_effects(void)
{
    assert_all_work_in("");
    assert_all_work_in("// Café, with no line end");
    assert_all_work_in("#include \"gesso.fxh\"");
    assert_all_work_in("float Amount; float4 gLightDir; cbuffer cbMaterial { float Tint; } " SHADERS TECHNIQUE);
    assert_all_work_in("#if 0\nTexture2D Old;\nfloat F() { return 1; }\n#endif\n" SHADERS TECHNIQUE " // End");
}

static void test_material_buffer_in_an_include(void)
{
    test_write("common.fxh", "cbuffer cbMaterial { float Shared; };\n");
    assert_all_work_in("#include \"common.fxh\"\n" SHADERS TECHNIQUE);
}

static void assert_inserts(const char *kind, const char *before, const char *after)
{
    g_autoptr(GString) text = g_string_new(before);
    g_free(insert(text, kind));
    g_assert_cmpstr(text->str, ==, after);
}

static void test_places(void)
{
    assert_inserts("colour", "cbuffer cbMaterial\n{\n  float A; // GUI_SLIDER\n};\n",
                   "cbuffer cbMaterial\n{\n  float A; // GUI_SLIDER\n"
                   "  float4 Tint = float4(1, 1, 1, 1); // GUI_COLOUR\n};\n");
    assert_inserts("slider", "float A; // GUI_HIDDEN\n\nvoid F() {}\n",
                   "float A; // GUI_HIDDEN\nfloat Amount = 0.5; // GUI_SLIDER MIN[0] MAX[1]\n\nvoid F() {}\n");
    assert_inserts("slider", "// Title\n\n// About F.\nvoid F() {}\n",
                   "// Title\n\nfloat Amount = 0.5; // GUI_SLIDER MIN[0] MAX[1]\n\n// About F.\nvoid F() {}\n");
    assert_inserts("toggle", "#ifndef G\n#define G\nfloat A;\n#endif\n",
                   "#ifndef G\n#define G\n#define USE_FEATURE 1 // GUI_TOGGLE LABEL[Use feature]\nfloat A;\n#endif\n");
}

static void test_technique_keeps_arguments(void)
{
    assert_inserts("technique", SHADERS TECHNIQUE,
                   SHADERS TECHNIQUE "\n\ntechnique10 Main\n{\n  pass P0\n  {\n"
                                     "    SetVertexShader(CompileShader(vs_4_0, VS()));\n"
                                     "    SetPixelShader(CompileShader(ps_4_0, PS(true)));\n  }\n}\n");
    g_autoptr(GString) text = g_string_new(SHADERS);
    g_free(insert(text, "technique"));
    g_autoptr(GessoEffect) effect = compile(text->str);
    g_assert_cmpstr(effect->techniques[0].passes[0].stages[GESSO_STAGE_VERTEX].entry, ==, "VS");
    g_assert_cmpstr(effect->techniques[0].passes[0].stages[GESSO_STAGE_PIXEL].entry, ==, "PS");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/snippets/places", test_places);
    g_test_add_func("/snippets/stock-effects", test_stock_effects);
    g_test_add_func("/snippets/odd-effects", test_odd_effects);
    g_test_add_func("/snippets/technique-keeps-arguments", test_technique_keeps_arguments);
    g_test_add_func("/snippets/material-buffer-in-an-include", test_material_buffer_in_an_include);
    return test_run();
}
