#include "panels/widgets/curves/gradient-bar.h"

#include "panels/widgets/colour.h"
#include "panels/widgets/controls.h"
#include "panels/widgets/curves/key-controls.h"
#include "panels/widgets/curves/sketch.h"
#include "panels/widgets/pending.h"
#include "resources/core/numbers.h"

#include <math.h>

#define BAR_HEIGHT 24
#define RANGE_BAR_HEIGHT 18
#define STOP_HEIGHT 18
#define STOP_HALF_WIDTH 6
#define MARGIN (STOP_HALF_WIDTH + 1)
#define DRAG_THRESHOLD 3
#define TEAR_OFF_DISTANCE 40

struct _GessoGradientBar {
    GtkWidget parent;
    GessoTracks *tracks;
    bool holding, dragging;
    bool adding;  /* The press made the held stop. */
    bool opening; /* It was the second of a double click. */
    double start_x, start_y;
    double origin; /* The held stop's time at the press. */
};

G_DEFINE_FINAL_TYPE(GessoGradientBar, gesso_gradient_bar, GTK_TYPE_WIDGET)

static guint stop_opened;

double *gesso_stop_get_colour(GessoPoint stop)
{
    return gesso_track_get_key(stop.track, stop.key)->value.side[GESSO_LINE_SIDE(stop.line)];
}

static GessoTrack *get_track(GessoGradientBar *bar)
{
    GessoTrack *track = gesso_tracks_get_current(bar->tracks);
    return track && track->curve ? track : NULL;
}

static bool is_ranged(GessoGradientBar *bar)
{
    return get_track(bar) && gesso_form_is_ranged(get_track(bar)->curve->form);
}

/* Of two bars the first has its stops above it. Otherwise they hang below. */
static bool has_stops_above(GessoGradientBar *bar, GessoSide side)
{
    return is_ranged(bar) && side == GESSO_SIDE_LOW;
}

static graphene_rect_t get_strip(GessoGradientBar *bar, GessoSide side)
{
    const int width = MAX(gtk_widget_get_width(GTK_WIDGET(bar)) - 2 * MARGIN, 1);
    if (!is_ranged(bar))
        return GRAPHENE_RECT_INIT(MARGIN, 0, width, BAR_HEIGHT);
    return GRAPHENE_RECT_INIT(MARGIN, STOP_HEIGHT + (int)side * (RANGE_BAR_HEIGHT + 1), width, RANGE_BAR_HEIGHT);
}

static int get_height(GessoGradientBar *bar)
{
    return is_ranged(bar) ? 2 * (STOP_HEIGHT + RANGE_BAR_HEIGHT) + 1 : BAR_HEIGHT + STOP_HEIGHT;
}

static double get_x(GessoGradientBar *bar, double time)
{
    return MARGIN + time * (get_strip(bar, GESSO_SIDE_LOW).size.width - 1);
}

static double get_time(GessoGradientBar *bar, double x)
{
    return (x - MARGIN) / fmax(get_strip(bar, GESSO_SIDE_LOW).size.width - 1, 1);
}

static GessoSide find_side(GessoGradientBar *bar, double y)
{
    return is_ranged(bar) && y > get_height(bar) / 2.0 ? GESSO_SIDE_HIGH : GESSO_SIDE_LOW;
}

/* Drawing */

/* Both are drawn round the origin, with the tip upward. */
static void trace_stop(cairo_t *cairo)
{
    cairo_move_to(cairo, 0, -1);
    cairo_line_to(cairo, STOP_HALF_WIDTH, 4.5);
    cairo_line_to(cairo, STOP_HALF_WIDTH, STOP_HEIGHT - 1.5);
    cairo_line_to(cairo, -STOP_HALF_WIDTH, STOP_HEIGHT - 1.5);
    cairo_line_to(cairo, -STOP_HALF_WIDTH, 4.5);
    cairo_close_path(cairo);
}

static void trace_star(cairo_t *cairo)
{
    for (int i = 0; i < 8; i++) {
        const double radius = i % 2 ? 1.6 : 4.8;
        cairo_line_to(cairo, radius * sin(i * G_PI / 4), 10 + radius * cos(i * G_PI / 4));
    }
    cairo_close_path(cairo);
}

static bool is_bright(GessoPoint stop)
{
    const double *numbers = gesso_stop_get_colour(stop);
    return fmax(numbers[0], fmax(numbers[1], numbers[2])) > 1;
}

static void draw_stop(GessoGradientBar *bar, cairo_t *cairo, GessoPoint stop)
{
    const GessoSide side = GESSO_LINE_SIDE(stop.line);
    const graphene_rect_t strip = get_strip(bar, side);
    const bool selected = gesso_point_is_selected(stop);
    const GdkRGBA colour = gesso_colour_numbers_to_rgba(&stop.track->property, gesso_stop_get_colour(stop));
    GtkStyleContext *style = gtk_widget_get_style_context(GTK_WIDGET(bar));
    GdkRGBA edge;
    gtk_style_context_get_color(style, &edge);
    edge.alpha = 0.55F;
    if (selected)
        gtk_style_context_lookup_color(style, "accent_color", &edge);
    cairo_save(cairo);
    cairo_translate(cairo, round(get_x(bar, gesso_point_get_time(stop))) + 0.5,
                    strip.origin.y + (has_stops_above(bar, side) ? 0 : strip.size.height));
    cairo_scale(cairo, 1, has_stops_above(bar, side) ? -1 : 1);
    trace_stop(cairo);
    cairo_set_source_rgb(cairo, colour.red, colour.green, colour.blue);
    cairo_fill_preserve(cairo);
    gdk_cairo_set_source_rgba(cairo, &edge);
    cairo_set_line_width(cairo, selected ? 2.5 : 1);
    cairo_stroke(cairo);
    if (is_bright(stop)) {
        const double ink = 0.3 * colour.red + 0.6 * colour.green + 0.1 * colour.blue > 0.5 ? 0 : 1;
        trace_star(cairo);
        cairo_set_source_rgba(cairo, ink, ink, ink, 0.8);
        cairo_fill(cairo);
    }
    cairo_restore(cairo);
}

static void snapshot_bar(GtkWidget *widget, GtkSnapshot *snapshot)
{
    GessoGradientBar *bar = GESSO_GRADIENT_BAR(widget);
    const GessoTrack *track = get_track(bar);
    if (!track)
        return;
    for (int side = 0; side <= is_ranged(bar); side++) {
        const graphene_rect_t strip = get_strip(bar, (GessoSide)side);
        GskRoundedRect outline;
        gtk_snapshot_push_rounded_clip(snapshot, gsk_rounded_rect_init_from_rect(&outline, &strip, 2));
        gesso_snapshot_gradient(snapshot, &track->property, track->curve, (GessoSide)side, (GessoRange){0, 1}, &strip);
        gtk_snapshot_pop(snapshot);
    }
    const graphene_rect_t bounds = GRAPHENE_RECT_INIT(-1, -1, gtk_widget_get_width(widget) + 2, get_height(bar) + 2);
    cairo_t *cairo = gtk_snapshot_append_cairo(snapshot, &bounds);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    for (GessoPoint stop = {0}; gesso_tracks_next_point(bar->tracks, &stop);)
        if (!gesso_point_is_selected(stop))
            draw_stop(bar, cairo, stop);
    for (GessoPoint stop = {0}; gesso_tracks_next_selected(bar->tracks, &stop);)
        draw_stop(bar, cairo, stop);
    cairo_destroy(cairo);
}

static char *describe_stop(GessoPoint stop)
{
    const double *numbers = gesso_stop_get_colour(stop);
    GessoColour colour = {0};
    gesso_colour_read(&colour, numbers, stop.track->property.linear);
    g_autofree char *hex = gesso_colour_format_hex(&colour, stop.track->property.count > 3 ? numbers[3] : 1);
    g_autofree char *time = gesso_numbers_format((double[]){gesso_point_get_time(stop)}, 1);
    g_autofree char *stops = gesso_numbers_format((double[]){gesso_round_to_step(colour.stops, 0.1)}, 1);
    g_autofree char *glow = is_bright(stop) ? g_strdup_printf(", HDR +%s EV", stops) : g_strdup("");
    return g_strdup_printf("Stop %d of %d%s, at %s: %s%s", stop.key + 1, gesso_track_count_keys(stop.track),
                           GESSO_LINE_SIDE(stop.line) == GESSO_SIDE_HIGH ? " of the second bar" : "", time, hex, glow);
}

/* The pointer */

/* Of stops that overlap, the selected one is on top. */
static GessoPoint find_stop(GessoGradientBar *bar, double x, double y)
{
    GessoPoint nearest = {0};
    double best = INFINITY;
    for (GessoPoint stop = {0}; gesso_tracks_next_point(bar->tracks, &stop);) {
        const double distance = fabs(get_x(bar, gesso_point_get_time(stop)) - x);
        const double rank = gesso_point_is_selected(stop) ? distance - 1 : distance;
        if (GESSO_LINE_SIDE(stop.line) == (int)find_side(bar, y) && distance <= MARGIN && rank <= best) {
            nearest = stop;
            best = rank;
        }
    }
    return nearest;
}

void gesso_gradient_bar_select_at(GessoGradientBar *bar, double x, double y)
{
    const GessoPoint stop = find_stop(bar, x, y);
    if (!stop.track)
        return;
    gesso_tracks_select_all(bar->tracks, false);
    gesso_tracks_select(bar->tracks, stop, true);
    gesso_tracks_notify(bar->tracks);
}

static GessoPoint add_stop(GessoGradientBar *bar)
{
    const double time = gesso_round_to_step(get_time(bar, bar->start_x), 0.01);
    return gesso_keys_add(bar->tracks, get_track(bar), GESSO_LINE((int)find_side(bar, bar->start_y), 0), time);
}

static void finish(GessoGradientBar *bar, bool keep)
{
    if (bar->holding) {
        bar->holding = false;
        gesso_tracks_end(bar->tracks, keep);
    }
    gesso_keys_stop_nudging(bar->tracks, keep);
}

static void hand_in(GtkWidget *bar)
{
    finish(GESSO_GRADIENT_BAR(bar), true);
}

static void on_drag_begin(GtkGesture *gesture, double x, double y, GessoGradientBar *bar)
{
    gtk_gesture_set_state(gesture, GTK_EVENT_SEQUENCE_CLAIMED);
    gtk_widget_grab_focus(GTK_WIDGET(bar));
    if (!get_track(bar))
        return;
    gesso_gradient_bar_select_at(bar, x, y);
    GessoPoint stop = find_stop(bar, x, y);
    bar->start_x = x;
    bar->start_y = y;
    bar->dragging = false;
    bar->opening = gesso_is_second_click(gesture, x, y);
    bar->adding = !stop.track;
    gesso_tracks_begin(bar->tracks, bar->adding ? "Add Stop" : "Move Stop");
    if (bar->adding)
        stop = add_stop(bar);
    bar->holding = true;
    if (!stop.track) {
        finish(bar, false);
        return;
    }
    bar->origin = gesso_point_get_time(stop);
    gesso_tracks_write(bar->tracks);
}

/* A stop that is pulled well away from the bar goes, and comes back with the pointer. */
static void on_drag_update(GtkGesture *gesture, double x, double y, GessoGradientBar *bar)
{
    bar->dragging |= hypot(x, y) >= DRAG_THRESHOLD;
    if (!bar->holding || !bar->dragging || !gesso_tracks_is_editing(bar->tracks))
        return;
    const GdkModifierType modifiers = gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(gesture));
    const bool finely = modifiers & GDK_SHIFT_MASK;
    const double step = modifiers & GDK_CONTROL_MASK ? 0.05 : finely ? 0.001 : 0.005;
    const double time = get_time(bar, get_x(bar, bar->origin) + (finely ? x / 5 : x));
    const double down = bar->start_y + y;
    gesso_tracks_rewind(bar->tracks);
    if (bar->adding)
        add_stop(bar);
    const bool is_away = down < -TEAR_OFF_DISTANCE || down > get_height(bar) + TEAR_OFF_DISTANCE;
    if (!is_away || !gesso_keys_delete(bar->tracks))
        gesso_keys_set_time(bar->tracks, gesso_round_to_step(time, step));
    gesso_tracks_write(bar->tracks);
}

static void on_drag_end(GessoGradientBar *bar)
{
    const bool opens = bar->holding && bar->opening && !bar->dragging;
    finish(bar, true);
    if (opens)
        g_signal_emit(bar, stop_opened, 0);
}

static gboolean on_query_tooltip(GessoGradientBar *bar, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
    const GessoPoint stop = by_keyboard ? gesso_tracks_get_lead(bar->tracks) : find_stop(bar, x, y);
    g_autofree char *text = stop.track ? describe_stop(stop) : g_strdup("Click to add a stop");
    gtk_tooltip_set_text(tooltip, text);
    return !bar->holding;
}

/* The keyboard */

/* Up and Down leave the bar once there is no other in that direction. */
static bool press_arrow(GessoGradientBar *bar, GessoArrow arrow, GdkModifierType modifiers)
{
    const GessoPoint before = gesso_tracks_get_lead(bar->tracks);
    if (arrow.right && modifiers & GDK_CONTROL_MASK) {
        gesso_keys_start_nudging(bar->tracks);
        gesso_keys_shift(bar->tracks, arrow.right * (modifiers & GDK_SHIFT_MASK ? 0.001 : 0.01));
        gesso_tracks_write(bar->tracks);
        return true;
    }
    if (arrow.right)
        gesso_keys_walk(bar->tracks, arrow.right, false);
    else
        gesso_keys_walk_lines(bar->tracks, -arrow.up);
    gesso_tracks_notify(bar->tracks);
    return arrow.right || !gesso_point_equal(before, gesso_tracks_get_lead(bar->tracks));
}

static gboolean on_key_pressed(GessoGradientBar *bar, guint key, guint code, GdkModifierType modifiers)
{
    const GessoArrow arrow = gesso_read_arrow(key);
    if (key == GDK_KEY_Escape && (bar->holding || gesso_tracks_is_editing(bar->tracks))) {
        finish(bar, false);
        return TRUE;
    }
    if (bar->holding)
        return TRUE;
    if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) {
        g_signal_emit(bar, stop_opened, 0);
        return TRUE;
    }
    return (arrow.right || arrow.up) && press_arrow(bar, arrow, modifiers);
}

static void on_key_released(GessoGradientBar *bar)
{
    gesso_keys_stop_nudging(bar->tracks, true);
}

static void on_changed(GessoGradientBar *bar)
{
    const GessoPoint lead = gesso_tracks_get_lead(bar->tracks);
    g_autofree char *description = lead.track ? describe_stop(lead) : g_strdup("");
    gtk_accessible_update_property(GTK_ACCESSIBLE(bar), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, description, -1);
    gtk_widget_set_size_request(GTK_WIDGET(bar), -1, get_height(bar));
    gtk_widget_queue_draw(GTK_WIDGET(bar));
}

static void finalize(GObject *object)
{
    g_object_unref(GESSO_GRADIENT_BAR(object)->tracks);
    G_OBJECT_CLASS(gesso_gradient_bar_parent_class)->finalize(object);
}

static void gesso_gradient_bar_class_init(GessoGradientBarClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = finalize;
    widget_class->snapshot = snapshot_bar;
    gtk_widget_class_set_layout_manager_type(widget_class, GTK_TYPE_BIN_LAYOUT); /* It places the menu. */
    gtk_widget_class_set_css_name(widget_class, "gradientbar");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
    stop_opened =
        g_signal_new("stop-opened", GESSO_TYPE_GRADIENT_BAR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void gesso_gradient_bar_init(GessoGradientBar *bar)
{
    GtkWidget *widget = GTK_WIDGET(bar);
    gesso_set_hand_in(widget, hand_in);
    g_signal_connect(bar, "unmap", G_CALLBACK(hand_in), NULL);
    g_signal_connect(bar, "query-tooltip", G_CALLBACK(on_query_tooltip), NULL);

    GtkGesture *drag = gtk_gesture_drag_new();
    g_signal_connect(drag, "drag-begin", G_CALLBACK(on_drag_begin), bar);
    g_signal_connect(drag, "drag-update", G_CALLBACK(on_drag_update), bar);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_drag_end), bar);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(drag));

    GtkEventController *keys = gtk_event_controller_key_new();
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key_pressed), bar);
    g_signal_connect_swapped(keys, "key-released", G_CALLBACK(on_key_released), bar);
    gtk_widget_add_controller(widget, keys);

    GtkEventController *focus = gtk_event_controller_focus_new();
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(hand_in), bar);
    gtk_widget_add_controller(widget, focus);
}

GtkWidget *gesso_gradient_bar_new(GessoTracks *tracks, const char *name)
{
    GessoGradientBar *bar = g_object_new(GESSO_TYPE_GRADIENT_BAR, "focusable", TRUE, "has-tooltip", TRUE, NULL);
    bar->tracks = g_object_ref(tracks);
    gesso_set_accessible_name(GTK_WIDGET(bar), name);
    g_signal_connect_object(tracks, "changed", G_CALLBACK(on_changed), bar, G_CONNECT_SWAPPED);
    return GTK_WIDGET(bar);
}
