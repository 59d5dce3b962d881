/* Keeps a file's bytes and its declared encoding in agreement. */
#include "resources/xml/markup.h"

#include <string.h>

/* The value of the declaration's `encoding`; both ends NULL if there is none. */
static GessoSpan find_encoding(const char *text)
{
    const GessoSpan declaration = gesso_markup_find_declaration(text);
    const char *name = g_strstr_len(declaration.start, declaration.end - declaration.start, "encoding");
    const char *quote = name ? strpbrk(name, "\"'") : NULL;
    const char *end = quote ? strchr(quote + 1, *quote) : NULL;
    return end && end < declaration.end ? (GessoSpan){quote + 1, end} : (GessoSpan){0};
}

static char *copy_encoding(const char *text)
{
    const GessoSpan span = find_encoding(text);
    return span.start ? g_strndup(span.start, (size_t)(span.end - span.start)) : g_strdup("UTF-8");
}

/* A code page or the like, in which a declaration reads as it does in ASCII. */
static bool is_legacy(const char *charset)
{
    static const char sample[] = "<?xml encoding=\"\"?>";
    if (!g_ascii_isalpha(*charset) || g_ascii_strncasecmp(charset, "UTF", 3) == 0 || strchr(charset, '/'))
        return false;
    size_t size = 0;
    g_autofree char *converted = g_convert(sample, -1, charset, "UTF-8", NULL, &size, NULL);
    return converted && size == strlen(sample) && memcmp(converted, sample, size) == 0;
}

/* Files that declare Latin-1 hold the quotes and dashes of Windows-1252 as often as not. */
static bool is_latin_1(const char *charset)
{
    return g_ascii_strcasecmp(charset, "ISO-8859-1") == 0 || g_ascii_strcasecmp(charset, "latin1") == 0;
}

static GBytes *convert(GBytes *bytes, const char *to, const char *from)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    char *converted = g_convert(data, (gssize)size, to, from, NULL, &size, NULL);
    return converted ? g_bytes_new_take(converted, size) : NULL;
}

char *gesso_xml_decode(GBytes *bytes, const char *file, GessoTextStyle *style, GessoDiagnostics *problems)
{
    GessoTextStyle found = {0};
    g_autofree char *text = gesso_text_decode(bytes, file, &found, problems);
    if (text && style)
        *style = found;
    if (!text || found.encoding != GESSO_ENCODING_WINDOWS_1252)
        return g_steal_pointer(&text);
    g_autofree char *charset = copy_encoding(text);
    g_autoptr(GBytes) converted = is_legacy(charset) && !is_latin_1(charset) ? convert(bytes, "UTF-8", charset) : NULL;
    return converted ? gesso_text_decode(converted, file, NULL, problems) : g_steal_pointer(&text);
}

static char *declare(const char *text, const char *charset)
{
    const GessoSpan span = find_encoding(text);
    if (!span.start || g_ascii_strncasecmp(span.start, charset, strlen(charset)) == 0)
        return g_strdup(text);
    return g_strdup_printf("%.*s%s%s", (int)(span.start - text), text, charset, span.end);
}

GBytes *gesso_xml_encode(const char *text, GessoTextStyle style)
{
    const bool wide = style.encoding == GESSO_ENCODING_UTF16_LE || style.encoding == GESSO_ENCODING_UTF16_BE;
    if (!wide)
        style.encoding = GESSO_ENCODING_UTF8;
    g_autofree char *charset = copy_encoding(text);
    if (!wide && !style.byte_order_mark && is_legacy(charset)) {
        g_autoptr(GBytes) plain = gesso_text_encode(text, style);
        GBytes *converted = convert(plain, charset, "UTF-8");
        if (converted)
            return converted;
    }
    g_autofree char *declared = declare(text, wide ? "UTF-16" : "UTF-8");
    return gesso_text_encode(declared, style);
}
