#include "panels/charter/inspector/entity-panel.h"

#include "panels/charter/inspector/entity-sheet.h"
#include "panels/charter/post/post-actions.h"
#include "panels/charter/post/post-list.h"
#include "panels/charter/post/post-sheet.h"
#include "panels/widgets/controls.h"
#include "panels/widgets/inspector.h"
#include "panels/widgets/pending.h"

#define GESSO_TYPE_ENTITY_PANEL (gesso_entity_panel_get_type())
G_DECLARE_FINAL_TYPE(GessoEntityPanel, gesso_entity_panel, GESSO, ENTITY_PANEL, GtkBox)

struct _GessoEntityPanel {
    GtkBox parent;
    GessoLevelSession *session;
    /* Rows are slow to build and to style, so each type that has been selected keeps an inspector, under its name. */
    GtkStack *inspectors;
    GessoEntitySheet *sheet; /* Of the one in front. */
    GtkWidget *icon, *title, *tip, *open_prefab, *reset_overrides;
};

G_DEFINE_FINAL_TYPE(GessoEntityPanel, gesso_entity_panel, GTK_TYPE_BOX)

static void show_heading(GessoEntityPanel *panel, const char *icon, const char *title, const char *tip)
{
    g_autofree char *name = g_strdup_printf("gesso-%s-symbolic", icon);
    if (g_strcmp0(name, gtk_image_get_icon_name(GTK_IMAGE(panel->icon))) != 0)
        gtk_image_set_from_icon_name(GTK_IMAGE(panel->icon), name);
    gesso_set_label_text(panel->title, title);
    gesso_set_label_text(panel->tip, tip ? tip : "");
}

static const GessoFinding *find_worst(GessoEntityPanel *panel, const GessoEntity *entity)
{
    const GessoFindings *findings = gesso_level_session_get_findings(panel->session);
    const GessoFinding *worst = NULL;
    for (guint i = 0; i < findings->len; i++) {
        const GessoFinding *finding = gesso_findings_get(findings, i);
        if (gesso_node_id_equal(finding->entity, entity->id) && (!worst || finding->severity > worst->severity))
            worst = finding;
    }
    return worst;
}

static char *describe_one(GessoEntityPanel *panel, const GessoEntity *entity, const GessoFinding *finding)
{
    if (finding)
        return g_strdup(finding->message);
    const GessoEntity *prefab = gesso_level_find(gesso_level_session_get_level(panel->session), entity->scope);
    if (!prefab)
        return g_strdup(entity->type->schema.tip);
    g_autofree char *file = g_filename_display_basename(gesso_entity_get_text(prefab, "file"));
    return g_strdup_printf("“%s”, from %s. What you change here overrides that file.", entity->name, file);
}

static void show_many(GessoEntityPanel *panel, const GessoIds *ids, const GessoEntityType *type)
{
    GessoLevel *level = gesso_level_session_get_level(panel->session);
    for (guint i = 0; type && i < ids->len; i++)
        if (gesso_level_find(level, gesso_ids_get(ids, i))->type != type)
            type = NULL;
    g_autofree char *title =
        type ? g_strdup_printf("%s × %u", type->schema.label, ids->len) : g_strdup_printf("%u Entities", ids->len);
    show_heading(panel, type ? type->icon : "palette", title,
                 "A change goes to all of them. Dragging a mixed number moves each by as much.");
}

static void show_header(GessoEntityPanel *panel)
{
    const GessoIds *ids = gesso_level_session_get_selection(panel->session);
    const GessoEntity *active = gesso_level_session_get_active(panel->session);
    const GessoFinding *finding = ids->len == 1 ? find_worst(panel, active) : NULL;
    const size_t count = gesso_level_count(gesso_level_session_get_level(panel->session));
    g_autofree char *tip =
        active ? describe_one(panel, active, finding)
               : g_strdup_printf("%zu %s. Select one to edit it here.", count, count == 1 ? "entity" : "entities");
    if (active && ids->len > 1)
        show_many(panel, ids, active->type);
    else
        show_heading(panel, active ? active->type->icon : "level", active ? active->type->schema.label : "Level", tip);
    gtk_label_set_lines(GTK_LABEL(panel->tip), finding ? 12 : 2);
    gesso_set_css_class(panel->tip, "error", finding && finding->severity == GESSO_SEVERITY_ERROR);
    gesso_set_css_class(panel->tip, "warning", finding && finding->severity == GESSO_SEVERITY_WARNING);
    const bool is_of_prefab = active && (active->kind == GESSO_ENTITY_PREFAB || *active->scope.text);
    gtk_widget_set_visible(panel->open_prefab, is_of_prefab);
    gtk_widget_set_visible(panel->reset_overrides, is_of_prefab);
}

static void on_open_requested(GessoEntityPanel *panel, const char *path)
{
    GessoPage *page = gesso_level_session_get_page(panel->session);
    if (page && !gesso_page_show_place(page, GESSO_IN_FILE(path)))
        gesso_page_request_open(page, GESSO_IN_FILE(path));
}

static const char *name_inspector(GessoEntityPanel *panel)
{
    const guint count = gesso_level_session_get_selection(panel->session)->len;
    if (count == 1)
        return gesso_level_session_get_active(panel->session)->type->schema.name;
    return count == 0 ? "(level)" : "(many)";
}

static GtkWidget *add_inspector(GessoEntityPanel *panel, const char *name)
{
    GessoEntitySheet *sheet = gesso_entity_sheet_new(panel->session);
    g_autoptr(GessoSheet) shown = gesso_charter_get_selected_post(panel->session)
                                      ? gesso_post_sheet_new(panel->session, GESSO_SHEET(sheet))
                                      : g_object_ref(GESSO_SHEET(sheet));
    GtkWidget *inspector = gesso_inspector_new(shown, gesso_level_session_get_services(panel->session)->assets);
    g_object_set_data_full(G_OBJECT(inspector), "sheet", sheet, g_object_unref);
    gesso_inspector_hide_filter(GESSO_INSPECTOR(inspector));
    g_signal_connect_swapped(inspector, "open-requested", G_CALLBACK(on_open_requested), panel);
    gtk_stack_add_named(panel->inspectors, inspector, name);
    return inspector;
}

static void on_selection_changed(GessoEntityPanel *panel)
{
    GtkRoot *root = gtk_widget_get_root(GTK_WIDGET(panel));
    GtkWidget *focus = root ? gtk_root_get_focus(root) : NULL;
    if (focus && gtk_widget_is_ancestor(focus, GTK_WIDGET(panel)))
        gesso_hand_in_edits(focus);
    const char *name = name_inspector(panel);
    GtkWidget *inspector = gtk_stack_get_child_by_name(panel->inspectors, name);
    if (inspector)
        gesso_entity_sheet_follow_selection(g_object_get_data(G_OBJECT(inspector), "sheet"));
    else
        inspector = add_inspector(panel, name);
    panel->sheet = g_object_get_data(G_OBJECT(inspector), "sheet");
    gtk_stack_set_visible_child(panel->inspectors, inspector);
    show_header(panel);
}

/* Where the selection has changed with the level, another inspector is about to come to the front. */
static void on_level_changed(GessoEntityPanel *panel)
{
    if (g_str_equal(name_inspector(panel), gtk_stack_get_visible_child_name(panel->inspectors)))
        gesso_entity_sheet_follow_level(panel->sheet);
    show_header(panel);
}

static GtkWidget *make_header(GessoEntityPanel *panel)
{
    panel->icon = gesso_decoration_new(NULL);
    panel->title = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, "hexpand", TRUE, NULL);
    panel->tip = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "yalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, "wrap",
                              TRUE, "lines", 2, "max-width-chars", 1, NULL);
    gtk_widget_add_css_class(panel->title, "name");
    gtk_widget_add_css_class(panel->tip, "tip");
    panel->reset_overrides = gesso_icon_button_new("gesso-reset-symbolic", "Reset Overrides", "page.reset-overrides");
    panel->open_prefab = gesso_icon_button_new("gesso-prefab-symbolic", "Open Prefab", "page.open-prefab");
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    gtk_widget_add_css_class(line, "line");
    gtk_box_append(GTK_BOX(line), panel->icon);
    gtk_box_append(GTK_BOX(line), panel->title);
    gtk_box_append(GTK_BOX(line), panel->reset_overrides);
    gtk_box_append(GTK_BOX(line), panel->open_prefab);
    GtkWidget *header = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_widget_add_css_class(header, "node-header");
    gtk_box_append(GTK_BOX(header), line);
    gtk_box_append(GTK_BOX(header), panel->tip);
    return header;
}

static void finalize(GObject *object)
{
    g_object_unref(GESSO_ENTITY_PANEL(object)->session);
    G_OBJECT_CLASS(gesso_entity_panel_parent_class)->finalize(object);
}

static void gesso_entity_panel_class_init(GessoEntityPanelClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
}

static void gesso_entity_panel_init(GessoEntityPanel *panel)
{
    gtk_box_append(GTK_BOX(panel), make_header(panel));
    panel->inspectors = g_object_new(GTK_TYPE_STACK, "hhomogeneous", FALSE, "vhomogeneous", FALSE, NULL);
    gtk_box_append(GTK_BOX(panel), GTK_WIDGET(panel->inspectors));
}

GtkWidget *gesso_entity_panel_new(GessoLevelSession *session)
{
    GessoEntityPanel *panel = g_object_new(GESSO_TYPE_ENTITY_PANEL, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
    panel->session = g_object_ref(session);
    gtk_box_insert_child_after(GTK_BOX(panel), gesso_post_list_new(session),
                               gtk_widget_get_first_child(GTK_WIDGET(panel)));
    g_signal_connect_object(session, "selection-changed", G_CALLBACK(on_selection_changed), panel, G_CONNECT_SWAPPED);
    g_signal_connect_object(session, "level-changed", G_CALLBACK(on_level_changed), panel, G_CONNECT_SWAPPED);
    g_signal_connect_object(session, "findings-changed", G_CALLBACK(show_header), panel, G_CONNECT_SWAPPED);
    on_selection_changed(panel);
    return GTK_WIDGET(panel);
}
