/* The edits of a particle document that the editor and the command line share. Each is one undo step, keeps every
 * other node's id and so its random stream, and changes nothing when it fails. */
#pragma once

#include "resources/core/node-id.h"
#include "resources/documents/property-document.h"
#include "runtime/particles/catalogue.h"

/* The schema of a node's properties, or NULL if its type is unknown. */
const GessoSchema *gesso_particle_node_get_schema(const GessoNode *node);
char *gesso_particle_node_describe(const GessoNode *node); /* An emitter's or a parameter's name, a module's label. */

/* Its value as text, or the default. A path is absolute, or "". */
char *gesso_particle_node_get_value(GessoPropertyDocument *document, const GessoNode *node, const char *property);

/* A path is absolute; NULL resets. A new name of an emitter or a parameter must be unique, and what refers to it
 * follows. */
bool gesso_particle_edit_set(GessoPropertyDocument *document, const GessoNode *node, const char *property,
                             const char *value, GessoDiagnostics *problems);

/* Adds an emitter or a parameter to the root, or a module to an emitter, before the child `before` or last for NULL.
 * It has no values but a name where it needs one. Returns its id, or an empty one with an error. */
GessoNodeId gesso_particle_edit_add(GessoPropertyDocument *document, const GessoNode *parent, const GessoNode *before,
                                    const char *type, GessoDiagnostics *problems);
/* Adds an emitter with the modules that make it worth looking at. */
GessoNodeId gesso_particle_edit_add_starter(GessoPropertyDocument *document, const GessoNode *before,
                                            GessoDiagnostics *problems);
/* Adds a parameter named after `wish`, and returns the name that it got; NULL if there are too many. */
char *gesso_particle_edit_add_parameter(GessoPropertyDocument *document, const char *wish, const char *value);

/* What used a removed parameter keeps its value as a constant. */
void gesso_particle_edit_remove(GessoPropertyDocument *document, const GessoNode *node);
bool gesso_particle_edit_move(GessoPropertyDocument *document, const GessoNode *node, const GessoNode *parent,
                              const GessoNode *before, GessoDiagnostics *problems);

/* The XML of a particle system that holds `nodes` (GessoNode) and the parameters that they use, with absolute paths.
 * Modules stand loose in its root. */
char *gesso_particle_edit_copy(GessoPropertyDocument *document, const GPtrArray *nodes);

/* Pastes that, or the text of any particle file, of an emitter or of modules. Emitters go after the one that `beside`
 * (may be NULL) is or is in; modules after `beside`, or last in that emitter. They get new ids and unique names, and
 * references among them follow. Returns their ids (GessoNodeId), or NULL with an error. */
GArray *gesso_particle_edit_paste(GessoPropertyDocument *document, const char *text, const GessoNode *beside,
                                  GessoDiagnostics *problems);
GArray *gesso_particle_edit_duplicate(GessoPropertyDocument *document, const GPtrArray *nodes,
                                      GessoDiagnostics *problems);

/* What a property can refer to: emitters' or events' names, or for a distribution the parameters that fit it. */
char **gesso_particle_edit_list_names(const GessoNode *node, const GessoProperty *property);

/* Gives a new id to each node that has the id of an earlier one, as one copied in a text editor does. */
void gesso_particle_edit_part_twins(GessoPropertyDocument *document);
