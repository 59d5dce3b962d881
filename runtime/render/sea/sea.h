/* A scene's ocean, at one moment. It does not change once it is shared. */
#pragma once

#include "runtime/level/ocean.h"
#include "runtime/render/scene.h"

#define GESSO_SEA_MOST_SPLASHES 48
#define GESSO_SEA_SPLASH_SECONDS 5.0 /* As in level/ocean.fx. */

typedef struct GessoSea {
    GessoOcean *ocean;
    GessoMaterial *material;
    double time;
    GessoSplash splashes[GESSO_SEA_MOST_SPLASHES];
    size_t splash_count;
} GessoSea;

GessoSea *gesso_sea_new(GessoOcean *ocean, GessoMaterial *material, double time); /* Refs both. */
GessoSea *gesso_sea_ref(GessoSea *sea);
void gesso_sea_unref(GessoSea *sea);

bool gesso_material_draws_sea(const GessoMaterial *material);                /* It has the grid of lib/ocean.fxh. */
const GessoPass *gesso_sea_find_pass(const GessoSea *sea, const char *name); /* Of its material, or NULL. */

/* Metres from a point to the nearest that the surface could be. */
float gesso_sea_measure_gap(const GessoSea *sea, const float point[3]);
