#include "tests/materials/syntax/reading.h"

GessoSyntax *read_text(const char *text, const char *const *defines, GessoDiagnostics *problems)
{
    g_autoptr(GessoOverlay) overlay = gesso_overlay_new();
    const GessoCompileRequest request = {
        .path = test_path("a.fx"), .overlay = overlay, .defines = defines, .format = GESSO_SHAPE_FORMAT};
    gesso_overlay_set(overlay, request.path, text);
    return gesso_syntax_parse(&request, problems);
}

GessoSyntax *read_cleanly(const char *text, const char *const *defines)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    GessoSyntax *syntax = read_text(text, defines, problems);
    test_assert_no_problems(problems);
    g_assert_nonnull(syntax);
    return syntax;
}

GessoSyntax *read_with_warning(const char *text, const char *warning)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    GessoSyntax *syntax = read_text(text, NULL, problems);
    test_assert_problem(problems, warning);
    g_assert_cmpuint(gesso_diagnostics_count(problems), ==, 1);
    g_assert_nonnull(syntax);
    return syntax;
}

void assert_refused(const char *text, const char *error)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_autoptr(GessoSyntax) syntax = read_text(text, NULL, problems);
    test_assert_problem(problems, error);
    g_assert_cmpuint(gesso_diagnostics_count_errors(problems), ==, 1);
    g_assert_null(syntax);
}

const GessoVariable *get_variable(const GessoSyntax *syntax, const char *name)
{
    const int index = gesso_effect_find_variable(syntax->effect, name);
    g_assert_cmpint(index, >=, 0);
    return &syntax->effect->variables[index];
}

static void append_word(GString *text, const char *word)
{
    g_string_append_printf(text, "%s%s", text->len > 0 ? " " : "", word);
}

char *list_parameters(const GessoSyntax *syntax)
{
    GString *names = g_string_new(NULL);
    for (size_t i = 0; i < syntax->effect->variable_count; i++)
        if (syntax->effect->variables[i].is_parameter)
            append_word(names, syntax->effect->variables[i].property.name);
    return g_string_free(names, FALSE);
}

char *spell_span(const GessoSyntax *syntax, GessoSpan span)
{
    GString *text = g_string_new(NULL);
    for (size_t i = span.first; i < span.end; i++)
        if (!g_array_index(syntax->tokens, GessoToken, i).dropped)
            append_word(text, g_array_index(syntax->tokens, GessoToken, i).text);
    return g_string_free(text, FALSE);
}

char *spell_code(const GessoSyntax *syntax)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < syntax->declarations->len; i++) {
        g_autofree char *part = spell_span(syntax, g_array_index(syntax->declarations, GessoDeclaration, i).span);
        append_word(text, part);
    }
    return g_string_free(text, FALSE);
}

void assert_code(const char *text, const char *const *defines, const char *expected)
{
    g_autoptr(GessoSyntax) syntax = read_cleanly(text, defines);
    g_autofree char *code = spell_code(syntax);
    g_assert_cmpstr(code, ==, expected);
}
