/* Direct3D's states, set in OpenGL. Each call sets all that it covers, so no draw depends on the one before. */
#pragma once

#include "materials/states.h"

/* What differs between drivers. */
typedef struct {
    float max_anisotropy; /* 0 where there is no anisotropic filtering. */
    bool mirror_once;
    bool is_llvmpipe;
    bool limits_bias;
} GessoSamplerAbilities;

GessoSamplerAbilities gesso_pipeline_query_abilities(void);
void gesso_pipeline_set_states(const GessoPassStates *states);
void gesso_pipeline_set_sampler(unsigned sampler, const GessoSamplerState *state, GessoSamplerAbilities abilities);

/* After the states. Below OpenGL 4.0, a target that blends has the factors of the first. */
void gesso_pipeline_set_later_blend(unsigned target, const GessoBlendState *blend);
