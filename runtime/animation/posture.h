/* How a model stands at one moment. Needs no GL. */
#pragma once

#include "resources/formats/model.h"

typedef struct {
    GessoModel *model;                 /* Owned. */
    GessoLocalTransform *locals;       /* One for each node. */
    float *weights;                    /* Of morph targets, as the model's. */
    float (*matrices)[16];             /* From each node to the model, for row vectors; as of the last update. */
    GessoLocalTransform *other_locals; /* Private: room for the second clip of a cross-fade. */
    float *other_weights;
} GessoPosture;

GessoPosture *gesso_posture_new(GessoModel *model); /* At rest, and updated. */
void gesso_posture_free(GessoPosture *posture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GessoPosture, gesso_posture_free)

/* A clip and a time in it, which is held within its keys. What it has no track for is at rest. */
typedef struct {
    const GessoClip *clip; /* Its tracks name the nodes of the posture's model. NULL is the rest pose. */
    double time;
} GessoClipMoment;

/* Both update the matrices, and allocate nothing. A `share` of 0 is all `from`. */
void gesso_posture_sample(GessoPosture *posture, GessoClipMoment moment);
void gesso_posture_cross_fade(GessoPosture *posture, GessoClipMoment from, GessoClipMoment to, float share);

/* Of its vertices, skinned and morphed, and then moved by `world`, which may be NULL. */
GessoBounds gesso_posture_measure(const GessoPosture *posture, const float world[16]);

/* A part's mesh, morphed and skinned on the processor: for picking, and not for each frame. A new reference, which is
 * to the chunk's own mesh where nothing deforms it. */
GessoMesh *gesso_posture_deform(const GessoPosture *posture, int part);

/* From that mesh to the world. `world` may be NULL. */
void gesso_posture_place_part(const GessoPosture *posture, int part, const float world[16], float matrix[16]);
