/* The <tile at="COLUMN ROW" content="NAME"/> nodes of a terrain. */
#pragma once

#include "resources/core/node.h"
#include "runtime/terrain/tile.h"

typedef struct {
    const GessoNode *node;
    int column, row;
    GessoChecksum name;
} GessoTileNode;

/* The GessoTileNode that serve, by row and then by column: those that can be read, and of two at one place the first.
 * `problems` is told of the rest. */
GArray *gesso_tile_nodes_list(const GessoNode *terrain, GessoDiagnostics *problems);
int gesso_tile_nodes_compare(gconstpointer a, gconstpointer b); /* By place, in that order. */
