#include "editor/app/frames.h"

#define SIZED_PANES "gesso-sized-panes"
#define MAX_PANE_SIZE 16384

GtkWidget *gesso_find_descendant(GtkWidget *widget, GType type)
{
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child; child = gtk_widget_get_next_sibling(child)) {
        GtkWidget *found = G_TYPE_CHECK_INSTANCE_TYPE(child, type) ? child : gesso_find_descendant(child, type);
        if (found)
            return found;
    }
    return NULL;
}

void gesso_reset_gestures(GtkWidget *widget)
{
    if (!gtk_widget_get_mapped(widget) || PANEL_IS_WIDGET(widget))
        return;
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(widget);
    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GtkEventController) controller = g_list_model_get_item(controllers, i);
        if (GTK_IS_GESTURE(controller))
            gtk_event_controller_reset(controller);
    }
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child; child = gtk_widget_get_next_sibling(child))
        gesso_reset_gestures(child);
}

void gesso_anchor_actions(PanelWidget *widget)
{
    g_autoptr(GSimpleActionGroup) none = g_simple_action_group_new();
    gtk_widget_insert_action_group(GTK_WIDGET(widget), "anchor", G_ACTION_GROUP(none));
}

PanelFrame *gesso_frame_of(PanelWidget *widget)
{
    return PANEL_FRAME(gtk_widget_get_ancestor(GTK_WIDGET(widget), PANEL_TYPE_FRAME));
}

AdwTabView *gesso_frame_get_view(PanelFrame *frame)
{
    return ADW_TAB_VIEW(gesso_find_descendant(GTK_WIDGET(frame), ADW_TYPE_TAB_VIEW));
}

void gesso_frame_discard(PanelFrame *frame)
{
    /* This ends the tab bar's animations, which would crash if they ended after it had lost its frame. */
    gtk_widget_hide(GTK_WIDGET(frame));
    /* libpanel's headers hold a reference to their frame. */
    panel_frame_set_header(frame, NULL);
    panel_paned_remove(gesso_pane_get_row(GTK_WIDGET(frame)), GTK_WIDGET(frame));
}

GVariant *gesso_frame_save(PanelFrame *frame, GessoDescribeWidget describe, gpointer data)
{
    GVariantBuilder widgets = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("av"));
    guint front = 0;
    guint count = 0;
    for (guint i = 0; i < panel_frame_get_n_pages(frame); i++) {
        PanelWidget *widget = panel_frame_get_page(frame, i);
        GVariant *description = describe(widget, data);
        if (!description)
            continue;
        if (widget == panel_frame_get_visible_child(frame))
            front = count;
        g_variant_builder_add(&widgets, "v", description);
        count++;
    }
    return g_variant_new(GESSO_FRAME_TYPE, gesso_pane_get_size(GTK_WIDGET(frame)), front, &widgets);
}

void gesso_frame_restore(PanelFrame *frame, GVariant *stored, GessoReviveWidget revive, gpointer data)
{
    guint front = 0;
    g_autoptr(GVariantIter) widgets = NULL;
    g_variant_get(stored, GESSO_FRAME_TYPE, NULL, &front, &widgets);
    GVariant *description = NULL;
    for (guint i = 0; g_variant_iter_loop(widgets, "v", &description); i++) {
        PanelWidget *widget = revive(description, data);
        if (!widget)
            continue;
        panel_frame_add(frame, widget);
        if (i == front)
            panel_frame_set_visible_child(frame, widget);
    }
}

PanelPaned *gesso_pane_get_row(GtkWidget *pane)
{
    return PANEL_PANED(gtk_widget_get_ancestor(pane, PANEL_TYPE_PANED));
}

int gesso_pane_get_size(GtkWidget *pane)
{
    PanelPaned *row = gesso_pane_get_row(pane);
    if (panel_paned_get_n_children(row) == 1)
        return 0;
    int size = gtk_widget_get_size(pane, gtk_orientable_get_orientation(GTK_ORIENTABLE(row)));
    if (size == 0) /* It has never been on screen, so what was asked for still holds. */
        g_object_get(gtk_widget_get_parent(pane), "drag-position", &size, NULL);
    return size;
}

/* Only frames have a setter, which acts on the nearest divider above them. A column borrows a frame for it. */
static void set_column_size(GtkWidget *column, int size)
{
    GtkWidget *frame = panel_frame_new();
    gtk_widget_set_parent(frame, column);
    panel_frame_set_requested_size(PANEL_FRAME(frame), size);
    panel_frame_set_header(PANEL_FRAME(frame), NULL);
    gtk_widget_unparent(frame);
}

void gesso_pane_set_size(GtkWidget *pane, int size)
{
    PanelPaned *row = gesso_pane_get_row(pane);
    const guint count = panel_paned_get_n_children(row);
    g_object_set_data(G_OBJECT(row), SIZED_PANES, GUINT_TO_POINTER(count));
    gtk_widget_set_hexpand(pane, TRUE);
    gtk_widget_set_vexpand(pane, TRUE);
    if (PANEL_IS_FRAME(pane))
        panel_frame_set_requested_size(PANEL_FRAME(pane), CLAMP(size, 0, MAX_PANE_SIZE));
    else if (count > 1)
        set_column_size(pane, CLAMP(size, 0, MAX_PANE_SIZE));
}

void gesso_row_settle(PanelPaned *row)
{
    const guint count = panel_paned_get_n_children(row);
    if (count == GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(row), SIZED_PANES)))
        return;
    g_object_set_data(G_OBJECT(row), SIZED_PANES, GUINT_TO_POINTER(count));
    for (guint i = 0; i < count; i++)
        gesso_pane_set_size(panel_paned_get_nth_child(row, i), 0);
}
