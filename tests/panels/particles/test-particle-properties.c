/* The selection, its sheets, and the panel that shows them. */
#include "panels/particles/emitter-sheet.h"
#include "panels/particles/parameter-list.h"
#include "panels/widgets/forms.h"
#include "panels/widgets/number-field.h"
#include "panels/widgets/row.h"
#include "resources/core/paths.h"
#include "tests/panels/particles/stage.h"

static void set_up(TestStage *stage, gconstpointer data)
{
    test_stage_open(stage, "system.particles.xml",
                    "<particles version='1'><parameter name='Power' value='40'/>"
                    "<emitter name='A' loop='false' duration='2.0'><spawn rate='$Power'/><drag strength='1: 1; 0: 2'/>"
                    "<acceleration value='$Power'/><size value='1 .. 3'/><event name='pop'/></emitter>"
                    "<emitter name='B'><spawn-on-event/></emitter></particles>");
}

static GessoSheet *get_sheet(TestStage *stage, const char *path)
{
    return gesso_particle_selection_get_sheet(stage->selection, gesso_node_get_id(test_stage_find(stage, path)));
}

static void test_flags(TestStage *stage, gconstpointer data)
{
    GessoSheet *emitter = get_sheet(stage, "A");
    g_assert_cmpuint(gesso_sheet_get_flags(emitter, "name"), ==, 0);
    g_assert_cmpuint(gesso_sheet_get_flags(emitter, "duration"), ==, 0);
    g_assert_cmpuint(gesso_sheet_get_flags(emitter, "loop"), ==, GESSO_SHEET_CHANGED);
    g_assert_cmpuint(gesso_sheet_get_flags(emitter, "loops"), ==, GESSO_SHEET_UNUSED);
    gesso_sheet_set_value(emitter, "loop", NULL);
    g_assert_cmpuint(gesso_sheet_get_flags(emitter, "loops"), ==, 0);
}

static void test_material_is_tuned_in_place(TestStage *stage, gconstpointer data)
{
    g_autofree char *haze = gesso_path_in_stock("effects/particles/heat-haze.fx");
    g_autoptr(GPtrArray) edited = g_ptr_array_new_with_free_func(g_object_unref);
    g_autoptr(GessoSheet) sheet = gesso_emitter_sheet_new(stage->page, &stage->services, stage->selection,
                                                          gesso_node_get_id(test_stage_find(stage, "A")), edited);
    gesso_sheet_set_value(sheet, "material", haze);
    test_wait_until(gesso_schema_find(gesso_sheet_get_schema(sheet), "material.Strength"));
    g_assert_cmpuint(gesso_sheet_get_flags(sheet, "texture"), ==, GESSO_SHEET_UNUSED);
    g_assert_cmpuint(gesso_sheet_get_flags(sheet, "blend"), ==, GESSO_SHEET_UNUSED);

    gesso_sheet_begin(sheet, "Drag");
    gesso_sheet_set_value(sheet, "material.Strength", "0.04");
    gesso_sheet_set_value(sheet, "material.Strength", "0.05");
    gesso_sheet_end(sheet, true);
    g_assert_cmpstr(test_stage_get(stage, "A", "material"), ==, "system-a.material.xml");
    g_assert_cmpuint(edited->len, ==, 1);
    g_autofree char *text = gesso_document_to_text(edited->pdata[0]);
    g_assert_nonnull(strstr(text, "value=\"0.05\""));

    gesso_document_undo(edited->pdata[0]);
    g_autofree char *undone = gesso_sheet_format_value(sheet, "material.Strength");
    g_assert_cmpstr(undone, ==, "0.02");
    test_stage_undo(stage);
    g_assert_cmpstr(test_stage_get(stage, "A", "material"), ==, "stock:effects/particles/heat-haze.fx");
}

static void test_faulty_value(TestStage *stage, gconstpointer data)
{
    test_stage_act(stage, "select", "A/drag");
    GtkWidget *entry = test_find(stage->properties, GTK_TYPE_ENTRY, 0);
    g_assert_cmpstr(gtk_editable_get_text(GTK_EDITABLE(entry)), ==, "1: 1; 0: 2");
    gtk_widget_grab_focus(entry);
    test_enter(stage->window, "fast");
    g_assert_nonnull(strstr(stage->heard->str, "fast"));
    g_assert_cmpstr(test_stage_get(stage, "A/drag", "strength"), ==, "1: 1; 0: 2");
    test_enter(stage->window, "0: 1; 1: 2");
    g_assert_cmpuint(test_count(stage->properties, GTK_TYPE_ENTRY), ==, 0);
    test_stage_undo(stage);
    g_assert_cmpuint(test_count(stage->properties, GTK_TYPE_ENTRY), ==, 1);
}

static void test_sheet_outlives_its_node(TestStage *stage, gconstpointer data)
{
    GessoSheet *sheet = get_sheet(stage, "A/size");
    test_stage_act(stage, "select", "A");
    gesso_particle_edit_remove(stage->document, test_stage_find(stage, "A"));
    g_assert_null(gesso_sheet_get_schema(sheet));
    g_assert_nonnull(test_find_label(stage->properties, "Game Parameters"));
    gesso_sheet_set_value(sheet, "value", "9");
    test_stage_undo(stage);
    g_assert_true(sheet == get_sheet(stage, "A/size"));
    g_autofree char *value = gesso_sheet_format_value(sheet, "value");
    g_assert_cmpstr(value, ==, "1 .. 3");
}

static void test_parameter_forms(TestStage *stage, gconstpointer data)
{
    gesso_sheet_change_form(get_sheet(stage, "A/acceleration"), "value", GESSO_FORM_CONSTANT);
    g_assert_cmpstr(test_stage_get(stage, "A/acceleration", "value"), ==, "40 40 40");

    test_stage_act(stage, "select", "A/size");
    g_signal_emit_by_name(test_find(test_find(stage->properties, GESSO_TYPE_ROW, 0), GTK_TYPE_BUTTON, 0), "clicked");
    GtkWidget *menu = test_find(stage->properties, GTK_TYPE_POPOVER, 0);
    g_assert_nonnull(test_find_label(menu, "Power"));
    test_choose(menu, "New Parameter");
    g_assert_cmpstr(test_stage_get(stage, "A/size", "value"), ==, "$Size");
    g_assert_nonnull(test_find_label(stage->properties, "Size = 2"));
    test_stage_undo(stage);
    g_assert_null(gesso_node_find(gesso_property_document_get_root(stage->document), "parameter", "Size"));
    g_assert_cmpstr(test_stage_get(stage, "A/size", "value"), ==, "1 .. 3");
}

static void test_parameter_list(TestStage *stage, gconstpointer data)
{
    GtkWidget *list = test_find(stage->properties, GESSO_TYPE_PARAMETER_LIST, 0);
    GtkWidget *field = test_find(list, GESSO_TYPE_NUMBER_FIELD, 0);
    test_drag(field, "drag-begin", 5, 5);
    test_drag(field, "drag-update", 20, 0);
    test_drag(field, "drag-update", 40, 0);
    test_drag(field, "drag-end", 40, 0);
    g_assert_cmpfloat(g_ascii_strtod(test_stage_get(stage, "Power", "value"), NULL), >, 40);
    test_stage_undo(stage);
    g_assert_cmpstr(test_stage_get(stage, "Power", "value"), ==, "40");

    gtk_widget_activate_action(list, "parameters.add", "(ss)", "Vector", "0 0 0");
    g_assert_cmpuint(test_count(list, GESSO_TYPE_NUMBER_FIELD), ==, 4);
    test_enter(stage->window, "Power");
    g_assert_cmpuint(stage->heard->len, >, 0);
    gtk_widget_grab_focus(test_find(list, GTK_TYPE_ENTRY, 0));
    test_enter(stage->window, "Heat");
    g_assert_cmpstr(test_stage_get(stage, "A/spawn", "rate"), ==, "$Heat");
    g_signal_emit_by_name(test_find(list, GTK_TYPE_BUTTON, 1), "clicked");
    g_assert_cmpstr(test_stage_get(stage, "A/spawn", "rate"), ==, "40");
    g_assert_cmpuint(test_count(list, GESSO_TYPE_NUMBER_FIELD), ==, 3);
}

static void test_names_to_pick(TestStage *stage, gconstpointer data)
{
    test_stage_act(stage, "select", "B/spawn-on-event");
    g_signal_emit_by_name(test_find(stage->properties, GTK_TYPE_ENTRY, 0), "icon-release", GTK_ENTRY_ICON_SECONDARY);
    test_choose(test_find(stage->properties, GTK_TYPE_POPOVER, 0), "pop");
    g_assert_cmpstr(test_stage_get(stage, "B/spawn-on-event", "event"), ==, "pop");
}

static void test_sheets_of_frames(TestStage *stage, gconstpointer data)
{
    GessoSheet *emitter = get_sheet(stage, "B");
    gesso_sheet_set_value(emitter, "texture", test_path("dust_64x64.png"));
    g_assert_cmpuint(test_stage_find(stage, "B")->children->len, ==, 1);
    gesso_sheet_set_value(emitter, "texture", test_path("smoke-8x2.png"));
    g_assert_cmpstr(test_stage_get(stage, "B/flipbook", "columns"), ==, "8");
    g_assert_cmpstr(test_stage_get(stage, "B/flipbook", "rows"), ==, "2");
    g_autofree char *glow = gesso_path_in_stock("textures/particles/glow.png");
    gesso_sheet_set_value(emitter, "texture", glow);
    g_assert_cmpstr(test_stage_get(stage, "B/flipbook", "enabled"), ==, "false");
    test_stage_undo(stage);
    test_stage_undo(stage);
    g_assert_cmpuint(test_stage_find(stage, "B")->children->len, ==, 1);
}

static void count_layout(guint *layouts)
{
    ++*layouts;
}

static void test_scrubbing_lays_nothing_out(TestStage *stage, gconstpointer data)
{
    test_stage_act(stage, "select", "A/size");
    GtkWidget *field = test_find(stage->properties, GESSO_TYPE_NUMBER_FIELD, 1);
    test_settle(stage->window);
    test_drag(field, "drag-begin", 5, 5);
    test_drag(field, "drag-update", 10, 0);
    test_settle(stage->window);
    guint layouts = 0;
    GdkSurface *surface = gtk_native_get_surface(GTK_NATIVE(stage->window));
    const gulong handler = g_signal_connect_swapped(surface, "layout", G_CALLBACK(count_layout), &layouts);
    g_autofree char *before = g_strdup(test_stage_get(stage, "A/size", "value"));
    test_drag(field, "drag-update", -30, 0);
    test_settle(stage->window);
    g_assert_cmpstr(test_stage_get(stage, "A/size", "value"), !=, before);
    g_assert_cmpuint(layouts, ==, 0);
    g_signal_handler_disconnect(surface, handler);
    test_drag(field, "drag-end", -30, 0);
}

static void assert_no_label_is_cut(TestStage *stage)
{
    test_settle(stage->window);
    g_autoptr(GPtrArray) rows = test_find_all(stage->properties, GESSO_TYPE_ROW);
    for (guint i = 0; i < rows->len; i++) {
        GtkWidget *label = gtk_widget_get_first_child(rows->pdata[i]);
        if (GTK_IS_LABEL(label) && pango_layout_is_ellipsized(gtk_label_get_layout(GTK_LABEL(label))))
            g_test_fail_printf("'%s' is cut", gtk_label_get_text(GTK_LABEL(label)));
    }
}

static void test_every_module_fits(TestStage *stage, gconstpointer data)
{
    test_stage_act(stage, "select", "B");
    assert_no_label_is_cut(stage);
    for (const GessoModuleInfo *const *module = gesso_modules_get_all(); *module; module++) {
        test_stage_act(stage, "add-module", (*module)->schema.name);
        g_assert_nonnull(test_find_label(stage->properties, (*module)->schema.tip));
        assert_no_label_is_cut(stage);
    }
    g_assert_cmpint(gtk_widget_get_width(stage->properties), <=, 310);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(TestStage *stage, gconstpointer data);
    } tests[] = {
        {"/particle-properties/flags", test_flags},
        {"/particle-properties/material-is-tuned-in-place", test_material_is_tuned_in_place},
        {"/particle-properties/faulty-value", test_faulty_value},
        {"/particle-properties/sheet-outlives-its-node", test_sheet_outlives_its_node},
        {"/particle-properties/parameter-forms", test_parameter_forms},
        {"/particle-properties/parameter-list", test_parameter_list},
        {"/particle-properties/names-to-pick", test_names_to_pick},
        {"/particle-properties/scrubbing-lays-nothing-out", test_scrubbing_lays_nothing_out},
        {"/particle-properties/sheets-of-frames", test_sheets_of_frames},
        {"/particle-properties/every-module-fits", test_every_module_fits},
    };
    test_init_widgets(&argc, &argv);
    for (size_t i = 0; i < G_N_ELEMENTS(tests); i++)
        g_test_add(tests[i].name, TestStage, NULL, set_up, tests[i].run, test_stage_close);
    return test_run();
}
