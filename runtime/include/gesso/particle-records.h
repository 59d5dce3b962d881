/* What a particle system's vertex buffer holds, and how to draw it. Everything is in world space. */
#pragma once

#include <stdint.h>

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
    float position[3];
    float radius;    /* Beyond which it gives no light. */
    float colour[3]; /* What white paint that faces it from a metre away shows. */
} GessoParticleLight;
