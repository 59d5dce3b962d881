#include "editor/app/commands.h"

#include "panels/assets/menus.h"

#include <string.h>

/* Tools number their sections from 0, and so stand between the window's first and last. */
enum { FIRST = -100, LAST = 1000 };

/* Spaces separate the shortcuts of one command. */
static const GessoCommand window_commands[] = {
    {"win.new-project", "New Project…", "File", FIRST, NULL, NULL, NULL},
    {"win.open", "Open…", "File", FIRST, "<Control>o", NULL, NULL},
    {"win.open-folder", "Open Folder…", "File", FIRST, "<Control><Shift>o", NULL, NULL},
    {"win.clear-recent", "Clear Recent Files", GESSO_RECENT_MENU, FIRST, NULL, NULL, NULL},
    {"win.save", "Save", "File", FIRST + 1, "<Control>s", NULL, NULL},
    {"win.save-as", "Save As…", "File", FIRST + 1, "<Control><Shift>s", NULL, NULL},
    {"win.save-all", "Save All", "File", FIRST + 1, "<Control><Alt>s", NULL, NULL},
    {"win.revert", "Revert to Saved", "File", FIRST + 1, NULL, NULL, NULL},
    {"win.compare-with-saved", "Compare with Saved", "File/Compare", FIRST + 1, NULL, NULL, NULL},
    {"win.compare-with-commit", "Compare with Last Commit", "File/Compare", FIRST + 1, NULL, NULL, NULL},
    {"win.compare-with-file", "Compare with Another File…", "File/Compare", FIRST + 1, NULL, NULL, NULL},
    {"win.close-tab", "Close Tab", "File", LAST, "<Control>w", NULL, NULL},
    {"win.close-other-tabs", "Close Other Tabs", "File", LAST, NULL, NULL, NULL},
    {"win.reopen-tab", "Reopen Closed Tab", "File", LAST, "<Control><Shift>t", NULL, NULL},
    {"app.quit", "Quit", "File", LAST + 1, "<Control>q", NULL, NULL},
    {"win.undo", "Undo", "Edit", FIRST, "<Control>z", NULL, NULL},
    {"win.redo", "Redo", "Edit", FIRST, "<Control><Shift>z <Control>y", NULL, NULL},
    {"win.preferences", "Preferences", "Edit", LAST, "<Control>comma", NULL, NULL},
    {"win.search-commands", "Search Commands…", "View", FIRST, "<Control><Shift>p <Control>k", NULL, NULL},
    {"win.panel-problems", "Problems Panel", "View", FIRST + 1, "<Control><Shift>m", NULL, NULL},
    {"win.panel-assets", "Assets Panel", "View", FIRST + 1, "<Control><Alt>a", NULL, NULL},
    {"win.edge-left", "Left Panels", "View/Edges", LAST, "<Shift>F9", NULL, NULL},
    {"win.edge-right", "Right Panels", "View/Edges", LAST, "F9", NULL, NULL},
    {"win.edge-top", "Top Panels", "View/Edges", LAST, "<Control><Shift>F9", NULL, NULL},
    {"win.edge-bottom", "Bottom Panels", "View/Edges", LAST, "<Control>F9", NULL, NULL},
    {"win.next-tab", "Next Tab", "View/Tabs", LAST, "<Control>Tab <Control>Page_Down", NULL, NULL},
    {"win.previous-tab", "Previous Tab", "View/Tabs", LAST, "<Control><Shift>Tab <Control>Page_Up", NULL, NULL},
    {"win.move-tab::left", "Move Tab Left", "View/Tabs", LAST + 1, NULL, NULL, NULL},
    {"win.move-tab::right", "Move Tab Right", "View/Tabs", LAST + 1, "<Control>backslash", NULL, NULL},
    {"win.move-tab::up", "Move Tab Up", "View/Tabs", LAST + 1, NULL, NULL, NULL},
    {"win.move-tab::down", "Move Tab Down", "View/Tabs", LAST + 1, NULL, NULL, NULL},
    {"app.quality::automatic", "Automatic Quality", "View/Quality", LAST, NULL, NULL, NULL},
    {"app.quality::high", "High Quality", "View/Quality", LAST, NULL, NULL, NULL},
    {"app.quality::medium", "Medium Quality", "View/Quality", LAST, NULL, NULL, NULL},
    {"app.quality::low", "Low Quality", "View/Quality", LAST, NULL, NULL, NULL},
    {"win.reset-layout", "Reset Layout", "View", LAST, NULL, NULL, NULL},
    {"win.full-screen", "Full Screen", "View", LAST + 1, "F11", NULL, NULL},
    {"win.find-asset", "Find Asset…", "Project", 2, "<Control><Shift>f", NULL, NULL},
    {"win.show-in-assets", "Show This File in Assets", "Project", 2, "<Control><Alt>f", NULL, NULL},
    {"win.project-settings", "Project Settings", "Project", 20, NULL, NULL, NULL},
    {"win.close-project", "Close Project", "Project", 20, NULL, NULL, NULL},
    {"win.build", "Build", "Project", 10, "<Control>b", NULL, NULL},
    {"win.save-and-build", "Save All and Build", "Project", 10, "<Control><Shift>b", NULL, NULL},
    {"win.cancel-build", "Cancel Build", "Project", 10, NULL, NULL, NULL},
    {"win.run-in-game", "Run in Game", "Project", 11, "<Control>r", NULL, NULL},
    {"win.stop-game", "Stop Game", "Project", 11, "<Control><Shift>r", NULL, NULL},
    {"win.game-command", "Game Command…", "Project", 11, NULL, NULL, NULL},
    {"win.panel-game", "Game Panel", "Project", 11, NULL, NULL, NULL},
    {"win.welcome", "Welcome Page", "Help", FIRST, NULL, NULL, NULL},
    {"win.gallery", "Gallery", "Help", FIRST, NULL, NULL, NULL},
    {"win.shortcuts", "Keyboard Shortcuts", "Help", FIRST, "<Control>question F1", NULL, NULL},
    {"win.about", "About Gesso", "Help", LAST, NULL, NULL, NULL},
};

static void free_command(gpointer data)
{
    GessoListedCommand *command = data;
    g_free(command->action);
    g_free(command->label);
    g_free(command->menu);
    g_strfreev(command->shortcuts);
    g_free(command);
}

static void add(GPtrArray *commands, const char *prefix, const GessoCommand *command)
{
    if (!command->label)
        return;
    const char *shortcut = command->shortcut ? command->shortcut : "";
    const bool is_local = *shortcut == '~';
    GessoListedCommand *listed = g_new(GessoListedCommand, 1);
    *listed = (GessoListedCommand){
        .action = g_strconcat(prefix, command->action, NULL),
        .label = g_strdup(command->label),
        .menu = g_strdup(command->menu ? command->menu : ""),
        .section = command->section,
        .shortcuts = g_strsplit(shortcut + is_local, " ", -1),
        .keys_are_local = is_local,
    };
    g_ptr_array_add(commands, listed);
}

static void add_starters(GPtrArray *commands, const GessoTool *tool, bool examples)
{
    g_autoptr(GPtrArray) starters = gesso_tool_list_starters(tool, examples);
    /* Never a third level: after a click there, GTK 4.8 keeps its grab and the window hears nothing more. */
    g_autofree char *menu = examples ? g_strdup("File/Open Example") : g_strjoin(" ", "File/New", tool->product, NULL);
    for (guint i = 0; i < starters->len; i++) {
        const GessoStarter *starter = starters->pdata[i];
        const GessoCommand command = {
            .action = starter->id,
            .label = starter->label,
            .menu = menu,
            .section = FIRST,
            .shortcut = commands->len == 0 && !examples ? "<Control>n" : NULL,
        };
        add(commands, "app.new::", &command);
    }
}

static void add_panels(GPtrArray *commands, const GessoTool *tool)
{
    for (const GessoToolPanel *panel = tool->panels; panel->id; panel++) {
        g_autofree char *label = g_strconcat(panel->title, " Panel", NULL);
        add(commands, "win.panel-", &(GessoCommand)GESSO_ITEM(panel->id, label, "View", FIRST + 1, NULL));
    }
}

char *gesso_command_get_top_menu(const GessoListedCommand *command)
{
    return g_strndup(command->menu, strcspn(command->menu, "/"));
}

/* The window's menus lead, the tools' follow as they come, and Help is last. */
static guint rank_menu(const GessoListedCommand *command, GPtrArray *menus)
{
    g_autofree char *menu = gesso_command_get_top_menu(command);
    guint rank = menus->len;
    if (g_str_equal(menu, "Help"))
        return G_MAXUINT;
    if (!g_ptr_array_find_with_equal_func(menus, menu, g_str_equal, &rank))
        g_ptr_array_add(menus, g_steal_pointer(&menu));
    return rank;
}

static int compare_places(gconstpointer a, gconstpointer b, gpointer menus)
{
    const GessoListedCommand *left = *(GessoListedCommand *const *)a;
    const GessoListedCommand *right = *(GessoListedCommand *const *)b;
    const guint left_rank = rank_menu(left, menus);
    const guint right_rank = rank_menu(right, menus);
    if (left_rank != right_rank)
        return left_rank < right_rank ? -1 : 1;
    return (left->section > right->section) - (left->section < right->section);
}

GPtrArray *gesso_commands_list(GessoTools tools, const GessoTool *active)
{
    GPtrArray *commands = g_ptr_array_new_with_free_func(free_command);
    for (GessoTools tool = tools; *tool; tool++)
        add_starters(commands, *tool, false);
    for (size_t i = 0; i < G_N_ELEMENTS(window_commands); i++)
        add(commands, "", &window_commands[i]);
    for (GessoTools tool = tools; *tool; tool++)
        add_starters(commands, *tool, true);
    for (const GessoCommand *command = gesso_asset_commands; command->action; command++)
        add(commands, "win.", command);
    add_panels(commands, active);
    for (const GessoCommand *command = active->commands; command->action; command++)
        add(commands, "win.", command);
    g_autoptr(GPtrArray) menus = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < commands->len; i++)
        rank_menu(commands->pdata[i], menus);
    g_ptr_array_sort_with_data(commands, compare_places, menus);
    return commands;
}

static bool is_typed_text(const char *shortcut)
{
    guint key = 0;
    GdkModifierType modifiers = 0;
    gtk_accelerator_parse(shortcut, &key, &modifiers);
    const bool is_function_key = key >= GDK_KEY_F1 && key <= GDK_KEY_F35;
    return !is_function_key && !(modifiers & ~GDK_SHIFT_MASK);
}

static GtkShortcut *make_shortcut(const char *keys, const char *action)
{
    g_autofree char *name = NULL;
    g_autoptr(GVariant) target = NULL;
    g_action_parse_detailed_name(action, &name, &target, NULL);
    GtkShortcut *shortcut = gtk_shortcut_new(gtk_shortcut_trigger_parse_string(keys), gtk_named_action_new(name));
    gtk_shortcut_set_arguments(shortcut, target);
    return shortcut;
}

/* The application's shortcuts come before the focused widget, so keys that also type go to one that comes after it. */
void gesso_commands_bind_shortcuts(const GPtrArray *commands, GtkApplicationWindow *window)
{
    GtkApplication *application = gtk_window_get_application(GTK_WINDOW(window));
    GtkEventController *unused_keys = gtk_shortcut_controller_new();
    for (guint i = 0; i < commands->len; i++) {
        const GessoListedCommand *command = commands->pdata[i];
        const char *first = command->keys_are_local ? NULL : command->shortcuts[0];
        if (first && is_typed_text(first))
            gtk_shortcut_controller_add_shortcut(GTK_SHORTCUT_CONTROLLER(unused_keys),
                                                 make_shortcut(first, command->action));
        else if (first)
            gtk_application_set_accels_for_action(application, command->action,
                                                  (const char *const *)command->shortcuts);
    }
    gtk_widget_add_controller(GTK_WIDGET(window), unused_keys);
}

char *gesso_command_describe_shortcut(const GessoListedCommand *command)
{
    guint key = 0;
    GdkModifierType modifiers = 0;
    if (!command->shortcuts[0] || !gtk_accelerator_parse(command->shortcuts[0], &key, &modifiers))
        return NULL;
    return gtk_accelerator_get_label(key, modifiers);
}

static GAction *find_action(const GessoListedCommand *command, GtkApplicationWindow *window, GVariant **target)
{
    g_autofree char *name = NULL;
    if (!g_action_parse_detailed_name(command->action, &name, target, NULL))
        return NULL;
    gpointer owner = window;
    if (g_str_has_prefix(name, "app."))
        owner = gtk_window_get_application(GTK_WINDOW(window));
    return g_action_map_lookup_action(owner, strchr(name, '.') + 1);
}

bool gesso_command_is_enabled(const GessoListedCommand *command, GtkApplicationWindow *window)
{
    g_autoptr(GVariant) target = NULL;
    GAction *action = find_action(command, window, &target);
    return action && g_action_get_enabled(action);
}

void gesso_command_run(const GessoListedCommand *command, GtkApplicationWindow *window)
{
    g_autoptr(GVariant) target = NULL;
    GAction *action = find_action(command, window, &target);
    if (action)
        g_action_activate(action, target);
}
