/* The heights of a pool's surface, by the damped wave equation. It needs no GL, and the same calls give the same bits.
 * Places are metres from the pool's middle, along its own X and Z. For one thread at a time. */
#pragma once

#include "runtime/render/ripples/ripples.h"

#define GESSO_RIPPLE_STEPS_A_SECOND 60
#define GESSO_MOST_RIPPLE_CELLS 120000 /* A larger pool has larger cells. */

typedef struct {
    float size[2]; /* Metres. */
    float speed;   /* Of a wave, in metres a second. */
    float fade;    /* Seconds in which a wave falls to 1/e of its height. */
} GessoRippleSettings;

typedef struct GessoRippleField GessoRippleField;

GessoRippleField *gesso_ripple_field_new(const GessoRippleSettings *settings); /* Calm, with walls at its edges. */
void gesso_ripple_field_free(GessoRippleField *field);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoRippleField, gesso_ripple_field_free)

void gesso_ripple_field_add_wall(GessoRippleField *field, const float from[2], const float to[2]);
void gesso_ripple_field_clear_walls(GessoRippleField *field);

/* Something of that radius strikes it at that speed. The hollow swings a few times, and sends out a ring each time. */
void gesso_ripple_field_strike(GessoRippleField *field, const float place[2], float radius, float speed);
void gesso_ripple_field_step(GessoRippleField *field);

bool gesso_ripple_field_is_calm(const GessoRippleField *field); /* It is flat, and a step costs nothing. */
float gesso_ripple_field_get_height(const GessoRippleField *field, const float place[2]); /* Of the nearest cell. */

/* As it now is, for drawing; NULL while it is calm. Borrowed until the next step. */
GessoRippleMap *gesso_ripple_field_get_map(GessoRippleField *field);
