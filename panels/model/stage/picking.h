#pragma once

#include "runtime/animation/posture.h"
#include "viewport/overlay/lens.h"

/* The nearest part under a place in the picture, as it is posed; -1 for none. `unseen` has one for each part. */
int gesso_pick_part(const GessoPosture *posture, const float world[16], const bool *unseen, const GessoLens *lens,
                    graphene_point_t place);
