/* The materials of terrains: level/terrain.fx, with their layers' rules and textures. */
#pragma once

#include "runtime/level/level.h"
#include "runtime/scenery/supplier.h"

typedef struct GessoGrounds GessoGrounds;

GessoGrounds *gesso_grounds_new(GessoScenerySupplier supplier);
void gesso_grounds_free(GessoGrounds *grounds);
void gesso_grounds_forget_art(GessoGrounds *grounds);

/* Borrowed, and the same while nothing that it shows has changed. NULL while its effect is on its way. */
GessoMaterial *gesso_grounds_get_material(GessoGrounds *grounds, const GessoLevel *level, const GessoEntity *terrain);
