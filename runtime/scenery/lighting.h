/* What a level's sun and lights become in a scene. */
#pragma once

#include "runtime/level/level.h"
#include "runtime/scenery/supplier.h"

/* Sets the scene's light, and its sky, which follows the sun from day to dusk; or both by its atmosphere. */
void gesso_scene_set_daylight(GessoScene *scene, const GessoLevel *level);

/* By its first `lighting` entity: its occlusion, and its environment unless the scene has one already. */
void gesso_scene_set_ambience(GessoScene *scene, const GessoLevel *level, const GessoScenerySupplier *supplier);

GessoLamp gesso_lamp_of(const GessoEntity *light);
