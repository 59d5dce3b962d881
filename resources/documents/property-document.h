/* A document that is a tree of nodes, saved as XML. A node pointer is good until the next edit. */
#pragma once

#include "resources/core/node.h"
#include "resources/documents/document.h"

#define GESSO_TYPE_PROPERTY_DOCUMENT (gesso_property_document_get_type())
G_DECLARE_FINAL_TYPE(GessoPropertyDocument, gesso_property_document, GESSO, PROPERTY_DOCUMENT, GessoDocument)

/* `schemas` is static and ends with NULL. It tells which attributes are paths. */
GessoPropertyDocument *gesso_property_document_open(const char *path, const GessoSchema *const *schemas,
                                                    GessoDiagnostics *problems);
GessoPropertyDocument *gesso_property_document_new_untitled(const char *path, const GessoSchema *const *schemas,
                                                            GessoNode *root); /* Takes `root`. */
void gesso_property_document_set_schemas(GessoPropertyDocument *document, const GessoSchema *const *schemas);
const GessoSchema *const *gesso_property_document_get_schemas(GessoPropertyDocument *document);

/* Keeps the files that belong to a document with it. */
typedef struct {
    /* Just before `root`, which has been at `old_path`, is written to `path`. False, with an error, stops that. */
    bool (*before_saving)(const GessoNode *root, const char *old_path, const char *path, GessoDiagnostics *problems);
    void (*after_saving)(const char *path);
} GessoBelongings;

void gesso_property_document_set_belongings(GessoPropertyDocument *document, const GessoBelongings *belongings);

const GessoNode *gesso_property_document_get_root(GessoPropertyDocument *document);

/* The four edits. A NULL value removes the attribute; insert takes `child`; an index of -1 means the end.
 * The index of a move is the one that the node has afterwards. */
void gesso_property_document_set(GessoPropertyDocument *document, const GessoNode *node, const char *attribute,
                                 const char *value);
void gesso_property_document_insert(GessoPropertyDocument *document, const GessoNode *parent, int index,
                                    GessoNode *child);
void gesso_property_document_remove(GessoPropertyDocument *document, const GessoNode *node);
void gesso_property_document_move(GessoPropertyDocument *document, const GessoNode *node, const GessoNode *parent,
                                  int index);

/* Rewrites every path in the tree, as stored in `old_path`, to hold in `new_path`. */
void gesso_node_rebase(GessoNode *root, const GessoSchema *const *schemas, const char *old_path, const char *new_path);
