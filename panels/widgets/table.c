#include "panels/widgets/table.h"

#include "panels/widgets/controls.h"

#include <string.h>

#define INDEX_KEY "gesso-index"
#define ROW_KEY "gesso-row"

enum { INDENT_PIXELS = 9, DEEPEST_INDENT = 13, LONGEST_CELL = 400 };

struct _GessoTable {
    AdwBin parent;
    const GessoTableForm *form;
    gpointer data;
    GtkColumnView *view;
    GtkWidget *empty;
    GListStore *totals, *rows; /* Of bare objects that know their index. They last, so that their widgets do. */
    GtkSelectionModel *selection;
    GHashTable *cells; /* The widgets that show a row. */
    guint row_count;
    GtkBitset *selected;
    bool is_stale, is_quiet;
};

G_DEFINE_FINAL_TYPE(GessoTable, gesso_table, ADW_TYPE_BIN)

enum { SELECTION_CHANGED, ROW_ACTIVATED, FOLD_REQUESTED, SIGNAL_COUNT };
static guint signals[SIGNAL_COUNT];

GessoCell gesso_cell_of_count(uint64_t count)
{
    return (GessoCell){.text = gesso_format_count(count), .number = (double)count};
}

GessoCell gesso_cell_of_bytes(uint64_t bytes)
{
    return (GessoCell){.text = gesso_format_bytes(bytes), .number = (double)bytes};
}

static int get_index(gpointer object, const char *key)
{
    return GPOINTER_TO_INT(g_object_get_data(object, key));
}

static void set_index(gpointer object, const char *key, int index)
{
    g_object_set_data(object, key, GINT_TO_POINTER(index));
}

static GessoCell describe(GessoTable *table, int row, int column)
{
    const bool exists = table->row_count > 0 && row < (int)table->row_count;
    GessoCell cell = exists ? table->form->describe(table->data, row, column) : (GessoCell){0};
    if (!cell.text)
        cell.text = g_strdup("");
    if (g_utf8_strlen(cell.text, -1) > LONGEST_CELL)
        *g_utf8_offset_to_pointer(cell.text, LONGEST_CELL) = '\0';
    return cell;
}

static GessoCell describe_widget(GessoTable *table, GtkWidget *widget)
{
    return describe(table, get_index(widget, ROW_KEY), get_index(widget, INDEX_KEY));
}

/* Cells */

static void fill_branch(GtkWidget *branch, const GessoCell *cell)
{
    static const char *const arrows[] = {NULL, "pan-down-symbolic", "pan-end-symbolic"};
    GtkWidget *arrow = gtk_widget_get_first_child(branch);
    gtk_widget_set_margin_start(arrow, INDENT_PIXELS * MIN(cell->depth, DEEPEST_INDENT));
    gtk_image_set_from_icon_name(GTK_IMAGE(arrow), arrows[cell->fold]);
    gtk_image_set_from_icon_name(GTK_IMAGE(gtk_widget_get_next_sibling(arrow)), cell->icon);
    gtk_widget_set_visible(gtk_widget_get_next_sibling(arrow), cell->icon != NULL);
}

static void fill_cell(GessoTable *table, GtkWidget *widget)
{
    const GessoCell cell = describe_widget(table, widget);
    g_autoptr(GString) text = g_string_new(cell.text);
    g_free(cell.text);
    g_string_replace(text, "\n", " · ", 0);
    GtkWidget *words = GTK_IS_BOX(widget) ? gtk_widget_get_last_child(widget) : widget;
    if (g_strcmp0(gtk_inscription_get_text(GTK_INSCRIPTION(words)), text->str) != 0)
        gtk_inscription_set_text(GTK_INSCRIPTION(words), text->str);
    gesso_set_css_class(words, "warning", cell.is_faulty);
    gesso_set_css_class(words, "unseen", cell.is_unseen);
    gesso_set_css_class(words, "totals", get_index(widget, ROW_KEY) == GESSO_TOTALS_ROW);
    if (words != widget)
        fill_branch(widget, &cell);
}

static gboolean on_query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip,
                                 GessoTable *table)
{
    g_autofree char *text = describe_widget(table, widget).text;
    gtk_tooltip_set_text(tooltip, text);
    return *text != '\0';
}

static bool request_fold(GessoTable *table, int row, GessoFold from)
{
    const GessoCell cell = describe(table, row, 0);
    g_free(cell.text);
    if (cell.fold == GESSO_FOLD_NONE || (from != GESSO_FOLD_NONE && cell.fold != from))
        return false;
    g_signal_emit(table, signals[FOLD_REQUESTED], 0, row, cell.fold == GESSO_FOLD_CLOSED);
    return true;
}

static void on_arrow_pressed(GtkGesture *click, int presses, double x, double y, GessoTable *table)
{
    GtkWidget *branch = gtk_widget_get_parent(gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(click)));
    if (request_fold(table, get_index(branch, ROW_KEY), GESSO_FOLD_NONE))
        gtk_gesture_set_state(click, GTK_EVENT_SEQUENCE_CLAIMED);
}

static GtkWidget *new_branch(GessoTable *table, GtkWidget *words)
{
    GtkWidget *branch = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 3);
    GtkWidget *arrow = gesso_decoration_new(NULL);
    GtkGesture *click = gtk_gesture_click_new();
    g_signal_connect(click, "pressed", G_CALLBACK(on_arrow_pressed), table);
    gtk_widget_add_controller(arrow, GTK_EVENT_CONTROLLER(click));
    gtk_box_append(GTK_BOX(branch), arrow);
    gtk_box_append(GTK_BOX(branch), gesso_decoration_new(NULL));
    gtk_box_append(GTK_BOX(branch), words);
    return branch;
}

static void on_setup(GtkListItemFactory *factory, GtkListItem *item, GessoTable *table)
{
    const GessoColumn *column = &table->form->columns[get_index(factory, INDEX_KEY)];
    const bool is_number = column->kind == GESSO_COLUMN_NUMBER;
    GtkWidget *widget = g_object_new(GTK_TYPE_INSCRIPTION, "min-chars", column->width, "xalign", is_number ? 1.0 : 0.0,
                                     "text-overflow", GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, "hexpand", TRUE, NULL);
    gtk_inscription_set_wrap_mode(GTK_INSCRIPTION(widget), PANGO_WRAP_CHAR);
    gtk_widget_set_valign(widget, GTK_ALIGN_CENTER);
    if (column->kind == GESSO_COLUMN_TREE)
        widget = new_branch(table, widget);
    set_index(widget, INDEX_KEY, get_index(factory, INDEX_KEY));
    gtk_widget_set_has_tooltip(widget, !is_number);
    g_signal_connect(widget, "query-tooltip", G_CALLBACK(on_query_tooltip), table);
    gtk_list_item_set_child(item, widget);
}

static void on_bind(GessoTable *table, GtkListItem *item)
{
    GtkWidget *widget = gtk_list_item_get_child(item);
    set_index(widget, ROW_KEY, get_index(gtk_list_item_get_item(item), ROW_KEY));
    g_hash_table_add(table->cells, widget);
    fill_cell(table, widget);
}

static void on_unbind(GessoTable *table, GtkListItem *item)
{
    g_hash_table_remove(table->cells, gtk_list_item_get_child(item));
}

/* Selection */

static int get_row_at(GessoTable *table, guint position)
{
    g_autoptr(GObject) item = g_list_model_get_item(G_LIST_MODEL(table->selection), position);
    return item ? get_index(item, ROW_KEY) : GESSO_TOTALS_ROW;
}

static void show_selection(GessoTable *table)
{
    const guint count = g_list_model_get_n_items(G_LIST_MODEL(table->selection));
    GtkBitset *positions = gtk_bitset_new_empty();
    GtkBitset *all = gtk_bitset_new_range(0, count);
    for (guint i = 0; i < count && !gtk_bitset_is_empty(table->selected); i++)
        if (gtk_bitset_contains(table->selected, (guint)get_row_at(table, i)))
            gtk_bitset_add(positions, i);
    const guint first = gtk_bitset_get_minimum(positions);
    table->is_quiet = true;
    if (table->form->selects_many)
        gtk_selection_model_set_selection(table->selection, positions, all);
    else
        gtk_single_selection_set_selected(GTK_SINGLE_SELECTION(table->selection), first);
    table->is_quiet = false;
    if (first < count)
        gtk_widget_activate_action(gtk_widget_get_last_child(GTK_WIDGET(table->view)), "list.scroll-to-item", "u",
                                   first);
    gtk_bitset_unref(positions);
    gtk_bitset_unref(all);
}

static void on_selection_changed(GessoTable *table)
{
    if (table->is_quiet)
        return;
    GtkBitset *positions = gtk_selection_model_get_selection(table->selection);
    GtkBitsetIter each;
    guint position = 0;
    gtk_bitset_remove_all(table->selected);
    for (bool more = gtk_bitset_iter_init_first(&each, positions, &position); more;
         more = gtk_bitset_iter_next(&each, &position))
        if (get_row_at(table, position) != GESSO_TOTALS_ROW)
            gtk_bitset_add(table->selected, (guint)get_row_at(table, position));
    gtk_bitset_unref(positions);
    g_signal_emit(table, signals[SELECTION_CHANGED], 0);
}

GtkBitset *gesso_table_copy_selection(GessoTable *table)
{
    return gtk_bitset_copy(table->selected);
}

void gesso_table_select(GessoTable *table, const GtkBitset *rows)
{
    if (gtk_bitset_equals(rows, table->selected))
        return;
    gtk_bitset_remove_all(table->selected);
    gtk_bitset_union(table->selected, rows);
    if (gtk_widget_get_mapped(GTK_WIDGET(table)))
        show_selection(table);
    else
        table->is_stale = true;
}

static int find_row(GessoTable *table, double x, double y)
{
    GHashTableIter cells;
    gpointer cell = NULL;
    g_hash_table_iter_init(&cells, table->cells);
    while (g_hash_table_iter_next(&cells, &cell, NULL)) {
        graphene_rect_t box;
        if (gtk_widget_get_mapped(cell) &&
            gtk_widget_compute_bounds(gtk_widget_get_parent(cell), GTK_WIDGET(table), &box) && y >= box.origin.y &&
            y < box.origin.y + box.size.height)
            return get_index(cell, ROW_KEY);
    }
    return GESSO_TOTALS_ROW;
}

void gesso_table_select_one(GessoTable *table, int row)
{
    GtkBitset *rows = gtk_bitset_new_range((guint)MAX(row, 0), row >= 0);
    gesso_table_select(table, rows);
    gtk_bitset_unref(rows);
}

int gesso_table_get_first_selected(GessoTable *table)
{
    return gtk_bitset_is_empty(table->selected) ? -1 : (int)gtk_bitset_get_minimum(table->selected);
}

void gesso_table_choose_at(GessoTable *table, double x, double y)
{
    const int row = find_row(table, x, y);
    if (row < 0 || gtk_bitset_contains(table->selected, (guint)row))
        return;
    gesso_table_select_one(table, row);
    g_signal_emit(table, signals[SELECTION_CHANGED], 0);
}

static void on_activate(GessoTable *table, guint position)
{
    if (get_row_at(table, position) != GESSO_TOTALS_ROW)
        g_signal_emit(table, signals[ROW_ACTIVATED], 0, get_row_at(table, position));
}

/* The page keys step through the folder wherever the focus is. */
static gboolean on_key(GessoTable *table, guint key, guint code, GdkModifierType held)
{
    if (held & gtk_accelerator_get_default_mod_mask())
        return GDK_EVENT_PROPAGATE;
    if (key == GDK_KEY_Page_Down || key == GDK_KEY_Page_Up)
        return gtk_widget_activate_action(GTK_WIDGET(table),
                                          key == GDK_KEY_Page_Up ? "page.previous-file" : "page.next-file", NULL);
    if (key == GDK_KEY_space && gtk_widget_activate_action(GTK_WIDGET(table), "page.play", NULL))
        return GDK_EVENT_STOP;
    if ((key != GDK_KEY_Left && key != GDK_KEY_Right) || table->form->columns[0].kind != GESSO_COLUMN_TREE ||
        gtk_bitset_is_empty(table->selected))
        return GDK_EVENT_PROPAGATE;
    request_fold(table, (int)gtk_bitset_get_minimum(table->selected),
                 key == GDK_KEY_Left ? GESSO_FOLD_OPEN : GESSO_FOLD_CLOSED);
    return GDK_EVENT_STOP;
}

/* Rows */

static void resize_store(GListStore *store, guint count, int first_row)
{
    const guint old_count = g_list_model_get_n_items(G_LIST_MODEL(store));
    g_autoptr(GPtrArray) added = g_ptr_array_new_with_free_func(g_object_unref);
    for (guint i = old_count; i < count; i++) {
        g_ptr_array_add(added, g_object_new(G_TYPE_OBJECT, NULL));
        set_index(added->pdata[added->len - 1], ROW_KEY, first_row + (int)i);
    }
    const guint kept = MIN(count, old_count);
    if (count != old_count)
        g_list_store_splice(store, kept, old_count - kept, added->pdata, added->len);
}

static void catch_up(GessoTable *table)
{
    if (!table->is_stale || !gtk_widget_get_mapped(GTK_WIDGET(table)))
        return;
    table->is_stale = false;
    gtk_widget_set_visible(table->empty, table->row_count == 0);
    table->is_quiet = true;
    resize_store(table->totals, table->form->has_totals && table->row_count > 0, GESSO_TOTALS_ROW);
    resize_store(table->rows, table->row_count, 0);
    gtk_sorter_changed(gtk_column_view_get_sorter(table->view), GTK_SORTER_CHANGE_DIFFERENT);
    GHashTableIter cells;
    gpointer cell = NULL;
    g_hash_table_iter_init(&cells, table->cells);
    while (g_hash_table_iter_next(&cells, &cell, NULL))
        fill_cell(table, cell);
    show_selection(table);
}

void gesso_table_refresh(GessoTable *table, guint row_count)
{
    table->row_count = row_count;
    table->is_stale = true;
    gtk_bitset_remove_range_closed(table->selected, row_count, G_MAXUINT);
    catch_up(table);
}

/* Columns */

typedef struct {
    GessoTable *table;
    int column;
} Order;

static int compare_rows(gconstpointer a, gconstpointer b, gpointer data)
{
    const Order *order = data;
    const GessoCell first = describe(order->table, get_index((gpointer)a, ROW_KEY), order->column);
    const GessoCell second = describe(order->table, get_index((gpointer)b, ROW_KEY), order->column);
    int result = (first.number < second.number) - (first.number > second.number); /* The worst come first. */
    if (order->table->form->columns[order->column].kind == GESSO_COLUMN_TEXT)
        result = g_ascii_strcasecmp(first.text, second.text);
    g_free(first.text);
    g_free(second.text);
    return gtk_ordering_from_cmpfunc(result);
}

static void add_column(GessoTable *table, int index)
{
    const GessoColumn *kind = &table->form->columns[index];
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    set_index(factory, INDEX_KEY, index);
    g_signal_connect(factory, "setup", G_CALLBACK(on_setup), table);
    g_signal_connect_swapped(factory, "bind", G_CALLBACK(on_bind), table);
    g_signal_connect_swapped(factory, "unbind", G_CALLBACK(on_unbind), table);
    g_autoptr(GtkColumnViewColumn) column = gtk_column_view_column_new(kind->title, factory);
    gtk_column_view_column_set_expand(column, kind->expands);
    gtk_column_view_column_set_resizable(column, TRUE);
    if (table->form->columns[0].kind != GESSO_COLUMN_TREE) {
        Order *order = g_memdup2(&(Order){table, index}, sizeof *order);
        g_autoptr(GtkSorter) sorter = GTK_SORTER(gtk_custom_sorter_new(compare_rows, order, g_free));
        gtk_column_view_column_set_sorter(column, sorter);
    }
    gtk_column_view_append_column(table->view, column);
    /* GTK has no call to align a title. */
    GtkWidget *title = gtk_widget_get_last_child(gtk_widget_get_first_child(GTK_WIDGET(table->view)));
    if (kind->kind == GESSO_COLUMN_NUMBER && title && gtk_widget_get_first_child(title))
        gtk_widget_set_halign(gtk_widget_get_first_child(title), GTK_ALIGN_END);
}

static GtkSelectionModel *new_selection(GessoTable *table)
{
    g_autoptr(GtkSortListModel) sorted = gtk_sort_list_model_new(g_object_ref(G_LIST_MODEL(table->rows)),
                                                                 g_object_ref(gtk_column_view_get_sorter(table->view)));
    GListStore *sections = g_list_store_new(G_TYPE_LIST_MODEL);
    g_list_store_append(sections, table->totals);
    g_list_store_append(sections, sorted);
    GListModel *all = G_LIST_MODEL(gtk_flatten_list_model_new(G_LIST_MODEL(sections)));
    if (table->form->selects_many)
        return GTK_SELECTION_MODEL(gtk_multi_selection_new(all));
    GtkSingleSelection *single = gtk_single_selection_new(all);
    gtk_single_selection_set_autoselect(single, FALSE);
    gtk_single_selection_set_can_unselect(single, TRUE);
    return GTK_SELECTION_MODEL(single);
}

static void finalize(GObject *object)
{
    GessoTable *table = GESSO_TABLE(object);
    g_object_unref(table->selection);
    g_object_unref(table->totals);
    g_object_unref(table->rows);
    g_hash_table_unref(table->cells);
    gtk_bitset_unref(table->selected);
    G_OBJECT_CLASS(gesso_table_parent_class)->finalize(object);
}

static void gesso_table_class_init(GessoTableClass *class)
{
    const GType type = G_TYPE_FROM_CLASS(class);
    const GSignalFlags last = G_SIGNAL_RUN_LAST;
    G_OBJECT_CLASS(class)->finalize = finalize;
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "facttable");
    signals[SELECTION_CHANGED] = g_signal_new("selection-changed", type, last, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    signals[ROW_ACTIVATED] = g_signal_new("row-activated", type, last, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_INT);
    signals[FOLD_REQUESTED] =
        g_signal_new("fold-requested", type, last, 0, NULL, NULL, NULL, G_TYPE_NONE, 2, G_TYPE_INT, G_TYPE_BOOLEAN);
}

static void gesso_table_init(GessoTable *table)
{
    table->totals = g_list_store_new(G_TYPE_OBJECT);
    table->rows = g_list_store_new(G_TYPE_OBJECT);
    table->cells = g_hash_table_new(NULL, NULL);
    table->selected = gtk_bitset_new_empty();
    table->view = g_object_new(GTK_TYPE_COLUMN_VIEW, "reorderable", FALSE, NULL);
    table->empty = g_object_new(GTK_TYPE_LABEL, "can-target", FALSE, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    gtk_widget_add_css_class(table->empty, "dim-label");
    GtkWidget *scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", table->view, "vexpand", TRUE, NULL);
    GtkWidget *overlay = g_object_new(GTK_TYPE_OVERLAY, "child", scroller, NULL);
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), table->empty);
    adw_bin_set_child(ADW_BIN(table), overlay);
    g_signal_connect_swapped(table->view, "activate", G_CALLBACK(on_activate), table);
    g_signal_connect_after(table, "map", G_CALLBACK(catch_up), NULL);
}

GtkWidget *gesso_table_new(const GessoTableForm *form, gpointer data)
{
    GessoTable *table = g_object_new(GESSO_TYPE_TABLE, NULL);
    table->form = form;
    table->data = data;
    gtk_label_set_text(GTK_LABEL(table->empty), form->empty);
    gesso_set_accessible_name(GTK_WIDGET(table->view), form->name);
    for (int i = 0; form->columns[i].title; i++)
        add_column(table, i);
    table->selection = new_selection(table);
    gtk_column_view_set_model(table->view, table->selection);
    g_signal_connect_object(table->selection, "selection-changed", G_CALLBACK(on_selection_changed), table,
                            G_CONNECT_SWAPPED);
    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), table);
    gtk_widget_add_controller(GTK_WIDGET(table), keys);
    return GTK_WIDGET(table);
}
