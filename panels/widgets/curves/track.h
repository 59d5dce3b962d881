/* One property of a sheet as a curve, with the points of it that are selected. Needs no window. */
#pragma once

#include "panels/widgets/sheet.h"
#include "resources/core/distribution.h"

/* A line is one component of one side. A curve without ranges has only the lines of its low side. */
#define GESSO_MAX_LINES (GESSO_SIDE_COUNT * GESSO_MAX_COMPONENTS)
#define GESSO_LINE(side, component) ((component)*GESSO_SIDE_COUNT + (side))
#define GESSO_LINE_SIDE(line) ((line) % GESSO_SIDE_COUNT)
#define GESSO_LINE_COMPONENT(line) ((line) / GESSO_SIDE_COUNT)

typedef struct {
    guint8 lines[GESSO_MAX_KEYS]; /* For each key, a bit for each line on which it is selected. */
    int key, line;                /* The point that the keyboard goes on from. */
} GessoMarks;

typedef struct {
    GessoSheet *sheet;
    GessoProperty property; /* Its name and unit are interned, and it has no other strings. */
    char *title;
    char *text;               /* What the sheet last held. */
    GessoDistribution *curve; /* NULL while the value is no curve. */
    GessoMarks marks;
    GessoDistribution *curve_before; /* During an edit, as it was at the start. */
    GessoMarks marks_before;
    guint tint; /* Which colour it is drawn in. */
    bool hidden;
    guint hidden_components; /* A bit for each. */
    GessoRange span;         /* The values that a normalised view shows as 0 and 1. */
    double playhead;         /* Negative for none. */
} GessoTrack;

/* Where a key meets a line. */
typedef struct {
    GessoTrack *track; /* NULL for none. */
    int key, line;
} GessoPoint;

GessoTrack *gesso_track_new(GessoSheet *sheet, const char *property, const char *title);
void gesso_track_free(GessoTrack *track);
bool gesso_track_read_schema(GessoTrack *track); /* False if the sheet no longer has the property. */
bool gesso_track_read_value(GessoTrack *track);  /* Whether it changed. The selection stays with its keys. */

/* Takes `curve`, which may be NULL. The selection stays with the keys that it still has. */
void gesso_track_set_curve(GessoTrack *track, GessoDistribution *curve);

int gesso_track_count_keys(const GessoTrack *track); /* 0 while it has no curve. */
GessoKey *gesso_track_get_key(const GessoTrack *track, int key);
guint gesso_track_get_lines(const GessoTrack *track); /* A bit for each line that shows. */
bool gesso_track_is_colour(const GessoTrack *track);
const char *gesso_track_name_component(const GessoTrack *track, int component); /* "X", "R"; "" for one number. */
double gesso_track_limit(const GessoTrack *track, double value);                /* The nearest that it can hold. */

/* What the curve comes to on a line, within the property's limits. */
double gesso_track_evaluate(const GessoTrack *track, int line, double time);

/* Of the lines that show, with the swings between keys. `min` is above `max` if none does. */
GessoRange gesso_track_measure(const GessoTrack *track);

void gesso_track_sort(GessoTrack *track);               /* After times have changed. */
int gesso_track_insert(GessoTrack *track, double time); /* On the curve. Its index, or -1 if there are too many. */
void gesso_track_remove(GessoTrack *track, int key);

double gesso_ends_get(const GessoEnds *ends, int line);
void gesso_track_set_end(const GessoTrack *track, GessoEnds *ends, int line, double value); /* Both, if no range. */

/* Steps through the points that show, starting from {.track = track, .line = -1}. False after the last. */
bool gesso_point_advance(GessoPoint *point);
bool gesso_point_equal(GessoPoint a, GessoPoint b);
bool gesso_point_is_selected(GessoPoint point);
double gesso_point_get_time(GessoPoint point);
double gesso_point_get_value(GessoPoint point);
void gesso_point_set_value(GessoPoint point, double value); /* Within the limits. */
char *gesso_point_describe(GessoPoint point);               /* For assistive technology. */

/* The nearest multiple of `step`, without the dust that binary fractions leave. */
double gesso_round_to_step(double value, double step);
double gesso_round_to_digits(double value, int digits);
