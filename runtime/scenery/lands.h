/* Puts a level's terrains in a scene. */
#pragma once

#include "runtime/level/terrains.h"
#include "runtime/scenery/outfitter.h"

/* With the entity's own material, or else with `stock`. With neither, it adds nothing. */
void gesso_scene_add_terrain(GessoScene *scene, GessoOutfitter *outfitter, const GessoGeometry *geometry,
                             const GessoEntity *entity, GessoMaterial *stock);

/* A warning for each terrain whose material does not draw terrains. */
void gesso_outfitter_check_terrains(GessoOutfitter *outfitter, const GessoLevel *level, GessoFindings *findings);
