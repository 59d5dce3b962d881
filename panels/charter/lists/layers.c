#include "panels/charter/lists/layers.h"

#include "panels/charter/editing/actions.h"
#include "panels/charter/lists/line-list.h"
#include "panels/widgets/controls.h"

#include <string.h>

#define GESSO_TYPE_LAYER_PANEL (gesso_layer_panel_get_type())
G_DECLARE_FINAL_TYPE(GessoLayerPanel, gesso_layer_panel, GESSO, LAYER_PANEL, GtkBox)

struct _GessoLayerPanel {
    GtkBox parent;
    GessoLevelSession *session;
    GessoLevel *level; /* That it shows, which falls behind while it is out of sight. */
    GPtrArray *layers;
    GHashTable *counts; /* By layer. */
    GessoNodeId chosen;
    GessoLineList *list;
    GtkWidget *empty, *scroller;
};

G_DEFINE_FINAL_TYPE(GessoLayerPanel, gesso_layer_panel, GTK_TYPE_BOX)

static const GessoEntity *get_chosen(GessoLayerPanel *self)
{
    return gesso_level_find(gesso_level_session_get_level(self->session), self->chosen);
}

static const GessoEntity *find_layer(const GessoLevel *level, const GessoEntity *entity)
{
    return *gesso_entity_get_text(entity, "layer") ? gesso_level_follow(level, entity, "layer") : NULL;
}

static void enable_actions(GessoLayerPanel *self)
{
    static const char *const actions[] = {"layer.select", "layer.rename", "layer.hide", "layer.lock", "layer.delete"};
    GtkWidget *widget = GTK_WIDGET(self);
    for (size_t i = 0; i < G_N_ELEMENTS(actions); i++)
        gtk_widget_action_set_enabled(widget, actions[i], get_chosen(self) != NULL);
    gtk_widget_action_set_enabled(widget, "layer.take",
                                  get_chosen(self) && gesso_level_session_get_active(self->session));
}

static void rebuild(GessoLayerPanel *self)
{
    g_autoptr(GessoLevel) earlier = self->level;
    self->level = gesso_level_ref(gesso_level_session_get_level(self->session));
    g_ptr_array_set_size(self->layers, 0);
    g_hash_table_remove_all(self->counts);
    for (const GessoEntity *const *layer = gesso_level_list(self->level, GESSO_ENTITY_LAYER); *layer; layer++) {
        if (gesso_node_id_equal((*layer)->id, self->chosen))
            gesso_line_list_set_cursor(self->list, (int)self->layers->len);
        g_ptr_array_add(self->layers, (gpointer)*layer);
    }
    for (size_t i = 0; self->layers->len > 0 && i < gesso_level_count(self->level); i++) {
        gpointer layer = (gpointer)find_layer(self->level, gesso_level_get(self->level, i));
        if (layer)
            g_hash_table_insert(self->counts, layer,
                                GUINT_TO_POINTER(GPOINTER_TO_UINT(g_hash_table_lookup(self->counts, layer)) + 1));
    }
    gesso_line_list_refresh(self->list, (int)self->layers->len);
    gtk_widget_set_visible(self->scroller, self->layers->len > 0);
    gtk_widget_set_visible(self->empty, self->layers->len == 0);
    enable_actions(self);
}

static void on_level_changed(GessoLayerPanel *self)
{
    if (gtk_widget_get_mapped(GTK_WIDGET(self)))
        rebuild(self);
}

/* The list */

static void describe(int index, GessoLineContent *content, gpointer data)
{
    GessoLayerPanel *self = data;
    const GessoEntity *layer = self->layers->pdata[index];
    content->text = g_strdup(*layer->name ? layer->name : "Layer");
    content->note = g_strdup_printf("%u", GPOINTER_TO_UINT(g_hash_table_lookup(self->counts, layer)));
    content->icon = g_intern_string(layer->type->icon);
    memcpy(content->colour, layer->type->colour, sizeof content->colour);
    content->is_faint = gesso_entity_get_flag(layer, "hidden");
    content->hidden = content->is_faint ? GESSO_SWITCH_ON : GESSO_SWITCH_OFF;
    content->locked = gesso_entity_get_flag(layer, "locked") ? GESSO_SWITCH_ON : GESSO_SWITCH_OFF;
    content->shows_switches = true;
    content->is_selected = gesso_node_id_equal(layer->id, self->chosen);
}

static char *explain(int index, gpointer data)
{
    return g_strdup("Double-click to select its entities");
}

static void choose(int index, GdkModifierType held, gpointer data)
{
    GessoLayerPanel *self = data;
    self->chosen = index >= 0 ? ((const GessoEntity *)self->layers->pdata[index])->id : (GessoNodeId){0};
    enable_actions(self);
}

static void select_entities(GtkWidget *widget, const char *action, GVariant *parameter)
{
    GessoLayerPanel *self = GESSO_LAYER_PANEL(widget);
    const GessoLevel *level = gesso_level_session_get_level(self->session);
    const GessoEntity *layer = get_chosen(self);
    g_autoptr(GessoIds) ids = gesso_ids_new();
    for (size_t i = 0; layer && i < gesso_level_count(level); i++)
        if (find_layer(level, gesso_level_get(level, i)) == layer)
            g_array_append_val(ids, gesso_level_get(level, i)->id);
    gesso_level_session_select(self->session, ids, GESSO_SELECT_ONLY);
}

static void activate(int index, gpointer data)
{
    choose(index, 0, data);
    select_entities(data, NULL, NULL);
}

static void flip_layer(GessoLayerPanel *self, const GessoEntity *layer, bool hides)
{
    const char *property = hides ? "hidden" : "locked";
    g_autoptr(GessoIds) ids = gesso_ids_new_one(layer->id);
    gesso_charter_switch(self->session, ids, property, !gesso_entity_get_flag(layer, property));
}

static void flip(int index, GessoLinePart part, gpointer data)
{
    GessoLayerPanel *self = data;
    flip_layer(self, self->layers->pdata[index], part == GESSO_PART_HIDDEN);
}

static void rename_layer(const char *text, gpointer data)
{
    GessoLayerPanel *self = data;
    if (*text)
        gesso_charter_rename(self->session, self->chosen, text);
}

static void show_menu(GtkWidget *list, double x, double y, gpointer data)
{
    const GessoEntity *layer = get_chosen(data);
    g_autoptr(GMenu) menu = g_menu_new();
    g_menu_append(menu, "_New Layer", "page.new-layer");
    g_menu_append(menu, "_Move Selection Here", "layer.take");
    g_menu_append(menu, "_Select Its Entities", "layer.select");
    g_menu_append(menu, layer && gesso_entity_get_flag(layer, "hidden") ? "S_how" : "_Hide", "layer.hide");
    g_menu_append(menu, layer && gesso_entity_get_flag(layer, "locked") ? "Un_lock" : "_Lock", "layer.lock");
    g_menu_append(menu, "_Rename", "layer.rename");
    g_menu_append(menu, "_Delete", "layer.delete");
    gesso_show_menu(list, G_MENU_MODEL(menu), x, y);
}

static const GessoLineSource source = {describe, explain, choose, activate, flip, rename_layer, show_menu, NULL, NULL};

/* Actions */

static void take_selection(GtkWidget *widget, const char *action, GVariant *parameter)
{
    GessoLayerPanel *self = GESSO_LAYER_PANEL(widget);
    GessoDocument *document = gesso_level_session_get_document(self->session);
    g_autoptr(GessoIds) ids = gesso_charter_copy_selection(self->session);
    gesso_document_begin(document, "Move to Layer");
    gesso_level_edit_link(gesso_level_session_get_draft(self->session), ids, "layer", self->chosen);
    gesso_document_commit(document);
}

static void flip_chosen(GtkWidget *widget, const char *action, GVariant *parameter)
{
    GessoLayerPanel *self = GESSO_LAYER_PANEL(widget);
    flip_layer(self, get_chosen(self), g_str_equal(action, "layer.hide"));
}

static void begin_renaming(GtkWidget *widget, const char *action, GVariant *parameter)
{
    GessoLayerPanel *self = GESSO_LAYER_PANEL(widget);
    guint index = 0;
    rebuild(self);
    if (g_ptr_array_find(self->layers, get_chosen(self), &index))
        gesso_line_list_begin_renaming(self->list, (int)index, get_chosen(self)->name);
}

static void delete_layer(GtkWidget *widget, const char *action, GVariant *parameter)
{
    GessoLayerPanel *self = GESSO_LAYER_PANEL(widget);
    g_autoptr(GessoIds) ids = gesso_ids_new_one(self->chosen);
    gesso_level_edit_remove(gesso_level_session_get_draft(self->session), ids);
}

static void add_layer(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    GessoLayerPanel *self = data;
    GessoDocument *document = gesso_level_session_get_document(self->session);
    gesso_document_begin(document, "New Layer");
    self->chosen = gesso_level_edit_add(gesso_level_session_get_draft(self->session), (GessoNodeId){0}, "layer",
                                        (const char *const[]){"name", "Layer", NULL}, NULL);
    take_selection(data, NULL, NULL);
    gesso_document_commit(document);
    gesso_charter_raise_panel(self->session, "layers");
    begin_renaming(data, NULL, NULL);
}

static void finalize(GObject *object)
{
    GessoLayerPanel *self = GESSO_LAYER_PANEL(object);
    g_ptr_array_unref(self->layers);
    g_hash_table_unref(self->counts);
    g_clear_pointer(&self->level, gesso_level_unref);
    g_object_unref(self->session);
    G_OBJECT_CLASS(gesso_layer_panel_parent_class)->finalize(object);
}

static void gesso_layer_panel_class_init(GessoLayerPanelClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = finalize;
    gtk_widget_class_install_action(widget, "layer.select", NULL, select_entities);
    gtk_widget_class_install_action(widget, "layer.take", NULL, take_selection);
    gtk_widget_class_install_action(widget, "layer.hide", NULL, flip_chosen);
    gtk_widget_class_install_action(widget, "layer.lock", NULL, flip_chosen);
    gtk_widget_class_install_action(widget, "layer.rename", NULL, begin_renaming);
    gtk_widget_class_install_action(widget, "layer.delete", NULL, delete_layer);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_F2, 0, "layer.rename", NULL);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_Delete, 0, "layer.delete", NULL);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_h, 0, "layer.hide", NULL);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_l, GDK_CONTROL_MASK, "layer.lock", NULL);
}

static void gesso_layer_panel_init(GessoLayerPanel *self)
{
    self->layers = g_ptr_array_new();
    self->counts = g_hash_table_new(NULL, NULL);
    self->list = gesso_line_list_new(&source, self, "Layers");
    self->scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->list, "hscrollbar-policy", GTK_POLICY_NEVER,
                                  "vexpand", TRUE, NULL);
    self->empty = gesso_empty_state_new("gesso-layer-symbolic", "A layer hides or locks many entities at once.",
                                        "New Layer", "page.new-layer");
    GtkBox *bar = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0));
    gtk_widget_add_css_class(GTK_WIDGET(bar), "gesso-toolbar");
    gtk_box_append(bar, gesso_icon_button_new("list-add-symbolic", "New Layer with the Selection", "page.new-layer"));
    gtk_box_append(bar, gesso_icon_button_new("gesso-layer-symbolic", "Move Selection to This Layer", "layer.take"));
    gtk_box_append(bar, gesso_icon_button_new("gesso-region-symbolic", "Select This Layer's Entities", "layer.select"));
    gtk_box_append(bar, gesso_icon_button_new("user-trash-symbolic", "Delete Layer", "layer.delete"));
    gtk_widget_add_css_class(GTK_WIDGET(self), "charter-list");
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(bar));
    gtk_box_append(GTK_BOX(self), self->scroller);
    gtk_box_append(GTK_BOX(self), self->empty);
    g_signal_connect(self, "map", G_CALLBACK(rebuild), NULL);
}

GtkWidget *gesso_layer_panel_new(GessoLevelSession *session)
{
    static const GActionEntry action = {.name = "new-layer", .activate = add_layer};
    GessoLayerPanel *self = g_object_new(GESSO_TYPE_LAYER_PANEL, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
    self->session = g_object_ref(session);
    g_action_map_add_action_entries(gesso_level_session_get_actions(session), &action, 1, self);
    g_signal_connect_object(session, "level-changed", G_CALLBACK(on_level_changed), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(session, "selection-changed", G_CALLBACK(enable_actions), self, G_CONNECT_SWAPPED);
    /* GTK 4.8 disables for good the buttons of actions that a panel's outermost widget provides, when it is undocked.
     */
    return g_object_new(ADW_TYPE_BIN, "child", self, NULL);
}
