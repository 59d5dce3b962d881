#include "panels/widgets/curves/pointer.h"

#include <math.h>

#define KEY_REACH 8
#define LINE_REACH 5
#define HANDLE_LENGTH 38
#define DRAG_THRESHOLD 3
#define ADDING (GDK_SHIFT_MASK | GDK_CONTROL_MASK)

GessoSpot gesso_point_locate(const GessoCurveView *view, GessoPoint point)
{
    return (GessoSpot){gesso_curve_view_get_x(view, gesso_point_get_time(point)),
                       gesso_curve_view_get_y(view, point.track, gesso_point_get_value(point))};
}

GessoSpot gesso_point_locate_handle(const GessoCurveView *view, GessoPoint point, GessoHandle handle)
{
    const GessoSpot key = gesso_point_locate(view, point);
    const double later = gesso_point_get_value(point) + gesso_point_get_slope(point, handle);
    const double right = gesso_curve_view_get_x(view, gesso_point_get_time(point) + 1) - key.x;
    const double down = gesso_curve_view_get_y(view, point.track, later) - key.y;
    const double scale = (handle == GESSO_HANDLE_IN ? -HANDLE_LENGTH : HANDLE_LENGTH) / hypot(right, down);
    return (GessoSpot){key.x + right * scale, key.y + down * scale};
}

static double get_distance(GessoSpot a, GessoSpot b)
{
    return hypot(a.x - b.x, a.y - b.y);
}

/* Finding */

/* Of things that lie on each other, the selected wins, then the current track's, then the one drawn last. */
static double get_handicap(const GessoPointer *pointer, GessoPoint point, bool selected)
{
    return (selected ? 0 : 1) + (point.track == gesso_tracks_get_current(pointer->tracks) ? 0 : 0.5);
}

static GessoHit find_key_or_handle(const GessoPointer *pointer, GessoSpot spot)
{
    GessoHit hit = {0};
    double best = INFINITY;
    for (GessoPoint point = {0}; gesso_tracks_next_point(pointer->tracks, &point);) {
        const bool selected = gesso_point_is_selected(point);
        const double handicap = get_handicap(pointer, point, selected);
        double distance = get_distance(spot, gesso_point_locate(pointer->view, point));
        if (distance <= KEY_REACH && distance + handicap <= best) {
            hit = (GessoHit){.grip = GESSO_GRIP_KEY, .point = point};
            best = distance + handicap;
        }
        for (GessoHandle handle = GESSO_HANDLE_IN; handle <= GESSO_HANDLE_OUT && selected; handle++) {
            if (!gesso_point_has_handle(point, handle))
                continue;
            distance = get_distance(spot, gesso_point_locate_handle(pointer->view, point, handle));
            if (distance <= KEY_REACH && distance + handicap <= best) {
                hit = (GessoHit){GESSO_GRIP_HANDLE, point, handle};
                best = distance + handicap;
            }
        }
    }
    return hit;
}

static double get_line_y(const GessoCurveView *view, GessoPoint line, double x)
{
    const double time = gesso_curve_view_get_time(view, x);
    return gesso_curve_view_get_y(view, line.track, gesso_track_evaluate(line.track, line.line, time));
}

/* From the stretch of the line that is within reach sideways, so that a steep one is as easy to hit. */
static double get_line_distance(const GessoCurveView *view, GessoPoint line, GessoSpot spot)
{
    const double left = get_line_y(view, line, spot.x - LINE_REACH);
    const double right = get_line_y(view, line, spot.x + LINE_REACH);
    const double upright = fabs(get_line_y(view, line, spot.x) - spot.y);
    return upright / hypot(1, (right - left) / (2 * LINE_REACH));
}

/* Among the lines of `only`, or of all tracks. */
static GessoPoint find_line(const GessoPointer *pointer, GessoSpot spot, const GessoTrack *only, double reach)
{
    GessoPoint nearest = {0};
    double best = INFINITY;
    for (GessoPoint point = {0}; gesso_tracks_next_point(pointer->tracks, &point);) {
        if (point.key > 0 || (only && point.track != only))
            continue;
        const double distance = get_line_distance(pointer->view, point, spot);
        const double handicap =
            get_handicap(pointer, point, point.track->marks.lines[point.track->marks.key] & 1U << point.line);
        if (distance <= reach && distance + handicap <= best) {
            nearest = point;
            best = distance + handicap;
        }
    }
    return nearest;
}

GessoHit gesso_pointer_find(const GessoPointer *pointer, GessoSpot spot)
{
    const GessoHit hit = find_key_or_handle(pointer, spot);
    const double time = gesso_curve_view_get_time(pointer->view, spot.x);
    if (hit.grip || time < 0 || time > 1)
        return hit;
    const GessoPoint line = find_line(pointer, spot, NULL, LINE_REACH);
    return (GessoHit){.grip = line.track ? GESSO_GRIP_LINE : GESSO_GRIP_NONE, .point = line};
}

/* Pressing */

static GessoSteps get_steps(const GessoCurveView *view, const GessoTrack *track, bool snapping)
{
    return snapping ? gesso_curve_view_get_grid(view, track) : gesso_curve_view_get_grain(view, track);
}

GessoPoint gesso_pointer_add_key(const GessoPointer *pointer, GessoSpot spot)
{
    const GessoCurveView *view = pointer->view;
    const GessoPoint under = find_line(pointer, spot, NULL, LINE_REACH);
    const GessoPoint line =
        under.track ? under : find_line(pointer, spot, gesso_tracks_get_current(pointer->tracks), INFINITY);
    if (!line.track)
        return line;
    const GessoSteps steps = get_steps(view, line.track, view->snapping);
    const double time = gesso_round_to_step(gesso_curve_view_get_time(view, spot.x), steps.time);
    const double value = gesso_round_to_step(gesso_curve_view_get_value(view, line.track, spot.y), steps.value);
    const GessoPoint point = gesso_keys_add(pointer->tracks, line.track, line.line, time);
    if (point.track && !under.track)
        gesso_point_set_value(point, value);
    return point;
}

static bool is_alone(GessoTracks *tracks, GessoPoint point)
{
    for (GessoPoint other = {0}; gesso_tracks_next_selected(tracks, &other);)
        if (!gesso_point_equal(other, point))
            return false;
    return gesso_point_is_selected(point);
}

static void hold_key(GessoPointer *pointer, GessoPoint point)
{
    pointer->held = (GessoHit){.grip = GESSO_GRIP_KEY, .point = point};
    pointer->origin = (GessoSteps){gesso_point_get_time(point), gesso_point_get_value(point)};
}

static void press_key(GessoPointer *pointer, GessoPoint point)
{
    pointer->was_selected = gesso_point_is_selected(point);
    if (!pointer->was_selected && !(pointer->modifiers & ADDING))
        gesso_tracks_select_all(pointer->tracks, false);
    gesso_tracks_select(pointer->tracks, point, true);
    hold_key(pointer, point);
    gesso_tracks_begin(pointer->tracks, "Move Keys");
}

/* The new key can be dragged at once, in the same undo step. */
static void press_to_add(GessoPointer *pointer)
{
    gesso_tracks_begin(pointer->tracks, "Add Key");
    const GessoPoint point = gesso_pointer_add_key(pointer, pointer->start);
    if (!point.track) {
        pointer->held = (GessoHit){0};
        gesso_tracks_end(pointer->tracks, false);
        return;
    }
    hold_key(pointer, point);
    pointer->adding = true;
    gesso_tracks_write(pointer->tracks);
}

static void start(GessoPointer *pointer, GessoSpot spot, GdkModifierType modifiers)
{
    gesso_pointer_release(pointer, true);
    gesso_tracks_end(pointer->tracks, true);
    *pointer = (GessoPointer){pointer->tracks, pointer->view, .start = spot, .at = spot, .modifiers = modifiers};
}

void gesso_pointer_press_to_pan(GessoPointer *pointer, GessoSpot spot)
{
    start(pointer, spot, 0);
    pointer->held.grip = GESSO_GRIP_VIEW;
}

void gesso_pointer_press(GessoPointer *pointer, GessoSpot spot, GdkModifierType modifiers, bool twice)
{
    start(pointer, spot, modifiers);
    pointer->held = gesso_pointer_find(pointer, spot);
    if (pointer->held.grip == GESSO_GRIP_HANDLE) {
        gesso_tracks_select(pointer->tracks, pointer->held.point, true);
        gesso_tracks_begin(pointer->tracks, "Turn Tangent");
    } else if (modifiers & GDK_ALT_MASK) {
        pointer->held = (GessoHit){.grip = GESSO_GRIP_VIEW};
    } else if (pointer->held.grip == GESSO_GRIP_KEY) {
        press_key(pointer, pointer->held.point);
    } else if (twice || modifiers & GDK_CONTROL_MASK) {
        press_to_add(pointer);
    } else {
        /* It changes no curve, but an edit can put the selection back. */
        pointer->held.grip = GESSO_GRIP_BOX;
        gesso_tracks_begin(pointer->tracks, "Select Keys");
    }
    gesso_tracks_notify(pointer->tracks);
}

/* Dragging */

/* The held key lands on a round place, and the others keep their distance from it as it looks in the view. */
static void drag_keys(GessoPointer *pointer, GdkModifierType modifiers)
{
    const GessoCurveView *view = pointer->view;
    const GessoTrack *held = pointer->held.point.track;
    const GessoSteps origin = pointer->origin;
    const GessoSpot by = {pointer->at.x - pointer->start.x, pointer->at.y - pointer->start.y};
    const bool locked = modifiers & GDK_SHIFT_MASK;
    const bool toggled = (modifiers & ~(pointer->adding ? pointer->modifiers : 0)) & GDK_CONTROL_MASK;
    const GessoSteps steps = get_steps(view, held, view->snapping != toggled);
    const double time = gesso_curve_view_get_time(view, gesso_curve_view_get_x(view, origin.time) + by.x);
    const double value =
        gesso_curve_view_get_value(view, held, gesso_curve_view_get_y(view, held, origin.value) + by.y);
    const double rise = gesso_track_limit(held, gesso_round_to_step(value, steps.value)) - origin.value;
    const bool sideways = fabs(by.x) >= fabs(by.y);
    for (guint i = 0; i < gesso_tracks_count(pointer->tracks) && by.y != 0 && !(locked && sideways); i++) {
        GessoTrack *track = gesso_tracks_get(pointer->tracks, i);
        const double share = (track->span.max - track->span.min) / (held->span.max - held->span.min);
        const double grain = gesso_curve_view_get_grain(view, track).value;
        gesso_keys_raise(track, view->normalised && track != held ? gesso_round_to_step(rise * share, grain) : rise);
    }
    if (by.x != 0 && !(locked && !sideways))
        gesso_keys_shift(pointer->tracks, gesso_round_to_step(time, steps.time) - origin.time);
}

static void drag_handle(GessoPointer *pointer, GdkModifierType modifiers)
{
    const GessoHit *held = &pointer->held;
    const GessoSpot key = gesso_point_locate(pointer->view, held->point);
    const double x = held->handle == GESSO_HANDLE_IN ? fmin(pointer->at.x, key.x - 1) : fmax(pointer->at.x, key.x + 1);
    const bool is_level = modifiers & GDK_SHIFT_MASK || fabs(pointer->at.y - key.y) < 1;
    const double run = gesso_curve_view_get_time(pointer->view, x) - gesso_point_get_time(held->point);
    const double rise = gesso_curve_view_get_value(pointer->view, held->point.track, pointer->at.y) -
                        gesso_point_get_value(held->point);
    const bool breaking = (modifiers | pointer->modifiers) & GDK_ALT_MASK;
    gesso_point_set_slope(held->point, held->handle, is_level ? 0 : rise / run, breaking);
}

static bool is_between(double value, double a, double b)
{
    return value >= fmin(a, b) && value <= fmax(a, b);
}

static void drag_box(GessoPointer *pointer)
{
    GessoTrack *current = gesso_tracks_get_current(pointer->tracks);
    if (!(pointer->modifiers & ADDING))
        gesso_tracks_select_all(pointer->tracks, false);
    for (GessoPoint point = {0}; gesso_tracks_next_point(pointer->tracks, &point);) {
        const GessoSpot spot = gesso_point_locate(pointer->view, point);
        if (is_between(spot.x, pointer->start.x, pointer->at.x) && is_between(spot.y, pointer->start.y, pointer->at.y))
            gesso_tracks_select(pointer->tracks, point, true);
    }
    gesso_tracks_set_current(pointer->tracks, current);
}

void gesso_pointer_move(GessoPointer *pointer, GessoSpot spot, GdkModifierType modifiers)
{
    pointer->dragging |= get_distance(spot, pointer->start) >= DRAG_THRESHOLD;
    if (!pointer->held.grip || !pointer->dragging)
        return;
    const GessoSpot last = pointer->at;
    pointer->at = spot;
    if (pointer->held.grip == GESSO_GRIP_VIEW) {
        gesso_curve_view_pan(pointer->view, spot.x - last.x, spot.y - last.y);
        return;
    }
    if (!gesso_tracks_is_editing(pointer->tracks))
        return;
    gesso_tracks_rewind(pointer->tracks);
    if (pointer->adding)
        gesso_pointer_add_key(pointer, pointer->start);
    if (pointer->held.grip == GESSO_GRIP_KEY)
        drag_keys(pointer, modifiers);
    else if (pointer->held.grip == GESSO_GRIP_HANDLE)
        drag_handle(pointer, modifiers);
    else
        drag_box(pointer);
    gesso_tracks_write(pointer->tracks);
}

/* Releasing */

/* Of the points that lie on `point`, the one drawn before it; after the first comes the last. */
static GessoPoint find_beneath(const GessoPointer *pointer, GessoPoint point)
{
    const GessoSpot spot = gesso_point_locate(pointer->view, point);
    GessoPoint beneath = {0};
    for (GessoPoint other = {0}; gesso_tracks_next_point(pointer->tracks, &other);) {
        if (gesso_point_equal(other, point) && beneath.track)
            break;
        if (get_distance(spot, gesso_point_locate(pointer->view, other)) < DRAG_THRESHOLD)
            beneath = other;
    }
    return beneath;
}

static void click_selected_key(const GessoPointer *pointer, GessoPoint point)
{
    if (pointer->modifiers & ADDING) {
        gesso_tracks_select(pointer->tracks, point, false);
        return;
    }
    const GessoPoint chosen = is_alone(pointer->tracks, point) ? find_beneath(pointer, point) : point;
    gesso_tracks_select_all(pointer->tracks, false);
    gesso_tracks_select(pointer->tracks, chosen, true);
}

static void click(const GessoPointer *pointer, GessoHit held)
{
    if (held.grip == GESSO_GRIP_KEY && pointer->was_selected)
        click_selected_key(pointer, held.point);
    if (held.grip == GESSO_GRIP_BOX && !(pointer->modifiers & ADDING))
        gesso_tracks_select_all(pointer->tracks, false);
    if (held.grip == GESSO_GRIP_BOX && held.point.track)
        gesso_tracks_set_current(pointer->tracks, held.point.track);
}

void gesso_pointer_release(GessoPointer *pointer, bool keep)
{
    const GessoHit held = pointer->held;
    pointer->held = (GessoHit){0};
    if (!held.grip)
        return;
    if (keep && !pointer->dragging && gesso_tracks_is_editing(pointer->tracks))
        click(pointer, held);
    const GessoPoint lead = gesso_tracks_get_lead(pointer->tracks);
    if (held.grip == GESSO_GRIP_BOX && pointer->dragging && lead.track)
        gesso_tracks_set_current(pointer->tracks, lead.track);
    gesso_tracks_end(pointer->tracks, keep);
}
