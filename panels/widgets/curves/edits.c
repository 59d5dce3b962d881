#include "panels/widgets/curves/edits.h"

#include <math.h>

#define FINEST_TIME 1e-6
#define SLOPE_DIGITS 3
#define VALUE_DIGITS 6
#define LEAST_GAP 0.004
#define NUDGE_LABEL "Nudge Keys"

static bool is_selected(const GessoTrack *track, int key)
{
    return track->marks.lines[key] & gesso_track_get_lines(track);
}

static void limit_shift(const GessoTrack *track, double *by)
{
    for (int key = 0; key < gesso_track_count_keys(track); key++) {
        const double time = gesso_track_get_key(track, key)->time;
        if (is_selected(track, key))
            *by = CLAMP(*by, -time, 1 - time);
    }
}

static void shift(GessoTrack *track, double by)
{
    for (int key = 0; key < gesso_track_count_keys(track) && by != 0; key++) {
        double *time = &gesso_track_get_key(track, key)->time;
        if (is_selected(track, key))
            *time = gesso_round_to_step(CLAMP(*time + by, 0, 1), FINEST_TIME);
    }
    gesso_track_sort(track);
}

void gesso_keys_shift(GessoTracks *tracks, double by)
{
    for (guint i = 0; i < gesso_tracks_count(tracks); i++)
        limit_shift(gesso_tracks_get(tracks, i), &by);
    for (guint i = 0; i < gesso_tracks_count(tracks); i++)
        shift(gesso_tracks_get(tracks, i), by);
}

static int find_anchor(const GessoTrack *track)
{
    if (is_selected(track, track->marks.key))
        return track->marks.key;
    for (int key = 0; key < gesso_track_count_keys(track); key++)
        if (is_selected(track, key))
            return key;
    return -1;
}

void gesso_keys_set_time(GessoTracks *tracks, double time)
{
    for (guint i = 0; i < gesso_tracks_count(tracks); i++) {
        GessoTrack *track = gesso_tracks_get(tracks, i);
        const int anchor = find_anchor(track);
        if (anchor < 0)
            continue;
        double by = time - gesso_track_get_key(track, anchor)->time;
        limit_shift(track, &by);
        shift(track, by);
    }
}

/* The sum is rounded to the digits that its larger part has, which clears what a float adds to a decimal. */
static double add_tidily(double a, double b)
{
    return gesso_round_to_step(a + b, pow(10, floor(log10(fmax(fabs(a), fabs(b)))) + 1 - VALUE_DIGITS));
}

void gesso_keys_raise(GessoTrack *track, double by)
{
    for (GessoPoint point = {track, 0, -1}; by != 0 && gesso_point_advance(&point);)
        if (gesso_point_is_selected(point))
            gesso_point_set_value(point, add_tidily(gesso_point_get_value(point), by));
}

void gesso_keys_set_value(GessoTracks *tracks, double value)
{
    for (GessoPoint point = {0}; gesso_tracks_next_selected(tracks, &point);)
        gesso_point_set_value(point, value);
}

void gesso_keys_set_kind(GessoTracks *tracks, GessoKeyKind kind)
{
    for (GessoPoint point = {0}; gesso_tracks_next_selected(tracks, &point);) {
        GessoKey *key = gesso_track_get_key(point.track, point.key);
        key->has_slopes &= key->kind == kind;
        key->kind = kind;
    }
}

void gesso_keys_start_nudging(GessoTracks *tracks)
{
    if (g_strcmp0(gesso_tracks_get_label(tracks), NUDGE_LABEL) != 0)
        gesso_tracks_begin(tracks, NUDGE_LABEL);
}

void gesso_keys_stop_nudging(GessoTracks *tracks, bool keep)
{
    if (g_strcmp0(gesso_tracks_get_label(tracks), NUDGE_LABEL) == 0)
        gesso_tracks_end(tracks, keep);
}

/* Tangents */

bool gesso_point_has_handle(GessoPoint point, GessoHandle handle)
{
    const GessoKey *key = gesso_track_get_key(point.track, point.key);
    const int other = point.key + (handle == GESSO_HANDLE_IN ? -1 : 1);
    if (key->kind != GESSO_KEY_CUBIC || other < 0 || other >= gesso_track_count_keys(point.track))
        return false;
    const GessoKey *neighbour = gesso_track_get_key(point.track, other);
    return neighbour->time != key->time && (handle == GESSO_HANDLE_OUT || neighbour->kind != GESSO_KEY_CONSTANT);
}

double gesso_point_get_slope(GessoPoint point, GessoHandle handle)
{
    GessoEnds slopes[2];
    gesso_distribution_get_slopes(point.track->curve, (guint)point.key, &slopes[GESSO_HANDLE_IN],
                                  &slopes[GESSO_HANDLE_OUT]);
    return gesso_ends_get(&slopes[handle], point.line);
}

static void store_slope(GessoPoint point, GessoEnds *slopes, double slope)
{
    const double held = CLAMP(slope, -1e30, 1e30);
    gesso_track_set_end(point.track, slopes, point.line, gesso_round_to_digits(held, SLOPE_DIGITS));
}

/* Writes down the slopes that the key has, so that one can change alone. */
static GessoKey *fix_slopes(GessoPoint point)
{
    GessoKey *key = gesso_track_get_key(point.track, point.key);
    if (key->kind == GESSO_KEY_CUBIC && key->has_slopes)
        return key;
    key->kind = GESSO_KEY_CUBIC;
    GessoEnds in;
    GessoEnds out;
    gesso_distribution_get_slopes(point.track->curve, (guint)point.key, &in, &out);
    for (point.line = 0; point.line < GESSO_LINE(0, point.track->curve->count); point.line++) {
        store_slope(point, &key->in, gesso_ends_get(&in, point.line));
        store_slope(point, &key->out, gesso_ends_get(&out, point.line));
    }
    key->has_slopes = true;
    return key;
}

void gesso_point_set_slope(GessoPoint point, GessoHandle handle, double slope, bool breaking)
{
    GessoKey *key = fix_slopes(point);
    const bool joined = !breaking && gesso_ends_get(&key->in, point.line) == gesso_ends_get(&key->out, point.line);
    if (joined || handle == GESSO_HANDLE_IN)
        store_slope(point, &key->in, slope);
    if (joined || handle == GESSO_HANDLE_OUT)
        store_slope(point, &key->out, slope);
}

void gesso_keys_set_tangents(GessoTracks *tracks, GessoTangents tangents)
{
    for (GessoPoint point = {0}; gesso_tracks_next_selected(tracks, &point);) {
        GessoKey *key = fix_slopes(point);
        const double mean = (gesso_ends_get(&key->in, point.line) + gesso_ends_get(&key->out, point.line)) / 2;
        store_slope(point, &key->in, tangents == GESSO_TANGENTS_JOINED ? mean : 0);
        store_slope(point, &key->out, tangents == GESSO_TANGENTS_JOINED ? mean : 0);
        key->has_slopes = tangents != GESSO_TANGENTS_AUTOMATIC;
    }
}

/* Adding and deleting */

bool gesso_keys_delete(GessoTracks *tracks)
{
    bool any = false;
    for (guint i = 0; i < gesso_tracks_count(tracks); i++) {
        GessoTrack *track = gesso_tracks_get(tracks, i);
        for (int key = gesso_track_count_keys(track) - 1; key >= 0 && gesso_track_count_keys(track) > 1; key--)
            if (is_selected(track, key)) {
                gesso_track_remove(track, key);
                any = true;
            }
    }
    return any;
}

static void select_only(GessoTracks *tracks, GessoPoint point)
{
    gesso_tracks_select_all(tracks, false);
    gesso_tracks_select(tracks, point, true);
}

GessoPoint gesso_keys_add(GessoTracks *tracks, GessoTrack *track, int line, double time)
{
    const GessoPoint point = {track, gesso_track_insert(track, CLAMP(time, 0, 1)), line};
    if (point.key < 0)
        return (GessoPoint){0};
    select_only(tracks, point);
    return point;
}

/* The stretch that ends at `key`, which may be one past the last. */
static GessoRange get_stretch(const GessoTrack *track, int key)
{
    return (GessoRange){key > 0 ? gesso_track_get_key(track, key - 1)->time : 0,
                        key < gesso_track_count_keys(track) ? gesso_track_get_key(track, key)->time : 1};
}

double gesso_keys_find_gap(const GessoTrack *track)
{
    GessoRange gap = get_stretch(track, track->marks.key + 1);
    if (gap.max - gap.min < LEAST_GAP)
        gap = get_stretch(track, track->marks.key);
    const bool has_room = gap.max - gap.min >= LEAST_GAP;
    for (int key = 0; key <= gesso_track_count_keys(track) && !has_room; key++) {
        const GessoRange stretch = get_stretch(track, key);
        if (stretch.max - stretch.min > gap.max - gap.min)
            gap = stretch;
    }
    return gesso_round_to_step((gap.min + gap.max) / 2, 0.001);
}

/* Walking */

/* Where the keyboard last was in the current track, or else the first point that shows. */
static GessoPoint find_start(GessoTracks *tracks)
{
    GessoTrack *track = gesso_tracks_get_current(tracks);
    const guint lines = track ? gesso_track_get_lines(track) : 0;
    GessoPoint point = {0};
    if (!lines) {
        gesso_tracks_next_point(tracks, &point);
        return point;
    }
    const int line = track->marks.line;
    return (GessoPoint){track, track->marks.key, lines & 1U << line ? line : g_bit_nth_lsf(lines, -1)};
}

void gesso_keys_walk(GessoTracks *tracks, int distance, bool extending)
{
    const GessoPoint lead = gesso_tracks_get_lead(tracks);
    GessoPoint point = lead.track ? lead : find_start(tracks);
    if (!point.track)
        return;
    const int from = point.key;
    const int to = lead.track || abs(distance) > 1 ? from + distance : from;
    const int end = CLAMP(to, 0, gesso_track_count_keys(point.track) - 1);
    for (; extending && point.key != end; point.key += end > from ? 1 : -1)
        gesso_tracks_select(tracks, point, true);
    point.key = end;
    if (!extending)
        gesso_tracks_select_all(tracks, false);
    gesso_tracks_select(tracks, point, true);
}

static int find_nearest_key(const GessoTrack *track, double time)
{
    int nearest = 0;
    for (int key = 1; key < gesso_track_count_keys(track); key++)
        if (fabs(gesso_track_get_key(track, key)->time - time) < fabs(gesso_track_get_key(track, nearest)->time - time))
            nearest = key;
    return nearest;
}

void gesso_keys_walk_lines(GessoTracks *tracks, int direction)
{
    const GessoPoint lead = gesso_tracks_get_lead(tracks);
    if (!lead.track) {
        gesso_keys_walk(tracks, 0, false);
        return;
    }
    int place = lead.line;
    for (guint i = 0; gesso_tracks_get(tracks, i) != lead.track; i++)
        place += GESSO_MAX_LINES;
    const int places = (int)gesso_tracks_count(tracks) * GESSO_MAX_LINES;
    for (place += direction; place >= 0 && place < places; place += direction) {
        GessoTrack *track = gesso_tracks_get(tracks, (guint)(place / GESSO_MAX_LINES));
        const int line = place % GESSO_MAX_LINES;
        if (gesso_track_get_lines(track) & 1U << line) {
            const int key = track == lead.track ? lead.key : find_nearest_key(track, gesso_point_get_time(lead));
            select_only(tracks, (GessoPoint){track, key, line});
            return;
        }
    }
}
