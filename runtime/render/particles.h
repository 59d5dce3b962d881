/* Particles in a scene. */
#pragma once

#include "runtime/particles/frame.h"
#include "runtime/render/scene.h"

/* How one emitter looks. */
typedef struct {
    GessoMaterial *material; /* Compiled for GESSO_PARTICLE_FORMAT. With NULL the emitter is not drawn. */
    GessoImage *texture;     /* In place of the material's first colour texture, or NULL. */
} GessoEmitterLook;

typedef struct {
    GessoParticleFrame *frame;
    GessoEmitterLook *looks;
    size_t look_count;
} GessoSceneParticles;

/* NULL if the batch is not drawn. */
const GessoMaterial *gesso_particles_find_material(const GessoSceneParticles *particles,
                                                   const GessoParticleBatch *batch);

/* Refs the frozen `frame` and what `looks`, one for each emitter, hold. Particles are drawn after the items. */
void gesso_scene_add_particles(GessoScene *scene, GessoParticleFrame *frame, const GessoEmitterLook *looks,
                               size_t count);

/* The default view of a system whose particles stay in `bounds`: a little from above, or from +Z if it is `flat`. */
GessoCamera gesso_camera_framing_particles(const GessoBounds *bounds, bool flat);

/* The colours of the overdraw view, for a legend. Each step has twice the layers of the one before; colours between
 * steps are blended, and beyond the last stay the same. */
typedef struct {
    int layers;
    float colour[3]; /* As shown, from 0 to 1. */
} GessoOverdrawStep;

#define GESSO_OVERDRAW_STEPS 7
extern const GessoOverdrawStep gesso_overdraw_scale[GESSO_OVERDRAW_STEPS];
