/* How the nodes of a system name each other. */
#include "runtime/particles/editing/edits-private.h"

#include "resources/core/numbers.h"

#include <string.h>

static void add_uses(const GessoNode *node, GArray *uses)
{
    const GessoSchema *schema = gesso_particle_node_get_schema(node);
    for (guint i = 0; i < node->attributes->len; i++) {
        const GessoAttribute *attribute = &g_array_index(node->attributes, GessoAttribute, i);
        const GessoUse use = {node, gesso_schema_find(schema, attribute->name), attribute->value};
        if (use.property)
            g_array_append_val(uses, use);
    }
    for (guint i = 0; i < node->children->len; i++)
        add_uses(node->children->pdata[i], uses);
}

GArray *gesso_uses_list(const GessoNode *node)
{
    GArray *uses = g_array_new(FALSE, FALSE, sizeof(GessoUse));
    add_uses(node, uses);
    return uses;
}

bool gesso_use_refers_to(const GessoUse *use, const char *kind)
{
    const bool raises_event = gesso_node_is(use->node, "event") && g_str_equal(use->property->name, "name");
    return g_strcmp0(raises_event ? "event" : use->property->refers_to, kind) == 0;
}

bool gesso_use_is_of_parameter(const GessoUse *use, const char *name)
{
    g_autofree char *value = g_strstrip(g_strdup(use->value));
    return use->property->forms && value[0] == '$' && g_strcmp0(value + 1, name) == 0;
}

/* "Sparks 2" has the stem "Sparks". */
static char *find_stem(const char *name)
{
    const char *space = strrchr(name, ' ');
    const bool numbered = space && space[1] && space[1 + strspn(space + 1, "0123456789")] == '\0';
    return numbered ? g_strndup(name, (gsize)(space - name)) : g_strdup(name);
}

char *gesso_name_make_unique(const char *wish, const char *const *taken)
{
    g_autofree char *stem = find_stem(wish);
    char *name = g_strdup(wish);
    for (int number = 2; g_strv_contains(taken, name); number++) {
        g_free(name);
        name = g_strdup_printf("%s %d", stem, number);
    }
    return name;
}

char **gesso_children_list_names(const GessoNode *parent, const char *type)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (guint i = 0; i < parent->children->len; i++) {
        const GessoNode *child = parent->children->pdata[i];
        if (gesso_node_is(child, type) && gesso_node_get(child, "name"))
            g_strv_builder_add(names, gesso_node_get(child, "name"));
    }
    return g_strv_builder_end(names);
}

int gesso_parameter_count_numbers(const GessoNode *parameter)
{
    const char *value = gesso_node_get(parameter, "value");
    g_autoptr(GArray) numbers = value ? gesso_numbers_parse(value) : NULL;
    return numbers ? (int)numbers->len : 1;
}

static void add_once(GPtrArray *names, const char *name)
{
    if (name && *name && !g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
        g_ptr_array_add(names, g_strdup(name));
}

static void add_event_names(const GessoNode *root, GPtrArray *names)
{
    g_autoptr(GArray) uses = gesso_uses_list(root);
    for (guint i = 0; i < uses->len; i++)
        if (gesso_use_refers_to(&g_array_index(uses, GessoUse, i), "event"))
            add_once(names, g_array_index(uses, GessoUse, i).value);
}

static bool can_name(const GessoNode *node, const GessoProperty *property, const GessoNode *named)
{
    if (g_strcmp0(property->refers_to, "emitter") == 0)
        return gesso_node_is(named, "emitter") && named != node->parent;
    if (!(property->forms & GESSO_FORM_PARAMETER) || !gesso_node_is(named, "parameter"))
        return false;
    const int count = gesso_parameter_count_numbers(named);
    return count == 1 || count == gesso_property_get_count(property);
}

char **gesso_particle_edit_list_names(const GessoNode *node, const GessoProperty *property)
{
    const GessoNode *root = node;
    while (root->parent)
        root = root->parent;
    GPtrArray *names = g_ptr_array_new();
    if (gesso_use_refers_to(&(GessoUse){node, property, NULL}, "event"))
        add_event_names(root, names);
    for (guint i = 0; i < root->children->len; i++)
        if (can_name(node, property, root->children->pdata[i]))
            add_once(names, gesso_node_get(root->children->pdata[i], "name"));
    g_ptr_array_add(names, NULL);
    return (char **)g_ptr_array_free(names, FALSE);
}
