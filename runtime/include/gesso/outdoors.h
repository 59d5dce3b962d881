/* The terrains, the water and the sky of a world's level. None of this needs GL.
 *
 * What changes them belongs to the run: it fails with GESSO_ERROR_STATE while the level is stopped, and is undone when
 * that stops or starts again. It outlasts edits of the level. */
#pragma once

#include "level.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Terrain */

typedef struct {
    size_t size; /* Set it to sizeof this struct. */
    GessoEntityId terrain;
    float height;
    float normal[3];
    GessoEntityId layer;    /* The one that covers most of it there; none if the terrain has no layers of its own. */
    const char *layer_name; /* "" for none. */
} GessoLevelGround;

/* The highest terrain that collides at that place, seen from above, at its full detail. Past the edges it is false,
 * which is no failure. The first is the quicker. They wait for heights that are not in memory. */
GESSO_API bool gesso_level_get_ground_height(GessoWorld *world, float x, float z, float *height);
GESSO_API bool gesso_level_get_ground(GessoWorld *world, float x, float z, GessoLevelGround *ground);

/* Sinks the terrains that collide there by `depth` in the middle, within a rim that rises by a fifth of that at
 * `radius` and ends at one and a half. The radius is at most 500 m; a depth below 0 makes a mound.
 *
 * Heights, rays and the picture change at once; bodies and actors follow in the next step. A run can change 512 tiles
 * of 256 x 256 samples, however often; what would change more is refused with GESSO_ERROR_STATE. */
GESSO_API bool gesso_level_dig_crater(GessoWorld *world, float x, float z, float radius, float depth);

typedef struct {
    size_t size;       /* Set it to sizeof this struct. */
    int columns, rows; /* Of samples: along +X, and along +Z. */
    float corner[3];   /* X and Z of the first sample, and the lowest that any can be. */
    float spacing;     /* Metres between samples. */
    float highest;     /* That any can be. There are 65,535 steps up to it. */
} GessoTerrainFacts;

GESSO_API bool gesso_level_describe_terrain(GessoWorld *world, GessoEntityId terrain, GessoTerrainFacts *facts);

typedef struct {
    int column, row, columns, rows;
} GessoTerrainArea; /* Of samples. It must lie within its terrain. */

/* `heights` has one for each sample, row by row, in the world. Writing takes the nearest that the terrain can hold, and
 * is as a crater is in all else. */
GESSO_API bool gesso_level_read_heights(GessoWorld *world, GessoEntityId terrain, GessoTerrainArea area,
                                        float *heights);
GESSO_API bool gesso_level_write_heights(GessoWorld *world, GessoEntityId terrain, GessoTerrainArea area,
                                         const float *heights);

typedef struct {
    size_t size;           /* Set it to sizeof this struct. */
    uint64_t budget, used; /* Bytes of heights and paint that are kept in memory, for all worlds together. */
    uint64_t altered;      /* Beside that, bytes of the heights that this world's run has changed. */
} GessoTerrainMemory;

GESSO_API bool gesso_world_get_terrain_memory(GessoWorld *world, GessoTerrainMemory *memory);
/* All worlds share it. It is at least 8 MiB; 0 gives the default, 96 MiB. What goes is read again when it is needed. */
GESSO_API bool gesso_world_set_terrain_budget(GessoWorld *world, uint64_t bytes);

/* ---- Water */

typedef struct {
    size_t size;          /* Set it to sizeof this struct. */
    GessoEntityId entity; /* The ocean, or a pool. */
    float height;
    float normal[3];
    float velocity[3]; /* Of the water at its surface. */
} GessoLevelWater;

/* The highest water at that place, seen from above, just as it is drawn but for ripples. An ocean lies under dry land
 * too. With no water it is false, which is no failure. */
GESSO_API bool gesso_level_get_water(GessoWorld *world, float x, float z, GessoLevelWater *water);

/* ---- The sky. Without one, these fail with GESSO_ERROR_NOT_FOUND. */

GESSO_API bool gesso_level_get_time_of_day(GessoWorld *world, double *hours); /* From 0 up to 24. */
/* Quick enough for every frame. A sky with a `day-length` goes on from there. An edit of its `time` undoes this. */
GESSO_API bool gesso_level_set_time_of_day(GessoWorld *world, double hours);

#ifdef __cplusplus
}
#endif
