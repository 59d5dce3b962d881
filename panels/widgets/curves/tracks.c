#include "panels/widgets/curves/tracks.h"

struct _GessoTracks {
    GObject parent;
    GPtrArray *list;
    GessoTrack *current;
    const char *label;  /* Of the open edit, or NULL. */
    GPtrArray *sheets;  /* Those on which that edit has begun a step, in order. */
    bool interrupted;   /* Something else changed a curve, or the list, since it began. */
    bool writing;       /* Sheets are changing at our word, so what they say is read afterwards. */
    bool schema_missed; /* One changed meanwhile. */
};

G_DEFINE_FINAL_TYPE(GessoTracks, gesso_tracks, G_TYPE_OBJECT)

static guint changed, list_changed;

guint gesso_tracks_count(GessoTracks *tracks)
{
    return tracks->list->len;
}

GessoTrack *gesso_tracks_get(GessoTracks *tracks, guint index)
{
    return index < tracks->list->len ? tracks->list->pdata[index] : NULL;
}

GessoTrack *gesso_tracks_get_current(GessoTracks *tracks)
{
    return tracks->current;
}

void gesso_tracks_set_current(GessoTracks *tracks, GessoTrack *track)
{
    tracks->current = track;
}

void gesso_tracks_notify(GessoTracks *tracks)
{
    g_signal_emit(tracks, changed, 0);
}

GessoTrack *gesso_tracks_find(GessoTracks *tracks, GessoSheet *sheet, const char *property)
{
    for (guint i = 0; i < tracks->list->len; i++) {
        GessoTrack *track = tracks->list->pdata[i];
        if (track->sheet == sheet && (!property || g_str_equal(track->property.name, property)))
            return track;
    }
    return NULL;
}

/* Following the sheets */

static bool read_values(GessoTracks *tracks, GessoSheet *sheet)
{
    bool any = false;
    for (guint i = 0; i < tracks->list->len; i++) {
        GessoTrack *track = tracks->list->pdata[i];
        if (!sheet || track->sheet == sheet)
            any |= gesso_track_read_value(track);
    }
    return any;
}

static void on_values_changed(GessoSheet *sheet, GessoTracks *tracks)
{
    if (tracks->writing || !read_values(tracks, sheet))
        return;
    tracks->interrupted = true;
    gesso_tracks_notify(tracks);
}

static void on_schema_changed(GessoTracks *tracks)
{
    tracks->schema_missed = tracks->writing;
    if (tracks->writing)
        return;
    tracks->interrupted = true;
    /* Whoever hears of a removal may remove other tracks. */
    for (guint i = tracks->list->len; i > 0; i--) {
        GessoTrack *track = gesso_tracks_get(tracks, i - 1);
        if (track && !gesso_track_read_schema(track))
            gesso_tracks_remove(tracks, track);
    }
    gesso_tracks_notify(tracks);
}

static guint find_free_tint(GessoTracks *tracks)
{
    gulong used = 0;
    for (guint i = 0; i < tracks->list->len; i++) {
        const GessoTrack *track = tracks->list->pdata[i];
        if (track->property.count == 1)
            used |= 1UL << track->tint % 32;
    }
    return (guint)g_bit_nth_lsf(~used, -1);
}

GessoTrack *gesso_tracks_add(GessoTracks *tracks, GessoSheet *sheet, const char *property, const char *title)
{
    gesso_tracks_end(tracks, true);
    GessoTrack *track = gesso_tracks_find(tracks, sheet, property);
    const bool is_new = !track;
    if (is_new) {
        track = gesso_track_new(sheet, property, NULL);
        if (!gesso_track_read_schema(track)) {
            gesso_track_free(track);
            return NULL;
        }
        if (!gesso_tracks_find(tracks, sheet, NULL)) {
            g_signal_connect_object(sheet, "values-changed", G_CALLBACK(on_values_changed), tracks, 0);
            g_signal_connect_object(sheet, "schema-changed", G_CALLBACK(on_schema_changed), tracks, G_CONNECT_SWAPPED);
        }
        track->tint = find_free_tint(tracks);
        g_ptr_array_add(tracks->list, track);
    }
    char *copy = g_strdup(title);
    g_free(track->title);
    track->title = copy;
    track->hidden = false;
    if (track != tracks->current)
        gesso_tracks_select_all(tracks, false);
    tracks->current = track;
    if (is_new)
        g_signal_emit(tracks, list_changed, 0);
    gesso_tracks_notify(tracks);
    return track;
}

void gesso_tracks_remove(GessoTracks *tracks, GessoTrack *track)
{
    guint index = 0;
    if (!g_ptr_array_find(tracks->list, track, &index))
        return;
    g_ptr_array_steal_index(tracks->list, index);
    tracks->interrupted = true;
    if (!gesso_tracks_find(tracks, track->sheet, NULL))
        g_signal_handlers_disconnect_by_data(track->sheet, tracks);
    if (tracks->current == track)
        tracks->current = gesso_tracks_get(tracks, MIN(index, tracks->list->len - 1));
    g_signal_emit(tracks, list_changed, 0);
    gesso_tracks_notify(tracks);
    gesso_track_free(track);
}

/* The selection */

bool gesso_tracks_next_point(GessoTracks *tracks, GessoPoint *point)
{
    guint index = 0;
    if (point->track && gesso_point_advance(point))
        return true;
    if (point->track && g_ptr_array_find(tracks->list, point->track, &index))
        index++;
    for (; index < tracks->list->len; index++) {
        *point = (GessoPoint){tracks->list->pdata[index], 0, -1};
        if (gesso_point_advance(point))
            return true;
    }
    *point = (GessoPoint){0};
    return false;
}

bool gesso_tracks_next_selected(GessoTracks *tracks, GessoPoint *point)
{
    while (gesso_tracks_next_point(tracks, point))
        if (gesso_point_is_selected(*point))
            return true;
    return false;
}

void gesso_tracks_select(GessoTracks *tracks, GessoPoint point, bool selected)
{
    GessoMarks *marks = &point.track->marks;
    marks->lines[point.key] &= ~(1U << point.line);
    if (!selected)
        return;
    marks->lines[point.key] |= 1U << point.line;
    marks->key = point.key;
    marks->line = point.line;
    tracks->current = point.track;
}

void gesso_tracks_select_all(GessoTracks *tracks, bool selected)
{
    for (guint i = 0; i < tracks->list->len; i++) {
        GessoTrack *track = tracks->list->pdata[i];
        memset(track->marks.lines, selected ? (int)gesso_track_get_lines(track) : 0,
               (size_t)gesso_track_count_keys(track));
    }
}

GessoPoint gesso_tracks_get_lead(GessoTracks *tracks)
{
    GessoTrack *current = tracks->current;
    GessoPoint lead = {0};
    if (current && current->curve) {
        const GessoPoint last = {current, current->marks.key, current->marks.line};
        if (gesso_point_is_selected(last))
            return last;
    }
    for (GessoPoint point = {0}; gesso_tracks_next_selected(tracks, &point);)
        if (!lead.track || (point.track == current && lead.track != current))
            lead = point;
    return lead;
}

/* Edits */

bool gesso_tracks_is_editing(GessoTracks *tracks)
{
    return tracks->label && !tracks->interrupted;
}

void gesso_tracks_begin(GessoTracks *tracks, const char *label)
{
    gesso_tracks_end(tracks, true);
    tracks->label = label;
    tracks->interrupted = false;
    for (guint i = 0; i < tracks->list->len; i++) {
        GessoTrack *track = tracks->list->pdata[i];
        track->curve_before = track->curve ? gesso_distribution_copy(track->curve) : NULL;
        track->marks_before = track->marks;
    }
}

void gesso_tracks_rewind(GessoTracks *tracks)
{
    for (guint i = 0; i < tracks->list->len; i++) {
        GessoTrack *track = tracks->list->pdata[i];
        if (!track->curve_before || tracks->interrupted)
            continue;
        g_clear_pointer(&track->curve, gesso_distribution_free);
        track->curve = gesso_distribution_copy(track->curve_before);
        track->marks = track->marks_before;
    }
}

/* A curve that is as it was keeps its text, however that is spelt. */
static void write_track(GessoTracks *tracks, GessoTrack *track)
{
    g_autofree char *text = gesso_distribution_format(track->curve);
    g_autoptr(GessoDistribution) held =
        track->text ? gesso_distribution_parse(&track->property, track->text, (GessoPlace){0}, NULL) : NULL;
    g_autofree char *held_text = held ? gesso_distribution_format(held) : NULL;
    if (g_strcmp0(text, held_text) == 0)
        return;
    g_free(track->text);
    track->text = g_strdup(text);
    g_autoptr(GessoSheet) sheet = g_object_ref(track->sheet);
    const char *property = track->property.name;
    if (!g_ptr_array_find(tracks->sheets, sheet, NULL)) {
        g_ptr_array_add(tracks->sheets, g_object_ref(sheet));
        gesso_sheet_begin(sheet, tracks->label);
    }
    gesso_sheet_set_value(sheet, property, text);
}

static void write_tracks(GessoTracks *tracks)
{
    for (guint i = 0; i < tracks->list->len; i++) {
        GessoTrack *track = tracks->list->pdata[i];
        if (track->curve)
            write_track(tracks, track);
    }
}

/* A sheet may have refused or changed what it was given. */
static void finish_writing(GessoTracks *tracks)
{
    tracks->writing = false;
    if (tracks->schema_missed)
        on_schema_changed(tracks);
    read_values(tracks, NULL);
    gesso_tracks_notify(tracks);
}

void gesso_tracks_write(GessoTracks *tracks)
{
    if (!tracks->label || tracks->writing)
        return;
    tracks->writing = true;
    write_tracks(tracks);
    finish_writing(tracks);
}

/* The steps of one document nest, so the last begun is the first ended. */
static void end_steps(GessoTracks *tracks, bool keep)
{
    tracks->label = NULL;
    while (tracks->sheets->len > 0) {
        g_autoptr(GessoSheet) sheet = g_ptr_array_steal_index(tracks->sheets, tracks->sheets->len - 1);
        gesso_sheet_end(sheet, keep);
    }
}

void gesso_tracks_end(GessoTracks *tracks, bool keep)
{
    if (!tracks->label || tracks->writing)
        return;
    /* Ending a step may close the editor. */
    g_object_ref(tracks);
    tracks->writing = true;
    if (keep)
        write_tracks(tracks);
    else
        gesso_tracks_rewind(tracks);
    end_steps(tracks, keep);
    for (guint i = 0; i < tracks->list->len; i++) {
        GessoTrack *track = tracks->list->pdata[i];
        g_clear_pointer(&track->curve_before, gesso_distribution_free);
        if (!keep)
            g_clear_pointer(&track->text, g_free);
    }
    finish_writing(tracks);
    g_object_unref(tracks);
}

const char *gesso_tracks_get_label(GessoTracks *tracks)
{
    return tracks->label;
}

void gesso_tracks_replace(GessoTracks *tracks, GessoDistribution *curve, const char *label)
{
    gesso_tracks_begin(tracks, label);
    gesso_track_set_curve(tracks->current, curve);
    gesso_tracks_end(tracks, true);
}

static void finalize(GObject *object)
{
    GessoTracks *tracks = GESSO_TRACKS(object);
    end_steps(tracks, true);
    g_ptr_array_unref(tracks->sheets);
    g_ptr_array_unref(tracks->list);
    G_OBJECT_CLASS(gesso_tracks_parent_class)->finalize(object);
}

static void gesso_tracks_class_init(GessoTracksClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    changed = g_signal_new("changed", GESSO_TYPE_TRACKS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    list_changed =
        g_signal_new("list-changed", GESSO_TYPE_TRACKS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void gesso_tracks_init(GessoTracks *tracks)
{
    tracks->list = g_ptr_array_new_with_free_func((GDestroyNotify)gesso_track_free);
    tracks->sheets = g_ptr_array_new();
}

GessoTracks *gesso_tracks_new(void)
{
    return g_object_new(GESSO_TYPE_TRACKS, NULL);
}
