#include "resources/core/paths.h"
#include "tests/materials/syntax/reading.h"

#include <string.h>

/* Each follows a rule of C11 6.10.3. */
static const struct {
    const char *defines, *use, *result;
} expansions[] = {
    {"#define A A + 1", "A", "A + 1"},
    {"#define A B\n#define B A", "A B", "A B"},
    {"#define F(x) x * G\n#define G(x) F(x)", "F(2)(9)", "2 * 9 * G"},
    {"#define F(x) F(x + 1)\n#define I(x) x", "I(I(F(0)))", "F ( 0 + 1 )"},
    {"#define F(x) [x]", "F + F\n(1)", "F + [ 1 ]"},
    {"#define F(x) [x]\n#define OPEN F(", "OPEN 3)", "[ 3 ]"},
    {"#define F (x)", "F(1)", "( x ) ( 1 )"},
    {"#define F(a, b) b a", "F((1, 2), 3) F(, 4) F(,)", "3 ( 1 , 2 ) 4"},
    {"#define F() 7", "F() F( )", "7 7"},
    {"#define N 4\n#define S(x) #x\n#define T(x) S(x)", "S(N) T(N) S()", "\"N\" \"4\" \"\""},
    {"#define S(x) #x", "S(  a  +/* c */b\n\"q\\n\" )", "\"a + b \\\"q\\\\n\\\"\""},
    {"#define N 4\n#define J(a, b) a ## b\n#define K(a, b) J(a, b)", "J(float, N) K(float, N)", "floatN float4"},
    {"#define J(a, b, c) a##b##c", "J(1, 2, 3) J(, 4, 5) J(6, , 7) J(8, , ) J(, , ) J(p q, r s, t)",
     "123 45 67 8 p qr st"},
    {"#define J(a, b) a##b\n#define UP 5", "J(U, P) J(<, <) J(1., 5f)", "5 << 1.5f"},
    {"#define V(a, ...) a(__VA_ARGS__) #__VA_ARGS__", "V(f, 1, (2, 3)) V(g)",
     "f ( 1 , ( 2 , 3 ) ) \"1, (2, 3)\" g ( ) \"\""},
    {"#define V(a, ...) f(a, ##__VA_ARGS__)", "V(1) V(1, 2)", "f ( 1 ) f ( 1 , 2 )"},
    {"#define LO\\\nNG 1 + \\\n 2", "LON\\\nG", "1 + 2"},
    {"#define E 1\n#define x 2", "1E+x 0xE+x \"E\"", "1E+x 0xE + 2 \"E\""},
    {"#define L __LINE__", "L\nL", "3 4"},
    {"#define F(x) x", "F(\n#ifdef F\n1\n#else\n2\n#endif\n)", "1"},
};

static char *wrap(const char *defines, const char *use)
{
    return g_strdup_printf("%s\nvoid f() { g(\n%s\n); }\n", defines, use);
}

static void test_expansions(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(expansions); i++) {
        g_autofree char *text = wrap(expansions[i].defines, expansions[i].use);
        g_autofree char *expected = g_strdup_printf("void f ( ) { g ( %s ) ; }", expansions[i].result);
        assert_code(text, NULL, expected);
    }
}

static void append_random_text(GString *text, GRand *random, bool has_parameters, int depth)
{
    static const char *const words[] = {"A", "B", "F", "G", "H", "z", "+", "1", "a", "a", "__VA_ARGS__"};
    for (int left = g_rand_int_range(random, 0, 4); left > 0; left--) {
        g_string_append_printf(text, " %s ", words[g_rand_int_range(random, 0, has_parameters ? 11 : 8)]);
        if (depth == 0 || g_rand_boolean(random))
            continue;
        g_string_append(text, "(");
        append_random_text(text, random, has_parameters, depth - 1);
        g_string_append(text, g_rand_boolean(random) ? "," : "");
        append_random_text(text, random, has_parameters, depth - 1);
        g_string_append(text, ")");
    }
}

static char *make_random_macros(void)
{
    static const char *const heads[] = {"A", "B", "F(a, ...)", "G(a, ...)", "H(a, ...)"};
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    GString *text = g_string_new(NULL);
    for (int round = 0; round < 200; round++) {
        for (size_t i = 0; i < G_N_ELEMENTS(heads); i++) {
            g_string_append_printf(text, "#undef %c\n#define %s ", heads[i][0], heads[i]);
            append_random_text(text, random, heads[i][1], 1);
            g_string_append(text, "\n");
        }
        g_string_append_printf(text, "void f%d() { g(", round);
        append_random_text(text, random, false, 2);
        g_string_append(text, "); }\n");
    }
    return g_string_free(text, FALSE);
}

static void test_agrees_with_c(void)
{
    g_autofree char *cpp = g_find_program_in_path("cpp");
    if (!cpp) {
        g_test_skip("there is no C preprocessor to compare with");
        return;
    }
    g_autofree char *text = make_random_macros();
    const char *command[] = {cpp, "-P", "-undef", "-w", test_write("macros.c", text), NULL};
    g_autofree char *theirs = NULL;
    int status = 0;
    g_assert_true(g_spawn_sync(NULL, (char **)command, NULL, 0, NULL, NULL, &theirs, NULL, &status, NULL));
    g_assert_cmpint(status, ==, 0);
    g_autoptr(GessoSyntax) expanded = read_cleanly(theirs, NULL);
    g_autofree char *expected = spell_code(expanded);
    assert_code(text, NULL, expected);
}

#define CONDITION(text)                                                                                                \
    {                                                                                                                  \
#text, (text) != 0                                                                                             \
    }

static void test_conditions(void)
{
    static const struct {
        const char *text;
        bool holds;
    } conditions[] = {
        CONDITION(1 + 2 * 3 == 7),
        CONDITION(-7 / 2 == -3),
        CONDITION(-7 % 2 == 1),
        CONDITION((1 << 4 | 3) == 0x13),
        CONDITION(010 == 8),
        CONDITION(~0 == -1),
        CONDITION(!5),
        CONDITION(0 ? 1 : 2 > 3),
        CONDITION((6 & 3) ^ 2),
        {"-1 < 0u", false},
        {"0 && 1 / 0", false},
        {"1 || 1 / 0", true},
        {"UNKNOWN == 0", true},
        {"defined HAS_UV && defined(GESSO) && !defined(HAS_SKIN)", true},
        {"DIRECT3D_VERSION >= 0xa00", true},
        {"HAS_NORMAL + HAS_TANGENT + HAS_UV + HAS_UV2 + HAS_COLOUR == 3", true},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(conditions); i++) {
        g_autofree char *text = g_strdup_printf("#if %s\nint yes;\n#else\nint no;\n#endif", conditions[i].text);
        assert_code(text, NULL, conditions[i].holds ? "int yes ;" : "int no ;");
    }
}

static void test_skipped_text(void)
{
    assert_code("#if 0\nit's \"open\n#bogus\n#if 1 +\n#else\nint a;\n#endif\n#elif 0\nint b;\n#elif 1\nint c;\n"
                "#elif 1 / 0\nint d;\n#else\nint e;\n#endif\n/* #if 0 */ int f;",
                NULL, "int c ; int f ;");
}

static void test_places(void)
{
    g_autoptr(GessoSyntax) syntax =
        read_cleanly("/* \xC3\xA9\n \xC3\xA9 */ int a, \\\n b;\n#line 40 \"lib\\\\x.fx\"\nint c;", NULL);
    g_assert_cmpint(get_variable(syntax, "a")->place.line, ==, 2);
    g_assert_cmpint(get_variable(syntax, "a")->place.column, ==, 11);
    g_assert_cmpint(get_variable(syntax, "b")->place.line, ==, 3);
    g_assert_cmpint(get_variable(syntax, "c")->place.line, ==, 40);
    g_assert_cmpstr(get_variable(syntax, "c")->place.file, ==, test_path("lib/x.fx"));
}

static void test_tokens_stay_apart(void)
{
    g_autoptr(GessoSyntax) syntax = read_cleanly("#define N -1\nstatic int a=-N;", NULL);
    g_assert_cmpstr(g_array_index(syntax->tokens, GessoToken, 5).text, ==, "-");
    g_assert_true(g_array_index(syntax->tokens, GessoToken, 5).space_before);
}

static void test_includes(void)
{
    test_write("Lib Files/One.FXH", "#pragma once\n#include \"two.fxh\"\nint one;");
    test_write("Lib Files/two.fxh", "#ifndef TWO\n#define TWO\n#include \"two.fxh\"\nint two;\n#endif");
    assert_code(
        "#include \"lib files\\one.fxh\"\n#include <Lib Files/One.FXH>\n#define P \"Lib Files/two.fxh\"\n#include P\n"
        "#pragma warning(disable: 1)\n#pragma pack_matrix( row_major )",
        NULL, "int two ; int one ; #pragma pack_matrix(row_major)");
}

static void test_search_order(void)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    test_write("folder/x.fxh", "int far;");
    const GessoCompileRequest request = {.path = test_write("a.fx", "#include \"x.fxh\"\n#include \"absent.fxh\""),
                                         .include_folders = DEFINES(test_path("folder")),
                                         .files = files};
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_assert_null(gesso_syntax_parse(&request, problems));
    test_assert_problem(problems, "a.fx:2:10: error: cannot find 'absent.fxh'");
    g_autofree char *stock = gesso_path_in_stock("effects/absent.fxh");
    const char *expected[] = {test_path("a.fx"),
                              test_path("x.fxh"),
                              test_path("folder/x.fxh"),
                              test_path("absent.fxh"),
                              test_path("folder/absent.fxh"),
                              stock};
    g_assert_cmpuint(files->len, ==, G_N_ELEMENTS(expected));
    for (guint i = 0; i < files->len; i++)
        g_assert_cmpstr(files->pdata[i], ==, expected[i]);
}

static void test_linear(void)
{
    const char *const includes[] = {"", "#include \"gesso.fxh\"", "#include \"stock:effects/gesso.fxh\"",
                                    "#include \"own/Gesso.fxh\""};
    test_write("own/Gesso.fxh", "");
    for (size_t i = 0; i < G_N_ELEMENTS(includes); i++) {
        g_autofree char *text = g_strconcat("float3 Tint;\nfloat3 Axis;\n", includes[i], NULL);
        g_autoptr(GessoSyntax) syntax = read_cleanly(text, NULL);
        g_assert_true(syntax->effect->linear == (i > 0));
        g_assert_true(get_variable(syntax, "Tint")->property.linear == (i > 0));
        g_assert_false(get_variable(syntax, "Axis")->property.linear);
    }
}

static char *spell_in_level(const char *text, const char *const *defines)
{
    const GessoCompileRequest request = {
        .path = test_write("a.fx", text), .defines = defines, .format = GESSO_HAS_NORMAL | GESSO_IN_LEVEL};
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_autoptr(GessoSyntax) syntax = gesso_syntax_parse(&request, problems);
    test_assert_no_problems(problems);
    return spell_code(syntax);
}

static void test_stock_includes_ignore_macros(void)
{
    const char *text = "#include \"gesso.fxh\"\n#include \"lib/noise.fxh\"\n";
    g_autofree char *plain = spell_in_level(text, NULL);
    g_autofree char *hostile =
        g_strconcat("#define Count 4\n#define ray (\n#define Size 2\n#define floor(x)\n", text, NULL);
    g_autofree char *same = spell_in_level(hostile, DEFINES("Shadow=1", "i=7"));
    g_assert_cmpstr(same, ==, plain);
    g_autofree char *steered = spell_in_level(text, DEFINES("HAS_COLOUR", "Colour=Color", "GessoRim=Rim"));
    g_assert_nonnull(strstr(steered, "pixel . Color = vertex . Color"));
    g_assert_nonnull(strstr(steered, "float Rim ("));
}

static void test_requested_defines(void)
{
    assert_code("static int a = A + B + F(2);", DEFINES("A=1", "B", "A=(3) // x", "F(x)=x*x"),
                "static int a = ( 3 ) + 1 + 2 * 2 ;");
    const char *const refused[] = {"A=1\n#include \"x\"", "A=1 /*", "A=\"", "A B=1", "=1", "1A", "A\n=1"};
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++) {
        g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
        g_assert_null(read_text("int a;", DEFINES(refused[i]), problems));
        test_assert_problem(problems, "define");
    }
}

static void test_habits_of_other_programs(void)
{
    test_write("include/first.fxh", "#include <common\\\\Second.fxh>\n#include \"lost/third.fxh\"");
    test_write("Common/second.fxh", "static int b;");
    test_write("include/third.fxh", "static int c;");
    assert_code("#include <first.fxh>", NULL, "static int b ; static int c ;");
    assert_code("// \x95\x5C\nstatic int a;", NULL, "static int a ;"); /* One letter of Shift JIS. */
    assert_code("# 7 \"b.fx\" 2\nstatic int a = __LINE__;", NULL, "static int a = 7 ;");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/preprocessor/expansions", test_expansions);
    g_test_add_func("/preprocessor/agrees-with-c", test_agrees_with_c);
    g_test_add_func("/preprocessor/conditions", test_conditions);
    g_test_add_func("/preprocessor/skipped-text", test_skipped_text);
    g_test_add_func("/preprocessor/places", test_places);
    g_test_add_func("/preprocessor/tokens-stay-apart", test_tokens_stay_apart);
    g_test_add_func("/preprocessor/includes", test_includes);
    g_test_add_func("/preprocessor/search-order", test_search_order);
    g_test_add_func("/preprocessor/linear", test_linear);
    g_test_add_func("/preprocessor/stock-includes-ignore-macros", test_stock_includes_ignore_macros);
    g_test_add_func("/preprocessor/requested-defines", test_requested_defines);
    g_test_add_func("/preprocessor/habits-of-other-programs", test_habits_of_other_programs);
    return test_run();
}
