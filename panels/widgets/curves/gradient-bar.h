/* The bar of a gradient editor, or its two bars, with the stops. A stop is a point of the one track in `tracks`.
 *
 * Signals:
 *   stop-opened ()  the user wants to choose the selected stop's colour
 */
#pragma once

#include "panels/widgets/curves/tracks.h"

#include <gtk/gtk.h>

#define GESSO_TYPE_GRADIENT_BAR (gesso_gradient_bar_get_type())
G_DECLARE_FINAL_TYPE(GessoGradientBar, gesso_gradient_bar, GESSO, GRADIENT_BAR, GtkWidget)

GtkWidget *gesso_gradient_bar_new(GessoTracks *tracks, const char *name);
void gesso_gradient_bar_select_at(GessoGradientBar *bar, double x, double y); /* The stop there, if any. */

double *gesso_stop_get_colour(GessoPoint stop); /* Its numbers, in the curve. */
