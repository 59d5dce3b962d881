/* Controls and ways of reading input that the curve editor and the gradient editor share. */
#pragma once

#include "panels/widgets/curves/edits.h"
#include "panels/widgets/curves/shapes.h"

#include <gtk/gtk.h>

/* Has `apply` make each change of `control`, which has the signals of a number field, in an edit. In a drag, which is
 * one undo step, it starts each time from the curves as they were before. */
typedef void (*GessoApplyControl)(GtkWidget *control, GessoTracks *tracks, bool dragging);
void gesso_curve_control_connect(GtkWidget *control, GessoTracks *tracks, const char *label, GessoApplyControl apply);
GtkWidget *gesso_time_field_new(GessoTracks *tracks, const char *name, const char *label); /* Moves the selection. */

/* A button that offers each of `presets` as `make` fits it to the current track. */
typedef GessoDistribution *(*GessoMakeShape)(const GessoTrack *track, const GessoPreset *preset);
GtkWidget *gesso_presets_button_new(GessoTracks *tracks, const GessoPreset *presets, GessoMakeShape make);

/* Where to point a button's popover. As the button's own child it would keep the button lit. */
GdkRectangle gesso_locate_in_parent(GtkWidget *button);

typedef struct {
    int right, up; /* Each is -1, 0 or 1. */
} GessoArrow;

GessoArrow gesso_read_arrow(guint key);

/* Whether the press that `gesture` is handling completes a double click. Call once for each press. */
bool gesso_is_second_click(GtkGesture *gesture, double x, double y);
