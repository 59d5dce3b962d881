#include "panels/widgets/timeline/ruler.h"

#include "panels/widgets/controls.h"
#include "panels/widgets/timeline/ticks.h"

#include <math.h>

/* In pixels. */
#define MARGIN 9.0f
#define SCALE_HEIGHT 15.0f
#define LEAST_ROWS_HEIGHT 15.0f
#define MOST_ROWS_HEIGHT 48.0f
#define USUAL_ROW 5.0f
#define TALLEST_ROW 7.0f
#define LABEL_WIDTH 52.0
#define PLAYHEAD_WIDTH 9.0f
#define SNAP_REACH 8.0

#define FINE 0.1
#define LONG_STEP 10

struct _GessoRuler {
    GtkWidget parent;
    double length, step, time;
    GArray *bars;
    char **rows;
    GskRenderNode *face; /* All but the playhead; NULL once it is out of date. */
    bool dragging;
    double time_at_start;
    double pointer, aim; /* Across; the second falls behind in a fine drag. */
    double pressed;
};

G_DEFINE_FINAL_TYPE(GessoRuler, gesso_ruler, GTK_TYPE_WIDGET)

static guint sought_signal;
static guint stepped_signal;

static float get_span(GessoRuler *ruler)
{
    return fmaxf((float)gtk_widget_get_width(GTK_WIDGET(ruler)) - 2 * MARGIN, 1);
}

static float place_time(GessoRuler *ruler, double time)
{
    return roundf(MARGIN + get_span(ruler) * (float)CLAMP(time / ruler->length, 0, 1));
}

static GessoTicks get_ticks(GessoRuler *ruler)
{
    return gesso_ticks_choose(ruler->length, get_span(ruler), LABEL_WIDTH);
}

static float get_rows_height(GessoRuler *ruler)
{
    const float count = (float)MAX(g_strv_length(ruler->rows), 1);
    const float row = CLAMP(floorf(MOST_ROWS_HEIGHT / count), 1, USUAL_ROW);
    return CLAMP(row * count, LEAST_ROWS_HEIGHT, MOST_ROWS_HEIGHT);
}

static float get_row_height(GessoRuler *ruler)
{
    return fminf(get_rows_height(ruler) / (float)MAX(g_strv_length(ruler->rows), 1), TALLEST_ROW);
}

static void redraw_face(GessoRuler *ruler)
{
    g_clear_pointer(&ruler->face, gsk_render_node_unref);
    gtk_widget_queue_draw(GTK_WIDGET(ruler));
}

void gesso_ruler_set_length(GessoRuler *ruler, double length, double step)
{
    g_return_if_fail(length > 0 && step > 0);
    ruler->step = step;
    if (length != ruler->length)
        redraw_face(ruler);
    ruler->length = length;
}

void gesso_ruler_set_time(GessoRuler *ruler, double time)
{
    if (place_time(ruler, time) != place_time(ruler, ruler->time))
        gtk_widget_queue_draw(GTK_WIDGET(ruler));
    ruler->time = time;
}

void gesso_ruler_set_bars(GessoRuler *ruler, GArray *bars, const char *const *rows)
{
    g_autoptr(GArray) old = ruler->bars;
    ruler->bars = g_array_ref(bars);
    if (g_strv_length(ruler->rows) != g_strv_length((char **)rows))
        gtk_widget_queue_resize(GTK_WIDGET(ruler));
    g_strfreev(ruler->rows);
    ruler->rows = g_strdupv((char **)rows);
    redraw_face(ruler);
}

/* Drawing */

static GdkRGBA get_colour(GessoRuler *ruler, bool accented, float alpha)
{
    GtkStyleContext *style = gtk_widget_get_style_context(GTK_WIDGET(ruler));
    GdkRGBA colour;
    if (!accented || !gtk_style_context_lookup_color(style, "accent_color", &colour))
        gtk_style_context_get_color(style, &colour);
    colour.alpha = alpha;
    return colour;
}

static void fill(GtkSnapshot *snapshot, GdkRGBA colour, float x, float y, float width, float height)
{
    gtk_snapshot_append_color(snapshot, &colour, &GRAPHENE_RECT_INIT(x, y, width, height));
}

static void draw_label(GessoRuler *ruler, GtkSnapshot *snapshot, double time)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_autoptr(PangoLayout) layout =
        gtk_widget_create_pango_layout(GTK_WIDGET(ruler), g_ascii_formatd(text, sizeof text, "%.7g", time));
    int width = 0;
    int height = 0;
    pango_layout_get_pixel_size(layout, &width, &height);
    const graphene_point_t corner = {place_time(ruler, time) + 4, roundf((SCALE_HEIGHT - 3 - (float)height) / 2)};
    const GdkRGBA colour = get_colour(ruler, false, 0.62f);
    if (corner.x + (float)width > (float)gtk_widget_get_width(GTK_WIDGET(ruler)))
        return;
    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(snapshot, &corner);
    gtk_snapshot_append_layout(snapshot, layout, &colour);
    gtk_snapshot_restore(snapshot);
}

static void draw_scale(GessoRuler *ruler, GtkSnapshot *snapshot)
{
    const GessoTicks ticks = get_ticks(ruler);
    const GdkRGBA colour = get_colour(ruler, false, 0.25f);
    for (int i = 0; i * ticks.step <= ruler->length * (1 + 1e-9); i++) {
        const bool labelled = i % ticks.labelled == 0;
        const float height = labelled ? SCALE_HEIGHT - 3 : 3;
        fill(snapshot, colour, place_time(ruler, i * ticks.step), SCALE_HEIGHT - height, 1, height);
        if (labelled)
            draw_label(ruler, snapshot, i * ticks.step);
    }
}

static void draw_bars(GessoRuler *ruler, GtkSnapshot *snapshot)
{
    static const float strengths[][2] = {
        [GESSO_BAR_SPAN] = {0.36f, 0.85f}, [GESSO_BAR_FAINT] = {0.13f, 0.3f}, [GESSO_BAR_MOMENT] = {0.85f, 1}};
    const float row = get_row_height(ruler);
    const float first =
        SCALE_HEIGHT + 1 + floorf((get_rows_height(ruler) - row * (float)g_strv_length(ruler->rows)) / 2);
    const GdkRGBA colours[] = {get_colour(ruler, false, 1), get_colour(ruler, true, 1)};
    for (guint i = 0; i < ruler->bars->len; i++) {
        const GessoBar *bar = &g_array_index(ruler->bars, GessoBar, i);
        const bool is_moment = bar->kind == GESSO_BAR_MOMENT;
        const float left = place_time(ruler, bar->start);
        const float width = is_moment ? 3 : fmaxf(place_time(ruler, bar->end) - left - 1, 1);
        const float top = first + floorf(row * (float)bar->row);
        GdkRGBA colour = colours[bar->selected && !is_moment];
        colour.alpha = strengths[bar->kind][bar->selected];
        if (bar->start <= ruler->length)
            fill(snapshot, colour, left, top, width, row < 3 ? fmaxf(floorf(row), 1) : floorf(row) - 1);
    }
}

static GskRenderNode *draw_face(GessoRuler *ruler)
{
    GtkSnapshot *snapshot = gtk_snapshot_new();
    fill(snapshot, get_colour(ruler, false, 0.06f), MARGIN, SCALE_HEIGHT, get_span(ruler) + 1,
         get_rows_height(ruler) + 1);
    draw_scale(ruler, snapshot);
    draw_bars(ruler, snapshot);
    return gtk_snapshot_free_to_node(snapshot);
}

static void draw_playhead(GessoRuler *ruler, GtkSnapshot *snapshot)
{
    const GdkRGBA colour = get_colour(ruler, true, 1);
    const float x = place_time(ruler, ruler->time);
    const float half = floorf(PLAYHEAD_WIDTH / 2);
    fill(snapshot, colour, x - half, 1, PLAYHEAD_WIDTH, 6);
    for (int row = 1; row < (int)half; row++)
        fill(snapshot, colour, x - half + (float)row, 6 + (float)row, PLAYHEAD_WIDTH - 2 * (float)row, 1);
    fill(snapshot, colour, x, 1, 1, SCALE_HEIGHT + get_rows_height(ruler));
}

static void snapshot_ruler(GtkWidget *widget, GtkSnapshot *snapshot)
{
    GessoRuler *ruler = GESSO_RULER(widget);
    if (!ruler->face)
        ruler->face = draw_face(ruler);
    gtk_snapshot_append_node(snapshot, ruler->face);
    draw_playhead(ruler, snapshot);
}

/* The pointer and the keys */

static void seek(GessoRuler *ruler, double time)
{
    gesso_ruler_set_time(ruler, CLAMP(time, 0, ruler->length));
    g_signal_emit(ruler, sought_signal, 0, ruler->time);
}

/* To a bar's end or a mark that is near, or else to a tick. */
static double snap(GessoRuler *ruler, double time)
{
    const double tick = get_ticks(ruler).step;
    double snapped = round(time / tick) * tick;
    double reach = SNAP_REACH * ruler->length / get_span(ruler);
    for (guint i = 0; i < 2 * ruler->bars->len; i++) {
        const GessoBar *bar = &g_array_index(ruler->bars, GessoBar, i / 2);
        const double edge = i % 2 == 0 || bar->kind == GESSO_BAR_MOMENT ? bar->start : bar->end;
        if (fabs(edge - time) < reach)
            snapped = edge;
        reach = fmin(reach, fabs(edge - time));
    }
    return snapped;
}

static void on_drag_update(GtkGesture *gesture, double x, double y, GessoRuler *ruler)
{
    const GdkModifierType held = gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(gesture));
    const bool fine = held & GDK_SHIFT_MASK;
    if (!ruler->dragging)
        return;
    ruler->aim += (ruler->pressed + x - ruler->pointer) * (fine ? FINE : 1);
    ruler->pointer = ruler->pressed + x;
    const double time = (ruler->aim - MARGIN) * ruler->length / get_span(ruler);
    if (held & GDK_CONTROL_MASK)
        seek(ruler, snap(ruler, time));
    else
        seek(ruler, fine ? time : round(time / ruler->step) * ruler->step);
}

static void on_drag_begin(GtkGesture *gesture, double x, double y, GessoRuler *ruler)
{
    const bool fine = gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(gesture)) & GDK_SHIFT_MASK;
    gtk_widget_grab_focus(GTK_WIDGET(ruler));
    ruler->dragging = true;
    ruler->time_at_start = ruler->time;
    ruler->pressed = x;
    ruler->pointer = x;
    ruler->aim = fine ? MARGIN + get_span(ruler) * ruler->time / ruler->length : x;
    on_drag_update(gesture, 0, 0, ruler);
}

static void on_drag_end(GessoRuler *ruler)
{
    ruler->dragging = false;
}

static gboolean on_key_pressed(GessoRuler *ruler, guint key, guint code, GdkModifierType held)
{
    const int steps = held & GDK_SHIFT_MASK ? LONG_STEP : 1;
    if (key != GDK_KEY_Escape && held & (GDK_CONTROL_MASK | GDK_ALT_MASK))
        return GDK_EVENT_PROPAGATE;
    if (key == GDK_KEY_Escape && ruler->dragging) {
        ruler->dragging = false;
        seek(ruler, ruler->time_at_start);
    } else if (key == GDK_KEY_Left || key == GDK_KEY_KP_Left) {
        g_signal_emit(ruler, stepped_signal, 0, -steps);
    } else if (key == GDK_KEY_Right || key == GDK_KEY_KP_Right) {
        g_signal_emit(ruler, stepped_signal, 0, steps);
    } else if (key == GDK_KEY_Home || key == GDK_KEY_KP_Home) {
        seek(ruler, 0);
    } else if (key == GDK_KEY_End || key == GDK_KEY_KP_End) {
        seek(ruler, ruler->length);
    } else {
        return GDK_EVENT_PROPAGATE;
    }
    return GDK_EVENT_STOP;
}

static gboolean on_query_tooltip(GessoRuler *ruler, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
    const int count = (int)g_strv_length(ruler->rows);
    const float row = get_row_height(ruler);
    const int index =
        (int)floorf(((float)y - SCALE_HEIGHT - 1 - (get_rows_height(ruler) - row * (float)count) / 2) / row);
    const bool on_row = !by_keyboard && index >= 0 && index < count;
    gtk_tooltip_set_text(tooltip, on_row ? ruler->rows[index] : "Drag to scrub. Shift is fine, and Ctrl snaps");
    return !ruler->dragging;
}

/* The widget */

static void measure(GtkWidget *widget, GtkOrientation orientation, int across, int *minimum, int *natural,
                    int *minimum_baseline, int *natural_baseline)
{
    GessoRuler *ruler = GESSO_RULER(widget);
    *minimum = (int)(orientation == GTK_ORIENTATION_VERTICAL ? SCALE_HEIGHT + get_rows_height(ruler) + 1 : 4 * MARGIN);
    *natural = *minimum;
}

static void allocate(GtkWidget *widget, int width, int height, int baseline)
{
    redraw_face(GESSO_RULER(widget));
}

static void on_style_changed(GtkWidget *widget, GtkCssStyleChange *change)
{
    GTK_WIDGET_CLASS(gesso_ruler_parent_class)->css_changed(widget, change);
    redraw_face(GESSO_RULER(widget));
}

static void finalize(GObject *object)
{
    GessoRuler *ruler = GESSO_RULER(object);
    g_clear_pointer(&ruler->face, gsk_render_node_unref);
    g_array_unref(ruler->bars);
    g_strfreev(ruler->rows);
    G_OBJECT_CLASS(gesso_ruler_parent_class)->finalize(object);
}

static void gesso_ruler_class_init(GessoRulerClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    const GType type = G_TYPE_FROM_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = finalize;
    widget_class->measure = measure;
    widget_class->size_allocate = allocate;
    widget_class->snapshot = snapshot_ruler;
    widget_class->css_changed = on_style_changed;
    gtk_widget_class_set_css_name(widget_class, "ruler");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_SLIDER);
    sought_signal = g_signal_new("sought", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_DOUBLE);
    stepped_signal = g_signal_new("stepped", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_INT);
}

static void gesso_ruler_init(GessoRuler *ruler)
{
    GtkWidget *widget = GTK_WIDGET(ruler);
    ruler->length = 1;
    ruler->step = 1;
    ruler->bars = g_array_new(FALSE, FALSE, sizeof(GessoBar));
    ruler->rows = g_new0(char *, 1);
    gtk_widget_set_focusable(widget, TRUE);
    gtk_widget_set_has_tooltip(widget, TRUE);
    gesso_set_accessible_name(widget, "Playhead");
    g_signal_connect(ruler, "query-tooltip", G_CALLBACK(on_query_tooltip), NULL);

    GtkGesture *drag = gtk_gesture_drag_new();
    g_signal_connect(drag, "drag-begin", G_CALLBACK(on_drag_begin), ruler);
    g_signal_connect(drag, "drag-update", G_CALLBACK(on_drag_update), ruler);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_drag_end), ruler);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(drag));

    GtkEventController *keys = gtk_event_controller_key_new();
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key_pressed), ruler);
    gtk_widget_add_controller(widget, keys);
}

GtkWidget *gesso_ruler_new(void)
{
    return g_object_new(GESSO_TYPE_RULER, NULL);
}
