#include "materials/states.h"

#include <float.h>

const GessoPassStates gesso_default_pass_states = {
    .blend = {.source = GESSO_BLEND_ONE, .source_alpha = GESSO_BLEND_ONE, .write_mask = 15},
    .blend_factor = {1, 1, 1, 1},
    .depth = {.test = true,
              .write = true,
              .compare = GESSO_COMPARE_LESS,
              .stencil_read_mask = 255,
              .stencil_write_mask = 255,
              .front = {.compare = GESSO_COMPARE_ALWAYS},
              .back = {.compare = GESSO_COMPARE_ALWAYS}},
    .raster = {.cull = GESSO_CULL_BACK, .depth_clip = true},
};

const GessoSamplerState gesso_default_sampler_state = {
    .min = GESSO_FILTER_LINEAR,
    .mag = GESSO_FILTER_LINEAR,
    .mip = GESSO_FILTER_LINEAR,
    .max_anisotropy = 16,
    .address = {GESSO_ADDRESS_CLAMP, GESSO_ADDRESS_CLAMP, GESSO_ADDRESS_CLAMP},
    .min_lod = -FLT_MAX,
    .max_lod = FLT_MAX,
};
