#include "editor/app/command-search.h"

#include "editor/app/ranking.h"
#include "panels/widgets/controls.h"

#define COMMAND_KEY "gesso-command"
#define MAX_ROWS 60
#define PAGE_ROWS 10

struct _GessoCommandSearch {
    GtkBox parent;
    const GPtrArray *commands;
    GtkWidget *entry;
    GtkListBox *list;
    GtkWidget *former_focus; /* Weak. */
};

G_DEFINE_FINAL_TYPE(GessoCommandSearch, gesso_command_search, GTK_TYPE_BOX)

static GtkApplicationWindow *get_window(GessoCommandSearch *self)
{
    return GTK_APPLICATION_WINDOW(gtk_widget_get_root(GTK_WIDGET(self)));
}

static GtkWidget *make_dim_label(const char *text)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0F, NULL);
    gtk_widget_add_css_class(label, "dim-label");
    return label;
}

static GtkWidget *make_row(GessoListedCommand *command)
{
    g_autoptr(GString) menu = g_string_new(command->menu);
    g_string_replace(menu, "/", " › ", 0);
    g_autofree char *shortcut = gesso_command_describe_shortcut(command);
    GtkWidget *place = make_dim_label(menu->str);
    gtk_widget_set_hexpand(place, TRUE);
    GtkWidget *content = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
    gtk_box_append(GTK_BOX(content), gtk_label_new(command->label));
    gtk_box_append(GTK_BOX(content), place);
    gtk_box_append(GTK_BOX(content), make_dim_label(shortcut));
    GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", content, "focusable", FALSE, NULL);
    g_object_set_data(G_OBJECT(row), COMMAND_KEY, command);
    gesso_set_accessible_name(row, command->label);
    return row;
}

static void select_row(GessoCommandSearch *self, int index)
{
    GtkListBoxRow *row = NULL;
    for (index = MAX(index, 0); !row && index >= 0; index--)
        row = gtk_list_box_get_row_at_index(self->list, index);
    gtk_list_box_select_row(self->list, row);
    GtkAllocation place = {0};
    if (row)
        gtk_widget_get_allocation(GTK_WIDGET(row), &place);
    gtk_adjustment_clamp_page(gtk_list_box_get_adjustment(self->list), place.y, place.y + place.height);
}

static void refill(GessoCommandSearch *self)
{
    GtkListBoxRow *old = NULL;
    while ((old = gtk_list_box_get_row_at_index(self->list, 0)))
        gtk_list_box_remove(self->list, GTK_WIDGET(old));
    g_autoptr(GPtrArray) ranked = gesso_rank_commands(self->commands, gtk_editable_get_text(GTK_EDITABLE(self->entry)));
    for (guint i = 0, count = 0; i < ranked->len && count < MAX_ROWS; i++) {
        GessoListedCommand *command = ranked->pdata[i];
        if (gesso_command_is_enabled(command, get_window(self)) &&
            !g_str_equal(command->action, "win.search-commands")) {
            gtk_list_box_append(self->list, make_row(command));
            count++;
        }
    }
    select_row(self, 0);
}

static void finish(GessoCommandSearch *self)
{
    if (self->former_focus && gtk_widget_get_mapped(self->former_focus))
        gtk_widget_grab_focus(self->former_focus);
    gtk_widget_hide(GTK_WIDGET(self));
}

static void run_row(GessoCommandSearch *self, GtkListBoxRow *row)
{
    const GessoListedCommand *command = g_object_get_data(G_OBJECT(row), COMMAND_KEY);
    finish(self);
    gesso_command_run(command, get_window(self));
}

static void run_selected(GessoCommandSearch *self)
{
    GtkListBoxRow *row = gtk_list_box_get_selected_row(self->list);
    if (row)
        run_row(self, row);
}

static gboolean on_key(GessoCommandSearch *self, guint key)
{
    static const struct {
        guint key;
        int step;
    } moves[] = {{GDK_KEY_Down, 1}, {GDK_KEY_Up, -1}, {GDK_KEY_Page_Down, PAGE_ROWS}, {GDK_KEY_Page_Up, -PAGE_ROWS}};
    GtkListBoxRow *row = gtk_list_box_get_selected_row(self->list);
    for (size_t i = 0; i < G_N_ELEMENTS(moves); i++) {
        if (moves[i].key == key) {
            select_row(self, row ? gtk_list_box_row_get_index(row) + moves[i].step : 0);
            return TRUE;
        }
    }
    return FALSE;
}

static void on_focus_moved(GessoCommandSearch *self)
{
    GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(GTK_WIDGET(self)));
    if (focus && !gtk_widget_is_ancestor(focus, GTK_WIDGET(self)))
        gtk_widget_hide(GTK_WIDGET(self));
}

static void on_window_pressed(GessoCommandSearch *self, int count, double x, double y)
{
    GtkWidget *widget = GTK_WIDGET(self);
    if (gtk_widget_get_visible(widget) &&
        gtk_widget_translate_coordinates(GTK_WIDGET(get_window(self)), widget, x, y, &x, &y) &&
        !gtk_widget_contains(widget, x, y))
        finish(self);
}

static void root(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(gesso_command_search_parent_class)->root(widget);
    GtkWidget *window = GTK_WIDGET(gtk_widget_get_root(widget));
    g_signal_connect_object(window, "notify::focus-widget", G_CALLBACK(on_focus_moved), widget, G_CONNECT_SWAPPED);
    GtkGesture *click = gtk_gesture_click_new();
    gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(click), GTK_PHASE_CAPTURE);
    g_signal_connect_object(click, "pressed", G_CALLBACK(on_window_pressed), widget, G_CONNECT_SWAPPED);
    gtk_widget_add_controller(window, GTK_EVENT_CONTROLLER(click));
}

void gesso_command_search_begin(GessoCommandSearch *search, const GPtrArray *commands)
{
    search->commands = commands;
    if (gtk_widget_get_visible(GTK_WIDGET(search))) {
        finish(search);
        return;
    }
    g_set_weak_pointer(&search->former_focus, gtk_window_get_focus(GTK_WINDOW(get_window(search))));
    if (*gtk_editable_get_text(GTK_EDITABLE(search->entry)))
        gtk_editable_set_text(GTK_EDITABLE(search->entry), "");
    else
        refill(search);
    gtk_widget_show(GTK_WIDGET(search));
    gtk_widget_grab_focus(search->entry);
}

static void dispose(GObject *object)
{
    g_clear_weak_pointer(&GESSO_COMMAND_SEARCH(object)->former_focus);
    G_OBJECT_CLASS(gesso_command_search_parent_class)->dispose(object);
}

static void gesso_command_search_class_init(GessoCommandSearchClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    GTK_WIDGET_CLASS(class)->root = root;
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "commandsearch");
}

static void gesso_command_search_init(GessoCommandSearch *self)
{
    self->entry = g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text", "Type a command", NULL);
    gesso_set_accessible_name(self->entry, "Search Commands");
    g_signal_connect_swapped(self->entry, "changed", G_CALLBACK(refill), self);
    g_signal_connect_swapped(self->entry, "activate", G_CALLBACK(run_selected), self);
    g_signal_connect_swapped(self->entry, "stop-search", G_CALLBACK(finish), self);
    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), self);
    gtk_widget_add_controller(self->entry, keys);
    gtk_box_append(GTK_BOX(self), self->entry);

    self->list = g_object_new(GTK_TYPE_LIST_BOX, "can-focus", FALSE, NULL);
    gesso_set_accessible_name(GTK_WIDGET(self->list), "Commands");
    gtk_list_box_set_placeholder(self->list, make_dim_label("No command matches"));
    g_signal_connect_swapped(self->list, "row-activated", G_CALLBACK(run_row), self);
    gtk_box_append(GTK_BOX(self),
                   g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->list, "hscrollbar-policy", GTK_POLICY_NEVER,
                                "propagate-natural-height", TRUE, "max-content-height", 360, NULL));
}

GtkWidget *gesso_command_search_new(void)
{
    GessoCommandSearch *self =
        g_object_new(GESSO_TYPE_COMMAND_SEARCH, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, "halign",
                     GTK_ALIGN_CENTER, "valign", GTK_ALIGN_START, "visible", FALSE, NULL);
    return GTK_WIDGET(self);
}
