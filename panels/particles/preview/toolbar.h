/* The switches and menus above a system's picture. */
#pragma once

#include "panels/particles/preview/scenery.h"

GtkWidget *gesso_particle_scenery_toolbar_new(GessoParticleScenery *scenery); /* `scenery` must outlive it. */
