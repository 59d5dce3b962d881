/* The inside of a layout. Private to this folder. */
#pragma once

#include "resources/xml/markup.h"

/* How one node was typed. */
typedef struct GessoSpelling GessoSpelling;
struct GessoSpelling {
    const GessoNode *node; /* As it was read. */
    GessoMarkup markup;
    const GessoSpelling *before; /* Of the sibling before it. */
};

struct GessoXmlLayout {
    char *text;
    GessoNode *root;
    GHashTable *spellings; /* From a key to a GPtrArray of GessoSpelling, in the file's order. */
    char *indent;          /* Of one level. */
};

/* What a node is known by, so that it is found again when its values or its place among its siblings change. */
char *gesso_spelling_make_key(const GessoNode *node, int depth);
