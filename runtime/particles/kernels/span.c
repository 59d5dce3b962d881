#include "runtime/particles/kernels/work.h"

#include <string.h>

const GessoKernels GESSO_KERNEL(gesso_kernels) = {gesso_kernel_step, gesso_kernel_bear, gesso_kernel_list_siblings,
                                                  gesso_kernel_count_living, gesso_kernel_write};

void gesso_span_begin(GessoSpan *span, GessoSpanWork *work, const GessoMoment *moment)
{
    const GessoSimulation *simulation = moment->simulation;
    const bool is_local = moment->emitter->is_local;
    *work = (GessoSpanWork){moment, &moment->emitter->channels, .base = gesso_workspace_get()};
    *span = (GessoSpan){
        .time = moment->time,
        .is_local = is_local,
        .system_to_space = is_local ? gesso_no_transform : moment->system_to_world,
        .space_to_world = is_local ? moment->system_to_world : gesso_no_transform,
        .world_to_space = is_local ? gesso_transform_invert(&moment->system_to_world) : gesso_no_transform,
        .trace = simulation->options.trace,
        .trace_data = simulation->options.data,
        .work = work,
    };
    memcpy(span->system_velocity, simulation->step.velocity, sizeof span->system_velocity);
}

void gesso_span_take_block(GessoSpan *span, const GessoBlock *block)
{
    GessoSpanWork *work = span->work;
    work->block = work->next = block;
    work->top = work->base;
    span->count = block->count;
    span->groups = gesso_count_groups(block->count);
    span->id = (const GessoWideBits *)gesso_block_get_wide(block, GESSO_CHANNEL_ID);
    span->position = gesso_block_get_values(block, GESSO_CHANNEL_POSITION, 3);
    span->velocity = gesso_block_get_values(block, GESSO_CHANNEL_VELOCITY, 3);
    span->before = gesso_block_get_values(block, work->channels->before, 3);
    work->phase = gesso_span_allocate_uniform(span, 1, &work->moment->phase);
    gesso_span_set_clock(span, gesso_span_allocate_uniform(span, 1, &work->moment->clock));
}

void gesso_span_run_stage(GessoSpan *span, GessoStage stage)
{
    const GessoModuleList *list = &span->work->moment->emitter->stages[stage];
    for (int i = 0; i < list->count; i++) {
        const GessoModuleType *type = gesso_module_get_kernels(list->items[i]);
        gesso_span_call(span, list->items[i],
                        stage == GESSO_STAGE_START   ? type->start
                        : stage == GESSO_STAGE_PUSH  ? type->push
                        : stage == GESSO_STAGE_STEER ? type->steer
                                                     : type->displace);
    }
}

GessoValues gesso_span_get_age(GessoSpan *span)
{
    GessoSpanWork *work = span->work;
    if (!work->age) {
        GessoWide *age = work->age = gesso_span_allocate(span, 1, true).of[0];
        gesso_span_keep_scratch(span);
        const GessoValues clock = work->clock;
        const GessoWide *birth = gesso_block_get_wide(work->block, GESSO_CHANNEL_BIRTH);
        for (int i = 0, groups = span->groups; i < groups; i++)
            age[i] = gesso_wide_max(gesso_get(clock, i) - birth[i], gesso_wide(0));
    }
    return gesso_values_at(work->age, 1, true, false);
}

GESSO_INLINE void fill_life(GessoSpanWork *work, int groups, bool clock_varies)
{
    const GessoWide *birth = gesso_block_get_wide(work->block, GESSO_CHANNEL_BIRTH);
    const GessoWide *expiry = gesso_block_get_wide(work->block, GESSO_CHANNEL_EXPIRY);
    const GessoWide *clocks = work->clock.of[0], clock = *clocks;
    GessoWide *lives = work->life;
    GessoWide least = gesso_wide(1), most = gesso_wide(0);
    for (int i = 0; i < groups; i++) {
        const GessoWide age = (clock_varies ? clocks[i] : clock) - birth[i];
        const GessoWide life = gesso_wide_clamp(age / (expiry[i] - birth[i]), 0, 1);
        least = gesso_wide_min(least, life);
        most = gesso_wide_max(most, life);
        lives[i] = life;
    }
    work->least_life = least;
    work->most_life = most;
}

GessoWide *gesso_span_find_life(GessoSpan *span)
{
    GessoSpanWork *work = span->work;
    if (work->life)
        return work->life;
    work->life = gesso_span_allocate(span, 1, true).of[0];
    gesso_span_keep_scratch(span);
    if (work->clock.varies)
        fill_life(work, span->groups, true);
    else
        fill_life(work, span->groups, false);
    return work->life;
}

GessoValues gesso_span_get_life(GessoSpan *span)
{
    return gesso_values_at(gesso_span_find_life(span), 1, true, false);
}

GessoValues gesso_span_get_state(GessoSpan *span)
{
    return gesso_block_get_values(span->work->block, span->module->first_state, span->module->type->state_count);
}

uint64_t gesso_span_get_stream(const GessoSpan *span)
{
    return gesso_seed_mix(span->work->moment->simulation->seed, span->module->seed);
}

const GessoSibling *gesso_span_get_siblings(const GessoSpan *span, int property, size_t *count)
{
    const GessoEmitterState *state =
        &span->work->moment->simulation->emitters[span->module->settings[property].referent];
    *count = state->sibling_count;
    return (const GessoSibling *)state->siblings.data;
}
