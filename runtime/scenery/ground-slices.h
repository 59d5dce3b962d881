/* The textures of a terrain's layers, whatever their sizes and formats, as one array for level/terrain-textures.fxh. */
#pragma once

#include "runtime/level/terrain-layers.h"

typedef struct {
    GessoImage *maps[GESSO_GROUND_MAP_COUNT]; /* Each may be NULL. */
} GessoGroundLook;

typedef struct {
    GessoImage *image; /* Two slices for each look. NULL at first. */
    size_t count;
    uint64_t serials[GESSO_TERRAIN_MOST_LAYERS][GESSO_GROUND_MAP_COUNT]; /* Of what each was made from. */
} GessoGroundSlices;

/* Gives `slices` another image unless it has just those looks already. `firsts` gets the first slice of each look. */
void gesso_ground_slices_update(GessoGroundSlices *slices, const GessoGroundLook *looks, size_t count, int *firsts);
