#include "panels/widgets/problem-list.h"
#include "tests/panels/widgets/driving.h"

static void on_problem_chosen(GessoProblemList *list, const GessoDiagnostic *problem, char **chosen)
{
    gesso_problem_list_set(list, NULL);
    *chosen = g_strdup_printf("%s:%d:%d", problem->place.file, problem->place.line, problem->place.column);
}

static void test_errors_lead_to_their_line(void)
{
    GtkWidget *list = gesso_problem_list_new();
    GtkWindow *window = test_show(list, 500, 200);
    g_assert_nonnull(test_find_label(list, "No problems"));
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    gesso_diagnostics_warning(problems, (GessoPlace){0}, "vague");
    gesso_diagnostics_error(problems, (GessoPlace){"/art/lit.fxh", 12, 3}, "<b> & co");
    gesso_problem_list_set(GESSO_PROBLEM_LIST(list), problems);
    g_assert_null(test_find_label(list, "No problems"));

    GtkWidget *first = test_find(list, GTK_TYPE_LIST_BOX_ROW, 0);
    g_assert_nonnull(test_find_label(first, "<b> & co"));
    g_assert_nonnull(test_find_label(first, "lit.fxh:12"));
    g_assert_false(gtk_list_box_row_get_activatable(test_find(list, GTK_TYPE_LIST_BOX_ROW, 1)));
    gesso_problem_list_set(GESSO_PROBLEM_LIST(list), problems);
    g_assert_true(test_find(list, GTK_TYPE_LIST_BOX_ROW, 0) == first);

    g_autofree char *chosen = NULL;
    g_signal_connect(list, "problem-chosen", G_CALLBACK(on_problem_chosen), &chosen);
    gtk_widget_activate(first);
    g_assert_cmpstr(chosen, ==, "/art/lit.fxh:12:3");
    gtk_window_destroy(window);
}

static void test_thousands(void)
{
    GtkWidget *list = gesso_problem_list_new();
    GtkWindow *window = test_show(list, 500, 200);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    for (int line = 1; line <= 5000; line++)
        gesso_diagnostics_error(problems, (GessoPlace){"/a.fx", line, 0}, "wrong");
    gesso_problem_list_set(GESSO_PROBLEM_LIST(list), problems);
    g_assert_cmpuint(test_count(list, GTK_TYPE_LIST_BOX_ROW), ==, 100);
    g_assert_nonnull(test_find_label(list, "4900 more. Copy All gives the whole list."));
    gtk_widget_activate_action(list, "problems.copy-all", NULL);
    g_autofree char *copied = test_read_clipboard(list);
    g_assert_true(g_str_has_suffix(copied, "/a.fx:5000: error: wrong\n"));
    gtk_window_destroy(window);
}

int main(int argc, char **argv)
{
    test_init_widgets(&argc, &argv);
    g_test_add_func("/problem-list/errors-lead-to-their-line", test_errors_lead_to_their_line);
    g_test_add_func("/problem-list/thousands", test_thousands);
    return test_run();
}
