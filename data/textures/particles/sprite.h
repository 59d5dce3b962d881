/* Particle textures as functions of a point from -1 to 1, with y upwards. Each gives a linear colour and an alpha. */
#pragma once

#include "data/textures/pattern.h"

#include <glib.h>

typedef struct {
    vec3s colour;
    float alpha;
} Dab;

typedef Dab (*Sprite)(vec2s point, int cell);

enum { FLIPBOOK_CELLS = 16 };

Dab paint_flash(vec2s point, int cell);
Dab paint_glow(vec2s point, int cell);
Dab paint_ring(vec2s point, int cell);
Dab paint_sigil(vec2s point, int cell);
Dab paint_spark(vec2s point, int cell);
Dab paint_star(vec2s point, int cell);

/* Four of a kind. */
Dab paint_snowflake(vec2s point, int cell);
Dab paint_splash(vec2s point, int cell);
Dab paint_drop(vec2s point, int cell);

/* For strips, which run along x. They repeat. */
Dab paint_bolt(vec2s point, int cell);
Dab paint_stream(vec2s point, int cell);
Dab paint_wisp(vec2s point, int cell);

/* Flipbooks. */
Dab paint_fireball(vec2s point, int cell);
Dab paint_flame(vec2s point, int cell);
Dab paint_smoke(vec2s point, int cell);

static inline Dab white_dab(float alpha)
{
    return (Dab){gesso_vec3(1, 1, 1), alpha};
}

static inline float bell(float distance, float width)
{
    return expf(-glm_pow2(distance / width));
}

/* From 1 well inside the sprite to 0 at `distance` 1, so that no edge shows. */
static inline float fade_at_rim(float distance)
{
    return 1 - glm_smoothstep(0.6f, 0.98f, distance);
}
