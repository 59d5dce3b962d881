/* Meshes on the GPU, and the streams that a vertex shader's semantics ask for. */
#pragma once

#include "materials/effect.h"

typedef struct GessoMeshes GessoMeshes;

GessoMeshes *gesso_meshes_new(size_t room); /* A factor of how many are kept. */
void gesso_meshes_free(GessoMeshes *meshes);
void gesso_meshes_trim(GessoMeshes *meshes);
void gesso_meshes_shed(GessoMeshes *meshes);

typedef struct {
    int count;
    unsigned placements; /* A GL buffer with twelve floats for each copy, from the `first`; or 0. */
    size_t first;
} GessoCopies;

/* Draws with the program in use, which is that of `pass`: the triangles, each edge or vertex once, or patches. */
void gesso_meshes_draw(GessoMeshes *meshes, const GessoMesh *mesh, const GessoPass *pass, GessoVertexFormat format,
                       GessoCopies copies);
