/* The light that comes from all round in a level: that of its sky, or of the environment that takes its place. */
#pragma once

#include "runtime/render/renderer-private.h"

/* One of the nine colours that a GessoEnvironment has as its irradiance. */
void gesso_level_get_irradiance(const GessoScene *scene, int term, float colour[3]);

/* If the level has an environment, offers how it is turned and adds to the drawing's features. */
void gesso_drawing_offer_environment(GessoDrawing *drawing);
