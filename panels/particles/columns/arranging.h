/* Edits of several nodes at once. Each is one undo step. Nodes go by id (GessoNodeId), which outlives an edit. */
#pragma once

#include "runtime/particles/editing/edits.h"

bool gesso_node_is_switched_on(const GessoNode *node);

/* Puts `ids`, or copies of them, in their order into `parent` before `before`, or last if that is empty. Returns the
 * ids of what now stands there, or NULL with an error and nothing changed. */
GArray *gesso_nodes_place(GessoPropertyDocument *document, const GArray *ids, GessoNodeId parent, GessoNodeId before,
                          bool copy, GessoDiagnostics *problems);

void gesso_nodes_remove(GessoPropertyDocument *document, const GArray *ids, const char *label);
void gesso_nodes_toggle(GessoPropertyDocument *document, const GArray *ids); /* All off if any is on; else all on. */

/* After the modules of its own and of earlier families, so that a stack reads from birth to drawing. */
GessoNodeId gesso_emitter_add_module(GessoPropertyDocument *document, const GessoNode *emitter, const char *type,
                                     GessoDiagnostics *problems);

/* A name such as "smoke-4x4.png" sets up the emitter's flipbook too, and a stock texture that is no sheet disables it.
 */
bool gesso_emitter_set_texture(GessoPropertyDocument *document, const GessoNode *emitter, const char *path,
                               GessoDiagnostics *problems);

bool gesso_emitter_takes_file(const char *path);

/* An image becomes its texture, a material or an effect its material, and a model its mesh; or the file of `node`, if
 * that is a module that has one. Returns the id of the node that took it, or an empty one with an error. */
GessoNodeId gesso_emitter_use_file(GessoPropertyDocument *document, const GessoNode *node, const char *path,
                                   GessoDiagnostics *problems);
