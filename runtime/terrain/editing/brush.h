/* Sculpting and painting. A stroke leaves round dabs: one where it begins, and then one for each sixth of its radius
 * that it travels or thirtieth of a second that passes, the two adding up. So the result depends on the path and the
 * time, and not on how they are cut into steps. Dabs add up unrounded until the stroke is freed. For one thread. */
#pragma once

#include "runtime/terrain/surface.h"

#define GESSO_BRUSH_MOST_RADIUS 256 /* Samples. The least is 1. */
#define GESSO_DABS_PER_RADIUS 6
#define GESSO_DABS_PER_SECOND 30

/* What one dab does, where `d` is the strength times gesso_brush_weigh. */
typedef enum {
    GESSO_BRUSH_RAISE,   /* Adds d / 60 of the radius. */
    GESSO_BRUSH_LOWER,   /* Takes as much away. */
    GESSO_BRUSH_SMOOTH,  /* Goes d of the way to the mean within a tenth of the radius. */
    GESSO_BRUSH_FLATTEN, /* Leaves exp(-d) of the way to a height. */
    GESSO_BRUSH_NOISE,   /* Adds bumps and hollows of up to about d / 60 of their size, always in the same places. */
    GESSO_BRUSH_RESTORE, /* Leaves exp(-d) of the way to the relief. */
    GESSO_BRUSH_PAINT,   /* Leaves exp(-d / 2) of the way to that paint alone. */
    GESSO_BRUSH_ERASE,   /* Likewise, to none of that paint. */
    GESSO_BRUSH_BLEND,   /* Likewise, to the mean of the paint within a quarter of the radius. */
    GESSO_BRUSH_KIND_COUNT,
} GessoBrushKind;

typedef struct {
    GessoBrushKind kind;
    float radius;   /* Metres. */
    float strength; /* From 0 to 1. */
    float falloff;  /* The share of the radius, from 0 to 1, over which it fades. */
    /* Give each stroke the next number. They then round at different fractions, and those that are too weak to change
     * a stored value still add up. 0 rounds to the nearest. */
    uint32_t serial;

    bool has_height; /* Else it flattens to the height at which it begins. */
    float height;    /* In the world. */

    float bump_size;  /* Metres. */
    bool is_negative; /* Noise has hollows where it would have bumps. */

    uint32_t paint;                           /* To paint or erase. To erase all, 0. */
    uint32_t keys[GESSO_TERRAIN_MOST_LAYERS]; /* Of the terrain's layers; the rest are 0. */
    bool limits_slope, limits_height;         /* Of paint, which then fades out just within these ranges. */
    float slopes[2], heights[2];              /* The least and the most: degrees, and metres in the world. */
} GessoBrush;

bool gesso_brush_paints(GessoBrushKind kind);                             /* Else it sculpts. */
bool gesso_brush_allows_any(const GessoBrush *brush);                     /* None of its limits is an empty range. */
float gesso_brush_fit_radius(float radius, const GessoTerrainGrid *grid); /* The one that a stroke would use. */
/* 1 in the middle, and 0 at the rim, with smoothstep between. `distance` is in radii. */
float gesso_brush_weigh(float falloff, float distance);

typedef struct GessoBrushStroke GessoBrushStroke;

/* Places are in the world, and may lie past the terrain's edges. Refs `terrain`, and copies `brush`. */
GessoBrushStroke *gesso_brush_stroke_new(GessoTerrain *terrain, const GessoBrush *brush, float x, float z);
void gesso_brush_stroke_free(GessoBrushStroke *stroke);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoBrushStroke, gesso_brush_stroke_free)

void gesso_brush_stroke_move(GessoBrushStroke *stroke, float x, float z, double seconds); /* Straight and evenly. */
void gesso_brush_stroke_jump(GessoBrushStroke *stroke, float x, float z); /* It leaves nothing between. */

/* With all dabs so far. Borrowed until the next call, which gives the same pointer if there has been no dab since. */
GessoTerrain *gesso_brush_stroke_get_terrain(GessoBrushStroke *stroke);

typedef enum {
    GESSO_BRUSH_MET_TOP = 1 << 0, /* Of the terrain's range of heights. */
    GESSO_BRUSH_MET_BOTTOM = 1 << 1,
    GESSO_BRUSH_MET_LOST_TILE = 1 << 2, /* Which it leaves as it is. */
} GessoBrushObstacle;

unsigned gesso_brush_stroke_get_obstacles(const GessoBrushStroke *stroke); /* In the terrains that it has given. */
