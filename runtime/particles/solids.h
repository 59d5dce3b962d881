/* The built-in meshes of particles. They are drawn by the thousand, so they have few triangles; and they are 1 m
 * across, so that a particle's size is its width. */
#pragma once

#include "resources/formats/mesh.h"

extern const char *const gesso_solid_names[]; /* Ends with NULL. */

GessoMesh *gesso_solid_new(int index); /* Into the names. About the origin, in GESSO_SHAPE_FORMAT. */
