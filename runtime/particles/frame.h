/* The particles of one moment, ready to draw: one buffer of records for all emitters, and batches that divide it.
 * Everything is in world space. */
#pragma once

#include "resources/formats/mesh.h"
#include "runtime/include/gesso/particle-records.h"

typedef struct {
    uint32_t emitter; /* Its index in the system. */
    size_t offset;    /* Bytes into the buffer. */
    uint32_t count;
    uint32_t stride; /* The size of either kind of record. */
    GessoDrawnAs drawn_as;
    GessoFacing facing;
    float axis[3];      /* A unit vector. */
    float aspect;       /* A sprite's width over its height. */
    float stretch;      /* Seconds: facing its velocity, a sprite is longer by the way that it goes in this time. */
    float pivot[2];     /* Where its position is in a sprite, right and up from the middle, in widths and heights. */
    float strip_length; /* In repeats of the texture. */
    GessoMesh *mesh;    /* Of instances. */
    uint32_t columns, rows; /* Of the flipbook; 1 and 1 with none. Cells count from the top left. */
    uint32_t frames;        /* The cell after the last of these is the first. */
    bool blend_frames;
    GessoParticleBlend blend;
    float softness; /* Metres over which it fades into what is behind it; 0 for none. */
} GessoParticleBatch;

#define GESSO_MAX_PARTICLE_LIGHTS 8

typedef struct {
    uint8_t *records;
    size_t size;                 /* Bytes in use. */
    GessoParticleBatch *batches; /* In the order to draw them. */
    size_t batch_count;
    GessoParticleLight lights[GESSO_MAX_PARTICLE_LIGHTS]; /* The brightest. */
    size_t light_count;
    uint64_t serial; /* Another each time it is written; caches know it by this. */
} GessoParticleFrame;

/* A copy that is counted and does not change, for another thread. It refs its batches' meshes. */
GessoParticleFrame *gesso_particle_frame_freeze(const GessoParticleFrame *frame);
GessoParticleFrame *gesso_particle_frame_ref(GessoParticleFrame *frozen);
void gesso_particle_frame_unref(GessoParticleFrame *frozen);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoParticleFrame, gesso_particle_frame_unref)

static inline const GessoParticleRecord *gesso_particle_frame_get_record(const GessoParticleFrame *frame,
                                                                         const GessoParticleBatch *batch, size_t index)
{
    return (const void *)(frame->records + batch->offset + index * batch->stride);
}

/* How far from its position a record can draw along each axis, however it is turned. False if it draws nothing. */
bool gesso_particle_record_get_reach(const GessoParticleRecord *record, const GessoParticleBatch *batch,
                                     float reach[3]);

/* Of all that it draws, sizes included. False if that is nothing. It reads every record. */
bool gesso_particle_frame_measure(const GessoParticleFrame *frame, GessoBounds *bounds);
