/* The shapes that collide, how far apart two are, and when a moving one meets another.
 *
 * ODE's own colliders do not serve: their triangles have one side, their wedges abort or give one point, and none
 * sweeps. So Gesso finds the contacts, and ODE solves them. */
#pragma once

#include "runtime/physics/vector.h"

typedef struct {
    int count;
    int corners[4]; /* In order round it. */
} GessoFace;

typedef struct {
    int face_count, edge_count;
    int direction_count; /* Every edge is parallel to one of the first so many. */
    GessoFace faces[6];
    int edges[12][2];
} GessoHullForm;

/* A hull; or, with no faces, all within `radius` of the line between two corners: a capsule or a sphere. */
typedef struct {
    const GessoHullForm *form;
    int corner_count;
    GessoVector corners[8];
    GessoVector normals[6];
    double radius;
} GessoConvex;

GessoConvex gesso_convex_capsule(GessoVector from, GessoVector to, double radius);
GessoConvex gesso_convex_sphere(GessoVector centre, double radius);
GessoConvex gesso_convex_triangle(const vec3s corners[3]); /* It has two sides. */
/* Each is 1 m across before `world`, which may shear or mirror it. */
GessoConvex gesso_convex_box(const float world[16]);
GessoConvex gesso_convex_ramp(const float world[16]);

static inline bool gesso_convex_is_round(const GessoConvex *shape)
{
    return shape->form->face_count == 0;
}

GessoConvex gesso_convex_place(const GessoConvex *shape, GessoTurn turn, GessoVector position);
void gesso_convex_shift(GessoConvex *shape, GessoVector move);
GessoVector gesso_convex_find_middle(const GessoConvex *shape); /* Its centre of mass. */
GessoExtent gesso_convex_find_extent(const GessoConvex *shape);
/* The unit vector in a face that points inwards from its edge between corner `edge` and the next. */
GessoVector gesso_convex_find_inward(const GessoConvex *shape, int face, int edge);

/* The nearest points of two lines with ends. */
void gesso_lines_find_nearest(const GessoVector a[2], const GessoVector b[2], GessoVector nearest[2]);

typedef enum { GESSO_GAP_POINTS, GESSO_GAP_FACE_OF_A, GESSO_GAP_FACE_OF_B, GESSO_GAP_EDGES } GessoGapKind;

typedef struct {
    double distance;    /* Negative where they overlap. Between two hulls it may be less than the truth. */
    GessoVector normal; /* From b towards a. */
    GessoGapKind kind;
    int face;
    GessoVector point; /* On b, if either is round. */
} GessoGap;

/* It stops as soon as it knows them to be more than `enough` apart, and the distance is then only beyond that. */
GessoGap gesso_convex_measure(const GessoConvex *a, const GessoConvex *b, double enough);

typedef struct {
    double fraction; /* Of the move. */
    GessoGap gap;    /* At that moment. */
} GessoImpact;

/* Whether a, moved by no more than `impact->fraction` of `move`, comes nearer to b than `distance`, or than it is
 * already. If so, `impact` becomes that moment. It is exact at any speed. */
bool gesso_convex_sweep(const GessoConvex *a, GessoVector move, const GessoConvex *b, double distance,
                        GessoImpact *impact);
