/* The glow round bright light: a chain of ever smaller copies, summed on the way back up. */
#pragma once

#include "runtime/render/renderer-private.h"

#define GESSO_BLOOM_SHRINK 4 /* The glow has a texel for this many pixels each way. */
#define GESSO_BLOOM_LEVELS 10

typedef struct {
    GessoTarget levels[GESSO_BLOOM_LEVELS]; /* The first ends up with the glow. */
} GessoBloom;                               /* Starts as all zero. */

void gesso_bloom_release(GessoBloom *bloom);

/* Spreads what is brighter in `drawn`, times `gain`, than `threshold`. No light is gained or lost by the spreading. */
bool gesso_bloom_spread(GessoBloom *bloom, GessoRenderer *renderer, const GessoTarget *drawn, double gain,
                        double threshold, GessoDiagnostics *problems);
