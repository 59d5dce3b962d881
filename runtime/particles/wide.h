/* Several floats that are worked on at once: eight with AVX2, and four elsewhere. + - * / and comparisons work on them
 * as on numbers, also with a plain float on one side, and wide[lane] reads or sets one.
 *
 * Every function here gives the same bits in both builds. So that particles do too, code that uses them keeps each
 * lane to itself, and calls nothing of libm but sqrtf, floorf and fabsf. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#if defined(__SSE2__)
#include <immintrin.h>
#endif

#ifdef GESSO_WITH_AVX2
#define GESSO_LANES 8
#define GESSO_KERNEL(name) name##_avx2
#else
#define GESSO_LANES 4
#define GESSO_KERNEL(name) name##_portable
#endif

#define GESSO_INLINE static inline __attribute__((always_inline, unused))
#define GESSO_UNROLLED _Pragma("GCC unroll 8")

typedef float GessoWide __attribute__((vector_size(4 * GESSO_LANES)));
typedef uint32_t GessoWideBits __attribute__((vector_size(4 * GESSO_LANES)));
typedef int32_t GessoWideInt __attribute__((vector_size(4 * GESSO_LANES)));
typedef GessoWideInt GessoWideMask; /* What a comparison gives: -1 or 0. Combine them with & | ~. */

typedef struct {
    GessoWide x, y, z;
} GessoWide3;

GESSO_INLINE GessoWide gesso_wide(float value)
{
    return value - (GessoWide){0};
}

GESSO_INLINE GessoWideInt gesso_wide_count_lanes(void) /* 0, 1, 2 and so on. */
{
#ifdef GESSO_WITH_AVX2
    return (GessoWideInt){0, 1, 2, 3, 4, 5, 6, 7};
#else
    return (GessoWideInt){0, 1, 2, 3};
#endif
}

/* Toward zero. `value` must fit. */
GESSO_INLINE GessoWideInt gesso_wide_to_int(GessoWide value)
{
    return __builtin_convertvector(value, GessoWideInt);
}

GESSO_INLINE GessoWide gesso_wide_from_int(GessoWideInt value)
{
    return __builtin_convertvector(value, GessoWide);
}

/* ---- Masks */

/* One bit for each lane, the first lowest. */
GESSO_INLINE unsigned gesso_wide_get_bits(GessoWideMask mask)
{
#if defined(GESSO_WITH_AVX2)
    return (unsigned)_mm256_movemask_ps((GessoWide)mask);
#elif defined(__SSE2__)
    return (unsigned)_mm_movemask_ps((GessoWide)mask);
#else
    return (unsigned)((mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8));
#endif
}

/* For skipping work only: what a lane gets must not depend on its neighbours. */
GESSO_INLINE bool gesso_wide_any(GessoWideMask mask)
{
    return gesso_wide_get_bits(mask) != 0;
}

GESSO_INLINE GessoWide gesso_wide_select(GessoWideMask mask, GessoWide yes, GessoWide no)
{
    return (GessoWide)((mask & (GessoWideMask)yes) | (~mask & (GessoWideMask)no));
}

/* ---- Arithmetic */

/* Both give `b` where `a` is NaN. */
GESSO_INLINE GessoWide gesso_wide_min(GessoWide a, GessoWide b)
{
#if defined(GESSO_WITH_AVX2)
    return _mm256_min_ps(a, b);
#elif defined(__SSE2__)
    return _mm_min_ps(a, b);
#else
    return gesso_wide_select(a < b, a, b);
#endif
}

GESSO_INLINE GessoWide gesso_wide_max(GessoWide a, GessoWide b)
{
#if defined(GESSO_WITH_AVX2)
    return _mm256_max_ps(a, b);
#elif defined(__SSE2__)
    return _mm_max_ps(a, b);
#else
    return gesso_wide_select(a > b, a, b);
#endif
}

GESSO_INLINE GessoWide gesso_wide_clamp(GessoWide value, float low, float high) /* NaN becomes `low`. */
{
    return gesso_wide_min(gesso_wide_max(value, gesso_wide(low)), gesso_wide(high));
}

GESSO_INLINE GessoWide gesso_wide_abs(GessoWide value)
{
    return (GessoWide)((GessoWideBits)value & 0x7fffffffU);
}

GESSO_INLINE GessoWide gesso_wide_mix(GessoWide from, GessoWide to, GessoWide share)
{
    return from + (to - from) * share;
}

GESSO_INLINE GessoWide gesso_wide_sqrt(GessoWide value)
{
#if defined(GESSO_WITH_AVX2)
    return _mm256_sqrt_ps(value);
#elif defined(__SSE2__)
    return _mm_sqrt_ps(value);
#else
    for (int lane = 0; lane < GESSO_LANES; lane++)
        value[lane] = __builtin_sqrtf(value[lane]);
    return value;
#endif
}

GESSO_INLINE GessoWide gesso_wide_floor(GessoWide value)
{
#ifdef GESSO_WITH_AVX2
    return _mm256_floor_ps(value) + 0.0F; /* As below, -0 becomes 0. */
#else
    const GessoWideMask has_fraction = gesso_wide_abs(value) < 0x1p23F;
    const GessoWide cut = gesso_wide_from_int(gesso_wide_to_int((GessoWide)((GessoWideMask)value & has_fraction)));
    return gesso_wide_select(has_fraction, cut + gesso_wide_from_int(cut > value), value);
#endif
}

GESSO_INLINE GessoWide gesso_wide_fract(GessoWide value)
{
    return value - gesso_wide_floor(value);
}

/* Angles are in turns. Good to 3e-7. */
GESSO_INLINE GessoWide gesso_wide_sin(GessoWide turns)
{
    const GessoWide near = turns - gesso_wide_floor(turns + 0.5F);
    const GessoWide x = gesso_wide_max(gesso_wide_min(near, 0.5F - near), -0.5F - near) * 6.28318531F;
    const GessoWide square = x * x;
    const GessoWide tail = 1.0F / 362880 - square * (1.0F / 39916800);
    return x + x * square * (-1.0F / 6 + square * (1.0F / 120 + square * (-1.0F / 5040 + square * tail)));
}

GESSO_INLINE GessoWide gesso_wide_cos(GessoWide turns)
{
    return gesso_wide_sin(gesso_wide_fract(turns) + 0.25F);
}

/* The power is held within -80 to 80. */
GESSO_INLINE GessoWide gesso_wide_exp(GessoWide power)
{
    power = gesso_wide_clamp(power, -80, 80);
    const GessoWide twos = gesso_wide_floor(power * 1.44269504F + 0.5F);
    const GessoWide x = power - twos * 0.693359375F + twos * 2.12194440e-4F; /* ln 2, in two parts. */
    const GessoWide tail = 1.0F / 24 + x * (1.0F / 120 + x * (1.0F / 720));
    const GessoWide rest = 1.0F + x * (1.0F + x * (0.5F + x * (1.0F / 6 + x * tail)));
    return rest * (GessoWide)((gesso_wide_to_int(twos) + 127) << 23);
}

/* Of a number that is not negative. */
GESSO_INLINE GessoWide gesso_wide_cbrt(GessoWide value)
{
    value = gesso_wide_max(value, gesso_wide(1e-30F));
    /* A third of the exponent is a fair first guess for Newton's method. */
    const GessoWideInt third = gesso_wide_to_int(gesso_wide_from_int((GessoWideInt)value) * (1.0F / 3));
    GessoWide root = (GessoWide)(third + (127 << 23) / 3 * 2);
    for (int round = 0; round < 3; round++)
        root = (root + root + value / (root * root)) * (1.0F / 3);
    return root;
}

GESSO_INLINE GessoWide gesso_wide_gather(const float *table, GessoWideInt index)
{
    GessoWide found = {0};
    for (int lane = 0; lane < GESSO_LANES; lane++)
        found[lane] = table[index[lane]];
    return found;
}

/* ---- Chance */

/* Unrelated bits for each counter and each key. */
GESSO_INLINE GessoWideBits gesso_wide_hash(GessoWideBits counter, uint64_t key)
{
    GessoWideBits bits = (counter + (uint32_t)key) * 0x9e3779b1U;
    bits = (bits ^ (bits >> 16) ^ (uint32_t)(key >> 32)) * 0x21f0aaadU;
    bits = (bits ^ (bits >> 15)) * 0x735a2d97U;
    return bits ^ (bits >> 15);
}

GESSO_INLINE GessoWide gesso_wide_to_unit(GessoWideBits bits) /* From 0 up to, but never, 1. */
{
    return gesso_wide_from_int((GessoWideInt)(bits >> 8)) * 0x1p-24F;
}

/* ---- Vectors */

GESSO_INLINE GessoWide3 gesso_wide3(float x, float y, float z)
{
    return (GessoWide3){gesso_wide(x), gesso_wide(y), gesso_wide(z)};
}

GESSO_INLINE GessoWide3 gesso_wide3_from(const float vector[3])
{
    return gesso_wide3(vector[0], vector[1], vector[2]);
}

GESSO_INLINE void gesso_wide3_set_lane(GessoWide3 *wide, int lane, const float vector[3])
{
    wide->x[lane] = vector[0];
    wide->y[lane] = vector[1];
    wide->z[lane] = vector[2];
}

GESSO_INLINE void gesso_wide3_get_lane(GessoWide3 wide, int lane, float vector[3])
{
    vector[0] = wide.x[lane];
    vector[1] = wide.y[lane];
    vector[2] = wide.z[lane];
}

GESSO_INLINE GessoWide3 gesso_wide3_add(GessoWide3 a, GessoWide3 b)
{
    return (GessoWide3){a.x + b.x, a.y + b.y, a.z + b.z};
}

GESSO_INLINE GessoWide3 gesso_wide3_subtract(GessoWide3 a, GessoWide3 b)
{
    return (GessoWide3){a.x - b.x, a.y - b.y, a.z - b.z};
}

GESSO_INLINE GessoWide3 gesso_wide3_scale(GessoWide3 a, GessoWide factor)
{
    return (GessoWide3){a.x * factor, a.y * factor, a.z * factor};
}

GESSO_INLINE GessoWide3 gesso_wide3_add_scaled(GessoWide3 a, GessoWide3 b, GessoWide factor)
{
    return gesso_wide3_add(a, gesso_wide3_scale(b, factor));
}

GESSO_INLINE GessoWide3 gesso_wide3_mix(GessoWide3 from, GessoWide3 to, GessoWide share)
{
    return gesso_wide3_add_scaled(from, gesso_wide3_subtract(to, from), share);
}

GESSO_INLINE GessoWide3 gesso_wide3_select(GessoWideMask mask, GessoWide3 yes, GessoWide3 no)
{
    return (GessoWide3){gesso_wide_select(mask, yes.x, no.x), gesso_wide_select(mask, yes.y, no.y),
                        gesso_wide_select(mask, yes.z, no.z)};
}

GESSO_INLINE GessoWide3 gesso_wide3_clamp(GessoWide3 a, float limit)
{
    return (GessoWide3){gesso_wide_clamp(a.x, -limit, limit), gesso_wide_clamp(a.y, -limit, limit),
                        gesso_wide_clamp(a.z, -limit, limit)};
}

GESSO_INLINE GessoWide gesso_wide3_dot(GessoWide3 a, GessoWide3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

GESSO_INLINE GessoWide3 gesso_wide3_cross(GessoWide3 a, GessoWide3 b)
{
    return (GessoWide3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

GESSO_INLINE GessoWide gesso_wide3_length(GessoWide3 a)
{
    return gesso_wide_sqrt(gesso_wide3_dot(a, a));
}

/* `otherwise` stands in where `a` is too short to have a direction. */
GESSO_INLINE GessoWide3 gesso_wide3_normalise(GessoWide3 a, GessoWide3 otherwise)
{
    const GessoWide length = gesso_wide3_length(a);
    return gesso_wide3_select(length > 1e-12F, gesso_wide3_scale(a, 1.0F / length), otherwise);
}

/* The point that is `along` a unit axis, and `out` from it at an angle that runs anticlockwise about it. The angle
 * starts at +X for the axes Y and Z. */
GESSO_INLINE GessoWide3 gesso_wide3_around(GessoWide3 axis, GessoWide along, GessoWide out, GessoWide turns)
{
    const GessoWideMask is_x = gesso_wide_abs(axis.x) > 0.999F;
    const GessoWide3 hint = gesso_wide3_select(is_x, gesso_wide3(0, 1, 0), gesso_wide3(1, 0, 0));
    const GessoWide3 first =
        gesso_wide3_normalise(gesso_wide3_add_scaled(hint, axis, -gesso_wide3_dot(hint, axis)), hint);
    const GessoWide3 second = gesso_wide3_cross(axis, first);
    const GessoWide3 point = gesso_wide3_add_scaled(gesso_wide3_scale(axis, along), first, out * gesso_wide_cos(turns));
    return gesso_wide3_add_scaled(point, second, out * gesso_wide_sin(turns));
}

/* A unit vector, even over the sphere if the two numbers are even from 0 to 1. */
GESSO_INLINE GessoWide3 gesso_wide3_on_sphere(GessoWide height, GessoWide turns)
{
    const GessoWide y = 1.0F - 2.0F * height;
    const GessoWide out = gesso_wide_sqrt(gesso_wide_max(1.0F - y * y, gesso_wide(0)));
    return (GessoWide3){out * gesso_wide_cos(turns), y, out * gesso_wide_sin(turns)};
}
