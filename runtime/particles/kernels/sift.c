#include "runtime/particles/kernels/work.h"

#include <string.h>

#ifdef GESSO_WITH_AVX2
/* The indices of the set bits, in the low lanes. */
GESSO_INLINE __m256i list_lanes(unsigned bits)
{
    static const uint16_t nibbles[16] = {0x0000, 0x0000, 0x0001, 0x0010, 0x0002, 0x0020, 0x0021, 0x0210,
                                         0x0003, 0x0030, 0x0031, 0x0310, 0x0032, 0x0320, 0x0321, 0x3210};
    const uint32_t low = nibbles[bits & 15], high = nibbles[bits >> 4] | 0x4444U;
    const uint32_t list = low | high << (4 * __builtin_popcount(bits & 15));
    return (__m256i)(((GessoWideBits){0} + list) >> (GessoWideBits)(gesso_wide_count_lanes() * 4));
}

static int sift_from(const GessoBlock *block, int channel_count, const uint8_t *keep, int first)
{
    int kept = first * GESSO_LANES;
    for (int i = first, groups = gesso_count_groups(block->count); i < groups; i++) {
        const __m256i lanes = list_lanes(keep[i]);
        float *channel = block->channels;
        for (int left = channel_count; left > 0; left--, channel += GESSO_BLOCK_SIZE)
            _mm256_storeu_ps(channel + kept,
                             _mm256_permutevar8x32_ps(_mm256_load_ps(channel + i * GESSO_LANES), lanes));
        kept += __builtin_popcount(keep[i]);
    }
    return kept;
}
#else
static int sift_from(const GessoBlock *block, int channel_count, const uint8_t *keep, int first)
{
    int kept = first * GESSO_LANES;
    for (int i = kept; i < block->count; i++) {
        if (!(keep[i / GESSO_LANES] >> i % GESSO_LANES & 1))
            continue;
        for (int channel = 0; channel < channel_count; channel++) {
            float *numbers = gesso_block_get_channel(block, channel);
            memmove(numbers + kept, numbers + i, sizeof(float));
        }
        kept++;
    }
    return kept;
}
#endif

void gesso_block_sift(GessoBlock *block, int channel_count, const uint8_t *keep)
{
    const int groups = gesso_count_groups(block->count);
    int first = 0;
    while (first < groups && keep[first] == (1U << GESSO_LANES) - 1)
        first++;
    block->count = sift_from(block, channel_count, keep, first);
}

void gesso_block_tally(GessoBlock *block, int death_channel, float clock)
{
    const GessoWide *deaths = gesso_block_get_wide(block, death_channel);
    const int last = gesso_count_groups(block->count) - 1;
    GessoWide first = gesso_wide_select(gesso_group_get_used(last, block->count), deaths[last], gesso_wide(INFINITY));
    GessoWideInt dying = -(first <= clock);
    for (int i = 0; i < last; i++) {
        first = gesso_wide_min(deaths[i], first);
        dying -= deaths[i] <= clock;
    }
    block->first_death = INFINITY;
    block->dying = 0;
    for (int lane = 0; lane < GESSO_LANES; lane++) {
        block->first_death = MIN(block->first_death, first[lane]);
        block->dying += dying[lane];
    }
}

int gesso_kernel_count_living(const GessoMoment *moment, const GessoBlock *block)
{
    const float clock = moment->clock;
    if (moment->share == 1)
        return block->count - block->dying;
    if (block->last_birth <= clock && clock < block->first_death)
        return block->count;

    const GessoWide *birth = gesso_block_get_wide(block, GESSO_CHANNEL_BIRTH);
    const GessoWide *death = gesso_block_get_wide(block, moment->emitter->channels.death);
    GessoWideInt living = {0};
    for (int i = 0; i < gesso_count_groups(block->count); i++)
        living -= gesso_group_get_used(i, block->count) & (birth[i] <= clock) & (death[i] > clock);
    int count = 0;
    for (int lane = 0; lane < GESSO_LANES; lane++)
        count += living[lane];
    return count;
}
