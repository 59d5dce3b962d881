/* What the files of this folder share. */
#pragma once

#include "runtime/particles/editing/edits.h"

/* ---- references.c */

/* One attribute that a schema describes. */
typedef struct {
    const GessoNode *node;
    const GessoProperty *property;
    const char *value;
} GessoUse;

GArray *gesso_uses_list(const GessoNode *node); /* GessoUse, in and under it. */
bool gesso_use_refers_to(const GessoUse *use, const char *kind);
bool gesso_use_is_of_parameter(const GessoUse *use, const char *name);

/* `wish`, or that with a number, so that it is none of `taken`. */
char *gesso_name_make_unique(const char *wish, const char *const *taken);
char **gesso_children_list_names(const GessoNode *parent, const char *type);
int gesso_parameter_count_numbers(const GessoNode *parameter);

/* ---- placing.c */

/* The ids of a node's children before an edit. */
typedef struct {
    GPtrArray *nodes;
    GessoNodeId *ids;
} GessoIdNote;

GessoIdNote gesso_id_note_take(const GessoNode *parent);
/* Writes down those that the edit changed, and frees the note. */
void gesso_id_note_restore(GessoIdNote *note, GessoPropertyDocument *document);

/* Whether `parent` can take `count` more nodes of that type. */
bool gesso_particle_node_can_hold(GessoPropertyDocument *document, const GessoNode *parent, const char *type,
                                  guint count, GessoDiagnostics *problems);

/* Takes `node`, and gives it a new id, which it returns. */
GessoNodeId gesso_particle_node_place(GessoPropertyDocument *document, const GessoNode *parent, const GessoNode *before,
                                      GessoNode *node);
GessoPlace gesso_particle_node_get_place(GessoPropertyDocument *document, const GessoNode *node);
