/* A ruler over the buttons and numbers that play something. It has no clock: it asks, and shows what it is told.
 * It adds the actions play, loop, rewind, step-back, step-on, set-time, set-speed and set-length. While it is mapped,
 * Space plays and pauses wherever in the window no control needs that key.
 *
 * Signals:
 *   changed (const GessoTimelineState *wanted)  a length of 0 asks for the subject's own
 *   sought (double time)
 *   stepped (int steps)
 */
#pragma once

#include "panels/widgets/timeline/ruler.h"

typedef struct {
    bool playing, looping;
    double speed;        /* 1 is real time. */
    double length, step; /* Seconds. */
    bool length_is_set;  /* By the user. */
} GessoTimelineState;

#define GESSO_TYPE_TIMELINE (gesso_timeline_get_type())
G_DECLARE_FINAL_TYPE(GessoTimeline, gesso_timeline, GESSO, TIMELINE, GtkBox)

GtkWidget *gesso_timeline_new(GActionMap *actions); /* Its widgets reach `actions` as "page". */
GessoRuler *gesso_timeline_get_ruler(GessoTimeline *timeline);
void gesso_timeline_add_control(GessoTimeline *timeline, GtkWidget *control); /* Before the time. */

/* Neither emits anything. */
void gesso_timeline_set_state(GessoTimeline *timeline, const GessoTimelineState *state);
void gesso_timeline_set_time(GessoTimeline *timeline, double time);
