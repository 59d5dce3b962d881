/* A block of particles as a module sees it. A module loops `i` over `span->groups`, each of GESSO_LANES particles.
 * Lanes past `span->count` hold leftovers, which are harmless to work on and must not be used as indices.
 * Spans of one emitter are worked on by several threads at once. */
#pragma once

#include "runtime/particles/transform.h"

#define GESSO_BLOCK_SIZE 512 /* The most particles in a span. */
#define GESSO_NEVER 1e15F    /* The lifetime of a particle that has none. */

/* One to four numbers for each particle. What goes into a total must come from one of the functions below. */
typedef struct {
    GessoWide *of[4];
    int varies; /* -1; or 0 if all particles have the same, and only group 0 is stored. */
    short count;
    bool is_scratch; /* Nothing else needs it, so a total may overwrite it. */
    bool is_unset;   /* A total that no module has touched. */
} GessoValues;

/* Where and when something befell some particles of a span. */
typedef enum { GESSO_ON_DEATH, GESSO_ON_SPAWN, GESSO_ON_COLLISION } GessoOccasion;

typedef struct {
    GessoOccasion occasion;
    GessoWideMask *befell;
    GessoValues share; /* Of each particle's `seconds`. */
    GessoValues position, normal;
} GessoHappening;

typedef struct GessoModule GessoModule;
typedef struct GessoSpanWork GessoSpanWork;

/* Positions and velocities are in the emitter's space, which is the world or the system; but `start` always works
 * relative to the system. A "total" is changed only through gesso_total_add, _multiply and _open. */
typedef struct {
    int count, groups;
    const GessoModule *module; /* The one that is being called. */
    const GessoWideBits *id;   /* Counts an emitter's births, and wraps. */
    double time;               /* On the system's clock. */
    bool is_local;             /* The emitter's space is the system. */
    GessoTransform system_to_space, space_to_world, world_to_space;

    GessoValues position, velocity; /* Written in place up to `constrain`. Totals in `displace` and `look`. */

    /* From `start` to `constrain` */
    GessoValues seconds; /* How long each moves in this step: less for one that was born in it. */

    /* In `start` */
    GessoValues lifetime;     /* A total. */
    GessoValues origin;       /* In the world, and writable: where `position` counts from. The system, or the event. */
    GessoValues inherited;    /* A total: a velocity in the world, which is added to `velocity`. */
    GessoValues birth;        /* When in the step each is born, from 0 to 1. */
    GessoWideBits *source;    /* What a ribbon tells its strands by. Add to it. */
    GessoWideMask *refused;   /* Set a lane, and that particle is never born. */
    float system_velocity[3]; /* In the world. */

    /* In `push`: totals, which are held for the step and integrated exactly. */
    GessoValues acceleration, drag;

    /* In `steer` and `constrain` */
    GessoValues before;   /* Where each was `seconds` ago. */
    GessoTraceHook trace; /* May be NULL. */
    void *trace_data;

    /* In `look`: totals. */
    GessoValues size, scale;  /* Sizes add, and then scales multiply. */
    GessoValues colour;       /* Multiplies. */
    GessoValues rotation;     /* Degrees. */
    GessoValues spin, halted; /* Degrees a second; and the seconds of that which collisions have taken back. */
    GessoValues frame;        /* From 0 to 1 over all the flipbook's cells. */
    GessoValues custom;       /* Four numbers. They need long records. */
    GessoValues direction;    /* For a long record. While it is unset, the velocity stands in. */
    float eye[3];             /* In the emitter's space. */

    GessoSpanWork *work;
} GessoSpan;

/* Each build has its own of these. */
#define gesso_values_new GESSO_KERNEL(gesso_values_new)
#define gesso_values_new_uniform GESSO_KERNEL(gesso_values_new_uniform)
#define gesso_total_add GESSO_KERNEL(gesso_total_add)
#define gesso_total_multiply GESSO_KERNEL(gesso_total_multiply)
#define gesso_total_open GESSO_KERNEL(gesso_total_open)
#define gesso_span_sample GESSO_KERNEL(gesso_span_sample)
#define gesso_span_sample_point GESSO_KERNEL(gesso_span_sample_point)
#define gesso_span_sample_axis GESSO_KERNEL(gesso_span_sample_axis)
#define gesso_span_draw_lots GESSO_KERNEL(gesso_span_draw_lots)
#define gesso_span_get_age GESSO_KERNEL(gesso_span_get_age)
#define gesso_span_get_life GESSO_KERNEL(gesso_span_get_life)
#define gesso_span_get_state GESSO_KERNEL(gesso_span_get_state)
#define gesso_span_get_stream GESSO_KERNEL(gesso_span_get_stream)
#define gesso_span_get_siblings GESSO_KERNEL(gesso_span_get_siblings)
#define gesso_span_kill GESSO_KERNEL(gesso_span_kill)
#define gesso_span_collide GESSO_KERNEL(gesso_span_collide)
#define gesso_span_raise GESSO_KERNEL(gesso_span_raise)

/* ---- Values */

GESSO_INLINE GessoWide gesso_get(GessoValues values, int i)
{
    return values.of[0][i & values.varies];
}

GESSO_INLINE GessoWide gesso_get_component(GessoValues values, int component, int i)
{
    return values.of[component][i & values.varies];
}

GESSO_INLINE GessoWide3 gesso_get3(GessoValues values, int i)
{
    const int at = i & values.varies;
    return (GessoWide3){values.of[0][at], values.of[1][at], values.of[2][at]};
}

GESSO_INLINE void gesso_put(GessoValues values, int i, GessoWide value)
{
    values.of[0][i] = value;
}

GESSO_INLINE void gesso_put3(GessoValues values, int i, GessoWide3 value)
{
    values.of[0][i] = value.x;
    values.of[1][i] = value.y;
    values.of[2][i] = value.z;
}

GESSO_INLINE void gesso_add3(GessoValues values, int i, GessoWide3 more)
{
    gesso_put3(values, i, gesso_wide3_add(gesso_get3(values, i), more));
}

/* Room for results, until the module returns. Each component is an array of floats, one for each particle. A module
 * may have 64 components in all, those that it samples included. */
GessoValues gesso_values_new(GessoSpan *span, int count);
GessoValues gesso_values_new_uniform(GessoSpan *span, int count, const float *numbers);

/* `values` has as many components as the total, and is not to be used afterwards. Uniform ones cost nothing. */
void gesso_total_add(GessoSpan *span, GessoValues *total, GessoValues values);
void gesso_total_multiply(GessoSpan *span, GessoValues *total, GessoValues values);
GessoValues gesso_total_open(GessoSpan *span, GessoValues *total); /* For gesso_put and gesso_add3. */

/* ---- The module's properties, by their index in its table. The results are only to be read. */

GessoValues gesso_span_sample(GessoSpan *span, int property); /* In any form, and within its limits. */

/* Of a vector that is relative to the system: in the space of `span->position`. An axis is of unit length; Y if 0. */
GessoValues gesso_span_sample_point(GessoSpan *span, int property);
GessoValues gesso_span_sample_axis(GessoSpan *span, int property);

/* Numbers from 0 up to 1 from the module's own stream. A particle gets the same for the same `draw` all its life. */
GessoValues gesso_span_draw_lots(GessoSpan *span, uint32_t draw);
uint64_t gesso_span_get_stream(const GessoSpan *span); /* A key for gesso_wide_hash. */

/* ---- The particles */

/* Seconds since birth, and that as a share of the lifetime. Up to `constrain`, in the middle of the step. */
GessoValues gesso_span_get_age(GessoSpan *span);
GessoValues gesso_span_get_life(GessoSpan *span);

/* The module's `state_count` numbers in each particle, which start at zero. Not to be written after `constrain`. */
GessoValues gesso_span_get_state(GessoSpan *span);

/* In `constrain`, for a module that `kills`. They die at `share` of the way from `before` to `position`. */
void gesso_span_kill(GessoSpan *span, int i, GessoWideMask which, GessoWide share);

/* In `constrain`: notes a collision for events, which carry the velocity that the module leaves. */
void gesso_span_collide(GessoSpan *span, int i, GessoWideMask which, GessoWide share, GessoWide3 point,
                        GessoWide3 normal);

/* In `notice`: raises the event that `property` names, for those that it befell, each by its `chance`. */
void gesso_span_raise(GessoSpan *span, int property, const GessoHappening *happening, GessoValues chance);

/* A particle of another emitter during this step, in the world. */
typedef struct {
    float before[3], position[3]; /* At the step's start and end. Mix them for a moment between. */
    float velocity[3];
    float born, dies; /* In shares of the step: it lives from `born`, up to but not at `dies`. */
    uint32_t id;
    uint32_t source; /* For particles that are born at it. It changes when a teleport takes the sibling along. */
} GessoSibling;

/* From `start` to `constrain`: those of the emitter that `property` refers to, oldest first. */
const GessoSibling *gesso_span_get_siblings(const GessoSpan *span, int property, size_t *count);
