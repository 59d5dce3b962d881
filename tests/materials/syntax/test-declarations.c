#include "tests/materials/syntax/reading.h"

static void test_what_the_compiler_sees(void)
{
    static const char *const cases[][2] = {
        {"uniform extern row_major float4x4 M : World : register(c0) < int a = 1; >;", "row_major float4x4 M ;"},
        {"shared tbuffer B : register(t0) { float a : packoffset(c0.y) = 1, b; string s = \"x\"; }",
         "cbuffer B { float a , b ; }"},
        {"sampler S { Filter = ANISOTROPIC; BorderColor = float4(0, 0, 0, 1); };", "SamplerState S ;"},
        {"static const SamplerState S { AddressU = Wrap; };", "SamplerState S ;"},
        {"BlendState B {}; string Name = \"x\"; PixelShader P = NULL; RenderTargetView V;", ""},
        {"static float2 a[] <int b = 1;> = {1, 2}, c = f(vector<int, 2>(1, 2));",
         "static float2 a [ ] = { 1 , 2 } , c = f ( vector < int , 2 > ( 1 , 2 ) ) ;"},
        {"float a[][2] = {1, 2, 3, 4, 5, 6}, b = 1;", "float a [ 3 ] [ 2 ] , b ;"},
        {"unsigned int a; DWORD b;", "uint a ; uint b ;"},
        {"const float a = 1;", "float a ;"},
        {"const int n = 2; const int m = n + 1; float a[m];",
         "const int n = 2 ; const int m = n + 1 ; float a [ m ] ;"},
        {"const float a = 2, b = 3; static const float c = a;",
         "const float a = 2 , b = 3 ; static const float c = a ;"},
        {"const int n = 2, m = 1; const int i = 0; void f() { float w[n]; w[i] = 1; }",
         "const int n = 2 , m = 1 ; int i ; void f ( ) { float w [ n ] ; w [ i ] = 1 ; }"},
        {"cbuffer B { static const int n = 2, m = 1; float a[n]; Texture2D T; static float b = a[0]; }",
         "static const int n = 2 , m = 1 ; Texture2D T ; cbuffer B { float a [ n ] ; } static float b = a [ 0 ] ;"},
        {"void f(uniform float a = 1);", "void f ( float a = 1 ) ;"},
        {"struct A { int x; }; static struct B : A { int y; } b, c;",
         "struct A { int x ; } ; struct B { int x ; int y ; } ; static B b , c ;"},
        {"typedef struct { int x; } T;", "struct UnnamedStruct0 { int x ; } ; typedef UnnamedStruct0 T ;"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_code(cases[i][0], NULL, cases[i][1]);
}

static void test_which_are_parameters(void)
{
    static const char *const cases[][2] = {
        {"float4x4 gWorldViewProj; float t : TIME; float Gain; static float s; const float c = 1; Texture2D T; sampler "
         "S;",
         "Gain c T S"},
        {"float Gain; Texture2D T; cbuffer cbMaterial { float Time; float4x4 World; }", "T Time World"},
        {"float Time; // GUI_SLIDER\nfloat3 LightDir[2]; float4x4 World < string UIWidget = \"None\"; >;",
         "Time LightDir"},
        {"float t : Time < GUI_SLIDER >; float4x3 Bones[8];", ""},
        {"TextureCube A : Environment; TextureCube B; TextureCube C : Environment < string File = \"c.dds\"; >;",
         "B C"},
        {"const int n = 2; Texture2D T[n]; SamplerState S[1][2]; RWTexture2D<float> U;", "T[0] T[1] S[0][0] S[0][1]"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GessoSyntax) syntax = read_cleanly(cases[i][0], NULL);
        g_autofree char *names = list_parameters(syntax);
        g_assert_cmpstr(names, ==, cases[i][1]);
    }
}

static void test_shapes(void)
{
    static const struct {
        const char *text, *type;
        int rows, columns, count, per_line;
        GessoValueType base;
    } cases[] = {
        {"half3 x;", "half3", 1, 3, 3, 0, GESSO_VALUE_FLOAT},
        {"matrix x;", "float4x4", 4, 4, 16, 4, GESSO_VALUE_FLOAT},
        {"matrix<int, 2, 3> x[2];", "int2x3[2]", 2, 3, 12, 3, GESSO_VALUE_INT},
        {"typedef bool Pair[2]; Pair x[3];", "bool[3][2]", 1, 1, 6, 0, GESSO_VALUE_BOOL},
        {"struct S { uint a; static const int k = 1; uint f() { return a; } uint2 b; }; S x[2];", "S[2]", 1, 3, 6, 3,
         GESSO_VALUE_UINT},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GessoSyntax) syntax = read_cleanly(cases[i].text, NULL);
        const GessoVariable *variable = get_variable(syntax, "x");
        g_assert_cmpstr(variable->type, ==, cases[i].type);
        g_assert_cmpint(variable->rows, ==, cases[i].rows);
        g_assert_cmpint(variable->columns, ==, cases[i].columns);
        g_assert_cmpint(variable->property.count, ==, cases[i].count);
        g_assert_cmpint(variable->property.columns, ==, cases[i].per_line);
        g_assert_cmpint(variable->property.type, ==, cases[i].base);
    }
}

static void test_signature(void)
{
    g_autoptr(GessoSyntax) syntax = read_cleanly(
        "struct V { nointerpolation float2 a[2] : TEXCOORD0, b : B; }; typedef V W;\n"
        "[maxvertexcount(3)] void GS(triangle W i[3], inout TriangleStream< W > s, uniform float k = min(1, 2)) { }",
        NULL);
    const GessoDeclaration *all = (const GessoDeclaration *)syntax->declarations->data;
    g_assert_cmpuint(syntax->declarations->len, ==, 3);
    g_assert_cmpuint(all[0].field_count, ==, 2);
    g_assert_cmpint(all[0].fields[0].elements, ==, 2);
    g_assert_cmpstr(all[0].fields[0].semantic, ==, "TEXCOORD0");
    g_assert_cmpstrv(all[0].fields[1].modifiers, DEFINES("nointerpolation"));

    const GessoDeclaration *function = &all[2];
    g_autofree char *attributes = spell_span(syntax, function->attributes);
    g_autofree char *body = spell_span(syntax, function->body);
    g_assert_cmpint(function->kind, ==, GESSO_DECLARATION_FUNCTION);
    g_assert_cmpstr(attributes, ==, "[ maxvertexcount ( 3 ) ]");
    g_assert_cmpstr(body, ==, "{ }");
    g_assert_cmpstr(function->result.type, ==, "void");
    g_assert_cmpuint(function->field_count, ==, 3);
    g_assert_cmpstr(function->fields[0].type, ==, "V");
    g_assert_cmpint(function->fields[0].elements, ==, 3);
    g_assert_cmpstr(function->fields[1].type, ==, "TriangleStream<V>");
    g_assert_true(function->fields[2].has_default);
}

static void test_statements_over_several_lines(void)
{
    g_autoptr(GessoSyntax) syntax =
        read_cleanly("float f(float a) {\n float3\n b = (float3)\n a;\n float w[2] = {\n 1,\n 2\n };\n"
                     " if (a)\n return\n a;\n else\n [unroll]\n for (;;)\n a++;\n do\n a--;\n while (a);\n"
                     " switch (a) { case 1:\n default:\n break; }\n return (float)\n a *\n b.x;\n}",
                     NULL);
    g_assert_cmpuint(syntax->declarations->len, ==, 1);
}

static void test_effect_outlives_syntax(void)
{
    GessoSyntax *syntax =
        read_cleanly("int x = 1; // GUI_CHOICE OPTIONS[a|b] LABEL[c]\ntechnique11 T { pass P {} }", NULL);
    g_autoptr(GessoEffect) effect = gesso_effect_ref(syntax->effect);
    gesso_syntax_free(syntax);
    g_assert_cmpstr(effect->variables[0].place.file, ==, test_path("a.fx"));
    g_assert_cmpstrv(effect->variables[0].property.options, DEFINES("a", "b"));
    g_assert_cmpstr(effect->variables[0].property.label, ==, "c");
    g_assert_cmpstr(effect->techniques[0].passes[0].place.file, ==, test_path("a.fx"));
    g_assert_cmpstr(effect->techniques[0].passes[0].name, ==, "P");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/declarations/what-the-compiler-sees", test_what_the_compiler_sees);
    g_test_add_func("/declarations/which-are-parameters", test_which_are_parameters);
    g_test_add_func("/declarations/shapes", test_shapes);
    g_test_add_func("/declarations/signature", test_signature);
    g_test_add_func("/declarations/statements-over-several-lines", test_statements_over_several_lines);
    g_test_add_func("/declarations/effect-outlives-syntax", test_effect_outlives_syntax);
    return test_run();
}
