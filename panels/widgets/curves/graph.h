/* The graph of a curve editor: it draws the tracks, and takes the pointer and the arrow keys. */
#pragma once

#include "panels/widgets/curves/pointer.h"

#include <gtk/gtk.h>

#define GESSO_TYPE_CURVE_GRAPH (gesso_curve_graph_get_type())
G_DECLARE_FINAL_TYPE(GessoCurveGraph, gesso_curve_graph, GESSO, CURVE_GRAPH, GtkWidget)

GessoCurveGraph *gesso_curve_graph_new(GessoTracks *tracks);

/* Its view is laid out for the present size. After changing that, refresh the graph. */
GessoPointer *gesso_curve_graph_get_pointer(GessoCurveGraph *graph);
void gesso_curve_graph_refresh(GessoCurveGraph *graph);

void gesso_curve_graph_show_playhead(GessoCurveGraph *graph); /* The current track's. Draws no curve again. */

/* Shows what lies under a place; NULL when the pointer has left. */
void gesso_curve_graph_hover(GessoCurveGraph *graph, const GessoSpot *spot);
const GessoSpot *gesso_curve_graph_get_hover(GessoCurveGraph *graph);
const graphene_rect_t *gesso_curve_graph_get_area(GessoCurveGraph *graph); /* Inside the axes. */

void gesso_curve_graph_add_input(GessoCurveGraph *graph); /* Called once, by its constructor. */
