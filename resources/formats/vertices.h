/* What the makers of normals share with the reader of built models, which makes them again. */
#pragma once

#include "resources/formats/mesh.h"
#include "resources/formats/vector.h"

#define GESSO_CREASE_COSINE 0.64f /* Faces more than 50 degrees apart meet at a sharp edge. */

typedef struct {
    const float *values; /* May be NULL. */
    size_t width;
} GessoVertexColumn;

/* For each vertex, the number of its group: those that are equal in every column. Groups count up from 0. */
uint32_t *gesso_vertices_group(const GessoVertexColumn *columns, size_t column_count, uint32_t vertex_count,
                               uint32_t *group_count);
uint32_t *gesso_mesh_group_points(const GessoMesh *mesh, uint32_t *point_count); /* By position. */

/* Weighing normals by angle keeps the way that a surface is cut into triangles from tilting their sum. */
typedef struct {
    vec3s normal;    /* Zero if it has no area. */
    float angles[3]; /* Radians, at each corner. */
    double area;
} GessoFace;

GessoFace gesso_mesh_measure_face(const GessoMesh *mesh, size_t triangle);

/* Ways to get a vertex's normal from the faces that use it. These numbers are stored in .bin files. */
typedef enum {
    GESSO_NORMALS_STORED,
    GESSO_NORMALS_BY_ANGLE,
    GESSO_NORMALS_BY_AREA,
    GESSO_NORMALS_BY_ANGLE_OVER_SEAMS, /* Vertices at one point share theirs, unless they lie a crease apart. */
    GESSO_NORMALS_RULE_COUNT,
} GessoNormalRule;

float *gesso_mesh_rebuild_normals(const GessoMesh *mesh, GessoNormalRule rule); /* Three for each vertex. */

/* The way that U grows on a face, and the signed area that the face has among the UVs: above 0 where it is mirrored. */
vec3s gesso_mesh_find_u_direction(const GessoMesh *mesh, const uint32_t vertices[3], float *area);

/* Four for each vertex of a mesh with normals and UVs. It splits no vertex, so they are poor along a mirror line. */
float *gesso_mesh_guess_tangents(const GessoMesh *mesh);
