#include "panels/texture/canvas-private.h"

#include "panels/texture/picture/markings.h"

#include <math.h>

#define WIPE_REACH 12
#define KEY_STEP 64
#define PIXELS_TO_DOUBLE 120.0 /* Of scrolling on a touchpad. */

static int get_scale(GessoTextureCanvas *self)
{
    return gtk_widget_get_scale_factor(GTK_WIDGET(self));
}

static bool is_on_wipe(GessoTextureCanvas *self)
{
    const int wipe = gesso_texture_canvas_find_wipe(self);
    return wipe >= 0 && fabs(self->pointer_x - wipe) <= WIPE_REACH * get_scale(self);
}

static void show_cursor(GessoTextureCanvas *self)
{
    const bool wipes = self->drag == GESSO_DRAG_WIPE || (self->drag == GESSO_DRAG_NOTHING && is_on_wipe(self));
    const char *name = self->drag == GESSO_DRAG_VIEW ? "grabbing" : "crosshair";
    GdkCursor *cursor = gtk_widget_get_cursor(GTK_WIDGET(self));
    if (wipes)
        name = "col-resize";
    if (!cursor || !g_str_equal(gdk_cursor_get_name(cursor), name))
        gtk_widget_set_cursor_from_name(GTK_WIDGET(self), name);
}

static void on_motion(GessoTextureCanvas *self, double x, double y)
{
    self->has_pointer = true;
    self->pointer_x = x * get_scale(self);
    self->pointer_y = y * get_scale(self);
    show_cursor(self);
    g_signal_emit_by_name(self, "moved");
}

static void on_leave(GessoTextureCanvas *self)
{
    self->has_pointer = false;
    g_signal_emit_by_name(self, "moved");
}

static void pan(GessoTextureCanvas *self, double right, double down)
{
    GessoTextureCamera camera = self->camera;
    gesso_texture_camera_pan(&camera, gesso_texture_canvas_get_stage(self), right * get_scale(self),
                             down * get_scale(self));
    gesso_texture_canvas_set_camera(self, camera);
}

/* The light is overhead in the middle of the view or of the dial, and grazes at its edge. */
static void put_light(GessoTextureCanvas *self, double x, double y)
{
    const int width = gtk_widget_get_width(GTK_WIDGET(self));
    const int height = gtk_widget_get_height(GTK_WIDGET(self));
    const bool is_dial = self->drag == GESSO_DRAG_DIAL;
    const double right = x - (is_dial ? width - GESSO_DIAL_INSET : width / 2.0);
    const double up = (is_dial ? height - GESSO_DIAL_INSET : height / 2.0) - y;
    const double radius = is_dial ? GESSO_DIAL_RADIUS : MIN(width, height) / 2.0;
    gesso_texture_settings_set(self->view, "light-angle", round(fmod(atan2(up, right) * 180 / G_PI + 360, 360)));
    gesso_texture_settings_set(self->view, "light-height", round(90 - 90 * hypot(right, up) / radius));
}

static bool is_on_dial(GessoTextureCanvas *self, double x, double y)
{
    const double right = x - (gtk_widget_get_width(GTK_WIDGET(self)) - GESSO_DIAL_INSET);
    const double down = y - (gtk_widget_get_height(GTK_WIDGET(self)) - GESSO_DIAL_INSET);
    return self->look.is_lit && hypot(right, down) < GESSO_DIAL_INSET;
}

static void on_drag_update(GessoTextureCanvas *self, double right, double down, GtkGestureDrag *gesture)
{
    double x = 0;
    double y = 0;
    gtk_gesture_drag_get_start_point(gesture, &x, &y);
    if (gesso_texture_canvas_is_empty(self))
        return;
    if (self->drag == GESSO_DRAG_WIPE)
        gesso_texture_settings_set(self->comparison, "wipe", (x + right) / gtk_widget_get_width(GTK_WIDGET(self)));
    else if (self->drag == GESSO_DRAG_LIGHT || self->drag == GESSO_DRAG_DIAL)
        put_light(self, x + right, y + down);
    else if (right != self->dragged_x || down != self->dragged_y)
        pan(self, right - self->dragged_x, down - self->dragged_y);
    self->dragged_x = right;
    self->dragged_y = down;
}

static void on_drag_begin(GessoTextureCanvas *self, double x, double y, GtkGestureDrag *gesture)
{
    const guint button = gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(gesture));
    gtk_widget_grab_focus(GTK_WIDGET(self));
    on_motion(self, x, y);
    self->dragged_x = 0;
    self->dragged_y = 0;
    self->drag = button == GDK_BUTTON_PRIMARY && is_on_wipe(self) ? GESSO_DRAG_WIPE : GESSO_DRAG_VIEW;
    if (is_on_dial(self, x, y) || (button == GDK_BUTTON_SECONDARY && self->look.is_lit)) {
        self->drag = is_on_dial(self, x, y) ? GESSO_DRAG_DIAL : GESSO_DRAG_LIGHT;
        put_light(self, x, y);
    }
    show_cursor(self);
}

static void on_drag_end(GessoTextureCanvas *self)
{
    self->drag = GESSO_DRAG_NOTHING;
    show_cursor(self);
}

static void on_pressed(GessoTextureCanvas *self, int count, double x, double y)
{
    if (count == 2 && !is_on_wipe(self) && !is_on_dial(self, x, y))
        gtk_widget_activate_action(GTK_WIDGET(self), self->camera.is_fitted ? "page.actual-size" : "page.frame", NULL);
}

static gboolean on_scroll(GessoTextureCanvas *self, double right, double down, GtkEventControllerScroll *controller)
{
    const double zoom = gesso_texture_canvas_get_zoom(self);
    const bool is_wheel = gtk_event_controller_scroll_get_unit(controller) == GDK_SCROLL_UNIT_WHEEL;
    if (zoom == 0 || down == 0)
        return FALSE;
    if (is_wheel && down == round(down))
        gesso_texture_canvas_set_zoom(self, gesso_texture_step_zoom(zoom, (int)-down));
    else
        gesso_texture_canvas_set_zoom(self, zoom * exp2(-down / (is_wheel ? 2 : PIXELS_TO_DOUBLE)));
    return TRUE;
}

static void on_pinch_begin(GessoTextureCanvas *self)
{
    self->pinched_from = gesso_texture_canvas_get_zoom(self);
}

static void on_pinch(GessoTextureCanvas *self, double scale)
{
    gesso_texture_canvas_set_zoom(self, self->pinched_from * scale);
}

static gboolean on_key(GessoTextureCanvas *self, guint key, guint code, GdkModifierType modifiers)
{
    const int right = (key == GDK_KEY_Left) - (key == GDK_KEY_Right);
    const int down = (key == GDK_KEY_Up) - (key == GDK_KEY_Down);
    const int step = modifiers & GDK_SHIFT_MASK ? 4 * KEY_STEP : KEY_STEP;
    if (gesso_texture_canvas_is_empty(self) || modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK))
        return FALSE;
    /* The menu names one key for each; these are its twins. */
    if (key == GDK_KEY_equal || key == GDK_KEY_KP_Add || key == GDK_KEY_KP_Subtract)
        return gtk_widget_activate_action(GTK_WIDGET(self),
                                          key == GDK_KEY_KP_Subtract ? "page.zoom-out" : "page.zoom-in", NULL);
    if (right || down)
        pan(self, right * step, down * step);
    return right || down;
}

static gpointer add(GessoTextureCanvas *self, gpointer controller, const char *signal, GCallback handler)
{
    g_signal_connect_swapped(controller, signal, handler, self);
    gtk_widget_add_controller(GTK_WIDGET(self), controller);
    return controller;
}

void gesso_texture_canvas_add_input(GessoTextureCanvas *canvas)
{
    GtkEventController *motion = add(canvas, gtk_event_controller_motion_new(), "motion", G_CALLBACK(on_motion));
    g_signal_connect_swapped(motion, "enter", G_CALLBACK(on_motion), canvas);
    g_signal_connect_swapped(motion, "leave", G_CALLBACK(on_leave), canvas);
    GtkGestureSingle *drag = add(canvas, gtk_gesture_drag_new(), "drag-begin", G_CALLBACK(on_drag_begin));
    gtk_gesture_single_set_button(drag, 0);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag_update), canvas);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_drag_end), canvas);
    GtkGesture *pinch = add(canvas, gtk_gesture_zoom_new(), "begin", G_CALLBACK(on_pinch_begin));
    g_signal_connect_swapped(pinch, "scale-changed", G_CALLBACK(on_pinch), canvas);
    add(canvas, gtk_gesture_click_new(), "pressed", G_CALLBACK(on_pressed));
    add(canvas, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL), "scroll", G_CALLBACK(on_scroll));
    add(canvas, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_key));
}
