#include "resources/documents/tree-edit.h"

#include "resources/core/ancestry.h"

#include <string.h>

/* An address is a GArray of guint: the index of each child on the way down from the root. */
struct GessoTreeEdit {
    void (*apply)(GessoTree *tree, GessoTreeEdit *edit);
    GArray *address;
    GArray *destination; /* Of a move: the node's address afterwards. */
    GessoNode *node;     /* Holds the attributes to swap in; or is the child to insert, and NULL to remove one. */
    GessoTree *tree;     /* To swap for the whole. */
};

GessoTree *gesso_tree_new(GessoNode *root, GessoXmlLayout *layout)
{
    GessoTree *tree = g_new(GessoTree, 1);
    *tree = (GessoTree){.root = root, .layout = layout};
    return tree;
}

gpointer gesso_tree_parse(const char *text, const char *file, GessoDiagnostics *problems)
{
    GessoNode *root = gesso_xml_parse(text, file, problems);
    return root ? gesso_tree_new(root, gesso_xml_layout_new(text, root)) : NULL;
}

gpointer gesso_tree_copy(gpointer content)
{
    const GessoTree *tree = content;
    return gesso_tree_new(gesso_node_copy(tree->root), tree->layout ? gesso_xml_layout_ref(tree->layout) : NULL);
}

void gesso_tree_forget_text(GessoTree *tree)
{
    tree->digest = (GessoDigest){0};
    if (tree->text)
        g_string_free(g_steal_pointer(&tree->text), TRUE);
}

void gesso_tree_free(gpointer content)
{
    GessoTree *tree = content;
    gesso_tree_forget_text(tree);
    g_clear_pointer(&tree->layout, gesso_xml_layout_unref);
    gesso_node_free(tree->root);
    g_free(tree);
}

const GString *gesso_tree_get_text(gpointer content)
{
    GessoTree *tree = content;
    if (!tree->text) {
        g_autofree char *text = tree->layout ? gesso_xml_format_like(tree->root, tree->layout)
                                             : gesso_xml_format(tree->root, GESSO_ENCODING_UTF8);
        tree->text = g_string_new(text);
    }
    return tree->text;
}

/* As it would be with `absent`, which may be NULL, taken out of the tree. */
static GArray *find_address(const GessoNode *node, const GessoNode *absent)
{
    GArray *address = g_array_new(FALSE, FALSE, sizeof(guint));
    for (; node->parent; node = node->parent) {
        guint index = (guint)gesso_node_find_index(node);
        if (absent && absent->parent == node->parent && (guint)gesso_node_find_index(absent) < index)
            index--;
        g_array_prepend_val(address, index);
    }
    return address;
}

static GessoNode *descend(GessoTree *tree, const GArray *address, guint depth)
{
    GessoNode *node = tree->root;
    for (guint i = 0; i < depth; i++)
        node = node->children->pdata[g_array_index(address, guint, i)];
    return node;
}

static GessoNode *take_out(GessoTree *tree, const GArray *address)
{
    const guint last = address->len - 1;
    return gesso_node_steal(descend(tree, address, last), g_array_index(address, guint, last));
}

static void put_in(GessoTree *tree, const GArray *address, GessoNode *node)
{
    const guint last = address->len - 1;
    gesso_node_insert(descend(tree, address, last), (int)g_array_index(address, guint, last), node);
}

/* All of a node's attributes at once, so that undo restores their order too. */
static void swap_attributes(GessoTree *tree, GessoTreeEdit *edit)
{
    GessoNode *node = descend(tree, edit->address, edit->address->len);
    GArray *attributes = node->attributes;
    node->attributes = edit->node->attributes;
    edit->node->attributes = attributes;
}

static void insert_or_remove(GessoTree *tree, GessoTreeEdit *edit)
{
    if (edit->node)
        put_in(tree, edit->address, g_steal_pointer(&edit->node));
    else
        edit->node = take_out(tree, edit->address);
}

static void move(GessoTree *tree, GessoTreeEdit *edit)
{
    GArray *source = edit->address;
    put_in(tree, edit->destination, take_out(tree, source));
    edit->address = edit->destination;
    edit->destination = source;
}

static void swap_trees(GessoTree *tree, GessoTreeEdit *edit)
{
    const GessoTree present = *tree;
    *tree = *edit->tree;
    *edit->tree = present;
}

static GessoTreeEdit *new_edit(GessoTreeEdit edit)
{
    return g_memdup2(&edit, sizeof edit);
}

GessoTreeEdit *gesso_tree_edit_new_set(const GessoNode *node, const char *attribute, const char *value)
{
    GessoNode *holder = gesso_node_new(NULL);
    for (guint i = 0; i < node->attributes->len; i++) {
        const GessoAttribute *present = &g_array_index(node->attributes, GessoAttribute, i);
        gesso_node_set(holder, present->name, present->value);
    }
    gesso_node_set(holder, attribute, value);
    return new_edit((GessoTreeEdit){.apply = swap_attributes, .address = find_address(node, NULL), .node = holder});
}

GessoTreeEdit *gesso_tree_edit_new_insert(const GessoNode *parent, guint index, GessoNode *child)
{
    GArray *address = find_address(parent, NULL);
    g_array_append_val(address, index);
    return new_edit((GessoTreeEdit){.apply = insert_or_remove, .address = address, .node = child});
}

GessoTreeEdit *gesso_tree_edit_new_remove(const GessoNode *node)
{
    return new_edit((GessoTreeEdit){.apply = insert_or_remove, .address = find_address(node, NULL)});
}

GessoTreeEdit *gesso_tree_edit_new_move(const GessoNode *node, const GessoNode *parent, guint index)
{
    GArray *destination = find_address(parent, node);
    g_array_append_val(destination, index);
    return new_edit((GessoTreeEdit){.apply = move, .address = find_address(node, NULL), .destination = destination});
}

void gesso_tree_edit_free(gpointer data)
{
    GessoTreeEdit *edit = data;
    g_clear_pointer(&edit->address, g_array_unref);
    g_clear_pointer(&edit->destination, g_array_unref);
    g_clear_pointer(&edit->tree, gesso_tree_free);
    gesso_node_free(edit->node);
    g_free(edit);
}

void gesso_tree_apply(gpointer content, gpointer data)
{
    GessoTreeEdit *edit = data;
    gesso_tree_forget_text(content);
    edit->apply(content, edit);
}

void gesso_tree_list_edits(gpointer from, gpointer to, GPtrArray *edits)
{
    if (!g_string_equal(gesso_tree_get_text(from), gesso_tree_get_text(to)))
        g_ptr_array_add(edits, new_edit((GessoTreeEdit){.apply = swap_trees, .tree = gesso_tree_copy(to)}));
}

static bool is_same_address(const GArray *a, const GArray *b)
{
    return a->len == b->len && (a->len == 0 || memcmp(a->data, b->data, a->len * sizeof(guint)) == 0);
}

/* Any other edit than a set can change what an address means, so the search ends at one. */
bool gesso_tree_edits_cover(gpointer *earlier, guint count, gpointer data)
{
    enum { FURTHEST = 64 }; /* A drag touches few nodes; this keeps a bulk edit from taking quadratic time. */
    const GessoTreeEdit *edit = data;
    for (guint back = 1; edit->apply == swap_attributes && back <= MIN(count, FURTHEST); back++) {
        const GessoTreeEdit *other = earlier[count - back];
        if (other->apply != swap_attributes)
            return false;
        if (is_same_address(other->address, edit->address))
            return true;
    }
    return false;
}
