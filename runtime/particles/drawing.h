/* For what cannot be written one record a particle as the particles come: strips, lights and sorting. */
#pragma once

#include "runtime/particles/transform.h"

typedef struct GessoModule GessoModule;
typedef struct GessoDrawingWork GessoDrawingWork;

/* What a record does not say of its particle. */
typedef struct {
    uint32_t id, source; /* As in a span. `source` is 0 unless a module of the emitter `needs_source`. */
    float age, life;
} GessoParticleTag;

typedef struct {
    const GessoModule *module;
    /* Those that live now, as they look, in the world. They are in the order of the steps that they were born in;
     * within one step, in that of their spawning modules. NULL while sorting. */
    const GessoLongParticleRecord *particles;
    const GessoParticleTag *tags;
    size_t count;
    double time;
    uint64_t stream; /* The module's own. */
    float eye[3];
    GessoTransform system_to_world;
    GessoParticleBatch *batch; /* Its `count` says how many records are written. NULL unless the module `draws`. */
    GessoParticleFrame *frame; /* For lights. */
    GessoDrawingWork *work;
} GessoDrawing;

#define GESSO_MAX_RECORDS (2 * (size_t)GESSO_MAX_PARTICLES) /* In one frame. */

/* Room for all the batch's records, at its stride; call it once. It lowers `*count` if the frame would pass
 * GESSO_MAX_RECORDS, and sets the batch's count, which the module may lower further. */
void *gesso_drawing_reserve(GessoDrawing *drawing, size_t *count);

/* Memory that is kept from frame to frame, with no content. Each call takes back what the last gave. */
void *gesso_drawing_borrow(GessoDrawing *drawing, size_t bytes);

/* One of the module's properties for one of `particles`. */
void gesso_drawing_sample(const GessoDrawing *drawing, int property, size_t particle, float *numbers);

typedef enum { GESSO_SORT_NONE, GESSO_SORT_DEPTH, GESSO_SORT_OLDEST_ON_TOP, GESSO_SORT_NEWEST_ON_TOP } GessoSort;

/* Reorders the `records` of the drawing's batch, of sprites or meshes, which arrive oldest first. */
void gesso_drawing_sort(GessoDrawing *drawing, uint8_t *records, GessoSort sort);
