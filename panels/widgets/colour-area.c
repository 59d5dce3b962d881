#include "panels/widgets/colour-area.h"

#include "panels/widgets/controls.h"

#include <math.h>

#define CORNER 4
#define MARK_RADIUS 7
#define KEY_STEP 0.01

struct _GessoColourArea {
    GtkWidget parent;
    GessoAreaKind kind;
    GessoColour colour;
    double across, up;
    double dragged_x, dragged_y;
    double pointer_across, pointer_up; /* Where a drag has got to, which may be outside. */
};

G_DEFINE_FINAL_TYPE(GessoColourArea, gesso_colour_area, GTK_TYPE_WIDGET)

static guint moved;

GdkRGBA gesso_colour_to_rgba(const GessoColour *colour, double alpha)
{
    double rgb[3];
    gesso_colour_get_displayed(colour, rgb);
    return (GdkRGBA){(float)rgb[0], (float)rgb[1], (float)rgb[2], (float)CLAMP(alpha, 0, 1)};
}

static GdkRGBA get_pure_hue(double hue)
{
    return gesso_colour_to_rgba(&(GessoColour){.hue = hue, .saturation = 1, .value = 1}, 1);
}

void gesso_colour_area_show(GessoColourArea *area, const GessoColour *colour, double alpha)
{
    const double across[] = {colour->saturation, colour->hue, CLAMP(alpha, 0, 1)};
    area->colour = *colour;
    area->across = across[area->kind];
    area->up = area->kind == GESSO_AREA_SHADE ? colour->value : 0.5;
    gtk_widget_queue_draw(GTK_WIDGET(area));
}

static void draw_ramp(GtkSnapshot *snapshot, const graphene_rect_t *bounds, bool downward, GdkRGBA from, GdkRGBA to)
{
    const graphene_point_t end = {downward ? 0 : bounds->size.width, downward ? bounds->size.height : 0};
    gtk_snapshot_append_linear_gradient(snapshot, bounds, &bounds->origin, &end, (GskColorStop[]){{0, from}, {1, to}},
                                        2);
}

static void draw_shades(const GessoColour *colour, GtkSnapshot *snapshot, const graphene_rect_t *bounds)
{
    draw_ramp(snapshot, bounds, false, (GdkRGBA){1, 1, 1, 1}, get_pure_hue(colour->hue));
    draw_ramp(snapshot, bounds, true, (GdkRGBA){0, 0, 0, 0}, (GdkRGBA){0, 0, 0, 1});
}

/* In six pieces, as GTK's GL renderer draws a gradient of more than six stops in software. */
static void draw_hues(const GessoColour *colour, GtkSnapshot *snapshot, const graphene_rect_t *bounds)
{
    gtk_snapshot_save(snapshot);
    for (int i = 0; i < 6; i++) {
        const float width = roundf(bounds->size.width * (i + 1) / 6) - roundf(bounds->size.width * i / 6);
        draw_ramp(snapshot, &GRAPHENE_RECT_INIT(0, 0, width, bounds->size.height), false, get_pure_hue(i / 6.0),
                  get_pure_hue((i + 1) / 6.0));
        gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT(width, 0));
    }
    gtk_snapshot_restore(snapshot);
}

static void draw_alphas(const GessoColour *colour, GtkSnapshot *snapshot, const graphene_rect_t *bounds)
{
    gesso_snapshot_chequer(snapshot, bounds);
    draw_ramp(snapshot, bounds, false, gesso_colour_to_rgba(colour, 0), gesso_colour_to_rgba(colour, 1));
}

static const struct {
    const char *name, *css_class;
    void (*draw)(const GessoColour *colour, GtkSnapshot *snapshot, const graphene_rect_t *bounds);
} kinds[] = {
    [GESSO_AREA_SHADE] = {"Saturation and value", "square", draw_shades},
    [GESSO_AREA_HUE] = {"Hue", "strip", draw_hues},
    [GESSO_AREA_ALPHA] = {"Opacity", "strip", draw_alphas},
};

static void draw_disc(GtkSnapshot *snapshot, graphene_point_t centre, float radius, GdkRGBA colour)
{
    GskRoundedRect disc;
    const graphene_rect_t bounds = GRAPHENE_RECT_INIT(centre.x - radius, centre.y - radius, 2 * radius, 2 * radius);
    gtk_snapshot_push_rounded_clip(snapshot, gsk_rounded_rect_init_from_rect(&disc, &bounds, radius));
    gtk_snapshot_append_color(snapshot, &colour, &bounds);
    gtk_snapshot_pop(snapshot);
}

static void snapshot_area(GtkWidget *widget, GtkSnapshot *snapshot)
{
    GessoColourArea *area = GESSO_COLOUR_AREA(widget);
    const graphene_rect_t bounds =
        GRAPHENE_RECT_INIT(0, 0, gtk_widget_get_width(widget), gtk_widget_get_height(widget));
    GskRoundedRect outline;
    gtk_snapshot_push_rounded_clip(snapshot, gsk_rounded_rect_init_from_rect(&outline, &bounds, CORNER));
    kinds[area->kind].draw(&area->colour, snapshot, &bounds);
    gtk_snapshot_pop(snapshot);

    const graphene_point_t mark = {roundf((float)area->across * bounds.size.width),
                                   roundf((float)(1 - area->up) * bounds.size.height)};
    draw_disc(snapshot, mark, MARK_RADIUS + 1, (GdkRGBA){0, 0, 0, 0.45F});
    draw_disc(snapshot, mark, MARK_RADIUS, (GdkRGBA){1, 1, 1, 1});
    draw_disc(snapshot, mark, MARK_RADIUS - 2,
              area->kind == GESSO_AREA_HUE ? get_pure_hue(area->colour.hue) : gesso_colour_to_rgba(&area->colour, 1));
}

static void move_mark(GessoColourArea *area, double across, double up)
{
    g_signal_emit(area, moved, 0, CLAMP(across, 0, 1), CLAMP(up, 0, 1));
}

static bool is_fine(GtkGesture *gesture)
{
    return gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(gesture)) & GDK_SHIFT_MASK;
}

/* With Shift the mark stays where it is, and follows the pointer slowly. */
static void on_drag_begin(GtkGesture *gesture, double x, double y, GtkWidget *widget)
{
    GessoColourArea *area = GESSO_COLOUR_AREA(widget);
    gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED);
    gtk_widget_grab_focus(widget);
    area->dragged_x = 0;
    area->dragged_y = 0;
    area->pointer_across = is_fine(gesture) ? area->across : x / gtk_widget_get_width(widget);
    area->pointer_up = is_fine(gesture) ? area->up : 1 - y / gtk_widget_get_height(widget);
    move_mark(area, area->pointer_across, area->pointer_up);
}

static void on_drag_update(GtkGesture *gesture, double x, double y, GtkWidget *widget)
{
    GessoColourArea *area = GESSO_COLOUR_AREA(widget);
    const double pace = is_fine(gesture) ? 0.1 : 1;
    area->pointer_across += pace * (x - area->dragged_x) / gtk_widget_get_width(widget);
    area->pointer_up -= pace * (y - area->dragged_y) / gtk_widget_get_height(widget);
    area->dragged_x = x;
    area->dragged_y = y;
    move_mark(area, area->pointer_across, area->pointer_up);
}

static gboolean on_key_pressed(GessoColourArea *area, guint key, guint code, GdkModifierType modifiers)
{
    const int across = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
    const int up = area->kind == GESSO_AREA_SHADE ? (key == GDK_KEY_Up) - (key == GDK_KEY_Down) : 0;
    const double step = KEY_STEP * (modifiers & GDK_CONTROL_MASK ? 10 : 1) * (modifiers & GDK_SHIFT_MASK ? 0.1 : 1);
    if (key == GDK_KEY_Home || key == GDK_KEY_End)
        move_mark(area, key == GDK_KEY_End, area->up);
    else if (across || up)
        move_mark(area, area->across + across * step, area->up + up * step);
    else
        return FALSE;
    return TRUE;
}

static void gesso_colour_area_class_init(GessoColourAreaClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    widget_class->snapshot = snapshot_area;
    gtk_widget_class_set_css_name(widget_class, "colourarea");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
    moved = g_signal_new("moved", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                         G_TYPE_DOUBLE, G_TYPE_DOUBLE);
}

static void gesso_colour_area_init(GessoColourArea *area)
{
    GtkWidget *widget = GTK_WIDGET(area);
    gtk_widget_set_focusable(widget, TRUE);
    GtkGesture *drag = gtk_gesture_drag_new();
    g_signal_connect(drag, "drag-begin", G_CALLBACK(on_drag_begin), area);
    g_signal_connect(drag, "drag-update", G_CALLBACK(on_drag_update), area);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(drag));
    GtkEventController *keys = gtk_event_controller_key_new();
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key_pressed), area);
    gtk_widget_add_controller(widget, keys);
}

GtkWidget *gesso_colour_area_new(GessoAreaKind kind)
{
    GtkWidget *area = g_object_new(GESSO_TYPE_COLOUR_AREA, NULL);
    GESSO_COLOUR_AREA(area)->kind = kind;
    gtk_widget_add_css_class(area, kinds[kind].css_class);
    gesso_set_accessible_name(area, kinds[kind].name);
    return area;
}
