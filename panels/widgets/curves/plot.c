#include "panels/widgets/curves/plot.h"

#include "panels/widgets/curves/sketch.h"

#include <math.h>

#define SAMPLE_PIXELS 3
#define FARTHEST 2e6 /* Cairo's coordinates wrap round soon after. */
#define KEY_RADIUS 3.5
#define LABEL_GAP 5
#define MOST_TICKS 500

GdkRGBA gesso_track_get_colour(const GessoTrack *track)
{
    /* None is the red, green or blue of an axis, and each reads on a dark ground and on a light one. */
    static const GdkRGBA tints[] = {
        {0.93F, 0.56F, 0.13F, 1}, {0.11F, 0.68F, 0.68F, 1}, {0.68F, 0.47F, 0.93F, 1}, {0.91F, 0.42F, 0.68F, 1},
        {0.69F, 0.66F, 0.14F, 1}, {0.47F, 0.60F, 0.72F, 1}, {0.72F, 0.52F, 0.38F, 1},
    };
    return track->property.count == 1 ? tints[track->tint % G_N_ELEMENTS(tints)] : (GdkRGBA){0};
}

static GdkRGBA get_line_colour(const GessoPlot *plot, const GessoTrack *track, int line)
{
    if (track->property.count == 1)
        return gesso_track_get_colour(track);
    GdkRGBA grey = plot->ink;
    grey.alpha = 0.75F;
    return gesso_component_get_colour(GESSO_LINE_COMPONENT(line), track->property.count, &grey);
}

static void use_colour(cairo_t *cairo, GdkRGBA colour, double opacity)
{
    cairo_set_source_rgba(cairo, colour.red, colour.green, colour.blue, colour.alpha * opacity);
}

static double get_right(const GessoPlot *plot)
{
    return plot->area.origin.x + plot->area.size.width;
}

static double get_bottom(const GessoPlot *plot)
{
    return plot->area.origin.y + plot->area.size.height;
}

/* The grid and the axes */

/* The multiples of a step that lie in a range. */
typedef struct {
    double first, step;
    int count;
} Ticks;

static Ticks find_ticks(double from, double to, double step)
{
    const double first = ceil(from / step - 1e-6);
    return (Ticks){first, step, (int)CLAMP(floor(to / step + 1e-6) - first + 1, 0, MOST_TICKS)};
}

static double get_tick(Ticks ticks, int index)
{
    return gesso_round_to_digits((ticks.first + index) * ticks.step, 12);
}

static Ticks find_time_ticks(const GessoPlot *plot, double step)
{
    return find_ticks(fmax(gesso_curve_view_get_time(plot->view, plot->area.origin.x), 0),
                      fmin(gesso_curve_view_get_time(plot->view, get_right(plot)), 1), step);
}

static Ticks find_value_ticks(const GessoPlot *plot, const GessoTrack *track, double step)
{
    return find_ticks(gesso_curve_view_get_value(plot->view, track, get_bottom(plot)),
                      gesso_curve_view_get_value(plot->view, track, plot->area.origin.y), step);
}

static void draw_level(const GessoPlot *plot, cairo_t *cairo, double y)
{
    cairo_rectangle(cairo, plot->area.origin.x, floor(CLAMP(y, -1, plot->height)), plot->area.size.width, 1);
    cairo_fill(cairo);
}

static void draw_grid(const GessoPlot *plot, cairo_t *cairo, const GessoTrack *track, GessoSteps steps, double opacity)
{
    const Ticks times = find_time_ticks(plot, steps.time);
    const Ticks values = find_value_ticks(plot, track, steps.value);
    use_colour(cairo, plot->ink, opacity);
    for (int i = 0; i < times.count; i++) {
        cairo_rectangle(cairo, floor(gesso_curve_view_get_x(plot->view, get_tick(times, i))), 0, 1, plot->height);
        cairo_fill(cairo);
    }
    for (int i = 0; i < values.count; i++)
        draw_level(plot, cairo, gesso_curve_view_get_y(plot->view, track, get_tick(values, i)));
}

/* Where no key of the current track can go. */
static void shade_outside(const GessoPlot *plot, cairo_t *cairo, const GessoTrack *track)
{
    const GessoRange limits =
        gesso_range_is_set(track->property.limits) ? track->property.limits : (GessoRange){-INFINITY, INFINITY};
    const double left = floor(CLAMP(gesso_curve_view_get_x(plot->view, 0), 0, plot->width));
    const double right = floor(CLAMP(gesso_curve_view_get_x(plot->view, 1), 0, plot->width)) + 1;
    const double top = floor(CLAMP(gesso_curve_view_get_y(plot->view, track, limits.max), 0, plot->height));
    const double bottom = floor(CLAMP(gesso_curve_view_get_y(plot->view, track, limits.min), -1, plot->height)) + 1;
    cairo_rectangle(cairo, 0, 0, plot->width, plot->height);
    cairo_rectangle(cairo, right, top, left - right, bottom - top);
    cairo_set_source_rgba(cairo, 0, 0, 0, plot->paper.red < 0.5F ? 0.2 : 0.035);
    cairo_fill(cairo);
}

static graphene_size_t set_text(const GessoPlot *plot, const char *text)
{
    int width = 0;
    int height = 0;
    pango_layout_set_text(plot->layout, text, -1);
    pango_layout_get_pixel_size(plot->layout, &width, &height);
    return GRAPHENE_SIZE_INIT(width, height);
}

static graphene_size_t set_number(const GessoPlot *plot, double number)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return set_text(plot, g_ascii_formatd(text, sizeof text, "%.7g", number));
}

static void show_text(const GessoPlot *plot, cairo_t *cairo, double x, double y)
{
    cairo_move_to(cairo, round(x), round(y));
    pango_cairo_show_layout(cairo, plot->layout);
    cairo_new_path(cairo);
}

static void label_times(const GessoPlot *plot, cairo_t *cairo, const GessoTrack *track, double step)
{
    const graphene_size_t title = set_text(plot, track->property.over_life ? "Particle life" : "Emitter duration");
    const double middle = plot->view->left + plot->view->width / 2;
    const double y = plot->height - title.height - 1;
    use_colour(cairo, plot->ink, 0.85);
    show_text(plot, cairo, middle - title.width / 2, y);
    use_colour(cairo, plot->ink, 0.6);
    const Ticks ticks = find_time_ticks(plot, step);
    for (int i = 0; i < ticks.count; i++) {
        const double x = gesso_curve_view_get_x(plot->view, get_tick(ticks, i));
        const graphene_size_t size = set_number(plot, get_tick(ticks, i));
        if (fabs(x - middle) > (title.width + size.width) / 2 + LABEL_GAP)
            show_text(plot, cairo, fmin(x - size.width / 2, plot->width - size.width), y);
    }
}

/* In a normalised view the numbers are those of the current track alone, so they take its colour. */
static void label_values(const GessoPlot *plot, cairo_t *cairo, const GessoTrack *track, double step)
{
    const bool tinted = plot->view->normalised && track->property.count == 1;
    const Ticks ticks = find_value_ticks(plot, track, step);
    use_colour(cairo, tinted ? gesso_track_get_colour(track) : plot->ink, tinted ? 1 : 0.6);
    for (int i = 0; i < ticks.count; i++) {
        const double y = gesso_curve_view_get_y(plot->view, track, get_tick(ticks, i));
        const graphene_size_t size = set_number(plot, get_tick(ticks, i));
        show_text(plot, cairo, fmax(plot->area.origin.x - LABEL_GAP - size.width, 1), fmax(y - size.height / 2, -1));
    }
    if (track->property.unit) {
        const graphene_size_t size = set_text(plot, track->property.unit);
        use_colour(cairo, plot->ink, 0.85);
        show_text(plot, cairo, LABEL_GAP, plot->height - size.height - 1);
    }
}

/* Lines */

static void add_spot(GArray *spots, const GessoPlot *plot, const GessoTrack *track, double time, double value)
{
    const double y = gesso_curve_view_get_y(plot->view, track, value);
    const GessoSpot spot = {gesso_curve_view_get_x(plot->view, time) + 0.5, CLAMP(y, -FARTHEST, FARTHEST) + 0.5};
    g_array_append_val(spots, spot);
}

/* Only where it is in view, which may be a small part of it. */
static void add_bend(GArray *spots, const GessoPlot *plot, const GessoTrack *track, int line, const GessoKey *from)
{
    const double left = fmax(gesso_curve_view_get_x(plot->view, from[0].time) + 1, 0);
    const double right = fmin(gesso_curve_view_get_x(plot->view, from[1].time), plot->width + SAMPLE_PIXELS);
    for (int i = 0; left + i * SAMPLE_PIXELS < right; i++) {
        const double time = gesso_curve_view_get_time(plot->view, left + i * SAMPLE_PIXELS);
        add_spot(spots, plot, track, time, gesso_track_evaluate(track, line, time));
    }
}

static GArray *trace_line(const GessoPlot *plot, const GessoTrack *track, int line)
{
    GArray *spots = g_array_new(FALSE, FALSE, sizeof(GessoSpot));
    const int last = gesso_track_count_keys(track) - 1;
    add_spot(spots, plot, track, 0, gesso_ends_get(&gesso_track_get_key(track, 0)->value, line));
    for (int i = 0; i <= last; i++) {
        const GessoKey *key = gesso_track_get_key(track, i);
        const double value = gesso_ends_get(&key->value, line);
        add_spot(spots, plot, track, key->time, value);
        if (i == last || key->kind == GESSO_KEY_CONSTANT)
            add_spot(spots, plot, track, i == last ? 1 : key[1].time, value);
        else if (key[0].kind == GESSO_KEY_CUBIC || key[1].kind == GESSO_KEY_CUBIC)
            add_bend(spots, plot, track, line, key);
    }
    return spots;
}

static void follow(cairo_t *cairo, const GArray *spots, bool backward)
{
    for (guint i = 0; i < spots->len; i++) {
        const GessoSpot spot = g_array_index(spots, GessoSpot, backward ? spots->len - 1 - i : i);
        cairo_line_to(cairo, spot.x, spot.y);
    }
}

static void draw_component(const GessoPlot *plot, cairo_t *cairo, const GessoTrack *track, int component)
{
    const bool current = track == gesso_tracks_get_current(plot->tracks);
    const GdkRGBA colour = get_line_colour(plot, track, GESSO_LINE(GESSO_SIDE_LOW, component));
    g_autoptr(GArray) low = trace_line(plot, track, GESSO_LINE(GESSO_SIDE_LOW, component));
    if (gesso_form_is_ranged(track->curve->form)) {
        g_autoptr(GArray) high = trace_line(plot, track, GESSO_LINE(GESSO_SIDE_HIGH, component));
        follow(cairo, low, false);
        follow(cairo, high, true);
        use_colour(cairo, colour, current ? 0.2 : 0.08);
        cairo_fill(cairo);
        follow(cairo, high, false);
        cairo_new_sub_path(cairo);
    }
    follow(cairo, low, false);
    use_colour(cairo, colour, current ? 1 : 0.5);
    cairo_set_line_width(cairo, current ? 2 : 1.25);
    cairo_stroke(cairo);
}

/* Keys */

/* A diamond is linear, a square constant and a disc cubic. */
static void trace_key(cairo_t *cairo, GessoSpot at, GessoKeyKind kind, double radius)
{
    const double x = floor(at.x) + 0.5;
    const double y = floor(at.y) + 0.5;
    if (kind == GESSO_KEY_CUBIC) {
        cairo_arc(cairo, x, y, radius, 0, 2 * G_PI);
    } else if (kind == GESSO_KEY_CONSTANT) {
        cairo_rectangle(cairo, x - radius + 0.5, y - radius + 0.5, 2 * radius - 1, 2 * radius - 1);
    } else {
        cairo_move_to(cairo, x - radius - 1, y);
        cairo_line_to(cairo, x, y - radius - 1);
        cairo_line_to(cairo, x + radius + 1, y);
        cairo_line_to(cairo, x, y + radius + 1);
        cairo_close_path(cairo);
    }
}

static bool is_near_view(const GessoPlot *plot, GessoSpot spot)
{
    return fabs(spot.x) < 2 * plot->width && fabs(spot.y) < 2 * plot->height;
}

/* The handles of automatic slopes are hollow. */
static void draw_handle(const GessoPlot *plot, cairo_t *cairo, GessoPoint point, GessoHandle handle)
{
    const GessoSpot key = gesso_point_locate(plot->view, point);
    const GessoSpot end = gesso_point_locate_handle(plot->view, point, handle);
    cairo_set_line_width(cairo, 1);
    cairo_move_to(cairo, floor(key.x) + 0.5, floor(key.y) + 0.5);
    cairo_line_to(cairo, floor(end.x) + 0.5, floor(end.y) + 0.5);
    use_colour(cairo, plot->ink, 0.65);
    cairo_stroke(cairo);
    trace_key(cairo, end, GESSO_KEY_CUBIC, KEY_RADIUS - 0.5);
    use_colour(cairo, gesso_track_get_key(point.track, point.key)->has_slopes ? plot->ink : plot->paper, 1);
    cairo_fill_preserve(cairo);
    use_colour(cairo, plot->ink, 1);
    cairo_stroke(cairo);
}

static void draw_key(const GessoPlot *plot, cairo_t *cairo, GessoPoint point)
{
    const GessoSpot spot = gesso_point_locate(plot->view, point);
    if (!is_near_view(plot, spot))
        return;
    const bool selected = gesso_point_is_selected(point);
    const bool current = point.track == gesso_tracks_get_current(plot->tracks);
    const GdkRGBA colour = get_line_colour(plot, point.track, point.line);
    for (GessoHandle handle = GESSO_HANDLE_IN; handle <= GESSO_HANDLE_OUT && selected; handle++)
        if (gesso_point_has_handle(point, handle))
            draw_handle(plot, cairo, point, handle);
    const double radius = KEY_RADIUS + (selected ? 1 : current ? 0 : -1);
    trace_key(cairo, spot, gesso_track_get_key(point.track, point.key)->kind, radius);
    use_colour(cairo, selected ? colour : plot->paper, 1);
    cairo_fill_preserve(cairo);
    use_colour(cairo, selected ? plot->ink : colour, selected || current ? 1 : 0.7);
    cairo_set_line_width(cairo, selected || current ? 1.75 : 1.25);
    cairo_stroke(cairo);
}

static void draw_track(const GessoPlot *plot, cairo_t *cairo, GessoTrack *track)
{
    for (int component = 0; component < GESSO_MAX_COMPONENTS; component++)
        if (gesso_track_get_lines(track) & 1U << GESSO_LINE(GESSO_SIDE_LOW, component))
            draw_component(plot, cairo, track, component);
    for (GessoPoint point = {track, 0, -1}; gesso_point_advance(&point);)
        if (!gesso_point_is_selected(point))
            draw_key(plot, cairo, point);
}

void gesso_plot_draw(const GessoPlot *plot, cairo_t *cairo)
{
    GessoTrack *current = gesso_tracks_get_current(plot->tracks);
    if (!current)
        return;
    const GessoSteps labels = gesso_curve_view_get_labels(plot->view, current);
    label_times(plot, cairo, current, labels.time);
    cairo_save(cairo);
    cairo_rectangle(cairo, plot->area.origin.x, plot->area.origin.y, plot->area.size.width, plot->area.size.height);
    cairo_clip(cairo);
    use_colour(cairo, plot->paper, 1);
    cairo_paint(cairo);
    shade_outside(plot, cairo, current);
    draw_grid(plot, cairo, current, gesso_curve_view_get_grid(plot->view, current), plot->view->snapping ? 0.07 : 0.03);
    draw_grid(plot, cairo, current, labels, 0.055);
    use_colour(cairo, plot->ink, 0.16);
    draw_level(plot, cairo, gesso_curve_view_get_y(plot->view, current, 0));

    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    for (guint i = 0; i < gesso_tracks_count(plot->tracks); i++)
        if (gesso_tracks_get(plot->tracks, i) != current)
            draw_track(plot, cairo, gesso_tracks_get(plot->tracks, i));
    draw_track(plot, cairo, current);
    for (GessoPoint point = {0}; gesso_tracks_next_selected(plot->tracks, &point);)
        draw_key(plot, cairo, point);
    cairo_restore(cairo);
    label_values(plot, cairo, current, labels.value);
}
