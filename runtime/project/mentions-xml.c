/* The files that XML names. Tags are scanned and not parsed, which tells where each value lies, and takes a file that
 * is half typed. */
#include "resources/xml/xml.h"
#include "runtime/level/types.h"
#include "runtime/project/mentions.h"

#include <string.h>

#define SPACE " \t\n"

typedef struct {
    const char *start, *end;
} Extent;

typedef struct {
    GessoNode *node;
    Extent values[GESSO_XML_MAX_ATTRIBUTES]; /* Of each of its attributes. */
    const char *end;
} Tag;

static const char *skip_past(const char *at, const char *ending)
{
    const char *found = strstr(at, ending);
    return found ? found + strlen(ending) : at + strlen(at);
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* Just past the "<" of the next start tag; or NULL. */
static const char *find_start_tag(const char *at)
{
    while ((at = strchr(at, '<'))) {
        if (starts_with(at, "<!--"))
            at = skip_past(at + 4, "-->");
        else if (starts_with(at, "<![CDATA["))
            at = skip_past(at, "]]>");
        else if (at[1] == '?')
            at = skip_past(at, "?>");
        else if (at[1] == '/' || at[1] == '!')
            at += 2;
        else
            return at + 1;
    }
    return NULL;
}

/* The character of the entity at `at`, which then lies past it; or 0. */
static gunichar read_entity(const char **at)
{
    static const char *const entities[] = {"&&amp;", "<&lt;", ">&gt;", "\"&quot;", "'&apos;"};
    for (size_t i = 0; i < G_N_ELEMENTS(entities); i++) {
        if (starts_with(*at, entities[i] + 1)) {
            *at += strlen(entities[i] + 1);
            return (gunichar)entities[i][0];
        }
    }
    if (!starts_with(*at, "&#"))
        return 0;
    const bool is_hex = (*at)[2] == 'x';
    char *end = NULL;
    const guint64 number = g_ascii_strtoull(*at + 2 + is_hex, &end, is_hex ? 16 : 10);
    if (*end != ';' || number == 0 || number > G_MAXINT32 || !g_unichar_validate((gunichar)number))
        return 0;
    *at = end + 1;
    return (gunichar)number;
}

static char *unescape(Extent value)
{
    GString *text = g_string_sized_new((gsize)(value.end - value.start));
    for (const char *at = value.start; at < value.end;) {
        const gunichar character = *at == '&' ? read_entity(&at) : 0;
        if (character) {
            g_string_append_unichar(text, character);
            continue;
        }
        g_string_append_c(text, *at == '\t' || *at == '\n' ? ' ' : *at);
        at++;
    }
    return g_string_free(text, FALSE);
}

static bool read_attribute(Tag *tag)
{
    const char *name = tag->end + strspn(tag->end, SPACE);
    const size_t length = strcspn(name, SPACE "=/<>");
    const char *equals = name + length + strspn(name + length, SPACE);
    if (length == 0 || *equals != '=' || tag->node->attributes->len == G_N_ELEMENTS(tag->values))
        return false;
    const char *quote = equals + 1 + strspn(equals + 1, SPACE);
    if (*quote != '"' && *quote != '\'')
        return false;
    const Extent value = {quote + 1, quote + 1 + strcspn(quote + 1, *quote == '"' ? "\"<" : "'<")};
    if (*value.end != *quote)
        return false;
    tag->values[tag->node->attributes->len] = value;
    const GessoAttribute attribute = {g_strndup(name, length), unescape(value)};
    g_array_append_val(tag->node->attributes, attribute);
    tag->end = value.end + 1;
    return true;
}

static char *copy_name(const char *at)
{
    return g_strndup(at, strcspn(at, SPACE "/<>"));
}

char *gesso_xml_text_find_root(const char *text)
{
    const char *at = find_start_tag(text);
    return at ? copy_name(at) : NULL;
}

/* A property that a project declares takes any file, and Gesso only passes its name on. */
static GessoNaming find_naming(const GessoProperty *property)
{
    if (!property || property->type != GESSO_VALUE_PATH)
        return GESSO_NAMES_NOTHING;
    return property->suffixes && !property->suffixes[0] ? GESSO_NAMES_LINK : GESSO_NAMES_FILE;
}

/* Its target's type is not known here, so a `value` is a path if every property of that name is one. */
static GessoNaming find_naming_of_override(const GessoSchema *const *schemas, const GessoNode *node, const char *name)
{
    const bool has_file = gesso_node_get(node, "file");
    const char *overridden = gesso_node_get(node, "property");
    if (!g_str_equal(name, has_file ? "file" : "value"))
        return GESSO_NAMES_NOTHING;
    GessoNaming naming = has_file ? GESSO_NAMES_FILE : GESSO_NAMES_NOTHING;
    for (; overridden && *schemas; schemas++) {
        const GessoProperty *property = gesso_schema_find(*schemas, overridden);
        if (property && property->type != GESSO_VALUE_PATH && !has_file)
            return GESSO_NAMES_NOTHING;
        if (property && property->type == GESSO_VALUE_PATH && naming != GESSO_NAMES_LINK)
            naming = find_naming(property);
    }
    return naming;
}

GessoNaming gesso_attribute_find_naming(const GessoSchema *const *schemas, const GessoNode *node, const char *name)
{
    const GessoSchema *schema = gesso_schemas_find(schemas, node->type);
    if (!schema)
        return GESSO_NAMES_NOTHING;
    if (gesso_node_is(node, "override"))
        return find_naming_of_override(schemas, node, name);
    const bool declares_file = gesso_node_is(node, "property") && g_strcmp0(gesso_node_get(node, "type"), "file") == 0;
    if ((declares_file && g_str_equal(name, "default")) ||
        (gesso_node_is(node, "budget") && g_str_equal(name, "folder")))
        return GESSO_NAMES_LINK;
    if (schema == &gesso_entity_type_of_kind(GESSO_ENTITY_TERRAIN)->schema && g_str_equal(name, "file"))
        return GESSO_NAMES_HEIGHT_MAP;
    return find_naming(gesso_schema_find(schema, name));
}

void gesso_reading_scan_source(GessoReading *reading, const GessoSchema *const *schemas)
{
    Tag tag = {0};
    for (const char *at = reading->text; (at = find_start_tag(at)); at = tag.end) {
        g_autofree char *type = copy_name(at);
        g_autoptr(GessoNode) node = gesso_node_new(type);
        tag.node = node;
        tag.end = at + strlen(type);
        while (read_attribute(&tag))
            continue;
        for (guint i = 0; i < node->attributes->len; i++) {
            const GessoAttribute *attribute = &g_array_index(node->attributes, GessoAttribute, i);
            const GessoNaming naming = gesso_attribute_find_naming(schemas, node, attribute->name);
            if (naming != GESSO_NAMES_NOTHING)
                gesso_reading_add(reading, g_strdup(attribute->value), tag.values[i].start, tag.values[i].end,
                                  GESSO_SPELT_IN_ATTRIBUTE, naming);
        }
    }
}

/* An image's file is the text of its <init_from>, or since version 1.5 of a <ref> in that. */
void gesso_reading_scan_collada(GessoReading *reading)
{
    const char *at = strstr(reading->text, "<library_images");
    const char *end = at ? strstr(at, "</library_images>") : NULL;
    while (end && (at = find_start_tag(at)) && at < end) {
        if (!starts_with(at, "init_from") && !starts_with(at, "ref>"))
            continue;
        at = skip_past(at, ">");
        at += strspn(at, SPACE);
        Extent value = {at, at + strcspn(at, "<")};
        while (value.end > value.start && g_ascii_isspace(value.end[-1]))
            value.end--;
        g_autofree char *uri = unescape(value);
        gesso_reading_add(reading, gesso_uri_to_stored(uri, reading->path), value.start, value.end, GESSO_SPELT_AS_URI,
                          GESSO_NAMES_IMAGE);
    }
}
