#include "materials/compiler/messages.h"

void gesso_messages_report(const GessoCode *code, const GessoSource *source, GessoPlace fallback,
                           GessoDiagnostics *problems)
{
    g_auto(GStrv) lines = g_strsplit(code->log->str, "\n", -1);
    for (char **line = lines; code->failed && *line; line++) {
        if (!g_str_has_prefix(*line, "stage:"))
            continue;
        char *rest = NULL;
        const size_t token = gesso_source_get_token(source, (uint32_t)g_ascii_strtoull(*line + 6, &rest, 10));
        if (g_str_has_prefix(rest, ": error: ")) {
            gesso_diagnostics_error(problems, token == GESSO_NO_TOKEN ? fallback : source->index->tokens[token].place,
                                    "%s", rest + 9);
            return;
        }
    }
    if (code->failed)
        gesso_diagnostics_error(problems, fallback, "%s", code->log->str);
}
