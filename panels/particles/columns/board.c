#include "panels/particles/columns/board.h"

#include "panels/widgets/controls.h"
#include "runtime/particles/system.h"

#include <math.h>

#define GAP 4
#define COLUMN_PITCH (GESSO_CARD_WIDTH + GAP)
#define ROW_PITCH (GESSO_MODULE_HEIGHT + 1)
#define STACK_TOP (GAP + GESSO_HEADER_HEIGHT + 2)
#define ADDER_HEIGHT 24
#define MARK_THICKNESS 3

struct _GessoBoard {
    GtkWidget parent;
    GessoParticleSelection *selection;
    GPtrArray *columns; /* Each is a GPtrArray of cards, by row. */
    GtkAdjustment *adjustments[2];
    GessoBoardDrag drag;
    GtkWidget *cover;
    GessoNodeId covered, to_reveal;
};

enum { PROP_HADJUSTMENT = 1, PROP_VADJUSTMENT, PROP_HSCROLL_POLICY, PROP_VSCROLL_POLICY };

G_DEFINE_FINAL_TYPE_WITH_CODE(GessoBoard, gesso_board, GTK_TYPE_WIDGET,
                              G_IMPLEMENT_INTERFACE(GTK_TYPE_SCROLLABLE, NULL))

GessoParticleSelection *gesso_board_get_selection(GessoBoard *board)
{
    return board->selection;
}

/* Cells */

int gesso_board_count_columns(GessoBoard *board)
{
    return (int)board->columns->len;
}

static int count_rows(GessoBoard *board, int column)
{
    const bool exists = column >= 0 && column < gesso_board_count_columns(board);
    return exists ? (int)((const GPtrArray *)board->columns->pdata[column])->len : 0;
}

int gesso_board_count_modules(GessoBoard *board, int column)
{
    return MAX(count_rows(board, column) - 2, 0);
}

GessoCard *gesso_board_get_card(GessoBoard *board, GessoCell cell)
{
    if (cell.row < 0 || cell.row >= count_rows(board, cell.column))
        return NULL;
    return ((const GPtrArray *)board->columns->pdata[cell.column])->pdata[cell.row];
}

bool gesso_board_next(GessoBoard *board, GessoCell *cell)
{
    if (++cell->row >= count_rows(board, cell->column))
        *cell = (GessoCell){cell->column + 1, 0};
    return cell->column < gesso_board_count_columns(board);
}

GessoCell gesso_board_find(GessoBoard *board, GessoNodeId id)
{
    for (GessoCell cell = GESSO_NO_CELL; gesso_board_next(board, &cell);)
        if (gesso_node_id_equal(gesso_card_get_id(gesso_board_get_card(board, cell)), id))
            return cell;
    return GESSO_NO_CELL;
}

GessoCell gesso_board_find_active(GessoBoard *board)
{
    return gesso_board_find(board, gesso_node_get_id(gesso_particle_selection_get_active(board->selection)));
}

/* Geometry */

static int get_scroll(GessoBoard *board, GtkOrientation orientation)
{
    return (int)gtk_adjustment_get_value(board->adjustments[orientation]);
}

graphene_rect_t gesso_board_locate(GessoBoard *board, GessoCell cell)
{
    const int left = GAP + cell.column * COLUMN_PITCH - get_scroll(board, GTK_ORIENTATION_HORIZONTAL);
    const int top = STACK_TOP + (cell.row - 1) * ROW_PITCH - get_scroll(board, GTK_ORIENTATION_VERTICAL);
    const bool is_adder = cell.row == count_rows(board, cell.column) - 1;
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

static void on_scrolled(GessoBoard *board)
{
    gtk_widget_queue_allocate(GTK_WIDGET(board));
}

static void update_adjustments(GessoBoard *board, int width, int height)
{
    int tallest = 0;
    for (int column = 0; column < gesso_board_count_columns(board); column++)
        tallest = MAX(tallest, gesso_board_count_modules(board, column));
    for (int i = 0; i < 2; i++)
        g_signal_handlers_block_by_func(board->adjustments[i], on_scrolled, board);
    configure(board->adjustments[GTK_ORIENTATION_HORIZONTAL], GAP + gesso_board_count_columns(board) * COLUMN_PITCH,
              width, COLUMN_PITCH);
    configure(board->adjustments[GTK_ORIENTATION_VERTICAL], STACK_TOP + tallest * ROW_PITCH + ADDER_HEIGHT + GAP,
              height, ROW_PITCH);
    const GessoCell wanted = *board->to_reveal.text ? gesso_board_find(board, board->to_reveal) : GESSO_NO_CELL;
    if (wanted.column >= 0)
        scroll_to(board, wanted);
    board->to_reveal = (GessoNodeId){0};
    for (int i = 0; i < 2; i++)
        g_signal_handlers_unblock_by_func(board->adjustments[i], on_scrolled, board);
}

static void allocate(GtkWidget *widget, int width, int height, int baseline)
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
    for (GessoCell cell = {column, 1}; cell.row < count_rows(board, column); cell.row++) {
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
    gtk_snapshot_translate(snapshot, &board->drag.corner);
    gesso_card_paint_lifted(card, snapshot);
    if (board->drag.copying || board->drag.count > 1)
        draw_badge(board, snapshot);
    gtk_snapshot_restore(snapshot);
    gtk_snapshot_pop(snapshot);
    draw_gap(board, snapshot);
}

static void snapshot_board(GtkWidget *widget, GtkSnapshot *snapshot)
{
    GessoBoard *board = GESSO_BOARD(widget);
    const graphene_rect_t stacks = GRAPHENE_RECT_INIT(0, STACK_TOP, gtk_widget_get_width(widget),
                                                      MAX(gtk_widget_get_height(widget) - STACK_TOP, 0));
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

void gesso_board_cover_name(GessoBoard *board, GessoNodeId emitter, GtkWidget *entry)
{
    GtkWidget *old = g_steal_pointer(&board->cover);
    if (old && gtk_widget_get_focus_child(GTK_WIDGET(board)) == old)
        gesso_board_take_focus(board);
    if (old)
        gtk_widget_unparent(old);
    board->covered = emitter;
    board->cover = entry;
    if (entry)
        gtk_widget_set_parent(entry, GTK_WIDGET(board));
}

/* The focus, which follows the active node */

void gesso_board_take_focus(GessoBoard *board)
{
    GessoCard *card = gesso_board_get_card(board, gesso_board_find_active(board));
    gtk_widget_grab_focus(card ? GTK_WIDGET(card) : GTK_WIDGET(board));
}

static bool has_focus_within(GessoBoard *board)
{
    return gtk_widget_is_focus(GTK_WIDGET(board)) || gtk_widget_get_focus_child(GTK_WIDGET(board));
}

/* The whole board is one stop for Tab. */
static gboolean move_focus(GtkWidget *widget, GtkDirectionType direction)
{
    if (has_focus_within(GESSO_BOARD(widget)))
        return FALSE;
    gesso_board_take_focus(GESSO_BOARD(widget));
    return TRUE;
}

/* Following the document */

static void show_flags(GessoBoard *board)
{
    bool muted = false;
    for (GessoCell cell = GESSO_NO_CELL; gesso_board_next(board, &cell);) {
        GessoCard *card = gesso_board_get_card(board, cell);
        const GessoNodeId id = gesso_card_get_id(card);
        if (cell.row == 0) {
            muted = !gesso_card_is_enabled(card) || !gesso_particle_selection_is_shown(board->selection, id);
            gesso_card_set_flag(card, GESSO_CARD_SOLO, gesso_particle_selection_is_solo(board->selection, id));
        }
        if (gesso_card_get_kind(card) == GESSO_CARD_ADD)
            continue;
        gesso_card_set_flag(card, GESSO_CARD_MUTED, muted);
        gesso_card_set_flag(card, GESSO_CARD_SELECTED, gesso_particle_selection_has(board->selection, id));
    }
}

static char *make_key(GessoCardKind kind, GessoNodeId id)
{
    return g_strdup_printf("%d%s", kind, id.text);
}

static GessoCard *take_card(GHashTable *spare, GessoCardKind kind, GessoNodeId id, const GessoNode *node)
{
    g_autofree char *key = make_key(kind, id);
    GessoCard *card = g_hash_table_lookup(spare, key);
    g_hash_table_remove(spare, key);
    if (!card)
        card = gesso_card_new(kind, id);
    if (node)
        gesso_card_show_node(card, node);
    return card;
}

static GPtrArray *list_cards(GHashTable *spare, const GessoNode *emitter, GessoNodeId id)
{
    GPtrArray *cards = g_ptr_array_new();
    g_autofree GessoNodeId *ids = gesso_node_list_child_ids(emitter);
    g_ptr_array_add(cards, take_card(spare, GESSO_CARD_EMITTER, id, emitter));
    for (guint i = 0; i < emitter->children->len && cards->len <= GESSO_MAX_MODULES; i++)
        if (*ids[i].text)
            g_ptr_array_add(cards, take_card(spare, GESSO_CARD_MODULE, ids[i], emitter->children->pdata[i]));
    g_ptr_array_add(cards, take_card(spare, GESSO_CARD_ADD, id, NULL));
    return cards;
}

static void list_columns(GessoBoard *board)
{
    g_autoptr(GHashTable) spare = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (GessoCell cell = GESSO_NO_CELL; gesso_board_next(board, &cell);) {
        GessoCard *card = gesso_board_get_card(board, cell);
        g_hash_table_insert(spare, make_key(gesso_card_get_kind(card), gesso_card_get_id(card)), card);
    }
    const GessoNode *root = gesso_property_document_get_root(gesso_particle_selection_get_document(board->selection));
    g_autofree GessoNodeId *ids = gesso_node_list_child_ids(root);
    g_ptr_array_set_size(board->columns, 0);
    for (guint i = 0; i < root->children->len && board->columns->len < GESSO_MAX_EMITTERS; i++)
        if (gesso_node_is(root->children->pdata[i], "emitter"))
            g_ptr_array_add(board->columns, list_cards(spare, root->children->pdata[i], ids[i]));
}

static void remove_strays(GessoBoard *board)
{
    g_autoptr(GHashTable) wanted = g_hash_table_new(NULL, NULL);
    for (GessoCell cell = GESSO_NO_CELL; gesso_board_next(board, &cell);)
        g_hash_table_add(wanted, gesso_board_get_card(board, cell));
    GtkWidget *next = NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(GTK_WIDGET(board)); child; child = next) {
        next = gtk_widget_get_next_sibling(child);
        if (!GESSO_IS_CARD(child) || g_hash_table_contains(wanted, child))
            continue;
        if (gtk_widget_is_focus(child))
            gtk_widget_grab_focus(GTK_WIDGET(board));
        gtk_widget_unparent(child);
    }
}

static void follow_document(GessoBoard *board)
{
    list_columns(board);
    remove_strays(board);
    GtkWidget *previous = NULL;
    for (GessoCell cell = GESSO_NO_CELL; gesso_board_next(board, &cell);) {
        GtkWidget *card = GTK_WIDGET(gesso_board_get_card(board, cell));
        if (!gtk_widget_get_parent(card) || gtk_widget_get_prev_sibling(card) != previous) {
            gtk_widget_insert_after(card, GTK_WIDGET(board), previous);
            gtk_widget_queue_allocate(GTK_WIDGET(board));
        }
        previous = card;
    }
    show_flags(board);
    if (board->cover && gesso_board_find(board, board->covered).column < 0)
        gesso_board_cover_name(board, (GessoNodeId){0}, NULL);
}

static void follow_selection(GessoBoard *board)
{
    show_flags(board);
    gesso_board_reveal(board, gesso_board_find_active(board));
    if (has_focus_within(board) && !board->cover)
        gesso_board_take_focus(board);
}

/* The object */

static void set_adjustment(GessoBoard *board, GtkOrientation orientation, GtkAdjustment *adjustment)
{
    if (board->adjustments[orientation])
        g_signal_handlers_disconnect_by_data(board->adjustments[orientation], board);
    g_clear_object(&board->adjustments[orientation]);
    board->adjustments[orientation] = g_object_ref_sink(adjustment ? adjustment : gtk_adjustment_new(0, 0, 0, 0, 0, 0));
    g_signal_connect_object(board->adjustments[orientation], "value-changed", G_CALLBACK(on_scrolled), board,
                            G_CONNECT_SWAPPED);
}

static void set_property(GObject *object, guint property, const GValue *value, GParamSpec *described)
{
    if (property == PROP_HADJUSTMENT || property == PROP_VADJUSTMENT)
        set_adjustment(GESSO_BOARD(object), property - PROP_HADJUSTMENT, g_value_get_object(value));
}

static void get_property(GObject *object, guint property, GValue *value, GParamSpec *described)
{
    if (property == PROP_HADJUSTMENT || property == PROP_VADJUSTMENT)
        g_value_set_object(value, GESSO_BOARD(object)->adjustments[property - PROP_HADJUSTMENT]);
    else
        g_value_set_enum(value, GTK_SCROLL_MINIMUM);
}

static void dispose(GObject *object)
{
    GessoBoard *board = GESSO_BOARD(object);
    g_ptr_array_set_size(board->columns, 0);
    board->cover = NULL;
    GtkWidget *child = NULL;
    while ((child = gtk_widget_get_first_child(GTK_WIDGET(board))))
        gtk_widget_unparent(child);
    G_OBJECT_CLASS(gesso_board_parent_class)->dispose(object);
}

static void finalize(GObject *object)
{
    GessoBoard *board = GESSO_BOARD(object);
    g_ptr_array_unref(board->columns);
    g_object_unref(board->adjustments[GTK_ORIENTATION_HORIZONTAL]);
    g_object_unref(board->adjustments[GTK_ORIENTATION_VERTICAL]);
    g_object_unref(board->selection);
    G_OBJECT_CLASS(gesso_board_parent_class)->finalize(object);
}

static void gesso_board_class_init(GessoBoardClass *class)
{
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    object_class->set_property = set_property;
    object_class->get_property = get_property;
    object_class->dispose = dispose;
    object_class->finalize = finalize;
    widget_class->size_allocate = allocate;
    widget_class->snapshot = snapshot_board;
    widget_class->focus = move_focus;
    g_object_class_override_property(object_class, PROP_HADJUSTMENT, "hadjustment");
    g_object_class_override_property(object_class, PROP_VADJUSTMENT, "vadjustment");
    g_object_class_override_property(object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
    g_object_class_override_property(object_class, PROP_VSCROLL_POLICY, "vscroll-policy");
    gtk_widget_class_set_css_name(widget_class, "emitterboard");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_LIST);
    g_signal_new("shown-changed", GESSO_TYPE_BOARD, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void gesso_board_init(GessoBoard *board)
{
    board->columns = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    gtk_widget_set_focusable(GTK_WIDGET(board), TRUE);
    gtk_widget_set_overflow(GTK_WIDGET(board), GTK_OVERFLOW_HIDDEN);
    gtk_widget_add_css_class(GTK_WIDGET(board), "view");
    gesso_set_accessible_name(GTK_WIDGET(board), "Emitters");
}

GessoBoard *gesso_board_new(GessoParticleSelection *selection)
{
    GessoBoard *board = g_object_new(GESSO_TYPE_BOARD, NULL);
    board->selection = g_object_ref(selection);
    g_signal_connect_object(gesso_particle_selection_get_document(selection), "changed", G_CALLBACK(follow_document),
                            board, G_CONNECT_SWAPPED);
    g_signal_connect_object(selection, "changed", G_CALLBACK(follow_selection), board, G_CONNECT_SWAPPED);
    g_signal_connect_object(selection, "solo-changed", G_CALLBACK(show_flags), board, G_CONNECT_SWAPPED);
    follow_document(board);
    return board;
}
