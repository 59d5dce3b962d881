/* A small picture of a curve, or of a gradient. */
#pragma once

#include "resources/core/distribution.h"

#include <gtk/gtk.h>

/* A colour property shows as a gradient over a chequer; any other as lines in `colour`, fitted to `area`. */
void gesso_snapshot_distribution(GtkSnapshot *snapshot, const GessoProperty *property,
                                 const GessoDistribution *distribution, const graphene_rect_t *area,
                                 const GdkRGBA *colour);

/* One side of a curve of colours, from `times.min` at the left of `area` to `times.max`, over a chequer. */
void gesso_snapshot_gradient(GtkSnapshot *snapshot, const GessoProperty *property,
                             const GessoDistribution *distribution, GessoSide side, GessoRange times,
                             const graphene_rect_t *area);

/* How a colour shows on screen. One above 1 keeps its hue. */
GdkRGBA gesso_colour_numbers_to_rgba(const GessoProperty *property, const double *numbers);

/* Red, green and blue for the first three of several components, and `otherwise` for the rest. */
GdkRGBA gesso_component_get_colour(int component, int count, const GdkRGBA *otherwise);

/* A widget that shows a sketch. With a NULL `colour` its lines have the colour of text. All is copied. */
GtkWidget *gesso_sketch_new(int width, int height);
void gesso_sketch_show(GtkWidget *widget, const GessoProperty *property, const GessoDistribution *distribution,
                       const GdkRGBA *colour);
