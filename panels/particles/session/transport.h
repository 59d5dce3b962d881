/* Where the playhead is, and where it goes next. It knows no clock: time that has passed is an argument. */
#pragma once

#include "runtime/particles/rehearsal.h"

#define GESSO_LATEST_TIME 3600.0 /* Seconds. */

typedef struct {
    bool playing, looping;
    double speed;  /* 1 is real time. */
    double length; /* Seconds; 0 follows the system. */
    GessoRehearsal rehearsal;
} GessoPlayback;

typedef struct {
    GessoPlayback playback;
    double time;
    double reach;           /* The latest time that the timeline must hold. */
    double step, round;     /* Seconds: of the system's step, and in which all of it is seen once. */
    bool is_endless;        /* The system is. */
    double work, step_cost; /* Seconds that simulating up to `time` takes, and that one step does. */
} GessoTransport;

void gesso_transport_init(GessoTransport *transport);
void gesso_transport_set_system(GessoTransport *transport, const GessoParticleSystem *system);
void gesso_transport_set_playback(GessoTransport *transport, const GessoPlayback *playback);

/* Starting again would empty an endless system, so while it loops its timeline doubles as the playhead passes the end.
 * After about a minute the playhead goes back to the end of the first round. */
double gesso_transport_get_length(const GessoTransport *transport);
double gesso_transport_get_round(const GessoTransport *transport); /* With one round of the motion path. */

void gesso_transport_seek(GessoTransport *transport, double time);
void gesso_transport_step(GessoTransport *transport, int steps); /* Pauses, on a whole step. */

/* Plays on for `seconds` of real time, or for less if simulating that would take long. */
void gesso_transport_advance(GessoTransport *transport, double seconds);
