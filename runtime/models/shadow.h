/* The soft shadow of some items on level ground, painted on the CPU. So it needs no further shader, and stays as it is
 * while only the camera moves. */
#pragma once

#include "runtime/render/scene.h"

typedef struct {
    GessoImage *image; /* Its darkness is in alpha. NULL if nothing casts it. */
    float world[16];   /* Lays the shape "quad" on the ground. */
    GBytes *cause;     /* All that it was painted from. */
} GessoShadow;         /* Starts as all zero. */

/* The ground is at `level`, or at the lowest vertex if that is lower. The shadow leans away from the light. */
void gesso_shadow_update(GessoShadow *shadow, const GessoDrawItem *items, size_t count, float level,
                         const GessoLight *light);
void gesso_shadow_clear(GessoShadow *shadow);
