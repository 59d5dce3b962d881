#include "editor/app/landing.h"

#include "editor/app/frames.h"

#include <adwaita.h>

#define SPLIT_ZONE 0.25 /* Of the frame's size, along each side. */

static GessoLanding find_landing(GtkDropTarget *target, double x, double y)
{
    GtkWidget *body = gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(target));
    GtkWidget *frame = gtk_widget_get_ancestor(body, PANEL_TYPE_FRAME);
    x /= gtk_widget_get_width(body);
    y /= gtk_widget_get_height(body);
    const double distances[] = {
        [GTK_POS_LEFT] = x, [GTK_POS_RIGHT] = 1 - x, [GTK_POS_TOP] = y, [GTK_POS_BOTTOM] = 1 - y};
    GtkPositionType nearest = GTK_POS_LEFT;
    for (GtkPositionType side = GTK_POS_LEFT; side <= GTK_POS_BOTTOM; side++)
        if (distances[side] < distances[nearest])
            nearest = side;
    return (GessoLanding){PANEL_FRAME(frame), distances[nearest] < SPLIT_ZONE, nearest};
}

static GdkDragAction on_motion(GtkDropTarget *target, double x, double y, GtkWidget *mark)
{
    const GessoLanding landing = find_landing(target, x, y);
    const int across = landing.splits ? gtk_widget_get_width(GTK_WIDGET(landing.frame)) / 2 : 0;
    const int down = landing.splits ? gtk_widget_get_height(GTK_WIDGET(landing.frame)) / 2 : 0;
    gtk_widget_set_margin_start(mark, landing.side == GTK_POS_RIGHT ? across : 0);
    gtk_widget_set_margin_end(mark, landing.side == GTK_POS_LEFT ? across : 0);
    gtk_widget_set_margin_top(mark, landing.side == GTK_POS_BOTTOM ? down : 0);
    gtk_widget_set_margin_bottom(mark, landing.side == GTK_POS_TOP ? down : 0);
    gtk_widget_show(mark);
    return GDK_ACTION_MOVE;
}

static gboolean on_drop(GtkDropTarget *target, const GValue *page, double x, double y, GessoLanding *landing)
{
    *landing = find_landing(target, x, y);
    return TRUE;
}

void gesso_frame_offer_landing(PanelFrame *frame, GessoLanding *landing)
{
    GtkWidget *mark = g_object_new(ADW_TYPE_BIN, "visible", FALSE, "can-target", FALSE, NULL);
    gtk_widget_add_css_class(mark, "landing");
    gtk_overlay_add_overlay(GTK_OVERLAY(gesso_find_descendant(GTK_WIDGET(frame), GTK_TYPE_OVERLAY)), mark);
    GtkDropTarget *target = gtk_drop_target_new(ADW_TYPE_TAB_PAGE, GDK_ACTION_MOVE);
    g_signal_connect(target, "motion", G_CALLBACK(on_motion), mark);
    g_signal_connect_object(target, "notify::current-drop", G_CALLBACK(gtk_widget_hide), mark, G_CONNECT_SWAPPED);
    g_signal_connect(target, "drop", G_CALLBACK(on_drop), landing);
    /* Ahead of the view's own target, which only ever joins. */
    gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(target), GTK_PHASE_CAPTURE);
    gtk_widget_add_controller(GTK_WIDGET(gesso_frame_get_view(frame)), GTK_EVENT_CONTROLLER(target));
}
