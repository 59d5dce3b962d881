/* Turns the parts of a posed model into things to draw. */
#pragma once

#include "runtime/animation/posture.h"
#include "runtime/render/scene.h"

/* Keeps what does not change from one frame to the next. For one model, on one thread. */
typedef struct GessoPartCache GessoPartCache;

GessoPartCache *gesso_part_cache_new(GessoModel *model);
void gesso_part_cache_free(GessoPartCache *cache);

/* Morphs the part's mesh and gives it its bones. It becomes several items where its skin has more joints than the
 * effect has room for. `material` is compiled for the vertex format of the part's chunk. */
void gesso_scene_add_part(GessoScene *scene, GessoPartCache *cache, const GessoPosture *posture, int part,
                          GessoMaterial *material, const float world[16]);
