/* The ids by which selections, references and random streams know a node, whatever is edited around it. */
#pragma once

#include "resources/core/node.h"

typedef struct {
    char text[17]; /* Hexadecimal digits. Empty for no node. */
} GessoNodeId;

/* From its `id` attribute. Without one it is derived from its parent's id, its type, and its name or its rank among
 * the siblings of its type that have no `id` either; writing gesso_node_get_id's text there changes nothing. */
GessoNodeId gesso_node_get_id(const GessoNode *node);
/* One for each child, in time that grows with their number; what is no element gets an empty one. */
GessoNodeId *gesso_node_list_child_ids(const GessoNode *parent);
GessoNodeId *gesso_node_list_ids_below(const GessoNode *parent, GessoNodeId id); /* The same, where its id is known. */
GessoNodeId gesso_node_id_combine(GessoNodeId outer, GessoNodeId inner);         /* Always the same for those two. */
GessoNodeId gesso_node_id_new(void);                                             /* A random one. */
uint64_t gesso_node_id_to_seed(GessoNodeId id);
bool gesso_node_id_equal(GessoNodeId a, GessoNodeId b);

const GessoNode *gesso_node_find_by_id(const GessoNode *root, GessoNodeId id); /* NULL if it is gone. */

/* The child of that type whose `id` attribute, or failing that whose unique name, is `reference`; or NULL. */
const GessoNode *gesso_node_find_referent(const GessoNode *parent, const char *type, const char *reference);

void gesso_node_give_new_id(GessoNode *node); /* A random one, and not to its children. */
