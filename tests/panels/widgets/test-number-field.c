#include "panels/widgets/number-field.h"
#include "tests/panels/widgets/driving.h"

typedef struct {
    GtkWindow *window;
    GessoNumberField *field, *next;
    GString *log;
} Fixture;

static void on_begun(GessoNumberField *field, GString *log)
{
    g_string_append(log, "begin ");
}

static void on_edited(GessoNumberField *field, GString *log)
{
    g_string_append_printf(log, "%d ", (int)gesso_number_field_get_value(field));
}

static void on_ended(GessoNumberField *field, gboolean keep, GString *log)
{
    g_string_append(log, keep ? "end " : "cancel ");
}

/* A slider from 0 to 100 that is 200 pixels wide and stands at 30. */
static void set_up(Fixture *fixture, gconstpointer data)
{
    const GessoProperty property = {.limits = {-10, 500}, .slider = {0, 100}, .unit = "m"};
    fixture->field = GESSO_NUMBER_FIELD(gesso_number_field_new(&property, "Reach"));
    fixture->next = GESSO_NUMBER_FIELD(gesso_number_field_new(&property, "Next"));
    fixture->log = g_string_new(NULL);
    g_signal_connect(fixture->field, "drag-begun", G_CALLBACK(on_begun), fixture->log);
    g_signal_connect(fixture->field, "edited", G_CALLBACK(on_edited), fixture->log);
    g_signal_connect(fixture->field, "drag-ended", G_CALLBACK(on_ended), fixture->log);
    gesso_number_field_set_value(fixture->field, 30);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_box_append(GTK_BOX(box), GTK_WIDGET(fixture->field));
    gtk_box_append(GTK_BOX(box), GTK_WIDGET(fixture->next));
    fixture->window = test_show(box, 200, 60);
    gtk_widget_grab_focus(GTK_WIDGET(fixture->field));
}

static void tear_down(Fixture *fixture, gconstpointer data)
{
    gtk_window_destroy(fixture->window);
    g_string_free(fixture->log, TRUE);
}

static void test_drag_is_relative(Fixture *fixture, gconstpointer data)
{
    test_drag(fixture->field, "drag-begin", 180, 10);
    test_drag(fixture->field, "drag-update", 20, 0);
    test_drag(fixture->field, "drag-update", 500, 0);
    test_drag(fixture->field, "drag-end", 500, 0);
    g_assert_cmpstr(fixture->log->str, ==, "begin 40 100 end ");
    g_assert_null(test_find_controller(fixture->field, GTK_TYPE_EVENT_CONTROLLER_SCROLL));
}

static void test_escape_cancels_drag(Fixture *fixture, gconstpointer data)
{
    test_drag(fixture->field, "drag-begin", 10, 10);
    test_drag(fixture->field, "drag-update", 20, 0);
    test_press_key(fixture->window, GDK_KEY_Escape, 0);
    test_drag(fixture->field, "drag-update", 60, 0);
    test_drag(fixture->field, "drag-end", 60, 0);
    g_assert_cmpstr(fixture->log->str, ==, "begin 40 30 cancel ");
}

static void test_click_types(Fixture *fixture, gconstpointer data)
{
    test_drag(fixture->field, "drag-begin", 180, 10);
    test_drag(fixture->field, "drag-update", 1, 1);
    test_drag(fixture->field, "drag-end", 1, 1);
    g_assert_cmpstr(gtk_editable_get_text(GTK_EDITABLE(gtk_window_get_focus(fixture->window))), ==, "30");
    test_enter(fixture->window, "3*50 m");
    test_press_key(fixture->window, GDK_KEY_9, 0);
    g_assert_cmpstr(gtk_editable_get_text(GTK_EDITABLE(gtk_window_get_focus(fixture->window))), ==, "9");
    test_enter(fixture->window, "9000");
    g_assert_cmpstr(fixture->log->str, ==, "150 500 ");
}

static void test_bad_text(Fixture *fixture, gconstpointer data)
{
    test_press_key(fixture->window, GDK_KEY_Return, 0);
    test_enter(fixture->window, "much");
    g_assert_true(gtk_widget_has_css_class(GTK_WIDGET(fixture->field), "error"));
    test_set_typed(fixture->window, "5");
    test_press_key(fixture->window, GDK_KEY_Escape, 0);
    g_assert_true(gtk_window_get_focus(fixture->window) == GTK_WIDGET(fixture->field));
    g_assert_cmpstr(fixture->log->str, ==, "");
}

static void test_tab_goes_on_typing(Fixture *fixture, gconstpointer data)
{
    test_press_key(fixture->window, GDK_KEY_Return, 0);
    test_set_typed(fixture->window, "12");
    test_press_key(fixture->window, GDK_KEY_Tab, 0);
    test_set_typed(fixture->window, "2,5");
    gtk_widget_grab_focus(GTK_WIDGET(fixture->field));
    g_assert_cmpstr(fixture->log->str, ==, "12 ");
    g_assert_cmpfloat(gesso_number_field_get_value(fixture->next), ==, 2.5);
}

static void test_keys(Fixture *fixture, gconstpointer data)
{
    test_hold_key(fixture->window, GDK_KEY_Up, 0);
    test_press_key(fixture->window, GDK_KEY_Up, 0);
    test_press_key(fixture->window, GDK_KEY_Page_Down, 0);
    test_press_key(fixture->window, GDK_KEY_End, 0);
    test_press_key(fixture->window, GDK_KEY_Home, 0);
    g_assert_false(test_press_key(fixture->window, GDK_KEY_1, GDK_CONTROL_MASK));
    g_assert_cmpstr(fixture->log->str, ==, "begin 31 32 end begin 22 end 100 0 ");
}

/* This is the call that AT-SPI's Value interface makes. */
static void test_accessible_value(Fixture *fixture, gconstpointer data)
{
    gtk_test_accessible_assert_property(fixture->field, GTK_ACCESSIBLE_PROPERTY_LABEL, "Reach");
    gtk_test_accessible_assert_property(fixture->field, GTK_ACCESSIBLE_PROPERTY_VALUE_MAX, 100.0);
    gtk_test_accessible_assert_property(fixture->field, GTK_ACCESSIBLE_PROPERTY_VALUE_NOW, 30.0);
    gtk_range_set_value(GTK_RANGE(fixture->field), 64);
    gtk_test_accessible_assert_property(fixture->field, GTK_ACCESSIBLE_PROPERTY_VALUE_NOW, 64.0);
    g_assert_cmpstr(fixture->log->str, ==, "64 ");
}

int main(int argc, char **argv)
{
    test_init_widgets(&argc, &argv);
    g_test_add("/number-field/drag-is-relative", Fixture, NULL, set_up, test_drag_is_relative, tear_down);
    g_test_add("/number-field/escape-cancels-drag", Fixture, NULL, set_up, test_escape_cancels_drag, tear_down);
    g_test_add("/number-field/click-types", Fixture, NULL, set_up, test_click_types, tear_down);
    g_test_add("/number-field/bad-text", Fixture, NULL, set_up, test_bad_text, tear_down);
    g_test_add("/number-field/tab-goes-on-typing", Fixture, NULL, set_up, test_tab_goes_on_typing, tear_down);
    g_test_add("/number-field/keys", Fixture, NULL, set_up, test_keys, tear_down);
    g_test_add("/number-field/accessible-value", Fixture, NULL, set_up, test_accessible_value, tear_down);
    return test_run();
}
