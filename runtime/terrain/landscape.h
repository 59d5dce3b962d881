/* Reliefs that are generated from a seed. Levels store only the recipe, so a recipe gives the same heights on every
 * processor and in every release. */
#pragma once

#include "runtime/terrain/relief.h"

typedef enum {
    GESSO_LANDSCAPE_ISLAND,
    GESSO_LANDSCAPE_MOUNTAINS,
    GESSO_LANDSCAPE_HILLS,
    GESSO_LANDSCAPE_MESAS,
    GESSO_LANDSCAPE_FLAT,
} GessoLandscapeShape;

typedef struct {
    GessoLandscapeShape shape;
    uint32_t seed;
    int resolution;        /* Samples along a side. */
    float size;            /* Metres along a side. */
    float lowest, highest; /* Metres at samples of 0 and of 65535. The sea is at 0. */
    float feature_size;    /* Metres from one summit to the next. */
    float roughness;       /* From 0 to 1. */
} GessoLandscape;

GessoRelief *gesso_relief_new_landscape(const GessoLandscape *landscape);
