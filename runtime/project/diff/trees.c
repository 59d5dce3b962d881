/* Tells what was added, removed, renamed, moved and reordered between two trees. */
#include "runtime/project/diff/lines.h"
#include "runtime/project/diff/outline.h"

#include <string.h>

char *gesso_diff_item_get_noun(const GessoDiffItem *item)
{
    g_autofree char *type = g_strdelimit(g_strdup(item->node->type), "-", ' ');
    return item->rank > 0 && !item->name ? g_strdup_printf("%s %u", type, item->rank) : g_steal_pointer(&type);
}

static char *name_root(const GessoDiffItem *root)
{
    char *name = g_strdup(root->schema && root->schema->label ? root->schema->label : root->node->type);
    name[0] = g_ascii_toupper(name[0]);
    return name;
}

/* "model 3 (arch.glb)"; or of an override, "Door script". */
static char *describe_nameless(const GessoDiffItem *item)
{
    const GessoNode *node = item->node;
    const char *target = gesso_node_get(node, gesso_node_get(node, "label") ? "label" : "target");
    if (gesso_node_is(node, "override") && target)
        return g_strjoin(" ", target, gesso_node_get(node, "property"), NULL);
    g_autofree char *noun = gesso_diff_item_get_noun(item);
    const char *file = gesso_node_get(node, gesso_node_is(node, "post") ? "effect" : "file");
    g_autofree char *name = file && *file ? g_path_get_basename(file) : NULL;
    return name ? g_strdup_printf("%s (%s)", noun, name) : g_steal_pointer(&noun);
}

char *gesso_diff_item_get_subject(const GessoDiffItem *item)
{
    if (!item->parent)
        return name_root(item);
    if (item->is_module)
        return gesso_diff_item_get_subject(item->parent);
    g_autofree char *own = item->name ? g_strdup(item->name) : describe_nameless(item);
    const bool stands_alone = item->name && item->outline->version.style == GESSO_TREE_LEVEL &&
                              !g_hash_table_contains(item->outline->repeated, item->name);
    if (stands_alone || !item->parent->parent)
        return g_steal_pointer(&own);
    g_autofree char *outer = gesso_diff_item_get_subject(item->parent);
    return g_strjoin("/", outer, own, NULL);
}

static guint count_unpaired_below(const GessoDiffItem *item)
{
    guint count = 0;
    for (guint i = 0; i < item->children->len; i++) {
        const GessoDiffItem *child = item->children->pdata[i];
        count += child->partner ? 0 : 1 + count_unpaired_below(child);
    }
    return count;
}

static char *describe_content(const GessoDiffItem *item)
{
    const guint count = count_unpaired_below(item);
    const GessoTreeStyle style = item->outline->version.style;
    const char *plural = count == 1 ? "" : "s";
    if (count == 0)
        return g_strdup("");
    if (style == GESSO_TREE_LEVEL)
        return g_strdup_printf(", holding %u %s", count, count == 1 ? "entity" : "entities");
    return g_strdup_printf(", holding %u %s%s", count, style == GESSO_TREE_PARTICLES ? "module" : "part", plural);
}

/* What came or went with its holder is not told again. */
static void tell_unpaired(GPtrArray *changes, const GessoDiffItem *item, GessoChangeKind kind)
{
    if (!item->parent->partner)
        return;
    const bool is_new = kind == GESSO_CHANGE_ADDED;
    g_autofree char *subject = gesso_diff_item_get_subject(item);
    g_autofree char *type = g_strdelimit(g_strdup(item->node->type), "-", ' ');
    g_autofree char *values = is_new ? gesso_diff_item_sum_up(item) : g_strdup("");
    g_autofree char *content = describe_content(item);
    gesso_changes_add(changes, kind, subject, item->node->line, "%s %s%s%s", is_new ? "added" : "removed", type, values,
                      content);
}

static void tell_rename(GPtrArray *changes, const GessoDiffItem *item)
{
    if (g_strcmp0(item->name, item->partner->name) == 0)
        return;
    g_autofree char *subject = gesso_diff_item_get_subject(item->partner);
    GessoChange *change = gesso_changes_add(changes, GESSO_CHANGE_RENAMED, subject, item->node->line, "%s%s",
                                            item->name ? "renamed to " : "lost its name", item->name ? item->name : "");
    change->property = g_strdup("name");
    change->before = g_strdup(item->partner->name);
    change->after = g_strdup(item->name);
}

static void tell_new_holder(GPtrArray *changes, const GessoDiffItem *item)
{
    const GessoDiffItem *former = item->partner->parent;
    if (!item->parent || item->parent->partner == former)
        return;
    g_autofree char *subject = gesso_diff_item_get_subject(item->is_module ? item : item->partner);
    g_autofree char *from = gesso_diff_item_get_subject(former);
    g_autofree char *to = gesso_diff_item_get_subject(item->parent);
    g_autofree char *noun = gesso_diff_item_get_noun(item);
    const int line = item->node->line;
    if (item->is_module)
        gesso_changes_add(changes, GESSO_CHANGE_MOVED, subject, line, "%s moved here from %s", noun, from);
    else if (!former->parent)
        gesso_changes_add(changes, GESSO_CHANGE_MOVED, subject, line, "moved into %s", to);
    else if (!item->parent->parent)
        gesso_changes_add(changes, GESSO_CHANGE_MOVED, subject, line, "moved out of %s", from);
    else
        gesso_changes_add(changes, GESSO_CHANGE_MOVED, subject, line, "moved from %s into %s", from, to);
}

static char *name_sibling(const GessoDiffItem *item)
{
    return item->is_module ? gesso_diff_item_get_noun(item) : gesso_diff_item_get_subject(item);
}

static void tell_new_place(GPtrArray *changes, const GessoDiffItem *item)
{
    g_autofree char *subject = gesso_diff_item_get_subject(item);
    g_autofree char *noun = gesso_diff_item_get_noun(item);
    g_autofree char *previous = item->place > 0 ? name_sibling(item->parent->children->pdata[item->place - 1]) : NULL;
    gesso_changes_add(changes, GESSO_CHANGE_REORDERED, subject, item->node->line, "%s%snow comes %s%s",
                      item->is_module ? noun : "", item->is_module ? " " : "", previous ? "after " : "first",
                      previous ? previous : "");
}

/* Names as few as will explain the new order. */
static void tell_order(GPtrArray *changes, const GessoDiffItem *item)
{
    g_autoptr(GPtrArray) stayed = g_ptr_array_new();
    g_autofree guint *places = g_new(guint, item->children->len);
    for (guint i = 0; i < item->children->len; i++) {
        GessoDiffItem *child = item->children->pdata[i];
        if (!child->partner || child->partner->parent != item->partner)
            continue;
        places[stayed->len] = child->partner->place;
        g_ptr_array_add(stayed, child);
    }
    g_autofree bool *is_out = gesso_find_out_of_order(places, stayed->len);
    for (guint i = 0; i < stayed->len; i++)
        if (is_out[i])
            tell_new_place(changes, stayed->pdata[i]);
}

static void tell_notes(GPtrArray *changes, const GessoDiffItem *item)
{
    if (g_str_equal(item->notes, item->partner->notes))
        return;
    g_autofree char *subject = gesso_diff_item_get_subject(item);
    GessoChange *change =
        gesso_changes_add(changes, GESSO_CHANGE_CHANGED, subject, item->node->line, "comments changed");
    gesso_diff_list_lines(change->lines, item->partner->notes, item->notes);
}

static void tell_pair(GPtrArray *changes, const GessoDiffItem *item)
{
    tell_rename(changes, item);
    tell_new_holder(changes, item);
    gesso_diff_values(changes, item);
    if (gesso_diff_is_terrain(item))
        gesso_diff_tiles(changes, item);
    tell_notes(changes, item);
    for (guint i = 0; i < item->partner->children->len; i++) {
        const GessoDiffItem *old = item->partner->children->pdata[i];
        if (!old->partner)
            tell_unpaired(changes, old, GESSO_CHANGE_REMOVED);
    }
    if (item->children->len > 1)
        tell_order(changes, item);
}

void gesso_diff_trees(GPtrArray *changes, const GessoTreeVersion *before, const GessoTreeVersion *after)
{
    g_autoptr(GessoDiffTree) old = gesso_diff_tree_new(before);
    g_autoptr(GessoDiffTree) new = gesso_diff_tree_new(after);
    gesso_diff_trees_pair(old, new);
    for (guint i = 0; i < new->items->len; i++) {
        const GessoDiffItem *item = new->items->pdata[i];
        if (item->partner)
            tell_pair(changes, item);
        else
            tell_unpaired(changes, item, GESSO_CHANGE_ADDED);
    }
}
