/* Prepares a chunk for a .bin file. */
#pragma once

#include "resources/formats/model.h"
#include "resources/formats/vertices.h"

/* A copy with equal vertices joined, ordered for the vertex cache, for little overdraw and for fetching. */
GessoChunk gesso_chunk_copy_optimised(const GessoChunk *chunk, bool keeps_triangle_order);

/* The rule that comes nearest to the mesh's normals, and the worst angle between them. */
GessoNormalRule gesso_mesh_find_normal_rule(const GessoMesh *mesh, double *degrees);
