/* Edits the curves of any number of tracks on one graph. A track is a property of a sheet whose value is a curve or a
 * curve of ranges. It shows no curve while the value has another form, and goes when its sheet loses its schema.
 *
 * Signals:
 *   tracks-changed ()  one was added or removed
 */
#pragma once

#include "panels/widgets/sheet.h"

#include <adwaita.h>

#define GESSO_TYPE_CURVE_EDITOR (gesso_curve_editor_get_type())
G_DECLARE_FINAL_TYPE(GessoCurveEditor, gesso_curve_editor, GESSO, CURVE_EDITOR, AdwBin)

GtkWidget *gesso_curve_editor_new(void);

/* Refs `sheet`, selects the track and fits the view to it. A track that is there already takes the new title. */
void gesso_curve_editor_add(GessoCurveEditor *editor, GessoSheet *sheet, const char *property, const char *title);
void gesso_curve_editor_remove(GessoCurveEditor *editor, GessoSheet *sheet, const char *property);
void gesso_curve_editor_set_title(GessoCurveEditor *editor, guint track, const char *title);

guint gesso_curve_editor_count_tracks(GessoCurveEditor *editor);
GessoSheet *gesso_curve_editor_get_track(GessoCurveEditor *editor, guint track, const char **property);

/* A line at the present moment, from 0 to 1, while that track is the selected one. A negative time hides it. */
void gesso_curve_editor_set_playhead(GessoCurveEditor *editor, guint track, double time);
