/* What a level's `sky` becomes in a scene. */
#pragma once

#include "runtime/render/atmosphere/atmosphere.h"
#include "runtime/scenery/scenery.h"

/* If the level has a sky, gives the scene its atmosphere, and its environment unless it has one already. `kept` holds
 * the last atmosphere, which serves again until something changes. */
void gesso_scene_set_sky(GessoScene *scene, const GessoLevel *level, const GessoLevelMoment *moment,
                         const GessoSceneryOptions *options, GessoAtmosphere **kept);
