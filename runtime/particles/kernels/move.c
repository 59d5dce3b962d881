#include "runtime/particles/kernels/work.h"

#include <string.h>

/* The exact solution of v' = a - drag v over a time: v becomes v kept + a coasted, and the particle moves by
 * v coasted + a pushed. */
typedef struct {
    GessoWide kept, coasted, pushed;
} Glide;

GESSO_INLINE Glide find_glide(GessoWide drag, GessoWide seconds)
{
    /* A series where the closed form would lose its digits. */
    const GessoWide x = drag * seconds;
    const GessoWide tail = 1.0F / 120 - x * (1.0F / 720 - x * (1.0F / 5040));
    GessoWide pushed = 0.5F - x * (1.0F / 6 - x * (1.0F / 24 - x * tail));
    GessoWide coasted = 1.0F - x * pushed;
    GessoWide kept = 1.0F - x * coasted;
    const GessoWideMask is_strong = x > 0.5F;
    if (gesso_wide_any(is_strong)) {
        kept = gesso_wide_select(is_strong, gesso_wide_exp(-x), kept);
        coasted = gesso_wide_select(is_strong, (1.0F - kept) / x, coasted);
        pushed = gesso_wide_select(is_strong, (1.0F - coasted) / x, pushed);
    }
    return (Glide){kept, coasted * seconds, pushed * seconds * seconds};
}

/* Drag would otherwise leave subnormal speeds, which many processors are very slow at. */
GESSO_INLINE GessoWide settle(GessoWide speed)
{
    return speed + 1e-12F - 1e-12F;
}

static void glide_alike(const GessoSpan *span)
{
    const Glide glide = find_glide(gesso_get(span->drag, 0), gesso_get(span->seconds, 0));
    const int groups = span->groups;
    for (int axis = 0; axis < 3; axis++) {
        const GessoWide fall = *span->acceleration.of[axis] * glide.pushed;
        const GessoWide gain = *span->acceleration.of[axis] * glide.coasted;
        GessoWide *position = span->position.of[axis], *velocity = span->velocity.of[axis],
                  *before = span->before.of[axis];
        for (int i = 0; i < groups; i++) {
            const GessoWide place = position[i], speed = velocity[i];
            before[i] = place;
            position[i] = place + (speed * glide.coasted + fall);
            velocity[i] = settle(speed * glide.kept + gain);
        }
    }
}

static void glide_apart(const GessoSpan *span)
{
    const GessoValues drag = span->drag, seconds = span->seconds, acceleration = span->acceleration;
    const GessoValues position = span->position, velocity = span->velocity, before = span->before;
    Glide glide = find_glide(gesso_get(drag, 0), gesso_get(seconds, 0));
    for (int i = 0, groups = span->groups; i < groups; i++) {
        if (drag.varies | seconds.varies)
            glide = find_glide(gesso_get(drag, i), gesso_get(seconds, i));
        for (int axis = 0; axis < 3; axis++) {
            const GessoWide place = position.of[axis][i], speed = velocity.of[axis][i];
            const GessoWide push = gesso_get_component(acceleration, axis, i);
            before.of[axis][i] = place;
            position.of[axis][i] = gesso_wide_clamp(place + (speed * glide.coasted + push * glide.pushed),
                                                    -GESSO_FURTHEST, GESSO_FURTHEST);
            velocity.of[axis][i] =
                gesso_wide_clamp(settle(speed * glide.kept + push * glide.coasted), -GESSO_FURTHEST, GESSO_FURTHEST);
        }
    }
}

static void constrain(GessoSpan *span)
{
    GessoSpanWork *work = span->work;
    const GessoEmitter *emitter = work->moment->emitter;
    const GessoModuleList *list = &emitter->stages[GESSO_STAGE_CONSTRAIN];
    if (list->count > 0 && (emitter->occasions & 1U << GESSO_ON_COLLISION))
        work->collisions =
            (GessoHappening){GESSO_ON_COLLISION, (GessoWideMask *)gesso_values_new(span, 1).of[0],
                             gesso_values_new(span, 1), gesso_values_new(span, 3), gesso_values_new(span, 3)};
    for (int i = 0; i < list->count; i++) {
        if (work->collisions.befell)
            memset(work->collisions.befell, 0, GESSO_BLOCK_SIZE * sizeof(float));
        work->has_collisions = false;
        gesso_span_call(span, list->items[i], gesso_module_get_kernels(list->items[i])->constrain);
        if (work->has_collisions)
            gesso_span_announce(span, work->collisions);
    }
}

void gesso_span_move(GessoSpan *span)
{
    span->acceleration = gesso_total_new(3, false);
    span->drag = gesso_total_new(1, false);
    gesso_span_run_stage(span, GESSO_STAGE_PUSH);
    if (span->acceleration.varies | span->drag.varies | span->seconds.varies)
        glide_apart(span);
    else
        glide_alike(span);
    gesso_span_run_stage(span, GESSO_STAGE_STEER);
    constrain(span);
}

static void remove_dead(GessoBlock *block, const GessoChannels *channels, float clock)
{
    const GessoWide *death = gesso_block_get_wide(block, channels->death);
    uint8_t keep[GESSO_GROUPS];
    for (int i = 0; i < gesso_count_groups(block->count); i++)
        keep[i] = (uint8_t)gesso_wide_get_bits(gesso_group_get_used(i, block->count) & (death[i] > clock));
    gesso_block_sift(block, channels->count, keep);
}

void gesso_kernel_step(const GessoMoment *moment, GessoBlock *blocks, size_t count, GessoEventList *events)
{
    const GessoStep *step = &moment->simulation->step;
    const GessoChannels *channels = &moment->emitter->channels;
    GessoSpan span;
    GessoSpanWork work;
    gesso_span_begin(&span, &work, moment);
    work.events = events;
    for (GessoBlock *block = blocks; block < blocks + count; block++) {
        if (block->dying == block->count)
            *block = (GessoBlock){.channels = block->channels};
        if (block->count == 0)
            continue;
        if (block->dying > 0)
            remove_dead(block, channels, step->start);
        gesso_span_take_block(&span, block);
        span.seconds = gesso_values_new_uniform(&span, 1, &step->seconds);
        span.seconds.is_scratch = false;
        gesso_span_move(&span);
        if (block->first_death <= step->end || channels->death != GESSO_CHANNEL_EXPIRY)
            gesso_block_tally(block, channels->death, step->end);
        gesso_span_announce_deaths(&span);
    }
}
