/* The words that could finish what is being typed at one place in a text. */
#pragma once

#include "panels/shader/source/language/outline.h"

typedef struct {
    const char *word;   /* What goes in. The cursor belongs inside a closing "[]". */
    const char *detail; /* A few words to show beside it. */
    const char *help;   /* May be NULL. A symbol's comes from gesso_outline_describe. */
    const GessoOutline *outline;
    const GessoSymbol *symbol; /* May be NULL. */
    bool is_snippet;           /* `word` names a snippet to insert instead. */
    int rank;                  /* Private. */
} GessoProposal;

typedef struct {
    GArray *items;  /* Of GessoProposal, best first. */
    int typed;      /* How many characters before the cursor a proposal replaces. */
    bool finished;  /* They are a whole word as they stand. */
    bool confident; /* They can hardly be meant as anything but the start of the first proposal. */
    GStringChunk *strings;
} GessoProposals;

/* `outlines` holds the edited file's, then its includes', and must outlast the result; `cursor` counts bytes. Unless
 * the user `asked`, there are proposals only where they will not be in the way. */
GessoProposals *gesso_proposals_new(const GPtrArray *outlines, size_t cursor, bool asked);
void gesso_proposals_free(GessoProposals *proposals);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoProposals, gesso_proposals_free)
