#include "panels/shader/source/language/includes.h"
#include "panels/shader/source/language/meanings.h"
#include "tests/support/support.h"

/* The cursor is at the "@". */
static GessoMeaning *find_in(const char *marked, const char *effect)
{
    const size_t cursor = strcspn(marked, "@");
    g_autoptr(GString) text = g_string_erase(g_string_new(marked), (gssize)cursor, 1);
    g_autoptr(GessoOutline) outline = gesso_outline_new(text->str);
    g_autoptr(GessoIncludeCache) cache = gesso_include_cache_new(NULL);
    g_autoptr(GPtrArray) outlines = gesso_include_cache_gather_in(cache, outline, test_path("own.fx"), effect);
    return gesso_meaning_find(outlines, cursor);
}

static const GessoSense *get_sense(const GessoMeaning *meaning, int index)
{
    g_assert_nonnull(meaning);
    g_assert_cmpint(index, >=, 0);
    return &g_array_index(meaning->senses, GessoSense, index);
}

/* The word at the "@" is declared at the "$". */
static void assert_leads(const char *marked)
{
    g_test_message("%s", marked);
    g_autoptr(GString) asked = g_string_new(marked);
    g_autoptr(GString) before = g_string_new_len(marked, (gssize)strcspn(marked, "$"));
    g_string_replace(asked, "$", "", 0);
    g_string_replace(before, "@", "", 0);
    g_auto(GStrv) lines = g_strsplit(before->str, "\n", -1);
    g_autoptr(GessoMeaning) meaning = find_in(asked->str, NULL);
    g_assert_nonnull(meaning);
    const GessoSense *sense = get_sense(meaning, meaning->target);
    g_assert_cmpint(sense->line, ==, g_strv_length(lines));
    g_assert_cmpint(sense->column, ==, g_utf8_strlen(lines[sense->line - 1], -1) + 1);
}

static void assert_says(const char *marked, const char *code, const char *comment)
{
    g_test_message("%s", marked);
    g_autoptr(GessoMeaning) meaning = find_in(marked, NULL);
    g_assert_cmpstr(get_sense(meaning, 0)->code, ==, code);
    if (!g_str_has_prefix(get_sense(meaning, 0)->comment, comment) || !*comment)
        g_assert_cmpstr(get_sense(meaning, 0)->comment, ==, comment);
}

static void assert_unknown(const char *marked)
{
    g_test_message("%s", marked);
    g_assert_null(find_in(marked, NULL));
}

static void test_scopes(void)
{
    assert_leads("float a; /* é */ float f(float $a) { return @a; }");
    assert_leads("float f(float a) { float $b; { float b; } return b@; }");
    assert_leads("float $a;\nfloat f(float a) { return 0; }\nfloat g() { float x = @a; float a; }");
    assert_leads("void f() { for (int i = 0; i < 2; i++) {} for (int $i = 0; @i < 2; i++) {} }");
    assert_leads("cbuffer C { float a, $b; };\nfloat f() { return a ? a : @b; }");
    assert_leads("struct $Light { float x; };\nvoid f(float Light) { @Light l; }");
    assert_leads("#define A 1\n#undef A\n#define $A 2\n#if @A\n#endif\n#define A 3");
    assert_leads("float $Gain;\n#define TWICE(x) (x * @Gain)");
    assert_unknown("float x;\n#define TWICE(x) (@x * 2)");
    assert_unknown("float a; // @a\n");
    assert_unknown("void f() { float a; }\nvoid g() { @a; }");
}

static void test_members(void)
{
    assert_leads("struct A { float n; }; struct B { float $n; }; struct C { B b[2]; };\nvoid f(C c) { c.b[1].@n; }");
    assert_leads("struct A { float $n; }; struct B { float n; }; A g();\nvoid f() { float n; g().@n; }");
    assert_leads("struct B { float $n; }; struct A { float n; }; typedef B T;\nvoid f(T t) { t.@n; }");
    assert_leads("struct A { float $n; };\nvoid f(InputPatch<A, 3> p) { p[0].@n; }");
    assert_unknown("struct A { float x; };\nvoid f(float3 v) { v.@x; }");
}

#define OVERLOADS(one, two, three)                                                                                     \
    "float " one "f(float a) {}\nfloat " two "f(float3 a) {}\nfloat " three "f(float2 a, int b, int c = 1) {}\n"

static void test_functions(void)
{
    assert_leads(OVERLOADS("$", "", "") "void g(float3 v) { @f(v.x); }");
    assert_leads(OVERLOADS("", "$", "") "void g(float3 v) { @f(2 * -v); }");
    assert_leads(OVERLOADS("", "$", "") "void g() { @f(float3(1, 2, 3)); }");
    assert_leads(OVERLOADS("", "", "$") "void g() { @f(h(1, 2), 3); }");
    assert_leads(OVERLOADS("$", "", "@"));
    assert_leads("float f(int a);\nvoid g() { @f(1); }\nfloat $f(int a) {}");
    assert_leads("float4 $PS() : COLOR {}\ntechnique T { pass { PixelShader = compile ps_2_0 @PS(); } }");
    assert_leads("float4 $PS() : COLOR {}\nPixelShader All[2] = { compile ps_2_0 @PS() };");
    assert_leads("float4 $PS() : COLOR {}\nPixelShader One = compile ps_2_0 @PS();");
    assert_leads("float4 PS(V v) {}\nfloat4 $PS(V v, uniform bool b) {}\n"
                 "technique10 T { pass { SetPixelShader(CompileShader(ps_4_0, @PS(true))); } }");
    assert_leads("texture $Map < string A = \"a\"; >;\nsampler2D S = sampler_state { Texture = <@Map>; };");
}

static void test_broken_text(void)
{
    assert_leads("float $a\nfloat f() { if (a { return 1;\nfloat g() { return (@a + ");
    const char *text = "/* a */ struct S { float x : A; };\n#define M(a) a \\\n + 1\nS s < int b; > = { 1 };\n"
                       "[a] float f(S p, int q = 2) : B { return M(f(s, p.x).y[0]); } // é";
    for (size_t size = 0; size <= strlen(text); size++) {
        g_autofree char *cut = g_utf8_make_valid(text, (gssize)size);
        g_autoptr(GessoOutline) outline = gesso_outline_new(cut);
        g_autoptr(GPtrArray) outlines = g_ptr_array_new();
        g_ptr_array_add(outlines, outline);
        for (size_t cursor = 0; cursor <= strlen(cut); cursor++) {
            g_autoptr(GessoMeaning) meaning = gesso_meaning_find(outlines, cursor);
            g_assert_true(!meaning || strstr(get_sense(meaning, 0)->code, meaning->word));
        }
    }
}

static void test_includes(void)
{
    test_write("parts/a.fxh", "#include \"near.fxh\"\n");
    test_write("near.fxh", "\n// From afar.\nstatic float Far;\n");
    g_autoptr(GessoMeaning) far = find_in("#include \"parts/a.fxh\"\nfloat x = @Far;", NULL);
    g_assert_cmpstr(get_sense(far, 0)->file, ==, test_path("near.fxh"));
    g_assert_cmpint(get_sense(far, 0)->line, ==, 3);
    g_autoptr(GessoMeaning) stock = find_in("#include \"gesso.fxh\"\nvoid f(GessoPixel p) { p.@Normal; }", NULL);
    g_assert_true(g_str_has_suffix(get_sense(stock, 0)->file, "effects/gesso.fxh"));
    g_autoptr(GessoMeaning) nested = find_in("#include \"lib/noise.fxh\"\nfloat x = @GessoPerlin(1);", NULL);
    g_assert_true(g_str_has_suffix(get_sense(nested, 0)->file, "effects/lib/noise.fxh"));
    const char *effect = test_write("user.fx", "#include \"near.fxh\"\n#include \"own.fx\"\n");
    g_autoptr(GessoMeaning) lent = find_in("float x = @Far;", effect);
    g_assert_cmpstr(get_sense(lent, 0)->comment, ==, "From afar.");
}

static void test_quotes(void)
{
    assert_says("//------\n// How <b>rough</b>\n// it is.\nstatic const float @R = max(1, 2); // GUI_SLIDER\n",
                "static const float R = max(1, 2)", "How <b>rough</b> it is.\nGUI_SLIDER");
    assert_says("// Apart.\n\nfloat3 @C : DIFFUSE <\n  string UIName = \"c\";\n> = {1, 2, 3};",
                "float3 C : DIFFUSE = {1, 2, 3}", "");
    assert_says("float a = 1, @b[2];", "float b[2]", "");
    assert_says("/** Splits.\n * Twice. */\n[maxvertexcount(3)]\nvoid @GS(\n  in V v, // First\n  out W w) : S {}",
                "void GS(in V v, out W w) : S", "Splits.\nTwice.");
    assert_says("// Of f.\nvoid f(inout float2 @uv : TEXCOORD, int b) {}", "inout float2 uv : TEXCOORD", "");
    assert_says("struct @V { float4 p : POSITION; float a, b; };\nfloat c;",
                "struct V {\n    float4 p : POSITION;\n    float a;\n    float b;\n}", "");
    assert_says("#define @M(a) \\\n  (a + 1) // Adds\n", "#define M(a)\n  (a + 1)", "");
    g_autofree char *numbers = g_strnfill(100000, '1');
    g_autofree char *huge = g_strdup_printf("float @a = %s;", numbers);
    g_autoptr(GessoMeaning) meaning = find_in(huge, NULL);
    g_assert_cmpuint(strlen(get_sense(meaning, 0)->code), <, 200);
}

static void test_language(void)
{
    assert_says("float x = @lerp(", "T lerp(T a, T b, T t)", "Blends from a");
    assert_says("float x = @modf(", "T modf(T x, out T whole)", "Splits");
    assert_says("void f() { @tex2Dlod(s, 0); }", "float4 tex2Dlod(sampler2D s, float4 place)", "tex2D in the mip");
    assert_says("Texture2D T; void f() { T.@SampleGrad(); }",
                "float4 SampleGrad(SamplerState s, floatN uv, floatN ddx, floatN ddy)", "Sample, with");
    assert_says("float lerp(int mine); void f() { @lerp(1); }", "float lerp(int mine)", "");
    assert_says("float4 PS(float4 c : @COLOR) : COLOR", "float4 : COLOR", "The vertex's colour");
    assert_says("float4 PS(float4 c : COLOR) : @COLOR1", "float4 : COLOR1", "The colour that a shader writes");
    assert_says("float4 PS(float2 p : @vpos)", "float2 : vpos", "Direct3D 9: the pixel's column");
    assert_says("struct S { float4 c : @SV_TARGET2; };", "float4 : SV_TARGET2", "The colour that a pixel");
    assert_says("float Filter; sampler S = sampler_state { @Filter = LINEAR; };", "Filter", "How texels");
    g_autoptr(GessoMeaning) supplied = find_in("float4x4 m : @WORLDVIEW;", NULL);
    g_assert_cmpstr(get_sense(supplied, 0)->code, ==, "float4x4 : WorldView");
    g_assert_cmpint(supplied->target, ==, -1);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/meanings/scopes", test_scopes);
    g_test_add_func("/meanings/members", test_members);
    g_test_add_func("/meanings/functions", test_functions);
    g_test_add_func("/meanings/broken-text", test_broken_text);
    g_test_add_func("/meanings/includes", test_includes);
    g_test_add_func("/meanings/quotes", test_quotes);
    g_test_add_func("/meanings/language", test_language);
    return test_run();
}
