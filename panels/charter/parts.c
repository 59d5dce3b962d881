#include "panels/charter/parts.h"

#include "panels/charter/editing/actions.h"
#include "panels/charter/inspector/entity-panel.h"
#include "panels/charter/lists/layers.h"
#include "panels/charter/lists/outliner.h"
#include "panels/charter/lists/palette.h"
#include "panels/charter/navigation/navigator.h"
#include "panels/charter/play/playing.h"
#include "panels/charter/post/post-actions.h"
#include "panels/charter/terrain/maps.h"
#include "panels/charter/terrain/sculptor.h"
#include "panels/widgets/controls.h"
#include "runtime/terrain/files/map-rows.h"

static gboolean on_drop(GessoLevelSession *session, const GValue *value)
{
    GessoPage *page = gesso_level_session_get_page(session);
    const char *path = gesso_get_dropped_path(value);
    if (path && gesso_file_is_height_map(path))
        gesso_charter_import_map(session, NULL, path);
    else if (path && !gesso_page_take_file(page, path))
        gesso_page_request_open(page, GESSO_IN_FILE(path));
    return path != NULL;
}

static void offer_panel(GessoLevelSession *session, const char *id, GtkWidget *panel)
{
    g_signal_connect_object(gesso_add_file_target(panel), "drop", G_CALLBACK(on_drop), session, G_CONNECT_SWAPPED);
    gesso_charter_add_keys(panel);
    gesso_level_session_offer_panel(session, id, panel);
}

static gboolean run_if_pointed_at(GtkWidget *panel, GVariant *action, gpointer stage)
{
    return gtk_widget_get_state_flags(stage) & GTK_STATE_FLAG_PRELIGHT &&
           !GTK_IS_EDITABLE(gtk_root_get_focus(gtk_widget_get_root(panel))) &&
           gtk_widget_activate_action(stage, g_variant_get_string(action, NULL), NULL);
}

/* A panel would take these keys for its first and last lines. While the pointer is over the view, they are its. */
static void share_keys_with_stage(GtkWidget *panel, GessoLevelStage *stage)
{
    static const char *const shared[][2] = {
        {"Home", "page.frame-all"}, {"End", "page.drop-to-floor"}, {"<Shift>End", "page.align-to-grid"}};
    GtkEventController *keys = gtk_shortcut_controller_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    for (size_t i = 0; i < G_N_ELEMENTS(shared); i++) {
        GtkShortcutAction *run = gtk_callback_action_new(run_if_pointed_at, stage, NULL);
        gtk_shortcut_controller_add_shortcut(
            GTK_SHORTCUT_CONTROLLER(keys),
            gtk_shortcut_new_with_arguments(gtk_shortcut_trigger_parse_string(shared[i][0]), run, "s", shared[i][1]));
    }
    gtk_widget_add_controller(panel, keys);
}

static void on_menu_wanted(GtkWidget *stage, double x, double y, GessoLevelSession *session)
{
    gesso_charter_show_menu(session, stage, x, y);
}

GessoLevelStage *gesso_charter_assemble(GessoLevelSession *session)
{
    GessoLevelStage *stage = GESSO_LEVEL_STAGE(gesso_level_stage_new(session));
    g_signal_connect_object(session, "view-saving", G_CALLBACK(gesso_level_stage_save_view), stage, G_CONNECT_SWAPPED);
    g_signal_connect_object(session, "view-restored", G_CALLBACK(gesso_level_stage_restore_view), stage,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(stage, "menu-wanted", G_CALLBACK(on_menu_wanted), session, 0);
    gesso_charter_add_keys(GTK_WIDGET(stage));

    offer_panel(session, "outliner", gesso_outliner_new(session));
    offer_panel(session, "layers", gesso_layer_panel_new(session));
    offer_panel(session, "palette", gesso_palette_new(session, stage));
    gesso_level_session_offer_panel(session, "properties", gesso_entity_panel_new(session));
    gesso_level_playing_add(session, stage);
    gesso_charter_add_actions(session);
    gesso_charter_add_post_actions(session);
    gesso_charter_add_map_actions(session);
    gesso_navigator_attach(session, stage);
    gesso_sculptor_attach(session, stage);
    static const char *const panels[] = {"outliner", "layers", "palette", "properties", "navigation", "events"};
    for (size_t i = 0; i < G_N_ELEMENTS(panels); i++)
        share_keys_with_stage(gesso_level_session_get_panel(session, panels[i]), stage);
    return stage;
}
