/* Hands a graph's events to its pointer, its view and its keys. */
#include "panels/widgets/curves/graph.h"

#include "panels/widgets/curves/key-controls.h"
#include "panels/widgets/pending.h"

#include <math.h>

#define WHEEL_ZOOM 1.2
#define TOUCHPAD_NOTCH 12.0 /* The pixels of a swipe that count as a notch of the wheel. */
#define KEY_PAN_PIXELS 30
#define PINCH_KEY "gesso-pinch-scale"

static GdkModifierType get_modifiers(gpointer controller)
{
    return gtk_event_controller_get_current_event_state(controller);
}

static void show_cursor(GessoCurveGraph *graph)
{
    const bool panning = gesso_curve_graph_get_pointer(graph)->held.grip == GESSO_GRIP_VIEW;
    gtk_widget_set_cursor_from_name(GTK_WIDGET(graph), panning ? "grabbing" : NULL);
}

/* Ends a drag, or the moves of a held arrow key. */
static void finish(GessoCurveGraph *graph, bool keep)
{
    GessoPointer *pointer = gesso_curve_graph_get_pointer(graph);
    gesso_pointer_release(pointer, keep);
    gesso_keys_stop_nudging(pointer->tracks, keep);
    show_cursor(graph);
}

static void hand_in(GtkWidget *graph)
{
    finish(GESSO_CURVE_GRAPH(graph), true);
}

/* The pointer */

static void on_drag_begin(GtkGesture *gesture, double x, double y, GessoCurveGraph *graph)
{
    gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED);
    gtk_widget_grab_focus(GTK_WIDGET(graph));
    GessoPointer *pointer = gesso_curve_graph_get_pointer(graph);
    const bool on_axis =
        !graphene_rect_contains_point(gesso_curve_graph_get_area(graph), &GRAPHENE_POINT_INIT((float)x, (float)y));
    if (on_axis || gtk_gesture_single_get_button(GTK_GESTURE_SINGLE(gesture)) == GDK_BUTTON_MIDDLE)
        gesso_pointer_press_to_pan(pointer, (GessoSpot){x, y});
    else
        gesso_pointer_press(pointer, (GessoSpot){x, y}, get_modifiers(gesture), gesso_is_second_click(gesture, x, y));
    show_cursor(graph);
}

static void on_drag_update(GtkGesture *gesture, double x, double y, GessoCurveGraph *graph)
{
    GessoPointer *pointer = gesso_curve_graph_get_pointer(graph);
    gesso_pointer_move(pointer, (GessoSpot){pointer->start.x + x, pointer->start.y + y}, get_modifiers(gesture));
    gesso_curve_graph_refresh(graph);
}

static void on_motion(GessoCurveGraph *graph, double x, double y)
{
    gesso_curve_graph_hover(graph, &(GessoSpot){x, y});
}

static void on_leave(GessoCurveGraph *graph)
{
    gesso_curve_graph_hover(graph, NULL);
}

static void add_drag(GessoCurveGraph *graph, guint button)
{
    GtkGesture *drag = gtk_gesture_drag_new();
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), button);
    g_signal_connect(drag, "drag-begin", G_CALLBACK(on_drag_begin), graph);
    g_signal_connect(drag, "drag-update", G_CALLBACK(on_drag_update), graph);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(hand_in), graph);
    gtk_widget_add_controller(GTK_WIDGET(graph), GTK_EVENT_CONTROLLER(drag));
}

/* The wheel and the touchpad */

/* Over an axis, only that one changes. */
static void zoom(GessoCurveGraph *graph, double across, double up)
{
    GessoCurveView *view = gesso_curve_graph_get_pointer(graph)->view;
    const GessoSpot *hover = gesso_curve_graph_get_hover(graph);
    const graphene_rect_t *area = gesso_curve_graph_get_area(graph);
    const GessoSpot at = hover ? *hover : (GessoSpot){view->left + view->width / 2, view->top + view->height / 2};
    gesso_curve_view_zoom(view, at.x, at.y, at.x < area->origin.x ? 1 : across, at.y > area->size.height ? 1 : up);
    gesso_curve_graph_refresh(graph);
}

static gboolean on_scroll(GtkEventController *controller, double right, double down, GessoCurveGraph *graph)
{
    GessoPointer *pointer = gesso_curve_graph_get_pointer(graph);
    if (pointer->held.grip)
        return TRUE;
    GdkDevice *device = gtk_event_controller_get_current_event_device(controller);
    const bool in_pixels =
        gtk_event_controller_scroll_get_unit(GTK_EVENT_CONTROLLER_SCROLL(controller)) == GDK_SCROLL_UNIT_SURFACE;
    const bool swiping = in_pixels || (device && gdk_device_get_source(device) == GDK_SOURCE_TOUCHPAD);
    const double notch = in_pixels ? 1 : TOUCHPAD_NOTCH;
    const bool with_shift = get_modifiers(controller) & GDK_SHIFT_MASK;
    const bool with_control = get_modifiers(controller) & GDK_CONTROL_MASK;
    const double factor = pow(WHEEL_ZOOM, -(down + (with_shift ? right : 0)) * notch / TOUCHPAD_NOTCH);
    if (with_shift || with_control || (!swiping && down != 0))
        zoom(graph, with_control && !with_shift ? 1 : factor, with_shift && !with_control ? 1 : factor);
    else
        gesso_curve_view_pan(pointer->view, -right * notch, -down * notch);
    gesso_curve_graph_refresh(graph);
    return TRUE;
}

static void on_pinch_begin(GObject *gesture)
{
    *(double *)g_object_get_data(gesture, PINCH_KEY) = 1;
}

static void on_pinch(GObject *gesture, double scale, GessoCurveGraph *graph)
{
    double *last = g_object_get_data(gesture, PINCH_KEY);
    if (!(scale > 0))
        return;
    finish(graph, false);
    zoom(graph, scale / *last, scale / *last);
    *last = scale;
}

/* The keyboard */

/* Pans as little as will bring the lead key into view. */
static void reveal_lead(const GessoPointer *pointer)
{
    const GessoPoint lead = gesso_tracks_get_lead(pointer->tracks);
    GessoCurveView *view = pointer->view;
    if (!lead.track)
        return;
    const GessoSpot spot = gesso_point_locate(view, lead);
    const double right = CLAMP(spot.x, view->left, view->left + view->width) - spot.x;
    const double down = CLAMP(spot.y, view->top, view->top + view->height) - spot.y;
    if (hypot(right, down) >= 1)
        gesso_curve_view_pan(view, right, down);
}

static void nudge(const GessoPointer *pointer, int right, int up, bool finely)
{
    const GessoCurveView *view = pointer->view;
    GessoSteps (*get_steps)(const GessoCurveView *, const GessoTrack *) =
        finely ? gesso_curve_view_get_grain : gesso_curve_view_get_grid;
    gesso_keys_start_nudging(pointer->tracks);
    for (guint i = 0; i < gesso_tracks_count(pointer->tracks); i++) {
        GessoTrack *track = gesso_tracks_get(pointer->tracks, i);
        const double least = track->property.type == GESSO_VALUE_FLOAT ? 0 : 1;
        gesso_keys_raise(track, up * fmax(get_steps(view, track).value, least));
    }
    gesso_keys_shift(pointer->tracks, right * get_steps(view, NULL).time);
    gesso_tracks_write(pointer->tracks);
}

static void press_arrow(GessoCurveGraph *graph, GessoArrow arrow, GdkModifierType modifiers)
{
    const GessoPointer *pointer = gesso_curve_graph_get_pointer(graph);
    const bool with_shift = modifiers & GDK_SHIFT_MASK;
    if (modifiers & GDK_ALT_MASK) {
        gesso_curve_view_pan(pointer->view, -arrow.right * KEY_PAN_PIXELS, arrow.up * KEY_PAN_PIXELS);
        gesso_curve_graph_refresh(graph);
        return;
    }
    if (modifiers & GDK_CONTROL_MASK)
        nudge(pointer, arrow.right, arrow.up, with_shift);
    else if (arrow.up)
        gesso_keys_walk_lines(pointer->tracks, -arrow.up);
    else
        gesso_keys_walk(pointer->tracks, arrow.right, with_shift);
    gesso_tracks_notify(pointer->tracks);
    reveal_lead(pointer);
}

static gboolean on_key_pressed(GessoCurveGraph *graph, guint key, guint code, GdkModifierType modifiers)
{
    const GessoPointer *pointer = gesso_curve_graph_get_pointer(graph);
    const GessoArrow arrow = gesso_read_arrow(key);
    if (key == GDK_KEY_Escape && (pointer->held.grip || gesso_tracks_is_editing(pointer->tracks))) {
        finish(graph, false);
        return TRUE;
    }
    if (pointer->held.grip)
        return key != GDK_KEY_space;
    if (!arrow.right && !arrow.up)
        return FALSE;
    press_arrow(graph, arrow, modifiers);
    return TRUE;
}

static void on_key_released(GessoCurveGraph *graph)
{
    gesso_keys_stop_nudging(gesso_curve_graph_get_pointer(graph)->tracks, true);
}

void gesso_curve_graph_add_input(GessoCurveGraph *graph)
{
    GtkWidget *widget = GTK_WIDGET(graph);
    gesso_set_hand_in(widget, hand_in);
    g_signal_connect(widget, "unmap", G_CALLBACK(hand_in), NULL);
    add_drag(graph, GDK_BUTTON_MIDDLE);
    add_drag(graph, GDK_BUTTON_PRIMARY);

    GtkEventController *motion = gtk_event_controller_motion_new();
    g_signal_connect_swapped(motion, "motion", G_CALLBACK(on_motion), graph);
    g_signal_connect_swapped(motion, "leave", G_CALLBACK(on_leave), graph);
    gtk_widget_add_controller(widget, motion);

    GtkEventController *scroll = gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
    g_signal_connect(scroll, "scroll", G_CALLBACK(on_scroll), graph);
    gtk_widget_add_controller(widget, scroll);

    GtkGesture *pinch = gtk_gesture_zoom_new();
    g_object_set_data_full(G_OBJECT(pinch), PINCH_KEY, g_new0(double, 1), g_free);
    g_signal_connect(pinch, "begin", G_CALLBACK(on_pinch_begin), NULL);
    g_signal_connect(pinch, "scale-changed", G_CALLBACK(on_pinch), graph);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(pinch));

    GtkEventController *keys = gtk_event_controller_key_new();
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key_pressed), graph);
    g_signal_connect_swapped(keys, "key-released", G_CALLBACK(on_key_released), graph);
    gtk_widget_add_controller(widget, keys);

    GtkEventController *focus = gtk_event_controller_focus_new();
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(hand_in), graph);
    gtk_widget_add_controller(widget, focus);
}
