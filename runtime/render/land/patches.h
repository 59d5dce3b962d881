/* The patches of a terrain that one view sees. Those of one level are one instanced draw, or more if only some are
 * painted or under the sea. */
#pragma once

#include "runtime/gpu/device.h"
#include "runtime/render/land/rings.h"

typedef struct GessoPatches {
    int level;
    GessoBounds bounds;
    GessoTable table; /* GESSO_PLACEMENT_ROWS for each patch, the nearest first. */
    uint64_t hash;    /* Of all that decides their shape. */
    uint32_t features;
    const GessoPagePool *pool;
    double corner[4], extent[4], eye[4], ring[4], paging[4], texels[4]; /* As level/land.fxh has them. */
} GessoPatches;

/* Adds GessoPatches to `chosen`, which frees them with gesso_patches_free. It makes any page that they need. */
void gesso_patches_choose(const GessoLand *land, const GessoRings *rings, const GessoView *view, GessoPagePool *pool,
                          GPtrArray *chosen);
void gesso_patches_free(GessoPatches *patches);

GessoMesh *gesso_patch_mesh_new(int level); /* Flat, and measured in samples. */

void gesso_patches_supply(const GessoPatches *patches, GessoDraw *draw);
