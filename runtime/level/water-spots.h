/* The water at a place, be it the ocean or a pool. */
#pragma once

#include "runtime/level/ocean.h"

/* The ocean of the geometry that was last asked about. All zero is a new one. For one thread. */
typedef struct {
    GessoGeometry *geometry;
    GessoOcean *ocean;
} GessoOceanMemo;

GessoOcean *gesso_ocean_memo_get(GessoOceanMemo *memo, GessoGeometry *geometry); /* Borrowed, or NULL. */
void gesso_ocean_memo_clear(GessoOceanMemo *memo);

typedef struct {
    const GessoEntity *entity; /* NULL where there is none. */
    GessoOceanPoint surface;
} GessoWaterSpot;

/* The highest that is enabled, seen from above. `ocean` is the level's, or NULL. */
GessoWaterSpot gesso_level_find_water_spot(const GessoLevel *level, const GessoOcean *ocean, float x, float z,
                                           double time);
