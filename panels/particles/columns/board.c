#include "panels/particles/columns/board-private.h"

#include "panels/widgets/controls.h"
#include "runtime/particles/system.h"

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

int gesso_board_count_rows(GessoBoard *board, int column)
{
    const bool exists = column >= 0 && column < gesso_board_count_columns(board);
    return exists ? (int)((const GPtrArray *)board->columns->pdata[column])->len : 0;
}

int gesso_board_count_modules(GessoBoard *board, int column)
{
    return MAX(gesso_board_count_rows(board, column) - 2, 0);
}

GessoCard *gesso_board_get_card(GessoBoard *board, GessoCell cell)
{
    if (cell.row < 0 || cell.row >= gesso_board_count_rows(board, cell.column))
        return NULL;
    return ((const GPtrArray *)board->columns->pdata[cell.column])->pdata[cell.row];
}

bool gesso_board_next(GessoBoard *board, GessoCell *cell)
{
    if (++cell->row >= gesso_board_count_rows(board, cell->column))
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
    g_signal_connect_object(board->adjustments[orientation], "value-changed", G_CALLBACK(gtk_widget_queue_allocate),
                            board, G_CONNECT_SWAPPED);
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
    widget_class->size_allocate = gesso_board_allocate;
    widget_class->snapshot = gesso_board_paint;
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
