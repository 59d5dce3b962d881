/* The meshes of boxes, ramps and spheres, at their size and with UVs in metres. */
#pragma once

#include "resources/formats/mesh.h"
#include "runtime/level/entity.h"

/* For data/effects/level/block.fx. With a material of its own, a shape has GESSO_SHAPE_FORMAT. */
#define GESSO_GRID_FORMAT (GESSO_HAS_NORMAL | GESSO_HAS_UV | GESSO_HAS_UV2 | GESSO_HAS_COLOUR)

typedef struct {
    GessoEntityKind kind;
    vec3s size; /* A sphere's is its diameter. */
    vec3s colour;
    const float *world; /* Where it stands. Its UVs count from the world's origin, so that neighbours' grids meet. */
    bool is_coarse;
} GessoBlockShape;

GessoBlockShape gesso_block_shape_of(const GessoEntity *entity);
GessoMesh *gesso_block_mesh_new(const GessoBlockShape *shape, GessoVertexFormat format); /* Before `world`. */
