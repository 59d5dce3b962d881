/* Figures about the texels on show. Any thread; each gives up, with NULL, once `cancellable` says so. */
#pragma once

#include "panels/texture/analysis/spread.h"

#include <gio/gio.h>

#define GESSO_HISTOGRAM_BINS 256
#define GESSO_MAX_NOTED_FAULTS 64

/* Values that are not finite count only as faults. */
typedef struct {
    float least[4], most[4];
    double mean[4];
    float low, high;    /* The ends of the histogram, */
    bool is_compressed; /* whose scale is logarithmic away from 0 when it passes 1. */
    size_t bins[4][GESSO_HISTOGRAM_BINS];
    size_t nans, infinities; /* Texels. */
    int noted_count;
    double noted[GESSO_MAX_NOTED_FAULTS][2]; /* The middles of the first of those, in cells. */
} GessoTextureStatistics;

GessoTextureStatistics *gesso_texture_measure(const GessoTextureSpread *spread, GCancellable *cancellable);

double gesso_texture_histogram_place(const GessoTextureStatistics *statistics, double value); /* From 0 to 1. */
double gesso_texture_histogram_value(const GessoTextureStatistics *statistics, double place);

/* The range that shows `count` channels from `first` on with most contrast. It leaves out a small, very bright sun. */
void gesso_texture_choose_range(const GessoTextureStatistics *statistics, int first, int count, double range[2]);

typedef struct {
    int channels;  /* Of colour, which both have. */
    double colour; /* PSNR in dB; infinite if they are the same. The peak is 1, or the first's brightest value. */
    double alpha;  /* Likewise; NaN if both are opaque. */
    double worst;  /* The largest difference in those channels. */
} GessoTextureLikeness;

bool gesso_texture_spreads_match(const GessoTextureSpread *first, const GessoTextureSpread *second); /* In size. */

/* They must match. Colour does not count where the second is a cut-out and clear. */
GessoTextureLikeness *gesso_texture_compare(const GessoTextureSpread *first, const GessoTextureSpread *second,
                                            GCancellable *cancellable);
