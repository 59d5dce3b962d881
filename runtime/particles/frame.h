/* The particles of one moment, ready to draw: one buffer of records for all emitters, and batches that divide it.
 * Everything is in world space. */
#pragma once

#include "resources/formats/mesh.h"

/* A sprite, an instance of a mesh, or a point of a ribbon or beam. A half is an IEEE 16-bit float. */
typedef struct {
    float position[3];
    float size;         /* A sprite's height, a strip's width or a mesh's scale. 0 draws nothing. */
    uint16_t colour[4]; /* Halves, not premultiplied. */
    uint16_t rotation;  /* Anticlockwise, in 65536ths of a turn. */
    uint16_t frame;     /* Of the flipbook, in 65536ths of all its cells, so that it falls between two. */
    uint16_t life;      /* From 0 at birth to 65535 at death. */
    uint16_t random;    /* The same all its life. */
} GessoParticleRecord;

/* For batches that need more than that. */
typedef struct {
    GessoParticleRecord base;
    uint16_t direction[3]; /* Halves. The velocity; a tumbling mesh's unit axis; a strip's unit tangent. */
    uint16_t joins_next;   /* A half: 1 if a strip goes on to the next record, else 0. */
    uint16_t custom[4];    /* Halves. */
} GessoLongParticleRecord;

/* In a strip, `base.rotation` is the U coordinate instead, in 65535ths of the batch's `strip_length`. V runs across. */
typedef enum { GESSO_DRAWN_SPRITES, GESSO_DRAWN_MESHES, GESSO_DRAWN_STRIPS } GessoDrawnAs;

typedef enum {
    GESSO_FACING_CAMERA,   /* A mesh tumbles: it is turned by its rotation about `direction`. */
    GESSO_FACING_VELOCITY, /* Up is along `direction`. A sprite turns about that to face the camera. */
    GESSO_FACING_AXIS,     /* Up is along `axis`. Likewise; a mesh is turned by its rotation about it. */
    GESSO_FACING_FIXED,    /* It lies flat, with `axis` as its normal. */
} GessoFacing;

typedef enum {
    GESSO_PARTICLES_AS_MATERIAL, /* With the states of the material's own passes. */
    GESSO_PARTICLES_ADDITIVE,
    GESSO_PARTICLES_ALPHA,
    GESSO_PARTICLES_PREMULTIPLIED,
    GESSO_PARTICLES_OPAQUE,
} GessoParticleBlend;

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
    float position[3];
    float radius;    /* Beyond which it gives no light. */
    float colour[3]; /* What white paint that faces it from a metre away shows. */
} GessoParticleLight;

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
