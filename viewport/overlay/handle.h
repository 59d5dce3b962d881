/* A value that can be dragged in the picture: where its grips are, and what a drag or a key makes of it. */
#pragma once

#include "resources/core/schema.h"
#include "viewport/overlay/lens.h"

typedef enum {
    GESSO_HANDLE_MOVE,      /* The point `value`, along each axis, in each plane, or freely. */
    GESSO_HANDLE_DISTANCE,  /* `value` x `reach` metres from `origin` along `axis`. */
    GESSO_HANDLE_RADIUS,    /* `value` metres from `origin` and across `axis`; with a zero axis, of a sphere. */
    GESSO_HANDLE_DIRECTION, /* The unit vector `value`, gripped just beyond `reach` metres from `origin`. */
    GESSO_HANDLE_ANGLE,     /* `value` degrees from `axis`, gripped `reach` metres from `origin`. */
} GessoHandleKind;

typedef struct {
    GessoHandleKind kind;
    guint tag;        /* Its owner's name for it: not 0, and the same in each diagram. */
    const char *name; /* Static. */
    GessoSpace space; /* Of the vectors below. */
    vec3s origin, axis;
    float reach;
    double value[3];   /* One number uses the first. */
    GessoRange limits; /* Of one number. */
} GessoHandle;

typedef enum {
    GESSO_GRIP_KNOB,  /* At points[0]. */
    GESSO_GRIP_ARROW, /* From points[0] to points[1], along `axis`. */
    GESSO_GRIP_TILE,  /* Four corners, in the plane across `axis`. */
} GessoGripKind;

typedef struct {
    GessoGripKind kind;
    int axis; /* 0 for X. */
    graphene_point_t points[4];
} GessoGrip;

#define GESSO_MOST_GRIPS 7

/* Those that can be used from this side. Returns how many there are. */
int gesso_handle_list_grips(const GessoHandle *handle, const GessoLens *lens, GessoGrip grips[GESSO_MOST_GRIPS]);
float gesso_grip_get_distance(const GessoGrip *grip, graphene_point_t place); /* Pixels; infinite if out of reach. */

typedef struct {
    bool fine;    /* A tenth as fast. */
    bool snapped; /* In round steps, which suit the handle's size in the picture. */
} GessoHandling;

typedef struct {
    GessoHandle start, now;
    GessoGrip grip;
    GessoLens lens; /* In the handle's space. */
    graphene_point_t pressed, pointer;
    graphene_point_t aim; /* It falls behind the pointer in a fine drag. */
} GessoHandleDrag;

GessoHandleDrag gesso_handle_drag_begin(const GessoHandle *handle, const GessoGrip *grip, const GessoLens *lens,
                                        graphene_point_t pointer);

/* True if the value of `now` is another. It has no more decimals than a pixel can tell. */
bool gesso_handle_drag_to(GessoHandleDrag *drag, graphene_point_t pointer, GessoHandling handling);

/* One step of a key, which is -1 or 1 in one of X, Y and Z. A direction turns clockwise in the picture with X,
 * away from the eye with Y, and about the vertical with Z. */
void gesso_handle_nudge(GessoHandle *handle, const GessoLens *lens, vec3s step, GessoHandling handling);

char *gesso_handle_describe(const GessoHandle *handle); /* "Radius  0.5 m" */
