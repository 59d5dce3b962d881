/* Where a node stands in its tree. */
#pragma once

#include "resources/core/node.h"

int gesso_node_find_index(const GessoNode *node); /* Among its parent's children. It must have a parent. */
bool gesso_node_is_within(const GessoNode *node, const GessoNode *ancestor); /* Or is that node. `node` may be NULL. */
