/* Draws a diagram. Everything has a dark halo or plate, so that it reads on any picture. */
#pragma once

#include "viewport/overlay/diagram.h"

#include <gtk/gtk.h>

/* `lit` stands out, and a handle that is lit tells its value in place of the labels. If `alone`, the other handles are
 * left out. */
void gesso_ink_diagram(GtkWidget *widget, GtkSnapshot *snapshot, const GessoDiagram *diagram, const GessoLens *lens,
                       const GessoPick *lit, bool alone);

/* Small text with figures of one width, and the plate to put behind it. */
PangoLayout *gesso_ink_new_layout(GtkWidget *widget, const char *text);
void gesso_ink_text(GtkSnapshot *snapshot, PangoLayout *layout, graphene_point_t corner, GdkRGBA colour);
void gesso_ink_plate(GtkSnapshot *snapshot, const graphene_rect_t *area);
