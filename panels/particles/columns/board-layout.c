/* Where a board's cards lie, and how it is drawn. */
#include "panels/particles/columns/board-private.h"

#include <math.h>

#define GAP 4
#define COLUMN_PITCH (GESSO_CARD_WIDTH + GAP)
#define ROW_PITCH (GESSO_MODULE_HEIGHT + 1)
#define STACK_TOP (GAP + GESSO_HEADER_HEIGHT + 2)
#define ADDER_HEIGHT 24
#define MARK_THICKNESS 3

/* Geometry */

static int get_scroll(GessoBoard *board, GtkOrientation orientation)
{
    return (int)gtk_adjustment_get_value(board->adjustments[orientation]);
}

graphene_rect_t gesso_board_locate(GessoBoard *board, GessoCell cell)
{
    const int left = GAP + cell.column * COLUMN_PITCH - get_scroll(board, GTK_ORIENTATION_HORIZONTAL);
    const int top = STACK_TOP + (cell.row - 1) * ROW_PITCH - get_scroll(board, GTK_ORIENTATION_VERTICAL);
    const bool is_adder = cell.row == gesso_board_count_rows(board, cell.column) - 1;
    if (cell.row == 0)
        return GRAPHENE_RECT_INIT(left, GAP, GESSO_CARD_WIDTH, GESSO_HEADER_HEIGHT);
    return GRAPHENE_RECT_INIT(left, top, GESSO_CARD_WIDTH, is_adder ? ADDER_HEIGHT : GESSO_MODULE_HEIGHT);
}

bool gesso_board_shows_column(GessoBoard *board, int column)
{
    const float left = gesso_board_locate(board, (GessoCell){column, 0}).origin.x;
    return left > -COLUMN_PITCH && left < (float)gtk_widget_get_width(GTK_WIDGET(board));
}

GessoCell gesso_board_pick(GessoBoard *board, double x, double y)
{
    const double across = (x + get_scroll(board, GTK_ORIENTATION_HORIZONTAL) - GAP / 2.0) / COLUMN_PITCH;
    const double down = (y + get_scroll(board, GTK_ORIENTATION_VERTICAL) - STACK_TOP) / ROW_PITCH;
    return (GessoCell){MAX((int)floor(across), 0), y < STACK_TOP ? 0 : 1 + (int)floor(down)};
}

GessoCell gesso_board_pick_gap(GessoBoard *board, GessoCardKind kind, double x, double y)
{
    const int columns = gesso_board_count_columns(board);
    if (kind == GESSO_CARD_EMITTER)
        return (GessoCell){MIN(gesso_board_pick(board, x + COLUMN_PITCH / 2.0, 0).column, columns), 0};
    const GessoCell cell = gesso_board_pick(board, x, MAX(y, STACK_TOP) + ROW_PITCH / 2.0);
    const int column = MIN(cell.column, columns - 1);
    return (GessoCell){column, MIN(cell.row, gesso_board_count_modules(board, column) + 1)};
}

static void scroll_to(GessoBoard *board, GessoCell cell)
{
    const int left = cell.column * COLUMN_PITCH;
    const int top = (cell.row - 1) * ROW_PITCH;
    gtk_adjustment_clamp_page(board->adjustments[GTK_ORIENTATION_HORIZONTAL], left, left + COLUMN_PITCH + GAP);
    if (cell.row > 0)
        gtk_adjustment_clamp_page(board->adjustments[GTK_ORIENTATION_VERTICAL], top, top + STACK_TOP + ROW_PITCH);
}

/* A new card may lie beyond the adjustments until the next layout. */
void gesso_board_reveal(GessoBoard *board, GessoCell cell)
{
    GessoCard *card = gesso_board_get_card(board, cell);
    if (!card)
        return;
    board->to_reveal = gesso_card_get_id(card);
    gtk_widget_queue_allocate(GTK_WIDGET(board));
}

static void configure(GtkAdjustment *adjustment, int content, int page, int step)
{
    const double upper = MAX(content, page);
    gtk_adjustment_configure(adjustment, MIN(gtk_adjustment_get_value(adjustment), upper - page), 0, upper, step,
                             page * 0.9, page);
}

static void place(GtkWidget *child, graphene_rect_t area)
{
    GtkRequisition least;
    gtk_widget_get_preferred_size(child, &least, NULL);
    const GtkAllocation allocation = {(int)area.origin.x, (int)area.origin.y, MAX((int)area.size.width, least.width),
                                      MAX((int)area.size.height, least.height)};
    gtk_widget_size_allocate(child, &allocation, -1);
}

static void update_adjustments(GessoBoard *board, int width, int height)
{
    int tallest = 0;
    for (int column = 0; column < gesso_board_count_columns(board); column++)
        tallest = MAX(tallest, gesso_board_count_modules(board, column));
    for (int i = 0; i < 2; i++)
        g_signal_handlers_block_by_func(board->adjustments[i], gtk_widget_queue_allocate, board);
    configure(board->adjustments[GTK_ORIENTATION_HORIZONTAL], GAP + gesso_board_count_columns(board) * COLUMN_PITCH,
              width, COLUMN_PITCH);
    configure(board->adjustments[GTK_ORIENTATION_VERTICAL], STACK_TOP + tallest * ROW_PITCH + ADDER_HEIGHT + GAP,
              height, ROW_PITCH);
    const GessoCell wanted = *board->to_reveal.text ? gesso_board_find(board, board->to_reveal) : GESSO_NO_CELL;
    if (wanted.column >= 0)
        scroll_to(board, wanted);
    for (int i = 0; i < 2; i++)
        g_signal_handlers_unblock_by_func(board->adjustments[i], gtk_widget_queue_allocate, board);
}

void gesso_board_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    GessoBoard *board = GESSO_BOARD(widget);
    update_adjustments(board, width, height);
    for (GessoCell cell = GESSO_NO_CELL; gesso_board_next(board, &cell);)
        place(GTK_WIDGET(gesso_board_get_card(board, cell)), gesso_board_locate(board, cell));
    if (board->cover) {
        const graphene_rect_t header = gesso_board_locate(board, gesso_board_find(board, board->covered));
        place(board->cover, GRAPHENE_RECT_INIT(header.origin.x + 2, GAP + 2, GESSO_CARD_WIDTH - 4, 0));
    }
    g_signal_emit_by_name(board, "shown-changed");
}

/* Drawing */

static GdkRGBA look_up(GessoBoard *board, const char *name, float opacity)
{
    GdkRGBA colour = {0};
    gtk_style_context_lookup_color(gtk_widget_get_style_context(GTK_WIDGET(board)), name, &colour);
    colour.alpha *= opacity;
    return colour;
}

static void draw_stack(GessoBoard *board, GtkSnapshot *snapshot, int column, const graphene_rect_t *view)
{
    const GdkRGBA lane = look_up(board, "view_fg_color", 0.03F);
    const float left = gesso_board_locate(board, (GessoCell){column, 0}).origin.x;
    gtk_snapshot_append_color(snapshot, &lane,
                              &GRAPHENE_RECT_INIT(left, STACK_TOP, GESSO_CARD_WIDTH, view->size.height));
    for (GessoCell cell = {column, 1}; cell.row < gesso_board_count_rows(board, column); cell.row++) {
        const graphene_rect_t area = gesso_board_locate(board, cell);
        if (graphene_rect_intersection(&area, view, NULL))
            gtk_widget_snapshot_child(GTK_WIDGET(board), GTK_WIDGET(gesso_board_get_card(board, cell)), snapshot);
    }
}

static void draw_gap(GessoBoard *board, GtkSnapshot *snapshot)
{
    const GdkRGBA colour = look_up(board, "accent_color", 1);
    const graphene_point_t corner = gesso_board_locate(board, board->drag.gap).origin;
    const float height = (float)gtk_widget_get_height(GTK_WIDGET(board));
    const graphene_rect_t upright = GRAPHENE_RECT_INIT(corner.x - GAP, 0, GAP, height);
    const graphene_rect_t level =
        GRAPHENE_RECT_INIT(corner.x - 2, MAX(corner.y, STACK_TOP) - 2, GESSO_CARD_WIDTH + 4, MARK_THICKNESS);
    gtk_snapshot_append_color(snapshot, &colour, board->drag.gap.row == 0 ? &upright : &level);
}

static void draw_badge(GessoBoard *board, GtkSnapshot *snapshot)
{
    g_autofree char *text = g_strdup_printf(" %s%u ", board->drag.copying ? "+" : "", board->drag.count);
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(board), text);
    int width = 0;
    int height = 0;
    pango_layout_get_pixel_size(layout, &width, &height);
    const GdkRGBA behind = look_up(board, "accent_bg_color", 1);
    const GdkRGBA ink = look_up(board, "accent_fg_color", 1);
    gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT(GESSO_CARD_WIDTH - width, 0));
    gtk_snapshot_append_color(snapshot, &behind, &GRAPHENE_RECT_INIT(0, 0, width, height));
    gtk_snapshot_append_layout(snapshot, layout, &ink);
}

static void draw_drag(GessoBoard *board, GtkSnapshot *snapshot)
{
    GessoCard *card = gesso_board_get_card(board, gesso_board_find(board, board->drag.id));
    if (!card)
        return;
    gtk_snapshot_push_opacity(snapshot, 0.85);
    gtk_snapshot_save(snapshot);
    const int right = gtk_widget_get_width(GTK_WIDGET(board)) - GESSO_CARD_WIDTH;
    const int bottom = gtk_widget_get_height(GTK_WIDGET(board)) - gtk_widget_get_height(GTK_WIDGET(card));
    const graphene_point_t corner = {CLAMP(board->drag.corner.x, 0, right), CLAMP(board->drag.corner.y, 0, bottom)};
    gtk_snapshot_translate(snapshot, &corner);
    gesso_card_paint_lifted(card, snapshot);
    if (board->drag.copying || board->drag.count > 1)
        draw_badge(board, snapshot);
    gtk_snapshot_restore(snapshot);
    gtk_snapshot_pop(snapshot);
    draw_gap(board, snapshot);
}

void gesso_board_paint(GtkWidget *widget, GtkSnapshot *snapshot)
{
    GessoBoard *board = GESSO_BOARD(widget);
    const graphene_rect_t stacks = GRAPHENE_RECT_INIT(0, STACK_TOP, gtk_widget_get_width(widget),
                                                      MAX(gtk_widget_get_height(widget) - STACK_TOP, 0));
    /* Not sooner, as a scrolled window tries one layout without its bars first. */
    board->to_reveal = (GessoNodeId){0};
    for (int column = 0; column < gesso_board_count_columns(board); column++) {
        if (!gesso_board_shows_column(board, column))
            continue;
        gtk_snapshot_push_clip(snapshot, &stacks);
        draw_stack(board, snapshot, column, &stacks);
        gtk_snapshot_pop(snapshot);
        gtk_widget_snapshot_child(widget, GTK_WIDGET(gesso_board_get_card(board, (GessoCell){column, 0})), snapshot);
    }
    if (board->cover)
        gtk_widget_snapshot_child(widget, board->cover, snapshot);
    if (*board->drag.id.text)
        draw_drag(board, snapshot);
}

void gesso_board_show_drag(GessoBoard *board, const GessoBoardDrag *drag)
{
    board->drag = *drag;
    gtk_widget_queue_draw(GTK_WIDGET(board));
}
