/* The arrows, rings and boxes that move, turn and scale the selection: where they are, and what a drag makes of them.
 */
#pragma once

#include "viewport/overlay/lens.h"

#define GESSO_GIZMO_LENGTH 84.0F /* Pixels. */
#define GESSO_GIZMO_HUB 14.0F    /* The radius of its middle. */
#define GESSO_GIZMO_RING 70.0F
#define GESSO_MOST_GIZMO_GRIPS 7
#define GESSO_RING_PIECES 48

typedef enum { GESSO_GIZMO_NONE, GESSO_GIZMO_MOVE, GESSO_GIZMO_ROTATE, GESSO_GIZMO_SCALE } GessoGizmoKind;

typedef struct {
    GessoGizmoKind kind;
    GessoSpace space;
    vec3s extent; /* Metres along its axes, of one entity whose size should snap to the grid; else zero. */
} GessoGizmo;

typedef enum {
    GESSO_PART_NONE,
    GESSO_PART_AXIS,  /* Two points. */
    GESSO_PART_PLANE, /* Four, across the axis. */
    GESSO_PART_RING,  /* Many, about the axis. */
    GESSO_PART_HUB,   /* One. */
} GessoGizmoPart;

typedef struct {
    GessoGizmoPart part;
    int axis;
    int count;
    graphene_point_t points[GESSO_RING_PIECES + 1];
} GessoGizmoGrip;

/* Those that can be used from this side. Returns how many there are. */
int gesso_gizmo_list_grips(const GessoGizmo *gizmo, const GessoLens *lens,
                           GessoGizmoGrip grips[GESSO_MOST_GIZMO_GRIPS]);
float gesso_gizmo_measure_clearance(const GessoGizmoGrip *grips, int count, graphene_point_t place); /* Pixels. */
GessoGizmoGrip gesso_gizmo_pick(const GessoGizmo *gizmo, const GessoLens *lens, graphene_point_t place);

/* Zero does not snap. */
typedef struct {
    float metres, degrees, factor;
} GessoSteps;

float gesso_snap(float value, float step);

/* Scales along the axes of `space` and turns about its origin, then shifts. */
typedef struct {
    GessoSpace space;
    vec3s factors;
    vec3s axis;
    float degrees;
    vec3s shift;
} GessoChange;

GessoChange gesso_change_none(const GessoSpace *space);
vec3s gesso_change_turn(const GessoChange *change, vec3s vector);
vec3s gesso_change_stretch(const GessoChange *change, vec3s vector);
vec3s gesso_change_move(const GessoChange *change, vec3s point);

/* The normal of the plane in which a point slides freely: the ground, unless that is seen too nearly edge-on. */
vec3s gesso_choose_free_plane(const GessoLens *lens, vec3s point);

typedef struct {
    GessoGizmo gizmo;
    GessoGizmoPart part;
    int axis;
    GessoLens lens;
    graphene_point_t pressed;
    vec3s spoke;  /* Of a ring: a unit vector towards where it was pressed. */
    float turned; /* Degrees, before snapping. It counts whole turns. */
    GessoChange change;
} GessoGizmoDrag;

GessoGizmoDrag gesso_gizmo_drag_begin(const GessoGizmo *gizmo, const GessoGizmoGrip *grip, const GessoLens *lens,
                                      graphene_point_t place);
void gesso_gizmo_drag_to(GessoGizmoDrag *drag, graphene_point_t place, GessoSteps steps);
char *gesso_gizmo_drag_describe(const GessoGizmoDrag *drag); /* "X 2.5 m", "Y 45°" or "X ×1.5" */
char *gesso_format_metres(float metres);                     /* "2.5 m" */
