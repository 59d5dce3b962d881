/* The few words in which a material changes a sampler. An effect's own state can say more than they can. */
#pragma once

#include "materials/states.h"
#include "resources/core/schema.h"

typedef enum {
    GESSO_SAMPLING_FILTER,
    GESSO_SAMPLING_ADDRESS,
    GESSO_SAMPLING_ANISOTROPY,
    GESSO_SAMPLING_COUNT,
} GessoSampling;

extern const GessoSchema gesso_sampler_schema; /* The <sampler> element. */

const GessoProperty *gesso_sampling_get_property(GessoSampling part);

/* Splits "Linear/filter" into the sampler's name, which is returned, and the part. NULL for any other form. */
char *gesso_sampling_split_name(const char *name, GessoSampling *part);

/* Changes that part of `state`. On failure it leaves it alone and says why at `place`, naming `sampler`. */
bool gesso_sampling_apply(GessoSamplerState *state, GessoSampling part, const char *text, const char *sampler,
                          GessoPlace place, GessoDiagnostics *problems);

/* The value that comes nearest to that part of `state`, and whether applying it would change nothing. */
char *gesso_sampling_format(const GessoSamplerState *state, GessoSampling part);
bool gesso_sampling_is_exact(const GessoSamplerState *state, GessoSampling part);
