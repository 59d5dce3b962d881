/* Which editor a property gets, and the small ones: choices, colours and text. */
#include "panels/widgets/editors.h"

#include "panels/widgets/controls.h"
#include "panels/widgets/labels.h"
#include "panels/widgets/pending.h"
#include "panels/widgets/swatch.h"

bool gesso_property_is_switch(const GessoProperty *property)
{
    return property->type == GESSO_VALUE_BOOL ||
           (gesso_property_is_numeric(property) && property->widget == GESSO_WIDGET_TOGGLE);
}

const GessoEditor *gesso_editor_for(const GessoProperty *property)
{
    const int count = gesso_property_get_count(property);
    const bool chosen = property->widget == GESSO_WIDGET_CHOICE || property->type == GESSO_VALUE_KEYWORD;
    if (chosen && count == 1 && property->options && property->options[0])
        return &gesso_editor_choice;
    if (property->widget == GESSO_WIDGET_COLOUR && property->type == GESSO_VALUE_FLOAT && (count == 3 || count == 4))
        return &gesso_editor_colour;
    if (gesso_property_is_numeric(property))
        return &gesso_editor_numbers;
    return property->widget == GESSO_WIDGET_TEXTURE ? &gesso_editor_texture : &gesso_editor_text;
}

/* Choices. A GtkDropDown builds its whole list at once, which makes it many times slower to create than this. */

static char *get_option_value(const GessoProperty *property, int option)
{
    if (gesso_property_is_numeric(property))
        return gesso_property_format(property, &(double){option});
    return g_strdup(property->options[option]);
}

static char *get_option_label(const GessoProperty *property, int option)
{
    const char *word = property->options[option];
    return gesso_property_is_numeric(property) ? g_strdup(word) : gesso_label_from_name(word);
}

/* -1 if the value is none of them. */
static int find_chosen(GessoRow *row)
{
    const GessoProperty *property = gesso_row_get_property(row);
    g_autofree char *value = gesso_property_normalise(property, gesso_row_get_value(row), (GessoPlace){0}, NULL);
    for (int i = 0; value && property->options[i]; i++) {
        g_autofree char *option = get_option_value(property, i);
        if (g_str_equal(option, value))
            return i;
    }
    return -1;
}

static void choose(GessoRow *row, int option)
{
    g_autofree char *value = get_option_value(gesso_row_get_property(row), option);
    gesso_row_set_value(row, value);
}

static void on_option_activated(GessoRow *row, GVariant *option)
{
    choose(row, g_variant_get_int32(option));
}

static void on_choice_clicked(GtkWidget *button, GessoRow *row)
{
    const GessoProperty *property = gesso_row_get_property(row);
    g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
    g_autoptr(GSimpleAction) action =
        g_simple_action_new_stateful("choose", G_VARIANT_TYPE_INT32, g_variant_new_int32(find_chosen(row)));
    g_signal_connect_object(action, "activate", G_CALLBACK(on_option_activated), row, G_CONNECT_SWAPPED);
    g_action_map_add_action(G_ACTION_MAP(actions), G_ACTION(action));
    gtk_widget_insert_action_group(GTK_WIDGET(row), "choice", G_ACTION_GROUP(actions));

    g_autoptr(GMenu) menu = g_menu_new();
    for (int i = 0; property->options[i]; i++) {
        g_autofree char *words = get_option_label(property, i);
        g_autoptr(GString) label = g_string_new(words);
        g_string_replace(label, "_", "__", 0); /* One alone would mark a mnemonic. */
        g_autofree char *target = g_strdup_printf("choice.choose(%d)", i);
        g_menu_append(menu, label->str, target);
    }
    double x = 0;
    double y = 0;
    gtk_widget_translate_coordinates(button, GTK_WIDGET(row), 0, gtk_widget_get_height(button), &x, &y);
    gesso_show_menu(GTK_WIDGET(row), G_MENU_MODEL(menu), x, y);
}

static gboolean on_choice_key(GessoRow *row, guint key)
{
    const int step = (key == GDK_KEY_Down || key == GDK_KEY_Right) - (key == GDK_KEY_Up || key == GDK_KEY_Left);
    if (step == 0)
        return FALSE;
    const int option = MAX(find_chosen(row) + step, 0);
    if (gesso_row_get_property(row)->options[option])
        choose(row, option);
    return TRUE;
}

static GtkWidget *build_choice(GessoRow *row)
{
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 2);
    gtk_box_append(GTK_BOX(line), g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                                               PANGO_ELLIPSIZE_END, "single-line-mode", TRUE, NULL));
    gtk_box_append(GTK_BOX(line), gesso_decoration_new("pan-down-symbolic"));
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", line, NULL);
    gtk_widget_add_css_class(button, "field");
    gesso_set_accessible_name(button, gesso_row_get_label(row));
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_HAS_POPUP, TRUE, -1);
    g_signal_connect(button, "clicked", G_CALLBACK(on_choice_clicked), row);
    GtkEventController *keys = gtk_event_controller_key_new();
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_choice_key), row);
    gtk_widget_add_controller(button, keys);
    return button;
}

static void show_choice(GtkWidget *button, GessoRow *row)
{
    const int chosen = find_chosen(row);
    g_autofree char *text = chosen >= 0 ? get_option_label(gesso_row_get_property(row), chosen)
                                        : g_strdup_printf("Other (%s)", gesso_row_get_value(row));
    gesso_set_label_text(gtk_widget_get_first_child(gtk_button_get_child(GTK_BUTTON(button))), text);
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text, -1);
}

const GessoEditor gesso_editor_choice = {.build = build_choice, .show = show_choice};

/* Colours */

static void on_colour_edited(GessoSwatch *swatch, GessoRow *row)
{
    gesso_row_set_numbers(row, gesso_swatch_get_numbers(swatch));
}

static GtkWidget *build_colour(GessoRow *row)
{
    GtkWidget *swatch = gesso_swatch_new(gesso_row_get_property(row), gesso_row_get_label(row));
    g_signal_connect_object(swatch, "edited", G_CALLBACK(on_colour_edited), row, 0);
    gesso_row_follow_drags(row, swatch);
    return swatch;
}

static void show_colour(GtkWidget *swatch, GessoRow *row)
{
    g_autofree double *numbers = gesso_row_read_numbers(row);
    gesso_swatch_set_numbers(GESSO_SWATCH(swatch), numbers);
}

const GessoEditor gesso_editor_colour = {.build = build_colour, .show = show_colour};

/* Text */

static void show_text(GtkWidget *entry, GessoRow *row)
{
    gtk_editable_set_text(GTK_EDITABLE(entry), gesso_row_get_value(row));
}

static void hand_in_text(GtkWidget *entry)
{
    GtkWidget *row = gtk_widget_get_ancestor(entry, GESSO_TYPE_ROW);
    g_autofree char *text = g_strdup(gtk_editable_get_text(GTK_EDITABLE(entry)));
    if (row)
        gesso_row_set_value(GESSO_ROW(row), text);
}

static gboolean on_text_key(GtkEventController *keys, guint key, guint code, GdkModifierType modifiers, GessoRow *row)
{
    if (key == GDK_KEY_Escape)
        show_text(gtk_event_controller_get_widget(keys), row);
    return key == GDK_KEY_Escape;
}

static GtkWidget *build_text(GessoRow *row)
{
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "width-chars", 4, "truncate-multiline", TRUE, NULL);
    gesso_set_accessible_name(entry, gesso_row_get_label(row));
    g_signal_connect(entry, "activate", G_CALLBACK(hand_in_text), NULL);
    gesso_set_hand_in(entry, hand_in_text);
    GtkEventController *focus = gtk_event_controller_focus_new();
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(hand_in_text), entry);
    gtk_widget_add_controller(entry, focus);
    GtkEventController *keys = gtk_event_controller_key_new();
    g_signal_connect(keys, "key-pressed", G_CALLBACK(on_text_key), row);
    gtk_widget_add_controller(entry, keys);
    return entry;
}

const GessoEditor gesso_editor_text = {.build = build_text, .show = show_text};
