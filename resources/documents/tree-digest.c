/* The digest of a tree. Its gist is of the elements and their attributes, in whatever order each has those; its detail
 * is of all else that shapes the text. */
#include "resources/documents/tree-edit.h"

#include <string.h>

static uint64_t mix(uint64_t hash, uint64_t number)
{
    hash = (hash ^ number) * 0x9e3779b97f4a7c15U;
    hash = (hash ^ hash >> 32) * 0xd6e8feb86659fd93U;
    return hash ^ hash >> 32;
}

static uint64_t mix_text(uint64_t hash, const char *text)
{
    size_t length = text ? strlen(text) : 0;
    hash = mix(hash, length + 1);
    uint64_t word = 0;
    for (; length >= sizeof word; length -= sizeof word, text += sizeof word) {
        memcpy(&word, text, sizeof word);
        hash = mix(hash, word);
    }
    for (word = 0; length > 0; length--)
        word = word << 8 | (unsigned char)*text++;
    return mix(hash, word);
}

static void add_node(GessoDigest *digest, const GessoNode *node);

static void add_nodes(GessoDigest *digest, const GPtrArray *nodes)
{
    const guint count = nodes ? nodes->len : 0;
    digest->detail = mix(digest->detail, count + 1);
    for (guint i = 0; i < count; i++)
        add_node(digest, nodes->pdata[i]);
}

static void add_node(GessoDigest *digest, const GessoNode *node)
{
    digest->detail = mix(digest->detail, node->kind << 1 | node->blank_before);
    if (node->kind != GESSO_NODE_ELEMENT) {
        digest->detail = mix_text(digest->detail, node->text);
        return;
    }
    uint64_t attributes = 0;
    for (guint i = 0; i < node->attributes->len; i++) {
        const GessoAttribute *attribute = &g_array_index(node->attributes, GessoAttribute, i);
        const uint64_t hash = mix_text(mix_text(0, attribute->name), attribute->value);
        attributes += hash;
        digest->detail = mix(digest->detail, hash);
    }
    digest->gist = mix(mix_text(digest->gist, node->type), attributes);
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
