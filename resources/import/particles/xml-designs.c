/* A .pex, and a .plist that is XML. */
#include "resources/import/particles/design.h"
#include "resources/xml/xml.h"

#include <string.h>

/* The parser takes no DOCTYPE. One that declares nothing of its own is blanked, which keeps lines true. */
static void blank_doctype(char *text)
{
    char *start = strstr(text, "<!DOCTYPE");
    char *end = start ? strpbrk(start, "[>") : NULL;
    if (!end || *end == '[')
        return;
    for (char *at = start; at <= end; at++)
        *at = *at == '\n' ? '\n' : ' ';
}

static bool add_pex_attribute(GessoDesign *design, const GessoNode *element, const GessoAttribute *attribute)
{
    const bool is_texture = g_ascii_strcasecmp(element->type, "texture") == 0;
    const bool is_value = g_ascii_strcasecmp(attribute->name, "value") == 0;
    g_autofree char *joined = g_strconcat(element->type, is_value ? "" : attribute->name, NULL);
    g_autofree char *spelling = g_strjoin(" ", element->type, is_value ? NULL : attribute->name, NULL);
    const char *key = joined;
    if (is_texture && g_ascii_strcasecmp(attribute->name, "name") == 0)
        key = "textureFileName";
    else if (is_texture && g_ascii_strcasecmp(attribute->name, "data") == 0)
        key = "textureImageData";
    return gesso_design_add(design, key, spelling, attribute->value, element->line);
}

static bool read_pex(GessoDesign *design, const GessoNode *root)
{
    design->is_pex = true;
    bool good = true;
    for (guint i = 0; good && i < root->children->len; i++) {
        const GessoNode *element = root->children->pdata[i];
        if (element->kind != GESSO_NODE_ELEMENT)
            continue;
        if (element->attributes->len == 0)
            good = gesso_design_add(design, element->type, element->type, NULL, element->line);
        for (guint k = 0; good && k < element->attributes->len; k++)
            good = add_pex_attribute(design, element, &g_array_index(element->attributes, GessoAttribute, k));
    }
    return good;
}

static char *read_plist_value(const GessoNode *element)
{
    if (gesso_node_is(element, "true") || gesso_node_is(element, "false"))
        return g_strdup(element->type);
    if (gesso_node_is(element, "dict") || gesso_node_is(element, "array"))
        return NULL;
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < element->children->len; i++) {
        const GessoNode *child = element->children->pdata[i];
        if (child->kind == GESSO_NODE_TEXT)
            g_string_append(text, child->text);
    }
    return g_strstrip(g_string_free(text, FALSE));
}

/* The first element at `*index` or after it, which moves past it; or NULL. */
static const GessoNode *take_element(const GessoNode *parent, guint *index)
{
    while (*index < parent->children->len) {
        const GessoNode *child = parent->children->pdata[(*index)++];
        if (child->kind == GESSO_NODE_ELEMENT)
            return child;
    }
    return NULL;
}

static bool read_dictionary(GessoDesign *design, const GessoNode *dictionary)
{
    guint index = 0;
    for (const GessoNode *key = take_element(dictionary, &index); key; key = take_element(dictionary, &index)) {
        const GessoNode *value = take_element(dictionary, &index);
        if (!gesso_node_is(key, "key") || !value || gesso_node_is(value, "key")) {
            gesso_diagnostics_error(design->problems, (GessoPlace){design->path, key->line, 0},
                                    "a <key> and its value should stand here, one after the other");
            return false;
        }
        g_autofree char *name = read_plist_value(key);
        g_autofree char *text = read_plist_value(value);
        if (!gesso_design_add(design, name, name, text, value->line))
            return false;
    }
    return true;
}

bool gesso_design_read_xml(GessoDesign *design, GBytes *bytes)
{
    g_autofree char *text = gesso_xml_decode(bytes, design->path, NULL, NULL);
    if (!text || text[strspn(text, " \t\n")] != '<') {
        gesso_diagnostics_error(design->problems, GESSO_IN_FILE(design->path),
                                "this is neither a Particle Designer .pex nor a cocos2d .plist");
        return false;
    }
    blank_doctype(text);
    g_autoptr(GessoNode) root = gesso_xml_parse(text, design->path, design->problems);
    if (!root)
        return false;
    if (g_ascii_strcasecmp(root->type, "particleEmitterConfig") == 0)
        return read_pex(design, root);
    const GessoNode *top = gesso_node_is(root, "plist") ? take_element(root, &(guint){0}) : root;
    if (top && gesso_node_is(top, "dict"))
        return read_dictionary(design, top);
    gesso_diagnostics_error(design->problems, (GessoPlace){design->path, root->line, 0},
                            "this is neither a Particle Designer .pex nor a cocos2d .plist: it holds <%s>",
                            top ? top->type : root->type);
    return false;
}
