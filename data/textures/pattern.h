/* Surfaces as functions of (u, v) that repeat from 0 to 1, with v downwards. Lengths are in widths of the texture. */
#pragma once

#include "resources/formats/vector.h"

enum { TEXTURE_SIDE = 512 };

#define HEIGHT_MAP_DEPTH 0.05f /* The height that a height map stores as white. */

typedef struct {
    vec3s colour, glow; /* Linear. */
    float height;
    float roughness, metal;
} Texel;

typedef Texel (*Pattern)(float u, float v);

Texel paint_bricks(float u, float v);
Texel paint_caustics(float u, float v);
Texel paint_cobbles(float u, float v);
Texel paint_crust(float u, float v);
Texel paint_hammered(float u, float v);
Texel paint_lava(float u, float v);
Texel paint_panels(float u, float v);
Texel paint_pores(float u, float v);
Texel paint_river(float u, float v);
Texel paint_tiles(float u, float v);
Texel paint_tufted(float u, float v);
Texel paint_uv_grid(float u, float v);
Texel paint_weave(float u, float v);

/* From 0 to 1, for a cell of a grid that repeats after `columns` and `rows`. */
float cell_random(int column, int row, int columns, int rows, int seed);

/* About -0.5 to 0.5. `frequency` is a power of two; each octave doubles it, up to 256. */
float cloud_noise(float u, float v, int frequency, int octaves, int seed);

/* Of a scatter of points, one in each cell of a square grid. Distances are in cells. */
typedef struct {
    float nearest; /* To the nearest point. */
    float border;  /* To the edge of the area that is nearest to it. */
    float random;  /* That area's own, from 0 to 1. */
} Cell;

Cell find_cell(float u, float v, int cells, int seed);

float distance_to_line(vec2s point, vec2s from, vec2s to);
float coverage(float depth); /* How much of a texel lies in a shape, from how far inside it its middle is. */
float rounded_edge(float depth, float width); /* Rises from 0 at an edge and levels out at 1. */
float smooth_min(float a, float b, float width);
vec3s hex_colour(unsigned srgb);
Texel mix_texels(Texel a, Texel b, float share_of_b);
