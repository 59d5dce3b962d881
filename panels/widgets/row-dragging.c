#include "panels/widgets/row-dragging.h"

static GdkContentProvider *on_prepared(GtkListBoxRow *row)
{
    return gdk_content_provider_new_typed(GTK_TYPE_LIST_BOX_ROW, row);
}

static void on_begun(GtkDragSource *source, GdkDrag *drag, GtkWidget *icon)
{
    g_autoptr(GdkPaintable) picture = gtk_widget_paintable_new(icon);
    gtk_drag_source_set_icon(source, picture, 0, 0);
}

void gesso_row_allow_dragging(GtkWidget *row, GtkWidget *icon, GessoRowDropped dropped)
{
    GtkDragSource *source = gtk_drag_source_new();
    gtk_drag_source_set_actions(source, GDK_ACTION_MOVE);
    g_signal_connect_swapped(source, "prepare", G_CALLBACK(on_prepared), row);
    g_signal_connect(source, "drag-begin", G_CALLBACK(on_begun), icon);
    gtk_widget_add_controller(row, GTK_EVENT_CONTROLLER(source));
    GtkDropTarget *target = gtk_drop_target_new(GTK_TYPE_LIST_BOX_ROW, GDK_ACTION_MOVE);
    g_signal_connect_swapped(target, "drop", G_CALLBACK(dropped), row);
    gtk_widget_add_controller(row, GTK_EVENT_CONTROLLER(target));
}
