#include "tests/panels/widgets/driving.h"

#include "panels/widgets/controls.h"

void test_init_widgets(int *argc, char ***argv)
{
    test_init(argc, argv);
    g_setenv("GTK_A11Y", "test", TRUE);
    adw_init();
    g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, NULL);
    gesso_controls_init();
}

static void on_painted(bool *painted)
{
    *painted = true;
}

void test_settle(GtkWindow *window)
{
    bool painted = false;
    GdkFrameClock *clock = gtk_widget_get_frame_clock(GTK_WIDGET(window));
    const gulong handler = g_signal_connect_swapped(clock, "after-paint", G_CALLBACK(on_painted), &painted);
    gtk_widget_queue_draw(GTK_WIDGET(window));
    test_wait_until(painted);
    g_signal_handler_disconnect(clock, handler);
}

GtkWindow *test_show(GtkWidget *content, int width, int height)
{
    GtkWindow *window = g_object_new(GTK_TYPE_WINDOW, "child", content, "default-width", width, "default-height",
                                     height, "decorated", FALSE, NULL);
    gtk_window_present(window);
    test_wait_until(gtk_widget_get_width(content) > 0);
    test_settle(window);
    return window;
}

static void collect(GtkWidget *widget, GType type, GPtrArray *found)
{
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child; child = gtk_widget_get_next_sibling(child)) {
        if (!gtk_widget_get_visible(child))
            continue;
        if (G_TYPE_CHECK_INSTANCE_TYPE(child, type))
            g_ptr_array_add(found, child);
        collect(child, type, found);
    }
}

GPtrArray *test_find_all(gpointer root, GType type)
{
    GPtrArray *found = g_ptr_array_new();
    collect(root, type, found);
    return found;
}

gpointer test_find(gpointer root, GType type, guint index)
{
    g_autoptr(GPtrArray) found = test_find_all(root, type);
    g_assert_cmpuint(index, <, found->len);
    return found->pdata[index];
}

guint test_count(gpointer root, GType type)
{
    g_autoptr(GPtrArray) found = test_find_all(root, type);
    return found->len;
}

GtkWidget *test_find_label(gpointer root, const char *text)
{
    g_autoptr(GPtrArray) labels = test_find_all(root, GTK_TYPE_LABEL);
    for (guint i = 0; i < labels->len; i++)
        if (g_str_equal(gtk_label_get_text(labels->pdata[i]), text))
            return labels->pdata[i];
    return NULL;
}

void test_click(gpointer root, const char *label)
{
    GtkWidget *found = test_find_label(root, label);
    g_assert_nonnull(found);
    g_signal_emit_by_name(gtk_widget_get_ancestor(found, GTK_TYPE_BUTTON), "clicked");
}

GtkEventController *test_find_controller(gpointer widget, GType type)
{
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(widget);
    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GtkEventController) controller = g_list_model_get_item(controllers, i);
        if (G_OBJECT_TYPE(controller) == type &&
            gtk_event_controller_get_propagation_phase(controller) != GTK_PHASE_NONE)
            return controller;
    }
    return NULL;
}

bool test_hold_key(GtkWindow *window, guint key, GdkModifierType modifiers)
{
    for (GtkWidget *at = gtk_window_get_focus(window); at && !GTK_IS_NATIVE(at); at = gtk_widget_get_parent(at)) {
        /* A text's own controller needs a real event. */
        GtkEventController *keys = GTK_IS_TEXT(at) ? NULL : test_find_controller(at, GTK_TYPE_EVENT_CONTROLLER_KEY);
        gboolean taken = FALSE;
        if (keys)
            g_signal_emit_by_name(keys, "key-pressed", key, 0, modifiers, &taken);
        if (taken)
            return true;
    }
    return false;
}

bool test_press_key(GtkWindow *window, guint key, GdkModifierType modifiers)
{
    const bool taken = test_hold_key(window, key, modifiers);
    GtkWidget *focus = gtk_window_get_focus(window);
    GtkEventController *keys =
        focus && !GTK_IS_TEXT(focus) ? test_find_controller(focus, GTK_TYPE_EVENT_CONTROLLER_KEY) : NULL;
    if (keys)
        g_signal_emit_by_name(keys, "key-released", key, 0, modifiers);
    return taken;
}

void test_set_typed(GtkWindow *window, const char *text)
{
    g_assert_true(GTK_IS_TEXT(gtk_window_get_focus(window)));
    gtk_editable_set_text(GTK_EDITABLE(gtk_window_get_focus(window)), text);
}

void test_enter(GtkWindow *window, const char *text)
{
    test_set_typed(window, text);
    g_signal_emit_by_name(gtk_window_get_focus(window), "activate");
}

void test_drag(gpointer widget, const char *stage, double x, double y)
{
    g_signal_emit_by_name(test_find_controller(widget, GTK_TYPE_GESTURE_DRAG), stage, x, y);
}

static void on_clipboard_read(GObject *clipboard, GAsyncResult *result, gpointer text)
{
    *(char **)text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
}

char *test_read_clipboard(gpointer widget)
{
    char *text = NULL;
    gdk_clipboard_read_text_async(gtk_widget_get_clipboard(widget), NULL, on_clipboard_read, &text);
    test_wait_until(text);
    return text;
}

void test_choose(gpointer menu, const char *label)
{
    GtkWidget *found = test_find_label(menu, label);
    g_assert_nonnull(found);
    g_signal_emit_by_name(gtk_widget_get_ancestor(found, g_type_from_name("GtkModelButton")), "clicked");
}

bool test_drop_file(gpointer widget, const char *path, double x, double y)
{
    g_auto(GValue) value = G_VALUE_INIT;
    g_value_take_object(g_value_init(&value, G_TYPE_FILE), g_file_new_for_path(path));
    gboolean taken = FALSE;
    g_signal_emit_by_name(test_find_controller(widget, GTK_TYPE_DROP_TARGET), "drop", &value, x, y, &taken);
    return taken;
}
