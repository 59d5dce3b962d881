/* What data/effects/level/light.fxh is told: the sky, the shadow maps, and the lamps that reach an item. */
#pragma once

#include "runtime/render/shadow-maps.h"

#define GESSO_FEW_LAMPS 4
#define GESSO_MOST_LAMPS 8 /* On one item, for the effects of packs that were built before lamps had cells. */

/* Each is named there with "gessoLevel" in front. */
typedef struct {
    double unproject[16], zenith[3], horizon[3], ground[3], is_flat;
    double to_sun[12], reaches[4], scales[4], lefts[4], tops[4], texel[3], fade;
    double places[4 * GESSO_MOST_LAMPS], colours[4 * GESSO_MOST_LAMPS], cones[4 * GESSO_MOST_LAMPS];
} GessoLevelNumbers;

typedef struct {
    GessoLevelNumbers numbers;
    GArray *lamps;     /* For its maker to give, from lighting/lamps.h. */
    uint32_t features; /* With which those effects read theirs. They go by the whole level, to keep shaders the same. */
    const GessoTarget *shadow_map; /* Or NULL. */
} GessoLevelValues;

/* For a view of a scene that is outdoors. `share`, from 0 to 1, is another for each sample of a picture: it moves the
 * seams between cascades, so that they blend. */
GessoLevelValues *gesso_level_values_new(const GessoView *view, const GessoShadows *shadows, const GessoTarget *maps,
                                         float share);
void gesso_level_values_free(GessoLevelValues *values);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoLevelValues, gesso_level_values_free)

/* Writes the first lamps that reach `bounds` into `numbers`, and returns how many. */
size_t gesso_level_values_choose_lamps(const GessoLevelValues *values, const GessoBounds *bounds,
                                       GessoLevelNumbers *numbers);

const double *gesso_level_numbers_find(const GessoLevelNumbers *numbers, const GessoVariable *variable); /* Or NULL. */
