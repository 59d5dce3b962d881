/* The water of a level. Its ripples follow from its rain and from splashes, so they are stepped only to be drawn. */
#pragma once

#include "runtime/scenery/outfitter.h"
#include "runtime/scenery/scenery.h"

typedef struct GessoPools GessoPools;

GessoPools *gesso_pools_new(void);
void gesso_pools_free(GessoPools *pools);

void gesso_pools_splash(GessoPools *pools, GessoSplash splash); /* At the time of the last scene. */

/* A scene is a beginning, any number of additions, and an end. The arguments are borrowed until then. */
void gesso_pools_begin(GessoPools *pools, GessoGeometry *geometry, const GessoLevelMoment *moment);
void gesso_pools_add(GessoPools *pools, GessoScene *scene, GessoOutfitter *outfitter, const GessoEntity *water);
bool gesso_pools_end(GessoPools *pools); /* Whether any is rippling. */
