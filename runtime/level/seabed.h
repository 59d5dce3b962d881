/* A coarse copy of a terrain's heights, by which an ocean knows its shallows. It does not change. */
#pragma once

#include "runtime/level/terrains.h"

#define GESSO_SEABED_SIDE 257     /* Samples, at most. */
#define GESSO_SEABED_FALLING 0.1F /* Past its edges it is taken to fall at this slope. */

typedef struct {
    uint64_t serial;
    GessoTerrain *terrain;
    int level; /* Of the terrain's samples. */
    GessoTerrainGrid grid;
    uint16_t heights[];
} GessoSeabed;

/* It reads only the tiles that differ from those of `earlier`, which may be NULL, and may give that itself. */
GessoSeabed *gesso_seabed_new(GessoTerrain *terrain, GessoSeabed *earlier);
void gesso_seabed_unref(GessoSeabed *seabed);

/* It is 0 on dry land. So where an edge is dry, the shallows lie at the foot of its wall. */
double gesso_seabed_find_depth(const GessoSeabed *seabed, double sea_level, double x, double z);
