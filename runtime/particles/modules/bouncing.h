/* How a particle meets a surface, for the plane and for the world. Everything here is in world space. */
#pragma once

#include "runtime/particles/modules/shared-properties.h"

/* A collision module's table starts with these. */
enum {
    GESSO_HIT_BOUNCE,
    GESSO_HIT_FRICTION,
    GESSO_HIT_RADIUS,
    GESSO_HIT_RESPONSE,
    GESSO_HIT_BOUNCES,
    GESSO_HIT_STOPS_SPIN,
    GESSO_HIT_OWN
};

enum { GESSO_RESPONSE_BOUNCE, GESSO_RESPONSE_DIE, GESSO_RESPONSE_STICK };

static const char *const collision_responses[] = {"bounce", "die", "stick", NULL};

#define GESSO_COLLISION_PROPERTIES                                                                                     \
    [GESSO_HIT_BOUNCE] = {"bounce",                                                                                    \
                          .initial = "0.5",                                                                            \
                          .forms = GESSO_ALL_FORMS,                                                                    \
                          .limits = {0, 10},                                                                           \
                          .slider = {0, 1},                                                                            \
                          .widget = GESSO_WIDGET_SLIDER,                                                               \
                          .only_if = "response=bounce",                                                                \
                          .label = "Bounce",                                                                           \
                          .tip = "The share of its speed into the surface that it comes back with"},                   \
    [GESSO_HIT_FRICTION] =                                                                                             \
        {"friction",                                                                                                   \
         .initial = "0",                                                                                               \
         .forms = GESSO_ALL_FORMS,                                                                                     \
         .limits = {0, 1},                                                                                             \
         .slider = {0, 1},                                                                                             \
         .widget = GESSO_WIDGET_SLIDER,                                                                                \
         .only_if = "response=bounce",                                                                                 \
         .label = "Friction",                                                                                          \
         .tip = "The share of its speed along the surface that a bounce takes. It brakes sliding too"},                \
    [GESSO_HIT_RADIUS] = {"radius",                                                                                    \
                          .initial = "0",                                                                              \
                          .forms = GESSO_ALL_FORMS,                                                                    \
                          .limits = {0, INFINITY},                                                                     \
                          .slider = {0, 1},                                                                            \
                          .unit = "m",                                                                                 \
                          .label = "Radius",                                                                           \
                          .tip = "How far a particle's middle stays from the surface"},                                \
    [GESSO_HIT_RESPONSE] = GESSO_CHOICE_PROPERTY("response", "Response", collision_responses, "bounce",                \
                                                 "What a particle does when it hits"),                                 \
    [GESSO_HIT_BOUNCES] = {"bounces",                                                                                  \
                           GESSO_VALUE_UINT,                                                                           \
                           .initial = "0",                                                                             \
                           .limits = {0, 10000},                                                                       \
                           .slider = {0, 10},                                                                          \
                           .only_if = "response=bounce",                                                               \
                           .label = "Most bounces",                                                                    \
                           .tip =                                                                                      \
                               "After this many it dies at the next hit, or on coming to rest. At 0 it never does"},   \
    [GESSO_HIT_STOPS_SPIN] = GESSO_SWITCH_PROPERTY("stops-spin", "Stops spin", "true",                                 \
                                                   "A particle does not turn while it lies on the surface")

/* What a collision module keeps in each particle. */
enum {
    GESSO_KEPT_BOUNCES, /* -1 once it is stuck. */
    GESSO_KEPT_SUPPORT, /* Not 0 while it lies on the surface. */
    GESSO_KEPT_HALT, /* The seconds for which it has lain still; or, while it does, minus those for which it turned. */
    GESSO_KEPT_COUNT,
};

typedef struct {
    GessoSpan *span;
    GessoValues bounce, friction, radius, state;
    GessoWide3 carried; /* The velocity that a local emitter's particles have from the system. */
    int response;
    float most_bounces;
} GessoCollider;

typedef struct {
    GessoWide3 from, to;
} GessoMove;

typedef struct {
    GessoWide3 normal;
    GessoWide level; /* Where a particle's middle stops, along the normal. */
    GessoWideMask is_there;
} GessoSurface;

#define gesso_collider_begin GESSO_KERNEL(gesso_collider_begin)
#define gesso_collider_end GESSO_KERNEL(gesso_collider_end)
#define gesso_collider_look GESSO_KERNEL(gesso_collider_look)
#define gesso_collider_meet GESSO_KERNEL(gesso_collider_meet)

/* In `constrain`. It holds those that are stuck where they were. */
GessoCollider gesso_collider_begin(GessoSpan *span);
void gesso_collider_end(const GessoCollider *collider); /* Once the supports are set. */

void gesso_collider_look(GessoSpan *span);

GESSO_INLINE GessoMove gesso_collider_get_move(const GessoCollider *collider, int i)
{
    const GessoSpan *span = collider->span;
    const GessoWide3 from = gesso_transform_point(&span->space_to_world, gesso_get3(span->before, i));
    return (GessoMove){gesso_wide3_add_scaled(from, collider->carried, -gesso_get(span->seconds, i)),
                       gesso_transform_point(&span->space_to_world, gesso_get3(span->position, i))};
}

typedef struct {
    GessoWideMask goes_on; /* It met the surface, and its move went on from `point` to its new position. */
    GessoWideMask rests;   /* It ends the step lying on the surface. */
    GessoWide3 point;
} GessoMeeting;

/* Bounces, kills or sticks those of a group whose move ends behind the surface, and notes their collisions. Those that
 * `rested` on it in the last step, or that only graze it, make none. */
GessoMeeting gesso_collider_meet(const GessoCollider *collider, int i, GessoMove move, GessoSurface surface,
                                 GessoWideMask rested);
