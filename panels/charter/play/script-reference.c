#include "panels/charter/play/script-reference.h"

#include "panels/widgets/code/mirror.h"
#include "panels/widgets/controls.h"

static const struct {
    const char *code, *meaning;
} functions[] = {
    {"log(\"text\")", "Writes a line in Events"},
    {"start(\"Spawner\")", "Starts a spawner, or starts it again"},
    {"stop(\"Spawner\")", "Stops a spawner"},
    {"send(who, \"Marker\")", "Sends an actor to a place, or on a route"},
    {"switch(\"Light\", true)", "Switches a light, particles or a post effect"},
    {"fade(\"Injured\", 1, 0.5)", "Fades a post effect to an amount from 0 to 1, over some seconds"},
    {"write(\"Text\", \"Hello\", \"#ffcc00\")", "Changes a text and, if you like, its colours"},
    {"splash(position(who))", "Starts a ripple at X, Y and Z; then a radius and a speed"},
    {"crater(x, z, 6, 2)", "Digs the terrain there, by a radius and a depth"},
    {"ground_height(x, z)", "Of the terrain there; nil beyond it"},
    {"ground_layer(x, z)", "The name of the layer that covers it there"},
    {"water_height(x, z)", "Of the ocean's waves or a pool there; or nil"},
    {"time_of_day()", "The sky's hour, from 0 to 24"},
    {"set_time_of_day(18.5)", "Moves the sun to that hour"},
    {"wait(1)", "Pauses here for so many seconds"},
    {"after(1, function() end)", "Runs it once, later; gives a timer"},
    {"every(1, function() end)", "Runs it again and again; gives a timer"},
    {"cancel(timer)", "Ends a timer"},
    {"time()", "Seconds since the run began"},
    {"who.is_player", "Also who.name and who.spawner"},
    {"occupants()", "Who is in this region, or in one that you name"},
    {"actors(\"Spawner\")", "The actors of a spawner, or all"},
    {"find(\"tag\")", "The entities with that tag, or of that type"},
    {"has_tag(who, \"tag\")", "Of an entity, or of an actor's spawner"},
    {"property(\"Entity\", \"name\")", "Any value that the inspector shows"},
    {"position(who)", "X, Y and Z of someone, or of an entity"},
    {"remember(\"key\", 1)", "Keeps a value for all scripts, through reloads"},
    {"recall(\"key\", 0)", "That value, or else the one given"},
};

static void on_row_activated(GtkListBox *list, GtkListBoxRow *row, GtkTextView *view)
{
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(view);
    gtk_popover_popdown(GTK_POPOVER(gtk_widget_get_ancestor(GTK_WIDGET(list), GTK_TYPE_POPOVER)));
    gesso_text_mirror_begin_action(buffer, "Insert Function");
    gtk_text_buffer_delete_selection(buffer, TRUE, TRUE);
    gtk_text_buffer_insert_at_cursor(buffer, functions[gtk_list_box_row_get_index(row)].code, -1);
    gtk_text_buffer_end_user_action(buffer);
    gtk_widget_grab_focus(GTK_WIDGET(view));
}

static GtkWidget *build_row(size_t index)
{
    GtkWidget *code =
        g_object_new(GTK_TYPE_LABEL, "label", functions[index].code, "xalign", 0.0F, "width-chars", 27, NULL);
    GtkWidget *meaning = g_object_new(GTK_TYPE_LABEL, "label", functions[index].meaning, "xalign", 0.0F, NULL);
    gtk_widget_add_css_class(code, "monospace");
    gtk_widget_add_css_class(meaning, "dim-label");
    GtkWidget *box = g_object_new(GTK_TYPE_BOX, "spacing", 12, "margin-start", 4, "margin-end", 4, NULL);
    gtk_box_append(GTK_BOX(box), code);
    gtk_box_append(GTK_BOX(box), meaning);
    GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);
    gesso_set_accessible_name(row, functions[index].code);
    return row;
}

static void on_clicked(GtkWidget *button, GtkTextView *view)
{
    GtkWidget *list = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
    gesso_set_accessible_name(list, "Functions of scripts");
    for (size_t i = 0; i < G_N_ELEMENTS(functions); i++)
        gtk_list_box_append(GTK_LIST_BOX(list), build_row(i));
    g_signal_connect_object(list, "row-activated", G_CALLBACK(on_row_activated), view, 0);
    GtkWidget *window = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", list, "hscrollbar-policy", GTK_POLICY_NEVER,
                                     "propagate-natural-height", TRUE, NULL);
    gesso_show_popover(button, g_object_new(GTK_TYPE_POPOVER, "child", window, "position", GTK_POS_TOP, NULL));
}

GtkWidget *gesso_script_reference_new(GtkTextView *view)
{
    GtkWidget *button = gtk_button_new_with_label("Functions");
    gtk_widget_add_css_class(button, "flat");
    gtk_widget_set_tooltip_text(button, "What a script can call");
    g_signal_connect_object(button, "clicked", G_CALLBACK(on_clicked), view, 0);
    return button;
}
