/* What can be done to the selected keys. Each changes the tracks' curves, so belongs in an edit. Needs no window. */
#pragma once

#include "panels/widgets/curves/tracks.h"

typedef struct {
    double time, value;
} GessoSteps;

typedef enum {
    GESSO_TANGENTS_AUTOMATIC,
    GESSO_TANGENTS_FLAT,
    GESSO_TANGENTS_JOINED,
} GessoTangents;

typedef enum { GESSO_HANDLE_IN, GESSO_HANDLE_OUT } GessoHandle;

/* Moves the selected keys together, as far as the first or the last has room to go. They may pass others. */
void gesso_keys_shift(GessoTracks *tracks, double by);

/* Moves each track's selected keys, so that its lead, or else its first, is at `time`. */
void gesso_keys_set_time(GessoTracks *tracks, double time);

void gesso_keys_raise(GessoTrack *track, double by); /* Its selected points. */
void gesso_keys_set_value(GessoTracks *tracks, double value);
void gesso_keys_set_kind(GessoTracks *tracks, GessoKeyKind kind);
void gesso_keys_set_tangents(GessoTracks *tracks, GessoTangents tangents); /* The keys become cubic. */

/* A curve keeps one key. False if none could go. */
bool gesso_keys_delete(GessoTracks *tracks);

/* Adds a key on the curve, and selects it alone, on `line`. Its track is NULL if the curve is full. */
GessoPoint gesso_keys_add(GessoTracks *tracks, GessoTrack *track, int line, double time);
double gesso_keys_find_gap(const GessoTrack *track); /* A time for a new key, next to the lead if there is room. */

bool gesso_point_has_handle(GessoPoint point, GessoHandle handle);
double gesso_point_get_slope(GessoPoint point, GessoHandle handle);

/* The other handle turns too, if the two are in line and not `breaking`. */
void gesso_point_set_slope(GessoPoint point, GessoHandle handle, double slope, bool breaking);

/* The moves that an arrow key makes while it is held are one edit. Each does nothing if there is no need. */
void gesso_keys_start_nudging(GessoTracks *tracks);
void gesso_keys_stop_nudging(GessoTracks *tracks, bool keep);

/* The rest only change the selection. `direction` is 1 or -1. */

/* To a neighbouring key, or with a larger `distance` to one further off. */
void gesso_keys_walk(GessoTracks *tracks, int distance, bool extending);
void gesso_keys_walk_lines(GessoTracks *tracks, int direction); /* Through the lines of each track in turn. */
