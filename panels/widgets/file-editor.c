/* A file's name, which takes drops and opens a menu: choose, open, clear, or one of the stock files. */
#include "panels/widgets/editors.h"

#include "panels/widgets/controls.h"
#include "resources/core/paths.h"
#include "resources/formats/model-kinds.h"

static void browse(GSimpleAction *action, GVariant *parameter, gpointer row)
{
    g_autofree char *title = g_strdup_printf("Choose %s", gesso_row_get_label(row));
    gesso_row_ask_for_file(row, title, "Files that fit", gesso_row_get_property(row)->suffixes);
}

static void open_file(GSimpleAction *action, GVariant *parameter, gpointer row)
{
    gtk_widget_activate_action(row, "inspector.open", "^ay", gesso_row_get_value(row));
}

static void clear(GSimpleAction *action, GVariant *parameter, gpointer row)
{
    gesso_row_set_value(row, NULL);
}

static void append_stock(GessoRow *row, GMenu *menu)
{
    g_auto(GStrv) paths = gesso_sheet_list_names(gesso_row_get_sheet(row), gesso_row_get_property(row)->name);
    g_autoptr(GMenu) own = g_menu_new();
    g_autoptr(GMenu) stock = g_menu_new();
    for (char **path = paths; path && *path; path++) {
        g_autofree char *name = g_filename_display_basename(*path);
        gesso_menu_append_choice(gesso_path_is_shipped(*path) ? stock : own, name, *path);
    }
    gesso_row_offer_choice(row, gesso_row_get_value(row), gesso_row_set_value);
    g_menu_append_section(menu, "In the Project", G_MENU_MODEL(own));
    g_menu_append_section(menu, "Stock", G_MENU_MODEL(stock));
}

static bool can_open(const char *path)
{
    static const char *const without_tab[] = {".env", ".ttf", ".otf", ".ttc"};
    for (size_t i = 0; i < G_N_ELEMENTS(without_tab); i++)
        if (gesso_path_has_suffix(path, without_tab[i]))
            return false;
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) && !gesso_path_is_model(path);
}

static void on_clicked(GtkWidget *button, GessoRow *row)
{
    const char *path = gesso_row_get_value(row);
    g_autoptr(GMenu) menu = g_menu_new();
    g_menu_append(menu, "Choose _File…", "file.browse");
    if (can_open(path))
        g_menu_append(menu, "_Open in a Tab", "file.open");
    if (*path)
        g_menu_append(menu, "_Clear", "file.clear");
    append_stock(row, menu);
    gesso_row_show_menu_under(row, button, menu);
}

static GtkWidget *build(GessoRow *row)
{
    static const GActionEntry entries[] = {
        {.name = "browse", .activate = browse},
        {.name = "open", .activate = open_file},
        {.name = "clear", .activate = clear},
    };
    g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
    g_action_map_add_action_entries(G_ACTION_MAP(actions), entries, G_N_ELEMENTS(entries), row);
    gtk_widget_insert_action_group(GTK_WIDGET(row), "file", G_ACTION_GROUP(actions));
    gesso_row_accept_files(row);
    GtkWidget *button = gesso_drop_button_new(gesso_row_get_label(row));
    g_signal_connect(button, "clicked", G_CALLBACK(on_clicked), row);
    return button;
}

static void show(GtkWidget *button, GessoRow *row)
{
    const char *path = gesso_row_get_value(row);
    const char *stand_in = gesso_row_get_property(row)->stand_in;
    const bool missing = *path && !gesso_row_is_unsaved(row) && !g_file_test(path, G_FILE_TEST_EXISTS);
    g_autofree char *name = *path ? g_filename_display_basename(path) : g_strdup(stand_in ? stand_in : "None");
    g_autofree char *text = g_strconcat(missing ? "Missing: " : "", name, NULL);
    g_autofree char *tip = *path ? gesso_path_for_display(path) : g_strdup("Click to choose a file, or drop one here");
    gesso_drop_button_set_text(button, gesso_row_is_mixed(row) ? GESSO_MIXED_TEXT : text);
    gesso_set_css_class(button, "failed", missing);
    gtk_widget_set_tooltip_text(button, tip);
}

const GessoEditor gesso_editor_file = {.build = build, .show = show};
