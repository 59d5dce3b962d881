#include "panels/charter/lists/palette.h"

#include "panels/charter/editing/actions.h"
#include "panels/charter/lists/line.h"
#include "panels/charter/lists/search.h"
#include "panels/charter/lists/wares.h"
#include "panels/charter/session/project-files.h"
#include "panels/widgets/controls.h"
#include "panels/widgets/file-names.h"

#include <math.h>
#include <string.h>

#define MOST_IN_FAMILY 40
#define ICON_SIZE 16
#define RECIPE "recipe"

#define GESSO_TYPE_PALETTE (gesso_palette_get_type())
G_DECLARE_FINAL_TYPE(GessoPalette, gesso_palette, GESSO, PALETTE, GtkBox)

struct _GessoPalette {
    GtkBox parent;
    GessoLevelSession *session;
    GessoLevelStage *stage;
    GessoEntityTypes *types;
    GPtrArray *wares;
    char **waiting; /* The recipe for which a file is being chosen. */
    bool waits_to_place_at_once;
    GtkWidget *search, *viewport;
    GPtrArray *items;
};

G_DEFINE_FINAL_TYPE(GessoPalette, gesso_palette, GTK_TYPE_BOX)

/* A type's icon in its colour, which a style sheet could give only to types that it knows. */

#define GESSO_TYPE_TINTED_ICON (gesso_tinted_icon_get_type())
G_DECLARE_FINAL_TYPE(GessoTintedIcon, gesso_tinted_icon, GESSO, TINTED_ICON, GtkWidget)

struct _GessoTintedIcon {
    GtkWidget parent;
    const char *icon; /* Interned. */
    float colour[3];
};

G_DEFINE_FINAL_TYPE(GessoTintedIcon, gesso_tinted_icon, GTK_TYPE_WIDGET)

static void snapshot_icon(GtkWidget *widget, GtkSnapshot *snapshot)
{
    const GessoTintedIcon *icon = GESSO_TINTED_ICON(widget);
    gesso_snapshot_type_icon(widget, snapshot, icon->icon, icon->colour, 0, 1);
}

static void gesso_tinted_icon_class_init(GessoTintedIconClass *class)
{
    GTK_WIDGET_CLASS(class)->snapshot = snapshot_icon;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_PRESENTATION);
}

static void gesso_tinted_icon_init(GessoTintedIcon *icon)
{
    gtk_widget_set_size_request(GTK_WIDGET(icon), ICON_SIZE, GESSO_LINE_HEIGHT);
}

static GtkWidget *make_icon(const GessoEntityType *type)
{
    GessoTintedIcon *icon = g_object_new(GESSO_TYPE_TINTED_ICON, NULL);
    icon->icon = g_intern_string(type->icon);
    memcpy(icon->colour, type->colour, sizeof icon->colour);
    return GTK_WIDGET(icon);
}

/* Placing */

static void hand_to_stage(GessoPalette *self, const char *const *recipe, bool at_once)
{
    if (at_once)
        gesso_level_stage_place(self->stage, recipe);
    else
        gesso_level_stage_begin_placing(self->stage, recipe);
    gesso_level_stage_focus(self->stage);
}

static void on_file_chosen(GtkWidget *stage, const char *path, gpointer data)
{
    GessoPalette *self = data;
    const GessoProperty *file = gesso_recipe_find_missing_file(self->types, (const char *const *)self->waiting);
    if (path && file)
        hand_to_stage(self, (const char *const[]){self->waiting[0], file->name, path, NULL},
                      self->waits_to_place_at_once);
}

static void place(GessoPalette *self, const char *const *recipe, bool at_once)
{
    g_auto(GStrv) kept = g_strdupv((char **)recipe);
    const GessoProperty *file = gesso_recipe_find_missing_file(self->types, recipe);
    if (!file) {
        hand_to_stage(self, (const char *const *)kept, at_once);
        return;
    }
    g_strfreev(self->waiting);
    self->waiting = g_steal_pointer(&kept);
    self->waits_to_place_at_once = at_once;
    g_autofree char *title = g_strdup_printf("Choose %s to Place", file->label);
    g_autofree char *beside =
        gesso_suggest_path_beside(gesso_document_get_path(gesso_level_session_get_document(self->session)), "");
    g_autofree char *folder = g_path_get_dirname(beside);
    const GessoFileQuestion question = {
        .title = title, .suggestion = folder, .filter_name = "Files that fit", .suffixes = file->suffixes};
    gesso_ask_for_file(GTK_WIDGET(self->stage), &question, on_file_chosen, self);
}

static void on_item_clicked(GessoPalette *self, GObject *item)
{
    place(self, g_object_get_data(item, RECIPE), false);
}

static graphene_point_t locate(GessoPalette *self, GtkWidget *item)
{
    graphene_rect_t area;
    return gtk_widget_compute_bounds(item, GTK_WIDGET(self), &area) ? area.origin : GRAPHENE_POINT_INIT_ZERO;
}

/* Of the next line in that direction, the nearest. A flow box's own keys would stop at the end of its family. */
static GtkWidget *find_on_next_line(GessoPalette *self, int index, int step)
{
    const graphene_point_t from = locate(self, self->items->pdata[index]);
    GtkWidget *best = NULL;
    for (int i = index + step; i >= 0 && i < (int)self->items->len; i += step) {
        const graphene_point_t place = locate(self, self->items->pdata[i]);
        if (best && place.y != locate(self, best).y)
            break;
        if (place.y != from.y && (!best || fabsf(place.x - from.x) < fabsf(locate(self, best).x - from.x)))
            best = self->items->pdata[i];
    }
    return best;
}

static bool move_focus(GessoPalette *self, GtkWidget *item, guint key)
{
    const int down = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
    const int across = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
    guint index = 0;
    if ((!down && !across) || !g_ptr_array_find(self->items, item, &index))
        return false;
    GtkWidget *next = down ? find_on_next_line(self, (int)index, down)
                           : self->items->pdata[CLAMP((int)index + across, 0, (int)self->items->len - 1)];
    if (next || down < 0)
        gtk_widget_grab_focus(next ? next : self->search);
    return true;
}

static gboolean on_key(GessoPalette *self, guint key)
{
    GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(GTK_WIDGET(self)));
    const bool is_searching = gtk_widget_is_ancestor(focus, self->search);
    GtkWidget *item = is_searching && self->items->len > 0 ? self->items->pdata[0] : focus;
    const char *const *recipe = item ? g_object_get_data(G_OBJECT(item), RECIPE) : NULL;
    if (recipe && is_searching && key == GDK_KEY_Down)
        return gtk_widget_grab_focus(item);
    if (!is_searching && move_focus(self, item, key))
        return TRUE;
    if (!recipe || (key != GDK_KEY_Return && key != GDK_KEY_KP_Enter))
        return FALSE;
    place(self, recipe, true);
    gtk_editable_set_text(GTK_EDITABLE(self->search), "");
    return TRUE;
}

static void on_drag_begin(GtkDragSource *source, GdkDrag *drag, GtkWidget *item)
{
    g_autoptr(GdkPaintable) picture = gtk_widget_paintable_new(gtk_widget_get_first_child(item));
    gtk_drag_source_set_icon(source, picture, -12, -12);
}

/* The items */

static GtkWidget *make_item(GessoPalette *self, const GessoWare *ware)
{
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
    gtk_box_append(GTK_BOX(line), make_icon(ware->type));
    gtk_box_append(GTK_BOX(line), g_object_new(GTK_TYPE_LABEL, "label", ware->label, "xalign", 0.0, "ellipsize",
                                               PANGO_ELLIPSIZE_END, "max-width-chars", 11, "hexpand", TRUE, NULL));
    g_autofree char *tip = g_strdup_printf("%s\n%s\n\nClick and then click in the view, or drag it there. Enter places "
                                           "it in the middle.",
                                           ware->label, ware->tip);
    GtkWidget *item = g_object_new(GTK_TYPE_FLOW_BOX_CHILD, "child", line, "tooltip-text", tip, NULL);
    g_autofree char *name = g_strconcat("Place ", ware->label, NULL);
    gesso_set_accessible_name(item, name);
    g_object_set_data_full(G_OBJECT(item), RECIPE, g_strdupv(ware->recipe), (GDestroyNotify)g_strfreev);
    if (gesso_recipe_find_missing_file(self->types, (const char *const *)ware->recipe))
        return item;
    g_autoptr(GdkContentProvider) content = gdk_content_provider_new_typed(G_TYPE_STRV, ware->recipe);
    GtkDragSource *source = gtk_drag_source_new();
    gtk_drag_source_set_content(source, content);
    g_signal_connect(source, "drag-begin", G_CALLBACK(on_drag_begin), item);
    gtk_widget_add_controller(item, GTK_EVENT_CONTROLLER(source));
    return item;
}

static GtkWidget *append_label(GtkWidget *column, const char *text, const char *style)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                                    PANGO_WRAP_WORD_CHAR, "max-width-chars", 1, NULL);
    gtk_widget_add_css_class(label, style);
    gtk_box_append(GTK_BOX(column), label);
    return label;
}

static GtkFlowBox *append_family(GessoPalette *self, GtkWidget *column, const char *family)
{
    append_label(column, family, "family");
    GtkWidget *box = g_object_new(GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE, "homogeneous", TRUE,
                                  "min-children-per-line", 2, "max-children-per-line", 12, NULL);
    gesso_set_accessible_name(box, family);
    g_signal_connect_swapped(box, "child-activated", G_CALLBACK(on_item_clicked), self);
    gtk_box_append(GTK_BOX(column), box);
    return GTK_FLOW_BOX(box);
}

static void show_wares(GessoPalette *self)
{
    g_auto(GStrv) words = gesso_search_new(gtk_editable_get_text(GTK_EDITABLE(self->search)));
    GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    GtkFlowBox *box = NULL;
    const char *family = NULL;
    guint count = 0;
    g_ptr_array_set_size(self->items, 0);
    for (guint i = 0; i < self->wares->len; i++) {
        const GessoWare *ware = self->wares->pdata[i];
        g_autofree char *text = g_strjoin(" ", ware->label, ware->family, NULL);
        if (!gesso_search_finds_text(words, text))
            continue;
        if (g_strcmp0(family, ware->family) != 0) {
            family = ware->family;
            box = append_family(self, column, family);
            count = 0;
        }
        if (++count == MOST_IN_FAMILY + 1)
            append_label(column, "There are more. Search to find them.", "gesso-guidance");
        if (count > MOST_IN_FAMILY)
            continue;
        GtkWidget *item = make_item(self, ware);
        gtk_flow_box_append(box, item);
        g_ptr_array_add(self->items, item);
    }
    if (!box)
        append_label(column, "Nothing to place has that name.", "gesso-guidance");
    gtk_viewport_set_child(GTK_VIEWPORT(self->viewport), column);
}

static void restock(GessoPalette *self)
{
    g_autoptr(GessoEntityTypes) earlier = self->types;
    self->types = gesso_entity_types_ref(gesso_level_get_types(gesso_level_session_get_level(self->session)));
    g_clear_pointer(&self->wares, g_ptr_array_unref);
    self->wares = gesso_wares_list(self->types, gesso_project_files_list(gesso_project_files_of(self->session)));
    show_wares(self);
}

static void on_level_changed(GessoPalette *self)
{
    if (self->types != gesso_level_get_types(gesso_level_session_get_level(self->session)))
        restock(self);
}

/* Actions */

static void place_type(GSimpleAction *action, GVariant *recipe, gpointer self)
{
    g_auto(GStrv) words = g_strsplit(g_variant_get_string(recipe, NULL), ".", 3);
    if (words[0] && g_strv_length(words) != 2)
        place(self, (const char *const *)words, false);
}

static void begin_search(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    GessoPalette *self = data;
    gesso_charter_raise_panel(self->session, "palette");
    gtk_widget_grab_focus(self->search);
    gtk_editable_select_region(GTK_EDITABLE(self->search), 0, -1);
}

static void on_search_stopped(GessoPalette *self)
{
    gtk_editable_set_text(GTK_EDITABLE(self->search), "");
    gesso_level_stage_focus(self->stage);
}

/* Files come and go while the user is in another program. */
static void look_for_files(GessoPalette *self)
{
    gesso_project_files_refresh(gesso_project_files_of(self->session));
}

static void finalize(GObject *object)
{
    GessoPalette *self = GESSO_PALETTE(object);
    g_ptr_array_unref(self->items);
    g_ptr_array_unref(self->wares);
    gesso_entity_types_unref(self->types);
    g_strfreev(self->waiting);
    g_object_unref(self->session);
    G_OBJECT_CLASS(gesso_palette_parent_class)->finalize(object);
}

static void gesso_palette_class_init(GessoPaletteClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
}

static void add_controllers(GessoPalette *self)
{
    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), self);
    gtk_widget_add_controller(GTK_WIDGET(self), keys);
    GtkEventController *motion = gtk_event_controller_motion_new();
    g_signal_connect_swapped(motion, "enter", G_CALLBACK(look_for_files), self);
    gtk_widget_add_controller(GTK_WIDGET(self), motion);
    GtkEventController *focus = gtk_event_controller_focus_new();
    g_signal_connect_swapped(focus, "enter", G_CALLBACK(look_for_files), self);
    gtk_widget_add_controller(self->search, focus);
}

static void gesso_palette_init(GessoPalette *self)
{
    self->items = g_ptr_array_new();
    self->search = g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text", "Find to place", "hexpand", TRUE, NULL);
    gesso_set_accessible_name(self->search, "Find in Palette");
    g_signal_connect_swapped(self->search, "changed", G_CALLBACK(show_wares), self);
    g_signal_connect_swapped(self->search, "stop-search", G_CALLBACK(on_search_stopped), self);
    GtkWidget *bar = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    gtk_box_append(GTK_BOX(bar), self->search);
    gtk_box_append(GTK_BOX(bar),
                   gesso_icon_button_new("document-edit-symbolic", "Edit Entity Types", "page.edit-types"));
    self->viewport = g_object_new(GTK_TYPE_VIEWPORT, "scroll-to-focus", TRUE, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self), "charter-list");
    gtk_box_append(GTK_BOX(self), bar);
    gtk_box_append(GTK_BOX(self), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->viewport, "hscrollbar-policy",
                                               GTK_POLICY_NEVER, "vexpand", TRUE, NULL));
    add_controllers(self);
}

GtkWidget *gesso_palette_new(GessoLevelSession *session, GessoLevelStage *stage)
{
    static const GActionEntry actions[] = {{.name = "place", .activate = place_type, .parameter_type = "s"},
                                           {.name = "find-in-palette", .activate = begin_search}};
    GessoPalette *self = g_object_new(GESSO_TYPE_PALETTE, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
    self->session = g_object_ref(session);
    self->stage = stage;
    g_action_map_add_action_entries(gesso_level_session_get_actions(session), actions, G_N_ELEMENTS(actions), self);
    g_signal_connect_object(session, "level-changed", G_CALLBACK(on_level_changed), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(gesso_project_files_of(session), "changed", G_CALLBACK(restock), self, G_CONNECT_SWAPPED);
    restock(self);
    return GTK_WIDGET(self);
}
