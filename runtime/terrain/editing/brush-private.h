/* The inside of a stroke. Private to this folder. */
#pragma once

#include "runtime/terrain/editing/brush.h"

struct GessoBrushStroke {
    GessoBrush brush;
    GessoTerrain *start, *latest;
    GessoSampleArea whole;
    float radius; /* In samples, as is the place. */
    double x, z;
    double progress; /* Towards the next dab, from 0 to 1. */
    float rounding;  /* What is added to a value before it is rounded down. */
    float level;     /* The value that it flattens to. */
    GHashTable *sheets;
    unsigned obstacles;
};

static inline GessoSampleArea gesso_sample_area_grow(GessoSampleArea area, int margin)
{
    return (GessoSampleArea){area.x - margin, area.z - margin, area.width + 2 * margin, area.depth + 2 * margin};
}

/* Each gives the stroke's latest terrain with `area`, which lies in one tile, made anew from its first. `amounts` are
 * the sums of the dabs there; for smoothing, the changes of the values. */
GessoTerrain *gesso_brush_stroke_sculpt(GessoBrushStroke *stroke, GessoSampleArea area, const float *amounts);
GessoTerrain *gesso_brush_stroke_paint(const GessoBrushStroke *stroke, GessoSampleArea area, const float *amounts);

/* The means, for `inner`, of the `values` of `outer` up to `reach` samples away along each axis. Near an edge of
 * `outer` it reaches less far to both sides, so that an even slope stays as it is. */
void gesso_blur_samples(const float *values, GessoSampleArea outer, int reach, GessoSampleArea inner, float *means);
