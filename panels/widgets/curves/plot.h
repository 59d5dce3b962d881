/* Draws a graph of curves: its grid, axes, lines and keys. */
#pragma once

#include "panels/widgets/curves/pointer.h"

#include <gtk/gtk.h>

typedef struct {
    GessoTracks *tracks;
    const GessoCurveView *view;
    graphene_rect_t area; /* Inside the axes. */
    float width, height;  /* With them. */
    GdkRGBA ink, paper;
    PangoLayout *layout;
} GessoPlot;

void gesso_plot_draw(const GessoPlot *plot, cairo_t *cairo);

GdkRGBA gesso_track_get_colour(const GessoTrack *track); /* Clear for a track of several components. */
