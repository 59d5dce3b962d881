/* The quality that a moving picture can afford. A picture at rest always has the highest. */
#pragma once

#include "runtime/render/scene.h"
#include "viewport/pacing.h"

typedef struct {
    GessoPacing pacing[GESSO_QUALITY_COUNT];
    int pictures[GESSO_QUALITY_COUNT]; /* How many have been chosen for each, up to as many as tell its cost. */
    GessoQuality chosen;
} GessoTiers; /* Starts as all zero. */

/* Within one movement it only falls, so that the picture does not flicker. */
GessoQuality gesso_tiers_choose(GessoTiers *tiers, double pixels);
void gesso_tiers_end_movement(GessoTiers *tiers);
void gesso_tiers_forget(GessoTiers *tiers); /* For a subject that may cost much less than the last. */
