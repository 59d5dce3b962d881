#include "runtime/terrain/noise.h"

#if defined(__x86_64__) && defined(__GLIBC__)
#define WIDEST __attribute__((target_clones("avx2", "default")))
#else
#define WIDEST
#endif

#define ACROSS_PRIME 0x9e3779b1U
#define ALONG_PRIME 0x85ebca77U
#define STRENGTH 1.9F

typedef struct {
    float x, z;
} Gradient;

static inline Gradient choose_gradient(uint32_t corner)
{
    corner = (corner ^ corner >> 16) * 0x7feb352dU;
    corner = (corner ^ corner >> 15) * 0x846ca68bU;
    corner ^= corner >> 16;
    return (Gradient){(float)(int32_t)(corner & 0xffff) / 32768 - 1, (float)(int32_t)(corner >> 16) / 32768 - 1};
}

static inline int32_t round_down(float number)
{
    const int32_t whole = (int32_t)number;
    return whole - ((float)whole > number);
}

static inline float ease(float share)
{
    return share * share * share * (share * (share * 6 - 15) + 10);
}

static inline float ease_slope(float share)
{
    return 30 * share * share * (share * (share - 2) + 1);
}

static inline float blend(float a, float b, float c, float d, float u, float v)
{
    return a + u * (b - a) + v * (c - a) + u * v * (a - b - c + d);
}

WIDEST void gesso_noise_find(uint32_t seed, const GessoNoiseRow *restrict xs, const GessoNoiseRow *restrict zs,
                             GessoNoise *restrict noise)
{
    for (int i = 0; i < GESSO_RELIEF_PAGE; i++) {
        const int32_t column = round_down(xs->at[i]);
        const int32_t row = round_down(zs->at[i]);
        const float x = xs->at[i] - (float)column;
        const float z = zs->at[i] - (float)row;
        const uint32_t corner = seed + (uint32_t)column * ACROSS_PRIME + (uint32_t)row * ALONG_PRIME;
        const Gradient ga = choose_gradient(corner);
        const Gradient gb = choose_gradient(corner + ACROSS_PRIME);
        const Gradient gc = choose_gradient(corner + ALONG_PRIME);
        const Gradient gd = choose_gradient(corner + ACROSS_PRIME + ALONG_PRIME);
        const float a = ga.x * x + ga.z * z;
        const float b = gb.x * (x - 1) + gb.z * z;
        const float c = gc.x * x + gc.z * (z - 1);
        const float d = gd.x * (x - 1) + gd.z * (z - 1);
        const float u = ease(x);
        const float v = ease(z);
        const float twist = a - b - c + d;
        noise->value.at[i] = STRENGTH * blend(a, b, c, d, u, v);
        noise->across.at[i] = STRENGTH * (blend(ga.x, gb.x, gc.x, gd.x, u, v) + ease_slope(x) * (b - a + v * twist));
        noise->along.at[i] = STRENGTH * (blend(ga.z, gb.z, gc.z, gd.z, u, v) + ease_slope(z) * (c - a + u * twist));
    }
}
