/* Numbers and switches: one, a vector on a line, or a matrix or an array that unfolds a page of lines at a time. */
#include "panels/widgets/editors.h"

#include "panels/widgets/controls.h"
#include "panels/widgets/number-field.h"

#define MOST_COLUMNS 4
#define LINES_PER_PAGE 16

#define GESSO_TYPE_NUMBERS_EDITOR (gesso_numbers_editor_get_type())
G_DECLARE_FINAL_TYPE(GessoNumbersEditor, gesso_numbers_editor, GESSO, NUMBERS_EDITOR, GtkBox)

struct _GessoNumbersEditor {
    GtkBox parent;
    GessoRow *row;
    int count, columns;
    GPtrArray *cells;               /* Those that are built, from the first number on. */
    GtkWidget *fold, *lines, *more; /* NULL where one line holds all. */
};

G_DEFINE_FINAL_TYPE(GessoNumbersEditor, gesso_numbers_editor, GTK_TYPE_BOX)

static const char *const axes[MOST_COLUMNS] = {"X", "Y", "Z", "W"};

static void on_cell_edited(GtkWidget *cell, GessoNumbersEditor *editor)
{
    guint index = 0;
    if (!g_ptr_array_find(editor->cells, cell, &index))
        return;
    const double number = GTK_IS_SWITCH(cell) ? gtk_switch_get_active(GTK_SWITCH(cell))
                                              : gesso_number_field_get_value(GESSO_NUMBER_FIELD(cell));
    gesso_row_set_number(editor->row, (int)index, number);
}

static void on_switched(GtkWidget *cell, GParamSpec *changed, GessoNumbersEditor *editor)
{
    on_cell_edited(cell, editor);
}

static char *name_cell(GessoNumbersEditor *editor, int index)
{
    const char *label = gesso_row_get_label(editor->row);
    if (editor->count == 1)
        return g_strdup(label);
    if (!editor->fold)
        return g_strdup_printf("%s %s", label, axes[index]);
    if (editor->columns == 1)
        return g_strdup_printf("%s [%d]", label, index);
    return g_strdup_printf("%s [%d] %s", label, index / editor->columns, axes[index % editor->columns]);
}

static GtkWidget *make_cell(GessoNumbersEditor *editor, int index)
{
    const GessoProperty *property = gesso_row_get_property(editor->row);
    g_autofree char *name = name_cell(editor, index);
    if (gesso_property_is_switch(property)) {
        GtkWidget *cell = g_object_new(GTK_TYPE_SWITCH, "halign", GTK_ALIGN_START, "valign", GTK_ALIGN_CENTER, NULL);
        gesso_set_accessible_name(cell, name);
        g_signal_connect(cell, "notify::active", G_CALLBACK(on_switched), editor);
        return cell;
    }
    GtkWidget *cell = gesso_number_field_new(property, name);
    g_autofree char *position = g_strdup_printf("%d", index);
    if (editor->count > 1)
        gesso_number_field_set_caption(GESSO_NUMBER_FIELD(cell),
                                       editor->columns == 1 ? position : axes[index % editor->columns]);
    if (editor->fold)
        gtk_widget_set_tooltip_text(cell, name);
    g_signal_connect(cell, "edited", G_CALLBACK(on_cell_edited), editor);
    gesso_row_follow_drags(editor->row, cell);
    return cell;
}

static void fill_line(GessoNumbersEditor *editor, GtkWidget *line)
{
    gtk_box_set_homogeneous(GTK_BOX(line), TRUE);
    gtk_widget_add_css_class(line, "joined");
    for (int i = 0; i < editor->columns && (int)editor->cells->len < editor->count; i++) {
        GtkWidget *cell = make_cell(editor, (int)editor->cells->len);
        g_ptr_array_add(editor->cells, cell);
        gtk_box_append(GTK_BOX(line), cell);
    }
}

static void add_page(GessoNumbersEditor *editor)
{
    for (int i = 0; i < LINES_PER_PAGE && (int)editor->cells->len < editor->count; i++) {
        GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 1);
        fill_line(editor, line);
        gtk_box_append(GTK_BOX(editor->lines), line);
    }
}

static bool is_folded(GtkWidget *widget)
{
    const GessoNumbersEditor *editor = GESSO_NUMBERS_EDITOR(widget);
    return editor->fold && !gtk_widget_get_visible(editor->lines);
}

static void set_unfolded(GessoNumbersEditor *editor, bool unfolded)
{
    gtk_widget_set_visible(editor->lines, unfolded);
    gtk_widget_set_visible(editor->more, unfolded && (int)editor->cells->len < editor->count);
    gesso_fold_button_set_open(editor->fold, unfolded);
    gesso_row_show_again(editor->row);
}

static void on_more_clicked(GessoNumbersEditor *editor)
{
    add_page(editor);
    set_unfolded(editor, true);
}

static void on_fold_clicked(GessoNumbersEditor *editor)
{
    if (editor->cells->len == 0)
        add_page(editor);
    set_unfolded(editor, is_folded(GTK_WIDGET(editor)));
}

static void build_folded(GessoNumbersEditor *editor)
{
    const bool is_table = editor->columns > 1 && editor->count % editor->columns == 0;
    g_autofree char *shape = is_table ? g_strdup_printf("%d × %d", editor->count / editor->columns, editor->columns)
                                      : g_strdup_printf("%d values", editor->count);
    editor->fold = gesso_fold_button_new(shape);
    editor->lines =
        g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 1, "visible", FALSE, NULL);
    editor->more = g_object_new(GTK_TYPE_BUTTON, "label", "Show More", "visible", FALSE, NULL);
    gtk_widget_add_css_class(editor->fold, "field");
    gtk_widget_add_css_class(editor->more, "field");
    gesso_set_accessible_name(editor->fold, gesso_row_get_label(editor->row));
    g_signal_connect_swapped(editor->fold, "clicked", G_CALLBACK(on_fold_clicked), editor);
    g_signal_connect_swapped(editor->more, "clicked", G_CALLBACK(on_more_clicked), editor);
    gtk_orientable_set_orientation(GTK_ORIENTABLE(editor), GTK_ORIENTATION_VERTICAL);
    gtk_box_append(GTK_BOX(editor), editor->fold);
    gtk_box_append(GTK_BOX(editor), editor->lines);
    gtk_box_append(GTK_BOX(editor), editor->more);
}

static GtkWidget *build(GessoRow *row)
{
    const GessoProperty *property = gesso_row_get_property(row);
    GessoNumbersEditor *editor = g_object_new(GESSO_TYPE_NUMBERS_EDITOR, "spacing", 1, NULL);
    editor->row = row;
    editor->count = gesso_property_get_count(property);
    editor->columns = MIN(property->columns > 0 ? property->columns : editor->count, MOST_COLUMNS);
    if (editor->count <= editor->columns)
        fill_line(editor, GTK_WIDGET(editor));
    else
        build_folded(editor);
    return GTK_WIDGET(editor);
}

static void show(GtkWidget *widget, GessoRow *row)
{
    const GPtrArray *cells = GESSO_NUMBERS_EDITOR(widget)->cells;
    g_autofree double *numbers = gesso_row_read_numbers(row);
    for (guint i = 0; i < cells->len; i++) {
        if (GTK_IS_SWITCH(cells->pdata[i])) {
            gtk_switch_set_active(cells->pdata[i], numbers[i] != 0);
        } else {
            gesso_number_field_set_value(cells->pdata[i], numbers[i]);
            gesso_number_field_set_mixed(cells->pdata[i], gesso_row_is_number_mixed(row, (int)i));
        }
    }
}

static void finalize(GObject *object)
{
    g_ptr_array_unref(GESSO_NUMBERS_EDITOR(object)->cells);
    G_OBJECT_CLASS(gesso_numbers_editor_parent_class)->finalize(object);
}

static void gesso_numbers_editor_class_init(GessoNumbersEditorClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
}

static void gesso_numbers_editor_init(GessoNumbersEditor *editor)
{
    editor->cells = g_ptr_array_new();
}

const GessoEditor gesso_editor_numbers = {.build = build, .show = show, .is_folded = is_folded, .has_lines = true};
