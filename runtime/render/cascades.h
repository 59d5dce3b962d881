/* Which squares of a level the sun's shadow maps cover. Each has one of a fixed ladder of sizes and lies on a grid of
 * its own texels that is fixed in the world, so the edge of a shadow holds still while the camera slides or turns. */
#pragma once

#include "runtime/render/view.h"

#define GESSO_MOST_CASCADES 4
#define GESSO_CASCADE_SIDE 1536 /* Texels. */

/* It has no padding, and is compared as bytes. Lengths are metres along `axes`. */
typedef struct {
    GessoCameraAxes axes; /* Of a camera that looks from the sun. */
    float centre[2], half;
    float top, depth; /* It holds all from `top`, which is towards the sun, to `depth` below that. */
} GessoCascade;

typedef struct {
    GessoCascade each[GESSO_MOST_CASCADES];
    float reach[GESSO_MOST_CASCADES]; /* Each serves what is nearer the eye than this, and not served before. */
    int count;
} GessoCascades;

GessoCascades gesso_cascades_of(const GessoView *view); /* None unless its scene is outdoors and has shadows. */

/* The view from the sun that fills the cascade's map. */
GessoView gesso_cascade_get_view(const GessoCascade *cascade, const GessoView *view);

/* From the middle of a box to its furthest corner, along a unit `axis`. */
float gesso_bounds_reach_along(const GessoBounds *bounds, const float axis[3]);
