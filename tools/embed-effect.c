/* A build step: compiles an effect, and writes it as a C array NAME with its length NAME_size. */
#include "materials/compiler/compiler.h"
#include "resources/core/paths.h"

#include <stdlib.h>

#define BYTES_A_LINE 24

/* Paths of the machine that builds do not belong in a library. */
static void forget_places(GessoEffect *effect, const char *name)
{
    effect->path = name;
    for (size_t i = 0; i < effect->variable_count; i++)
        effect->variables[i].place = (GessoPlace){0};
    for (size_t i = 0; i < effect->technique_count; i++)
        for (size_t j = 0; j < effect->techniques[i].pass_count; j++)
            effect->techniques[i].passes[j].place = (GessoPlace){0};
}

static bool write_array(const GessoEffect *effect, const char *name, const char *path, GessoDiagnostics *problems)
{
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    gesso_effect_write(effect, bytes);

    g_autoptr(GString) text = g_string_new("#include <stddef.h>\n\n");
    g_string_append_printf(text, "const size_t %s_size = %u;\nconst unsigned char %s[] = {", name, bytes->len, name);
    for (guint i = 0; i < bytes->len; i++)
        g_string_append_printf(text, "%s%u,", i % BYTES_A_LINE == 0 ? "\n" : "", bytes->data[i]);
    g_string_append(text, "\n};\n");
    return gesso_file_write(path, text->str, text->len, problems);
}

int main(int argc, char **argv)
{
    if (argc != 4) {
        g_printerr("Usage: embed-effect EFFECT.fx NAME OUT.c\n");
        return 2;
    }
    g_autofree char *source = gesso_path_from_argument(argv[1]);
    g_autofree char *out = gesso_path_from_argument(argv[3]);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_autoptr(GessoCompiler) compiler = gesso_compiler_new(NULL);
    g_autoptr(GessoEffect) effect = gesso_compiler_compile(compiler, &(GessoCompileRequest){.path = source}, problems);
    if (effect)
        forget_places(effect, argv[2]);
    const bool written = effect && write_array(effect, argv[2], out, problems);

    g_autofree char *report = gesso_diagnostics_format(problems);
    g_printerr("%s", report);
    return written ? EXIT_SUCCESS : EXIT_FAILURE;
}
