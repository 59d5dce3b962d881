/* Morphing and skinning on the processor. */
#pragma once

#include "runtime/animation/posture.h"

const GessoSkin *gesso_part_find_skin(const GessoModel *model, int part); /* NULL for a rigid part. */

typedef struct {
    const GessoMorphTarget *targets;
    const float *weights;
    size_t count; /* 0 where every weight is. */
} GessoMorph;

GessoMorph gesso_posture_get_morph(const GessoPosture *posture, int part);

/* From the mesh at rest to the model as it stands. */
void gesso_posture_get_bone(const GessoPosture *posture, const GessoSkin *skin, uint32_t joint, float matrix[16]);

/* A new mesh. `sources` gives the vertex of the targets that each of its own is; NULL if they are the same. */
GessoMesh *gesso_mesh_morph(const GessoMesh *mesh, GessoMorph morph, const uint32_t *sources);

/* Holds nothing until a point is added. */
typedef struct {
    float min[3], max[3];
} GessoExtent;

extern const GessoExtent gesso_empty_extent;

void gesso_extent_add(GessoExtent *extent, const float point[3]);
void gesso_extent_add_moved(GessoExtent *extent, const GessoExtent *other, const float matrix[16]); /* Its corners. */
GessoBounds gesso_extent_get_bounds(const GessoExtent *extent); /* All zero if it is empty. */
