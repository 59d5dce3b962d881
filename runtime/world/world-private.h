/* What the parts of a world share. */
#pragma once

#include "runtime/include/gesso/particles.h"
#include "runtime/particles/simulation.h"

typedef struct {
    uint32_t generation;
    GessoSimulation *simulation; /* NULL while the slot is free. */
    GessoParticleSystem *system;
    const GessoParticleFrame *frame; /* The last that was written, or NULL. */
    float position[3];
} GessoParticlesSlot;

struct GessoWorld {
    GessoWorldOptions options;
    bool has_viewer;
    float viewer[3];
    GArray *slots;       /* GessoParticlesSlot */
    GArray *free_slots;  /* uint32_t */
    GHashTable *systems; /* GessoParticleSystem, by path. */
    GHashTable *models;  /* GessoMesh, by path. */
};

/* Copies between a struct of ours and the caller's, which begins with its size and may be older or newer. */
void gesso_sized_read(void *ours, size_t our_size, const void *theirs);
bool gesso_sized_write(void *theirs, const void *ours, size_t our_size);

/* Borrowed. NULL, with errors in the log, if the file is no particle system. */
GessoParticleSystem *gesso_world_load_particles(GessoWorld *world, const char *path);
const char *gesso_world_find_model_path(const GessoWorld *world, const GessoMesh *mesh); /* NULL if it has none. */
