/* Gradient noise (Perlin, 1985) for a row of places at once, from sums and products alone. Private to this folder. */
#pragma once

#include "runtime/terrain/relief.h"

typedef struct {
    float at[GESSO_RELIEF_PAGE];
} GessoNoiseRow;

typedef struct {
    GessoNoiseRow value;         /* From about -1 to 1. */
    GessoNoiseRow across, along; /* Its slopes. */
} GessoNoise;

/* It has about one hill to each 2 x 2 units. Places lie within a million units of the origin. */
void gesso_noise_find(uint32_t seed, const GessoNoiseRow *restrict xs, const GessoNoiseRow *restrict zs,
                      GessoNoise *restrict noise);
