/* Find and replace, above a code view. It searches only while it is open. */
#pragma once

#include "panels/widgets/code/code-view.h"

#define GESSO_TYPE_SEARCH_BAR (gesso_search_bar_get_type())
G_DECLARE_FINAL_TYPE(GessoSearchBar, gesso_search_bar, GESSO, SEARCH_BAR, GtkBox)

GtkWidget *gesso_search_bar_new(GessoCodeView *view); /* Closed. */

/* Takes the focus, and the view's selection as what to find. A read-only view gets no replacing. */
void gesso_search_bar_open(GessoSearchBar *bar, bool replacing);

/* Selects the next or previous match, going round the ends. Opens the bar if need be. */
void gesso_search_bar_step(GessoSearchBar *bar, bool forward);
