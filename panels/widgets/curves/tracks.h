/* The tracks of one editor, kept in step with their sheets, and their selection. Needs no window.
 *
 * Signals:
 *   list-changed ()  a track was added or removed; a removed one is freed after this
 *   changed ()       that, or a curve, a title, the selection or what shows
 */
#pragma once

#include "panels/widgets/curves/track.h"

#define GESSO_TYPE_TRACKS (gesso_tracks_get_type())
G_DECLARE_FINAL_TYPE(GessoTracks, gesso_tracks, GESSO, TRACKS, GObject)

GessoTracks *gesso_tracks_new(void);

/* Shows the track and makes it the current one. NULL if the sheet has no such property. */
GessoTrack *gesso_tracks_add(GessoTracks *tracks, GessoSheet *sheet, const char *property, const char *title);
void gesso_tracks_remove(GessoTracks *tracks, GessoTrack *track);
GessoTrack *gesso_tracks_find(GessoTracks *tracks, GessoSheet *sheet, const char *property); /* NULL: any. */
guint gesso_tracks_count(GessoTracks *tracks);
GessoTrack *gesso_tracks_get(GessoTracks *tracks, guint index); /* NULL past the last. */
GessoTrack *gesso_tracks_get_current(GessoTracks *tracks);      /* NULL only if there is none. */
void gesso_tracks_notify(GessoTracks *tracks);                  /* After changing a track's fields or the selection. */

/* None of these three emits a signal. Selecting a point makes it the lead, and its track the current one. */
void gesso_tracks_set_current(GessoTracks *tracks, GessoTrack *track);
void gesso_tracks_select(GessoTracks *tracks, GessoPoint point, bool selected);
void gesso_tracks_select_all(GessoTracks *tracks, bool selected);

/* The selected point that speaks for the rest; none only if nothing is selected. */
GessoPoint gesso_tracks_get_lead(GessoTracks *tracks);

/* Each steps on from a point that starts as {0}, and returns false after the last. */
bool gesso_tracks_next_point(GessoTracks *tracks, GessoPoint *point);
bool gesso_tracks_next_selected(GessoTracks *tracks, GessoPoint *point);

/* An edit is one undo step over all the sheets that it changes. Change the tracks' curves, then write them. Beginning
 * an edit first ends any that is open. `label` must outlive it. */
void gesso_tracks_begin(GessoTracks *tracks, const char *label);
void gesso_tracks_rewind(GessoTracks *tracks); /* Puts curves and selection as they were at the start. */
void gesso_tracks_write(GessoTracks *tracks);
void gesso_tracks_end(GessoTracks *tracks, bool keep);   /* Writes first. Does nothing if no edit is open. */
const char *gesso_tracks_get_label(GessoTracks *tracks); /* Of the open edit, or NULL. */

/* Gives the current track `curve`, which it takes, as an edit of its own. */
void gesso_tracks_replace(GessoTracks *tracks, GessoDistribution *curve, const char *label);

/* False too once something else has changed a curve or removed a track, after which the edit can only be ended. */
bool gesso_tracks_is_editing(GessoTracks *tracks);
