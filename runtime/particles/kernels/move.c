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

/* What a time does to particles that all have the same acceleration and drag. */
typedef struct {
    GessoWide kept, coasted;
    GessoWide fall[3], gain[3];
} Flight;

GESSO_INLINE Flight find_flight(const GessoSpan *span, GessoWide seconds)
{
    const Glide glide = find_glide(gesso_get(span->drag, 0), seconds);
    Flight flight = {.kept = glide.kept, .coasted = glide.coasted};
    GESSO_UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        flight.fall[axis] = *span->acceleration.of[axis] * glide.pushed;
        flight.gain[axis] = *span->acceleration.of[axis] * glide.coasted;
    }
    return flight;
}

GESSO_INLINE void fly(const Flight *flight, const GessoBlock *block, const GessoBlock *next, int before_channel,
                      bool settles)
{
    const Flight own = *flight;
    GessoWide *position = gesso_block_get_wide(block, GESSO_CHANNEL_POSITION);
    GessoWide *velocity = gesso_block_get_wide(block, GESSO_CHANNEL_VELOCITY);
    GessoWide *before = gesso_block_get_wide(block, before_channel);
    const GessoWide *coming = gesso_block_get_wide(next, GESSO_CHANNEL_POSITION);
    for (int i = 0, groups = gesso_count_groups(block->count); i < groups; i++) {
        GESSO_UNROLLED
        for (int axis = 0; axis < 3; axis++) {
            const int at = axis * GESSO_GROUPS + i;
            __builtin_prefetch(coming + 2 * (3 * i + axis));
            const GessoWide place = position[at], speed = velocity[at];
            if (before_channel)
                before[at] = place;
            position[at] = place + (speed * own.coasted + own.fall[axis]);
            const GessoWide later = speed * own.kept + own.gain[axis];
            velocity[at] = settles ? settle(later) : later;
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
            before.of[axis][i] = place; /* With no such channel, this is `position`. */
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

static void push(GessoSpan *span)
{
    span->acceleration = gesso_total_new(3, false);
    span->drag = gesso_total_new(1, false);
    gesso_span_run_stage(span, GESSO_STAGE_PUSH);
}

void gesso_span_move(GessoSpan *span)
{
    const GessoSpanWork *work = span->work;
    push(span);
    if (span->acceleration.varies | span->drag.varies | span->seconds.varies) {
        glide_apart(span);
    } else {
        const Flight flight = find_flight(span, gesso_get(span->seconds, 0));
        fly(&flight, work->block, work->next, work->channels->before, true);
    }
    gesso_span_run_stage(span, GESSO_STAGE_STEER);
    constrain(span);
}

GessoValues gesso_span_rewind(GessoSpan *span)
{
    const GessoMoment *moment = span->work->moment;
    push(span);
    const Flight flight = find_flight(span, gesso_wide((moment->share - 1) * moment->simulation->step.seconds));
    const GessoValues earlier = gesso_span_allocate(span, 3, true);
    const GessoValues position = span->position, velocity = span->velocity;
    for (int i = 0, groups = span->groups; i < groups; i++) {
        GESSO_UNROLLED
        for (int axis = 0; axis < 3; axis++)
            earlier.of[axis][i] = position.of[axis][i] + (velocity.of[axis][i] * flight.coasted + flight.fall[axis]);
    }
    return earlier;
}

static void remove_dead(GessoBlock *block, const GessoChannels *channels, float clock)
{
    const GessoWide *death = gesso_block_get_wide(block, channels->death);
    uint8_t keep[GESSO_GROUPS];
    for (int i = 0; i < gesso_count_groups(block->count); i++)
        keep[i] = (uint8_t)gesso_wide_get_bits(gesso_group_get_used(i, block->count) & (death[i] > clock));
    gesso_block_sift(block, channels->count, keep);
}

/* False if that leaves none. */
static bool bury(GessoBlock *block, const GessoChannels *channels, float clock)
{
    if (block->dying == block->count)
        *block = (GessoBlock){.channels = block->channels};
    if (block->dying > 0)
        remove_dead(block, channels, clock);
    return block->count > 0;
}

void gesso_kernel_step(const GessoMoment *moment, GessoBlock *blocks, size_t count, GessoEventList *events)
{
    const GessoStep *step = &moment->simulation->step;
    const GessoChannels *channels = &moment->emitter->channels;
    GessoSpan span;
    GessoSpanWork work;
    gesso_span_begin(&span, &work, moment);
    work.events = events;

    /* An emitter that keeps no `before` has the same flight in every block, and no other module to call. */
    Flight flight = {0};
    if (!channels->before) {
        gesso_span_take_block(&span, blocks);
        push(&span);
        flight = find_flight(&span, gesso_wide(step->seconds));
    }
    for (GessoBlock *block = blocks; block < blocks + count; block++) {
        const GessoBlock *next = MIN(block + 1, blocks + count - 1);
        if (!bury(block, channels, step->start))
            continue;
        if (channels->before) {
            gesso_span_take_block(&span, block);
            work.next = next;
            span.seconds = gesso_span_allocate_uniform(&span, 1, &step->seconds);
            span.seconds.is_scratch = false;
            gesso_span_move(&span);
        } else if (step->index % 16 == 0) { /* Its drag is weak, so this is often enough. */
            fly(&flight, block, next, 0, true);
        } else {
            fly(&flight, block, next, 0, false);
        }
        if (block->first_death <= step->end || channels->death != GESSO_CHANNEL_EXPIRY)
            gesso_block_tally(block, channels->death, step->end);
        if (channels->before)
            gesso_span_announce_deaths(&span);
    }
}
