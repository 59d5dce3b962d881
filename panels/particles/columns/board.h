/* Lays out the cards of a document in columns and keeps them up to date. It scrolls both ways, with the headers staying
 * at the top, and draws only what is in view. Points are in its own coordinates.
 *
 * Signals:
 *   shown-changed ()  other columns may be in view
 */
#pragma once

#include "panels/particles/columns/card.h"
#include "panels/particles/session/selection.h"

/* Row 0 is the header, and the last row is the one that adds a module. */
typedef struct {
    int column, row;
} GessoCell;

#define GESSO_NO_CELL ((GessoCell){-1, -1})

#define GESSO_TYPE_BOARD (gesso_board_get_type())
G_DECLARE_FINAL_TYPE(GessoBoard, gesso_board, GESSO, BOARD, GtkWidget)

GessoBoard *gesso_board_new(GessoParticleSelection *selection);
GessoParticleSelection *gesso_board_get_selection(GessoBoard *board);

int gesso_board_count_columns(GessoBoard *board);
int gesso_board_count_modules(GessoBoard *board, int column);
GessoCard *gesso_board_get_card(GessoBoard *board, GessoCell cell); /* NULL if there is none. */
GessoCell gesso_board_find(GessoBoard *board, GessoNodeId id);      /* GESSO_NO_CELL if it has no card. */
bool gesso_board_next(GessoBoard *board, GessoCell *cell);          /* Walks all cards, starting from GESSO_NO_CELL. */
GessoCell gesso_board_find_active(GessoBoard *board);
bool gesso_board_shows_column(GessoBoard *board, int column);

GessoCell gesso_board_pick(GessoBoard *board, double x, double y); /* It need not hold a card. */
graphene_rect_t gesso_board_locate(GessoBoard *board, GessoCell cell);
void gesso_board_reveal(GessoBoard *board, GessoCell cell);
void gesso_board_take_focus(GessoBoard *board); /* To the card of the active node. */

/* Where something dragged would go. It names the card that it would stand before, or the cell after the last. */
GessoCell gesso_board_pick_gap(GessoBoard *board, GessoCardKind kind, double x, double y);

typedef struct {
    GessoNodeId id; /* Of the card under the pointer; empty when nothing is dragged. */
    graphene_point_t corner;
    GessoCell gap;
    guint count;
    bool copying;
} GessoBoardDrag;

void gesso_board_show_drag(GessoBoard *board, const GessoBoardDrag *drag);

/* Lays `entry` over the name of that emitter, in place of any other; NULL takes it away. */
void gesso_board_cover_name(GessoBoard *board, GessoNodeId emitter, GtkWidget *entry);
