/* How an emitter's blend changes the passes of its material. */
#pragma once

#include "materials/effect.h"
#include "runtime/particles/frame.h"

/* The blend that is used where an emitter asks for that one. An effect that shows a copy of the scene must replace what
 * is there and not add to it, so it keeps a blend of its own, and is never additive. */
GessoParticleBlend gesso_particle_blend_choose(GessoParticleBlend asked, const GessoEffect *effect,
                                               const GessoTechnique *technique);

bool gesso_batch_is_opaque(const GessoParticleBatch *batch, const GessoTechnique *technique);

/* False for a pass that is left out. */
bool gesso_batch_get_states(const GessoParticleBatch *batch, const GessoTechnique *technique, size_t pass,
                            GessoPassStates *states);

/* 1 for each channel of a pixel shader's output that must go to 0 for it to leave no trace; all 0 if none will do. */
void gesso_blend_get_fading(const GessoBlendState *blend, double channels[4]);
