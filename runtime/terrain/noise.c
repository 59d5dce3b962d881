#include "runtime/terrain/noise.h"

#include <math.h>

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

GESSO_WIDEST void gesso_noise_find(uint32_t seed, const GessoNoiseRow *restrict xs, const GessoNoiseRow *restrict zs,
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

/* Much like a cosine with a period of 1. */
static inline float wave(float phase)
{
    const float rise = fabsf(2 * (phase - (float)round_down(phase)) - 1);
    return rise * rise * (6 - 4 * rise) - 1;
}

/* Each corner of a cell sends out a wave with a phase of its own. Their sum has its strength evened out. */
GESSO_WIDEST void gesso_noise_find_stripes(uint32_t seed, const GessoNoiseRow *restrict xs,
                                           const GessoNoiseRow *restrict zs, const GessoNoise *restrict ways,
                                           GessoNoise *restrict noise)
{
    for (int i = 0; i < GESSO_RELIEF_PAGE; i++) {
        const int32_t column = round_down(xs->at[i]);
        const int32_t row = round_down(zs->at[i]);
        const float x = xs->at[i] - (float)column;
        const float z = zs->at[i] - (float)row;
        const uint32_t corner = seed + (uint32_t)column * ACROSS_PRIME + (uint32_t)row * ALONG_PRIME;
        const Gradient side = {-ways->along.at[i], ways->across.at[i]};
        const float phase = x * side.x + z * side.z;
        const float a = phase + choose_gradient(corner).x;
        const float b = phase + choose_gradient(corner + ACROSS_PRIME).x - side.x;
        const float c = phase + choose_gradient(corner + ALONG_PRIME).x - side.z;
        const float d = phase + choose_gradient(corner + ACROSS_PRIME + ALONG_PRIME).x - side.x - side.z;
        const float u = x * x * (3 - 2 * x);
        const float v = z * z * (3 - 2 * z);
        const float height = blend(wave(a), wave(b), wave(c), wave(d), u, v);
        const float slope = blend(wave(a + 0.25F), wave(b + 0.25F), wave(c + 0.25F), wave(d + 0.25F), u, v);
        const float evening = 1 / sqrtf(height * height + slope * slope + 0.25F);
        noise->value.at[i] = height * evening;
        noise->across.at[i] = slope * evening * side.x;
        noise->along.at[i] = slope * evening * side.z;
    }
}
