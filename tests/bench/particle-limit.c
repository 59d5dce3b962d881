#include "tests/bench/particle-limit.h"

#include <glib.h>
#include <immintrin.h>

#define STEP (1.0F / 60)
#define LIFETIME 2.0F

enum { X, Y, Z, VX, VY, VZ, AGE, ARRAYS };

struct ParticleLimit {
    size_t groups;
    __m256 *arrays[ARRAYS];
    __m256 *vertices;
    __m256i noise;
};

ParticleLimit *particle_limit_new(size_t count)
{
    ParticleLimit *limit = g_aligned_alloc0(1, sizeof *limit, 32);
    limit->groups = count / 8;
    for (int i = 0; i < ARRAYS; i++) /* Staggered, so that they do not compete for the same sets of the cache. */
        limit->arrays[i] = (__m256 *)g_aligned_alloc0(limit->groups + 128, sizeof(__m256), 64) + 18 * i;
    limit->vertices = g_aligned_alloc0(count, sizeof(__m256), 64);
    limit->noise = _mm256_setr_epi32(11, 222, 3333, 44444, 555555, 6666666, 77777777, 888888888);
    for (size_t i = 0; i < count; i++)
        limit->arrays[AGE][i / 8][i % 8] = LIFETIME * (float)i / (float)count;
    return limit;
}

static __m256 draw_offset(ParticleLimit *limit)
{
    limit->noise =
        _mm256_add_epi32(_mm256_mullo_epi32(limit->noise, _mm256_set1_epi32(1664525)), _mm256_set1_epi32(1013904223));
    return _mm256_cvtepi32_ps(limit->noise) * 0x1p-32F;
}

static void respawn(ParticleLimit *limit, __m256 state[ARRAYS], __m256 is_dead)
{
    const __m256 x = draw_offset(limit), z = draw_offset(limit);
    const __m256 speed = 5.0F * _mm256_rsqrt_ps(x * x + z * z + 1.0F);
    const __m256 fresh[ARRAYS] = {[VX] = x * speed, [VY] = speed, [VZ] = z * speed, [AGE] = state[AGE] - LIFETIME};
    for (int i = 0; i < ARRAYS; i++)
        state[i] = _mm256_blendv_ps(state[i], fresh[i], is_dead);
}

static inline __m256 follow(float a, float b, float c, float d, __m256i key, __m256 share)
{
    return _mm256_permutevar_ps(_mm256_setr_ps(a, b, c, d, a, b, c, d), key) +
           _mm256_permutevar_ps(_mm256_setr_ps(b - a, c - b, d - c, 0, b - a, c - b, d - c, 0), key) * share;
}

static inline void transpose(const __m256 *rows, __m256 *columns)
{
    const __m256 a = _mm256_unpacklo_ps(rows[0], rows[1]), b = _mm256_unpackhi_ps(rows[0], rows[1]);
    const __m256 c = _mm256_unpacklo_ps(rows[2], rows[3]), d = _mm256_unpackhi_ps(rows[2], rows[3]);
    columns[0] = _mm256_shuffle_ps(a, c, 0x44);
    columns[1] = _mm256_shuffle_ps(a, c, 0xee);
    columns[2] = _mm256_shuffle_ps(b, d, 0x44);
    columns[3] = _mm256_shuffle_ps(b, d, 0xee);
}

static inline void write_vertices(__m256 *vertices, const __m256 fields[8], bool streams)
{
    __m256 first[4], second[4];
    transpose(fields, first);
    transpose(fields + 4, second);
    for (int i = 0; i < 8; i++) {
        const __m256 vertex = i < 4 ? _mm256_permute2f128_ps(first[i % 4], second[i % 4], 0x20)
                                    : _mm256_permute2f128_ps(first[i % 4], second[i % 4], 0x31);
        if (streams)
            _mm256_stream_ps((float *)&vertices[i], vertex);
        else
            vertices[i] = vertex;
    }
}

static inline __attribute__((always_inline)) void step(ParticleLimit *limit, bool streams)
{
    const ParticleLimit own = *limit;
    for (size_t group = 0; group < own.groups; group++) {
        __m256 state[ARRAYS];
        for (int i = 0; i < ARRAYS; i++)
            state[i] = own.arrays[i][group];
        state[AGE] += STEP;
        const __m256 is_dead = (__m256)(state[AGE] >= LIFETIME);
        if (_mm256_movemask_ps(is_dead))
            respawn(limit, state, is_dead);
        state[VY] -= 9.8F * STEP;
        for (int axis = 0; axis < 3; axis++) {
            state[VX + axis] *= 1 - STEP;
            state[X + axis] += state[VX + axis] * STEP;
        }
        for (int i = 0; i < ARRAYS; i++)
            own.arrays[i][group] = state[i];

        const __m256 place = state[AGE] * (3 / LIFETIME);
        const __m256i key = _mm256_cvttps_epi32(place);
        const __m256 share = place - _mm256_cvtepi32_ps(key);
        const __m256 fields[8] = {state[X],
                                  state[Y],
                                  state[Z],
                                  follow(0.02F, 0.1F, 0.08F, 0, key, share),
                                  follow(1, 1, 0.8F, 0.2F, key, share),
                                  follow(1, 0.6F, 0.1F, 0.2F, key, share),
                                  follow(0.8F, 0.1F, 0, 0.2F, key, share),
                                  follow(1, 1, 0.6F, 0, key, share)};
        write_vertices(own.vertices + 8 * group, fields, streams);
    }
}

void particle_limit_step(ParticleLimit *limit, bool streams)
{
    if (streams)
        step(limit, true);
    else
        step(limit, false);
    _mm_sfence();
}
