/* The stock bust: sculpted as a field of distances, meshed, simplified, baked and written as a GLB. */
#pragma once

#include "resources/formats/vector.h"

#include <glib.h>
#include <stdbool.h>

/* The figure is life-size, in centimetres, and faces +Z, with its eyes at a height of 0. */
float figure_distance(vec3s place); /* Negative inside. Only roughly a distance. */
vec3s figure_tint(vec3s place);     /* Multiplies the tone of the skin. Linear. */

#define FIGURE_BOTTOM (-22.0f)
#define FIGURE_TOP 12.0f

typedef struct {
    vec3s place, normal, tint;
    vec2s uv;
    float curvature; /* 1 over the radius. */
    float thickness;
    float openness; /* The share of even light that reaches it. */
} Vertex;

typedef struct {
    GArray *vertices; /* Vertex */
    GArray *indices;  /* unsigned */
} Bust;

/* Gives the vertices their places, normals and tints. */
void bust_mesh(Bust *bust, size_t triangles);

/* Gives them the rest. */
void bust_bake(Bust *bust);
