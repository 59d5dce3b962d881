/* Which keys fly and walk, and the rows in which the user changes that. */
#include "panels/charter/stage/stage-private.h"
#include "panels/widgets/controls.h"

static const struct {
    const char *setting, *label;
} keys[GESSO_MOVE_COUNT] = {
    {"key-forward", "Forward"}, {"key-back", "Back"}, {"key-left", "Left"}, {"key-right", "Right"},
    {"key-down", "Down"},       {"key-up", "Up"},     {"key-jump", "Jump"}, {"key-fast", "Faster"},
};

static GObject *get_preferences(GessoLevelStage *stage)
{
    return G_OBJECT(gesso_level_session_get_services(stage->session)->preferences);
}

static guint get_code(GessoLevelStage *stage, int key)
{
    int code = 0;
    g_object_get(get_preferences(stage), keys[key].setting, &code, NULL);
    return (guint)code;
}

int gesso_stage_find_move_key(GessoLevelStage *stage, guint code)
{
    for (int key = 0; key < GESSO_MOVE_COUNT; key++)
        if (get_code(stage, key) == code)
            return key;
    return -1;
}

char *gesso_level_stage_name_key(GessoLevelStage *stage, GessoMoveKey key)
{
    const guint code = get_code(stage, key);
    guint symbol = 0;
    if (!gdk_display_translate_key(gtk_widget_get_display(GTK_WIDGET(stage)), code, 0, (int)stage->keyboard_layout,
                                   &symbol, NULL, NULL, NULL))
        return g_strdup_printf("Key %u", code);
    return symbol == GDK_KEY_Shift_L ? g_strdup("Shift") : gtk_accelerator_get_label(symbol, 0);
}

static int get_key(gpointer button)
{
    return GPOINTER_TO_INT(g_object_get_data(button, "key"));
}

static GessoLevelStage *get_stage(gpointer widget)
{
    return GESSO_LEVEL_STAGE(gtk_widget_get_ancestor(widget, GESSO_TYPE_LEVEL_STAGE));
}

static void show_key(GtkToggleButton *button)
{
    if (!gtk_widget_get_mapped(GTK_WIDGET(button)))
        return;
    g_autofree char *name = gesso_level_stage_name_key(get_stage(button), get_key(button));
    gesso_set_label_text(gtk_button_get_child(GTK_BUTTON(button)),
                         gtk_toggle_button_get_active(button) ? "Press a key" : name);
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, name, -1);
}

static void on_toggled(GtkToggleButton *button)
{
    if (gtk_toggle_button_get_active(button))
        gtk_widget_grab_focus(GTK_WIDGET(button));
    show_key(button);
}

static void stop_listening(GtkToggleButton *button)
{
    gtk_toggle_button_set_active(button, FALSE);
}

/* A key that had another use swaps with the one that it replaces, so none is ever left without. */
static gboolean on_key_pressed(GtkToggleButton *button, guint symbol, guint code)
{
    GessoLevelStage *stage = get_stage(button);
    if (!gtk_toggle_button_get_active(button))
        return GDK_EVENT_PROPAGATE;
    const int other = gesso_stage_find_move_key(stage, code);
    if (symbol != GDK_KEY_Escape && other >= 0)
        g_object_set(get_preferences(stage), keys[other].setting, (int)get_code(stage, get_key(button)), NULL);
    if (symbol != GDK_KEY_Escape)
        g_object_set(get_preferences(stage), keys[get_key(button)].setting, (int)code, NULL);
    stop_listening(button);
    return GDK_EVENT_STOP;
}

static void reset(GtkWidget *button)
{
    GObject *preferences = get_preferences(get_stage(button));
    for (int key = 0; key < GESSO_MOVE_COUNT; key++) {
        GParamSpec *setting = g_object_class_find_property(G_OBJECT_GET_CLASS(preferences), keys[key].setting);
        g_object_set_property(preferences, keys[key].setting, g_param_spec_get_default_value(setting));
    }
}

static GtkWidget *new_key_button(GessoLevelStage *stage, int key)
{
    GtkWidget *button = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child", gtk_label_new(NULL), "hexpand", TRUE, NULL);
    g_autofree char *name = g_strconcat(keys[key].label, " key", NULL);
    g_object_set_data(G_OBJECT(button), "key", GINT_TO_POINTER(key));
    gesso_set_accessible_name(button, name);
    g_signal_connect(button, "map", G_CALLBACK(show_key), NULL);
    g_signal_connect(button, "unmap", G_CALLBACK(stop_listening), NULL);
    g_signal_connect(button, "toggled", G_CALLBACK(on_toggled), NULL);
    g_signal_connect_object(get_preferences(stage), "notify", G_CALLBACK(show_key), button, G_CONNECT_SWAPPED);

    GtkEventController *presses = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(presses, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(presses, "key-pressed", G_CALLBACK(on_key_pressed), button);
    gtk_widget_add_controller(button, presses);
    GtkEventController *focus = gtk_event_controller_focus_new();
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(stop_listening), button);
    gtk_widget_add_controller(button, focus);
    return button;
}

GtkWidget *gesso_stage_keys_new(GessoLevelStage *stage)
{
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 3, "column-homogeneous", TRUE, NULL);
    for (int key = 0; key < GESSO_MOVE_COUNT; key++) {
        gtk_grid_attach(grid, g_object_new(GTK_TYPE_LABEL, "label", keys[key].label, "xalign", 0.0, NULL), 0, key, 1,
                        1);
        gtk_grid_attach(grid, new_key_button(stage, key), 1, key, 1, 1);
    }
    GtkWidget *button = gtk_button_new_with_label("Reset Keys");
    g_signal_connect(button, "clicked", G_CALLBACK(reset), NULL);
    gtk_grid_attach(grid, button, 1, GESSO_MOVE_COUNT, 1, 1);
    return GTK_WIDGET(grid);
}
