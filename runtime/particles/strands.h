/* What a module that joins particles may ask about them, beyond what a span or a record holds. */
#pragma once

#include "runtime/particles/drawing.h"

/* ---- In `line_up` */

/* Some particles that follow each other, as arrays. */
typedef struct {
    int count;
    const float *position[3];
    const uint32_t *id, *source;
    float *state[4]; /* The module's. */
} GessoParticleRun;

/* All of an emitter's particles, oldest first. */
typedef struct {
    const GessoModule *module;
    size_t run_count;
    uint32_t first_new_id, new_count; /* Of those born in this step. */
    const GessoSimulation *simulation;
    size_t emitter;
} GessoLineUp;

GessoParticleRun gesso_line_up_get_run(const GessoLineUp *line, size_t index);

/* ---- In `write` */

typedef struct {
    float position[3]; /* In the world, and not displaced. */
    float state[4];
} GessoParticleMemory;

GessoParticleMemory gesso_drawing_recall(const GessoDrawing *drawing, size_t particle);

/* Where that source of particles is now, in the world: the system, or a sibling's particle. False if it has died or
 * teleported since, or was an event. */
bool gesso_drawing_find_source(const GessoDrawing *drawing, uint32_t source, float position[3]);
