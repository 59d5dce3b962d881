/* Frames of particles made by hand, for tests that look at pixels. */
#pragma once

#include "runtime/render/particles.h"
#include "tests/runtime/drawing.h"

/* The camera is at (0, 0, EYE) and looks at the origin, where a picture of SIDE pixels is 4 m across. */
#define SIDE 64
#define EYE 10
#define PIXELS_A_METRE 16

typedef struct {
    float position[3], size, colour[4];
    float turns, frame, life, random; /* From 0 to 1. */
    float direction[3], custom[4];
    bool joins_next;
} Particle;

#define WHITE .colour = {1, 1, 1, 1}
#define PARTICLE(...) ((Particle){WHITE, __VA_ARGS__})
#define BATCH(...) ((GessoParticleBatch){__VA_ARGS__})

typedef struct {
    GessoParticleFrame frame;
    GByteArray *records;
    GessoParticleBatch batches[8];
    GessoEmitterLook looks[8];
} Sketch; /* Starts as all zero. */

/* For GESSO_PARTICLE_FORMAT. They live as long as the test program. */
GessoMaterial *material_from_file(const char *path);
GessoMaterial *stock_material(const char *name);
GessoMaterial *material_from_text(const char *text);
/* A plain Direct3D effect whose pixel shader gives `result` from `v`, which has `type v : semantic`. */
GessoMaterial *material_showing(const char *type, const char *semantic, const char *result);
GessoMaterial *colour_material(void); /* Shows COLOR as it is. */

/* Adds an emitter. Records are long unless `batch.stride` says otherwise; an aspect of 0 means 1. */
void sketch_add(Sketch *sketch, GessoMaterial *material, GessoParticleBatch batch, const Particle *particles,
                size_t count);
GessoScene *sketch_finish(Sketch *sketch); /* Over black. */
GessoScene *scene_of(GessoMaterial *material, GessoParticleBatch batch, Particle particle);

GessoImage *draw_once(GessoScene *scene); /* Takes the scene. One sample, SIDE pixels a side. */

typedef struct {
    int left, top, right, bottom, count;
} Cover;

Cover find_cover(const GessoImage *image); /* Of pixels that are not black; right and bottom are beyond them. */
