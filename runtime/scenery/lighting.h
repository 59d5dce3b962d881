/* What a level's sun and lights become in a scene. */
#pragma once

#include "runtime/level/level.h"
#include "runtime/render/scene.h"

/* Sets the scene's light, and its sky, which follows the sun from day to dusk. */
void gesso_scene_set_daylight(GessoScene *scene, const GessoLevel *level);

GessoLamp gesso_lamp_of(const GessoEntity *light);
