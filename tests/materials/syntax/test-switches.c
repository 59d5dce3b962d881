#include "tests/materials/syntax/reading.h"

static const char *const forms[] = {
    "#define USE_X 1 // GUI_TOGGLE LABEL[Use it]\n",
    "#ifndef USE_X\n#define USE_X 1 // GUI_TOGGLE LABEL[Use it]\n#endif\n",
    "#if !defined(USE_X)\n#  define USE_X true /* gui_toggle label[Use it] */\n#endif\n",
};

static void check_toggle(const char *form, const char *define, int value)
{
    g_autofree char *text = g_strconcat("struct { int a; } s;\n", form, "int After = USE_X;", NULL);
    g_autoptr(GessoSyntax) syntax = read_cleanly(text, DEFINES(define));
    g_autofree char *names = list_parameters(syntax);
    g_assert_cmpstr(names, ==, "s USE_X After");
    const GessoVariable *variable = get_variable(syntax, "USE_X");
    g_assert_cmpint(variable->kind, ==, GESSO_VARIABLE_DEFINE);
    g_assert_cmpint(variable->property.type, ==, GESSO_VALUE_BOOL);
    g_assert_cmpint(variable->property.widget, ==, GESSO_WIDGET_TOGGLE);
    g_assert_cmpstr(variable->property.label, ==, "Use it");
    g_assert_cmpstr(variable->property.initial, ==, "1");
    g_assert_true(variable->used);
    g_assert_cmpfloat(get_variable(syntax, "After")->defaults[0], ==, value);
    g_assert_cmpint(get_variable(syntax, "After")->property.widget, ==, GESSO_WIDGET_NUMBER);
}

static void test_toggle(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        check_toggle(forms[i], NULL, 1);
        check_toggle(forms[i], "USE_X=0", 0);
        check_toggle(forms[i], "USE_X=false", 0);
        check_toggle(forms[i], "USE_X=true", 1);
        check_toggle(forms[i], "USE_X", 1);
    }
}

static void test_choice(void)
{
    const char *text =
        "#define SOFT 1\n#define MODE SOFT // GUI_CHOICE OPTIONS[Off | Soft | Very hard]\nstatic int m = MODE;";
    assert_code(text, NULL, "static int m = 1 ;");
    assert_code(text, DEFINES("MODE=0"), "static int m = 0 ;");
    assert_code(text, DEFINES("MODE=very hard"), "static int m = 2 ;");

    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_autoptr(GessoSyntax) syntax = read_text(text, DEFINES("MODE=Gone"), problems);
    test_assert_problem(problems, "warning: 'Gone' is no value for the switch 'MODE'");
    const GessoProperty *property = &get_variable(syntax, "MODE")->property;
    g_assert_cmpint(property->type, ==, GESSO_VALUE_INT);
    g_assert_cmpstrv(property->options, DEFINES("Off", "Soft", "Very hard"));
}

static void test_fixed_by_the_text(void)
{
    g_autofree char *text = g_strconcat("#define USE_X 0\n", forms[1], NULL);
    g_autoptr(GessoSyntax) syntax = read_cleanly(text, NULL);
    g_assert_cmpuint(syntax->effect->variable_count, ==, 0);
}

static void test_declared_twice(void)
{
    g_autofree char *text = g_strconcat(forms[1], forms[1], "#if defined(USE_X) && USE_X\n#endif", NULL);
    g_autoptr(GessoSyntax) syntax = read_cleanly(text, DEFINES("USE_X=0"));
    g_assert_cmpuint(syntax->effect->variable_count, ==, 1);
}

static void test_warnings(void)
{
    static const char *const cases[][2] = {
        {"#define X 0 // GUI_TOGGLE\n#ifdef X\n#endif",
         "a.fx:2:8: warning: the switch 'X' is defined even when it is off"},
        {"#define X 0 // GUI_TOGGLE\n#if defined(X)\n#endif", "test it with '#if X'"},
        {"#define X 0 // GUI_TOGGLE\n#ifndef X\nint a;\n#endif", "test it with '#if X'"},
        {"#define X 2 // GUI_SLIDER\nfloat a = X;", "takes only GUI_TOGGLE or GUI_CHOICE"},
        {"#define X 0.5 // GUI_TOGGLE", "needs a whole number"},
        {"#define X 2 // GUI_CHOICE OPTIONS[a|b]", "none of its options"},
        {"#define X 1\n#define X 1\n#define X 2", "a.fx:3:9: warning: 'X' is defined again"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        gesso_syntax_free(read_with_warning(cases[i][0], cases[i][1]));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/switches/toggle", test_toggle);
    g_test_add_func("/switches/choice", test_choice);
    g_test_add_func("/switches/fixed-by-the-text", test_fixed_by_the_text);
    g_test_add_func("/switches/declared-twice", test_declared_twice);
    g_test_add_func("/switches/warnings", test_warnings);
    return test_run();
}
