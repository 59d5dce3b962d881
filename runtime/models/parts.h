/* Turns the parts of a posed model into things to draw. */
#pragma once

#include "runtime/animation/posture.h"
#include "runtime/render/scene.h"

/* Keeps what does not change from one frame to the next. For one model, on one thread. */
typedef struct GessoPartCache GessoPartCache;

GessoPartCache *gesso_part_cache_new(GessoModel *model);
void gesso_part_cache_free(GessoPartCache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoPartCache, gesso_part_cache_free)

/* Morphs the part's mesh and gives it its bones. It becomes several items where its skin has more joints than the
 * effect has room for, and is skinned on the processor for an effect that reads no bones. `material` is compiled for
 * the vertex format of the part's chunk. `world` may be NULL. */
void gesso_scene_add_part(GessoScene *scene, GessoPartCache *cache, const GessoPosture *posture, int part,
                          GessoMaterial *material, const float world[16]);

/* The node that moves bone `joint` of the `piece`-th item that the part becomes with `material`. -1 past the last. */
int gesso_part_cache_find_node(GessoPartCache *cache, int part, const GessoMaterial *material, uint32_t piece,
                               uint32_t joint);
