/* stb_dxt takes the least and the greatest texel as the ends. Trying their neighbours too gains over half a decibel. */
#include "resources/import/textures/channel-block.h"

#include <glib.h>

enum { TEXELS = 16, STEPS = 7 };

typedef struct {
    int low, high;
} Ends;

static uint8_t get_level(Ends ends, int step)
{
    return (uint8_t)(((STEPS - step) * ends.low + step * ends.high + STEPS / 2) / STEPS);
}

static uint8_t get_distance(uint8_t a, uint8_t b)
{
    return (uint8_t)(MAX(a, b) - MIN(a, b));
}

static int measure_error(const uint8_t texels[TEXELS], Ends ends)
{
    uint8_t least[TEXELS];
    for (int i = 0; i < TEXELS; i++)
        least[i] = G_MAXUINT8;
    for (int step = 0; step <= STEPS; step++) {
        const uint8_t level = get_level(ends, step);
#pragma GCC unroll 1 /* So that it becomes one vector. */
        for (int i = 0; i < TEXELS; i++)
            least[i] = MIN(least[i], get_distance(texels[i], level));
    }
    int error = 0;
    for (int i = 0; i < TEXELS; i++)
        error += least[i] * least[i];
    return error;
}

static Ends choose_ends(const uint8_t texels[TEXELS], Ends outer)
{
    if (outer.high - outer.low <= STEPS) { /* Every level between them can be had. */
        const int low = MIN(outer.low, G_MAXUINT8 - STEPS);
        return (Ends){low, low + STEPS};
    }
    const int stride = 1 + (outer.high - outer.low) / 40;
    Ends best = outer;
    int least = G_MAXINT;
    for (int up = 0; up <= (outer.low > 0 ? 2 : 0); up++) {
        for (int down = 0; down <= (outer.high < G_MAXUINT8 ? 2 : 0); down++) {
            const Ends ends = {outer.low + up * stride, outer.high - down * stride};
            const int error = measure_error(texels, ends);
            best = error < least ? ends : best;
            least = MIN(least, error);
        }
    }
    return best;
}

void gesso_encode_channel_block(const uint8_t texels[TEXELS], uint8_t block[8])
{
    static const uint64_t index_of_step[STEPS + 1] = {1, 7, 6, 5, 4, 3, 2, 0};
    uint8_t least = G_MAXUINT8;
    uint8_t greatest = 0;
    for (int i = 0; i < TEXELS; i++) {
        least = MIN(least, texels[i]);
        greatest = MAX(greatest, texels[i]);
    }
    const Ends ends = choose_ends(texels, (Ends){least, greatest});
    uint8_t steps[TEXELS] = {0};
    for (int step = 0; step < STEPS; step++) {
        const uint8_t middle = (uint8_t)((get_level(ends, step) + get_level(ends, step + 1)) / 2);
#pragma GCC unroll 1
        for (int i = 0; i < TEXELS; i++)
            steps[i] += texels[i] > middle;
    }
    uint64_t bits = (uint64_t)ends.high | (uint64_t)ends.low << 8;
    for (int i = 0; i < TEXELS; i++)
        bits |= index_of_step[steps[i]] << (16 + 3 * i);
    for (int i = 0; i < 8; i++)
        block[i] = (uint8_t)(bits >> 8 * i);
}
