/* The inside of a list of lines. Private to line-list.c and line-input.c. */
#pragma once

#include "panels/charter/lists/line-list.h"

struct _GessoLineList {
    GtkWidget parent;
    const GessoLineSource *source;
    gpointer data;
    GtkAdjustment *across, *down;
    GPtrArray *lines; /* The first shows the topmost line in sight. */
    int count, cursor, hovered;
    int unrevealed; /* A line to scroll to once the list has a height, or -1. */

    GtkWidget *entry; /* While a line is renamed. */
    int renamed, entry_start;

    int pressed;       /* The line that the button went down on, or -1. */
    bool choice_waits; /* It was selected already, and may be about to be dragged. */
    bool is_dragging;
    double drag_y;
    guint scroller; /* The tick callback of a drag. */
    int target;
    GessoLanding landing;
};

GessoLineContent gesso_line_list_peek(GessoLineList *list, int index); /* Without its strings. */
int gesso_line_list_find(GessoLineList *list, double y);               /* -1 for none. */
void gesso_line_list_add_input(GessoLineList *list);
