/* What comes back on the next run. */
#include "tests/editor/app/editor.h"

#include <glib/gstdio.h>

static void describe_frame(PanelFrame *frame, gpointer data)
{
    GString *text = data;
    PanelWidget *front = panel_frame_get_visible_child(frame);
    graphene_rect_t place;
    if (!gtk_widget_get_mapped(GTK_WIDGET(frame)) ||
        !gtk_widget_compute_bounds(GTK_WIDGET(frame), GTK_WIDGET(gtk_widget_get_root(GTK_WIDGET(frame))), &place))
        return;
    g_string_append_printf(text, "%s of %u at %g,%g %gx%g; ", panel_widget_get_title(front),
                           panel_frame_get_n_pages(frame), place.origin.x, place.origin.y, place.size.width,
                           place.size.height);
}

/* Every frame on screen, to the pixel. */
static char *describe_screen(Editor *editor)
{
    GString *text = g_string_new(NULL);
    panel_dock_foreach_frame(PANEL_DOCK(adw_bin_get_child(ADW_BIN(editor->window->dock))), describe_frame, text);
    return g_string_free(text, FALSE);
}

static void relaunch(Editor **editor, const char *const *paths)
{
    editor_free(*editor);
    *editor = editor_launch(paths);
}

static Editor *launch_with_three(void)
{
    return editor_launch(
        (const char *[]){test_write("a.note", ""), test_write("b.note", ""), test_write("c.note", ""), NULL});
}

static void rearrange(Editor *editor)
{
    editor_do(editor, "move-tab", "'right'");
    editor_do(editor, "previous-tab", NULL);
    editor_do(editor, "move-tab", "'down'");
    editor_do(editor, "move-panel", "('assembly', 'left')");
    editor_do(editor, "move-panel", "('properties', 'left')");
    editor_do(editor, "move-panel", "('properties', 'split')");
    editor_do(editor, "panel-problems", NULL);
}

static void test_layout_round_trip(void)
{
    g_autoptr(Editor) editor = launch_with_three();
    rearrange(editor);
    editor_get_page(editor)->line = 12;
    GtkWidget *column = GTK_WIDGET(panel_grid_get_column(PANEL_GRID(editor->window->grid), 0));
    gesso_pane_set_size(column, 700);
    gesso_pane_set_size(GTK_WIDGET(panel_grid_column_get_row(PANEL_GRID_COLUMN(column), 0)), 400);
    g_object_set(adw_bin_get_child(ADW_BIN(editor->window->dock)), "start-width", 222, NULL);
    editor_settle(editor);
    g_assert_cmpstr(editor_describe_tabs(editor), ==, "a.note / [b.note] | c.note");
    g_autofree char *before = describe_screen(editor);
    g_assert_nonnull(strstr(before, " 222x"));

    for (int run = 0; run < 2; run++) {
        relaunch(&editor, NULL);
        g_autofree char *after = describe_screen(editor);
        g_assert_cmpstr(after, ==, before);
        g_assert_cmpstr(editor_describe_tabs(editor), ==, "a.note / [b.note] | c.note");
        g_assert_cmpint(editor_get_page(editor)->line, ==, 12);
    }
    g_assert_null(find_text(editor->window, "Problems"));
    editor_do(editor, "panel-problems", NULL);
    g_assert_true(gesso_dock_is_edge_shown(editor->window->dock, PANEL_AREA_BOTTOM));
}

static void test_reset(void)
{
    g_autoptr(Editor) editor = launch_with_three();
    g_autofree char *fresh = describe_screen(editor);
    rearrange(editor);
    editor_do(editor, "reset-layout", NULL);
    editor_do(editor, "next-tab", NULL);
    g_autofree char *reset = describe_screen(editor);
    g_assert_cmpstr(reset, ==, fresh);
}

static void test_empty_frames_go(void)
{
    g_autoptr(Editor) editor = launch_with_three();
    editor_do(editor, "move-tab", "'left'");
    g_assert_cmpstr(editor_describe_tabs(editor), ==, "[c.note] | a.note, b.note");
    editor_do(editor, "close-tab", NULL);
    g_assert_cmpstr(editor_describe_tabs(editor), ==, "a.note, [b.note]");
    editor_do(editor, "move-tab", "'up'");
    g_unlink(test_path("b.note"));
    relaunch(&editor, NULL);
    g_assert_cmpstr(editor_describe_tabs(editor), ==, "[a.note]");
    g_assert_nonnull(find_text(editor->window, "Could not reopen “b.note”"));
}

static void test_what_a_run_starts_with(void)
{
    g_autoptr(Editor) editor = editor_launch(NULL);
    relaunch(&editor, NULL);
    g_autofree char *text = gesso_document_to_text(editor_get_document(editor, 0));
    g_assert_cmpstr(text, ==, "poem");
    relaunch(&editor, (const char *[]){test_write("a.note", ""), NULL});
    g_assert_cmpstr(editor_describe_tabs(editor), ==, "[a.note]");
    g_object_set(editor->services.preferences, "restore-session", FALSE, NULL);
    relaunch(&editor, NULL);
    g_assert_cmpstr(editor_describe_tabs(editor), ==, "[Welcome]");
    g_assert_null(find_text(editor->window, "Material"));
    g_assert_nonnull(find_text(editor->window, "a.note"));
}

static void test_damaged_state(void)
{
    static const char *const states[] = {
        "{'version': <1>, 'size': <(900, ",
        "{'version': <2>, 'size': <(640, 480)>}",
        "{'version': <1>, 'size': <(-5, 0)>, 'panels': <7>, 'tabs': <'none'>}",
        "{'version': <1>, 'panels': <{'left': (true, -9, [(-1, uint32 8, [<3>, <'unheard-of'>])], ['x'])}>,"
        " 'tabs': <(uint32 4000000000, uint32 9, [(2000000000, [(-4, uint32 2, [<1>, <{'path': <b'near'>}>])])])>}",
    };
    const char *const paths[] = {test_write("a.note", ""), NULL};
    g_autoptr(Editor) editor = editor_launch(paths);
    g_autofree char *fresh = describe_screen(editor);
    for (size_t i = 0; i < G_N_ELEMENTS(states); i++) {
        editor_free(editor);
        test_write("state/session", states[i]);
        editor = editor_launch(NULL);
        if (editor_can(editor, "close-tab"))
            editor_do(editor, "close-tab", NULL);
        editor_open(editor, paths[0]);
        g_autofree char *screen = describe_screen(editor);
        g_assert_cmpstr(screen, ==, fresh);
    }
}

static void run(const char *const *command)
{
    int status = 0;
    g_assert_true(
        g_spawn_sync(NULL, (char **)command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, &status, NULL));
    g_assert_cmpint(status, ==, 0);
}

/* Leaves the state folder as a kill at this moment would. */
static void crash(Editor *editor)
{
    test_wait_until(editor->window->store_source == 0);
    gesso_store_flush(editor->services.store);
    run((const char *[]){"cp", "-a", test_path("state"), test_path("wreck"), NULL});
    editor_free(editor);
    run((const char *[]){"rm", "-r", test_path("state"), NULL});
    g_assert_cmpint(g_rename(test_path("wreck"), test_path("state")), ==, 0);
}

static void assert_text(Editor *editor, const char *expected)
{
    g_autofree char *text = gesso_document_to_text(editor_get_document(editor, 0));
    g_assert_cmpstr(text, ==, expected);
}

static void test_recovery(void)
{
    g_autoptr(Editor) editor = editor_launch((const char *[]){test_write("a.note", "a"), NULL});
    g_object_set(editor->services.preferences, "restore-session", FALSE, NULL);
    editor_type(editor, 0, "1");
    gesso_window_start(editor->window, "blank", NULL);
    editor_type(editor, 0, "2");
    editor_do(editor, "move-tab", "'left'");
    crash(editor);

    editor = editor_launch((const char *[]){test_write("b.note", ""), NULL});
    g_assert_cmpstr(editor_describe_tabs(editor), ==, "Untitled.note, [b.note] | a.note");
    g_assert_nonnull(find_text(editor->window, "Recovered unsaved changes to "));
    editor_do(editor, "next-tab", NULL);
    assert_text(editor, "a1");
    editor_do(editor, "next-tab", NULL);
    assert_text(editor, "blank2");

    crash(editor);
    g_unlink(test_path("state/session"));
    editor = editor_launch(NULL);
    g_autoptr(GPtrArray) tabs = gesso_tab_grid_list(editor->window->grid);
    g_assert_cmpuint(tabs->len, ==, 2);
    g_assert_true(gesso_tab_is_modified(tabs->pdata[0]) && gesso_tab_is_modified(tabs->pdata[1]));
}

static void test_work_that_no_page_shows_is_set_aside(void)
{
    test_write("b.txt", "b");
    g_autoptr(Editor) editor = editor_launch((const char *[]){test_write("a.note", "with b.txt"), NULL});
    editor_type(editor, 1, "1");
    crash(editor);
    g_unlink(test_path("a.note"));
    editor = editor_launch(NULL);
    adw_toast_dismiss(editor->window->told->pdata[0]); /* About the missing tab. */
    editor_settle(editor);
    GtkWidget *note = find_text(editor->window, "“b.txt” was recovered");
    g_autofree char *text = test_read(strchr(gtk_label_get_text(GTK_LABEL(note)), '/'));
    g_assert_cmpstr(text, ==, "b1");
}

int main(int argc, char **argv)
{
    editor_test_init(&argc, &argv);
    g_test_add_func("/layout/round-trip", test_layout_round_trip);
    g_test_add_func("/layout/reset", test_reset);
    g_test_add_func("/layout/empty-frames", test_empty_frames_go);
    g_test_add_func("/session/start", test_what_a_run_starts_with);
    g_test_add_func("/session/damaged", test_damaged_state);
    g_test_add_func("/session/recovery", test_recovery);
    g_test_add_func("/session/set-aside", test_work_that_no_page_shows_is_set_aside);
    return test_run();
}
