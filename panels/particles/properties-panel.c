#include "panels/particles/properties-panel.h"

#include "panels/particles/columns/arranging.h"
#include "panels/particles/columns/palette.h"
#include "panels/particles/emitter-sheet.h"
#include "panels/particles/parameter-list.h"
#include "panels/widgets/controls.h"
#include "panels/widgets/inspector.h"

struct _GessoParticleProperties {
    AdwBin parent;
    GessoPage *page; /* Weak. */
    const GessoServices *services;
    GessoAssets *assets;
    GPtrArray *materials;
    GessoParticleSelection *selection;
    GessoSheet *sheet; /* The selection's, of the node that shows. */
    GtkWidget *bar, *title, *place, *enabled, *to_system, *tip, *holder;
};

G_DEFINE_FINAL_TYPE(GessoParticleProperties, gesso_particle_properties, ADW_TYPE_BIN)

/* The header */

static void on_switched(GessoParticleProperties *panel)
{
    const bool on = gtk_switch_get_active(GTK_SWITCH(panel->enabled));
    if (on != gesso_node_is_switched_on(gesso_particle_selection_get_active(panel->selection)))
        gesso_sheet_set_value(panel->sheet, "enabled", on ? NULL : "false");
}

static char *describe_place(GessoParticleProperties *panel, const GessoNode *node)
{
    g_autoptr(GPtrArray) selected = gesso_particle_selection_list(panel->selection);
    if (selected->len > 1)
        return g_strdup_printf("1 of %u selected", selected->len);
    if (!node->parent)
        return g_strdup("");
    return node->parent->parent ? gesso_particle_node_describe(node->parent) : g_strdup("Emitter");
}

static void show_header(GessoParticleProperties *panel)
{
    const GessoNode *node = gesso_particle_selection_get_active(panel->selection);
    const GessoSchema *schema = gesso_particle_node_get_schema(node);
    const GessoModuleInfo *module = gesso_modules_find(node->type);
    g_autofree char *title = gesso_particle_node_describe(node);
    g_autofree char *place = describe_place(panel, node);
    gesso_set_label_text(panel->title, title);
    gesso_set_label_text(panel->place, place);
    gesso_set_label_text(panel->tip, schema ? schema->tip : "This version of Gesso does not know it, and keeps it.");
    gesso_family_bar_show(panel->bar, module);
    gtk_widget_set_visible(panel->to_system, node->parent != NULL);
    gtk_widget_set_visible(panel->enabled, module != NULL);
    gtk_switch_set_active(GTK_SWITCH(panel->enabled), gesso_node_is_switched_on(node));
}

static void show_system(GessoParticleProperties *panel)
{
    gesso_particle_selection_set(panel->selection, NULL, 0);
}

static GtkWidget *make_label(const char *css_class)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    gtk_widget_add_css_class(label, css_class);
    return label;
}

static GtkWidget *make_header(GessoParticleProperties *panel)
{
    panel->bar = gesso_family_bar_new();
    panel->title = make_label("name");
    panel->place = make_label("dim-label");
    gtk_widget_set_hexpand(panel->place, TRUE);
    panel->tip = make_label("tip");
    g_object_set(panel->tip, "wrap", TRUE, "lines", 2, "yalign", 0.0, "max-width-chars", 1, NULL);
    panel->enabled = g_object_new(GTK_TYPE_SWITCH, "valign", GTK_ALIGN_CENTER, "tooltip-text", "Enabled", NULL);
    gesso_set_accessible_name(panel->enabled, "Enabled");
    g_signal_connect_swapped(panel->enabled, "notify::active", G_CALLBACK(on_switched), panel);
    panel->to_system = gesso_icon_button_new("gesso-particles-symbolic", "System Settings and Game Parameters", NULL);
    g_signal_connect_swapped(panel->to_system, "clicked", G_CALLBACK(show_system), panel);

    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    gtk_widget_add_css_class(line, "line");
    gtk_box_append(GTK_BOX(line), panel->title);
    gtk_box_append(GTK_BOX(line), panel->place);
    gtk_box_append(GTK_BOX(line), panel->enabled);
    gtk_box_append(GTK_BOX(line), panel->to_system);
    GtkWidget *words = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_box_append(GTK_BOX(words), line);
    gtk_box_append(GTK_BOX(words), panel->tip);
    GtkWidget *header = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 7);
    gtk_widget_add_css_class(header, "node-header");
    gtk_box_append(GTK_BOX(header), panel->bar);
    gtk_box_append(GTK_BOX(header), words);
    return header;
}

/* The inspector */

static void on_curve_requested(GessoParticleProperties *panel, const char *property)
{
    g_signal_emit_by_name(panel, "curve-requested", panel->sheet, property);
}

static void on_open_requested(GessoParticleProperties *panel, const char *path)
{
    if (!panel->page)
        return;
    /* A copy of a stock effect in a tab would be nothing to the emitter. */
    g_autofree char *material = gesso_sheet_format_value(panel->sheet, "material");
    if (g_strcmp0(path, material) == 0)
        g_action_group_activate_action(G_ACTION_GROUP(gesso_page_get_actions(panel->page)), "edit-material", NULL);
    else
        gesso_page_request_open(panel->page, GESSO_IN_FILE(path));
}

static void on_refused(GessoParticleProperties *panel, const char *reason)
{
    if (panel->page)
        gesso_page_announce_refusal(panel->page, reason);
}

static void show_inspector(GessoParticleProperties *panel)
{
    const GessoNode *node = gesso_particle_selection_get_active(panel->selection);
    GessoSheet *sheet = gesso_particle_selection_get_sheet(panel->selection, gesso_node_get_id(node));
    if (sheet == panel->sheet)
        return;
    panel->sheet = sheet;
    g_autoptr(GessoSheet) shown = gesso_node_is(node, "emitter") && node->parent
                                      ? gesso_emitter_sheet_new(panel->page, panel->services, panel->selection,
                                                                gesso_node_get_id(node), panel->materials)
                                      : g_object_ref(sheet);
    GtkWidget *inspector = gesso_inspector_new(shown, panel->assets);
    if (shown != sheet)
        gesso_inspector_hide_filter(GESSO_INSPECTOR(inspector));
    if (!node->parent)
        gesso_inspector_set_footer(GESSO_INSPECTOR(inspector), gesso_parameter_list_new(panel->selection));
    g_signal_connect_swapped(inspector, "curve-requested", G_CALLBACK(on_curve_requested), panel);
    g_signal_connect_swapped(inspector, "open-requested", G_CALLBACK(on_open_requested), panel);
    adw_bin_set_child(ADW_BIN(panel->holder), inspector);
}

static void update(GessoParticleProperties *panel)
{
    show_inspector(panel);
    show_header(panel);
}

GPtrArray *gesso_particle_properties_get_materials(GessoParticleProperties *panel)
{
    return panel->materials;
}

static void finalize(GObject *object)
{
    GessoParticleProperties *panel = GESSO_PARTICLE_PROPERTIES(object);
    g_clear_weak_pointer(&panel->page);
    g_object_unref(panel->selection);
    g_object_unref(panel->assets);
    g_ptr_array_unref(panel->materials);
    G_OBJECT_CLASS(gesso_particle_properties_parent_class)->finalize(object);
}

static void gesso_particle_properties_class_init(GessoParticlePropertiesClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    g_signal_new("curve-requested", GESSO_TYPE_PARTICLE_PROPERTIES, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 2, GESSO_TYPE_SHEET, G_TYPE_STRING);
}

static void gesso_particle_properties_init(GessoParticleProperties *panel)
{
    panel->holder = g_object_new(ADW_TYPE_BIN, "vexpand", TRUE, NULL);
    GtkWidget *content = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_box_append(GTK_BOX(content), make_header(panel));
    gtk_box_append(GTK_BOX(content), panel->holder);
    adw_bin_set_child(ADW_BIN(panel), content);
}

GtkWidget *gesso_particle_properties_new(GessoPage *page, const GessoServices *services,
                                         GessoParticleSelection *selection)
{
    GessoParticleProperties *panel = g_object_new(GESSO_TYPE_PARTICLE_PROPERTIES, NULL);
    g_set_weak_pointer(&panel->page, page);
    panel->services = services;
    panel->materials = g_ptr_array_new_with_free_func(g_object_unref);
    panel->assets = g_object_ref(services->assets);
    panel->selection = g_object_ref(selection);
    g_signal_connect_object(selection, "changed", G_CALLBACK(update), panel, G_CONNECT_SWAPPED);
    g_signal_connect_object(selection, "refused", G_CALLBACK(on_refused), panel, G_CONNECT_SWAPPED);
    g_signal_connect_object(gesso_particle_selection_get_document(selection), "changed", G_CALLBACK(update), panel,
                            G_CONNECT_SWAPPED);
    update(panel);
    return GTK_WIDGET(panel);
}
