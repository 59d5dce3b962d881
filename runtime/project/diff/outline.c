#include "runtime/project/diff/outline.h"

#include "resources/core/checksum.h"
#include "resources/core/numbers.h"
#include "resources/core/paths.h"

#include <string.h>

uint64_t gesso_diff_hash(uint64_t seed, const char *text)
{
    const uint64_t parts[] = {seed, gesso_checksum_of(text, strlen(text)).low};
    return gesso_checksum_of(parts, sizeof parts).low;
}

const char *gesso_diff_tree_keep(GessoDiffTree *outline, char *text)
{
    g_autofree char *taken = text;
    return g_string_chunk_insert(outline->strings, taken);
}

static char *squeeze_spaces(const char *text)
{
    GString *plain = g_string_new(NULL);
    for (const char *at = text; *at; at++) {
        if (!g_ascii_isspace(*at))
            g_string_append_c(plain, *at);
        else if (plain->len > 0 && at[1] && !g_ascii_isspace(at[1]))
            g_string_append_c(plain, ' ');
    }
    return g_string_free(plain, FALSE);
}

/* "0.50,1;2" gives "0.5 1; 2". Other text is left as it is. */
static char *make_numbers_plain(const char *text)
{
    if (!strpbrk(text, "0123456789"))
        return g_strdup(text);
    g_auto(GStrv) parts = g_strsplit(text, ";", -1);
    for (char **part = parts; *part; part++) {
        g_autoptr(GArray) numbers = gesso_numbers_parse(*part);
        if (!numbers)
            return g_strdup(text);
        g_free(*part);
        *part = gesso_numbers_format((const double *)(gconstpointer)numbers->data, numbers->len);
    }
    return g_strjoinv("; ", parts);
}

static const char *make_path_plain(GessoDiffTree *outline, const char *stored)
{
    const char *plain = *stored ? g_hash_table_lookup(outline->paths, stored) : "";
    if (plain)
        return plain;
    g_autofree char *path = gesso_path_resolve(stored, outline->version.path);
    const bool is_absolute = g_path_is_absolute(stored) || g_str_has_prefix(stored, GESSO_STOCK_PREFIX "..");
    plain = gesso_diff_tree_keep(outline,
                                 is_absolute ? g_strdup(stored) : gesso_path_to_stored(path, outline->version.path));
    g_hash_table_insert(outline->paths, g_strdup(stored), (gpointer)plain);
    return plain;
}

const char *gesso_diff_tree_make_plain(GessoDiffTree *outline, const GessoProperty *property, const char *text)
{
    if (property && property->type == GESSO_VALUE_PATH)
        return make_path_plain(outline, text);
    if (property && property->widget == GESSO_WIDGET_NAME)
        return text;
    const bool is_text = !property || property->type == GESSO_VALUE_TEXT;
    char *plain = is_text ? NULL : gesso_property_normalise(property, text, (GessoPlace){0}, NULL);
    return gesso_diff_tree_keep(outline, plain ? plain : make_numbers_plain(text));
}

const char *gesso_diff_item_get_default(const GessoDiffItem *item, const GessoDiffValue *like)
{
    if (like->is_setting)
        return gesso_diff_item_get_base_setting(item, like->name);
    const GessoProperty *property = gesso_schema_find(item->schema, like->name);
    if (!property)
        return NULL;
    const char *text = g_hash_table_lookup(item->outline->defaults, property);
    if (text)
        return text;
    g_autofree double *zeros = g_new0(double, (gsize)gesso_property_get_count(property));
    if (property->initial)
        text = gesso_diff_tree_make_plain(item->outline, property, property->initial);
    else if (gesso_property_is_numeric(property))
        text = gesso_diff_tree_keep(item->outline, gesso_property_format(property, zeros));
    else
        text = "";
    g_hash_table_insert(item->outline->defaults, (gpointer)property, (gpointer)text);
    return text;
}

const GessoDiffValue *gesso_diff_item_find(const GessoDiffItem *item, const GessoDiffValue *like)
{
    if (like->is_setting && !item->settings)
        return NULL;
    if (like->is_setting) {
        const guint count = GPOINTER_TO_UINT(g_hash_table_lookup(item->settings, like->name));
        return count > 0 ? &g_array_index(item->values, GessoDiffValue, count - 1) : NULL;
    }
    for (guint i = 0; i < item->values->len; i++) {
        const GessoDiffValue *value = &g_array_index(item->values, GessoDiffValue, i);
        if (!value->is_setting && g_str_equal(value->name, like->name))
            return value;
    }
    return NULL;
}

void gesso_diff_item_set(GessoDiffItem *item, GessoDiffValue value)
{
    const bool is_default = g_strcmp0(value.text, gesso_diff_item_get_default(item, &value)) == 0;
    value.hash = is_default ? 0 : gesso_diff_hash(g_str_hash(value.name), value.text);
    GessoDiffValue *earlier = (GessoDiffValue *)gesso_diff_item_find(item, &value);
    item->own_hash += value.hash - (earlier ? earlier->hash : 0);
    if (earlier) {
        *earlier = value;
        return;
    }
    g_array_append_val(item->values, value);
    if (value.is_setting && !item->settings)
        item->settings = g_hash_table_new(g_str_hash, g_str_equal);
    if (value.is_setting)
        g_hash_table_insert(item->settings, (gpointer)value.name, GUINT_TO_POINTER(item->values->len));
}

static bool is_override(const GessoDiffItem *item)
{
    return item->outline->version.style == GESSO_TREE_LEVEL && gesso_node_is(item->node, "override");
}

static void read_values(GessoDiffItem *item)
{
    for (guint i = 0; i < item->node->attributes->len; i++) {
        const GessoAttribute *attribute = &g_array_index(item->node->attributes, GessoAttribute, i);
        const bool is_name = g_str_equal(attribute->name, "name") && !item->is_module && item->parent;
        if (is_name)
            item->name = *attribute->value ? attribute->value : NULL;
        if (is_name || g_str_equal(attribute->name, "id") ||
            (is_override(item) && g_str_equal(attribute->name, "label")) ||
            (gesso_diff_is_terrain(item) && g_str_equal(attribute->name, "grid")))
            continue;
        const GessoProperty *property = gesso_schema_find(item->schema, attribute->name);
        const char *text = gesso_diff_tree_make_plain(item->outline, property, attribute->value);
        gesso_diff_item_set(item, (GessoDiffValue){attribute->name, text, .property = property});
    }
}

static void add_notes(GString *notes, const GPtrArray *nodes)
{
    for (guint i = 0; nodes && i < nodes->len; i++) {
        const GessoNode *node = nodes->pdata[i];
        g_autofree char *text = node->kind == GESSO_NODE_ELEMENT ? NULL : squeeze_spaces(node->text);
        if (text && *text)
            g_string_append_printf(notes, "%s\n", text);
    }
}

static void read_notes(GessoDiffItem *item)
{
    g_autoptr(GString) notes = g_string_new(NULL);
    add_notes(notes, item->node->prologue);
    add_notes(notes, item->node->children);
    add_notes(notes, item->node->epilogue);
    item->notes = notes->len > 0 ? g_string_chunk_insert(item->outline->strings, notes->str) : "";
}

static void enter_name(GessoDiffTree *outline, const char *name, GessoDiffItem *item)
{
    if (g_hash_table_contains(outline->by_name, name))
        g_hash_table_add(outline->repeated, (gpointer)name);
    else
        g_hash_table_insert(outline->by_name, (gpointer)name, item);
}

static void enter(GessoDiffTree *outline, GessoDiffItem *item)
{
    g_ptr_array_add(outline->items, item);
    if (item->has_id)
        g_hash_table_insert(outline->by_id, (gpointer)gesso_node_get(item->node, "id"), item);
    if (!item->name)
        return;
    enter_name(outline, item->name, item);
    enter_name(outline, gesso_diff_tree_keep(outline, g_strjoin("/", item->node->type, item->name, NULL)), item);
}

static void rank_children(const GessoDiffItem *item)
{
    g_autoptr(GHashTable) latest = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < item->children->len; i++) {
        GessoDiffItem *child = item->children->pdata[i];
        GessoDiffItem *previous = g_hash_table_lookup(latest, child->node->type);
        if (previous) {
            previous->rank = MAX(previous->rank, 1);
            child->rank = previous->rank + 1;
        }
        g_hash_table_insert(latest, child->node->type, child);
    }
}

static GessoDiffItem *add_item(GessoDiffTree *outline, GessoDiffItem *parent, const GessoNode *node, GessoNodeId id)
{
    GessoDiffItem *item = g_new(GessoDiffItem, 1);
    *item = (GessoDiffItem){
        .outline = outline,
        .node = node,
        .schema = gesso_schemas_find(outline->version.schemas, node->type),
        .id = id,
        .has_id = gesso_node_get(node, "id"),
        .is_module = outline->version.style == GESSO_TREE_PARTICLES && parent && parent->parent,
        .parent = parent,
        .children = g_ptr_array_new(),
        .place = parent ? parent->children->len : 0,
        .values = g_array_new(FALSE, FALSE, sizeof(GessoDiffValue)),
        .own_hash = gesso_diff_hash(0, node->type),
    };
    read_values(item);
    read_notes(item);
    gesso_diff_item_read_settings(item);
    enter(outline, item);
    item->whole_hash = item->own_hash;
    g_autofree GessoNodeId *ids = node->children->len > 0 ? gesso_node_list_ids_below(node, id) : NULL;
    for (guint i = 0; ids && i < node->children->len; i++) {
        const GessoNode *inner = node->children->pdata[i];
        if (inner->kind != GESSO_NODE_ELEMENT || gesso_diff_is_setting(item, inner) ||
            (gesso_node_is(inner, "tile") && gesso_diff_is_terrain(item)))
            continue;
        GessoDiffItem *child = add_item(outline, item, inner, ids[i]);
        g_ptr_array_add(item->children, child);
        item->whole_hash += gesso_diff_hash(child->whole_hash, child->name ? child->name : "");
    }
    if (item->children->len > 1)
        rank_children(item);
    return item;
}

static void free_item(gpointer data)
{
    GessoDiffItem *item = data;
    g_clear_pointer(&item->base, gesso_material_unref);
    g_clear_pointer(&item->settings, g_hash_table_unref);
    g_ptr_array_unref(item->children);
    g_array_unref(item->values);
    g_free(item);
}

GessoDiffTree *gesso_diff_tree_new(const GessoTreeVersion *version)
{
    GessoDiffTree *outline = g_new(GessoDiffTree, 1);
    *outline = (GessoDiffTree){
        .version = *version,
        .items = g_ptr_array_new_with_free_func(free_item),
        .by_id = g_hash_table_new(g_str_hash, g_str_equal),
        .by_name = g_hash_table_new(g_str_hash, g_str_equal),
        .repeated = g_hash_table_new(g_str_hash, g_str_equal),
        .paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .defaults = g_hash_table_new(NULL, NULL),
        .strings = g_string_chunk_new(1 << 12),
    };
    add_item(outline, NULL, version->root, gesso_node_get_id(version->root));
    return outline;
}

void gesso_diff_tree_free(GessoDiffTree *outline)
{
    g_ptr_array_unref(outline->items);
    g_hash_table_unref(outline->by_id);
    g_hash_table_unref(outline->by_name);
    g_hash_table_unref(outline->repeated);
    g_hash_table_unref(outline->paths);
    g_hash_table_unref(outline->defaults);
    g_string_chunk_free(outline->strings);
    g_free(outline);
}
