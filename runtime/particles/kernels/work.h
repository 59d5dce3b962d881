/* What the kernels share among themselves. */
#pragma once

#include "runtime/particles/kernels/kernels.h"

#define GESSO_GROUPS (GESSO_BLOCK_SIZE / GESSO_LANES)
#define GESSO_FURTHEST 1e12F /* No position or speed passes this, so their squares are finite. */

struct GessoSpanWork {
    const GessoMoment *moment;
    const GessoChannels *channels;
    const GessoBlock *block;
    const GessoBlock *next; /* The one to fetch meanwhile. */
    GessoEventList *events;

    /* Scratch memory is handed out from `top`, which falls back to `floor` when a module returns. */
    GessoWide *base, *floor, *top;

    GessoValues clock, phase;
    GessoWide *age, *life;           /* NULL until they are asked for. */
    GessoWide least_life, most_life; /* Lane by lane. */
    bool is_at_birth;                /* What is kept from birth is not there yet. */
    GessoHappening collisions;
    bool has_collisions;
};

#define gesso_span_begin GESSO_KERNEL(gesso_span_begin)
#define gesso_span_take_block GESSO_KERNEL(gesso_span_take_block)
#define gesso_span_run_stage GESSO_KERNEL(gesso_span_run_stage)
#define gesso_span_announce GESSO_KERNEL(gesso_span_announce)
#define gesso_span_announce_deaths GESSO_KERNEL(gesso_span_announce_deaths)
#define gesso_span_move GESSO_KERNEL(gesso_span_move)
#define gesso_span_place GESSO_KERNEL(gesso_span_place)
#define gesso_span_pack GESSO_KERNEL(gesso_span_pack)
#define gesso_span_rewind GESSO_KERNEL(gesso_span_rewind)
#define gesso_span_find_life GESSO_KERNEL(gesso_span_find_life)
#define gesso_block_sift GESSO_KERNEL(gesso_block_sift)
#define gesso_block_tally GESSO_KERNEL(gesso_block_tally)
#define gesso_kernel_step GESSO_KERNEL(gesso_kernel_step)
#define gesso_kernel_bear GESSO_KERNEL(gesso_kernel_bear)
#define gesso_kernel_list_siblings GESSO_KERNEL(gesso_kernel_list_siblings)
#define gesso_kernel_count_living GESSO_KERNEL(gesso_kernel_count_living)
#define gesso_kernel_write GESSO_KERNEL(gesso_kernel_write)

GESSO_INLINE GessoWide *gesso_block_get_wide(const GessoBlock *block, int channel)
{
    return (GessoWide *)gesso_block_get_channel(block, channel);
}

GESSO_INLINE GessoValues gesso_values_at(GessoWide *first, int count, bool varies, bool is_scratch)
{
    const int apart = count == 1 ? 0 : varies ? GESSO_GROUPS : 1;
    return (GessoValues){
        {first, first + apart, first + 2 * apart, first + 3 * apart}, -varies, (short)count, is_scratch, false};
}

GESSO_INLINE GessoValues gesso_block_get_values(const GessoBlock *block, int channel, int count)
{
    return gesso_values_at(gesso_block_get_wide(block, channel), count, true, false);
}

/* The kernels' own gesso_values_new. They ask so often that a call would show. */
GESSO_INLINE GessoValues gesso_span_allocate(const GessoSpan *span, int count, bool varies)
{
    GessoWide *first = span->work->top;
    span->work->top += count * (varies ? GESSO_GROUPS : 1);
    return gesso_values_at(first, count, varies, true);
}

GESSO_INLINE GessoValues gesso_span_allocate_uniform(const GessoSpan *span, int count, const float *numbers)
{
    GessoWide *first = span->work->top;
    for (int i = 0; i < count; i++)
        first[i] = gesso_wide(numbers[i]);
    return gesso_span_allocate(span, count, false);
}

GESSO_INLINE GessoValues gesso_total_new(int count, bool of_factors)
{
    static _Alignas(GessoWide) const float numbers[2][8] = {{0}, {1, 1, 1, 1, 1, 1, 1, 1}};
    GessoWide *neutral = (GessoWide *)numbers[of_factors];
    return (GessoValues){{neutral, neutral, neutral, neutral}, .count = (short)count, .is_unset = true};
}

GESSO_INLINE int gesso_count_groups(int particles)
{
    return (particles + GESSO_LANES - 1) / GESSO_LANES;
}

/* The lanes of a group that hold one of `count` particles. */
GESSO_INLINE GessoWideMask gesso_group_get_used(int i, int count)
{
    return gesso_wide_count_lanes() < count - i * GESSO_LANES;
}

/* What has been handed out so far outlasts the module that is running. */
GESSO_INLINE void gesso_span_keep_scratch(const GessoSpan *span)
{
    span->work->floor = span->work->top;
}

GESSO_INLINE void gesso_span_set_clock(const GessoSpan *span, GessoValues clock)
{
    span->work->clock = clock;
    span->work->age = span->work->life = NULL;
    gesso_span_keep_scratch(span);
}

GESSO_INLINE void gesso_span_call(GessoSpan *span, const GessoModule *module, void (*function)(GessoSpan *span))
{
    GessoSpanWork *work = span->work;
    g_assert((size_t)(work->top - work->base) * sizeof(GessoWide) < GESSO_WORKSPACE_BYTES * 3 / 4);
    gesso_span_keep_scratch(span);
    span->module = module;
    function(span);
    work->top = work->floor;
}

GESSO_INLINE const GessoModuleType *gesso_module_get_kernels(const GessoModule *module)
{
    extern const GessoModuleType *const GESSO_KERNEL(gesso_module_types)[];
    return GESSO_KERNEL(gesso_module_types)[module->kind];
}

void gesso_span_begin(GessoSpan *span, GessoSpanWork *work, const GessoMoment *moment);
void gesso_span_take_block(GessoSpan *span, const GessoBlock *block);
GessoWide *gesso_span_find_life(GessoSpan *span);
void gesso_span_run_stage(GessoSpan *span, GessoStage stage);

/* Takes the particles through their `seconds`, and raises the events of their collisions. */
void gesso_span_move(GessoSpan *span);
/* For an emitter that keeps no `before`: where its particles were at the span's moment. */
GessoValues gesso_span_rewind(GessoSpan *span);
void gesso_span_announce(GessoSpan *span, GessoHappening happening);
void gesso_span_announce_deaths(GessoSpan *span);

/* Sets `position` and `velocity` to those of the span's moment, displaced. */
void gesso_span_place(GessoSpan *span);
/* Writes those that live, and moves `writing` on. */
void gesso_span_pack(GessoSpan *span, GessoWriting *writing);

/* Keeps the particles whose bits are set in `keep`, one byte for each group, in their order. */
void gesso_block_sift(GessoBlock *block, int channel_count, const uint8_t *keep);
void gesso_block_tally(GessoBlock *block, int death_channel, float clock); /* Sets `dying` and `first_death`. */

void gesso_kernel_step(const GessoMoment *moment, GessoBlock *blocks, size_t count, GessoEventList *events);
int gesso_kernel_bear(const GessoMoment *moment, GessoEmitterState *state, GessoNursery *nursery,
                      GessoEventList *events);
void gesso_kernel_list_siblings(const GessoMoment *start, const GessoMoment *end, GessoSibling *siblings);
int gesso_kernel_count_living(const GessoMoment *moment, const GessoBlock *block);
void gesso_kernel_write(const GessoMoment *moment, const GessoBlock *blocks, size_t count, GessoWriting writing);
