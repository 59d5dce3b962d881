#include "resources/xml/markup.h"

#include <string.h>

typedef struct {
    const char *file;
    GessoDiagnostics *problems;
    GArray *found;
    GArray *unclosed; /* Indices in `found`. */
    const char *counted;
    int line; /* Of `counted`. */
} Scanner;

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* The end of the text, if `ending` never comes. */
static const char *skip_past(const char *text, const char *ending)
{
    while (*text && !(*text == *ending && starts_with(text, ending)))
        text++;
    return *text ? text + strlen(ending) : text;
}

GessoSpan gesso_markup_find_declaration(const char *text)
{
    const char *start = text + strspn(text, GESSO_XML_SPACE);
    const char *end = starts_with(start, "<?xml") && g_ascii_isspace(start[5]) ? strchr(start, '>') : NULL;
    return end && end[-1] == '?' ? (GessoSpan){start, end + 1} : (GessoSpan){text, text};
}

static GessoPlace find_place(Scanner *scanner, const char *at)
{
    for (; scanner->counted < at; scanner->counted++)
        scanner->line += *scanner->counted == '\n';
    return (GessoPlace){.file = scanner->file, .line = scanner->line};
}

static const char *add_markup(Scanner *scanner, const char *start, const char *end)
{
    const GessoMarkup markup = {
        .open = {start, end}, .line = find_place(scanner, start).line, .next = scanner->found->len + 1};
    g_array_append_val(scanner->found, markup);
    return end;
}

static const char *scan_start_tag(Scanner *scanner, const char *start)
{
    int attributes = 0;
    const char *at = start + 1;
    while (*at && *at != '>') {
        const char quote[] = {*at, '\0'};
        const bool quoted = *at == '"' || *at == '\'';
        attributes += quoted;
        at = quoted ? skip_past(at + 1, quote) : at + 1;
    }
    if (attributes > GESSO_XML_MAX_ATTRIBUTES && *at) {
        gesso_diagnostics_error(scanner->problems, find_place(scanner, start),
                                "this element passes the limit of %d attributes, or lacks a closing quote",
                                GESSO_XML_MAX_ATTRIBUTES);
        return NULL;
    }
    if (scanner->unclosed->len == GESSO_XML_MAX_DEPTH) {
        gesso_diagnostics_error(scanner->problems, find_place(scanner, start),
                                "elements nest deeper than the limit of %d", GESSO_XML_MAX_DEPTH);
        return NULL;
    }
    if (at[-1] != '/')
        g_array_append_val(scanner->unclosed, scanner->found->len);
    return add_markup(scanner, start, *at ? at + 1 : at);
}

static const char *scan_end_tag(Scanner *scanner, const char *start)
{
    const char *end = skip_past(start, ">");
    GArray *unclosed = scanner->unclosed;
    if (unclosed->len > 0) {
        GessoMarkup *opened =
            &g_array_index(scanner->found, GessoMarkup, g_array_index(unclosed, guint, unclosed->len - 1));
        opened->close = (GessoSpan){start, end};
        opened->next = scanner->found->len;
        g_array_set_size(unclosed, unclosed->len - 1);
    }
    return end;
}

/* Returns where to go on, or NULL with an error. */
static const char *scan_markup(Scanner *scanner, const char *start)
{
    if (starts_with(start, "<!--"))
        return add_markup(scanner, start, skip_past(start + 4, "-->"));
    if (starts_with(start, "<?"))
        return add_markup(scanner, start, skip_past(start + 2, "?>"));
    if (starts_with(start, "<![CDATA["))
        return skip_past(start, "]]>");
    if (starts_with(start, "</"))
        return scan_end_tag(scanner, start);
    if (!starts_with(start, "<!DOCTYPE"))
        return scan_start_tag(scanner, start);
    gesso_diagnostics_error(scanner->problems, find_place(scanner, start), "a DOCTYPE is not supported; remove it");
    return NULL;
}

GArray *gesso_markup_scan(const char *text, const char *file, GessoDiagnostics *problems)
{
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(GessoMarkup));
    g_autoptr(GArray) unclosed = g_array_new(FALSE, FALSE, sizeof(guint));
    Scanner scanner = {file, problems, found, unclosed, .counted = text, .line = 1};
    const char *at = gesso_markup_find_declaration(text).end;
    while (at && *at)
        at = *at == '<' ? scan_markup(&scanner, at) : at + 1;
    return at ? g_steal_pointer(&found) : NULL;
}

GessoSpan gesso_markup_find_lead(const char *text, const char *at)
{
    const char *start = at;
    while (start > text && g_ascii_isspace(start[-1]))
        start--;
    return (GessoSpan){start, at};
}

bool gesso_markup_holds_text(const GessoNode *node)
{
    for (guint i = 0; i < node->children->len; i++)
        if (((const GessoNode *)node->children->pdata[i])->kind == GESSO_NODE_TEXT)
            return true;
    return false;
}
