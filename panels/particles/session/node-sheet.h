/* The sheet of one node of a particle document. The selection makes and keeps them.
 *
 * Signals, beside those of a sheet:
 *   refused (const char *reason)
 */
#pragma once

#include "panels/particles/session/selection.h"

#define GESSO_TYPE_NODE_SHEET (gesso_node_sheet_get_type())
G_DECLARE_FINAL_TYPE(GessoNodeSheet, gesso_node_sheet, GESSO, NODE_SHEET, GObject)

GessoNodeSheet *gesso_node_sheet_new(GessoPropertyDocument *document, GessoNodeId id); /* Refs `document`. */
const GessoNode *gesso_node_sheet_get_node(GessoNodeSheet *sheet);                     /* NULL while it is gone. */
void gesso_node_sheet_announce(GessoNodeSheet *sheet);                                 /* The document changed. */
