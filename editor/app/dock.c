#include "editor/app/dock.h"

#include "editor/app/panel-header.h"

#define EDGE_TYPE "(bia" GESSO_FRAME_TYPE "as)"
#define LANDING_SIZE 64
#define MAX_EDGE_SIZE 8192

static const struct {
    const char *name;
    const char *size_property;
    int initial_size;
} edge_kinds[GESSO_EDGE_COUNT] = {
    [PANEL_AREA_START] = {"left", "start-width", 310},
    [PANEL_AREA_END] = {"right", "end-width", 310},
    [PANEL_AREA_TOP] = {"top", "top-height", 130},
    [PANEL_AREA_BOTTOM] = {"bottom", "bottom-height", 130},
};

typedef struct {
    PanelWidget *widget;
    PanelArea home;
    PanelArea edge; /* Where it is or, if it is hidden, where it was. */
    int height;
    bool offered, leads;
} Panel;

typedef struct {
    PanelPaned *row;
    bool shown;
    int size_before_drag;
} Edge;

struct _GessoDock {
    AdwBin parent;
    PanelDock *areas;
    GessoTabGrid *grid;
    Edge edges[GESSO_EDGE_COUNT];
    GArray *panels;
    GVariant *first_layout;
    PanelWidget *dragged;
    bool bare, restoring;
};

G_DEFINE_FINAL_TYPE(GessoDock, gesso_dock, ADW_TYPE_BIN)

static guint changed_signal;

const char *gesso_edge_get_name(PanelArea edge)
{
    return edge_kinds[edge].name;
}

bool gesso_edge_from_name(const char *name, PanelArea *edge)
{
    for (*edge = 0; *edge < GESSO_EDGE_COUNT; (*edge)++)
        if (g_str_equal(name, edge_kinds[*edge].name))
            return true;
    return false;
}

GessoTabGrid *gesso_dock_get_grid(GessoDock *dock)
{
    return dock->grid;
}

static Panel *get_panel(GessoDock *self, guint index)
{
    return &g_array_index(self->panels, Panel, index);
}

static Panel *find_any_panel(GessoDock *self, const char *id)
{
    for (guint i = 0; i < self->panels->len; i++)
        if (g_str_equal(panel_widget_get_id(get_panel(self, i)->widget), id))
            return get_panel(self, i);
    return NULL;
}

static Panel *find_panel(GessoDock *self, const char *id)
{
    Panel *panel = find_any_panel(self, id);
    return panel && panel->offered ? panel : NULL;
}

static bool belongs_along(const Panel *panel, PanelArea edge)
{
    return panel->offered && panel->edge == edge;
}

static guint count_frames(GessoDock *self, PanelArea edge)
{
    return panel_paned_get_n_children(self->edges[edge].row);
}

static PanelFrame *get_frame(GessoDock *self, PanelArea edge, guint index)
{
    return PANEL_FRAME(panel_paned_get_nth_child(self->edges[edge].row, index));
}

static int get_edge_size(GessoDock *self, PanelArea edge)
{
    int size = 0;
    g_object_get(self->areas, edge_kinds[edge].size_property, &size, NULL);
    return size;
}

static void set_edge_size(GessoDock *self, PanelArea edge, int size)
{
    g_object_set(self->areas, edge_kinds[edge].size_property, CLAMP(size, 1, MAX_EDGE_SIZE), NULL);
}

static void announce_change(GessoDock *self)
{
    g_signal_emit(self, changed_signal, 0);
}

static void make_room(GessoDock *self, const Panel *panel)
{
    const int wanted = MIN(panel->height, gtk_widget_get_height(GTK_WIDGET(self)) * 2 / 5);
    const bool is_across = panel->edge == PANEL_AREA_TOP || panel->edge == PANEL_AREA_BOTTOM;
    if (is_across && get_edge_size(self, panel->edge) < wanted)
        set_edge_size(self, panel->edge, wanted);
}

static void on_raised(GessoDock *self, GParamSpec *property, PanelFrame *frame)
{
    PanelWidget *front = panel_frame_get_visible_child(frame);
    const Panel *panel = front ? find_panel(self, panel_widget_get_id(front)) : NULL;
    if (panel && !self->restoring && !self->dragged &&
        gtk_widget_is_ancestor(GTK_WIDGET(frame), GTK_WIDGET(self->edges[panel->edge].row)))
        make_room(self, panel);
    announce_change(self);
}

/* Also for the frames that libpanel makes when a drop splits one. */
static void adopt_frame(GessoDock *self, PanelFrame *frame)
{
    if (GESSO_IS_PANEL_HEADER(panel_frame_get_header(frame)))
        return;
    gtk_orientable_set_orientation(GTK_ORIENTABLE(frame), GTK_ORIENTATION_VERTICAL);
    panel_frame_set_header(frame, gesso_panel_header_new());
    adw_tab_view_set_shortcuts(gesso_frame_get_view(frame), ADW_TAB_VIEW_SHORTCUT_NONE);
    g_signal_connect_object(frame, "notify::visible-child", G_CALLBACK(on_raised), self, G_CONNECT_SWAPPED);
}

static PanelFrame *append_frame(GessoDock *self, PanelArea edge)
{
    GtkWidget *frame = panel_frame_new();
    adopt_frame(self, PANEL_FRAME(frame));
    panel_paned_append(self->edges[edge].row, frame);
    return PANEL_FRAME(frame);
}

/* libpanel moves the focus into an edge that it reveals, which would interrupt typing. */
static void reveal_edges(GessoDock *self)
{
    for (PanelArea edge = 0; edge < GESSO_EDGE_COUNT; edge++) {
        GtkWidget *row = GTK_WIDGET(self->edges[edge].row);
        const bool wanted = self->dragged || (!self->bare && gesso_dock_is_edge_shown(self, edge));
        gtk_widget_set_can_focus(row, FALSE);
        panel_dock_set_reveal_area(self->areas, edge, wanted);
        gtk_widget_set_can_focus(row, TRUE);
    }
}

static void tidy(GessoDock *self)
{
    for (PanelArea edge = 0; edge < GESSO_EDGE_COUNT; edge++) {
        for (guint i = count_frames(self, edge); i-- > 0;) {
            PanelFrame *frame = get_frame(self, edge, i);
            for (guint j = 0; j < panel_frame_get_n_pages(frame); j++)
                find_any_panel(self, panel_widget_get_id(panel_frame_get_page(frame, j)))->edge = edge;
            if (panel_frame_get_empty(frame))
                gesso_frame_discard(frame);
            else
                adopt_frame(self, frame);
        }
        gesso_row_settle(self->edges[edge].row);
    }
    reveal_edges(self);
    announce_change(self);
}

static void undock(Panel *panel)
{
    PanelFrame *frame = gesso_frame_of(panel->widget);
    if (frame)
        panel_frame_remove(frame, panel->widget);
}

static void dock_along(GessoDock *self, Panel *panel, PanelArea edge, bool split)
{
    undock(panel);
    const bool needs_frame = split || count_frames(self, edge) == 0;
    panel_frame_add(needs_frame ? append_frame(self, edge) : get_frame(self, edge, 0), panel->widget);
    self->edges[edge].shown = true;
}

void gesso_dock_add_panel(GessoDock *dock, PanelWidget *panel, PanelArea home, int height)
{
    const Panel added = {g_object_ref_sink(panel), home, home, height, true, false};
    g_array_append_val(dock->panels, added);
    gesso_anchor_actions(panel);
}

void gesso_dock_offer_panel(GessoDock *dock, const char *id, bool offered, bool leads)
{
    Panel *panel = find_any_panel(dock, id);
    panel->offered = offered;
    panel->leads = leads;
}

bool gesso_dock_is_panel_offered(GessoDock *dock, const char *id)
{
    return find_panel(dock, id);
}

static void clear(GessoDock *self)
{
    for (guint i = 0; i < self->panels->len; i++)
        undock(get_panel(self, i));
    for (PanelArea edge = 0; edge < GESSO_EDGE_COUNT; edge++) {
        while (count_frames(self, edge) > 0)
            gesso_frame_discard(get_frame(self, edge, 0));
        self->edges[edge].shown = false;
        set_edge_size(self, edge, edge_kinds[edge].initial_size);
    }
}

void gesso_dock_reset(GessoDock *dock)
{
    gesso_dock_restore(dock, dock->first_layout);
}

void gesso_dock_set_first_layout(GessoDock *dock, GVariant *layout)
{
    g_clear_pointer(&dock->first_layout, g_variant_unref);
    dock->first_layout = g_variant_ref_sink(layout);
}

bool gesso_dock_is_panel_in_view(GessoDock *dock, const char *id)
{
    const Panel *panel = find_panel(dock, id);
    PanelFrame *frame = panel ? gesso_frame_of(panel->widget) : NULL;
    return frame && panel_frame_get_visible_child(frame) == panel->widget && dock->edges[panel->edge].shown;
}

bool gesso_dock_is_panel_at_side(GessoDock *dock, const char *id)
{
    const Panel *panel = find_panel(dock, id);
    return panel && (panel->edge == PANEL_AREA_START || panel->edge == PANEL_AREA_END);
}

void gesso_dock_show_panel(GessoDock *dock, const char *id)
{
    Panel *panel = find_panel(dock, id);
    if (!panel)
        return;
    if (!gesso_frame_of(panel->widget))
        dock_along(dock, panel, panel->edge, false);
    panel_frame_set_visible_child(gesso_frame_of(panel->widget), panel->widget);
    dock->edges[panel->edge].shown = true;
    make_room(dock, panel);
    tidy(dock);
}

void gesso_dock_hide_panel(GessoDock *dock, const char *id)
{
    Panel *panel = find_panel(dock, id);
    if (!panel)
        return;
    undock(panel);
    tidy(dock);
}

void gesso_dock_move_panel(GessoDock *dock, const char *id, PanelArea edge)
{
    Panel *panel = find_panel(dock, id);
    if (!panel)
        return;
    dock_along(dock, panel, edge, false);
    panel_frame_set_visible_child(gesso_frame_of(panel->widget), panel->widget);
    tidy(dock);
}

void gesso_dock_split_panel(GessoDock *dock, const char *id)
{
    Panel *panel = find_panel(dock, id);
    if (!panel)
        return;
    dock_along(dock, panel, panel->edge, true);
    tidy(dock);
}

bool gesso_dock_edge_has_panels(GessoDock *dock, PanelArea edge)
{
    for (guint i = 0; i < dock->panels->len; i++)
        if (belongs_along(get_panel(dock, i), edge))
            return true;
    return false;
}

bool gesso_dock_is_edge_shown(GessoDock *dock, PanelArea edge)
{
    return dock->edges[edge].shown && count_frames(dock, edge) > 0;
}

void gesso_dock_set_edge_shown(GessoDock *dock, PanelArea edge, bool shown)
{
    const bool all_hidden = count_frames(dock, edge) == 0;
    for (guint i = 0; shown && all_hidden && i < dock->panels->len; i++)
        if (belongs_along(get_panel(dock, i), edge))
            dock_along(dock, get_panel(dock, i), edge, false);
    dock->edges[edge].shown = shown;
    tidy(dock);
}

void gesso_dock_set_bare(GessoDock *dock, bool bare)
{
    if (dock->bare == bare)
        return;
    dock->bare = bare;
    reveal_edges(dock);
}

bool gesso_dock_is_bare(GessoDock *dock)
{
    return dock->bare;
}

void gesso_dock_begin_drag(GessoDock *dock, PanelWidget *panel)
{
    if (dock->dragged)
        return;
    for (PanelArea edge = 0; edge < GESSO_EDGE_COUNT; edge++) {
        dock->edges[edge].size_before_drag = get_edge_size(dock, edge);
        if (count_frames(dock, edge) == 0) {
            append_frame(dock, edge);
            set_edge_size(dock, edge, LANDING_SIZE);
        }
    }
    dock->dragged = panel;
    reveal_edges(dock);
    g_signal_emit_by_name(dock->areas, "panel-drag-begin", panel);
}

void gesso_dock_end_drag(GessoDock *dock)
{
    PanelWidget *panel = g_steal_pointer(&dock->dragged);
    if (!panel)
        return;
    g_signal_emit_by_name(dock->areas, "panel-drag-end", panel);
    gesso_reset_gestures(GTK_WIDGET(gtk_widget_get_root(GTK_WIDGET(dock))));
    for (PanelArea edge = 0; edge < GESSO_EDGE_COUNT; edge++) {
        set_edge_size(dock, edge, dock->edges[edge].size_before_drag);
        if (gtk_widget_is_ancestor(GTK_WIDGET(panel), GTK_WIDGET(dock->edges[edge].row)))
            dock->edges[edge].shown = true;
    }
    tidy(dock);
}

static GVariant *describe_panel(PanelWidget *panel, gpointer data)
{
    return g_variant_new_string(panel_widget_get_id(panel));
}

static GVariant *save_edge(GessoDock *self, PanelArea edge)
{
    GVariantBuilder frames = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" GESSO_FRAME_TYPE));
    for (guint i = 0; i < count_frames(self, edge); i++)
        g_variant_builder_add_value(&frames, gesso_frame_save(get_frame(self, edge, i), describe_panel, NULL));
    GVariantBuilder hidden = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_STRING_ARRAY);
    for (guint i = 0; i < self->panels->len; i++) {
        const Panel *panel = get_panel(self, i);
        if (belongs_along(panel, edge) && !gesso_frame_of(panel->widget))
            g_variant_builder_add_value(&hidden, describe_panel(panel->widget, NULL));
    }
    const int size = self->dragged ? self->edges[edge].size_before_drag : get_edge_size(self, edge);
    return g_variant_new(EDGE_TYPE, gesso_dock_is_edge_shown(self, edge), size, &frames, &hidden);
}

GVariant *gesso_dock_save(GessoDock *dock)
{
    GVariantBuilder edges = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE(GESSO_DOCK_TYPE));
    for (PanelArea edge = 0; edge < GESSO_EDGE_COUNT; edge++)
        g_variant_builder_add(&edges, "{s@*}", edge_kinds[edge].name, save_edge(dock, edge));
    return g_variant_builder_end(&edges);
}

static PanelWidget *revive_panel(GVariant *id, gpointer dock)
{
    const bool is_id = g_variant_is_of_type(id, G_VARIANT_TYPE_STRING);
    const Panel *panel = is_id ? find_panel(dock, g_variant_get_string(id, NULL)) : NULL;
    return panel && !gesso_frame_of(panel->widget) ? panel->widget : NULL;
}

static void restore_edge(GessoDock *self, PanelArea edge, GVariant *stored, GPtrArray *hidden_panels)
{
    gboolean shown = FALSE;
    int size = 0;
    g_autoptr(GVariant) frames = NULL;
    g_autofree const char **hidden = NULL;
    g_variant_get(stored, "(bi@*^a&s)", &shown, &size, &frames, &hidden);
    self->edges[edge].shown = shown;
    set_edge_size(self, edge, size);
    const guint count = MIN(g_variant_n_children(frames), self->panels->len);
    while (count_frames(self, edge) < count)
        append_frame(self, edge);
    for (guint i = 0; i < count; i++) {
        g_autoptr(GVariant) frame = g_variant_get_child_value(frames, i);
        g_variant_get_child(frame, 0, "i", &size);
        gesso_frame_restore(get_frame(self, edge, i), frame, revive_panel, self);
        gesso_pane_set_size(GTK_WIDGET(get_frame(self, edge, i)), size);
    }
    for (const char **id = hidden; *id; id++) {
        Panel *panel = find_panel(self, *id);
        if (panel) {
            panel->edge = edge;
            g_ptr_array_add(hidden_panels, panel);
        }
    }
}

static void send_home(GessoDock *self, Panel *panel)
{
    dock_along(self, panel, panel->home, false);
    if (!panel->leads)
        return;
    panel_frame_set_visible_child(gesso_frame_of(panel->widget), panel->widget);
    set_edge_size(self, panel->home, MAX(get_edge_size(self, panel->home), panel->height));
}

void gesso_dock_restore(GessoDock *dock, GVariant *stored)
{
    dock->restoring = true;
    clear(dock);
    g_autoptr(GPtrArray) hidden = g_ptr_array_new();
    for (PanelArea edge = 0; edge < GESSO_EDGE_COUNT; edge++) {
        g_autoptr(GVariant) entry = g_variant_lookup_value(stored, edge_kinds[edge].name, G_VARIANT_TYPE(EDGE_TYPE));
        if (entry)
            restore_edge(dock, edge, entry, hidden);
    }
    for (guint i = 0; i < dock->panels->len; i++) {
        Panel *panel = get_panel(dock, i);
        if (panel->offered && !gesso_frame_of(panel->widget) && !g_ptr_array_find(hidden, panel, NULL))
            send_home(dock, panel);
    }
    dock->restoring = false;
    tidy(dock);
}

static void clear_panel(gpointer panel)
{
    g_object_unref(((Panel *)panel)->widget);
}

static void finalize(GObject *object)
{
    g_array_unref(GESSO_DOCK(object)->panels);
    g_variant_unref(GESSO_DOCK(object)->first_layout);
    G_OBJECT_CLASS(gesso_dock_parent_class)->finalize(object);
}

static void gesso_dock_class_init(GessoDockClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    changed_signal =
        g_signal_new("changed", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_type_ensure(GESSO_TYPE_TAB_GRID);
}

static void gesso_dock_init(GessoDock *self)
{
    self->panels = g_array_new(FALSE, FALSE, sizeof(Panel));
    g_array_set_clear_func(self->panels, clear_panel);
    gesso_dock_set_first_layout(self, g_variant_new(GESSO_DOCK_TYPE, NULL));
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource("/org/gesso/Gesso/app/dock.ui");
    self->areas = PANEL_DOCK(gtk_builder_get_object(builder, "areas"));
    self->grid = GESSO_TAB_GRID(gtk_builder_get_object(builder, "grid"));
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->areas));
    for (PanelArea edge = 0; edge < GESSO_EDGE_COUNT; edge++) {
        GtkWidget *row = GTK_WIDGET(gtk_builder_get_object(builder, edge_kinds[edge].name));
        self->edges[edge].row = PANEL_PANED(row);
        /* Sliding would have the previews drawn again at every size on the way. */
        gtk_revealer_set_transition_duration(GTK_REVEALER(gtk_widget_get_ancestor(row, GTK_TYPE_REVEALER)), 0);
    }
}
