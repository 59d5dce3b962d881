/* The tinted sides of volumes. Unlike outlines they are part of the scene, so they show where a volume meets the ground
 * and what stands in front of it. */
#pragma once

#include "resources/formats/mesh.h"
#include "runtime/level/level.h"

GessoMesh *gesso_veils_new_mesh(const GessoLevel *level); /* NULL if there are none, or so many as to be a fog. */
