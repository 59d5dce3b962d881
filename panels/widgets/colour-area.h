/* A gradient with a mark to drag: the square or one of the strips of a colour picker.
 *
 * Signals:
 *   moved (double across, double up)  the user put the mark there; each is from 0 to 1
 */
#pragma once

#include "panels/widgets/colour.h"

#include <gtk/gtk.h>

typedef enum { GESSO_AREA_SHADE, GESSO_AREA_HUE, GESSO_AREA_ALPHA } GessoAreaKind;

#define GESSO_TYPE_COLOUR_AREA (gesso_colour_area_get_type())
G_DECLARE_FINAL_TYPE(GessoColourArea, gesso_colour_area, GESSO, COLOUR_AREA, GtkWidget)

GtkWidget *gesso_colour_area_new(GessoAreaKind kind);
void gesso_colour_area_show(GessoColourArea *area, const GessoColour *colour, double alpha);

GdkRGBA gesso_colour_to_rgba(const GessoColour *colour, double alpha);
