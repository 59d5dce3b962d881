#include "panels/widgets/curves/view.h"

#include <math.h>

#define LABEL_WIDTH 56
#define LABEL_HEIGHT 22
#define GRAIN_PIXELS 3
#define SHORTEST_TIME 0.002
#define LONGEST_TIME 2.0
#define LEAST_VALUES 1e-4 /* As a share of their size, where that is above 1: a float has no finer steps to show. */
#define MOST_VALUES 1e39

static double get_length(GessoRange range)
{
    return range.max - range.min;
}

static double get_share(GessoRange range, double value)
{
    return (value - range.min) / get_length(range);
}

static double get_at(GessoRange range, double share)
{
    return range.min + share * get_length(range);
}

static GessoRange get_span(const GessoCurveView *view, const GessoTrack *track)
{
    return view->normalised && track ? track->span : (GessoRange){0, 1};
}

double gesso_curve_view_get_x(const GessoCurveView *view, double time)
{
    return view->left + get_share(view->times, time) * view->width;
}

double gesso_curve_view_get_y(const GessoCurveView *view, const GessoTrack *track, double value)
{
    return view->top + (1 - get_share(view->values, get_share(get_span(view, track), value))) * view->height;
}

double gesso_curve_view_get_time(const GessoCurveView *view, double x)
{
    return get_at(view->times, (x - view->left) / view->width);
}

double gesso_curve_view_get_value(const GessoCurveView *view, const GessoTrack *track, double y)
{
    return get_at(get_span(view, track), get_at(view->values, 1 - (y - view->top) / view->height));
}

static GessoRange shift(GessoRange range, double by)
{
    return (GessoRange){range.min + by, range.max + by};
}

/* The middle of the view stays between the start and the end, so the curves cannot be lost sideways. */
static void settle(GessoCurveView *view)
{
    const double middle = get_at(view->times, 0.5);
    view->times = shift(view->times, CLAMP(middle, 0, 1) - middle);
    view->moved = true;
}

void gesso_curve_view_pan(GessoCurveView *view, double right, double down)
{
    view->times = shift(view->times, -right / view->width * get_length(view->times));
    view->values = shift(view->values, down / view->height * get_length(view->values));
    settle(view);
}

static GessoRange magnify(GessoRange range, double share, double factor, double shortest, double longest)
{
    const double length = factor == 1 ? get_length(range) : CLAMP(get_length(range) / factor, shortest, longest);
    const double fixed = get_at(range, share);
    return (GessoRange){fixed - share * length, fixed + (1 - share) * length};
}

static double find_least_length(GessoRange values)
{
    return LEAST_VALUES * fmax(fabs(get_at(values, 0.5)), 1);
}

void gesso_curve_view_zoom(GessoCurveView *view, double x, double y, double across, double up)
{
    view->times = magnify(view->times, (x - view->left) / view->width, across, SHORTEST_TIME, LONGEST_TIME);
    view->values =
        magnify(view->values, 1 - (y - view->top) / view->height, up, find_least_length(view->values), MOST_VALUES);
    settle(view);
}

/* Fitting */

static const GessoRange nothing = {INFINITY, -INFINITY};

static GessoRange unite(GessoRange a, GessoRange b)
{
    return (GessoRange){fmin(a.min, b.min), fmax(a.max, b.max)};
}

/* Zero is shown too if it is near, or if the curve is level. */
static GessoRange give_height(GessoRange values)
{
    const bool is_near_zero = fmin(fabs(values.min), fabs(values.max)) <= get_length(values);
    if (values.min <= values.max && (is_near_zero || get_length(values) < find_least_length(values)))
        values = unite(values, (GessoRange){0, 0});
    return get_length(values) >= find_least_length(values) ? values : (GessoRange){0, 1};
}

static GessoRange measure_in_view(const GessoCurveView *view, const GessoTrack *track, GessoRange values)
{
    const GessoRange span = get_span(view, track);
    return (GessoRange){get_share(span, values.min), get_share(span, values.max)};
}

/* One point is put in the middle, at the present magnification. */
static GessoRange frame(GessoRange wanted, GessoRange present, double shortest)
{
    return get_length(wanted) >= shortest ? wanted : shift(present, wanted.min - get_at(present, 0.5));
}

static void fit_selection(GessoCurveView *view, GessoTracks *tracks)
{
    GessoRange times = nothing;
    GessoRange values = nothing;
    for (GessoPoint point = {0}; gesso_tracks_next_selected(tracks, &point);) {
        const double time = gesso_point_get_time(point);
        const double value = gesso_point_get_value(point);
        times = unite(times, (GessoRange){time, time});
        values = unite(values, measure_in_view(view, point.track, (GessoRange){value, value}));
    }
    view->times = frame(times, view->times, SHORTEST_TIME);
    view->values = frame(values, view->values, find_least_length(values));
    view->moved = true;
}

void gesso_curve_view_fit(GessoCurveView *view, GessoTracks *tracks, GessoFit what)
{
    if (what == GESSO_FIT_SELECTION && gesso_tracks_get_lead(tracks).track) {
        fit_selection(view, tracks);
        return;
    }
    GessoRange values = nothing;
    for (guint i = 0; i < gesso_tracks_count(tracks); i++) {
        GessoTrack *track = gesso_tracks_get(tracks, i);
        const GessoRange own = gesso_track_measure(track);
        track->span = give_height(own);
        if (what != GESSO_FIT_CURRENT || track == gesso_tracks_get_current(tracks))
            values = unite(values, own);
    }
    view->times = (GessoRange){0, 1};
    view->values = view->normalised ? (GessoRange){0, 1} : give_height(values);
    view->moved = false;
}

void gesso_curve_view_follow(GessoCurveView *view, GessoTracks *tracks)
{
    if (view->moved)
        return;
    for (guint i = 0; i < gesso_tracks_count(tracks); i++) {
        GessoTrack *track = gesso_tracks_get(tracks, i);
        if (view->normalised)
            track->span = unite(track->span, gesso_track_measure(track));
        else if (track == gesso_tracks_get_current(tracks))
            view->values = unite(view->values, gesso_track_measure(track));
    }
}

/* Steps */

static double find_power_below(double value)
{
    return pow(10, floor(log10(value) + 1e-9));
}

/* One, two or five times a power of ten. */
static double find_round_step(double least)
{
    const double power = find_power_below(least);
    const double times = least / power - 1e-9;
    return power * (times <= 1 ? 1 : times <= 2 ? 2 : times <= 5 ? 5 : 10);
}

static double divide_step(double step)
{
    return lround(step / find_power_below(step)) == 5 ? step / 5 : step / 2;
}

static GessoSteps get_pixel(const GessoCurveView *view, const GessoTrack *track)
{
    return (GessoSteps){get_length(view->times) / view->width,
                        get_length(view->values) * get_length(get_span(view, track)) / view->height};
}

GessoSteps gesso_curve_view_get_labels(const GessoCurveView *view, const GessoTrack *track)
{
    const GessoSteps pixel = get_pixel(view, track);
    return (GessoSteps){find_round_step(pixel.time * LABEL_WIDTH), find_round_step(pixel.value * LABEL_HEIGHT)};
}

GessoSteps gesso_curve_view_get_grid(const GessoCurveView *view, const GessoTrack *track)
{
    const GessoSteps labels = gesso_curve_view_get_labels(view, track);
    return (GessoSteps){divide_step(labels.time), divide_step(labels.value)};
}

GessoSteps gesso_curve_view_get_grain(const GessoCurveView *view, const GessoTrack *track)
{
    const GessoSteps pixel = get_pixel(view, track);
    return (GessoSteps){find_power_below(pixel.time * GRAIN_PIXELS), find_power_below(pixel.value * GRAIN_PIXELS)};
}
