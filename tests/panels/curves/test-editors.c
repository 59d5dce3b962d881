#include "panels/widgets/curves/curve-editor.h"
#include "panels/widgets/curves/gradient-bar.h"
#include "panels/widgets/curves/gradient-editor.h"
#include "panels/widgets/curves/graph.h"
#include "panels/widgets/number-field.h"
#include "panels/widgets/pending.h"
#include "tests/panels/curves/properties.h"
#include "tests/panels/widgets/driving.h"

typedef struct {
    TestSheet *sheet;
    GtkWindow *window;
    gpointer editor, canvas;
} Bench;

static void show_curves(Bench *bench, gconstpointer data)
{
    bench->sheet = test_curve_sheet_new();
    bench->editor = gesso_curve_editor_new();
    gesso_curve_editor_add(bench->editor, GESSO_SHEET(bench->sheet), "tint", "Tint");
    gesso_curve_editor_add(bench->editor, GESSO_SHEET(bench->sheet), "rate", "Rate");
    gesso_curve_editor_add(bench->editor, GESSO_SHEET(bench->sheet), "size", "Size");
    bench->window = test_show(bench->editor, 700, 150);
    bench->canvas = test_find(bench->editor, GESSO_TYPE_CURVE_GRAPH, 0);
    gtk_widget_grab_focus(bench->canvas);
}

/* The bar runs for 200 pixels from an x of 7. */
static void show_gradient(Bench *bench, gconstpointer data)
{
    bench->sheet = test_curve_sheet_new();
    bench->editor = gesso_gradient_editor_new(GESSO_SHEET(bench->sheet), "tint", "Tint");
    bench->canvas = test_find(bench->editor, GESSO_TYPE_GRADIENT_BAR, 0);
    gtk_widget_set_margin_end(bench->canvas, 290 - 215);
    bench->window = test_show(bench->editor, 290, 130);
    gtk_widget_grab_focus(bench->canvas);
}

static void close_bench(Bench *bench, gconstpointer data)
{
    gtk_window_destroy(bench->window);
    g_assert_null(bench->sheet->before);
    g_object_unref(bench->sheet);
}

static void press(Bench *bench, guint key, GdkModifierType modifiers)
{
    g_assert_true(test_press_key(bench->window, key, modifiers));
}

static void assert_described(Bench *bench, const char *expected)
{
    gtk_test_accessible_assert_property(bench->canvas, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, expected);
}

static void test_the_keyboard_edits_keys(Bench *bench, gconstpointer data)
{
    press(bench, GDK_KEY_Right, 0);
    press(bench, GDK_KEY_Right, 0);
    press(bench, GDK_KEY_Insert, 0);
    press(bench, GDK_KEY_3, 0);
    assert_described(bench, "Size, key 3 of 4, time 0.75, value 0.75, cubic");
    g_string_truncate(bench->sheet->log, 0);
    test_hold_key(bench->window, GDK_KEY_Left, GDK_CONTROL_MASK);
    press(bench, GDK_KEY_Left, GDK_CONTROL_MASK);
    g_assert_true(g_regex_match_simple("^begin (size=[^=]+){2}end $", bench->sheet->log->str, 0, 0));
    press(bench, GDK_KEY_Delete, 0);
    test_assert_value(bench->sheet, "size", "0: 0; 0.5: 1; 1: 0.5");
    press(bench, GDK_KEY_End, 0);
    press(bench, GDK_KEY_Up, 0);
    assert_described(bench, "Rate, second edge, key 2 of 2, time 1, value 200, linear");
}

static void test_it_takes_only_its_own_keys(Bench *bench, gconstpointer data)
{
    press(bench, GDK_KEY_Delete, 0);
    g_assert_false(test_press_key(bench->window, GDK_KEY_space, 0));
    g_assert_false(test_press_key(bench->window, GDK_KEY_s, GDK_CONTROL_MASK));
    g_assert_cmpstr(bench->sheet->log->str, ==, "");
}

static void test_typed_numbers_are_handed_in(Bench *bench, gconstpointer data)
{
    press(bench, GDK_KEY_Home, 0);
    press(bench, GDK_KEY_Right, GDK_SHIFT_MASK);
    press(bench, GDK_KEY_v, 0);
    press(bench, GDK_KEY_Return, 0);
    test_set_typed(bench->window, "30 m");
    gesso_hand_in_edits(bench->editor);
    test_assert_value(bench->sheet, "size", "0: 10; 0.5: 10; 1: 0.5");
    press(bench, GDK_KEY_t, 0);
    press(bench, GDK_KEY_Return, 0);
    test_set_typed(bench->window, "3/4");
    gesso_curve_editor_add(bench->editor, GESSO_SHEET(bench->sheet), "push", "Push");
    test_assert_value(bench->sheet, "size", "0.25: 10; 0.75: 10; 1: 0.5");
}

static void test_closing_ends_a_drag(Bench *bench, gconstpointer data)
{
    const GessoPointer *pointer = gesso_curve_graph_get_pointer(bench->canvas);
    const GessoSpot key = gesso_point_locate(pointer->view, (GessoPoint){gesso_tracks_get(pointer->tracks, 2), 1, 0});
    test_drag(bench->canvas, "drag-begin", key.x, key.y);
    test_drag(bench->canvas, "drag-update", 0, pointer->view->height / 2);
    test_settle(bench->window);
    test_assert_value(bench->sheet, "size", "0: 0; 0.5: 0.5; 1: 0.5");
    g_assert_nonnull(bench->sheet->before);
}

static void test_copy_paste_and_presets(Bench *bench, gconstpointer data)
{
    press(bench, GDK_KEY_c, GDK_CONTROL_MASK);
    test_click(bench->editor, "Rate");
    press(bench, GDK_KEY_v, GDK_CONTROL_MASK);
    test_wait_until(bench->sheet->log->len > 0);
    test_assert_value(bench->sheet, "rate", "0: 0; 0.5: 1; 1: 0.5");
    press(bench, GDK_KEY_p, 0);
    test_click(bench->editor, "Fade Out");
    test_assert_value(bench->sheet, "rate", "0: 1; 1: 0");
}

static void count(int *changes)
{
    (*changes)++;
}

static void test_tracks_follow_their_sheet(Bench *bench, gconstpointer data)
{
    int changes = 0;
    g_signal_connect_swapped(bench->editor, "tracks-changed", G_CALLBACK(count), &changes);
    gesso_curve_editor_add(bench->editor, GESSO_SHEET(bench->sheet), "size", "<b>Width</b>");
    g_assert_nonnull(test_find_label(bench->editor, "<b>Width</b>"));
    gesso_sheet_set_value(GESSO_SHEET(bench->sheet), "size", "1 .. 2");
    test_settle(bench->window);
    test_click(bench->editor, "Make a Curve");
    test_assert_value(bench->sheet, "size", "0: 1 .. 2; 1: 1 .. 2");
    g_assert_cmpint(changes, ==, 0);
    gesso_curve_editor_remove(bench->editor, GESSO_SHEET(bench->sheet), "rate");
    g_assert_null(test_find_label(bench->editor, "Rate"));
    test_sheet_set_schema(bench->sheet, NULL, 0);
    test_settle(bench->window);
    g_assert_cmpint(changes, ==, 3);
    g_assert_cmpuint(gesso_curve_editor_count_tracks(bench->editor), ==, 0);
}

static void test_it_fits_a_small_panel(Bench *bench, gconstpointer data)
{
    GtkRequisition least;
    gtk_widget_get_preferred_size(bench->editor, &least, NULL);
    g_assert_cmpint(least.width, <=, 700);
    g_assert_cmpint(least.height, <=, 150);
}

static void test_stops_are_added_dragged_and_pulled_off(Bench *bench, gconstpointer data)
{
    test_drag(bench->canvas, "drag-begin", 57, 30);
    test_drag(bench->canvas, "drag-update", 100, 0);
    test_drag(bench->canvas, "drag-end", 100, 0);
    test_assert_value(bench->sheet, "tint", "0: 4 0 0 1; 0.75: 3 0 0.25 0.75; 1: 0 0 1 0");
    test_drag(bench->canvas, "drag-begin", 157, 30);
    test_drag(bench->canvas, "drag-update", 0, 90);
    test_assert_value(bench->sheet, "tint", "0: 4 0 0 1; 1: 0 0 1 0");
    press(bench, GDK_KEY_Escape, 0);
    test_drag(bench->canvas, "drag-end", 0, 90);
    test_assert_value(bench->sheet, "tint", "0: 4 0 0 1; 0.75: 3 0 0.25 0.75; 1: 0 0 1 0");
}

static void test_the_keyboard_edits_stops(Bench *bench, gconstpointer data)
{
    assert_described(bench, "Stop 1 of 2, at 0: #ff0000, HDR +2 EV");
    gesso_sheet_set_value(GESSO_SHEET(bench->sheet), "tint", "0: 1 0 0 1 .. 0 1 0 1; 1: 0 0 1 1 .. 1 1 1 1");
    press(bench, GDK_KEY_Down, 0);
    press(bench, GDK_KEY_Right, GDK_CONTROL_MASK);
    gtk_range_set_value(test_find(bench->editor, GESSO_TYPE_NUMBER_FIELD, 1), 0.5);
    press(bench, GDK_KEY_r, 0);
    test_assert_value(bench->sheet, "tint", "0: 0 0 1 1 .. 1 1 1 1; 0.99: 1 0 0 1 .. 0 1 0 0.5");
    press(bench, GDK_KEY_Delete, 0);
    assert_described(bench, "Stop 1 of 1 of the second bar, at 0: #ffffff");
}

static void test_a_visit_to_the_picker_is_one_step(Bench *bench, gconstpointer data)
{
    press(bench, GDK_KEY_Return, 0);
    GtkWidget *picker = test_find(bench->editor, GTK_TYPE_POPOVER, 0);
    gtk_range_set_value(test_find(picker, GESSO_TYPE_NUMBER_FIELD, 2), 0.25);
    gtk_range_set_value(test_find(picker, GESSO_TYPE_NUMBER_FIELD, 3), 0.5);
    gtk_popover_popdown(GTK_POPOVER(picker));
    g_assert_cmpstr(bench->sheet->log->str, ==,
                    "begin tint=0: 4 0.25 0 1; 1: 0 0 1 0 tint=0: 4 0.25 0.5 1; 1: 0 0 1 0 end ");
}

int main(int argc, char **argv)
{
    static const struct {
        const char *path;
        void (*show)(Bench *bench, gconstpointer data);
        void (*run)(Bench *bench, gconstpointer data);
    } cases[] = {
        {"/curve-editor/the-keyboard-edits-keys", show_curves, test_the_keyboard_edits_keys},
        {"/curve-editor/takes-only-its-own-keys", show_curves, test_it_takes_only_its_own_keys},
        {"/curve-editor/typed-numbers-are-handed-in", show_curves, test_typed_numbers_are_handed_in},
        {"/curve-editor/closing-ends-a-drag", show_curves, test_closing_ends_a_drag},
        {"/curve-editor/copy-paste-and-presets", show_curves, test_copy_paste_and_presets},
        {"/curve-editor/tracks-follow-their-sheet", show_curves, test_tracks_follow_their_sheet},
        {"/curve-editor/fits-a-small-panel", show_curves, test_it_fits_a_small_panel},
        {"/gradient-editor/stops-are-dragged", show_gradient, test_stops_are_added_dragged_and_pulled_off},
        {"/gradient-editor/the-keyboard-edits-stops", show_gradient, test_the_keyboard_edits_stops},
        {"/gradient-editor/the-picker-is-one-step", show_gradient, test_a_visit_to_the_picker_is_one_step},
    };
    test_init_widgets(&argc, &argv);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        g_test_add(cases[i].path, Bench, NULL, cases[i].show, cases[i].run, close_bench);
    return test_run();
}
