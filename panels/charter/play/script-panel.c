#include "panels/charter/play/script-panel.h"

#include "panels/charter/play/lua-indenter.h"
#include "panels/charter/play/script-reference.h"
#include "panels/charter/play/scripts.h"
#include "panels/widgets/code/lines.h"
#include "panels/widgets/code/mirror.h"
#include "panels/widgets/code/scroll.h"
#include "panels/widgets/code/search-bar.h"
#include "panels/widgets/controls.h"
#include "runtime/play/play.h"

struct _GessoScriptPanel {
    AdwBin parent;
    GessoLevelSession *session;
    GessoNodeId region;
    GtkWidget *stack, *notice;
    char *notice_text;

    /* Made when first needed. */
    GtkWidget *title, *search_bar;
    GessoCodeView *view;
    GessoTextMirror *mirror;
};

G_DEFINE_FINAL_TYPE(GessoScriptPanel, gesso_script_panel, ADW_TYPE_BIN)

void gesso_raise_level_panel(GessoLevelSession *session, const char *action)
{
    GtkRoot *window = gtk_widget_get_root(GTK_WIDGET(gesso_level_session_get_page(session)));
    if (G_IS_ACTION_GROUP(window) && g_action_group_has_action(G_ACTION_GROUP(window), action))
        g_action_group_change_action_state(G_ACTION_GROUP(window), action, g_variant_new_boolean(TRUE));
}

static void find(GessoScriptPanel *panel)
{
    gesso_search_bar_open(GESSO_SEARCH_BAR(panel->search_bar), true);
}

static gboolean on_key(GessoScriptPanel *panel, guint key)
{
    if (key != GDK_KEY_Escape)
        return FALSE;
    if (gtk_widget_get_visible(panel->search_bar)) {
        gtk_widget_grab_focus(GTK_WIDGET(panel->view));
        gtk_widget_hide(panel->search_bar);
    } else {
        gtk_widget_grab_focus(GTK_WIDGET(gesso_level_session_get_page(panel->session)));
    }
    return TRUE;
}

static GtkWidget *build_bar(GessoScriptPanel *panel)
{
    GtkWidget *bar = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    gtk_widget_add_css_class(bar, "gesso-toolbar");
    panel->title = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0F, "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_END,
                                "margin-start", 6, NULL);
    GtkWidget *search = gesso_icon_button_new("edit-find-symbolic", "Find and replace in the script", NULL);
    g_signal_connect_swapped(search, "clicked", G_CALLBACK(find), panel);
    gtk_box_append(GTK_BOX(bar), panel->title);
    gtk_box_append(GTK_BOX(bar), search);
    gtk_box_append(GTK_BOX(bar), gesso_script_reference_new(GTK_TEXT_VIEW(panel->view)));
    return bar;
}

static void build_editor(GessoScriptPanel *panel)
{
    GessoPreferences *preferences = gesso_level_session_get_services(panel->session)->preferences;
    panel->view = GESSO_CODE_VIEW(gesso_code_view_new(preferences, "lua", "Script source"));
    g_autoptr(GtkSourceIndenter) indenter = g_object_new(GESSO_TYPE_LUA_INDENTER, NULL);
    gtk_source_view_set_indenter(GTK_SOURCE_VIEW(panel->view), indenter);
    panel->mirror = gesso_text_mirror_new(GTK_TEXT_VIEW(panel->view));
    panel->search_bar = gesso_search_bar_new(panel->view);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_box_append(GTK_BOX(box), build_bar(panel));
    gtk_box_append(GTK_BOX(box), panel->search_bar);
    gtk_box_append(GTK_BOX(box), gesso_scroll_new_window(GTK_TEXT_VIEW(panel->view)));
    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), panel);
    gtk_widget_add_controller(box, keys);
    gtk_stack_add_named(GTK_STACK(panel->stack), box, "editor");
}

static void show_notice(GessoScriptPanel *panel, const char *text, bool offers_script)
{
    if (g_strcmp0(text, panel->notice_text) != 0) {
        g_free(panel->notice_text);
        panel->notice_text = g_strdup(text);
        adw_bin_set_child(ADW_BIN(panel->notice),
                          gesso_empty_state_new("gesso-snippet-symbolic", text, offers_script ? "New Script" : NULL,
                                                offers_script ? "page.new-script" : NULL));
    }
    gtk_stack_set_visible_child(GTK_STACK(panel->stack), panel->notice);
    if (panel->mirror)
        gesso_text_mirror_set_document(panel->mirror, NULL);
}

static GessoDocument *get_document(GessoScriptPanel *panel)
{
    return panel->mirror ? GESSO_DOCUMENT(gesso_text_mirror_get_document(panel->mirror)) : NULL;
}

static void mark_problems(GessoScriptPanel *panel)
{
    if (!get_document(panel))
        return;
    const GessoFindings *findings = gesso_level_session_get_findings(panel->session);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    for (guint i = 0; i < findings->len; i++) {
        const GessoFinding *finding = gesso_findings_get(findings, i);
        const char *cause = strstr(finding->message, ": ");
        if (finding->file)
            gesso_diagnostics_add(problems, &(GessoDiagnostic){finding->severity,
                                                               {finding->file, finding->line, 0},
                                                               cause ? cause + 2 : finding->message});
    }
    gesso_problem_marks_set(gesso_code_view_get_problem_marks(panel->view), problems,
                            gesso_document_get_path(get_document(panel)));
}

static void show_script(GessoScriptPanel *panel, const GessoEntity *region)
{
    g_autofree char *name = gesso_play_name_entity(region);
    const char *path = gesso_entity_get_text(region, "script");
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    GessoTextDocument *document =
        *path ? gesso_level_scripts_open(gesso_level_scripts_of(panel->session), path, problems) : NULL;
    if (!document) {
        const GessoDiagnostic *error = gesso_diagnostics_get_first_error(problems);
        g_autofree char *text = error ? g_strdup_printf("The script of %s cannot be read: %s.", name, error->message)
                                      : g_strdup_printf("%s has no script.", name);
        show_notice(panel, text, true);
        return;
    }
    if (!panel->view)
        build_editor(panel);
    g_autofree char *title = g_strdup_printf("%s · %s", name, gesso_document_get_name(GESSO_DOCUMENT(document)));
    gesso_set_label_text(panel->title, title);
    gtk_stack_set_visible_child_name(GTK_STACK(panel->stack), "editor");
    if (get_document(panel) != GESSO_DOCUMENT(document)) {
        gesso_text_mirror_set_document(panel->mirror, document);
        mark_problems(panel);
    }
}

static const GessoEntity *find_region(GessoScriptPanel *panel)
{
    const GessoEntity *region = gesso_level_find(gesso_level_session_get_level(panel->session), panel->region);
    return region && region->kind == GESSO_ENTITY_REGION ? region : NULL;
}

/* No file is opened for a panel that nobody sees. */
static void refresh(GessoScriptPanel *panel)
{
    if (!panel->session || !gesso_level_session_get_page(panel->session))
        return;
    const GessoEntity *region = find_region(panel);
    if (!region)
        show_notice(panel, "Select a region to write what happens when someone enters it.", false);
    else if (gtk_widget_get_mapped(GTK_WIDGET(panel)))
        show_script(panel, region);
}

static void on_selection_changed(GessoScriptPanel *panel)
{
    const GessoEntity *active = gesso_level_session_get_active(panel->session);
    if (active && active->kind == GESSO_ENTITY_REGION)
        panel->region = active->id;
    refresh(panel);
}

static void bring_forward(GessoScriptPanel *panel, const GessoEntity *region)
{
    panel->region = region->id;
    show_script(panel, region);
    gesso_raise_level_panel(panel->session, "panel-script");
    if (get_document(panel))
        gtk_widget_grab_focus(GTK_WIDGET(panel->view));
}

static void open_script(GessoScriptPanel *panel, bool is_new)
{
    gesso_level_session_flush(panel->session);
    const GessoEntity *region = find_region(panel);
    if (!region) {
        gesso_level_session_announce(panel->session, "Select a region first: scripts belong to regions");
        return;
    }
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    if ((!is_new && *gesso_entity_get_text(region, "script")) ||
        gesso_level_scripts_create(gesso_level_scripts_of(panel->session), region, problems))
        bring_forward(panel, find_region(panel));
    gesso_level_session_announce_error(panel->session, problems);
}

static void new_script(GessoScriptPanel *panel)
{
    open_script(panel, true);
}

static void edit_script(GessoScriptPanel *panel)
{
    open_script(panel, false);
}

static const GessoEntity *find_user(GessoScriptPanel *panel, const char *path)
{
    gesso_level_session_flush(panel->session);
    const GessoEntity *shown = find_region(panel);
    if (shown && g_str_equal(gesso_entity_get_text(shown, "script"), path))
        return shown;
    const GessoEntity *const *region =
        gesso_level_list(gesso_level_session_get_level(panel->session), GESSO_ENTITY_REGION);
    while (*region && !g_str_equal(gesso_entity_get_text(*region, "script"), path))
        region++;
    return *region;
}

static gboolean on_place_sought(GessoScriptPanel *panel, const GessoPlace *place)
{
    const GessoEntity *region = place->file ? find_user(panel, place->file) : NULL;
    if (!region)
        return FALSE;
    bring_forward(panel, region);
    if (get_document(panel) && place->line > 0) {
        GtkTextBuffer *buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(panel->view));
        GtkTextIter start;
        gtk_text_buffer_get_iter_at_line(buffer, &start, place->line - 1);
        start = gesso_line_find_text(&start);
        gtk_text_buffer_place_cursor(buffer, &start);
        gesso_code_view_reveal_cursor(panel->view);
    }
    return TRUE;
}

static void add_action(GessoScriptPanel *panel, const char *name, void (*activate)(GessoScriptPanel *panel))
{
    g_autoptr(GSimpleAction) action = g_simple_action_new(name, NULL);
    g_signal_connect_object(action, "activate", G_CALLBACK(activate), panel, G_CONNECT_SWAPPED);
    g_action_map_add_action(gesso_level_session_get_actions(panel->session), G_ACTION(action));
}

GtkWidget *gesso_script_panel_new(GessoLevelSession *session)
{
    GessoScriptPanel *panel = g_object_new(GESSO_TYPE_SCRIPT_PANEL, NULL);
    g_set_weak_pointer(&panel->session, session);
    add_action(panel, "new-script", new_script);
    add_action(panel, "edit-script", edit_script);
    g_signal_connect_object(session, "level-changed", G_CALLBACK(refresh), panel, G_CONNECT_SWAPPED);
    g_signal_connect_object(session, "file-changed", G_CALLBACK(refresh), panel, G_CONNECT_SWAPPED);
    g_signal_connect_object(session, "selection-changed", G_CALLBACK(on_selection_changed), panel, G_CONNECT_SWAPPED);
    g_signal_connect_object(session, "findings-changed", G_CALLBACK(mark_problems), panel, G_CONNECT_SWAPPED);
    g_signal_connect_object(session, "place-sought", G_CALLBACK(on_place_sought), panel, G_CONNECT_SWAPPED);
    g_signal_connect_after(panel, "map", G_CALLBACK(refresh), NULL);
    refresh(panel);
    return GTK_WIDGET(panel);
}

static void dispose(GObject *object)
{
    GessoScriptPanel *panel = GESSO_SCRIPT_PANEL(object);
    g_clear_pointer(&panel->mirror, gesso_text_mirror_free);
    g_clear_pointer(&panel->notice_text, g_free);
    g_clear_weak_pointer(&panel->session);
    G_OBJECT_CLASS(gesso_script_panel_parent_class)->dispose(object);
}

static void gesso_script_panel_class_init(GessoScriptPanelClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
}

static void gesso_script_panel_init(GessoScriptPanel *panel)
{
    panel->stack = g_object_new(GTK_TYPE_STACK, "hhomogeneous", FALSE, "vhomogeneous", FALSE, NULL);
    panel->notice = adw_bin_new();
    gtk_stack_add_child(GTK_STACK(panel->stack), panel->notice);
    adw_bin_set_child(ADW_BIN(panel), panel->stack);
}
