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
    const __m128i first = _mm256_cvtps_ph(low, _MM_FROUND_TO_NEAREST_INT);
    const __m128i second = _mm256_cvtps_ph(high, _MM_FROUND_TO_NEAREST_INT);
    return (GessoWideBits)_mm256_set_m128i(_mm_unpackhi_epi16(first, second), _mm_unpacklo_epi16(first, second));
}

/* Halves that are not negative are in the order of their bits, so one instruction holds both within bounds. */
GESSO_INLINE GessoWideBits pair_colours(GessoWide low, GessoWide high)
{
    const __m256i positive = _mm256_max_epi16((__m256i)pair_halves(low, high), _mm256_setzero_si256());
    return (GessoWideBits)_mm256_min_epi16(positive, _mm256_set1_epi16(0x7bff));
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

GESSO_INLINE GessoWideBits pair_colours(GessoWide low, GessoWide high)
{
    return pair_halves(gesso_wide_clamp(low, 0, LARGEST_HALF), gesso_wide_clamp(high, 0, LARGEST_HALF));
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

GESSO_INLINE void store_quad(uint8_t *place, const Quads *quads, int lane, bool streams)
{
#ifdef GESSO_WITH_AVX2
    const __m256i both = (__m256i)quads->words[lane % 4];
    const __m128i quad = lane < 4 ? _mm256_castsi256_si128(both) : _mm256_extracti128_si256(both, 1);
    if (streams)
        _mm_stream_si128((__m128i *)place, quad);
    else
        _mm_storeu_si128((__m128i *)place, quad);
#else
    memcpy(place, &quads->words[lane], 16);
#endif
}

GESSO_INLINE GessoWideBits pair_signed(GessoWide low, GessoWide high)
{
    return pair_halves(gesso_wide_clamp(low, -LARGEST_HALF, LARGEST_HALF),
                       gesso_wide_clamp(high, -LARGEST_HALF, LARGEST_HALF));
}

/* In 65536ths, wrapping round. */
GESSO_INLINE GessoWideBits to_fraction(GessoWide turns)
{
    const GessoWide within = gesso_wide_clamp(gesso_wide_fract(turns), 0, 1);
    return (GessoWideBits)gesso_wide_to_int(within * 65536.0F + 0.5F) & 0xffff;
}

/* A frame rounds up, so that a whole cell never becomes the end of the one before. */
static const GessoWideBits *pack_turns_and_frames(GessoSpan *span)
{
    const GessoValues rotation = span->rotation, frame = span->frame;
    GessoWideBits *words = (GessoWideBits *)gesso_span_allocate(span, 1, true).of[0];
    for (int i = 0, groups = rotation.varies | frame.varies ? span->groups : 1; i < groups; i++)
        words[i] = to_fraction(gesso_get(rotation, i) * (1.0F / 360)) | to_fraction(gesso_get(frame, i) + 0.49F / 65536)
                                                                            << 16;
    return words;
}

GESSO_INLINE Quads pack_extras(const GessoSpan *span, int i)
{
    const GessoWide3 direction = gesso_get3(span->direction, i);
    const GessoValues custom = span->custom;
    if (custom.is_unset)
        return transpose(pair_signed(direction.x, direction.y), pair_signed(direction.z, gesso_wide(0)),
                         (GessoWideBits){0}, (GessoWideBits){0});
    return transpose(pair_signed(direction.x, direction.y), pair_signed(direction.z, gesso_wide(0)),
                     pair_signed(gesso_get_component(custom, 0, i), gesso_get_component(custom, 1, i)),
                     pair_signed(gesso_get_component(custom, 2, i), gesso_get_component(custom, 3, i)));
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

typedef enum { SHORT, STREAMED, LONG } Manner;

/* Where every lane is shown, and records are short. */
GESSO_INLINE void store_all(uint8_t *records, const Quads *first, const Quads *second, Manner manner)
{
    GESSO_UNROLLED
    for (int lane = 0; lane < GESSO_LANES; lane++, records += sizeof(GessoParticleRecord)) {
#ifdef GESSO_WITH_AVX2
        const __m256i a = (__m256i)first->words[lane % 4], b = (__m256i)second->words[lane % 4];
        const __m256i record =
            lane < 4 ? _mm256_inserti128_si256(a, _mm256_castsi256_si128(b), 1) : _mm256_permute2x128_si256(a, b, 0x31);
        if (manner == STREAMED)
            _mm256_stream_si256((__m256i *)records, record);
        else
            _mm256_storeu_si256((__m256i *)records, record);
#else
        store_quad(records, first, lane, false);
        store_quad(records + 16, second, lane, false);
#endif
    }
}

GESSO_INLINE uint8_t *store_some(uint8_t *records, const Quads quads[3], unsigned shown, Manner manner)
{
    const int count = manner == LONG ? 3 : 2;
    GESSO_UNROLLED
    for (int lane = 0; lane < GESSO_LANES; lane++)
        if (shown >> lane & 1) {
            GESSO_UNROLLED
            for (int part = 0; part < count; part++, records += 16)
                store_quad(records, &quads[part], lane, manner == STREAMED);
        }
    return records;
}

/* The components of what varies lie at a fixed distance, which saves the loop registers that it is short of. */
GESSO_INLINE uint8_t *pack_records(GessoSpan *span, const uint8_t *shown, uint8_t *records, Manner manner,
                                   bool colour_varies)
{
    const GessoSpanWork *work = span->work;
    const GessoWide *life = gesso_span_find_life(span), *position = span->position.of[0], *colour = span->colour.of[0];
    const GessoWide *sizes = span->size.of[0], *scales = span->scale.of[0];
    const GessoWideBits *turns = pack_turns_and_frames(span), *id = span->id;
    const size_t size_varies = span->size.varies, scale_varies = span->scale.varies;
    const size_t turn_varies = span->rotation.varies | span->frame.varies;
    const GessoWideBits key =
        (GessoWideBits){0} + (uint32_t)gesso_seed_mix(work->moment->simulation->seed, work->moment->emitter->seed);
    const GessoWide *coming = gesso_block_get_wide(work->next, 0);
    GessoWideBits red_green = {0}, blue_alpha = {0};
    if (!colour_varies) {
        red_green = pair_colours(*span->colour.of[0], *span->colour.of[1]);
        blue_alpha = pair_colours(*span->colour.of[2], *span->colour.of[3]);
    }

    for (size_t i = 0, groups = (size_t)span->groups; i < groups; i++) {
        __builtin_prefetch(coming + 3 * i);
        __builtin_prefetch(coming + 3 * i + 2);
        __builtin_prefetch(coming + GESSO_CHANNEL_BIRTH * GESSO_GROUPS + 3 * i);
        __builtin_prefetch(coming + GESSO_CHANNEL_BIRTH * GESSO_GROUPS + 3 * i + 2);
        if (colour_varies) {
            red_green = pair_colours(colour[i], colour[GESSO_GROUPS + i]);
            blue_alpha = pair_colours(colour[2 * GESSO_GROUPS + i], colour[3 * GESSO_GROUPS + i]);
        }
        const GessoWide size = gesso_wide_clamp(sizes[i & size_varies] * scales[i & scale_varies], 0, GESSO_FURTHEST);
        const GessoWideBits age = (GessoWideBits)gesso_wide_to_int(life[i] * 65535.0F + 0.5F);
        const GessoWideBits random = (id[i] ^ key) * 0x9e3779b1U;
        Quads quads[3] = {transpose((GessoWideBits)position[i], (GessoWideBits)position[GESSO_GROUPS + i],
                                    (GessoWideBits)position[2 * GESSO_GROUPS + i], (GessoWideBits)size),
                          transpose(red_green, blue_alpha, turns[i & turn_varies], age | (random & 0xffff0000U))};
        if (manner == LONG)
            quads[2] = pack_extras(span, (int)i);
        if (manner != LONG && G_LIKELY(shown[i] == (1 << GESSO_LANES) - 1)) {
            store_all(records, &quads[0], &quads[1], manner);
            records += GESSO_LANES * sizeof(GessoParticleRecord);
        } else {
            records = store_some(records, quads, shown[i], manner);
        }
    }
    return records;
}

GESSO_INLINE uint8_t *pack_in_manner(GessoSpan *span, const uint8_t *shown, uint8_t *records, Manner manner)
{
    return span->colour.varies ? pack_records(span, shown, records, manner, true)
                               : pack_records(span, shown, records, manner, false);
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
                store_quad((uint8_t *)tags++, &quads, lane, false);
    }
    return tags;
}

void gesso_span_pack(GessoSpan *span, GessoWriting *writing)
{
    uint8_t shown[GESSO_GROUPS];
    list_shown(span, shown);
    if (writing->stride > sizeof(GessoParticleRecord))
        writing->records = pack_in_manner(span, shown, writing->records, LONG);
    else if (writing->streams && (uintptr_t)writing->records % sizeof(GessoParticleRecord) == 0)
        writing->records = pack_in_manner(span, shown, writing->records, STREAMED);
    else
        writing->records = pack_in_manner(span, shown, writing->records, SHORT);
    if (writing->tags)
        writing->tags = pack_tags(span, shown, writing->tags);
}
