/* Facts about a mesh, worked out from its triangles alone. */
#pragma once

#include "resources/formats/mesh.h"
#include "resources/formats/vector.h"

typedef struct {
    double area, volume;    /* The volume is negative if the faces point inwards. */
    double outward_normals; /* The share of the area whose normals agree with its winding. */
    double true_tangents;   /* The share of the area with UVs whose tangents agree with them. */
    double square_texels;   /* The share whose texels are at most twice as long as wide. */
} Measures;

/* Also asserts that normals and tangents have unit length and lie at right angles. */
Measures measure_mesh(const GessoMesh *mesh);

vec3s get_vector(const GessoMesh *mesh, GessoStream stream, size_t vertex);
