#include "resources/import/plain/scanner.h"

#include "resources/core/text.h"

GessoSpan gesso_span_of(GBytes *bytes)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    if (size == 0)
        data = "";
    return (GessoSpan){data, data + size};
}

GBytes *gesso_scan_prepare(GBytes *bytes, const char *path, GessoDiagnostics *problems)
{
    const GessoSpan text = gesso_span_of(bytes);
    const size_t size = text.end - text.at;
    const size_t start = MIN(size, 1 << 16);
    const bool is_wide = size >= 2 && (text.at[0] == 0 || text.at[1] == 0 || (guchar)text.at[0] >= 0xfe);
    if (is_wide || (!memchr(text.at, '\n', start) && memchr(text.at, '\r', start))) {
        char *decoded = gesso_text_decode(bytes, path, NULL, problems);
        return decoded ? g_bytes_new_take(decoded, strlen(decoded)) : NULL;
    }
    const size_t mark = size >= 3 && memcmp(text.at, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    return g_bytes_new_from_bytes(bytes, mark, size - mark);
}

GessoPlace gesso_span_find_place(GessoSpan text, const char *at, const char *path)
{
    GessoPlace place = {.file = path, .line = 1};
    for (const char *c = text.at; c < at; c++)
        place.line += *c == '\n';
    return place;
}

GessoSpan gesso_scan_line(GessoSpan *text)
{
    const char *end = memchr(text->at, '\n', text->end - text->at);
    const GessoSpan line = {text->at, end ? end : text->end};
    text->at = end ? end + 1 : text->end;
    return line;
}

static bool ends_in_backslash(GessoSpan line)
{
    const char *end = line.end - (line.end > line.at && line.end[-1] == '\r');
    return end > line.at && end[-1] == '\\';
}

GessoSpan gesso_scan_statement(GessoSpan *text)
{
    GessoSpan statement = gesso_scan_line(text);
    /* A comment may end with the path of a folder. */
    for (GessoSpan line = statement; ends_in_backslash(line) && !memchr(line.at, '#', line.end - line.at);) {
        line = gesso_scan_line(text);
        statement.end = line.end;
    }
    return statement;
}

char *gesso_scan_name(GessoSpan line)
{
    gesso_scan_spaces(&line);
    while (line.end > line.at && (guchar)line.end[-1] <= ' ')
        line.end--;
    if (line.end - line.at >= 2 && line.at[0] == '"' && line.end[-1] == '"')
        line = (GessoSpan){line.at + 1, line.end - 1};
    g_autoptr(GBytes) bytes = g_bytes_new_static(line.at, line.end - line.at);
    char *name = gesso_text_decode(bytes, NULL, NULL, NULL);
    return name ? g_strdelimit(name, "\n", ' ') : g_strdup("");
}

const char *gesso_scan_exponent(const char *at, const char *end, int *power)
{
    if (*at == 'e' || *at == 'E') {
        const char *sign = at + 1;
        const char *first = sign + (sign < end && (*sign == '-' || *sign == '+'));
        uint64_t exponent = 0;
        at = gesso_scan_digits(first, end, &exponent);
        if (at == first || at - first > 4)
            return NULL;
        *power += *sign == '-' ? -(int)exponent : (int)exponent;
    }
    return at == end || (guchar)*at <= ' ' || *at == '\\' || (*at == '#' && at[-1] != '.') ? at : NULL;
}

double gesso_scan_long_number(const char *at, const char *end)
{
    g_autofree char *text = g_strndup(at, end - at);
    return g_ascii_strtod(text, NULL);
}
