#include "tests/materials/syntax/reading.h"

#include <math.h>

static void test_values(void)
{
    static const char *const cases[][2] = {
        {"float4 x;", "0 0 0 0"},
        {"float2 x = {1 / 2, 1 / 2.0};", "0 0.5"},
        {"int4 x = {-7 / 2, -7 % 2, 2.9, -2.9};", "-3 -1 2 -2"},
        {"float x = -5.5 % 2;", "-1.5"},
        {"float4 x = {1.5f, .5h, 1e2, 0x10};", "1.5 0.5 100 16"},
        {"uint4 x = {-1, 0xffffffff >> 28, 010, 4000000000};", "4294967295 15 8 4000000000"},
        {"int4 x = {~5, -8 >> 1, 6 & 3 | 8 ^ 1, 2147483647 + 1};", "-6 -4 11 -2147483648"},
        {"bool4 x = {2 > 1 && !0, 0.5, FALSE, 1 != 1 || 2 <= 1};", "1 1 0 0"},
        {"float3 x = 0.25;", "0.25 0.25 0.25"},
        {"float4 x = float4(float2(1, 2) * 2, 0.5.xx);", "2 4 0.5 0.5"},
        {"float3 x = float4(1, 2, 3, 4).wzx - float3(1, 2, 3).bbb;", "1 0 -2"},
        {"float2 x = float2(1, 5) > 2 ? 10 : float2(20, 30);", "20 10"},
        {"float2 x = {(int)2.7, (float)3 / 2};", "2 1.5"},
        {"float2x2 x = (float2x2)float3x3(1, 2, 3, 4, 5, 6, 7, 8, 9);", "1 2 4 5"},
        {"static const float2x2 m = {1, 2, 3, 4}; float4 x = float4(m[1], m._12_m00);", "3 4 2 1"},
        {"static const float2x2 m = {1, 2, 3, 4}; float4 x = {mul(float2(1, 1), m), mul(m, float2(1, 1))};", "4 6 3 7"},
        {"float2x2 m = {1, 2, 3, 4}; float2x2 x = mul(m, transpose(m)) + m * m;", "6 15 20 41"},
        {"float2 x[2] = {{1, 2}, float2(3, 4),};", "1 2 3 4"},
        {"float2 x[] = {1, 2, 3, 4, 5, 6};", "1 2 3 4 5 6"},
        {"struct S { int a; float2 b[2]; }; S x[2] = {{1.5, 2, 3, 4, 5.5}, (S)7};", "1 2 3 4 5.5 7 7 7 7 7"},
        {"struct S { int a; float2 b[2]; }; static const S s = {1, 2, 3, 4, 5}; float x = s.b[1].x;", "4"},
        {"typedef vector<float, 1 + 1> Pair; Pair x = Pair(1, 2) / 4;", "0.25 0.5"},
        {"float Base = 3; float x <float UIMax = 9;>= Base * 2;", "6"},
        {"float3 x = cross(float3(1, 0, 0), float3(0, 1, 0));", "0 0 1"},
        {"float3 x = normalize(float3(3, 0, -4));", "0.6 0 -0.8"},
        {"float4 x = {max(7, 2) / 2, lerp(2, 4, 0.25), saturate(3), smoothstep(0, 2, 1)};", "3 2.5 1 0.5"},
        {"float4 x = {frac(-0.25), step(1, 1), length(float2(3, 4)), dot(float2(1, 2), 3)};", "0.75 1 5 9"},
        {"float2 x = reflect(float2(1, -1), float2(0, 1));", "1 1"},
        {"float f(); static const float unknown = f() * 2; float x = -0.0;", "0"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GessoSyntax) syntax = read_cleanly(cases[i][0], NULL);
        g_assert_cmpstr(get_variable(syntax, "x")->property.initial, ==, cases[i][1]);
    }
}

static void test_rounded_to_float(void)
{
    g_autoptr(GessoSyntax) syntax = read_cleanly("float4 x = {0.1, sin(radians(40)), pow(2, 0.3), 16777217};", NULL);
    const float expected[] = {0.1F, (float)sin(40 * G_PI / 180), (float)pow(2, 0.3), 16777216};
    for (int i = 0; i < 4; i++)
        g_assert_cmpfloat(get_variable(syntax, "x")->defaults[i], ==, expected[i]);
}

static void test_faults(void)
{
    assert_refused("float4 x = float4(1, 2, 3);", "1:12: error: a float4 holds 4 numbers, but this gives 3");
    assert_refused("float x[2] = {1, 2, 3};", "holds 2 numbers, but this gives 3");
    assert_refused("float3 x = float2(1, 2);", "a float3 cannot be made from a float2");
    assert_refused("float Gloss; float x = Glos;", "did you mean 'Gloss'?");
    assert_refused("float x = sqr(2);", "did you mean 'sqrt'?");
    assert_refused("float x = pow(2);", "pow takes 2 arguments, not 1");
    assert_refused("int x = 1 / 0;", "divides by zero");
    assert_refused("float x = 1.2.3;", "not a number");
    assert_refused("float x = float2(1, 2).z;", "has no '.z'");
    assert_refused("float x = float2(1, 2)[2];", "has no element 2");
    assert_refused("float x = 1.5 & 1;", "only whole numbers");
    gesso_syntax_free(read_with_warning("float3 x = normalize(float3(0, 0, 0));", "not a finite number"));
    gesso_syntax_free(read_with_warning("float3 x = (1, 0, 0);", "only the last of these values counts"));
    gesso_syntax_free(read_with_warning("float3 x = float4(1, 2, 3, 4);", "cut down to a float3"));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/defaults/values", test_values);
    g_test_add_func("/defaults/rounded-to-float", test_rounded_to_float);
    g_test_add_func("/defaults/faults", test_faults);
    return test_run();
}
