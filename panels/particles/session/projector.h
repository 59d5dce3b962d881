/* Simulates on a thread of its own, and hands the moments that are asked for to the main loop. No call waits. */
#pragma once

#include "panels/particles/session/reel.h"

typedef struct {
    GessoParticleSystem *system;
    GessoRehearsal rehearsal;
    double time;
    float eye[3];
    bool shown[GESSO_MAX_EMITTERS];
    guint ticket; /* Comes back in the moment. */
} GessoCue;

typedef struct {
    GessoParticleSystem *system;
    guint ticket;
    double time;
    bool is_on_the_way; /* To a time that takes long to reach; another moment follows. */
    GessoParticleFrame *frame;
    GessoEmitterCounts *counts; /* One for each emitter. */
    GessoDiagnostics *limits;   /* As gesso_simulation_report gives them. */
    double work, step_cost;     /* As the reel tells them. */
} GessoStill;

void gesso_still_free(GessoStill *moment);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoStill, gesso_still_free)

typedef struct GessoProjector GessoProjector;

/* Takes `moment`, and may free the projector. A moment that was not yet delivered is replaced by a newer one. */
typedef void (*GessoMomentFunc)(GessoStill *moment, gpointer data);

GessoProjector *gesso_projector_new(GessoMomentFunc deliver, gpointer data);
void gesso_projector_free(GessoProjector *projector); /* Nothing is delivered afterwards. */

/* Copies `cue` and refs its system. It replaces any cue that waits. The one in hand is finished first if that is
 * quick, so that a stream of cues gives a stream of moments. */
void gesso_projector_cue(GessoProjector *projector, const GessoCue *cue);

/* Drops all work, and the memory that only makes winding back quick. */
void gesso_projector_rest(GessoProjector *projector);
