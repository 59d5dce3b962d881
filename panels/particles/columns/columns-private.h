/* What the parts of the columns share. */
#pragma once

#include "panels/particles/columns/board.h"
#include "panels/particles/columns/columns.h"

struct _GessoEmitterColumns {
    AdwBin parent;
    GessoPage *page; /* Weak. */
    GSimpleActionGroup *actions;
    GessoParticleSelection *selection;
    GessoPropertyDocument *document;
    GessoBoard *board;
    GtkWidget *add_emitter, *end_solo, *empty;
    GessoNodeId anchor; /* Where a selection with Shift starts. */
};

/* choosing.c */
void gesso_columns_select(GessoEmitterColumns *columns, GessoCell cell); /* Nothing, if it holds no node's card. */
void gesso_columns_select_up_to(GessoEmitterColumns *columns, GessoCell cell);
void gesso_columns_select_all(GessoEmitterColumns *columns);
void gesso_columns_select_paths(GessoEmitterColumns *columns, const char *paths);
GArray *gesso_columns_list_selected(GessoEmitterColumns *columns); /* GessoNodeId, in the file's order. */
GArray *gesso_columns_list_selected_like(GessoEmitterColumns *columns, GessoCell cell); /* Emitters, or modules. */
const GessoNode *gesso_columns_get_emitter(GessoEmitterColumns *columns); /* Of the active node, or NULL. */

/* operations.c. What they make or move is selected afterwards, and a refusal is announced. */
void gesso_columns_report(GessoEmitterColumns *columns, const GessoDiagnostics *problems);
void gesso_columns_add_emitter(GessoEmitterColumns *columns);
void gesso_columns_add_preset(GessoEmitterColumns *columns, const char *preset); /* "" for a plain emitter. */
void gesso_columns_add_module(GessoEmitterColumns *columns, const char *type);
void gesso_columns_duplicate(GessoEmitterColumns *columns);
void gesso_columns_delete(GessoEmitterColumns *columns);
void gesso_columns_cut(GessoEmitterColumns *columns);
void gesso_columns_copy(GessoEmitterColumns *columns);
void gesso_columns_paste(GessoEmitterColumns *columns);
void gesso_columns_place(GessoEmitterColumns *columns, const GArray *ids, GessoCell gap, bool copy);
void gesso_columns_move(GessoEmitterColumns *columns, const char *direction); /* "up", "down", "left" or "right". */
void gesso_columns_toggle(GessoEmitterColumns *columns);
void gesso_columns_solo(GessoEmitterColumns *columns, GessoNodeId emitter, bool beside_others);
void gesso_columns_end_solo(GessoEmitterColumns *columns);
bool gesso_columns_have_solo(GessoEmitterColumns *columns);
void gesso_columns_edit_curves(GessoEmitterColumns *columns);
bool gesso_columns_use_file(GessoEmitterColumns *columns, GessoNodeId node, const char *path);

/* actions.c */
void gesso_columns_add_actions(GessoEmitterColumns *columns);
void gesso_columns_update_actions(GessoEmitterColumns *columns);
void gesso_columns_show_menu(GessoEmitterColumns *columns, double x, double y); /* At a point of the board. */
void gesso_columns_choose_module(GessoEmitterColumns *columns);

void gesso_columns_rename(GessoEmitterColumns *columns);
const char *gesso_columns_get_key(const char *action); /* Its shortcut as GTK writes it, or NULL. */
void gesso_columns_add_keys(GessoEmitterColumns *columns);
void gesso_columns_add_pointer(GessoEmitterColumns *columns);
