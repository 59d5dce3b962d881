#include "panels/widgets/colour-area.h"
#include "panels/widgets/inspector.h"
#include "panels/widgets/number-field.h"
#include "panels/widgets/row.h"
#include "resources/formats/image-file.h"
#include "tests/panels/widgets/driving.h"
#include "tests/panels/widgets/table-sheet.h"

static const char *const modes[] = {"Opaque", "Cut_out", NULL};

static const GessoProperty properties[] = {
    {"gPower", .initial = "30", .slider = {0, 100}, .widget = GESSO_WIDGET_SLIDER, .tip = "<b>How sharp</b>"},
    {"Offset", .count = 3, .initial = "1 2 3"},
    {"Secret", .widget = GESSO_WIDGET_HIDDEN},
    {"Tint", .count = 4, .initial = "0.123456 0.5 2 0.5", .widget = GESSO_WIDGET_COLOUR, .linear = true},
    {"Mode", GESSO_VALUE_INT, .initial = "7", .widget = GESSO_WIDGET_CHOICE, .options = modes},
    {"Bones", .count = 4000, .columns = 4},
    {"Bumps", GESSO_VALUE_PATH, .widget = GESSO_WIDGET_TEXTURE, .role = GESSO_ROLE_NORMAL, .group = "Relief"},
    {"USE_RELIEF", GESSO_VALUE_BOOL, .initial = "false", .widget = GESSO_WIDGET_TOGGLE, .label = "Relief",
     .group = "Relief"},
};

typedef struct {
    GessoStore *store;
    GessoAssets *assets;
    TestSheet *sheet;
    GtkWidget *inspector;
    GtkWindow *window;
} Fixture;

static void set_up(Fixture *fixture, gconstpointer data)
{
    fixture->store = gesso_store_new(test_path("state"));
    fixture->assets = gesso_assets_new(fixture->store);
    fixture->sheet = test_sheet_new(properties, G_N_ELEMENTS(properties));
    fixture->inspector = gesso_inspector_new(GESSO_SHEET(fixture->sheet), fixture->assets);
    fixture->window = test_show(fixture->inspector, 240, 400);
}

static void tear_down(Fixture *fixture, gconstpointer data)
{
    gtk_window_destroy(fixture->window);
    g_assert_null(fixture->sheet->before);
    g_object_unref(fixture->sheet);
    g_object_unref(fixture->assets);
    g_object_unref(fixture->store);
}

static GtkWidget *find_row(Fixture *fixture, const char *name)
{
    g_autoptr(GPtrArray) rows = test_find_all(fixture->inspector, GESSO_TYPE_ROW);
    for (guint i = 0; i < rows->len; i++)
        if (g_str_equal(gesso_row_get_property(rows->pdata[i])->name, name))
            return rows->pdata[i];
    return NULL;
}

static GtkWidget *find_field(Fixture *fixture, const char *name, guint index)
{
    return test_find(find_row(fixture, name), GESSO_TYPE_NUMBER_FIELD, index);
}

static GtkWidget *open_popover(Fixture *fixture, const char *name)
{
    GtkWidget *button = test_find(find_row(fixture, name), GTK_TYPE_BUTTON, 0);
    gtk_widget_grab_focus(button);
    g_signal_emit_by_name(button, "clicked");
    GtkWidget *popover = test_find(fixture->inspector, GTK_TYPE_POPOVER, 0);
    test_wait_until(gtk_widget_get_width(gtk_popover_get_child(GTK_POPOVER(popover))) > 0);
    return popover;
}

static void assert_log(Fixture *fixture, const char *expected)
{
    g_assert_cmpstr(fixture->sheet->log->str, ==, expected);
    g_string_truncate(fixture->sheet->log, 0);
}

static void test_rows(Fixture *fixture, gconstpointer data)
{
    g_assert_cmpint(gtk_widget_get_width(fixture->inspector), ==, 240);
    g_assert_cmpint(gtk_widget_get_allocated_height(find_row(fixture, "gPower")), ==, 26);
    g_assert_null(find_row(fixture, "Secret"));
    g_assert_nonnull(test_find_label(fixture->inspector, "Power"));
    gtk_test_accessible_assert_property(find_field(fixture, "Offset", 1), GTK_ACCESSIBLE_PROPERTY_LABEL, "Offset Y");
    g_autofree char *tip = gesso_row_describe(GESSO_ROW(find_row(fixture, "gPower")));
    g_assert_cmpstr(tip, ==, "Power\n<b>How sharp</b>\n\nName: gPower\nDefault: 30");
    assert_log(fixture, "");

    test_sheet_set_schema(fixture->sheet, NULL, 0);
    g_assert_nonnull(test_find_label(fixture->inspector, "There are no properties to tune."));
}

static void test_marks_and_reset(Fixture *fixture, gconstpointer data)
{
    GtkWidget *row = find_row(fixture, "Offset");
    test_sheet_set_flags(fixture->sheet, "Offset", GESSO_SHEET_UNUSED | GESSO_SHEET_INHERITED);
    g_assert_true(gtk_widget_has_css_class(row, "unused") && gtk_widget_has_css_class(row, "inherited"));
    g_assert_cmpuint(test_count(row, GTK_TYPE_BUTTON), ==, 0);
    gtk_range_set_value(GTK_RANGE(find_field(fixture, "Offset", 1)), 0.1);
    g_signal_emit_by_name(test_find(row, GTK_TYPE_BUTTON, 0), "clicked");
    assert_log(fixture, "Offset=1 0.1 3 Offset=(reset) ");
    g_assert_cmpuint(test_count(row, GTK_TYPE_BUTTON), ==, 0);

    fixture->sheet->refusing = true;
    gtk_range_set_value(GTK_RANGE(find_field(fixture, "Offset", 1)), 9);
    g_assert_cmpfloat(gesso_number_field_get_value(GESSO_NUMBER_FIELD(find_field(fixture, "Offset", 1))), ==, 2);
}

static void test_row_goes_mid_drag(Fixture *fixture, gconstpointer data)
{
    GtkWidget *field = find_field(fixture, "gPower", 0);
    test_drag(field, "drag-begin", 5, 5);
    test_drag(field, "drag-update", 900, 0);
    test_sheet_set_schema(fixture->sheet, properties, G_N_ELEMENTS(properties));
    test_drag(field, "drag-update", -900, 0);
    test_sheet_set_schema(fixture->sheet, properties + 1, 2);
    assert_log(fixture, "begin gPower=100 gPower=0 end ");

    test_drag(find_field(fixture, "Offset", 0), "drag-begin", 5, 5);
    test_drag(find_field(fixture, "Offset", 0), "drag-update", 10, 0);
    assert_log(fixture, "begin Offset=1.1 2 3 "); /* Closing the window ends this one. */
}

static void drop_first_rows(TestSheet *sheet)
{
    test_sheet_set_schema(sheet, properties + 3, G_N_ELEMENTS(properties) - 3);
}

static void test_switch_changes_schema(Fixture *fixture, gconstpointer data)
{
    GtkWidget *row = find_row(fixture, "USE_RELIEF");
    GtkWidget *toggle = test_find(row, GTK_TYPE_SWITCH, 0);
    g_assert_true(gesso_row_is_in_header(GESSO_ROW(row)));
    test_click(fixture->inspector, "Relief");
    gtk_widget_grab_focus(toggle);
    g_signal_connect(fixture->sheet, "values-changed", G_CALLBACK(drop_first_rows), NULL);
    gtk_switch_set_active(GTK_SWITCH(toggle), TRUE);
    test_settle(fixture->window);
    assert_log(fixture, "USE_RELIEF=true ");
    g_assert_null(find_row(fixture, "gPower"));
    g_assert_null(find_row(fixture, "Bumps")); /* Still folded away. */
    g_assert_true(gtk_window_get_focus(fixture->window) == toggle);
}

static void test_rebuilt_row_keeps_focus(Fixture *fixture, gconstpointer data)
{
    static const GessoProperty wider[] = {{.name = "Other"}, {"gPower", .initial = "30", .slider = {0, 500}}};
    gtk_widget_grab_focus(find_field(fixture, "gPower", 0));
    test_sheet_set_schema(fixture->sheet, wider, G_N_ELEMENTS(wider));
    test_settle(fixture->window);
    test_press_key(fixture->window, GDK_KEY_End, 0);
    assert_log(fixture, "gPower=500 ");
}

static void test_many_rows(Fixture *fixture, gconstpointer data)
{
    static GessoProperty many[3000];
    static char names[G_N_ELEMENTS(many)][16];
    for (size_t i = 0; i < G_N_ELEMENTS(many); i++) {
        g_snprintf(names[i], sizeof names[i], "Knob%zu", i);
        many[i].name = names[i];
    }
    g_assert_cmpuint(test_count(fixture->inspector, GTK_TYPE_SEARCH_ENTRY), ==, 0);
    test_sheet_set_schema(fixture->sheet, many, G_N_ELEMENTS(many));
    test_wait_until(test_count(fixture->inspector, GESSO_TYPE_ROW) >= 120);
    test_settle(fixture->window);
    g_assert_cmpuint(test_count(fixture->inspector, GESSO_TYPE_ROW), ==, 120);

    GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(test_find(fixture->inspector, GTK_TYPE_VIEWPORT, 0));
    gtk_adjustment_set_value(scroll, 700);
    test_sheet_set_schema(fixture->sheet, many, 100);
    test_settle(fixture->window);
    g_assert_cmpfloat(gtk_adjustment_get_value(scroll), ==, 700);

    test_sheet_set_schema(fixture->sheet, many, G_N_ELEMENTS(many));
    gtk_editable_set_text(test_find(fixture->inspector, GTK_TYPE_SEARCH_ENTRY, 0), "2999 KNOB");
    test_wait_until(test_count(fixture->inspector, GESSO_TYPE_ROW) == 1);
    g_assert_nonnull(find_row(fixture, "Knob2999"));
}

static void test_array_unfolds(Fixture *fixture, gconstpointer data)
{
    GtkWidget *row = find_row(fixture, "Bones");
    g_assert_cmpuint(test_count(row, GESSO_TYPE_NUMBER_FIELD), ==, 0);
    gesso_sheet_set_value(GESSO_SHEET(fixture->sheet), "Bones", "0 0 0 0 0 6");
    test_click(row, "1000 × 4");
    g_assert_cmpuint(test_count(row, GESSO_TYPE_NUMBER_FIELD), ==, 64);
    g_assert_cmpfloat(gesso_number_field_get_value(GESSO_NUMBER_FIELD(find_field(fixture, "Bones", 5))), ==, 6);
    test_click(row, "Show More");
    g_assert_cmpuint(test_count(row, GESSO_TYPE_NUMBER_FIELD), ==, 128);
}

static void test_choice(Fixture *fixture, gconstpointer data)
{
    g_assert_nonnull(test_find_label(find_row(fixture, "Mode"), "Other (7)"));
    GtkWidget *menu = open_popover(fixture, "Mode");
    gtk_widget_activate(gtk_widget_get_parent(test_find_label(menu, "Cut_out")));
    test_wait_until(fixture->sheet->log->len > 0);
    test_press_key(fixture->window, GDK_KEY_Up, 0);
    assert_log(fixture, "Mode=1 Mode=0 ");
}

static void test_colour(Fixture *fixture, gconstpointer data)
{
    gtk_popover_popdown(GTK_POPOVER(open_popover(fixture, "Tint")));
    assert_log(fixture, "");

    GtkWidget *alpha = test_find(open_popover(fixture, "Tint"), GESSO_TYPE_COLOUR_AREA, GESSO_AREA_ALPHA);
    test_drag(alpha, "drag-begin", 0, 5);
    test_press_key(fixture->window, GDK_KEY_Escape, 0);
    assert_log(fixture, "begin Tint=0.123456 0.5 2 0 Tint=0.123456 0.5 2 0.5 cancel ");
    g_assert_false(gesso_row_is_changed(GESSO_ROW(find_row(fixture, "Tint"))));

    GtkWidget *picker = open_popover(fixture, "Tint");
    gtk_range_set_value(test_find(picker, GESSO_TYPE_NUMBER_FIELD, 0), 0);
    gtk_editable_set_text(test_find(picker, GTK_TYPE_ENTRY, 0), "#ff8000");
    test_sheet_set_schema(fixture->sheet, properties, 1);
    assert_log(fixture, "begin Tint=0.06173 0.25 1 0.5 Tint=1 0.2158605 0 0.5 end ");
}

static void paste_on(Fixture *fixture, const char *name, const char *text)
{
    gdk_clipboard_set_text(gtk_widget_get_clipboard(fixture->inspector), text);
    GtkWidget *row = find_row(fixture, name);
    gtk_widget_activate_action(row, "row.paste", NULL);
    test_wait_until(fixture->sheet->log->len > 0 || gtk_widget_has_css_class(row, "refused"));
}

static void test_copy_and_paste(Fixture *fixture, gconstpointer data)
{
    gtk_widget_activate_action(find_row(fixture, "Offset"), "row.copy", NULL);
    g_autofree char *copied = test_read_clipboard(fixture->inspector);
    paste_on(fixture, "Tint", copied);
    assert_log(fixture, "Tint=1 2 3 0.5 ");
    paste_on(fixture, "gPower", copied);
    assert_log(fixture, "");
    paste_on(fixture, "Bumps", "file:///art/old%20wall.png\r\n");
    assert_log(fixture, "Bumps=/art/old wall.png ");
}

static bool drop_on(GtkWidget *row, const char *path)
{
    g_auto(GValue) value = G_VALUE_INIT;
    g_value_take_object(g_value_init(&value, G_TYPE_FILE), g_file_new_for_path(path));
    gboolean taken = FALSE;
    g_signal_emit_by_name(test_find_controller(row, GTK_TYPE_DROP_TARGET), "drop", &value, 0.0, 0.0, &taken);
    return taken;
}

static void test_texture(Fixture *fixture, gconstpointer data)
{
    GtkWidget *row = find_row(fixture, "Bumps");
    g_assert_nonnull(test_find_label(row, "Flat normal"));
    g_autoptr(GessoImage) image = gesso_image_new(12, 5, 1, 1, GESSO_PIXELS_RGBA8);
    g_assert_true(gesso_image_save_png(image, test_path("é & co.png"), NULL));
    g_assert_false(drop_on(row, test_path("")));
    g_assert_true(drop_on(row, test_path("é & co.png")));
    test_wait_until(test_find_label(row, "12 × 5"));
    g_assert_nonnull(test_find_label(row, "é & co.png"));
    test_settle(fixture->window);

    drop_on(row, test_write("words.png", "not a picture"));
    test_wait_until(test_find_label(row, "Cannot be read"));
    gesso_sheet_set_value(GESSO_SHEET(fixture->sheet), "Bumps", test_path("gone.png"));
    test_wait_until(test_find_label(row, "File is missing"));

    test_click(open_popover(fixture, "Bumps"), "UV grid");
    g_assert_nonnull(test_find_label(row, "uv-grid.png"));
    test_click(open_popover(fixture, "Bumps"), "Clear");
    g_assert_true(g_str_has_suffix(fixture->sheet->log->str, " Bumps= "));
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(Fixture *fixture, gconstpointer data);
    } tests[] = {
        {"/inspector/rows", test_rows},
        {"/inspector/marks-and-reset", test_marks_and_reset},
        {"/inspector/row-goes-mid-drag", test_row_goes_mid_drag},
        {"/inspector/switch-changes-schema", test_switch_changes_schema},
        {"/inspector/rebuilt-row-keeps-focus", test_rebuilt_row_keeps_focus},
        {"/inspector/many-rows", test_many_rows},
        {"/inspector/array-unfolds", test_array_unfolds},
        {"/inspector/choice", test_choice},
        {"/inspector/colour", test_colour},
        {"/inspector/copy-and-paste", test_copy_and_paste},
        {"/inspector/texture", test_texture},
    };
    test_init_widgets(&argc, &argv);
    for (size_t i = 0; i < G_N_ELEMENTS(tests); i++)
        g_test_add(tests[i].name, Fixture, NULL, set_up, tests[i].run, tear_down);
    return test_run();
}
