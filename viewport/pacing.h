/* What a scene costs to draw, and so at what resolution and in how many parts to draw it. Times are in seconds. */
#pragma once

#include <stdbool.h>

typedef struct {
    double fixed;     /* Of any draw, however few its pixels. */
    double per_pixel; /* Smoothed. */
    double latest;    /* Per pixel, as last measured. */
    int step;         /* How far the resolution is lowered while changes keep coming. */
    double lasting;   /* Per pixel while playing, smoothed until a hiccup hardly shows. */
    double peaks[2];  /* Of that, in this stretch of time and in the one before. */
    double stretch_end;
    int playing_step;
} GessoPacing; /* All zero: nothing is known, and a draw counts as free. */

/* A draw that takes this long is no hiccup. The viewport says so, and it is not antialiased. */
#define GESSO_STALL_SECONDS 2.0

/* For a new subject, which is taken to cost what the one before did, but at most `per_pixel`; or exactly that if
 * `is_known`. */
void gesso_pacing_restart(GessoPacing *pacing, double fixed, double per_pixel, bool is_known);

/* One slow measurement among fast ones is ignored, unless it is a stall. */
void gesso_pacing_measure(GessoPacing *pacing, double pixels, int draws, double seconds);
double gesso_pacing_expect(const GessoPacing *pacing, double pixels);

/* The factor, at most 1, for the sides of the first picture after a change. While `moving` it holds 30 frames a
 * second and changes seldom; otherwise it is below 1 only if a full picture would keep the user waiting. */
double gesso_pacing_choose_scale(GessoPacing *pacing, double pixels, bool moving);

/* The same for a frame of an animation, at the time `now`. The dearest moment of the last seconds sets it, so that an
 * effect that flares and fades is equally sharp throughout; and it gives up frames sooner than half the resolution. */
double gesso_pacing_choose_playing_scale(GessoPacing *pacing, double pixels, double now);

/* How many rows to draw at a time, so that new work never waits long. */
int gesso_pacing_choose_rows(const GessoPacing *pacing, int width, int height);
