/* How a terrain's samples are counted. Rows run along +X and follow one another along +Z.
 *
 * A coarser level leaves samples out and changes none: sample (x, z) of level L is sample (x << L, z << L) of level 0.
 * Any sample past an edge, at any level, is the nearest one of level 0 on that edge. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#define GESSO_TERRAIN_FEWEST_SAMPLES 2 /* Along a side. */
#define GESSO_TERRAIN_MOST_SAMPLES 16385
#define GESSO_TERRAIN_LEVELS 15

typedef struct {
    int x, z, width, depth;
} GessoSampleArea;

static inline bool gesso_sample_area_is_empty(GessoSampleArea area)
{
    return area.width <= 0 || area.depth <= 0;
}

static inline size_t gesso_sample_area_count(GessoSampleArea area)
{
    return gesso_sample_area_is_empty(area) ? 0 : (size_t)area.width * (size_t)area.depth;
}

static inline size_t gesso_sample_area_index(GessoSampleArea area, int x, int z)
{
    return (size_t)(z - area.z) * (size_t)area.width + (size_t)(x - area.x);
}

static inline GessoSampleArea gesso_sample_area_intersect(GessoSampleArea a, GessoSampleArea b)
{
    const int x = MAX(a.x, b.x);
    const int z = MAX(a.z, b.z);
    return (GessoSampleArea){x, z, MIN(a.x + a.width, b.x + b.width) - x, MIN(a.z + a.depth, b.z + b.depth) - z};
}

/* Which of `count` samples of level 0 that of `level` is. */
static inline int gesso_sample_locate(int index, int level, int count)
{
    return (int)CLAMP((int64_t)index * (1 << level), 0, count - 1);
}
