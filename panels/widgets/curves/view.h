/* Which times and values a graph shows, and where. Lengths are in pixels, with y downward. Needs no window. */
#pragma once

#include "panels/widgets/curves/edits.h"

typedef enum { GESSO_FIT_ALL, GESSO_FIT_CURRENT, GESSO_FIT_SELECTION } GessoFit;

typedef struct {
    double left, top, width, height; /* What `times` and `values` fill. */
    GessoRange times, values;
    bool normalised; /* `values` are shares of each track's span. */
    bool snapping;
    bool moved; /* By the user, since it was last fitted. */
} GessoCurveView;

#define GESSO_CURVE_VIEW_INIT ((GessoCurveView){.width = 1, .height = 1, .times = {0, 1}, .values = {0, 1}})

double gesso_curve_view_get_x(const GessoCurveView *view, double time);
double gesso_curve_view_get_y(const GessoCurveView *view, const GessoTrack *track, double value);
double gesso_curve_view_get_time(const GessoCurveView *view, double x);
double gesso_curve_view_get_value(const GessoCurveView *view, const GessoTrack *track, double y);

void gesso_curve_view_pan(GessoCurveView *view, double right, double down);

/* Magnifies round a place, which stays where it is. */
void gesso_curve_view_zoom(GessoCurveView *view, double x, double y, double across, double up);

/* Also measures each track's span. With nothing selected, the selection is everything. */
void gesso_curve_view_fit(GessoCurveView *view, GessoTracks *tracks, GessoFit what);

/* Makes room for the current track where it has grown out of the view, unless the user has moved that. */
void gesso_curve_view_follow(GessoCurveView *view, GessoTracks *tracks);

GessoSteps gesso_curve_view_get_labels(const GessoCurveView *view, const GessoTrack *track); /* Between labels. */
GessoSteps gesso_curve_view_get_grid(const GessoCurveView *view, const GessoTrack *track);   /* Between lines. */
GessoSteps gesso_curve_view_get_grain(const GessoCurveView *view, const GessoTrack *track);  /* About a pixel. */
