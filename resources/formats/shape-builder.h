/* Grids of vertices and surfaces of revolution, from which the built-in shapes are made. */
#pragma once

#include "resources/formats/mesh.h"
#include "resources/formats/vector.h"

typedef struct {
    vec3s position, normal, tangent;
    vec2s uv;
} GessoShapeVertex;

typedef struct {
    GArray *vertices, *indices;
    vec3s origin; /* With `axes`, where whatever is added next is put. */
    GessoAxes axes;
} GessoShapeBuilder;

GessoShapeBuilder gesso_shape_begin(void);
GessoMesh *gesso_shape_finish(GessoShapeBuilder *shape); /* Frees what the builder holds. */

void gesso_shape_add_vertex(GessoShapeBuilder *shape, GessoShapeVertex vertex);

/* Joins the latest vertices, which were added as text is read when they are seen from outside. Counts are of cells. */
void gesso_shape_join_grid(GessoShapeBuilder *shape, int columns, int rows);

enum { GESSO_OUTLINE_CAPACITY = 96 };

/* Half of a cross-section, from the top down: x is the distance from the Y axis. */
typedef struct {
    vec2s points[GESSO_OUTLINE_CAPACITY];
    vec2s normals[GESSO_OUTLINE_CAPACITY];
    int count;
} GessoOutline;

/* An arc along which the normal turns between two angles, in degrees from +Y. A negative radius makes a hollow, and
 * no steps a single point. A straight line joins it to the arc before. */
void gesso_outline_add_arc(GessoOutline *outline, float x, float y, float radius, float from, float to, int steps);

/* Turns the outline about Y. UVs stay within 0 to 1, so that a sampler that clamps shows no streaks: the texture is
 * laid `repeats` times around, the first centred on +Z, and V runs down the outline from 0 to `last_v`. */
void gesso_shape_add_turned(GessoShapeBuilder *shape, const GessoOutline *outline, int columns, int repeats,
                            float last_v);

/* A level disc that faces up (1) or down (-1) and shows the middle of a texture `span` metres wide. */
void gesso_shape_add_disc(GessoShapeBuilder *shape, float radius, float y, float facing, int columns, float span);
