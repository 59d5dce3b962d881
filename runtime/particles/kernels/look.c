#include "runtime/particles/kernels/work.h"

#define DEFAULT_SIZE 0.25F

void gesso_span_place(GessoSpan *span)
{
    const float share = span->work->moment->share;
    if (share < 1 && !span->work->channels->before) {
        span->position = gesso_span_rewind(span);
    } else if (share < 1) {
        const GessoValues between = gesso_span_allocate(span, 3, true);
        for (int axis = 0; axis < 3; axis++) {
            const GessoWide *from = span->before.of[axis], *to = span->position.of[axis];
            for (int i = 0, groups = span->groups; i < groups; i++)
                between.of[axis][i] = gesso_wide_mix(from[i], to[i], gesso_wide(share));
        }
        span->position = between;
    }
    gesso_span_run_stage(span, GESSO_STAGE_DISPLACE);
}

static void run_looks(GessoSpan *span, const GessoModule *drawer)
{
    const GessoSpanWork *work = span->work;
    span->size = span->rotation = span->spin = span->halted = span->frame = gesso_total_new(1, false);
    span->scale = gesso_total_new(1, true);
    span->colour = gesso_total_new(4, true);
    span->custom = gesso_total_new(4, false);
    span->direction = gesso_total_new(3, false);
    if (work->channels->size_factor)
        span->scale = gesso_block_get_values(work->block, work->channels->size_factor, 1);

    const GessoModuleList *list = &work->moment->emitter->stages[GESSO_STAGE_LOOK];
    for (int i = 0; i < list->count; i++) {
        const GessoModule *module = list->items[i];
        if (!module->type->draws || module == drawer)
            gesso_span_call(span, module, gesso_module_get_kernels(module)->look);
    }
    if (span->size.is_unset)
        span->size = gesso_span_allocate_uniform(span, 1, &(float){DEFAULT_SIZE});
    if (span->direction.is_unset)
        span->direction = span->velocity;
}

static void run_looks_in_place(GessoSpan *span)
{
    const GessoValues position = span->position;
    run_looks(span, NULL);
    span->position = position;
}

/* Whatever a module has done to them, no NaN or infinity may reach a frame. */
static void hold_positions_in(GessoSpan *span)
{
    const GessoValues old = span->position;
    const GessoValues held = old.is_scratch ? old : gesso_span_allocate(span, 3, true);
    for (int i = 0, groups = span->groups; i < groups; i++)
        gesso_put3(held, i, gesso_wide3_clamp(gesso_get3(old, i), GESSO_FURTHEST));
    span->position = held;
}

static void enter_world(GessoSpan *span, bool with_direction)
{
    const GessoTransform *transform = &span->space_to_world;
    if (transform->turns || transform->shifts) {
        const GessoValues position = gesso_values_new(span, 3);
        for (int i = 0; i < span->groups; i++)
            gesso_put3(position, i, gesso_transform_point(transform, gesso_get3(span->position, i)));
        span->position = position;
    }
    if (transform->turns && with_direction) {
        const GessoValues direction = gesso_values_new(span, 3);
        for (int i = 0; i < span->groups; i++)
            gesso_put3(direction, i, gesso_transform_direction(transform, gesso_get3(span->direction, i)));
        span->direction = direction;
    }
}

void gesso_kernel_write(const GessoMoment *moment, const GessoBlock *blocks, size_t count, GessoWriting writing)
{
    GessoSpan span;
    GessoSpanWork work;
    gesso_span_begin(&span, &work, moment);
    gesso_transform_apply_to_point(&span.world_to_space, writing.eye, span.eye);
    const GessoModuleList *stages = moment->emitter->stages;
    const bool is_steered =
        stages[GESSO_STAGE_STEER].count + stages[GESSO_STAGE_CONSTRAIN].count + stages[GESSO_STAGE_DISPLACE].count > 0;
    for (const GessoBlock *block = blocks; block < blocks + count; block++) {
        if (block->shown == 0)
            continue;
        gesso_span_take_block(&span, block);
        work.next = MIN(block + 1, blocks + count - 1);
        gesso_span_place(&span);
        span.position.is_scratch = false; /* So that it tells whether a look has moved them. */
        if (writing.is_survey)
            run_looks_in_place(&span);
        else
            run_looks(&span, writing.drawer);
        if (span.position.is_scratch || is_steered)
            hold_positions_in(&span);
        enter_world(&span, writing.stride > sizeof(GessoParticleRecord));
        gesso_span_pack(&span, &writing);
    }
#ifdef GESSO_WITH_AVX2
    _mm_sfence(); /* For what was streamed. */
#endif
}

static void place_siblings(const GessoMoment *moment, const GessoBlock *block, GessoSibling *siblings)
{
    GessoSpan span;
    GessoSpanWork work;
    gesso_span_begin(&span, &work, moment);
    gesso_span_take_block(&span, block);
    gesso_span_place(&span);
    span.direction = span.velocity;
    enter_world(&span, true);

    const GessoWide3 carried =
        moment->emitter->is_local ? gesso_wide3_from(span.system_velocity) : gesso_wide3(0, 0, 0);
    for (int i = 0; i < span.groups; i++) {
        const GessoWide3 position = gesso_wide3_clamp(gesso_get3(span.position, i), GESSO_FURTHEST);
        const GessoWide3 velocity =
            gesso_wide3_clamp(gesso_wide3_add(gesso_get3(span.direction, i), carried), GESSO_FURTHEST);
        for (int lane = 0; lane < MIN(GESSO_LANES, span.count - i * GESSO_LANES); lane++) {
            GessoSibling *sibling = &siblings[i * GESSO_LANES + lane];
            gesso_wide3_get_lane(position, lane, moment->share < 1 ? sibling->before : sibling->position);
            gesso_wide3_get_lane(velocity, lane, sibling->velocity);
            sibling->id = span.id[i][lane];
            sibling->source = sibling->id + (span.is_local ? gesso_simulation_get_source(moment->simulation) : 0);
        }
    }
}

void gesso_kernel_list_siblings(const GessoMoment *start, const GessoMoment *end, GessoSibling *siblings)
{
    const GessoStep *step = &end->simulation->step;
    const GessoBlocks *blocks = &end->state->blocks;
    for (const GessoBlock *block = blocks->items; block < blocks->items + blocks->count; block++) {
        place_siblings(start, block, siblings);
        place_siblings(end, block, siblings);
        const float *birth = gesso_block_get_channel(block, GESSO_CHANNEL_BIRTH);
        const float *death = gesso_block_get_channel(block, end->emitter->channels.death);
        for (int i = 0; i < block->count; i++, siblings++) {
            siblings->born = 1 - (step->end - birth[i]) / step->seconds;
            siblings->dies = 1 - (step->end - death[i]) / step->seconds;
        }
    }
}
