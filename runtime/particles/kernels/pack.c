/* Turns the arrays of a span into records. */
#include "runtime/particles/kernels/work.h"

#include <string.h>

#define LARGEST_HALF 65504.0F

/* A quarter of a record for each lane, which is 16 bytes. */
typedef struct {
    GessoWideBits words[4];
} Quads;

#ifdef GESSO_WITH_AVX2
GESSO_INLINE GessoWideBits pair_halves(GessoWide low, GessoWide high)
{
    const __m256i first = _mm256_cvtepu16_epi32(_mm256_cvtps_ph(low, _MM_FROUND_TO_NEAREST_INT));
    const __m256i second = _mm256_cvtepu16_epi32(_mm256_cvtps_ph(high, _MM_FROUND_TO_NEAREST_INT));
    return (GessoWideBits)first | (GessoWideBits)second << 16;
}

#define INTERLEAVE(a, b, i, j, k, l)                                                                                   \
    __builtin_shufflevector(a, b, i, j, (k) + 8, (l) + 8, (i) + 4, (j) + 4, (k) + 12, (l) + 12)
#else
/* Rounds to the nearest, and to even, as the processor's instruction does. */
GESSO_INLINE GessoWideBits to_half(GessoWide value)
{
    const GessoWide size = gesso_wide_abs(value);
    const GessoWideBits bits = (GessoWideBits)size;
    const GessoWideBits normal = (bits - (112U << 23) + 0xfff + (bits >> 13 & 1)) >> 13;
    const GessoWideBits subnormal = (GessoWideBits)(size + 0.5F) - (126U << 23);
    const GessoWideBits half =
        (GessoWideBits)gesso_wide_select(size < 0x1p-14F, (GessoWide)subnormal, (GessoWide)normal);
    return half | ((GessoWideBits)value >> 16 & 0x8000);
}

GESSO_INLINE GessoWideBits pair_halves(GessoWide low, GessoWide high)
{
    return to_half(low) | to_half(high) << 16;
}

#define INTERLEAVE(a, b, i, j, k, l) __builtin_shufflevector(a, b, i, j, (k) + 4, (l) + 4)
#endif

/* From a word of each lane in each vector, to the words of lanes n and n + 4 in vector n. */
GESSO_INLINE Quads transpose(GessoWideBits a, GessoWideBits b, GessoWideBits c, GessoWideBits d)
{
    const GessoWide ab_low = INTERLEAVE((GessoWide)a, (GessoWide)b, 0, 1, 0, 1);
    const GessoWide ab_high = INTERLEAVE((GessoWide)a, (GessoWide)b, 2, 3, 2, 3);
    const GessoWide cd_low = INTERLEAVE((GessoWide)c, (GessoWide)d, 0, 1, 0, 1);
    const GessoWide cd_high = INTERLEAVE((GessoWide)c, (GessoWide)d, 2, 3, 2, 3);
    return (Quads){{(GessoWideBits)INTERLEAVE(ab_low, cd_low, 0, 2, 0, 2),
                    (GessoWideBits)INTERLEAVE(ab_low, cd_low, 1, 3, 1, 3),
                    (GessoWideBits)INTERLEAVE(ab_high, cd_high, 0, 2, 0, 2),
                    (GessoWideBits)INTERLEAVE(ab_high, cd_high, 1, 3, 1, 3)}};
}

GESSO_INLINE void store_quad(uint8_t *place, const Quads *quads, int lane)
{
#ifdef GESSO_WITH_AVX2
    const __m256i both = (__m256i)quads->words[lane % 4];
    _mm_storeu_si128((__m128i *)place, lane < 4 ? _mm256_castsi256_si128(both) : _mm256_extracti128_si256(both, 1));
#else
    memcpy(place, &quads->words[lane], 16);
#endif
}

GESSO_INLINE GessoWideBits pair_clamped(GessoValues values, int first, int i, float least)
{
    return pair_halves(gesso_wide_clamp(gesso_get_component(values, first, i), least, LARGEST_HALF),
                       gesso_wide_clamp(gesso_get_component(values, first + 1, i), least, LARGEST_HALF));
}

/* In 65536ths, wrapping round. */
GESSO_INLINE GessoWideBits to_fraction(GessoWide turns)
{
    const GessoWide within = gesso_wide_clamp(gesso_wide_fract(turns), 0, 1);
    return (GessoWideBits)gesso_wide_to_int(within * 65536.0F + 0.5F) & 0xffff;
}

/* A frame rounds up, so that a whole cell never becomes the end of the one before. */
GESSO_INLINE GessoWideBits pack_turn_and_frame(const GessoSpan *span, int i)
{
    return to_fraction(gesso_get(span->rotation, i) * (1.0F / 360)) |
           to_fraction(gesso_get(span->frame, i) + 0.49F / 65536) << 16;
}

GESSO_INLINE Quads pack_extras(const GessoSpan *span, int i)
{
    const GessoWide z = gesso_wide_clamp(gesso_get_component(span->direction, 2, i), -LARGEST_HALF, LARGEST_HALF);
    return transpose(pair_clamped(span->direction, 0, i, -LARGEST_HALF), pair_halves(z, gesso_wide(0)),
                     pair_clamped(span->custom, 0, i, -LARGEST_HALF), pair_clamped(span->custom, 2, i, -LARGEST_HALF));
}

/* One bit for each particle that lives at the span's moment. */
static void list_shown(const GessoSpan *span, uint8_t *shown)
{
    const GessoSpanWork *work = span->work;
    const GessoWide *birth = gesso_block_get_wide(work->block, GESSO_CHANNEL_BIRTH);
    const GessoWide *death = gesso_block_get_wide(work->block, work->channels->death);
    const float clock = work->moment->clock;
    const int count = span->count, groups = span->groups;
    if (work->block->shown == count)
        memset(shown, (1 << GESSO_LANES) - 1, GESSO_GROUPS);
    else
        for (int i = 0; i < groups; i++)
            shown[i] = (uint8_t)gesso_wide_get_bits((birth[i] <= clock) & (death[i] > clock));
    shown[groups - 1] &= gesso_wide_get_bits(gesso_group_get_used(groups - 1, count));
}

GESSO_INLINE uint8_t *pack_records(GessoSpan *span, const uint8_t *shown, uint8_t *records, bool is_long)
{
    const size_t stride = is_long ? sizeof(GessoLongParticleRecord) : sizeof(GessoParticleRecord);
    const GessoValues life = gesso_span_get_life(span);
    const GessoSpan own = *span;
    const uint64_t key = gesso_seed_mix(own.work->moment->simulation->seed, own.work->moment->emitter->seed);
    const bool spins = own.rotation.varies | own.frame.varies;
    GessoWideBits turn_and_frame = pack_turn_and_frame(&own, 0);
    for (int i = 0; i < own.groups; i++) {
        const GessoWide3 position = gesso_wide3_clamp(gesso_get3(own.position, i), GESSO_FURTHEST);
        const GessoWide size = gesso_wide_clamp(gesso_get(own.size, i) * gesso_get(own.scale, i), 0, GESSO_FURTHEST);
        const Quads first = transpose((GessoWideBits)position.x, (GessoWideBits)position.y, (GessoWideBits)position.z,
                                      (GessoWideBits)size);
        if (spins)
            turn_and_frame = pack_turn_and_frame(&own, i);
        const GessoWideBits age = (GessoWideBits)gesso_wide_to_int(life.of[0][i] * 65535.0F + 0.5F);
        const Quads second = transpose(pair_clamped(own.colour, 0, i, 0), pair_clamped(own.colour, 2, i, 0),
                                       turn_and_frame, age | (gesso_wide_hash(own.id[i], key) & 0xffff0000U));
        const Quads third = is_long ? pack_extras(&own, i) : second;
        const unsigned bits = shown[i];
#pragma GCC unroll 8
        for (int lane = 0; lane < GESSO_LANES; lane++) {
            if (!(bits >> lane & 1))
                continue;
            store_quad(records, &first, lane);
            store_quad(records + 16, &second, lane);
            if (is_long)
                store_quad(records + 32, &third, lane);
            records += stride;
        }
    }
    return records;
}

static GessoParticleTag *pack_tags(GessoSpan *span, const uint8_t *shown, GessoParticleTag *tags)
{
    const int source_channel = span->work->channels->source;
    const GessoWide *source = gesso_block_get_wide(span->work->block, source_channel);
    const GessoValues age = gesso_span_get_age(span), life = gesso_span_get_life(span);
    for (int i = 0; i < span->groups; i++) {
        const Quads quads = transpose(span->id[i], source_channel ? (GessoWideBits)source[i] : (GessoWideBits){0},
                                      (GessoWideBits)gesso_get(age, i), (GessoWideBits)gesso_get(life, i));
        for (int lane = 0; lane < GESSO_LANES; lane++)
            if (shown[i] >> lane & 1)
                store_quad((uint8_t *)tags++, &quads, lane);
    }
    return tags;
}

void gesso_span_pack(GessoSpan *span, GessoWriting *writing)
{
    uint8_t shown[GESSO_GROUPS];
    list_shown(span, shown);
    if (writing->stride == sizeof(GessoParticleRecord))
        writing->records = pack_records(span, shown, writing->records, false);
    else
        writing->records = pack_records(span, shown, writing->records, true);
    if (writing->tags)
        writing->tags = pack_tags(span, shown, writing->tags);
}
