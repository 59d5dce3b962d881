/* Which editor a property gets, and the small ones: choices, colours, text and names. */
#include "panels/widgets/editors.h"

#include "panels/widgets/controls.h"
#include "panels/widgets/labels.h"
#include "panels/widgets/name-picker.h"
#include "panels/widgets/pending.h"
#include "panels/widgets/swatch.h"

#define MOST_NAMES_IN_MENU 20

bool gesso_property_is_switch(const GessoProperty *property)
{
    return property->type == GESSO_VALUE_BOOL ||
           (gesso_property_is_numeric(property) && property->widget == GESSO_WIDGET_TOGGLE);
}

bool gesso_property_is_colour(const GessoProperty *property)
{
    return property->widget == GESSO_WIDGET_COLOUR && property->type == GESSO_VALUE_FLOAT &&
           (property->count == 3 || property->count == 4);
}

const GessoEditor *gesso_editor_for(const GessoProperty *property)
{
    if (property->forms)
        return &gesso_editor_distribution;
    const int count = gesso_property_get_count(property);
    const bool chosen = property->widget == GESSO_WIDGET_CHOICE || property->type == GESSO_VALUE_KEYWORD;
    if (chosen && count == 1 && property->options && property->options[0])
        return &gesso_editor_choice;
    if (gesso_property_is_colour(property))
        return &gesso_editor_colour;
    if (gesso_property_is_numeric(property))
        return &gesso_editor_numbers;
    if (property->columns > 0 && property->widget == GESSO_WIDGET_TEXT)
        return &gesso_editor_letters;
    if (property->widget == GESSO_WIDGET_FILE)
        return &gesso_editor_file;
    if (property->widget == GESSO_WIDGET_NAME)
        return &gesso_editor_name;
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
    if (gesso_property_is_numeric(property))
        return g_strdup(word);
    const bool is_negative = word[0] == '-';
    g_autofree char *label = g_strdelimit(gesso_label_from_name(word + is_negative), "-", ' ');
    return g_strconcat(is_negative ? "−" : "", label, NULL);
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

static void on_choice_clicked(GtkWidget *button, GessoRow *row)
{
    const GessoProperty *property = gesso_row_get_property(row);
    g_autofree char *chosen = gesso_property_normalise(property, gesso_row_get_value(row), (GessoPlace){0}, NULL);
    g_autoptr(GMenu) menu = g_menu_new();
    for (int i = 0; property->options[i]; i++) {
        g_autofree char *label = get_option_label(property, i);
        g_autofree char *value = get_option_value(property, i);
        gesso_menu_append_choice(menu, label, value);
    }
    gesso_row_offer_choice(row, chosen && !gesso_row_is_mixed(row) ? chosen : "", gesso_row_set_value);
    gesso_row_show_menu_under(row, button, menu);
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
    GtkWidget *button = gesso_drop_button_new(gesso_row_get_label(row));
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
    gesso_drop_button_set_text(button, gesso_row_is_mixed(row) ? GESSO_MIXED_TEXT : text);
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
    const bool is_mixed = gesso_row_is_mixed(row);
    const char *if_empty = gesso_row_get_property(row)->widget == GESSO_WIDGET_NAME ? "None" : NULL;
    const char *placeholder = is_mixed ? GESSO_MIXED_TEXT : if_empty;
    gtk_editable_set_text(GTK_EDITABLE(entry), is_mixed ? "" : gesso_row_get_value(row));
    if (g_strcmp0(placeholder, gtk_entry_get_placeholder_text(GTK_ENTRY(entry))) != 0)
        gtk_entry_set_placeholder_text(GTK_ENTRY(entry), placeholder);
}

static void hand_in_text(GtkWidget *entry)
{
    GtkWidget *row = gtk_widget_get_ancestor(entry, GESSO_TYPE_ROW);
    g_autofree char *text = g_strdup(gtk_editable_get_text(GTK_EDITABLE(entry)));
    if (row && (*text || !gesso_row_is_mixed(GESSO_ROW(row))))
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
    GtkWidget *entry =
        g_object_new(GTK_TYPE_ENTRY, "width-chars", 4, "truncate-multiline", TRUE, "enable-undo", FALSE, NULL);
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

/* Names: text, with a list of those that there are. */

static void on_name_picked(GtkWidget *row, const char *name)
{
    gesso_row_set_value(GESSO_ROW(row), name);
}

static void show_names(GessoRow *row, GtkWidget *entry)
{
    g_auto(GStrv) names = gesso_sheet_list_names(gesso_row_get_sheet(row), gesso_row_get_property(row)->name);
    const char *chosen = gesso_row_is_mixed(row) ? "" : gesso_row_get_value(row);
    if (names && g_strv_length(names) > MOST_NAMES_IN_MENU) {
        g_autoptr(GPtrArray) list = g_ptr_array_new();
        for (char **name = names; *name; name++)
            g_ptr_array_add(list, *name);
        gesso_pick_name(GTK_WIDGET(row), list, chosen, on_name_picked);
        return;
    }
    g_autoptr(GMenu) menu = g_menu_new();
    for (char **name = names; name && *name; name++)
        gesso_menu_append_choice(menu, *name, *name);
    if (!names || !names[0])
        g_menu_append(menu, "None Yet", "choice.nothing");
    gesso_row_offer_choice(row, chosen, gesso_row_set_value);
    gesso_row_show_menu_under(row, entry, menu);
}

static void on_arrow_released(GtkWidget *entry, GtkEntryIconPosition position, GessoRow *row)
{
    show_names(row, entry);
}

static gboolean on_name_key(GtkEventController *keys, guint key, guint code, GdkModifierType modifiers, GessoRow *row)
{
    if (key == GDK_KEY_Down)
        show_names(row, gtk_event_controller_get_widget(keys));
    return key == GDK_KEY_Down;
}

static GtkWidget *build_name(GessoRow *row)
{
    GtkWidget *entry = build_text(row);
    g_object_set(entry, "secondary-icon-name", "pan-down-symbolic", "secondary-icon-tooltip-text", "Choose (Down)",
                 NULL);
    g_signal_connect(entry, "icon-release", G_CALLBACK(on_arrow_released), row);
    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect(keys, "key-pressed", G_CALLBACK(on_name_key), row);
    gtk_widget_add_controller(entry, keys);
    return entry;
}

const GessoEditor gesso_editor_name = {.build = build_name, .show = show_text};
