/* A value that has forms: the switch between them, the widgets of the present one, and the way to the curve editor. */
#include "panels/widgets/editors.h"

#include "panels/widgets/controls.h"
#include "panels/widgets/curves/gradient-editor.h"
#include "panels/widgets/curves/sketch.h"
#include "panels/widgets/forms.h"
#include "panels/widgets/number-field.h"
#include "panels/widgets/swatch.h"

#define SWITCH_WIDTH 20
#define SKETCH_SIDE 16 /* At least. */

static const struct {
    GessoForm form;
    const char *label, *icon;
} forms[] = {
    {GESSO_FORM_CONSTANT, "Constant", "gesso-constant-symbolic"},
    {GESSO_FORM_RANGE, "Random Range", "gesso-range-symbolic"},
    {GESSO_FORM_CURVE, "Curve", "gesso-ramp-symbolic"},
    {GESSO_FORM_RANGE_CURVE, "Curve of Ranges", "gesso-range-curve-symbolic"},
    {GESSO_FORM_PARAMETER, "Game Parameter", "gesso-parameter-symbolic"},
};

#define GESSO_TYPE_DISTRIBUTION_EDITOR (gesso_distribution_editor_get_type())
G_DECLARE_FINAL_TYPE(GessoDistributionEditor, gesso_distribution_editor, GESSO, DISTRIBUTION_EDITOR, GtkBox)

struct _GessoDistributionEditor {
    GtkBox parent;
    GessoRow *row;
    GessoDistribution *value; /* As last shown. */
    GtkWidget *form_switch, *holder;
    GtkWidget *cells[GESSO_SIDE_COUNT][GESSO_MAX_COMPONENTS]; /* Of a constant or a range. A swatch is the first. */
};

G_DEFINE_FINAL_TYPE(GessoDistributionEditor, gesso_distribution_editor, GTK_TYPE_BOX)

static const GessoProperty *get_property(GessoDistributionEditor *editor)
{
    return gesso_row_get_property(editor->row);
}

/* Forms */

/* `target` is a form's name, where "parameter" asks for a new one; or "$" and a parameter's name. */
static void choose(GessoRow *row, const char *target)
{
    g_autofree char *property = g_strdup(gesso_row_get_property(row)->name);
    g_autoptr(GessoSheet) sheet = g_object_ref(gesso_row_get_sheet(row));
    if (*target == '$')
        gesso_row_set_value(row, target);
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++)
        if (g_str_equal(target, gesso_form_get_name(forms[i].form)))
            gesso_sheet_change_form(sheet, property, forms[i].form);
}

static void append_parameters(GessoDistributionEditor *editor, GMenu *menu)
{
    g_auto(GStrv) names = gesso_sheet_list_names(gesso_row_get_sheet(editor->row), get_property(editor)->name);
    g_autoptr(GMenu) section = g_menu_new();
    for (char **name = names; name && *name; name++) {
        g_autofree char *reference = g_strconcat("$", *name, NULL);
        gesso_menu_append_choice(section, *name, reference);
    }
    gesso_menu_append_choice(section, "New Parameter", gesso_form_get_name(GESSO_FORM_PARAMETER));
    g_menu_append_section(menu, "Game Parameter", G_MENU_MODEL(section));
}

static void append_forms(GessoDistributionEditor *editor, GMenu *menu, unsigned wanted)
{
    const unsigned offered = editor->value ? wanted & get_property(editor)->forms : 0;
    if (!offered)
        return;
    g_autoptr(GMenu) section = g_menu_new();
    for (size_t i = 0; forms[i].form != GESSO_FORM_PARAMETER; i++)
        if (offered & forms[i].form)
            gesso_menu_append_choice(section, forms[i].label, gesso_form_get_name(forms[i].form));
    g_menu_append_section(menu, NULL, G_MENU_MODEL(section));
    if (offered & GESSO_FORM_PARAMETER)
        append_parameters(editor, menu);
    g_autofree char *chosen = editor->value->parameter ? gesso_distribution_format(editor->value)
                                                       : g_strdup(gesso_form_get_name(editor->value->form));
    gesso_row_offer_choice(editor->row, chosen, choose);
}

static void show_forms(GessoDistributionEditor *editor)
{
    g_autoptr(GMenu) menu = g_menu_new();
    append_forms(editor, menu, GESSO_ALL_FORMS);
    gesso_row_show_menu_under(editor->row, editor->form_switch, menu);
}

static void show_parameters(GessoDistributionEditor *editor)
{
    g_autoptr(GMenu) menu = g_menu_new();
    append_forms(editor, menu, GESSO_FORM_PARAMETER);
    gesso_row_show_menu_under(editor->row, editor->holder, menu);
}

static void extend_menu(GtkWidget *editor, GMenu *menu)
{
    append_forms(GESSO_DISTRIBUTION_EDITOR(editor), menu, GESSO_ALL_FORMS);
}

static void edit_curve(GessoDistributionEditor *editor)
{
    g_autoptr(GessoRow) row = g_object_ref(editor->row);
    g_autofree char *property = g_strdup(get_property(editor)->name);
    if (gesso_sheet_make_curve(gesso_row_get_sheet(row), property))
        gtk_widget_activate_action(GTK_WIDGET(row), "inspector.edit-curve", "s", property);
}

static gboolean on_key(GessoDistributionEditor *editor, guint key, guint code, GdkModifierType modifiers)
{
    const guint letter = modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK) ? 0 : gdk_keyval_to_lower(key);
    if (letter == GDK_KEY_f)
        show_forms(editor);
    else if (letter == GDK_KEY_c)
        edit_curve(editor);
    return letter == GDK_KEY_f || letter == GDK_KEY_c;
}

/* Constants and ranges */

static void read_cell(GtkWidget *cell, double *numbers)
{
    if (GESSO_IS_SWATCH(cell))
        memcpy(numbers, gesso_swatch_get_numbers(GESSO_SWATCH(cell)), GESSO_MAX_COMPONENTS * sizeof *numbers);
    else
        *numbers = gesso_number_field_get_value(GESSO_NUMBER_FIELD(cell));
}

static void on_cell_edited(GessoDistributionEditor *editor, GtkWidget *cell)
{
    g_autoptr(GessoDistribution) value = gesso_distribution_copy(editor->value);
    GessoEnds *ends = &gesso_distribution_get_key(value, 0)->value;
    for (int side = 0; side < GESSO_SIDE_COUNT; side++)
        for (int i = 0; i < value->count; i++)
            if (editor->cells[value->form == GESSO_FORM_RANGE ? side : GESSO_SIDE_LOW][i] == cell)
                read_cell(cell, &ends->side[side][i]);
    g_autofree char *text = gesso_distribution_format(value);
    gesso_row_set_value(editor->row, text);
}

static GtkWidget *make_cell(GessoDistributionEditor *editor, int side, int component)
{
    static const char *const axes[GESSO_MAX_COMPONENTS] = {"X", "Y", "Z", "W"};
    static const char *const ends[GESSO_SIDE_COUNT] = {" from", " to"};
    const bool is_colour = gesso_property_is_colour(get_property(editor));
    const bool is_vector = !is_colour && editor->value->count > 1;
    g_autofree char *name =
        g_strconcat(gesso_row_get_label(editor->row), is_vector ? " " : "", is_vector ? axes[component] : "",
                    editor->value->form == GESSO_FORM_RANGE ? ends[side] : "", NULL);
    GtkWidget *cell =
        is_colour ? gesso_swatch_new(get_property(editor), name) : gesso_number_field_new(get_property(editor), name);
    if (is_vector)
        gesso_number_field_set_caption(GESSO_NUMBER_FIELD(cell), axes[component]);
    g_signal_connect_object(cell, "edited", G_CALLBACK(on_cell_edited), editor, G_CONNECT_SWAPPED);
    gesso_row_follow_drags(editor->row, cell);
    editor->cells[side][component] = cell;
    return cell;
}

static GtkWidget *make_line(void)
{
    GtkWidget *line = g_object_new(GTK_TYPE_BOX, "spacing", 1, "homogeneous", TRUE, NULL);
    gtk_widget_add_css_class(line, "joined");
    return line;
}

/* The ends of a range stand side by side, or for a vector one above the other. */
static GtkWidget *make_cells(GessoDistributionEditor *editor)
{
    const int across = gesso_property_is_colour(get_property(editor)) ? 1 : editor->value->count;
    const int sides = editor->value->form == GESSO_FORM_RANGE ? GESSO_SIDE_COUNT : 1;
    GtkWidget *lines = gtk_box_new(GTK_ORIENTATION_VERTICAL, 1);
    for (int side = 0; side < sides; side++) {
        if (side == 0 || across > 1)
            gtk_box_append(GTK_BOX(lines), make_line());
        for (int i = 0; i < across; i++)
            gtk_box_append(GTK_BOX(gtk_widget_get_last_child(lines)), make_cell(editor, side, i));
    }
    return lines;
}

static void show_cells(GessoDistributionEditor *editor)
{
    const GessoEnds *ends = &gesso_distribution_get_key(editor->value, 0)->value;
    for (int side = 0; side < GESSO_SIDE_COUNT; side++)
        for (int i = 0; i < editor->value->count && editor->cells[side][i]; i++) {
            if (GESSO_IS_SWATCH(editor->cells[side][i]))
                gesso_swatch_set_numbers(GESSO_SWATCH(editor->cells[side][i]), ends->side[side]);
            else
                gesso_number_field_set_value(GESSO_NUMBER_FIELD(editor->cells[side][i]), ends->side[side][i]);
        }
}

/* Curves */

/* A gradient shows in its own editor, just below. */
static GtkWidget *make_sketch_button(GessoDistributionEditor *editor)
{
    const bool is_gradient = gesso_property_is_colour(get_property(editor));
    GtkWidget *face = is_gradient ? gtk_label_new("Edit as Curves") : gesso_sketch_new(SKETCH_SIDE, SKETCH_SIDE);
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", face, NULL);
    gtk_widget_add_css_class(button, "sketch");
    gtk_widget_add_css_class(button, "field");
    gesso_set_accessible_name(button, gesso_row_get_label(editor->row));
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(edit_curve), editor);
    return button;
}

static void show_sketch(GessoDistributionEditor *editor)
{
    GtkWidget *face = gtk_button_get_child(GTK_BUTTON(adw_bin_get_child(ADW_BIN(editor->holder))));
    if (!GTK_IS_LABEL(face))
        gesso_sketch_show(face, get_property(editor), editor->value, NULL);
}

static GtkWidget *make_gradient(GessoDistributionEditor *editor)
{
    if (!gesso_form_is_curve(editor->value->form) || !gesso_property_is_colour(get_property(editor)))
        return NULL;
    g_autofree char *name = g_strdup_printf("%s gradient", gesso_row_get_label(editor->row));
    return gesso_gradient_editor_new(gesso_row_get_sheet(editor->row), get_property(editor)->name, name);
}

/* Parameters */

static GtkWidget *make_parameter_button(GessoDistributionEditor *editor)
{
    GtkWidget *button = gesso_drop_button_new(gesso_row_get_label(editor->row));
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(show_parameters), editor);
    return button;
}

/* Also whenever the sheet changes, as a parameter's value is no part of the row's. */
static void show_parameter(GessoDistributionEditor *editor)
{
    const char *name = editor->value ? editor->value->parameter : NULL;
    if (!name || !gtk_widget_get_parent(GTK_WIDGET(editor)))
        return;
    g_autofree char *numbers = gesso_sheet_format_parameter(gesso_row_get_sheet(editor->row), name);
    g_autofree char *text = numbers ? g_strdup_printf("%s = %s", name, numbers) : g_strconcat("Missing: ", name, NULL);
    GtkWidget *button = adw_bin_get_child(ADW_BIN(editor->holder));
    gesso_drop_button_set_text(button, text);
    gesso_set_css_class(button, "failed", !numbers);
}

/* The editor */

static void show_form(GessoDistributionEditor *editor)
{
    size_t index = 0;
    while (forms[index].form != editor->value->form)
        index++;
    g_autofree char *tip = g_strdup_printf("%s: click for another form (F)", forms[index].label);
    gtk_button_set_icon_name(GTK_BUTTON(editor->form_switch), forms[index].icon);
    gtk_widget_set_tooltip_text(editor->form_switch, tip);
    gtk_accessible_update_property(GTK_ACCESSIBLE(editor->form_switch), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   forms[index].label, -1);
}

static void rebuild(GessoDistributionEditor *editor)
{
    GtkWidget *focus = gtk_widget_get_focus_child(GTK_WIDGET(editor->row));
    const bool had_focus = focus && !GTK_IS_POPOVER(focus);
    memset(editor->cells, 0, sizeof editor->cells);
    GtkWidget *content = NULL;
    if (editor->value->parameter)
        content = make_parameter_button(editor);
    else
        content = gesso_form_is_curve(editor->value->form) ? make_sketch_button(editor) : make_cells(editor);
    adw_bin_set_child(ADW_BIN(editor->holder), content);
    gesso_row_set_below(editor->row, make_gradient(editor));
    show_form(editor);
    if (had_focus)
        gtk_widget_child_focus(editor->holder, GTK_DIR_TAB_FORWARD);
}

static void show(GtkWidget *widget, GessoRow *row)
{
    GessoDistributionEditor *editor = GESSO_DISTRIBUTION_EDITOR(widget);
    GessoDistribution *value =
        gesso_distribution_parse(get_property(editor), gesso_row_get_value(row), (GessoPlace){0}, NULL);
    if (!value)
        return;
    g_autoptr(GessoDistribution) old = editor->value;
    editor->value = value;
    if (!old || old->form != value->form)
        rebuild(editor);
    if (value->parameter)
        show_parameter(editor);
    else if (gesso_form_is_curve(value->form))
        show_sketch(editor);
    else
        show_cells(editor);
}

/* Tab goes from value to value, so these have letters for keys instead. */
static GtkWidget *add_aside(GessoDistributionEditor *editor, const char *icon, const char *name, GCallback clicked)
{
    GtkWidget *button = gesso_icon_button_new(icon, name, NULL);
    gtk_widget_add_css_class(button, "aside");
    gtk_widget_set_focusable(button, FALSE);
    gtk_widget_set_valign(button, GTK_ALIGN_START);
    g_signal_connect_swapped(button, "clicked", clicked, editor);
    gtk_box_append(GTK_BOX(editor), button);
    return button;
}

static GtkWidget *build(GessoRow *row)
{
    GessoDistributionEditor *editor = g_object_new(GESSO_TYPE_DISTRIBUTION_EDITOR, "spacing", 1, NULL);
    editor->row = row;
    g_autofree char *form_name = g_strdup_printf("Form of %s", gesso_row_get_label(row));
    g_autofree char *curve_name = g_strdup_printf("Edit Curve of %s", gesso_row_get_label(row));
    editor->form_switch = add_aside(editor, forms[0].icon, form_name, G_CALLBACK(show_forms));
    editor->holder = g_object_new(ADW_TYPE_BIN, "hexpand", TRUE, NULL);
    gtk_box_append(GTK_BOX(editor), editor->holder);
    if (get_property(editor)->forms & GESSO_FORM_CURVE)
        gtk_widget_set_tooltip_text(add_aside(editor, "gesso-graph-symbolic", curve_name, G_CALLBACK(edit_curve)),
                                    "Edit as a Curve (C)");
    GtkEventController *keys = gtk_event_controller_key_new();
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), editor);
    gtk_widget_add_controller(GTK_WIDGET(editor), keys);
    g_signal_connect_object(gesso_row_get_sheet(row), "values-changed", G_CALLBACK(show_parameter), editor,
                            G_CONNECT_SWAPPED);
    return GTK_WIDGET(editor);
}

static void finalize(GObject *object)
{
    g_clear_pointer(&GESSO_DISTRIBUTION_EDITOR(object)->value, gesso_distribution_free);
    G_OBJECT_CLASS(gesso_distribution_editor_parent_class)->finalize(object);
}

static void gesso_distribution_editor_class_init(GessoDistributionEditorClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
}

static void gesso_distribution_editor_init(GessoDistributionEditor *editor)
{
}

const GessoEditor gesso_editor_distribution = {
    .build = build, .show = show, .extend_menu = extend_menu, .has_lines = true, .outdent = SWITCH_WIDTH};
