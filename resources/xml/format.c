#include "resources/xml/layout.h"

#include <string.h>

#define REPLACEMENT_CHARACTER 0xFFFD

typedef struct {
    GString *out;
    const GessoXmlLayout *layout; /* May be NULL. */
    GHashTable *taken;            /* How many of each list of spellings have been used. */
} Writer;

static bool is_allowed(gunichar character)
{
    if (character < ' ')
        return character == '\t' || character == '\n' || character == '\r';
    return character != 0xFFFE && character != 0xFFFF;
}

bool gesso_xml_can_hold(const char *text)
{
    if (!g_utf8_validate(text, -1, NULL))
        return false;
    for (; *text; text = g_utf8_next_char(text))
        if (!is_allowed(g_utf8_get_char(text)))
            return false;
    return true;
}

bool gesso_xml_check(const GessoNode *root, const char *file, GessoDiagnostics *problems)
{
    const char *unfit = root->text && !gesso_xml_can_hold(root->text) ? root->text : NULL;
    for (guint i = 0; !unfit && i < root->attributes->len; i++) {
        const char *value = g_array_index(root->attributes, GessoAttribute, i).value;
        unfit = gesso_xml_can_hold(value) ? NULL : value;
    }
    if (unfit) {
        g_autofree char *shown = g_strescape(unfit, NULL);
        gesso_diagnostics_error(problems, (GessoPlace){.file = file, .line = root->line},
                                "XML cannot hold '%.200s', which has a control character or is not UTF-8", shown);
        return false;
    }
    for (guint i = 0; i < root->children->len; i++)
        if (!gesso_xml_check(root->children->pdata[i], file, problems))
            return false;
    return true;
}

static const char *find_entity(gunichar character)
{
    static const char *const entities[] = {
        ['&'] = "&amp;",   ['<'] = "&lt;",  ['>'] = "&gt;",   ['"'] = "&quot;",
        ['\''] = "&apos;", ['\t'] = "&#9;", ['\n'] = "&#10;", ['\r'] = "&#13;",
    };
    return entities[character];
}

/* `special` lists the characters to write as references. */
static void write_escaped(GString *out, const char *text, const char *special)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        const gunichar character = g_utf8_get_char(at);
        if (strchr(special, *at))
            g_string_append(out, find_entity(character));
        else
            g_string_append_unichar(out, is_allowed(character) ? character : REPLACEMENT_CHARACTER);
    }
}

static void write_span(GString *out, const char *start, const char *end)
{
    g_string_append_len(out, start, end - start);
}

/* A parser turns a tab or line end in a value into a space, unless it is a reference. */
static void write_value(GString *out, const char *value, char quote)
{
    g_string_append_c(out, quote);
    write_escaped(out, value, quote == '"' ? "&<>\t\n\r\"" : "&<>\t\n\r'");
    g_string_append_c(out, quote);
}

/* Those that `except`, which may be NULL, does not have. */
static void write_attributes(GString *out, const GessoNode *node, const GessoNode *except)
{
    for (guint i = 0; i < node->attributes->len; i++) {
        const GessoAttribute *attribute = &g_array_index(node->attributes, GessoAttribute, i);
        if (except && gesso_node_get(except, attribute->name))
            continue;
        g_string_append_printf(out, " %s=", attribute->name);
        write_value(out, attribute->value, '"');
    }
}

/* Writes the attribute that was typed at `start`, as `node` has it now, and returns its end. */
static const char *respell_attribute(GString *out, const char *start, const GessoNode *node, const GessoNode *typed)
{
    const char *name_start = start + strspn(start, GESSO_XML_SPACE);
    g_autofree char *name = g_strndup(name_start, strcspn(name_start, GESSO_XML_SPACE "="));
    const char *quote = name_start + strcspn(name_start, "\"'");
    const char *end = quote + 1 + strcspn(quote + 1, *quote == '"' ? "\"" : "'") + 1;
    const char *value = gesso_node_get(node, name);
    if (g_strcmp0(value, gesso_node_get(typed, name)) == 0) {
        write_span(out, start, end);
    } else if (value) {
        write_span(out, start, quote);
        write_value(out, value, *quote);
    }
    return end;
}

static void write_start_tag(GString *out, const GessoNode *node, const GessoSpelling *spelling, bool closed)
{
    g_string_append_printf(out, "<%s", node->type);
    const char *rest = spelling ? spelling->markup.open.start + 1 + strlen(node->type) : "";
    while (spelling && !strchr("/>", rest[strspn(rest, GESSO_XML_SPACE)]))
        rest = respell_attribute(out, rest, node, spelling->node);
    write_attributes(out, node, spelling ? spelling->node : NULL);
    if (spelling && closed == !spelling->markup.close.start)
        write_span(out, rest, spelling->markup.open.end);
    else
        g_string_append(out, closed ? "/>" : ">");
}

static void write_comment(GString *out, const char *text)
{
    g_autoptr(GString) fit = g_string_new(text);
    while (g_string_replace(fit, "--", "- -", 0) > 0)
        continue;
    g_string_append(out, "<!--");
    write_escaped(out, fit->str, "");
    g_string_append(out, g_str_has_suffix(fit->str, "-") ? " -->" : "-->");
}

/* With no white space of ours. */
static void write_inline(GString *out, const GessoNode *node)
{
    if (node->kind == GESSO_NODE_TEXT) {
        write_escaped(out, node->text, "&<>\r");
    } else if (node->kind == GESSO_NODE_COMMENT) {
        write_comment(out, node->text);
    } else if (node->kind == GESSO_NODE_INSTRUCTION) {
        g_string_append_printf(out, "<?%s?>", node->text);
    } else {
        write_start_tag(out, node, NULL, node->children->len == 0);
        for (guint i = 0; i < node->children->len; i++)
            write_inline(out, node->children->pdata[i]);
        if (node->children->len > 0)
            g_string_append_printf(out, "</%s>", node->type);
    }
}

static GString *format_content(const GessoNode *node)
{
    GString *content = g_string_new(NULL);
    for (guint i = 0; i < node->children->len; i++)
        write_inline(content, node->children->pdata[i]);
    return content;
}

/* Text that is as it was read keeps its CDATA sections and references. */
static void write_text_content(GString *out, const GessoNode *node, const GessoSpelling *spelling)
{
    g_autoptr(GString) content = format_content(node);
    g_autoptr(GString) typed = spelling ? format_content(spelling->node) : NULL;
    if (typed && spelling->markup.close.start && g_string_equal(content, typed))
        write_span(out, spelling->markup.open.end, spelling->markup.close.start);
    else
        g_string_append(out, content->str);
}

static const GessoSpelling *take_spelling(Writer *writer, const GessoNode *node, int depth)
{
    if (!writer->layout)
        return NULL;
    g_autofree char *key = gesso_spelling_make_key(node, depth);
    GPtrArray *alike = g_hash_table_lookup(writer->layout->spellings, key);
    const guint taken = GPOINTER_TO_UINT(g_hash_table_lookup(writer->taken, alike));
    if (!alike || taken == alike->len)
        return NULL;
    g_hash_table_insert(writer->taken, alike, GUINT_TO_POINTER(taken + 1));
    return alike->pdata[taken];
}

static void start_line(Writer *writer, int depth, bool blank_before)
{
    g_string_append(writer->out, blank_before ? "\n\n" : "\n");
    for (int i = 0; i < depth; i++)
        g_string_append(writer->out, writer->layout && writer->layout->indent ? writer->layout->indent : "  ");
}

/* Writes the white space that was typed before `at`. A node shares a line only with the neighbour that it had. */
static bool write_typed_lead(Writer *writer, const char *at, bool same_neighbour)
{
    const GessoSpan lead = gesso_markup_find_lead(writer->layout->text, at);
    if (!same_neighbour && !memchr(lead.start, '\n', (size_t)(lead.end - lead.start)))
        return false;
    if (writer->out->len > 0)
        write_span(writer->out, lead.start, lead.end);
    return true;
}

static const GessoSpelling *write_node(Writer *writer, const GessoNode *node, int depth, const GessoSpelling *before);

static void write_children(Writer *writer, const GessoNode *node, int depth, const GessoSpelling *spelling)
{
    const GessoSpelling *before = NULL;
    for (guint i = 0; i < node->children->len; i++)
        before = write_node(writer, node->children->pdata[i], depth + 1, before);
    const char *close = spelling ? spelling->markup.close.start : NULL;
    const bool same_neighbour =
        node->children->len == 0 || (before && spelling && before->markup.next == spelling->markup.next);
    if (!close || !write_typed_lead(writer, close, same_neighbour))
        start_line(writer, depth, false);
}

static void write_element(Writer *writer, const GessoNode *node, int depth, const GessoSpelling *spelling)
{
    const GessoSpan close = spelling ? spelling->markup.close : (GessoSpan){0};
    const bool closed = node->children->len == 0 && !close.start;
    write_start_tag(writer->out, node, spelling, closed);
    if (closed)
        return;
    if (gesso_markup_holds_text(node))
        write_text_content(writer->out, node, spelling);
    else
        write_children(writer, node, depth, spelling);
    if (close.start)
        write_span(writer->out, close.start, close.end);
    else
        g_string_append_printf(writer->out, "</%s>", node->type);
}

/* `before` is the spelling of the sibling just written. Returns the node's own. Each may be NULL. */
static const GessoSpelling *write_node(Writer *writer, const GessoNode *node, int depth, const GessoSpelling *before)
{
    const GessoSpelling *spelling = take_spelling(writer, node, depth);
    if (!spelling || !write_typed_lead(writer, spelling->markup.open.start, spelling->before == before))
        start_line(writer, depth, node->blank_before);
    if (node->kind == GESSO_NODE_ELEMENT)
        write_element(writer, node, depth, spelling);
    else
        write_inline(writer->out, node);
    return spelling;
}

static void write_document(Writer *writer, const GessoNode *root)
{
    const GessoSpelling *before = NULL;
    for (guint i = 0; root->prologue && i < root->prologue->len; i++)
        before = write_node(writer, root->prologue->pdata[i], 0, before);
    before = write_node(writer, root, 0, before);
    for (guint i = 0; root->epilogue && i < root->epilogue->len; i++)
        before = write_node(writer, root->epilogue->pdata[i], 0, before);
}

char *gesso_xml_format(const GessoNode *root, GessoEncoding declared)
{
    static const char *const names[] = {
        [GESSO_ENCODING_UTF8] = "UTF-8",
        [GESSO_ENCODING_UTF16_LE] = "UTF-16",
        [GESSO_ENCODING_UTF16_BE] = "UTF-16",
        [GESSO_ENCODING_WINDOWS_1252] = "windows-1252",
    };
    Writer writer = {.out = g_string_new(NULL)};
    g_string_append_printf(writer.out, "<?xml version=\"1.0\" encoding=\"%s\"?>", names[declared]);
    write_document(&writer, root);
    g_string_append_c(writer.out, '\n');
    return g_string_free(writer.out, FALSE);
}

char *gesso_xml_format_like(const GessoNode *root, const GessoXmlLayout *layout)
{
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    Writer writer = {g_string_new(NULL), layout, taken};
    /* White space before the declaration is dropped, as other programs refuse it. */
    const GessoSpan declaration = gesso_markup_find_declaration(layout->text);
    write_span(writer.out, declaration.start, declaration.end);
    write_document(&writer, root);
    const GessoSpan tail = gesso_markup_find_lead(layout->text, layout->text + strlen(layout->text));
    write_span(writer.out, tail.start, tail.end);
    return g_string_free(writer.out, FALSE);
}
