/* How an emitter's blend changes the passes of its material. */
#pragma once

#include "materials/effect.h"
#include "runtime/particles/frame.h"

bool gesso_batch_is_opaque(const GessoParticleBatch *batch, const GessoTechnique *technique);

/* False for a pass that is left out. */
bool gesso_batch_get_states(const GessoParticleBatch *batch, const GessoTechnique *technique, size_t pass,
                            GessoPassStates *states);

/* 1 for each channel of a pixel shader's output that must go to 0 for it to leave no trace; all 0 if none will do. */
void gesso_blend_get_fading(const GessoBlendState *blend, double channels[4]);
