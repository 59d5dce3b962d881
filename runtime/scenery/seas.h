/* Gives a scene its level's ocean, with the splashes that still show on it. */
#pragma once

#include "runtime/level/ocean.h"
#include "runtime/scenery/outfitter.h"
#include "runtime/scenery/scenery.h"

typedef struct GessoSeas GessoSeas;

GessoSeas *gesso_seas_new(void);
void gesso_seas_free(GessoSeas *seas);

void gesso_seas_splash(GessoSeas *seas, GessoSplash splash); /* At the time of the next scene. */
/* Where a ray meets the ocean of the last scene, before any fixed solid. */
bool gesso_seas_cast_ray(const GessoSeas *seas, const GessoGeometry *geometry, vec3s from, vec3s direction, float reach,
                         vec3s *point);

void gesso_seas_stage(GessoSeas *seas, GessoScene *scene, GessoOutfitter *outfitter, const GessoGeometry *geometry,
                      const GessoLevelMoment *moment);
void gesso_seas_stage_none(GessoSeas *seas); /* For a scene without one. */

/* A warning if the entity's own material, which may be NULL, is not one for an ocean. */
void gesso_ocean_check_material(const GessoEntity *ocean, const GessoMaterial *own, GessoFindings *findings);
void gesso_seas_check_material(GessoOutfitter *outfitter, const GessoLevel *level, GessoFindings *findings);
