#include "tests/materials/compiler/effects.h"

char *test_make_effect(const char *declarations, const char *body)
{
    return g_strconcat(TEST_VERTEX_SHADER, declarations, "\nfloat4 PS(V v) : SV_Target {\n", body, "\n}" TEST_MAIN,
                       NULL);
}

GessoEffect *test_try_effect(GessoCompiler *compiler, const char *text, GessoDiagnostics *problems)
{
    static GessoCompiler *shared;
    if (!shared)
        shared = gesso_compiler_new(NULL);
    const GessoCompileRequest request = {.path = test_write("a.fx", text), .format = GESSO_SHAPE_FORMAT};
    return gesso_compiler_compile(compiler ? compiler : shared, &request, problems);
}

GessoEffect *test_compile_effect(GessoCompiler *compiler, const char *text)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    GessoEffect *effect = test_try_effect(compiler, text, problems);
    test_assert_no_problems(problems);
    g_assert_nonnull(effect);
    return effect;
}

const GessoStage *test_get_stage(const GessoEffect *effect, GessoStageKind stage)
{
    return &effect->techniques[0].passes[0].stages[stage];
}
