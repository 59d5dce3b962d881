/* Opening, saving, undoing and closing, through the window's actions. */
#include "tests/editor/app/editor.h"

#include <glib/gstdio.h>

static void assert_file(const char *name, const char *expected)
{
    g_autofree char *text = test_read(test_path(name));
    g_assert_cmpstr(text, ==, expected);
}

static void assert_text(Editor *editor, guint index, const char *expected)
{
    g_autofree char *text = gesso_document_to_text(editor_get_document(editor, index));
    g_assert_cmpstr(text, ==, expected);
}

static void click(Editor *editor, const char *label)
{
    g_signal_emit_by_name(find_text(editor->window, label), "clicked");
    editor_settle(editor);
}

static void save_as(Editor *editor, const char *path)
{
    g_autofree char *quoted = g_strdup_printf("'%s'", path);
    editor_do(editor, "save-as-path", quoted);
}

static Editor *launch_with_pair(void)
{
    test_write("b.note", "b");
    return editor_launch((const char *[]){test_write("a.note", "with b.note\n"), NULL});
}

static void test_open_raises(void)
{
    g_autoptr(Editor) editor =
        editor_launch((const char *[]){test_write("a.note", ""), test_write("b.note", ""), NULL});
    g_assert_cmpstr(editor_describe_tabs(editor), ==, "a.note, [b.note]");
    g_assert_cmpint(symlink("a.note", test_path("link.note")), ==, 0);
    editor_open(editor, test_path("link.note"));
    g_assert_cmpstr(editor_describe_tabs(editor), ==, "[a.note], b.note");
}

static void test_refusals(void)
{
    g_autoptr(Editor) editor = editor_launch((const char *[]){test_write("<b>&.txt", ""), NULL});
    g_assert_nonnull(find_text(editor->window, "Could not open “<b>&.txt”"));
    g_assert_cmpstr(editor_describe_tabs(editor), ==, "[Welcome]");
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_assert_false(gesso_window_open_paths(editor->window, (const char *[]){test_path("gone.note"), NULL}, problems));
    test_assert_problem(problems, "gone.note: error: there is no such file");
    for (int again = 0; again < 2; again++)
        g_assert_false(gesso_window_start(editor->window, "sonnet", problems));
    test_assert_problem(problems, "no template or example");
}

static void test_model_goes_to_a_page(void)
{
    const char *model = test_write("teapot.obj", "");
    g_autoptr(Editor) editor = editor_launch((const char *[]){model, NULL});
    g_assert_nonnull(find_text(editor->window, "Could not open “teapot.obj”")); /* This editor has no viewer. */
    gesso_window_open_paths(editor->window, (const char *[]){model, test_write("a.note", ""), NULL}, NULL);
    g_assert_cmpstr(editor_describe_tabs(editor), ==, "[a.note]");
    g_assert_cmpstr(editor_get_page(editor)->taken_file, ==, model);
}

static void test_folder_is_listed(void)
{
    test_write("art/top.note", "");
    test_write("art/deep/inner.note", "");
    test_write("art/other.txt", "");
    g_autoptr(Editor) editor = editor_launch((const char *[]){test_path("art"), NULL});
    g_assert_nonnull(find_text(editor->window, "top.note"));
    g_assert_null(find_text(editor->window, "other.txt"));
    click(editor, "inner.note");
    g_assert_cmpstr(editor_describe_tabs(editor), ==, "art, [inner.note]");
}

static void test_undo_follows_order(void)
{
    g_autoptr(Editor) editor = launch_with_pair();
    g_assert_false(editor_can(editor, "undo"));
    editor_type(editor, 1, "1");
    editor_type(editor, 0, "2");
    editor_type(editor, 1, "3");
    editor_do(editor, "undo", NULL);
    editor_do(editor, "undo", NULL);
    assert_text(editor, 0, "with b.note\n");
    assert_text(editor, 1, "b1");
    g_assert_cmpstr(gtk_window_get_title(GTK_WINDOW(editor->window)), ==, "• a.note — Gesso");
    editor_do(editor, "redo", NULL);
    assert_text(editor, 0, "with b.note\n2");
    assert_text(editor, 1, "b1");
}

static void test_save_and_revert(void)
{
    g_autoptr(Editor) editor = launch_with_pair();
    editor_type(editor, 0, "1");
    editor_type(editor, 1, "2");
    editor_do(editor, "save", NULL);
    assert_file("a.note", "with b.note\n1");
    assert_file("b.note", "b2");
    g_assert_cmpstr(gtk_window_get_title(GTK_WINDOW(editor->window)), ==, "a.note — Gesso");
    g_assert_false(editor_can(editor, "revert"));
    editor_type(editor, 1, "3");
    editor_do(editor, "revert", NULL);
    assert_text(editor, 1, "b2");
    editor_do(editor, "undo", NULL);
    editor_open(editor, test_write("c.note", "c"));
    editor_type(editor, 0, "4");
    editor_do(editor, "save-all", NULL);
    assert_file("b.note", "b23");
    assert_file("c.note", "c4");
}

static void test_save_as(void)
{
    g_autoptr(Editor) editor = editor_launch(NULL);
    save_as(editor, test_path("mine.note"));
    assert_file("mine.note", "poem");
    g_assert_cmpstr(editor_describe_tabs(editor), ==, "[mine.note]");
    g_assert_cmpstr(gesso_recent_get_paths(editor->window->recent)[0], ==, test_path("mine.note"));
    save_as(editor, test_path("mine.note/inside.note"));
    g_assert_nonnull(find_text(editor->window, "Could not save mine.note"));
}

static void test_close_asks(void)
{
    g_autoptr(Editor) editor = launch_with_pair();
    gpointer page = editor_get_page(editor);
    g_object_add_weak_pointer(page, &page);
    editor_type(editor, 1, "1");
    editor_do(editor, "close-tab", NULL);
    const char *body = adw_message_dialog_get_body(ADW_MESSAGE_DIALOG(editor->window->question));
    g_assert_nonnull(strstr(body, "b.note"));
    g_assert_null(strstr(body, "a.note"));
    editor_answer(editor, "cancel");
    g_assert_cmpstr(editor_describe_tabs(editor), ==, "[a.note]");

    editor_do(editor, "close-tab", NULL);
    editor_answer(editor, "discard");
    g_assert_cmpstr(editor_describe_tabs(editor), ==, "[Welcome]");
    g_assert_null(page);
    g_assert_null(gesso_store_find(editor->services.store, test_path("b.note")));
    editor_do(editor, "reopen-tab", NULL);
    assert_text(editor, 1, "b");
}

static void test_shared_document_closes_with_its_last_tab(void)
{
    g_autoptr(Editor) editor = launch_with_pair();
    editor_open(editor, test_path("b.note"));
    editor_type(editor, 0, "1");
    editor_do(editor, "close-tab", NULL);
    g_assert_null(editor->window->question);
    assert_text(editor, 1, "b1");
    gtk_window_close(GTK_WINDOW(editor->window));
    editor_answer(editor, "save");
    g_assert_null(editor->window);
    assert_file("b.note", "b1");
    g_assert_null(gesso_store_find(editor->services.store, test_path("b.note")));
}

static void test_failed_save_keeps_the_tab(void)
{
    g_autoptr(Editor) editor = editor_launch((const char *[]){test_write("a.note", "a"), NULL});
    editor_type(editor, 0, "1");
    test_write("a.note", "theirs");
    gtk_window_close(GTK_WINDOW(editor->window));
    editor_answer(editor, "save");
    g_assert_nonnull(editor->window);
    g_assert_nonnull(find_text(editor->window, "Could not save a.note"));
    assert_file("a.note", "theirs");
    assert_text(editor, 0, "a1");
}

static void test_conflict_bar(void)
{
    g_autoptr(Editor) editor = editor_launch((const char *[]){test_write("a.note", "a"), NULL});
    editor_type(editor, 0, "1");
    test_write("a.note", "theirs");
    test_wait_until(find_text(editor->window, "changed on disk"));
    click(editor, "Reload");
    assert_text(editor, 0, "theirs");
    g_assert_null(find_text(editor->window, "changed on disk"));

    editor_type(editor, 0, "2");
    test_write("a.note", "theirs again");
    test_wait_until(find_text(editor->window, "changed on disk"));
    click(editor, "Keep Mine");
    editor_do(editor, "save", NULL);
    assert_file("a.note", "theirs2");

    g_unlink(test_path("a.note"));
    test_wait_until(find_text(editor->window, "was deleted"));
}

static void test_commands_follow_the_page(void)
{
    g_autoptr(Editor) editor =
        editor_launch((const char *[]){test_write("a.note", ""), test_write("b.note", ""), NULL});
    g_assert_false(editor_can(editor, "sign"));
    editor_do(editor, "ping", NULL);
    editor_do(editor, "zoom", "'far'");
    g_assert_cmpint(editor_get_page(editor)->pings, ==, 1);
    const char *const expected[] = {"far", "near", "far"};
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++) {
        g_autoptr(GVariant) state = g_action_group_get_action_state(G_ACTION_GROUP(editor->window), "zoom");
        g_assert_cmpstr(g_variant_get_string(state, NULL), ==, expected[i]);
        g_assert_true(gtk_widget_get_mapped(editor_get_page(editor)->properties));
        editor_do(editor, "next-tab", NULL);
    }
    editor_do(editor, "welcome", NULL);
    g_assert_false(editor_can(editor, "ping"));
}

static void test_buttons_work_after_a_move(void)
{
    g_autoptr(Editor) editor =
        editor_launch((const char *[]){test_write("a.note", ""), test_write("b.note", ""), NULL});
    editor_type(editor, 0, "mine");
    test_write("b.note", "theirs");
    test_wait_until(find_text(editor->window, "changed on disk"));
    editor_do(editor, "next-tab", NULL);
    editor_do(editor, "next-tab", NULL);
    editor_do(editor, "move-tab", "'right'");
    editor_do(editor, "move-panel", "('properties', 'left')");
    g_assert_true(gtk_widget_is_sensitive(find_text(editor->window, "Reload")));
    g_assert_true(gtk_widget_is_sensitive(find_text(editor->window, "Ring")));
}

static void test_problems(void)
{
    g_autoptr(Editor) editor = editor_launch((const char *[]){test_write("a.note", ""), NULL});
    NotePage *page = editor_get_page(editor);
    gesso_diagnostics_error(page->problems, (GessoPlace){test_write("b.note", ""), 7, 1}, "elsewhere");
    gesso_diagnostics_warning(page->problems, (GessoPlace){0}, "mind");
    gesso_page_problems_changed(GESSO_PAGE(page));
    g_assert_nonnull(find_text(editor->window, "Problems (1 error, 1 warning)"));
    GtkWidget *list = gesso_find_descendant(GTK_WIDGET(editor->window), g_type_from_name("GessoProblemList"));
    editor_do(editor, "edge-bottom", NULL);
    g_assert_true(find_text(editor->window, "1 error") == editor->window->error_button);
    g_signal_emit_by_name(list, "problem-chosen", gesso_diagnostics_get(page->problems, 0));
    g_assert_cmpstr(editor_describe_tabs(editor), ==, "a.note, [b.note]");
    g_assert_cmpint(editor_get_page(editor)->line, ==, 7);
}

int main(int argc, char **argv)
{
    editor_test_init(&argc, &argv);
    g_test_add_func("/open/raises", test_open_raises);
    g_test_add_func("/open/refusals", test_refusals);
    g_test_add_func("/open/model", test_model_goes_to_a_page);
    g_test_add_func("/open/folder", test_folder_is_listed);
    g_test_add_func("/undo/order", test_undo_follows_order);
    g_test_add_func("/save/and-revert", test_save_and_revert);
    g_test_add_func("/save/as", test_save_as);
    g_test_add_func("/save/failure", test_failed_save_keeps_the_tab);
    g_test_add_func("/close/asks", test_close_asks);
    g_test_add_func("/close/shared", test_shared_document_closes_with_its_last_tab);
    g_test_add_func("/conflict", test_conflict_bar);
    g_test_add_func("/page/commands", test_commands_follow_the_page);
    g_test_add_func("/page/moved", test_buttons_work_after_a_move);
    g_test_add_func("/page/problems", test_problems);
    return test_run();
}
