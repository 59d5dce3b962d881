/* Finding a node in the picture, and marking one there. */
#pragma once

#include "runtime/animation/posture.h"
#include "viewport/overlay/diagram.h"

/* The joint that is nearest to a place in the picture, if it is within a few pixels; else -1. With no skin, every node
 * counts as one. */
int gesso_pick_joint(const GessoPosture *posture, const float world[16], const GessoLens *lens, graphene_point_t place);

GessoDiagram *gesso_mark_node(const GessoPosture *posture, const float world[16], const GessoLens *lens,
                              int node); /* Its axes and its name. */
