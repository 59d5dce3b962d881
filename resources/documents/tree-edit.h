/* The content of a property document, and the edits of it. Private to this folder. */
#pragma once

#include "resources/documents/kind.h"
#include "resources/xml/xml.h"

typedef struct {
    GessoNode *root;
    GessoXmlLayout *layout; /* NULL if it was not read from text. */
    GString *text;          /* NULL until it is asked for. */
    GessoDigest digest;     /* Zeros likewise. */
} GessoTree;

GessoTree *gesso_tree_new(GessoNode *root, GessoXmlLayout *layout); /* Takes both. */
void gesso_tree_forget_text(GessoTree *tree);

typedef struct GessoTreeEdit GessoTreeEdit;

/* Each is made just before it is applied. Nodes are those of the tree to edit, but for `child`, which is taken. */
GessoTreeEdit *gesso_tree_edit_new_set(const GessoNode *node, const char *attribute, const char *value);
GessoTreeEdit *gesso_tree_edit_new_insert(const GessoNode *parent, guint index, GessoNode *child);
GessoTreeEdit *gesso_tree_edit_new_remove(const GessoNode *node);
GessoTreeEdit *gesso_tree_edit_new_move(const GessoNode *node, const GessoNode *parent, guint index);

/* The members of a GessoDocumentKind whose content is a GessoTree. */
gpointer gesso_tree_parse(const char *text, const char *file, GessoDiagnostics *problems);
gpointer gesso_tree_copy(gpointer content);
void gesso_tree_free(gpointer content);
const GString *gesso_tree_get_text(gpointer content);
GessoDigest gesso_tree_get_digest(gpointer content);
void gesso_tree_apply(gpointer content, gpointer data);
void gesso_tree_edit_free(gpointer data);
void gesso_tree_list_edits(gpointer from, gpointer to, GPtrArray *edits);
bool gesso_tree_edits_cover(gpointer *earlier, guint count, gpointer data);
