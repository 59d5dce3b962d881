/* The lines of the outliner: a level's tree, as far as it is unfolded or a search finds it. It has no widgets. */
#pragma once

#include "runtime/level/level.h"

typedef struct {
    guint index; /* Of its entity in the level. */
    int depth;
    bool has_children, is_open;
    bool is_found; /* Else it is only there for what it holds. */
} GessoTreeRow;

typedef struct {
    GessoLevel *level;
    GArray *rows;
    GHashTable *open; /* The ids of unfolded entities, as texts. */
    char **words;     /* Of the search. */
} GessoEntityTree;

GessoEntityTree *gesso_entity_tree_new(void);
void gesso_entity_tree_free(GessoEntityTree *outline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoEntityTree, gesso_entity_tree_free)

/* The rows follow a change of folds or of the search at the next build. */
void gesso_entity_tree_set_open(GessoEntityTree *outline, GessoNodeId id, bool open);
bool gesso_entity_tree_open_up_to(GessoEntityTree *outline,
                                  const GessoEntity *entity); /* Whether anything was folded. */
void gesso_entity_tree_set_search(GessoEntityTree *outline, const char *text);
void gesso_entity_tree_build(GessoEntityTree *outline, GessoLevel *level);

#define gesso_entity_tree_get_row(outline, row) (&g_array_index((outline)->rows, GessoTreeRow, row))
const GessoEntity *gesso_entity_tree_get_entity(const GessoEntityTree *outline, int row);
int gesso_entity_tree_find_row(const GessoEntityTree *outline, GessoNodeId id); /* -1 if it has none. */
