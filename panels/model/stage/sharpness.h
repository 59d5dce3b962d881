/* How large each of a model's images needs to be for one picture, which is what the streamer is asked for. */
#pragma once

#include "runtime/animation/posture.h"
#include "viewport/overlay/lens.h"

/* For each chunk, the length on its mesh of one unit of UV; 0 without UVs. Free with g_free. */
float *gesso_model_measure_uv_spans(const GessoModel *model);

typedef struct {
    const GessoPosture *posture;
    const float *world;
    const bool *unseen; /* For each part. */
    const float *uv_spans;
    GessoLens lens;
} GessoModelSight;

/* For each image, the texels a side that give no fewer than one to a pixel; 0 if it is out of view. Free with g_free.
 */
int *gesso_model_sight_rate_images(const GessoModelSight *sight);
