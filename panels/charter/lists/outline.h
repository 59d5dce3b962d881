/* The lines of the outliner: a level's tree, as far as it is unfolded or a search finds it. It has no widgets. */
#pragma once

#include "runtime/level/level.h"

typedef struct {
    guint index; /* Of its entity in the level. */
    int depth;
    bool has_children, is_open;
    bool is_found; /* Else it is only there for what it holds. */
} GessoOutlineRow;

typedef struct {
    GessoLevel *level;
    GArray *rows;
    GHashTable *open; /* The ids of unfolded entities, as texts. */
    char **words;     /* Of the search. */
} GessoOutline;

GessoOutline *gesso_outline_new(void);
void gesso_outline_free(GessoOutline *outline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoOutline, gesso_outline_free)

/* The rows follow a change of folds or of the search at the next build. */
void gesso_outline_set_open(GessoOutline *outline, GessoNodeId id, bool open);
bool gesso_outline_open_up_to(GessoOutline *outline, const GessoEntity *entity); /* Whether anything was folded. */
void gesso_outline_set_search(GessoOutline *outline, const char *text);
void gesso_outline_build(GessoOutline *outline, GessoLevel *level);

#define gesso_outline_get_row(outline, row) (&g_array_index((outline)->rows, GessoOutlineRow, row))
const GessoEntity *gesso_outline_get_entity(const GessoOutline *outline, int row);
int gesso_outline_find_row(const GessoOutline *outline, GessoNodeId id); /* -1 if it has none. */
