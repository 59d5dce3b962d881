/* The digest of a tree. Its gist is of the elements and their attributes, in whatever order each has those; its detail
 * is of all else that shapes the text. */
#include "resources/core/hash.h"
#include "resources/documents/tree-edit.h"

static void add_node(GessoDigest *digest, const GessoNode *node);

static void add_nodes(GessoDigest *digest, const GPtrArray *nodes)
{
    const guint count = nodes ? nodes->len : 0;
    digest->detail = gesso_hash_number(digest->detail, count + 1);
    for (guint i = 0; i < count; i++)
        add_node(digest, nodes->pdata[i]);
}

static void add_node(GessoDigest *digest, const GessoNode *node)
{
    digest->detail = gesso_hash_number(digest->detail, node->kind << 1 | node->blank_before);
    if (node->kind != GESSO_NODE_ELEMENT) {
        digest->detail = gesso_hash_text(digest->detail, node->text);
        return;
    }
    uint64_t attributes = 0;
    for (guint i = 0; i < node->attributes->len; i++) {
        const GessoAttribute *attribute = &g_array_index(node->attributes, GessoAttribute, i);
        const uint64_t hash = gesso_hash_text(gesso_hash_text(0, attribute->name), attribute->value);
        attributes += hash;
        digest->detail = gesso_hash_number(digest->detail, hash);
    }
    digest->gist = gesso_hash_number(gesso_hash_text(digest->gist, node->type), attributes);
    add_nodes(digest, node->children);
}

GessoDigest gesso_tree_get_digest(gpointer content)
{
    GessoTree *tree = content;
    if (tree->digest.gist == 0) {
        tree->digest.detail = (uintptr_t)tree->layout;
        add_nodes(&tree->digest, tree->root->prologue);
        add_node(&tree->digest, tree->root);
        add_nodes(&tree->digest, tree->root->epilogue);
    }
    return tree->digest;
}
