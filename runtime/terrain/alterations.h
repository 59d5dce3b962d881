/* What a running game does to the ground. */
#pragma once

#include "runtime/terrain/surface.h"

#define GESSO_WIDEST_CRATER 500     /* Metres of radius. */
#define GESSO_DEEPEST_CRATER 1000   /* Metres. */
#define GESSO_CRATER_RIM_HEIGHT 0.2 /* Of its depth. */
#define GESSO_CRATER_REACH 1.5      /* Of its radius: where the rim has sunk to the ground around. */

/* A bowl with a rim, added to the ground as it is. A depth below 0 makes a mound in a ditch. */
typedef struct {
    float x, z;
    float radius; /* To the crest of the rim. */
    float depth;  /* In the middle. */
} GessoCrater;

/* NULL, or why there can be no such crater. */
const char *gesso_crater_find_fault(GessoCrater crater);
GessoSampleArea gesso_crater_find_area(GessoCrater crater, const GessoTerrain *terrain); /* Empty if it misses. */

/* Each gives a new reference. */
GessoTerrain *gesso_terrain_with_crater(const GessoTerrain *terrain, GessoCrater crater);
/* `later`, raised and lowered as `altered` is from `earlier`. Unless all have as many samples, just `later`. */
GessoTerrain *gesso_terrain_carry_alterations(const GessoTerrain *altered, const GessoTerrain *earlier,
                                              GessoTerrain *later);
