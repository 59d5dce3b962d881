/* What a simulation holds. */
#pragma once

#include "runtime/particles/blocks.h"
#include "runtime/particles/system-private.h"

#define GESSO_MAX_SHARES 64

/* Memory that only grows. */
typedef struct {
    uint8_t *data; /* Aligned for wide types. */
    size_t room;
} GessoBuffer;

void *gesso_buffer_reserve(GessoBuffer *buffer, size_t bytes, size_t bytes_to_keep);
void gesso_buffer_clear(GessoBuffer *buffer);

typedef struct {
    GessoBuffer buffer; /* GessoRaisedEvent */
    size_t count;
    size_t limit;
    bool overflowed;
} GessoEventList;

GessoRaisedEvent *gesso_event_list_extend(GessoEventList *list, size_t count); /* NULL if that passes its limit. */

typedef struct {
    GessoBlocks blocks;
    uint64_t spawned;
    uint32_t next_id;

    double loop_start, duration;
    uint32_t loop;
    bool has_opened; /* The present loop. */
    bool has_ended;  /* The last loop. */

    GessoBuffer siblings; /* GessoSibling, if it is watched. */
    size_t sibling_count;

    bool met_limit, lost_events;
    double step_cost, draw_cost;
} GessoEmitterState;

/* Step n ends at n / step_rate seconds, and holds what happens after the end of the one before. Particles keep their
 * times as floats on a short clock, which is set back now and then so that it stays exact however long a run is. */
typedef struct {
    int64_t index;
    int64_t epoch;    /* The step that ends at 0 on the short clock. */
    double from, to;  /* On the system's clock. */
    float start, end; /* On the short clock. */
    float seconds;
    GessoPose pose_from, pose_to;
    GessoTransform world_from, world_to; /* The same. */
    float velocity[3];
} GessoStep;

typedef struct GessoKernels GessoKernels;

struct GessoSimulation {
    GessoParticleSystem *system;
    GessoSimulationOptions options;
    const GessoKernels *kernels;
    uint64_t seed;

    GessoParameterValue *parameters;
    float distance;
    bool is_stopped;
    GessoPose pose, goal; /* Now, and after the next advance. */
    bool has_teleported;  /* Since the last step. */
    uint32_t teleports;

    bool has_started;
    double time;
    GessoStep step; /* The last. The present is in it, */
    float share;    /* this far along. */

    GessoEmitterState *emitters;
    double *memories; /* One for each module. */
    size_t stored;    /* Particles, */
    size_t reserved;  /* and the bytes of all blocks. */

    GessoEventList raised;                   /* In this step. */
    GessoEventList shares[GESSO_MAX_SHARES]; /* Of the emitter that is stepping. */
    GessoBuffer kept_events;                 /* GessoSimulationEvent */
    size_t kept_event_count;
    uint64_t *event_totals;

    GessoParticleFrame frame;
    GessoBuffer records, staged_records, staged_tags, borrowed;
};

void gesso_simulation_start(GessoSimulation *simulation);                /* Once: warms up, and reaches time 0. */
void gesso_simulation_step(GessoSimulation *simulation, GessoPose pose); /* The next, at whose end it is at `pose`. */
void gesso_simulation_begin_loop(GessoSimulation *simulation, size_t emitter, double time);

/* The work on one emitter is split into shares, each a run of blocks. They do not depend on the number of threads. */
typedef struct {
    size_t first, end;
} GessoShare;

int gesso_blocks_count_shares(const GessoBlocks *blocks);
GessoShare gesso_blocks_get_share(const GessoBlocks *blocks, int share);
int gesso_simulation_choose_threads(const GessoSimulation *simulation, const GessoBlocks *blocks);

/* One emitter in the last step, as the kernels need it. */
typedef struct {
    const GessoSimulation *simulation;
    const GessoEmitter *emitter;
    const GessoEmitterState *state;
    float share; /* The moment, for what does not span the step. */
    float clock; /* The same on the short clock. */
    double time;
    float phase; /* Of the emitter's loop, then. */
    GessoTransform system_to_world;
} GessoMoment;

GessoMoment gesso_simulation_get_moment(const GessoSimulation *simulation, size_t emitter, float share);
GessoMoment gesso_simulation_get_present(const GessoSimulation *simulation, size_t emitter);

const GessoMoment *gesso_drawing_get_moment(const GessoDrawing *drawing);

/* What ribbons know the system by. A teleport changes it, and so breaks them. */
static inline uint32_t gesso_simulation_get_source(const GessoSimulation *simulation)
{
    return simulation->teleports * 0x9e3779b1U;
}

/* The same for one emitter. The particles of a local one come along, so its ribbon stays whole. */
static inline uint32_t gesso_moment_get_source(const GessoMoment *moment)
{
    return moment->emitter->is_local ? 0 : gesso_simulation_get_source(moment->simulation);
}

/* Runs an emitter's `line_up` functions, after the births from that id on. */
void gesso_simulation_line_up(const GessoSimulation *simulation, size_t emitter, uint32_t first_new_id);

/* Runs an emitter's spawning modules for the last step. */
void gesso_simulation_spawn(GessoSimulation *simulation, size_t emitter);

double gesso_simulation_read_timer(const GessoSimulation *simulation); /* 0 unless it is timed. */
void gesso_simulation_note_cost(const GessoSimulation *simulation, double *cost, double since);
