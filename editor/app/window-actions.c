#include "editor/app/window-private.h"

#include "editor/app/command-search.h"
#include "editor/app/dialogs.h"
#include "editor/app/gallery.h"
#include "editor/app/menus.h"
#include "editor/app/screenshot.h"
#include "editor/app/welcome.h"
#include "panels/widgets/pending.h"
#include "resources/core/paths.h"

#define PANEL_PREFIX "panel-"
#define EDGE_PREFIX "edge-"

/* `name` is the action's. `parameter` is NULL where the action takes none. */
typedef void (*Handler)(GessoWindow *self, const char *name, GVariant *parameter);

static void open_chosen(GessoWindow *self, const char *name, GVariant *parameter)
{
    gesso_window_ask_to_open(self, parameter ? g_variant_get_string(parameter, NULL) : NULL);
}

static void open_file(GessoWindow *self, const char *name, GVariant *path)
{
    g_autofree char *absolute = gesso_path_from_argument(g_variant_get_bytestring(path));
    gesso_window_open_paths(self, (const char *[]){absolute, NULL}, NULL);
}

static void launch_file(GessoWindow *self, const char *name, GVariant *path)
{
    g_autofree char *uri = g_filename_to_uri(g_variant_get_bytestring(path), NULL, NULL);
    if (uri)
        gtk_show_uri(GTK_WINDOW(self), uri, GDK_CURRENT_TIME);
}

static void tell(GessoWindow *self, const char *name, GVariant *message)
{
    gesso_window_tell(self, g_variant_get_string(message, NULL), NULL);
}

static void clear_recent(GessoWindow *self, const char *name, GVariant *parameter)
{
    gesso_recent_clear(self->recent);
    gesso_recent_clear(self->recent_projects);
}

static void save(GessoWindow *self, const char *name, GVariant *parameter)
{
    gesso_window_save(self, gesso_window_get_active_tab(self));
}

static void save_as(GessoWindow *self, const char *name, GVariant *path)
{
    g_autofree char *absolute = path ? gesso_path_from_argument(g_variant_get_string(path, NULL)) : NULL;
    gesso_window_save_as(self, gesso_window_get_active_tab(self), absolute);
}

static void save_all(GessoWindow *self, const char *name, GVariant *parameter)
{
    gesso_window_save_all(self);
}

static void revert(GessoWindow *self, const char *name, GVariant *parameter)
{
    if (gesso_tab_revert(gesso_window_get_active_tab(self)))
        gesso_window_tell(self, "Reverted. Undo brings the changes back.", NULL);
}

static void close_tab(GessoWindow *self, const char *name, GVariant *parameter)
{
    g_autoptr(GPtrArray) tabs = gesso_tab_grid_list(self->grid);
    g_ptr_array_set_size(tabs, 1);
    gesso_window_close_tabs(self, tabs);
}

static void close_other_tabs(GessoWindow *self, const char *name, GVariant *parameter)
{
    g_autoptr(GPtrArray) tabs = gesso_tab_grid_list(self->grid);
    g_ptr_array_remove_index(tabs, 0);
    gesso_window_close_tabs(self, tabs);
}

static void reopen_tab(GessoWindow *self, const char *name, GVariant *parameter)
{
    g_autofree char *path = g_ptr_array_steal_index(self->closed_paths, self->closed_paths->len - 1);
    gesso_window_open_paths(self, (const char *[]){path, NULL}, NULL);
    gesso_window_update_actions(self);
}

static void undo(GessoWindow *self, const char *name, GVariant *parameter)
{
    GessoDocument *document = gesso_tab_choose_undo(gesso_window_get_active_tab(self));
    if (gesso_window_assets_have_turn(self, true))
        gesso_clerk_undo(self->browser->clerk);
    else if (document)
        gesso_document_undo(document);
}

static void redo(GessoWindow *self, const char *name, GVariant *parameter)
{
    GessoDocument *document = gesso_tab_choose_redo(gesso_window_get_active_tab(self));
    if (gesso_window_assets_have_turn(self, false))
        gesso_clerk_redo(self->browser->clerk);
    else if (document)
        gesso_document_redo(document);
}

static void cycle_tabs(GessoWindow *self, const char *name, GVariant *parameter)
{
    gesso_tab_grid_cycle(self->grid, g_str_equal(name, "next-tab") ? 1 : -1);
}

static void move_tab(GessoWindow *self, const char *name, GVariant *direction)
{
    static const char *const directions[] = {
        [GTK_POS_LEFT] = "left", [GTK_POS_RIGHT] = "right", [GTK_POS_TOP] = "up", [GTK_POS_BOTTOM] = "down"};
    for (GtkPositionType side = GTK_POS_LEFT; side <= GTK_POS_BOTTOM; side++)
        if (g_str_equal(directions[side], g_variant_get_string(direction, NULL)))
            gesso_tab_grid_move_active(self->grid, side);
}

static void move_panel(GessoWindow *self, const char *name, GVariant *parameter)
{
    const char *id = NULL;
    const char *place = NULL;
    g_variant_get(parameter, "(&s&s)", &id, &place);
    PanelArea edge = PANEL_AREA_START;
    if (gesso_edge_from_name(place, &edge))
        gesso_dock_move_panel(self->dock, id, edge);
    else if (g_str_equal(place, "split"))
        gesso_dock_split_panel(self->dock, id);
}

static void reset_layout(GessoWindow *self, const char *name, GVariant *parameter)
{
    gesso_dock_reset(self->dock);
    gesso_tab_grid_join(self->grid);
}

static void search_commands(GessoWindow *self, const char *name, GVariant *parameter)
{
    if (!self->search) {
        self->search = gesso_command_search_new();
        gtk_overlay_add_overlay(self->overlay, self->search);
    }
    gesso_command_search_begin(GESSO_COMMAND_SEARCH(self->search), self->workspace->commands);
}

static void show_gallery(GessoWindow *self, const char *name, GVariant *parameter)
{
    if (!GESSO_IS_WELCOME(gesso_window_get_active_page(self)))
        gesso_window_show_welcome(self, NULL);
    GessoPage *page = gesso_window_get_active_page(self);
    if (GESSO_IS_WELCOME(page))
        gesso_welcome_show_gallery(GESSO_WELCOME(page));
}

static void open_exhibit(GessoWindow *self, const char *name, GVariant *id)
{
    gesso_window_open_exhibit(self, g_variant_get_string(id, NULL));
}

static void show_welcome(GessoWindow *self, const char *name, GVariant *parameter)
{
    gesso_window_show_welcome(self, NULL);
}

/* The dialog is kept under its action's name, so that asking again raises it. */
static void show_dialog(GessoWindow *self, const char *name, GVariant *parameter)
{
    GListModel *windows = gtk_window_get_toplevels();
    for (guint i = 0; i < g_list_model_get_n_items(windows); i++) {
        g_autoptr(GtkWindow) window = g_list_model_get_item(windows, i);
        if (g_str_equal(gtk_widget_get_name(GTK_WIDGET(window)), name)) {
            gtk_window_present(window);
            return;
        }
    }
    GtkWindow *dialog = NULL;
    if (g_str_equal(name, "preferences"))
        dialog = gesso_preferences_window_new(self->services->preferences);
    else if (g_str_equal(name, "shortcuts"))
        dialog = gesso_shortcuts_window_new(self->workspace->commands);
    else
        dialog = gesso_about_window_new(self->services->render_thread);
    g_object_set(dialog, "name", name, "transient-for", self, NULL);
    gtk_window_present(dialog);
}

static void on_screenshot_saved(GessoWindow *self, const GessoDiagnostics *problems, gpointer data)
{
    const GessoDiagnostic *error = gesso_diagnostics_get_first_error(problems);
    if (error)
        gesso_window_tell(self, error->message, NULL);
}

static void save_screenshot(GessoWindow *self, const char *name, GVariant *path)
{
    g_autofree char *absolute = gesso_path_from_argument(g_variant_get_string(path, NULL));
    gesso_save_screenshot(self, absolute, on_screenshot_saved, NULL);
}

static const struct {
    const char *name;
    const char *parameter_type;
    Handler handler;
} actions[] = {
    {"open", NULL, open_chosen},
    {"open-for-tool", "s", open_chosen},
    {"open-file", "ay", open_file},
    {"launch-file", "ay", launch_file},
    {"tell", "s", tell},
    {"clear-recent", NULL, clear_recent},
    {"save", NULL, save},
    {"save-as", NULL, save_as},
    {"save-as-path", "s", save_as},
    {"save-all", NULL, save_all},
    {"revert", NULL, revert},
    {"close-tab", NULL, close_tab},
    {"close-other-tabs", NULL, close_other_tabs},
    {"reopen-tab", NULL, reopen_tab},
    {"undo", NULL, undo},
    {"redo", NULL, redo},
    {"next-tab", NULL, cycle_tabs},
    {"previous-tab", NULL, cycle_tabs},
    {"move-tab", "s", move_tab},
    {"move-panel", "(ss)", move_panel},
    {"reset-layout", NULL, reset_layout},
    {"search-commands", NULL, search_commands},
    {"welcome", NULL, show_welcome},
    {"gallery", NULL, show_gallery},
    {"open-exhibit", "s", open_exhibit},
    {"preferences", NULL, show_dialog},
    {"shortcuts", NULL, show_dialog},
    {"about", NULL, show_dialog},
    {"screenshot", "s", save_screenshot},
};

static void on_activate(GAction *action, GVariant *parameter, GessoWindow *self)
{
    /* The action may close the window. */
    g_autoptr(GessoWindow) held = g_object_ref(self);
    /* A screenshot shows the window as it is, and a note may be about what is being typed. */
    if (!g_strv_contains((const char *[]){"screenshot", "tell", NULL}, g_action_get_name(action)))
        gesso_hand_in_edits(GTK_WIDGET(held));
    for (size_t i = 0; i < G_N_ELEMENTS(actions); i++)
        if (g_str_equal(actions[i].name, g_action_get_name(action)))
            actions[i].handler(held, actions[i].name, parameter);
}

static void on_panel_toggled(GAction *action, GVariant *shown, GessoWindow *self)
{
    const char *id = g_action_get_name(action) + strlen(PANEL_PREFIX);
    if (g_variant_get_boolean(shown))
        gesso_dock_show_panel(self->dock, id);
    else
        gesso_dock_hide_panel(self->dock, id);
}

static void on_edge_toggled(GAction *action, GVariant *shown, GessoWindow *self)
{
    PanelArea edge = PANEL_AREA_START;
    if (gesso_edge_from_name(g_action_get_name(action) + strlen(EDGE_PREFIX), &edge))
        gesso_dock_set_edge_shown(self->dock, edge, g_variant_get_boolean(shown));
}

static void on_full_screen_toggled(GAction *action, GVariant *wanted, GessoWindow *self)
{
    g_object_set(self, "fullscreened", g_variant_get_boolean(wanted), NULL);
}

static void add_toggle(GessoWindow *self, const char *prefix, const char *name, GCallback toggled)
{
    g_autofree char *full_name = g_strconcat(prefix, name, NULL);
    g_autoptr(GSimpleAction) action = g_simple_action_new_stateful(full_name, NULL, g_variant_new_boolean(FALSE));
    g_signal_connect(action, "change-state", toggled, self);
    g_action_map_add_action(G_ACTION_MAP(self), G_ACTION(action));
}

void gesso_window_add_actions(GessoWindow *window)
{
    for (size_t i = 0; i < G_N_ELEMENTS(actions); i++) {
        const char *type = actions[i].parameter_type;
        g_autoptr(GSimpleAction) action = g_simple_action_new(actions[i].name, type ? G_VARIANT_TYPE(type) : NULL);
        g_signal_connect(action, "activate", G_CALLBACK(on_activate), window);
        g_action_map_add_action(G_ACTION_MAP(window), G_ACTION(action));
    }
    for (const char *const *id = gesso_page_panel_ids; *id; id++)
        add_toggle(window, PANEL_PREFIX, *id, G_CALLBACK(on_panel_toggled));
    for (PanelArea edge = 0; edge < GESSO_EDGE_COUNT; edge++)
        add_toggle(window, EDGE_PREFIX, gesso_edge_get_name(edge), G_CALLBACK(on_edge_toggled));
    gesso_window_add_compare_actions(window);
    add_toggle(window, "", "full-screen", G_CALLBACK(on_full_screen_toggled));
    g_signal_connect(window, "notify::fullscreened", G_CALLBACK(gesso_window_update_actions), NULL);
}

static void enable(GessoWindow *self, const char *name, bool enabled)
{
    g_simple_action_set_enabled(G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self), name)), enabled);
}

static void set_toggle(GessoWindow *self, const char *prefix, const char *name, bool enabled, bool state)
{
    g_autofree char *full_name = g_strconcat(prefix, name, NULL);
    GSimpleAction *action = G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self), full_name));
    g_simple_action_set_enabled(action, enabled);
    g_simple_action_set_state(action, g_variant_new_boolean(state));
}

static void update_layout_actions(GessoWindow *self)
{
    const bool usable = !gesso_dock_is_bare(self->dock);
    for (const char *const *id = gesso_page_panel_ids; *id; id++)
        set_toggle(self, PANEL_PREFIX, *id, usable && gesso_dock_is_panel_offered(self->dock, *id),
                   gesso_dock_is_panel_in_view(self->dock, *id));
    for (PanelArea edge = 0; edge < GESSO_EDGE_COUNT; edge++)
        set_toggle(self, EDGE_PREFIX, gesso_edge_get_name(edge), usable && gesso_dock_edge_has_panels(self->dock, edge),
                   gesso_dock_is_edge_shown(self->dock, edge));
    set_toggle(self, "", "full-screen", true, gtk_window_is_fullscreen(GTK_WINDOW(self)));
}

void gesso_window_update_actions(GessoWindow *window)
{
    g_autoptr(GPtrArray) tabs = gesso_tab_grid_list(window->grid);
    GessoTab *tab = gesso_window_get_active_tab(window);
    const bool has_documents = tab && gesso_tab_get_first_document(tab);
    bool any_documents = false; /* One with no changes may have an edit pending. */
    for (guint i = 0; i < tabs->len; i++)
        any_documents = any_documents || gesso_tab_get_first_document(tabs->pdata[i]);
    enable(window, "clear-recent", gesso_recent_get_paths(window->recent)[0]);
    enable(window, "save", has_documents);
    enable(window, "save-as", has_documents);
    enable(window, "save-as-path", has_documents);
    enable(window, "save-all", any_documents);
    enable(window, "revert", has_documents && gesso_tab_can_revert(tab));
    enable(window, "undo",
           (has_documents && gesso_tab_choose_undo(tab)) || gesso_window_assets_have_turn(window, true));
    enable(window, "redo",
           (has_documents && gesso_tab_choose_redo(tab)) || gesso_window_assets_have_turn(window, false));
    enable(window, "close-tab", tabs->len > 1 || (tab && !gesso_page_is_plain_welcome(gesso_tab_get_page(tab))));
    enable(window, "close-other-tabs", tabs->len > 1);
    enable(window, "reopen-tab", window->closed_paths->len > 0);
    enable(window, "next-tab", tabs->len > 1);
    enable(window, "previous-tab", tabs->len > 1);
    enable(window, "move-tab", tabs->len > 1);
    gesso_window_update_compare_actions(window);
    gesso_window_update_project_actions(window);
    update_layout_actions(window);
}
