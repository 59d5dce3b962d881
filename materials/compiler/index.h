/* Which top-level declarations give which names, and so which ones a piece of code needs. */
#pragma once

#include "materials/syntax/syntax.h"

typedef struct {
    const GessoSyntax *syntax;
    const GessoToken *tokens;
    const GessoDeclaration *declarations;
    size_t declaration_count;
    GHashTable *names; /* A name to a GArray of the guint indices of its declarations. */
} GessoSyntaxIndex;

GessoSyntaxIndex *gesso_syntax_index_new(const GessoSyntax *syntax); /* Borrows `syntax`. */
void gesso_syntax_index_free(GessoSyntaxIndex *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoSyntaxIndex, gesso_syntax_index_free)

/* The declaration of that kind and name, `skip` of them passed over; or NULL. */
const GessoDeclaration *gesso_syntax_index_find(const GessoSyntaxIndex *index, const char *name,
                                                GessoDeclarationKind kind, guint skip);

/* Sets `reached`, which has a flag for each declaration, for all that the roots need, themselves included. */
void gesso_syntax_index_reach(const GessoSyntaxIndex *index, const GessoDeclaration *root, bool *reached);
void gesso_syntax_index_reach_from_tokens(const GessoSyntaxIndex *index, GessoSpan span, bool *reached);

/* A variable of one of these names must not hide the function from gesso.fxh, which has not always called it. */
#define GESSO_GUARDED_INTRINSICS "floor transpose"

/* What goes before a name in a stage's text: "", unless it is one of those, or only later shader models made a keyword
 * of it. */
const char *gesso_name_get_escape(const char *name);

bool gesso_token_is(const GessoToken *token, const char *text);
bool gesso_word_is_among(const char *word, const char *words); /* `words` are split by spaces. */
