/* A level's post effects, as a scene's stack. */
#pragma once

#include "runtime/scenery/scenery.h"

/* Returns whether one that shows would look different at another time. */
bool gesso_scene_add_post(GessoScene *scene, const GessoScenerySupplier *supplier, const GessoLevel *level,
                          const GessoLevelMoment *moment);

/* A warning for each that compiles but cannot work. */
void gesso_supplier_check_post(const GessoScenerySupplier *supplier, const GessoLevel *level, GessoFindings *findings);
/* For each in turn. `*mapper`, at first NULL, becomes the first that leaves shown colours. */
void gesso_post_check_material(const GessoEntity *post, const GessoMaterial *material, const GessoEntity **mapper,
                               GessoFindings *findings);
