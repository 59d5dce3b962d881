#include "resources/core/node.h"

static void clear_attribute(gpointer data)
{
    GessoAttribute *attribute = data;
    g_free(attribute->name);
    g_free(attribute->value);
}

static GPtrArray *new_node_list(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)gesso_node_free);
}

GessoNode *gesso_node_new(const char *type)
{
    GessoNode *node = g_new0(GessoNode, 1);
    node->type = g_strdup(type);
    node->attributes = g_array_new(FALSE, FALSE, sizeof(GessoAttribute));
    g_array_set_clear_func(node->attributes, clear_attribute);
    node->children = new_node_list();
    return node;
}

GessoNode *gesso_node_new_text(GessoNodeKind kind, const char *text)
{
    GessoNode *node = gesso_node_new(NULL);
    node->kind = kind;
    node->text = g_strdup(text);
    return node;
}

static GPtrArray *copy_node_list(const GPtrArray *nodes)
{
    if (!nodes)
        return NULL;
    GPtrArray *copy = new_node_list();
    for (guint i = 0; i < nodes->len; i++)
        g_ptr_array_add(copy, gesso_node_copy(nodes->pdata[i]));
    return copy;
}

GessoNode *gesso_node_copy(const GessoNode *node)
{
    GessoNode *copy = gesso_node_new(node->type);
    copy->kind = node->kind;
    copy->text = g_strdup(node->text);
    copy->line = node->line;
    copy->blank_before = node->blank_before;
    copy->prologue = copy_node_list(node->prologue);
    copy->epilogue = copy_node_list(node->epilogue);
    for (guint i = 0; i < node->attributes->len; i++) {
        const GessoAttribute *original = &g_array_index(node->attributes, GessoAttribute, i);
        const GessoAttribute attribute = {g_strdup(original->name), g_strdup(original->value)};
        g_array_append_val(copy->attributes, attribute);
    }
    for (guint i = 0; i < node->children->len; i++)
        gesso_node_insert(copy, -1, gesso_node_copy(node->children->pdata[i]));
    return copy;
}

void gesso_node_free(GessoNode *node)
{
    if (!node)
        return;
    g_clear_pointer(&node->prologue, g_ptr_array_unref);
    g_clear_pointer(&node->epilogue, g_ptr_array_unref);
    g_ptr_array_unref(node->children);
    g_array_unref(node->attributes);
    g_free(node->text);
    g_free(node->type);
    g_free(node);
}

bool gesso_node_is(const GessoNode *node, const char *type)
{
    return g_strcmp0(node->type, type) == 0;
}

static int find_attribute(const GessoNode *node, const char *name)
{
    for (guint i = 0; i < node->attributes->len; i++)
        if (g_str_equal(g_array_index(node->attributes, GessoAttribute, i).name, name))
            return (int)i;
    return -1;
}

const char *gesso_node_get(const GessoNode *node, const char *attribute)
{
    const int index = find_attribute(node, attribute);
    return index < 0 ? NULL : g_array_index(node->attributes, GessoAttribute, index).value;
}

void gesso_node_set(GessoNode *node, const char *attribute, const char *value)
{
    const int index = find_attribute(node, attribute);
    if (index >= 0 && value) {
        char **stored = &g_array_index(node->attributes, GessoAttribute, index).value;
        g_autofree char *old = *stored;
        *stored = g_strdup(value);
    } else if (index >= 0) {
        g_array_remove_index(node->attributes, (guint)index);
    } else if (value) {
        const GessoAttribute added = {g_strdup(attribute), g_strdup(value)};
        g_array_append_val(node->attributes, added);
    }
}

void gesso_node_insert(GessoNode *parent, int index, GessoNode *child)
{
    child->parent = parent;
    g_ptr_array_insert(parent->children, index, child);
}

GessoNode *gesso_node_steal(GessoNode *parent, guint index)
{
    GessoNode *child = g_ptr_array_steal_index(parent->children, index);
    child->parent = NULL;
    return child;
}

GessoNode *gesso_node_find(const GessoNode *parent, const char *type, const char *name)
{
    for (guint i = parent->children->len; i > 0; i--) {
        GessoNode *child = parent->children->pdata[i - 1];
        if (gesso_node_is(child, type) && g_strcmp0(gesso_node_get(child, "name"), name) == 0)
            return child;
    }
    return NULL;
}
