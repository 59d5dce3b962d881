#include "panels/particles/parameter-list.h"

#include "panels/widgets/controls.h"
#include "panels/widgets/number-field.h"
#include "panels/widgets/pending.h"
#include "panels/widgets/swatch.h"
#include "resources/core/distribution.h"
#include "resources/core/numbers.h"

#define NAME_WIDTH 108
#define COLOUR 4 /* Numbers, which show as one swatch. */
#define MOST_LINES 256

struct _GessoParameterList {
    GtkBox parent;
    GessoParticleSelection *selection;
    GtkWidget *lines, *guidance;
};

G_DEFINE_FINAL_TYPE(GessoParameterList, gesso_parameter_list, GTK_TYPE_BOX)

/* One parameter */

#define GESSO_TYPE_PARAMETER_LINE (gesso_parameter_line_get_type())
G_DECLARE_FINAL_TYPE(GessoParameterLine, gesso_parameter_line, GESSO, PARAMETER_LINE, GtkBox)

struct _GessoParameterLine {
    GtkBox parent;
    GessoParticleSelection *selection;
    GessoSheet *sheet; /* The selection's. */
    guint count;       /* Of its numbers; 0 if its value is faulty, and is edited as text. */
    GtkWidget *name, *remove, *cells[GESSO_MAX_COMPONENTS];
    bool dragging;
};

G_DEFINE_FINAL_TYPE(GessoParameterLine, gesso_parameter_line, GTK_TYPE_BOX)

static GArray *read_numbers(GessoSheet *sheet)
{
    g_autofree char *text = gesso_sheet_format_value(sheet, "value");
    g_autoptr(GArray) numbers = text ? gesso_numbers_parse(text) : NULL;
    if (numbers && numbers->len <= GESSO_MAX_COMPONENTS)
        return g_steal_pointer(&numbers);
    return g_array_new(FALSE, FALSE, sizeof(double));
}

static void show_text(GtkWidget *entry)
{
    GessoParameterLine *line = g_object_get_data(G_OBJECT(entry), "line");
    g_autofree char *text = gesso_sheet_format_value(line->sheet, entry == line->name ? "name" : "value");
    if (text && !g_str_equal(text, gtk_editable_get_text(GTK_EDITABLE(entry))))
        gtk_editable_set_text(GTK_EDITABLE(entry), text);
}

static void name_after(GtkWidget *widget, const char *before, const char *name, const char *after)
{
    g_autofree char *text = g_strconcat(before, name ? name : "", after, NULL);
    gesso_set_accessible_name(widget, text);
}

static guint count_cells(const GessoParameterLine *line)
{
    return line->count == COLOUR ? 1 : MAX(line->count, 1);
}

static void show_line(GessoParameterLine *line)
{
    static const char *const axes[] = {" X", " Y", " Z"};
    g_autofree char *name = gesso_sheet_format_value(line->sheet, "name");
    g_autoptr(GArray) numbers = read_numbers(line->sheet);
    show_text(line->name);
    name_after(line->name, "Name of ", name, "");
    name_after(line->remove, "Remove ", name, "");
    for (guint i = 0; i < count_cells(line); i++) {
        name_after(line->cells[i], "", name, count_cells(line) > 1 ? axes[i] : "");
        if (line->count == 0)
            show_text(line->cells[i]);
        else if (line->count == COLOUR)
            gesso_swatch_set_numbers(GESSO_SWATCH(line->cells[i]), (const double *)numbers->data);
        else
            gesso_number_field_set_value(GESSO_NUMBER_FIELD(line->cells[i]), g_array_index(numbers, double, i));
    }
}

static void hand_in_text(GtkWidget *entry)
{
    g_autoptr(GessoParameterLine) line = g_object_ref(g_object_get_data(G_OBJECT(entry), "line"));
    const char *property = entry == line->name ? "name" : "value";
    g_autofree char *typed = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(entry))));
    g_autofree char *stored = gesso_sheet_format_value(line->sheet, property);
    if (gtk_widget_get_visible(GTK_WIDGET(line)) && stored && !g_str_equal(typed, stored))
        gesso_sheet_set_value(line->sheet, property, typed);
    show_text(entry);
}

static gboolean on_text_key(GtkWidget *entry, guint key)
{
    if (key == GDK_KEY_Escape)
        show_text(entry);
    return key == GDK_KEY_Escape;
}

static GtkWidget *make_entry(GessoParameterLine *line)
{
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "width-chars", 4, "max-width-chars", 4, "truncate-multiline", TRUE,
                                    "enable-undo", FALSE, NULL);
    g_object_set_data(G_OBJECT(entry), "line", line);
    g_signal_connect(entry, "activate", G_CALLBACK(hand_in_text), NULL);
    gesso_set_hand_in(entry, hand_in_text);
    GtkEventController *focus = gtk_event_controller_focus_new();
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(hand_in_text), entry);
    gtk_widget_add_controller(entry, focus);
    GtkEventController *keys = gtk_event_controller_key_new();
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_text_key), entry);
    gtk_widget_add_controller(entry, keys);
    return entry;
}

static void on_number_edited(GessoParameterLine *line)
{
    double numbers[GESSO_MAX_COMPONENTS];
    for (guint i = 0; i < line->count; i++)
        numbers[i] = line->count == COLOUR ? gesso_swatch_get_numbers(GESSO_SWATCH(line->cells[0]))[i]
                                           : gesso_number_field_get_value(GESSO_NUMBER_FIELD(line->cells[i]));
    g_autofree char *text = gesso_numbers_format(numbers, line->count);
    gesso_sheet_set_value(line->sheet, "value", text);
}

static void on_drag_begun(GessoParameterLine *line)
{
    if (!line->dragging)
        gesso_sheet_begin(line->sheet, "Change Parameter");
    line->dragging = true;
}

static void on_drag_ended(GessoParameterLine *line, gboolean keep)
{
    const bool was_dragging = line->dragging;
    line->dragging = false;
    if (was_dragging)
        gesso_sheet_end(line->sheet, keep);
}

static GtkWidget *make_field(GessoParameterLine *line)
{
    const GessoProperty property = {.name = "value", .count = (int)line->count, .linear = true};
    GtkWidget *field =
        line->count == COLOUR ? gesso_swatch_new(&property, "Value") : gesso_number_field_new(&property, "Value");
    g_signal_connect_swapped(field, "edited", G_CALLBACK(on_number_edited), line);
    g_signal_connect_swapped(field, "drag-begun", G_CALLBACK(on_drag_begun), line);
    g_signal_connect_swapped(field, "drag-ended", G_CALLBACK(on_drag_ended), line);
    return field;
}

static void on_remove_clicked(GessoParameterLine *line)
{
    const GessoNode *node = gesso_particle_selection_find(line->selection, gesso_particle_sheet_get_id(line->sheet));
    if (node)
        gesso_particle_edit_remove(gesso_particle_selection_get_document(line->selection), node);
}

static void dispose_line(GObject *object)
{
    on_drag_ended(GESSO_PARAMETER_LINE(object), TRUE);
    G_OBJECT_CLASS(gesso_parameter_line_parent_class)->dispose(object);
}

static void finalize_line(GObject *object)
{
    g_object_unref(GESSO_PARAMETER_LINE(object)->selection);
    G_OBJECT_CLASS(gesso_parameter_line_parent_class)->finalize(object);
}

static void gesso_parameter_line_class_init(GessoParameterLineClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose_line;
    G_OBJECT_CLASS(class)->finalize = finalize_line;
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "propertyrow");
}

static void gesso_parameter_line_init(GessoParameterLine *line)
{
}

static GessoParameterLine *make_line(GessoParticleSelection *selection, GessoSheet *sheet, guint count)
{
    GessoParameterLine *line = g_object_new(GESSO_TYPE_PARAMETER_LINE, NULL);
    line->selection = g_object_ref(selection);
    line->sheet = sheet;
    line->count = count;
    line->name = make_entry(line);
    g_object_set(line->name, "width-request", NAME_WIDTH, "margin-end", 6, NULL);
    GtkWidget *cells = g_object_new(GTK_TYPE_BOX, "spacing", 1, "homogeneous", TRUE, "hexpand", TRUE, NULL);
    gtk_widget_add_css_class(cells, "joined");
    for (guint i = 0; i < count_cells(line); i++) {
        line->cells[i] = count > 0 ? make_field(line) : make_entry(line);
        gtk_box_append(GTK_BOX(cells), line->cells[i]);
    }
    gesso_set_css_class(line->cells[0], "error", count == 0);
    line->remove = gesso_icon_button_new("window-close-symbolic", "Remove. What uses it keeps its value", NULL);
    gtk_widget_add_css_class(line->remove, "aside");
    g_signal_connect_swapped(line->remove, "clicked", G_CALLBACK(on_remove_clicked), line);
    gtk_box_append(GTK_BOX(line), line->name);
    gtk_box_append(GTK_BOX(line), cells);
    gtk_box_append(GTK_BOX(line), line->remove);
    return line;
}

/* The list */

static GessoParameterLine *find_line(GessoParameterList *list, GessoSheet *sheet, guint count)
{
    for (GtkWidget *child = gtk_widget_get_first_child(list->lines); child; child = gtk_widget_get_next_sibling(child))
        if (GESSO_PARAMETER_LINE(child)->sheet == sheet && GESSO_PARAMETER_LINE(child)->count == count)
            return GESSO_PARAMETER_LINE(child);
    return make_line(list->selection, sheet, count);
}

static void update(GessoParameterList *list)
{
    const GessoNode *root = gesso_property_document_get_root(gesso_particle_selection_get_document(list->selection));
    g_autofree GessoNodeId *ids = gesso_node_list_child_ids(root);
    GtkWidget *previous = NULL;
    for (guint i = 0, shown = 0; i < root->children->len && shown < MOST_LINES; i++) {
        if (!gesso_node_is(root->children->pdata[i], "parameter"))
            continue;
        GessoSheet *sheet = gesso_particle_selection_get_sheet(list->selection, ids[i]);
        g_autoptr(GArray) numbers = read_numbers(sheet);
        GessoParameterLine *line = find_line(list, sheet, numbers->len);
        if (GTK_WIDGET(line) != previous)
            gesso_place_child(list->lines, GTK_WIDGET(line), previous);
        show_line(line);
        previous = GTK_WIDGET(line);
        shown++;
    }
    GtkWidget *unwanted = NULL;
    while ((unwanted = gtk_widget_get_last_child(list->lines)) != previous) {
        gtk_widget_hide(unwanted); /* Which keeps it from handing in what it shows. */
        gtk_box_remove(GTK_BOX(list->lines), unwanted);
    }
    gtk_widget_set_visible(list->guidance, !previous);
}

static void add_parameter(GtkWidget *widget, const char *action, GVariant *kind)
{
    GessoParameterList *list = GESSO_PARAMETER_LIST(widget);
    const char *wish = NULL;
    const char *value = NULL;
    g_variant_get(kind, "(&s&s)", &wish, &value);
    g_autofree char *name =
        gesso_particle_edit_add_parameter(gesso_particle_selection_get_document(list->selection), wish, value);
    if (name)
        gtk_widget_grab_focus(GESSO_PARAMETER_LINE(gtk_widget_get_last_child(list->lines))->name);
    else
        gesso_flash_refusal(widget);
}

static void on_add_clicked(GtkWidget *button, GtkWidget *list)
{
    g_autoptr(GMenu) menu = g_menu_new();
    g_menu_append(menu, "_Number", "parameters.add(('Amount', '1'))");
    g_menu_append(menu, "_Vector", "parameters.add(('Vector', '0 0 0'))");
    g_menu_append(menu, "_Colour", "parameters.add(('Colour', '1 1 1 1'))");
    graphene_rect_t bounds;
    if (gtk_widget_compute_bounds(button, list, &bounds))
        gesso_show_menu(list, G_MENU_MODEL(menu), bounds.origin.x, bounds.origin.y + bounds.size.height);
}

static GtkWidget *make_heading(GessoParameterList *list)
{
    GtkWidget *heading = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    GtkWidget *add = gesso_icon_button_new("list-add-symbolic", "Add Parameter", NULL);
    gtk_widget_add_css_class(heading, "heading-line");
    g_signal_connect(add, "clicked", G_CALLBACK(on_add_clicked), list);
    gtk_box_append(GTK_BOX(heading),
                   g_object_new(GTK_TYPE_LABEL, "label", "Game Parameters", "xalign", 0.0, "hexpand", TRUE, NULL));
    gtk_box_append(GTK_BOX(heading), add);
    return heading;
}

static void dispose(GObject *object)
{
    GessoParameterList *list = GESSO_PARAMETER_LIST(object);
    if (list->selection)
        g_signal_handlers_disconnect_by_data(gesso_particle_selection_get_document(list->selection), list);
    g_clear_object(&list->selection);
    G_OBJECT_CLASS(gesso_parameter_list_parent_class)->dispose(object);
}

static void gesso_parameter_list_class_init(GessoParameterListClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "rowgroup");
    gtk_widget_class_install_action(GTK_WIDGET_CLASS(class), "parameters.add", "(ss)", add_parameter);
}

static void gesso_parameter_list_init(GessoParameterList *list)
{
    list->lines = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_widget_add_css_class(list->lines, "rows");
    list->guidance =
        g_object_new(GTK_TYPE_LABEL, "label",
                     "A game can change these while the effect plays. Any number of a module can follow one.", "wrap",
                     TRUE, "xalign", 0.0, "max-width-chars", 1, NULL);
    gtk_widget_add_css_class(list->guidance, "gesso-guidance");
    gtk_box_append(GTK_BOX(list), make_heading(list));
    gtk_box_append(GTK_BOX(list), list->lines);
    gtk_box_append(GTK_BOX(list), list->guidance);
}

GtkWidget *gesso_parameter_list_new(GessoParticleSelection *selection)
{
    GessoParameterList *list = g_object_new(GESSO_TYPE_PARAMETER_LIST, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
    list->selection = g_object_ref(selection);
    g_signal_connect_swapped(gesso_particle_selection_get_document(selection), "changed", G_CALLBACK(update), list);
    update(list);
    return GTK_WIDGET(list);
}
