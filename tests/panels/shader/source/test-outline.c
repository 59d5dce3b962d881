#include "panels/shader/source/language/proposals.h"
#include "panels/shader/source/language/snippets.h"
#include "resources/core/paths.h"
#include "tests/support/support.h"

static void assert_symbols(const char *text, const char *expected)
{
    static const char *const kinds[] = {"local", "parameter", "field", "global", "function", "struct", "macro"};
    g_autoptr(GessoOutline) outline = gesso_outline_new(text);
    g_autoptr(GString) found = g_string_new(NULL);
    for (guint i = 0; i < outline->symbols->len; i++) {
        const GessoSymbol *symbol = outline->symbols->pdata[i];
        g_string_append_printf(found, "%s %s %s%s%s; ", kinds[symbol->kind], symbol->type, symbol->name,
                               *symbol->semantic ? ":" : "", symbol->semantic);
    }
    g_assert_cmpstr(found->str, ==, expected);
}

static void test_declarations(void)
{
    assert_symbols("static const float A = max(1, B), C[2] = {1, D}, E;",
                   "global float A; global float C; global float E; ");
    assert_symbols("cbuffer cb : register(b0) { float4x4 W : World; }\nTexture2D<float4> T : register(t0);",
                   "global float4x4 W:World; global Texture2D T; ");
    assert_symbols("struct V { float3 p : POSITION; };", "struct struct V; field float3 p:POSITION; ");
    assert_symbols("float4 PS(in V v, uniform bool b = true) : SV_Target { float x = 1, y; return x * y; }",
                   "function float4 PS:SV_Target; parameter V v; parameter bool b; local float x; local float y; ");
    assert_symbols("#define TWICE(x) \\\n  float y\nfloat z;", "macro  TWICE; global float z; ");
}

static void test_what_declares_nothing(void)
{
    assert_symbols("// float a;\n/* float b;\n*/ float c < string UIName = \"float d;\"; TIP[x > y z] > = 1;",
                   "global float c; ");
    assert_symbols(
        "SamplerState S { Filter = POINT; };\ntechnique11 T { pass P { PixelShader = compile ps_4_0 F(); } }",
        "global SamplerState S; ");
    assert_symbols("void F() { if (a < b && c > d) return e; else f = g; }", "function void F; ");
}

static void test_half_typed(void)
{
    assert_symbols("void F() {\n  sat\n  n = 1;\n  float a = lerp(\nvoid G(int b) {}",
                   "function void F; local float a; function void G; parameter int b; ");
    assert_symbols("float A < GUI_\nfloat B;\nvoid F(float c,\nvoid G() {}",
                   "global float A; global float B; function void F; parameter float c; function void G; ");
}

static void test_description(void)
{
    g_autoptr(GessoOutline) outline =
        gesso_outline_new("// Far.\n\n// Doubles\n// it.\nfloat Twice(\n    float x) { return 2 * x; }\n"
                          "float T : Time; /* Seconds. */\n#define N 4 // Count\n");
    const char *const expected[] = {"float Twice( float x)\nDoubles it.", "float x", "float T : Time\nSeconds.",
                                    "#define N 4\nCount"};
    g_assert_cmpuint(outline->symbols->len, ==, G_N_ELEMENTS(expected));
    for (guint i = 0; i < outline->symbols->len; i++) {
        g_autofree char *description = gesso_outline_describe(outline, outline->symbols->pdata[i]);
        g_assert_cmpstr(description, ==, expected[i]);
    }
}

static void assert_usable(const char *text, size_t cursor, const char *kind)
{
    g_autoptr(GessoOutline) outline = gesso_outline_new(text);
    g_autoptr(GPtrArray) outlines = g_ptr_array_new();
    g_ptr_array_add(outlines, outline);
    g_autoptr(GessoProposals) proposals = gesso_proposals_new(outlines, cursor, true);
    g_assert_cmpuint(proposals->typed, <=, cursor);
    for (guint i = 0; i < outline->symbols->len; i++) {
        g_autofree char *description = gesso_outline_describe(outline, outline->symbols->pdata[i]);
        g_assert_true(g_utf8_validate(description, -1, NULL));
    }
    g_autoptr(GessoSnippet) snippet = gesso_snippet_new(kind, outlines, "\t");
    g_assert_cmpint(snippet->offset, <=, g_utf8_strlen(text, -1));
    g_assert_cmpuint(snippet->stops->len, >, 0);
}

static void test_any_text(void)
{
    static const char *const pieces[] = {"{",  "}",  "(",  ")",      "<",          ">",   "[",       "]",  "/*",
                                         "*/", "//", "\"", "\n",     ".",          ":",   ",",       ";",  "=",
                                         "\\", "é",  " ",  "\n#if ", "\n#define ", "\n#", "struct ", "vs_"};
    g_autofree char *path = gesso_path_in_stock("effects/blinn-phong.fx");
    g_autofree char *whole = test_read(path);
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (int round = 0; round < 700; round++) {
        g_autoptr(GString) text = g_string_new_len(whole, g_rand_int_range(random, 0, (int)strlen(whole)));
        const char *place = text->str;
        for (int i = 0; i < 12; i++) {
            const int characters = (int)g_utf8_strlen(text->str, -1);
            const gssize at =
                g_utf8_offset_to_pointer(text->str, g_rand_int_range(random, 0, characters + 1)) - text->str;
            g_string_insert(text, at, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
            place = g_utf8_next_char(text->str + at);
        }
        assert_usable(text->str, (size_t)(place - text->str), gesso_snippet_kinds[round % 7].word);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/outline/declarations", test_declarations);
    g_test_add_func("/outline/what-declares-nothing", test_what_declares_nothing);
    g_test_add_func("/outline/half-typed", test_half_typed);
    g_test_add_func("/outline/description", test_description);
    g_test_add_func("/outline/any-text", test_any_text);
    return test_run();
}
