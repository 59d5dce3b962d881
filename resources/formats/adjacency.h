/* Which triangles of a mesh are neighbours. */
#pragma once

#include "resources/formats/mesh.h"

/* For the edge from each index to the next of its triangle: the far vertex of the triangle across it or, at a border,
 * of its own. Vertices at one position count as one, so that a seam in the UVs is no border. */
uint32_t *gesso_mesh_find_neighbours(const GessoMesh *mesh);
