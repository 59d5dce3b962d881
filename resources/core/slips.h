/* Names that no schema knows are the user's own business, unless they look like slips. */
#pragma once

#include "resources/core/node.h"

void gesso_node_warn_of_slips(const GessoNode *node, const GessoSchema *schema, const char *file,
                              GessoDiagnostics *problems);
