/* Physics works in doubles, as ODE does, so that a millimetre counts as much far from the origin as near it. */
#pragma once

#include <cglm/struct/vec3.h>
#include <glib.h>
#include <math.h>
#include <stdbool.h>

typedef struct {
    double x, y, z;
} GessoVector;

#define GESSO_UP ((GessoVector){0, 1, 0})

static inline GessoVector gesso_vector_widen(vec3s v)
{
    return (GessoVector){v.x, v.y, v.z};
}

static inline vec3s gesso_vector_narrow(GessoVector v)
{
    return (vec3s){{(float)v.x, (float)v.y, (float)v.z}};
}

static inline GessoVector gesso_add_scaled(GessoVector a, GessoVector b, double factor)
{
    return (GessoVector){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

static inline GessoVector gesso_add(GessoVector a, GessoVector b)
{
    return (GessoVector){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline GessoVector gesso_subtract(GessoVector a, GessoVector b)
{
    return (GessoVector){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline GessoVector gesso_scale(GessoVector v, double factor)
{
    return (GessoVector){v.x * factor, v.y * factor, v.z * factor};
}

static inline double gesso_dot(GessoVector a, GessoVector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline GessoVector gesso_cross(GessoVector a, GessoVector b)
{
    return (GessoVector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double gesso_length(GessoVector v)
{
    return sqrt(gesso_dot(v, v));
}

static inline GessoVector gesso_normalise(GessoVector v, GessoVector fallback)
{
    const double length = gesso_length(v);
    return length > 1e-30 ? gesso_scale(v, 1 / length) : fallback;
}

static inline GessoVector gesso_shorten(GessoVector v, double most)
{
    const double length = gesso_length(v);
    return length > most ? gesso_scale(v, most / length) : v;
}

static inline GessoVector gesso_flatten(GessoVector v)
{
    return (GessoVector){v.x, 0, v.z};
}

/* Without the part of it that goes against the unit vector `normal`. */
static inline GessoVector gesso_deflect(GessoVector v, GessoVector normal)
{
    return gesso_add_scaled(v, normal, -fmin(gesso_dot(v, normal), 0));
}

/* A unit quaternion. */
typedef struct {
    double w;
    GessoVector axis;
} GessoTurn;

static inline GessoVector gesso_turn_apply(GessoTurn turn, GessoVector v)
{
    const GessoVector twice = gesso_scale(gesso_cross(turn.axis, v), 2);
    return gesso_add(gesso_add_scaled(v, twice, turn.w), gesso_cross(turn.axis, twice));
}

static inline GessoVector gesso_turn_undo(GessoTurn turn, GessoVector v)
{
    return gesso_turn_apply((GessoTurn){-turn.w, turn.axis}, v);
}

typedef struct {
    GessoVector min, max;
} GessoExtent;

static inline GessoExtent gesso_extent_join(GessoExtent a, GessoExtent b)
{
    return (GessoExtent){{MIN(a.min.x, b.min.x), MIN(a.min.y, b.min.y), MIN(a.min.z, b.min.z)},
                         {MAX(a.max.x, b.max.x), MAX(a.max.y, b.max.y), MAX(a.max.z, b.max.z)}};
}

static inline GessoExtent gesso_extent_grow(GessoExtent extent, double margin)
{
    const GessoVector more = {margin, margin, margin};
    return (GessoExtent){gesso_subtract(extent.min, more), gesso_add(extent.max, more)};
}

static inline GessoExtent gesso_extent_shift(GessoExtent extent, GessoVector move)
{
    return (GessoExtent){gesso_add(extent.min, move), gesso_add(extent.max, move)};
}

static inline bool gesso_extents_meet(const GessoExtent *a, const GessoExtent *b)
{
    return a->min.x <= b->max.x && b->min.x <= a->max.x && a->min.z <= b->max.z && b->min.z <= a->max.z &&
           a->min.y <= b->max.y && b->min.y <= a->max.y;
}
