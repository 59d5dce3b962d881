/* Which parts of a model the user has picked, and which are out of sight. Needs no window. */
#pragma once

#include "resources/formats/model.h"

typedef struct {
    GessoModel *model;     /* Owned; may be NULL. */
    bool *picked, *hidden; /* For each part. */
    int node;              /* The one that was picked, or -1. */
    bool is_by_part;       /* That node only holds the part that was picked. */
    bool isolates;         /* While something is picked, nothing else is seen. */
} GessoModelChoice;        /* Starts as all zero. */

/* After a reload, what was picked or hidden stays so, by its name. */
void gesso_model_choice_set_model(GessoModelChoice *choice, GessoModel *model, bool is_reload);
void gesso_model_choice_clear(GessoModelChoice *choice);

void gesso_model_choice_pick_nothing(GessoModelChoice *choice);
void gesso_model_choice_pick_chunks(GessoModelChoice *choice, const bool *chunks); /* One for each chunk. */
void gesso_model_choice_pick_chunk(GessoModelChoice *choice, int chunk);
void gesso_model_choice_pick_node(GessoModelChoice *choice, int node); /* With all the parts below it. */
void gesso_model_choice_toggle_part(GessoModelChoice *choice, int part);
void gesso_model_choice_hide_picked(GessoModelChoice *choice);
void gesso_model_choice_show_all(GessoModelChoice *choice);

bool gesso_model_choice_has_picked(const GessoModelChoice *choice);
guint gesso_model_choice_count_unseen(const GessoModelChoice *choice);
GArray *gesso_model_choice_list_chunks(const GessoModelChoice *choice); /* int, rising: those with a picked part. */

/* For each part, whether it is out of sight. A part that is picked never is. Free with g_free. */
bool *gesso_model_choice_list_unseen(const GessoModelChoice *choice);
