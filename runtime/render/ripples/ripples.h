/* The ripples of a scene's pools, which data/effects/lib/ripples.fxh reads. They do not change once they are shared. */
#pragma once

#include "runtime/render/scene.h"

typedef struct {
    uint64_t serial;
    int columns, rows;
    float cell;     /* Metres. */
    float texels[]; /* For each cell: its slopes along X and Z, its height, and its curvature. */
} GessoRippleMap;

GessoRippleMap *gesso_ripple_map_new(int columns, int rows, float cell); /* For the caller to fill. */
void gesso_ripple_map_unref(GessoRippleMap *map);

/* Where a map lies in the world. */
typedef struct {
    float middle[3];
    float axes[2][3]; /* Unit vectors: its X and its Z. */
} GessoRipplePlace;

typedef struct GessoRipples GessoRipples;

GessoRipples *gesso_ripples_ref(GessoRipples *ripples);
void gesso_ripples_unref(GessoRipples *ripples);

/* The scene's items with that mesh show `map`, which it refs. */
void gesso_scene_add_ripples(GessoScene *scene, const GessoMesh *mesh, GessoRippleMap *map,
                             const GessoRipplePlace *place);

bool gesso_effect_shows_ripples(const GessoEffect *effect);
