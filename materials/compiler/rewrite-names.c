/* Words and numbers that Direct3D 9 reads and glslang does not, and the copies of uniforms that shaders change. */
#include "materials/compiler/rewriter.h"

#include <string.h>

void rewrite_keyword(Rewriter *rewriter, int at)
{
    const char *name = get_text(rewriter, at);
    const char *escape = gesso_name_get_escape(name);
    const bool has_arguments = (is(rewriter, at, "Buffer") && is(rewriter, at + 1, "<")) ||
                               (is(rewriter, at, GESSO_GUARDED_INTRINSICS) && is(rewriter, at + 1, "("));
    if (!*escape || has_arguments || gesso_phrase_get(&rewriter->phrase, at + 1)->kind == GESSO_TOKEN_NAME)
        return;
    g_autofree char *escaped = g_strconcat(escape, name, NULL);
    rewriter->edits[at].instead = g_string_chunk_insert(rewriter->strings, escaped);
}

void rewrite_number(Rewriter *rewriter, int at)
{
    const char *text = get_text(rewriter, at);
    const int digits = (int)strspn(text, "0123456789");
    const char *rest = text + digits;
    const bool is_long = digits > 0 && gesso_word_is_among(rest, "l L ul UL uL Ul");
    const bool is_half = !strpbrk(text, "xX") && strpbrk(text, ".eE") && strchr("hH", text[strlen(text) - 1]);
    g_autofree char *plain = NULL;
    if (digits > 0 && rest[0] == '.' && rest[1] && strchr("xr", rest[1]))
        plain = g_strdup_printf("(%.*s)%s", digits, text, rest); /* 1.xxx */
    else if (is_long || is_half)
        plain = g_strndup(text, strlen(text) - 1);
    else if (!*rest && *text != '0' && g_ascii_strtod(text, NULL) > G_MAXUINT32)
        plain = g_strconcat(text, ".0", NULL);
    if (plain)
        rewriter->edits[at].instead = g_string_chunk_insert(rewriter->strings, plain);
}

/* The uniform takes another name, and a static that starts with its value takes its own. */
void rewrite_changed_uniform(Rewriter *rewriter, int at)
{
    const GessoPhrase *phrase = &rewriter->phrase;
    if (!gesso_phrase_get(phrase, at)->is_changed || !rewriter->typing.declares[at])
        return;
    int first = at;
    while (first > 0 && !is(rewriter, first - 1, "; {"))
        first--;
    g_autoptr(GString) copy = g_string_new("static");
    for (int each = first; !rewriter->typing.declares[each]; each++)
        if (!is(rewriter, each, "row_major column_major") && gesso_phrase_get(phrase, each)->kind != GESSO_TOKEN_PRAGMA)
            rewriter_append_token(rewriter, each, g_string_append_c(copy, ' '));
    for (int each = at, end = gesso_phrase_find_expression_end(phrase, at); each < end; each++)
        rewriter_append_token(rewriter, each, g_string_append_c(copy, ' '));
    g_autofree char *uniform = g_strconcat(GESSO_GIVEN, get_text(rewriter, at), NULL);
    g_string_append_printf(copy, " = %s;", uniform);
    rewriter->edits[at].instead = g_string_chunk_insert(rewriter->strings, uniform);
    rewriter_add_after(rewriter, phrase->count - 1, copy->str);
}
