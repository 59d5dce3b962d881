#include "resources/core/ancestry.h"

int gesso_node_find_index(const GessoNode *node)
{
    guint index = 0;
    g_ptr_array_find(node->parent->children, node, &index);
    return (int)index;
}

bool gesso_node_is_within(const GessoNode *node, const GessoNode *ancestor)
{
    while (node && node != ancestor)
        node = node->parent;
    return node != NULL;
}
