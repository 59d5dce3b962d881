#include "panels/widgets/row.h"

#include "panels/widgets/controls.h"
#include "panels/widgets/editors.h"
#include "panels/widgets/labels.h"
#include "resources/core/groups.h"
#include "resources/core/numbers.h"

#define LABEL_SHARE 0.4
#define GREATEST_LABEL_SHARE 0.52
#define NARROWEST_LABEL 48
#define NATURAL_WIDTH 280
#define LABEL_GAP 6
#define MARK_WIDTH 20
#define LINE_HEIGHT 22
#define GAP_BELOW 4
#define LONGEST_DEFAULT 80

struct _GessoRow {
    GtkWidget parent;
    GessoSheet *sheet;
    GessoAssets *assets;
    GessoProperty property; /* A copy, as a schema may go before its rows do. */
    GStringChunk *strings;
    char *label_text;
    const GessoEditor *kind;
    GtkWidget *label; /* NULL in a header. */
    GtkWidget *editor, *below;
    GtkWidget *reset, *inherited, *supplied; /* Each is made when first needed. */
    char *value;                             /* As last shown; NULL before that, and while the editor is folded. */
    guint flags;
    bool showing, dragging;
};

G_DEFINE_FINAL_TYPE(GessoRow, gesso_row, GTK_TYPE_WIDGET)

char *gesso_property_make_label(const GessoProperty *property)
{
    if (property->label && *property->label)
        return g_strdup(property->label);
    /* The groups of a member say the rest of its path. */
    const char *dot =
        property->group && strpbrk(property->group, GESSO_GROUP_MARKS) ? strrchr(property->name, '.') : NULL;
    return gesso_label_from_name(dot ? dot + 1 : property->name);
}

const GessoProperty *gesso_row_get_property(GessoRow *row)
{
    return &row->property;
}

const char *gesso_row_get_label(GessoRow *row)
{
    return row->label_text;
}

GessoSheet *gesso_row_get_sheet(GessoRow *row)
{
    return row->sheet;
}

GessoAssets *gesso_row_get_assets(GessoRow *row)
{
    return row->assets;
}

bool gesso_row_is_changed(GessoRow *row)
{
    return row->flags & GESSO_SHEET_CHANGED;
}

bool gesso_row_is_unsaved(GessoRow *row)
{
    return row->flags & GESSO_SHEET_UNSAVED;
}

bool gesso_row_is_mixed(GessoRow *row)
{
    return row->flags & GESSO_SHEET_MIXED;
}

bool gesso_row_is_number_mixed(GessoRow *row, int index)
{
    return index < 4 && row->flags & GESSO_SHEET_MIXED_NUMBER(index);
}

bool gesso_row_is_in_header(GessoRow *row)
{
    return !row->label;
}

/* The property */

static void forget_property(GessoRow *row)
{
    g_clear_pointer(&row->strings, g_string_chunk_free);
    g_strfreev((char **)row->property.options);
    g_strfreev((char **)row->property.suffixes);
}

static void copy_property(GessoRow *row, const GessoProperty *property)
{
    forget_property(row);
    row->strings = g_string_chunk_new(128);
    row->property = *property;
    GessoProperty *copy = &row->property;
    const char **strings[] = {&copy->name, &copy->initial,   &copy->unit,    &copy->label,   &copy->group,
                              &copy->tip,  &copy->refers_to, &copy->only_if, &copy->stand_in};
    for (size_t i = 0; i < G_N_ELEMENTS(strings); i++)
        if (*strings[i])
            *strings[i] = g_string_chunk_insert(row->strings, *strings[i]);
    copy->options = (const char *const *)g_strdupv((char **)property->options);
    copy->suffixes = (const char *const *)g_strdupv((char **)property->suffixes);
}

static bool ranges_equal(GessoRange a, GessoRange b)
{
    return a.min == b.min && a.max == b.max;
}

static bool need_same_widgets(const GessoProperty *a, const GessoProperty *b)
{
    const bool same_options =
        a->options && b->options ? g_strv_equal(a->options, b->options) : a->options == b->options;
    return a->type == b->type && a->count == b->count && a->columns == b->columns && a->widget == b->widget &&
           ranges_equal(a->limits, b->limits) && ranges_equal(a->slider, b->slider) && a->step == b->step &&
           g_strcmp0(a->unit, b->unit) == 0 && g_strcmp0(a->label, b->label) == 0 && same_options &&
           a->role == b->role && a->linear == b->linear && a->forms == b->forms &&
           g_strcmp0(a->stand_in, b->stand_in) == 0;
}

bool gesso_row_adopt(GessoRow *row, const GessoProperty *property, bool in_header)
{
    if (in_header != gesso_row_is_in_header(row) || !need_same_widgets(&row->property, property))
        return false;
    copy_property(row, property);
    return true;
}

/* The value */

static char *fetch_value(GessoRow *row)
{
    char *value = gesso_sheet_format_value(row->sheet, row->property.name);
    return value ? value : g_strdup("");
}

const char *gesso_row_get_value(GessoRow *row)
{
    if (!row->value)
        row->value = fetch_value(row);
    return row->value;
}

double *gesso_row_read_numbers(GessoRow *row)
{
    const guint count = (guint)gesso_property_get_count(&row->property);
    double *numbers = g_new0(double, count);
    g_autoptr(GArray) found = gesso_numbers_parse(gesso_row_get_value(row));
    for (guint i = 0; found && i < MIN(count, found->len); i++)
        numbers[i] = g_array_index(found, double, i);
    return numbers;
}

static GtkWidget *add_mark(GessoRow *row, GtkWidget *mark)
{
    gtk_widget_add_css_class(mark, "mark");
    gtk_widget_set_parent(mark, GTK_WIDGET(row));
    return mark;
}

static void show_flags(GessoRow *row)
{
    const bool changed = gesso_row_is_changed(row);
    const bool inherited = !changed && row->flags & GESSO_SHEET_INHERITED;
    if (changed && !row->reset) {
        g_autofree char *name = g_strdup_printf("Reset %s", row->label_text);
        row->reset = add_mark(row, gesso_icon_button_new("gesso-reset-symbolic", name, "row.reset"));
        gtk_widget_set_focusable(row->reset, FALSE); /* Tab goes from value to value; Backspace resets. */
        gtk_widget_set_tooltip_text(row->reset, "Reset (Backspace)");
    }
    if (inherited && !row->inherited)
        row->inherited = add_mark(row, gesso_decoration_new("gesso-instance-symbolic"));
    if (row->flags & GESSO_SHEET_SUPPLIED && !row->supplied)
        row->supplied = add_mark(row, gesso_decoration_new("gesso-bound-symbolic"));
    if (row->supplied)
        gtk_widget_set_visible(row->supplied, row->flags & GESSO_SHEET_SUPPLIED);
    if (row->reset)
        gtk_widget_set_visible(row->reset, changed);
    if (row->inherited)
        gtk_widget_set_visible(row->inherited, inherited);
    gtk_widget_action_set_enabled(GTK_WIDGET(row), "row.reset", changed);
    gesso_set_css_class(GTK_WIDGET(row), "changed", changed);
    gesso_set_css_class(GTK_WIDGET(row), "inherited", inherited);
    gesso_set_css_class(GTK_WIDGET(row), "unused", row->flags & GESSO_SHEET_UNUSED);
    gesso_set_css_class(GTK_WIDGET(row), "faulty", row->flags & GESSO_SHEET_FAULTY);
    gesso_set_css_class(GTK_WIDGET(row), "mixed", gesso_row_is_mixed(row));
    /* A switch or a swatch has no room to say so itself. */
    const bool is_mute = gesso_property_is_switch(&row->property) || gesso_property_is_colour(&row->property);
    g_autofree char *label = g_strconcat(row->label_text, is_mute && gesso_row_is_mixed(row) ? " (mixed)" : "", NULL);
    if (row->label)
        gesso_set_label_text(row->label, label);
}

void gesso_row_set_below(GessoRow *row, GtkWidget *widget)
{
    g_clear_pointer(&row->below, gtk_widget_unparent);
    row->below = widget;
    if (widget)
        gtk_widget_set_parent(widget, GTK_WIDGET(row));
}

/* A faulty value is shown as its text, since any other editor would have to make one up. */
static void choose_editor(GessoRow *row)
{
    const GessoEditor *kind = row->flags & GESSO_SHEET_FAULTY ? &gesso_editor_text : gesso_editor_for(&row->property);
    if (kind == row->kind)
        return;
    const bool had_focus = gtk_widget_get_focus_child(GTK_WIDGET(row)) != NULL;
    row->showing = true;
    gesso_row_set_below(row, NULL);
    g_clear_pointer(&row->editor, gtk_widget_unparent);
    g_clear_pointer(&row->value, g_free);
    row->kind = kind;
    row->editor = kind->build(row);
    gtk_widget_insert_after(row->editor, GTK_WIDGET(row), row->label);
    row->showing = false;
    if (had_focus) {
        gesso_row_refresh(row);
        gtk_widget_child_focus(row->editor, GTK_DIR_TAB_FORWARD);
    }
}

void gesso_row_refresh(GessoRow *row)
{
    const guint flags = gesso_sheet_get_flags(row->sheet, row->property.name);
    if (flags != row->flags) {
        if ((flags ^ row->flags) >= GESSO_SHEET_MIXED)
            g_clear_pointer(&row->value, g_free);
        row->flags = flags;
        show_flags(row);
        choose_editor(row);
    }
    g_autofree char *shown = g_steal_pointer(&row->value);
    if (row->kind->is_folded && row->kind->is_folded(row->editor))
        return;
    if (g_strcmp0(shown, gesso_row_get_value(row)) == 0)
        return;
    row->showing = true;
    row->kind->show(row->editor, row);
    row->showing = false;
}

void gesso_row_show_again(GessoRow *row)
{
    g_clear_pointer(&row->value, g_free);
    gesso_row_refresh(row);
}

void gesso_row_set_value(GessoRow *row, const char *value)
{
    if (row->showing || !row->editor || (!gesso_row_is_mixed(row) && g_strcmp0(value, gesso_row_get_value(row)) == 0))
        return;
    /* The edit may replace the schema, and with it this row or its copy of the property. */
    g_autoptr(GessoRow) held = g_object_ref(row);
    g_autofree char *name = g_strdup(row->property.name);
    g_autofree char *before = g_strdup(row->value);
    gesso_sheet_set_value(held->sheet, name, value);
    /* If the sheet refused, the editor still shows what was asked for. */
    if (gtk_widget_get_parent(GTK_WIDGET(row)) && g_strcmp0(before, row->value) == 0)
        gesso_row_show_again(row);
}

void gesso_row_set_numbers(GessoRow *row, const double *numbers)
{
    g_autofree char *value = gesso_property_format(&row->property, numbers);
    gesso_row_set_value(row, value);
}

void gesso_row_set_number(GessoRow *row, int index, double number)
{
    g_autoptr(GessoRow) held = g_object_ref(row);
    g_autofree char *name = g_strdup(row->property.name);
    if (!row->showing && gesso_row_is_mixed(row) && gesso_sheet_set_number(held->sheet, name, index, number))
        return;
    g_autofree double *numbers = gesso_row_read_numbers(row);
    numbers[index] = number;
    gesso_row_set_numbers(row, numbers);
}

static void on_drag_begun(GessoRow *row)
{
    if (row->dragging)
        return;
    row->dragging = true;
    g_autofree char *label = g_strdup_printf("Change %s", row->label_text);
    gesso_sheet_begin(row->sheet, label);
}

static void on_drag_ended(GessoRow *row, gboolean keep)
{
    if (!row->dragging)
        return;
    row->dragging = false;
    gesso_sheet_end(row->sheet, keep);
}

void gesso_row_follow_drags(GessoRow *row, GtkWidget *control)
{
    g_signal_connect_object(control, "drag-begun", G_CALLBACK(on_drag_begun), row, G_CONNECT_SWAPPED);
    g_signal_connect_object(control, "drag-ended", G_CALLBACK(on_drag_ended), row, G_CONNECT_SWAPPED);
}

/* Reset, copy and paste */

static void reset(GtkWidget *widget, const char *action, GVariant *parameter)
{
    gesso_row_set_value(GESSO_ROW(widget), NULL);
}

static void copy_value(GtkWidget *widget, const char *action, GVariant *parameter)
{
    gdk_clipboard_set_text(gtk_widget_get_clipboard(widget), gesso_row_get_value(GESSO_ROW(widget)));
}

static const char *get_known_name(const GessoProperty *property)
{
    const char *end = strstr(property->name, GESSO_SHEET_OWNER_END);
    return end ? end + strlen(GESSO_SHEET_OWNER_END) : property->name;
}

static void copy_name(GtkWidget *widget, const char *action, GVariant *parameter)
{
    gdk_clipboard_set_text(gtk_widget_get_clipboard(widget), get_known_name(&GESSO_ROW(widget)->property));
}

static char *read_pasted_path(const char *text)
{
    g_autofree char *line = g_strstrip(g_strndup(text, strcspn(text, "\r\n")));
    return g_path_is_absolute(line) ? g_steal_pointer(&line) : g_filename_from_uri(line, NULL, NULL);
}

/* A colour with alpha can be pasted on one without, and the other way round. */
static char *read_pasted_colour(GessoRow *row, const char *text)
{
    GessoProperty other = row->property;
    other.count = other.count == 3 ? 4 : 3;
    g_autofree double *present = gesso_row_read_numbers(row);
    double numbers[4] = {0, 0, 0, present[row->property.count - 1]};
    const bool fits = gesso_property_parse(&other, text, numbers, (GessoPlace){0}, NULL);
    return fits ? gesso_property_format(&row->property, numbers) : NULL;
}

static char *read_pasted(GessoRow *row, const char *text)
{
    if (row->property.type == GESSO_VALUE_PATH)
        return read_pasted_path(text);
    char *value = gesso_property_normalise(&row->property, text, (GessoPlace){0}, NULL);
    return !value && row->kind == &gesso_editor_colour ? read_pasted_colour(row, text) : value;
}

static void on_pasted(GObject *clipboard, GAsyncResult *result, gpointer data)
{
    g_autoptr(GessoRow) row = data;
    g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
    if (!gtk_widget_get_root(GTK_WIDGET(row)))
        return;
    g_autofree char *value = text ? read_pasted(row, text) : NULL;
    if (value)
        gesso_row_set_value(row, value);
    else
        gesso_flash_refusal(GTK_WIDGET(row));
}

static void paste(GtkWidget *widget, const char *action, GVariant *parameter)
{
    gdk_clipboard_read_text_async(gtk_widget_get_clipboard(widget), NULL, on_pasted, g_object_ref(widget));
}

static void show_menu(GtkWidget *widget, double x, double y)
{
    GessoRow *row = GESSO_ROW(widget);
    g_autoptr(GMenu) menu = g_menu_new();
    g_menu_append(menu, "_Reset", "row.reset");
    g_menu_append(menu, "_Copy Value", "row.copy");
    g_menu_append(menu, "_Paste Value", "row.paste");
    g_menu_append(menu, "Copy _Name", "row.copy-name");
    if (row->kind->extend_menu)
        row->kind->extend_menu(row->editor, menu);
    if (!row->dragging)
        gesso_show_menu(widget, G_MENU_MODEL(menu), x, y);
}

/* The tooltip */

static char *describe_default(const GessoProperty *property)
{
    if (!gesso_property_is_numeric(property)) {
        const char *initial = property->initial && *property->initial ? property->initial : "none";
        return property->type == GESSO_VALUE_PATH ? g_filename_display_basename(initial) : g_strdup(initial);
    }
    const char *initial = property->initial ? property->initial : "0";
    const double option = g_ascii_strtod(initial, NULL);
    for (int i = 0; property->options && property->options[i]; i++)
        if (i == option)
            return g_strdup(property->options[i]);
    return strlen(initial) > LONGEST_DEFAULT ? g_strdup_printf("%.*s…", LONGEST_DEFAULT, initial) : g_strdup(initial);
}

static void describe_fault(GessoRow *row, GString *text)
{
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    g_free(gesso_property_normalise(&row->property, gesso_row_get_value(row), (GessoPlace){0}, problems));
    const GessoDiagnostic *error = gesso_diagnostics_get_first_error(problems);
    if (error)
        g_string_append_printf(text, "\n\nThis value is kept, but cannot be used: %s", error->message);
}

char *gesso_row_describe(GessoRow *row)
{
    const GessoProperty *property = &row->property;
    g_autofree char *initial = describe_default(property);
    GString *text = g_string_new(row->label_text);
    if (property->tip && *property->tip)
        g_string_append_printf(text, "\n%s", property->tip);
    g_string_append_printf(text, "\n\nName: %s\nDefault: %s", get_known_name(property), initial);
    if (property->unit)
        g_string_append_printf(text, "\nUnit: %s", property->unit);
    if (row->flags & GESSO_SHEET_INHERITED)
        g_string_append(text, "\nThis value comes from the parent.");
    if (row->flags & GESSO_SHEET_SUPPLIED)
        g_string_append(text, "\nIt follows the preview until you set it; see the Bindings panel.");
    if (gesso_row_is_mixed(row))
        g_string_append(text, "\nIts values differ.");
    if (row->flags & GESSO_SHEET_UNUSED)
        g_string_append(text, "\nIt has no effect at present.");
    if (row->flags & GESSO_SHEET_FAULTY)
        describe_fault(row, text);
    return g_string_free(text, FALSE);
}

static gboolean query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
    if (GTK_IS_POPOVER(gtk_widget_get_focus_child(widget)) || GESSO_ROW(widget)->dragging)
        return FALSE;
    g_autofree char *text = gesso_row_describe(GESSO_ROW(widget));
    gtk_tooltip_set_text(tooltip, text);
    return TRUE;
}

/* Layout. The columns do not depend on a row's own value, so the edges of all rows line up. */

static int find_least_size(GtkWidget *widget, GtkOrientation orientation)
{
    int least = 0;
    gtk_widget_measure(widget, orientation, -1, &least, NULL, NULL, NULL);
    return least;
}

static int find_height_below(const GessoRow *row)
{
    return row->below ? GAP_BELOW + find_least_size(row->below, GTK_ORIENTATION_VERTICAL) : 0;
}

static void place(GtkWidget *child, GtkAllocation area)
{
    if (!child || !gtk_widget_get_visible(child))
        return;
    area.width = MAX(area.width, find_least_size(child, GTK_ORIENTATION_HORIZONTAL));
    area.height = MAX(area.height, find_least_size(child, GTK_ORIENTATION_VERTICAL));
    gtk_widget_size_allocate(child, &area, -1);
}

/* An outdent takes room from a label, and then the values of the whole group move over as far as it needs. */
static int find_value_edge(GtkWidget *widget, int width)
{
    int edge = (int)(width * LABEL_SHARE);
    for (GtkWidget *other = gtk_widget_get_first_child(gtk_widget_get_parent(widget)); other;
         other = gtk_widget_get_next_sibling(other)) {
        const GessoRow *row = GESSO_IS_ROW(other) ? GESSO_ROW(other) : NULL;
        int label = 0;
        if (!row || !row->label || row->kind->outdent == 0)
            continue;
        gtk_widget_measure(row->label, GTK_ORIENTATION_HORIZONTAL, -1, NULL, &label, NULL, NULL);
        edge = MAX(edge, label + row->kind->outdent);
    }
    return MIN(edge, (int)(width * GREATEST_LABEL_SHARE));
}

static int find_editor_edge(GessoRow *row, int width)
{
    const int spare = width - MARK_WIDTH - find_least_size(row->editor, GTK_ORIENTATION_HORIZONTAL);
    return row->label ? MIN(find_value_edge(GTK_WIDGET(row), width) - row->kind->outdent, spare) : 0;
}

static int find_label_width(const GessoRow *row, int editor_edge)
{
    return editor_edge - (row->kind->outdent > 0 ? 0 : LABEL_GAP);
}

/* A label too long for its column takes a second line. `editor_edge` is -1 where it is not known. */
static int find_label_height(const GessoRow *row, int editor_edge)
{
    if (!row->label)
        return 0;
    const int narrowest = find_least_size(row->label, GTK_ORIENTATION_HORIZONTAL);
    const int width = editor_edge < 0 ? -1 : MAX(find_label_width(row, editor_edge), narrowest);
    int height = 0;
    gtk_widget_measure(row->label, GTK_ORIENTATION_VERTICAL, width, NULL, &height, NULL, NULL);
    return height;
}

static GtkSizeRequestMode get_request_mode(GtkWidget *widget)
{
    return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void measure(GtkWidget *widget, GtkOrientation orientation, int across, int *minimum, int *natural,
                    int *minimum_baseline, int *natural_baseline)
{
    GessoRow *row = GESSO_ROW(widget);
    const int editor = find_least_size(row->editor, orientation);
    if (orientation == GTK_ORIENTATION_VERTICAL) {
        const int label = find_label_height(row, across < 0 ? -1 : find_editor_edge(row, across));
        *minimum = MAX(editor, label) + find_height_below(row);
        *natural = *minimum;
        return;
    }
    *minimum = (row->label ? NARROWEST_LABEL : 0) + editor + MARK_WIDTH;
    if (row->below)
        *minimum = MAX(*minimum, find_least_size(row->below, orientation));
    *natural = row->label ? MAX(*minimum, NATURAL_WIDTH) : *minimum;
}

static void allocate(GtkWidget *widget, int width, int height, int baseline)
{
    GessoRow *row = GESSO_ROW(widget);
    const int right = width - MARK_WIDTH;
    const int left = find_editor_edge(row, width);
    const int label = find_label_height(row, left);
    const int above = height - find_height_below(row);
    const int line = row->kind->has_lines ? MIN(above, MAX(label, LINE_HEIGHT)) : above;
    const int editor = MAX(find_least_size(row->editor, GTK_ORIENTATION_VERTICAL), LINE_HEIGHT);
    const int inset = MAX(label - editor, 0) / 2;
    place(row->label, (GtkAllocation){0, 0, find_label_width(row, left), line});
    place(row->editor, (GtkAllocation){left, inset, right - left, above - 2 * inset});
    place(row->reset, (GtkAllocation){right, 0, MARK_WIDTH, line});
    place(row->inherited, (GtkAllocation){right, 0, MARK_WIDTH, line});
    place(row->supplied, (GtkAllocation){right, 0, MARK_WIDTH, line});
    place(row->below, (GtkAllocation){0, above + GAP_BELOW, width, height - above - GAP_BELOW});
}

static void dispose(GObject *object)
{
    GessoRow *row = GESSO_ROW(object);
    on_drag_ended(row, TRUE);
    row->editor = NULL;
    row->below = NULL;
    GtkWidget *child = NULL;
    while ((child = gtk_widget_get_first_child(GTK_WIDGET(row))))
        gtk_widget_unparent(child);
    G_OBJECT_CLASS(gesso_row_parent_class)->dispose(object);
}

static void finalize(GObject *object)
{
    GessoRow *row = GESSO_ROW(object);
    forget_property(row);
    g_free(row->label_text);
    g_free(row->value);
    g_object_unref(row->sheet);
    g_clear_object(&row->assets);
    G_OBJECT_CLASS(gesso_row_parent_class)->finalize(object);
}

static void gesso_row_class_init(GessoRowClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = dispose;
    G_OBJECT_CLASS(class)->finalize = finalize;
    widget_class->query_tooltip = query_tooltip;
    gtk_widget_class_set_css_name(widget_class, "propertyrow");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
    gtk_widget_class_install_action(widget_class, "row.reset", NULL, reset);
    gtk_widget_class_install_action(widget_class, "row.copy", NULL, copy_value);
    gtk_widget_class_install_action(widget_class, "row.copy-name", NULL, copy_name);
    gtk_widget_class_install_action(widget_class, "row.paste", NULL, paste);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_BackSpace, 0, "row.reset", NULL);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_c, GDK_CONTROL_MASK, "row.copy", NULL);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_v, GDK_CONTROL_MASK, "row.paste", NULL);
}

static void gesso_row_init(GessoRow *row)
{
    GtkWidget *widget = GTK_WIDGET(row);
    gtk_widget_set_layout_manager(widget, gtk_custom_layout_new(get_request_mode, measure, allocate));
    gtk_widget_set_has_tooltip(widget, TRUE);
    gtk_widget_set_hexpand(widget, FALSE);
    gtk_widget_action_set_enabled(widget, "row.reset", FALSE);
    gesso_add_context_menu(widget, show_menu);
}

GessoRow *gesso_row_new(GessoSheet *sheet, GessoAssets *assets, const GessoProperty *property, bool in_header)
{
    GessoRow *row = g_object_new(GESSO_TYPE_ROW, NULL);
    row->sheet = g_object_ref(sheet);
    g_set_object(&row->assets, assets);
    copy_property(row, property);
    row->label_text = gesso_property_make_label(property);
    if (!in_header) {
        const gboolean wraps = strchr(row->label_text, ' ') && !strchr(row->label_text, '\n');
        row->label = g_object_new(GTK_TYPE_LABEL, "label", row->label_text, "xalign", 0.0, "ellipsize",
                                  PANGO_ELLIPSIZE_MIDDLE, "single-line-mode", !wraps, "wrap", wraps, "wrap-mode",
                                  PANGO_WRAP_WORD_CHAR, "lines", 2, NULL);
        /* The editor carries the same name. */
        gtk_accessible_update_state(GTK_ACCESSIBLE(row->label), GTK_ACCESSIBLE_STATE_HIDDEN, TRUE, -1);
        gtk_widget_set_parent(row->label, GTK_WIDGET(row));
    }
    choose_editor(row);
    return row;
}
