/* The inspector's editors of distributions, files and names. */
#include "panels/widgets/curves/gradient-editor.h"
#include "panels/widgets/forms.h"
#include "panels/widgets/inspector.h"
#include "panels/widgets/number-field.h"
#include "panels/widgets/row.h"
#include "panels/widgets/swatch.h"
#include "tests/panels/widgets/driving.h"
#include "tests/panels/widgets/table-sheet.h"

static const char *const suffixes[] = {"material.xml", "fx", NULL};

static const GessoProperty properties[] = {
    {"rate", .initial = "10", .limits = {0, 100}, .forms = GESSO_ALL_FORMS},
    {"speed", .count = 3, .initial = "1 2 3", .forms = GESSO_ALL_FORMS},
    {"count", GESSO_VALUE_UINT, .initial = "1 .. 4", .forms = GESSO_TIMELESS_FORMS},
    {"tint", .count = 4, .initial = "1 0 0 1", .widget = GESSO_WIDGET_COLOUR, .forms = GESSO_ALL_FORMS},
    {"material", GESSO_VALUE_PATH, .widget = GESSO_WIDGET_FILE, .suffixes = suffixes},
    {"event", GESSO_VALUE_TEXT, .widget = GESSO_WIDGET_NAME, .refers_to = "event"},
};

typedef struct {
    GessoStore *store;
    GessoAssets *assets;
    TestSheet *sheet;
    GtkWidget *inspector;
    GtkWindow *window;
    GString *requests;
} Fixture;

static void note_request(GString *requests, const char *text)
{
    g_string_append_printf(requests, "%s ", text);
}

static void set_up(Fixture *fixture, gconstpointer data)
{
    fixture->store = gesso_store_new(test_path("state"));
    fixture->assets = gesso_assets_new(fixture->store);
    fixture->sheet = test_sheet_new(properties, G_N_ELEMENTS(properties));
    fixture->inspector = gesso_inspector_new(GESSO_SHEET(fixture->sheet), fixture->assets);
    fixture->window = test_show(fixture->inspector, 310, 500);
    fixture->requests = g_string_new(NULL);
    g_signal_connect_swapped(fixture->inspector, "curve-requested", G_CALLBACK(note_request), fixture->requests);
    g_signal_connect_swapped(fixture->inspector, "open-requested", G_CALLBACK(note_request), fixture->requests);
}

static void tear_down(Fixture *fixture, gconstpointer data)
{
    gtk_window_destroy(fixture->window);
    g_string_free(fixture->requests, TRUE);
    g_object_unref(fixture->sheet);
    g_object_unref(fixture->assets);
    g_object_unref(fixture->store);
}

static GtkWidget *find_row(Fixture *fixture, const char *name)
{
    const GessoProperty *property = gesso_schema_find(&fixture->sheet->schema, name);
    return test_find(fixture->inspector, GESSO_TYPE_ROW, (guint)(property - properties));
}

static void set(Fixture *fixture, const char *name, const char *value)
{
    gesso_sheet_set_value(GESSO_SHEET(fixture->sheet), name, value);
}

static const char *get(Fixture *fixture, const char *name)
{
    return g_hash_table_lookup(fixture->sheet->values, name);
}

/* The menu of the row's first button, which is the form switch where there is one. */
static GtkWidget *open_menu(Fixture *fixture, const char *name)
{
    g_signal_emit_by_name(test_find(find_row(fixture, name), GTK_TYPE_BUTTON, 0), "clicked");
    return test_find(fixture->inspector, GTK_TYPE_POPOVER, 0);
}

static void choose(Fixture *fixture, const char *name, const char *label)
{
    test_choose(open_menu(fixture, name), label);
    test_settle(fixture->window);
}

static void test_forms_keep_the_value(Fixture *fixture, gconstpointer data)
{
    choose(fixture, "rate", "Random Range");
    gtk_range_set_value(test_find(find_row(fixture, "rate"), GESSO_TYPE_NUMBER_FIELD, 1), 30);
    g_assert_cmpstr(get(fixture, "rate"), ==, "10 .. 30");
    choose(fixture, "rate", "Curve of Ranges");
    g_assert_cmpstr(get(fixture, "rate"), ==, "0: 10 .. 30; 1: 10 .. 30");
    choose(fixture, "rate", "Curve");
    g_assert_cmpstr(get(fixture, "rate"), ==, "0: 20; 1: 20");
    choose(fixture, "rate", "Constant");
    g_assert_cmpstr(get(fixture, "rate"), ==, "20");
}

static void test_only_its_own_forms(Fixture *fixture, gconstpointer data)
{
    GtkWidget *menu = open_menu(fixture, "count");
    g_assert_null(test_find_label(menu, "Curve"));
    test_choose(menu, "Constant");
    g_assert_cmpstr(get(fixture, "count"), ==, "3"); /* Its middle, 2.5, is no count. */
    g_assert_false(gesso_sheet_make_curve(GESSO_SHEET(fixture->sheet), "count"));
}

static void test_vector_range(Fixture *fixture, gconstpointer data)
{
    set(fixture, "speed", "1 2 3 .. 4 5 6");
    test_settle(fixture->window);
    g_assert_cmpuint(test_count(find_row(fixture, "speed"), GESSO_TYPE_NUMBER_FIELD), ==, 6);
    GtkWidget *field = test_find(find_row(fixture, "speed"), GESSO_TYPE_NUMBER_FIELD, 4);
    g_string_truncate(fixture->sheet->log, 0);
    test_drag(field, "drag-begin", 5, 5);
    test_drag(field, "drag-update", 20, 0);
    test_drag(field, "drag-update", 40, 0);
    test_drag(field, "drag-end", 40, 0);
    g_assert_true(g_regex_match_simple("^begin (speed=1 2 3 .. 4 [0-9.]+ 6 ){2}end $", fixture->sheet->log->str, 0, 0));
    g_assert_true(field == test_find(find_row(fixture, "speed"), GESSO_TYPE_NUMBER_FIELD, 4));
}

static void test_one_click_to_the_curve_editor(Fixture *fixture, gconstpointer data)
{
    set(fixture, "rate", "1 .. 2");
    g_signal_emit_by_name(test_find(find_row(fixture, "rate"), GTK_TYPE_BUTTON, 1), "clicked");
    g_assert_cmpstr(get(fixture, "rate"), ==, "0: 1 .. 2; 1: 1 .. 2");

    gtk_widget_grab_focus(test_find(find_row(fixture, "speed"), GESSO_TYPE_NUMBER_FIELD, 0));
    g_assert_true(test_press_key(fixture->window, GDK_KEY_c, 0));
    g_assert_cmpstr(get(fixture, "speed"), ==, "0: 1 2 3; 1: 1 2 3");
    g_assert_true(gtk_widget_is_ancestor(gtk_window_get_focus(fixture->window), find_row(fixture, "speed")));
    g_assert_cmpstr(fixture->requests->str, ==, "rate speed ");
}

static void test_colours(Fixture *fixture, gconstpointer data)
{
    set(fixture, "tint", "1 0 0 1 .. 0 0 2 0.5");
    GessoSwatch *second = test_find(find_row(fixture, "tint"), GESSO_TYPE_SWATCH, 1);
    gesso_swatch_set_numbers(second, (double[]){0, 1, 0, 0.25});
    g_signal_emit_by_name(second, "edited");
    g_assert_cmpstr(get(fixture, "tint"), ==, "1 0 0 1 .. 0 1 0 0.25");
    g_assert_cmpuint(test_count(fixture->inspector, GESSO_TYPE_GRADIENT_EDITOR), ==, 0);
    choose(fixture, "tint", "Curve");
    g_assert_cmpuint(test_count(fixture->inspector, GESSO_TYPE_GRADIENT_EDITOR), ==, 1);
    set(fixture, "tint", NULL);
    g_assert_cmpuint(test_count(fixture->inspector, GESSO_TYPE_GRADIENT_EDITOR), ==, 0);
}

static void test_faulty_value_is_kept(Fixture *fixture, gconstpointer data)
{
    set(fixture, "rate", "1: 5; 0: nan");
    test_sheet_set_flags(fixture->sheet, "rate", GESSO_SHEET_FAULTY);
    GtkWidget *row = find_row(fixture, "rate");
    g_assert_cmpstr(gtk_editable_get_text(test_find(row, GTK_TYPE_ENTRY, 0)), ==, "1: 5; 0: nan");
    g_assert_true(gtk_widget_has_css_class(row, "faulty"));
    gtk_widget_grab_focus(test_find(row, GTK_TYPE_ENTRY, 0));
    gesso_sheet_change_form(GESSO_SHEET(fixture->sheet), "rate", GESSO_FORM_RANGE);
    g_assert_cmpstr(get(fixture, "rate"), ==, "1: 5; 0: nan");

    test_enter(fixture->window, "7");
    test_sheet_set_flags(fixture->sheet, "rate", 0);
    GessoNumberField *field = test_find(row, GESSO_TYPE_NUMBER_FIELD, 0);
    g_assert_cmpfloat(gesso_number_field_get_value(field), ==, 7);
    g_assert_true(gtk_widget_is_focus(GTK_WIDGET(field)));
}

static void test_file(Fixture *fixture, gconstpointer data)
{
    GtkWidget *row = find_row(fixture, "material");
    const char *material = test_write("spark.MATERIAL.xml", "<material/>");
    g_assert_false(test_drop_file(row, test_write("notes.xml", "<notes/>"), 0, 0));
    g_assert_true(test_drop_file(row, material, 0, 0));
    g_assert_cmpstr(get(fixture, "material"), ==, material);
    choose(fixture, "material", "Open in a Tab");
    g_assert_true(g_str_has_prefix(fixture->requests->str, material));

    set(fixture, "material", test_path("gone.fx"));
    g_assert_nonnull(test_find_label(row, "Missing: gone.fx"));
    choose(fixture, "material", "Clear");
    g_assert_null(get(fixture, "material"));
}

static void test_new_name(Fixture *fixture, gconstpointer data)
{
    gtk_widget_grab_focus(test_find(find_row(fixture, "event"), GTK_TYPE_ENTRY, 0));
    test_enter(fixture->window, "pop");
    g_assert_cmpstr(get(fixture, "event"), ==, "pop");
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(Fixture *fixture, gconstpointer data);
    } tests[] = {
        {"/forms/keep-the-value", test_forms_keep_the_value},
        {"/forms/only-its-own", test_only_its_own_forms},
        {"/forms/vector-range", test_vector_range},
        {"/forms/one-click-to-the-curve-editor", test_one_click_to_the_curve_editor},
        {"/forms/colours", test_colours},
        {"/forms/faulty-value-is-kept", test_faulty_value_is_kept},
        {"/forms/file", test_file},
        {"/forms/new-name", test_new_name},
    };
    test_init_widgets(&argc, &argv);
    for (size_t i = 0; i < G_N_ELEMENTS(tests); i++)
        g_test_add(tests[i].name, Fixture, NULL, set_up, tests[i].run, tear_down);
    return test_run();
}
