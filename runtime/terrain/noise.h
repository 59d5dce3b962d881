/* Gradient noise (Perlin, 1985) for a row of places at once, from sums and products alone. Private to this folder. */
#pragma once

#include "runtime/terrain/relief.h"

/* Compiles a function a second time, for processors that work on eight floats at once. Both give the same bits. */
#if defined(__x86_64__) && defined(__GLIBC__)
#define GESSO_WIDEST __attribute__((target_clones("avx2", "default")))
#else
#define GESSO_WIDEST
#endif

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

/* Stripes, about one to a unit, that run the way of the unit vectors (`across`, `along`) of `ways`: phasor noise
 * (Tricard and others, 2019). The slopes that it gives are for a value from -1 to 1 over 2 pi units. */
void gesso_noise_find_stripes(uint32_t seed, const GessoNoiseRow *restrict xs, const GessoNoiseRow *restrict zs,
                              const GessoNoise *restrict ways, GessoNoise *restrict noise);
