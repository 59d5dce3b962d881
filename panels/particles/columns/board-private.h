/* What a board's state and its layout share. */
#pragma once

#include "panels/particles/columns/board.h"

struct _GessoBoard {
    GtkWidget parent;
    GessoParticleSelection *selection;
    GPtrArray *columns; /* Each is a GPtrArray of cards, by row. */
    GtkAdjustment *adjustments[2];
    GessoBoardDrag drag;
    GtkWidget *cover;
    GessoNodeId covered, to_reveal;
};

int gesso_board_count_rows(GessoBoard *board, int column); /* 0 if there is no such column. */
void gesso_board_allocate(GtkWidget *widget, int width, int height, int baseline);
void gesso_board_paint(GtkWidget *widget, GtkSnapshot *snapshot);
