/* The tree that an XML source becomes. It keeps comments, and elements and attributes that no schema knows. */
#pragma once

#include "resources/core/schema.h"

typedef enum {
    GESSO_NODE_ELEMENT,
    GESSO_NODE_COMMENT,
    GESSO_NODE_TEXT,
    GESSO_NODE_INSTRUCTION, /* <?...?> */
} GessoNodeKind;

typedef struct {
    char *name;
    char *value;
} GessoAttribute;

typedef struct GessoNode GessoNode;
struct GessoNode {
    GessoNodeKind kind;
    char *type;          /* An element's name. */
    char *text;          /* The content of any other kind. */
    GArray *attributes;  /* GessoAttribute, in the file's order. */
    GPtrArray *children; /* GessoNode, owned. */
    GessoNode *parent;
    int line;                       /* In the file it was read from, or 0. */
    bool blank_before;              /* The user left an empty line above it. */
    GPtrArray *prologue, *epilogue; /* On a root: the comments and instructions around it, or NULL. */
};

GessoNode *gesso_node_new(const char *type);
GessoNode *gesso_node_new_text(GessoNodeKind kind, const char *text);
GessoNode *gesso_node_copy(const GessoNode *node);
void gesso_node_free(GessoNode *node);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoNode, gesso_node_free)

bool gesso_node_is(const GessoNode *node, const char *type);
const char *gesso_node_get(const GessoNode *node, const char *attribute);       /* NULL if absent. */
void gesso_node_set(GessoNode *node, const char *attribute, const char *value); /* NULL removes it. */

void gesso_node_insert(GessoNode *parent, int index, GessoNode *child); /* Takes `child`; -1 appends. */
GessoNode *gesso_node_steal(GessoNode *parent, guint index);

/* The last child of that type whose `name` attribute is `name`, or NULL. */
GessoNode *gesso_node_find(const GessoNode *parent, const char *type, const char *name);
