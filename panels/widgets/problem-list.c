#include "panels/widgets/problem-list.h"

#include "panels/widgets/controls.h"

#define MAX_ROWS 100
#define MAX_SHOWN_CHARACTERS 600

struct _GessoProblemList {
    AdwBin parent;
    GessoDiagnostics *problems; /* Errors first. */
    GtkWidget *empty, *scroller, *rest;
    GtkListBox *rows;
    bool is_narrow;
};

G_DEFINE_FINAL_TYPE(GessoProblemList, gesso_problem_list, ADW_TYPE_BIN)

static guint problem_chosen;

static const GessoDiagnostic *get_problem(GessoProblemList *list, GtkListBoxRow *row)
{
    return gesso_diagnostics_get(list->problems, (size_t)gtk_list_box_row_get_index(row));
}

static gboolean on_query_tooltip(GtkListBoxRow *row, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip,
                                 GessoProblemList *list)
{
    g_autofree char *text = gesso_diagnostic_format(get_problem(list, row));
    g_autofree char *shown = g_strdup(text);
    gtk_tooltip_set_text(tooltip, g_utf8_strncpy(shown, text, MAX_SHOWN_CHARACTERS));
    return TRUE;
}

static GtkListBoxRow *append_row(GessoProblemList *list)
{
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
    GtkWidget *icon = gesso_decoration_new(NULL);
    gtk_widget_set_valign(icon, GTK_ALIGN_START);
    GtkWidget *message = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "wrap", TRUE, "wrap-mode",
                                      PANGO_WRAP_WORD_CHAR, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    GtkWidget *place = g_object_new(GTK_TYPE_LABEL, "valign", GTK_ALIGN_START, "ellipsize", PANGO_ELLIPSIZE_START,
                                    "max-width-chars", 32, "xalign", 0.0, NULL);
    gtk_widget_add_css_class(place, "place");
    GtkWidget *words = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    gtk_box_append(GTK_BOX(words), message);
    gtk_box_append(GTK_BOX(words), place);
    gtk_box_append(GTK_BOX(line), icon);
    gtk_box_append(GTK_BOX(line), words);
    GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", line, "has-tooltip", TRUE, NULL);
    g_signal_connect(row, "query-tooltip", G_CALLBACK(on_query_tooltip), list);
    gtk_list_box_append(list->rows, row);
    return GTK_LIST_BOX_ROW(row);
}

static char *describe_place(GessoPlace place)
{
    if (!place.file)
        return g_strdup("");
    g_autofree char *name = g_filename_display_basename(place.file);
    return place.line > 0 ? g_strdup_printf("%s:%d", name, place.line) : g_steal_pointer(&name);
}

static void fill_row(GtkListBoxRow *row, const GessoDiagnostic *problem, bool is_narrow)
{
    GtkWidget *icon = gtk_widget_get_first_child(gtk_list_box_row_get_child(row));
    GtkWidget *words = gtk_widget_get_next_sibling(icon);
    GtkWidget *message = gtk_widget_get_first_child(words);
    const bool is_error = problem->severity == GESSO_SEVERITY_ERROR;
    const char *severity = is_error ? "error" : "warning";
    if (!gtk_widget_has_css_class(icon, severity)) {
        gtk_image_set_from_icon_name(GTK_IMAGE(icon), is_error ? "gesso-error-symbolic" : "gesso-warning-symbolic");
        gtk_widget_set_css_classes(icon, (const char *[]){severity, NULL});
    }
    g_autofree char *shown = g_strdup(problem->message);
    g_autofree char *place = describe_place(problem->place);
    gesso_set_label_text(message, g_utf8_strncpy(shown, problem->message, MAX_SHOWN_CHARACTERS));
    gesso_set_label_text(gtk_widget_get_next_sibling(message), place);
    gtk_widget_set_visible(gtk_widget_get_next_sibling(message), !is_narrow || problem->place.line > 0);
    gtk_orientable_set_orientation(GTK_ORIENTABLE(words),
                                   is_narrow ? GTK_ORIENTATION_VERTICAL : GTK_ORIENTATION_HORIZONTAL);
    gtk_box_set_spacing(GTK_BOX(words), is_narrow ? 0 : 8);
    gtk_label_set_lines(GTK_LABEL(message), is_narrow ? 16 : 3);
    g_autofree char *name = g_strdup_printf("%s%s%s: %s", place, *place ? ": " : "", severity, shown);
    gesso_set_accessible_name(GTK_WIDGET(row), name);
    gtk_list_box_row_set_activatable(row, problem->place.file != NULL);
}

static GessoDiagnostics *copy_errors_first(const GessoDiagnostics *problems)
{
    static const GessoSeverity order[] = {GESSO_SEVERITY_ERROR, GESSO_SEVERITY_WARNING};
    GessoDiagnostics *sorted = gesso_diagnostics_new();
    for (size_t rank = 0; rank < G_N_ELEMENTS(order); rank++)
        for (size_t i = 0; i < gesso_diagnostics_count(problems); i++)
            if (gesso_diagnostics_get(problems, i)->severity == order[rank])
                gesso_diagnostics_add(sorted, gesso_diagnostics_get(problems, i));
    return sorted;
}

void gesso_problem_list_set(GessoProblemList *list, const GessoDiagnostics *problems)
{
    g_return_if_fail(GESSO_IS_PROBLEM_LIST(list));
    gesso_diagnostics_free(list->problems);
    list->problems = copy_errors_first(problems);
    const size_t count = gesso_diagnostics_count(list->problems);
    const int shown = (int)MIN(count, MAX_ROWS);
    GtkListBoxRow *row = NULL;
    while ((row = gtk_list_box_get_row_at_index(list->rows, shown)))
        gtk_list_box_remove(list->rows, GTK_WIDGET(row));
    for (int i = 0; i < shown; i++) {
        row = gtk_list_box_get_row_at_index(list->rows, i);
        fill_row(row ? row : append_row(list), gesso_diagnostics_get(list->problems, (size_t)i), list->is_narrow);
    }
    g_autofree char *rest = g_strdup_printf("%zu more. Copy All gives the whole list.", count - (size_t)shown);
    gesso_set_label_text(list->rest, rest);
    gtk_widget_set_visible(list->rest, count > MAX_ROWS);
    gtk_widget_set_visible(list->scroller, count > 0);
    gtk_widget_set_visible(list->empty, count == 0);
}

void gesso_problem_list_set_narrow(GessoProblemList *list, bool is_narrow)
{
    list->is_narrow = is_narrow;
}

static void on_row_activated(GessoProblemList *list, GtkListBoxRow *row)
{
    /* A handler may set another list, which frees this one's strings. */
    g_autoptr(GessoDiagnostics) copy = gesso_diagnostics_new();
    gesso_diagnostics_add(copy, get_problem(list, row));
    g_signal_emit(list, problem_chosen, 0, gesso_diagnostics_get(copy, 0));
}

static void copy_selected(GtkWidget *widget, const char *action, GVariant *parameter)
{
    GessoProblemList *list = GESSO_PROBLEM_LIST(widget);
    GtkListBoxRow *row = gtk_list_box_get_selected_row(list->rows);
    if (!row)
        return;
    g_autofree char *text = gesso_diagnostic_format(get_problem(list, row));
    gdk_clipboard_set_text(gtk_widget_get_clipboard(widget), text);
}

static void copy_all(GtkWidget *widget, const char *action, GVariant *parameter)
{
    g_autofree char *text = gesso_diagnostics_format(GESSO_PROBLEM_LIST(widget)->problems);
    gdk_clipboard_set_text(gtk_widget_get_clipboard(widget), text);
}

static void show_menu(GtkWidget *widget, double x, double y)
{
    GessoProblemList *list = GESSO_PROBLEM_LIST(widget);
    if (gesso_diagnostics_count(list->problems) == 0)
        return;
    GtkWidget *picked = gtk_widget_pick(widget, x, y, GTK_PICK_DEFAULT);
    GtkWidget *row = picked ? gtk_widget_get_ancestor(picked, GTK_TYPE_LIST_BOX_ROW) : NULL;
    g_autoptr(GMenu) menu = g_menu_new();
    if (row) {
        gtk_list_box_select_row(list->rows, GTK_LIST_BOX_ROW(row));
        g_menu_append(menu, "_Copy", "problems.copy");
    }
    g_menu_append(menu, "Copy _All", "problems.copy-all");
    gesso_show_menu(widget, G_MENU_MODEL(menu), x, y);
}

static void finalize(GObject *object)
{
    gesso_diagnostics_free(GESSO_PROBLEM_LIST(object)->problems);
    G_OBJECT_CLASS(gesso_problem_list_parent_class)->finalize(object);
}

static void gesso_problem_list_class_init(GessoProblemListClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = finalize;
    gtk_widget_class_set_css_name(widget_class, "problemlist");
    gtk_widget_class_install_action(widget_class, "problems.copy", NULL, copy_selected);
    gtk_widget_class_install_action(widget_class, "problems.copy-all", NULL, copy_all);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_c, GDK_CONTROL_MASK, "problems.copy", NULL);
    problem_chosen = g_signal_new("problem-chosen", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static GtkWidget *make_empty_line(void)
{
    GtkWidget *line = g_object_new(GTK_TYPE_BOX, "spacing", 8, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER,
                                   "vexpand", TRUE, NULL);
    gtk_widget_add_css_class(line, "gesso-empty-state");
    gtk_box_append(GTK_BOX(line), gesso_decoration_new("object-select-symbolic"));
    gtk_box_append(GTK_BOX(line), gtk_label_new("No problems"));
    return line;
}

static void gesso_problem_list_init(GessoProblemList *list)
{
    list->rows = GTK_LIST_BOX(gtk_list_box_new());
    gesso_set_accessible_name(GTK_WIDGET(list->rows), "Problems");
    g_signal_connect_swapped(list->rows, "row-activated", G_CALLBACK(on_row_activated), list);
    list->rest = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    gtk_widget_add_css_class(list->rest, "rest");
    GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_box_append(GTK_BOX(column), GTK_WIDGET(list->rows));
    gtk_box_append(GTK_BOX(column), list->rest);
    GtkWidget *viewport = g_object_new(GTK_TYPE_VIEWPORT, "child", column, "scroll-to-focus", TRUE, "vscroll-policy",
                                       GTK_SCROLL_NATURAL, NULL);
    list->scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", viewport, "hscrollbar-policy", GTK_POLICY_NEVER,
                                  "vexpand", TRUE, NULL);
    list->empty = make_empty_line();

    GtkWidget *content = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_box_append(GTK_BOX(content), list->scroller);
    gtk_box_append(GTK_BOX(content), list->empty);
    adw_bin_set_child(ADW_BIN(list), content);
    gesso_add_context_menu(GTK_WIDGET(list), show_menu);
    gesso_problem_list_set(list, NULL);
}

GtkWidget *gesso_problem_list_new(void)
{
    return g_object_new(GESSO_TYPE_PROBLEM_LIST, NULL);
}
