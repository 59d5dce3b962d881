/* The loops over particles. Everything in this folder is compiled twice, like the modules. */
#pragma once

#include "runtime/particles/state.h"

/* Particles that are about to be born. */
typedef struct {
    _Alignas(32) float share[GESSO_BLOCK_SIZE]; /* Of the step. */
    float phase[GESSO_BLOCK_SIZE];              /* Of the emitter's loop. */
    float origin[3][GESSO_BLOCK_SIZE];          /* These three are set only for births at events. */
    float inherited[3][GESSO_BLOCK_SIZE];
    uint32_t source[GESSO_BLOCK_SIZE];
    int count;
    bool at_events;
    float size_factor;
} GessoNursery;

/* Where records go, and how they look. */
typedef struct {
    const GessoModule *drawer; /* May be NULL. */
    float eye[3];
    uint8_t *records;
    uint32_t stride;
    GessoParticleTag *tags; /* May be NULL. */
    bool streams;           /* The records are too many for the cache, so they bypass it. */
    bool is_survey;         /* Positions leave out what `look` does to them. */
} GessoWriting;

struct GessoKernels {
    /* Removes the dead, and moves the rest through the step. */
    void (*step)(const GessoMoment *moment, GessoBlock *blocks, size_t count, GessoEventList *events);
    /* Gives `state` those of the nursery that no module refuses, moved to the step's end. Returns how many. */
    int (*bear)(const GessoMoment *moment, GessoEmitterState *state, GessoNursery *nursery, GessoEventList *events);
    /* Lists every particle, dying ones too. */
    void (*list_siblings)(const GessoMoment *start, const GessoMoment *end, GessoSibling *siblings);

    int (*count_living)(const GessoMoment *moment, const GessoBlock *block);
    void (*write)(const GessoMoment *moment, const GessoBlock *blocks, size_t count, GessoWriting writing);
};

extern const GessoKernels gesso_kernels_portable, gesso_kernels_avx2;

#define GESSO_WORKSPACE_BYTES ((size_t)6 << 20) /* Of which the usual system touches a few dozen KiB. */

void *gesso_workspace_get(void); /* The calling thread's. */
