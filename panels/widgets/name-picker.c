#include "panels/widgets/name-picker.h"

#include "panels/widgets/controls.h"

#define LIST_WIDTH 300
#define LIST_HEIGHT 400
#define ROWS_IN_A_PAGE 10

typedef struct {
    GtkWidget *owner;
    GtkPopover *popover;
    GtkWidget *list;
    GtkSingleSelection *selection;
    GessoNamePicked picked;
} Picker;

static GListModel *list_names(const GPtrArray *paths, const char *current, guint *position)
{
    GListStore *names = g_list_store_new(GTK_TYPE_STRING_OBJECT);
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        g_autofree char *name = g_path_is_absolute(path) ? g_filename_display_basename(path) : g_strdup(path);
        g_autoptr(GtkStringObject) item = gtk_string_object_new(name);
        g_object_set_data_full(G_OBJECT(item), "path", g_strdup(paths->pdata[i]), g_free);
        g_list_store_append(names, item);
        if (g_strcmp0(paths->pdata[i], current) == 0)
            *position = i;
    }
    return G_LIST_MODEL(names);
}

static void on_row_activated(Picker *picker, guint position)
{
    g_autoptr(GObject) item = g_list_model_get_item(G_LIST_MODEL(picker->selection), position);
    if (!item)
        return;
    gtk_popover_popdown(picker->popover);
    picker->picked(picker->owner, g_object_get_data(item, "path"));
}

static void on_entered(Picker *picker)
{
    on_row_activated(picker, gtk_single_selection_get_selected(picker->selection));
}

static void show_selected(Picker *picker)
{
    const guint position = gtk_single_selection_get_selected(picker->selection);
    if (position != GTK_INVALID_LIST_POSITION)
        gtk_widget_activate_action(picker->list, "list.scroll-to-item", "u", position);
}

static gboolean on_key(Picker *picker, guint key)
{
    const int rows = (key == GDK_KEY_Down) - (key == GDK_KEY_Up) +
                     ROWS_IN_A_PAGE * ((key == GDK_KEY_Page_Down) - (key == GDK_KEY_Page_Up));
    const int count = (int)g_list_model_get_n_items(G_LIST_MODEL(picker->selection));
    if (rows != 0 && count > 0) {
        const int wanted = (int)gtk_single_selection_get_selected(picker->selection) + rows;
        gtk_single_selection_set_selected(picker->selection, CLAMP(wanted, 0, count - 1));
        show_selected(picker);
    }
    return rows != 0;
}

static void on_row_made(GtkListItemFactory *factory, GtkListItem *row)
{
    gtk_list_item_set_child(row, g_object_new(GTK_TYPE_LABEL, "xalign", 0.0F, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                                              "margin-start", 6, "margin-end", 6, "height-request", 24, NULL));
}

static void on_row_bound(GtkListItemFactory *factory, GtkListItem *row)
{
    gtk_label_set_text(GTK_LABEL(gtk_list_item_get_child(row)),
                       gtk_string_object_get_string(gtk_list_item_get_item(row)));
}

static GtkWidget *make_list(Picker *picker)
{
    GtkListItemFactory *rows = gtk_signal_list_item_factory_new();
    g_signal_connect(rows, "setup", G_CALLBACK(on_row_made), NULL);
    g_signal_connect(rows, "bind", G_CALLBACK(on_row_bound), NULL);
    picker->list = gtk_list_view_new(GTK_SELECTION_MODEL(picker->selection), rows);
    gtk_list_view_set_single_click_activate(GTK_LIST_VIEW(picker->list), TRUE);
    gesso_set_accessible_name(picker->list, "Files");
    g_signal_connect_swapped(picker->list, "activate", G_CALLBACK(on_row_activated), picker);
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", picker->list, "hscrollbar-policy", GTK_POLICY_NEVER,
                        "width-request", LIST_WIDTH, "height-request", LIST_HEIGHT, NULL);
}

static GtkWidget *make_search(Picker *picker, GtkStringFilter *filter)
{
    GtkWidget *search = g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text", "Find by name", NULL);
    gesso_set_accessible_name(search, "Find by Name");
    g_object_bind_property(search, "text", filter, "search", G_BINDING_DEFAULT);
    g_signal_connect_swapped(search, "activate", G_CALLBACK(on_entered), picker);
    g_signal_connect_swapped(search, "stop-search", G_CALLBACK(gtk_popover_popdown), picker->popover);
    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), picker);
    gtk_widget_add_controller(search, keys);
    return search;
}

void gesso_pick_name(GtkWidget *owner, const GPtrArray *paths, const char *current, GessoNamePicked picked)
{
    guint position = 0;
    GtkStringFilter *filter =
        gtk_string_filter_new(gtk_property_expression_new(GTK_TYPE_STRING_OBJECT, NULL, "string"));
    GtkFilterListModel *found = gtk_filter_list_model_new(list_names(paths, current, &position), GTK_FILTER(filter));
    Picker *picker = g_new(Picker, 1);
    *picker = (Picker){
        .owner = owner,
        .popover = GTK_POPOVER(gtk_popover_new()),
        .selection = gtk_single_selection_new(G_LIST_MODEL(found)),
        .picked = picked,
    };
    g_object_set_data_full(G_OBJECT(picker->popover), "picker", picker, g_free);
    gtk_single_selection_set_selected(picker->selection, position);
    GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    gtk_box_append(GTK_BOX(column), make_search(picker, filter));
    gtk_box_append(GTK_BOX(column), make_list(picker));
    gtk_popover_set_child(picker->popover, column);
    gesso_set_accessible_name(GTK_WIDGET(picker->popover),
                              g_path_is_absolute(current ? current : "/") ? "Go to File" : "Choose");
    gesso_show_popover(owner, GTK_WIDGET(picker->popover));
    show_selected(picker);
}
