/* Ready-made code, fitted to a file: where it belongs, with names that are free and indentation that matches. */
#pragma once

#include "panels/shader/source/language/outline.h"
#include "panels/shader/source/language/vocabulary.h"

extern const GessoTerm gesso_snippet_kinds[];

typedef struct {
    int start, end; /* Characters into the snippet's text. */
} GessoSnippetStop;

typedef struct {
    int offset; /* Characters into the file. */
    GString *text;
    GArray *stops; /* What the user will want to type over, the name first. Never empty. */
} GessoSnippet;

/* NULL if `kind` is not in the list above. `outlines` holds the edited file's, then its includes'; `indent` is one
 * level of indentation. */
GessoSnippet *gesso_snippet_new(const char *kind, const GPtrArray *outlines, const char *indent);
void gesso_snippet_free(GessoSnippet *snippet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoSnippet, gesso_snippet_free)
