/* The benchmark's effect as one bare AVX2 loop, with no modules, blocks, interpolation or removal: a limit to aim at.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct ParticleLimit ParticleLimit;

ParticleLimit *particle_limit_new(size_t count);              /* A multiple of 8. */
void particle_limit_step(ParticleLimit *limit, bool streams); /* `streams`: the vertices bypass the cache. */
