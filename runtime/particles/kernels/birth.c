#include "runtime/particles/kernels/work.h"

static GessoValues view(float *first, int count)
{
    return gesso_block_get_values(&(GessoBlock){.channels = first}, 0, count);
}

static void begin_lives(GessoSpan *span, GessoNursery *nursery, uint32_t first_id)
{
    GessoSpanWork *work = span->work;
    const GessoSimulation *simulation = work->moment->simulation;
    const GessoStep *step = &simulation->step;
    const GessoBlock *block = work->block;
    span->birth = view(nursery->share, 1);
    span->origin = view(nursery->origin[0], 3);
    span->inherited = nursery->at_events ? view(nursery->inherited[0], 3) : gesso_total_new(3, false);
    span->source = (GessoWideBits *)nursery->source;
    span->refused = (GessoWideMask *)gesso_values_new(span, 1).of[0];
    span->seconds = gesso_values_new(span, 1);
    span->seconds.is_scratch = false;
    span->lifetime = gesso_total_new(1, false);
    work->phase = view(nursery->phase, 1);

    GessoWideBits *id = (GessoWideBits *)gesso_block_get_wide(block, GESSO_CHANNEL_ID);
    const GessoWide3 from = gesso_wide3_from(step->pose_from.position), to = gesso_wide3_from(step->pose_to.position);
    for (int i = 0; i < span->groups; i++) {
        for (int channel = 0; channel < work->channels->count; channel++)
            gesso_block_get_wide(block, channel)[i] = gesso_wide(0);
        const GessoWide share = gesso_get(span->birth, i);
        const GessoWide seconds = (1.0F - share) * step->seconds;
        gesso_put(span->seconds, i, seconds);
        gesso_block_get_wide(block, GESSO_CHANNEL_BIRTH)[i] = step->end - seconds;
        gesso_block_get_wide(block, GESSO_CHANNEL_EXPIRY)[i] = gesso_wide(GESSO_NEVER);
        id[i] = (GessoWideBits)gesso_wide_count_lanes() + (first_id + (uint32_t)i * GESSO_LANES);
        span->refused[i] = (GessoWideMask){0};
        if (nursery->at_events)
            continue;
        gesso_put3(span->origin, i, gesso_wide3_mix(from, to, share));
        span->source[i] = (GessoWideBits){0} + gesso_moment_get_source(work->moment);
    }
    gesso_span_set_clock(span, gesso_block_get_values(block, GESSO_CHANNEL_BIRTH, 1));
}

static void keep_settings(GessoSpan *span)
{
    const GessoSchema *schema = &span->module->type->info.schema;
    for (int property = 0; property < (int)schema->property_count; property++) {
        const int channel = span->module->settings[property].kept_channel;
        if (!channel)
            continue;
        const GessoValues values = gesso_span_sample(span, property);
        for (int component = 0; component < values.count; component++)
            for (int i = 0; i < span->groups; i++)
                gesso_block_get_wide(span->work->block, channel + component)[i] =
                    gesso_get_component(values, component, i);
    }
}

static void run_starts(GessoSpan *span)
{
    const GessoModuleList *modules = &span->work->moment->emitter->modules;
    span->work->is_at_birth = true;
    for (int i = 0; i < modules->count; i++)
        if (modules->items[i]->type->at_birth)
            gesso_span_call(span, modules->items[i], keep_settings);
    span->work->is_at_birth = false;

    const GessoTransform system_to_space = span->system_to_space;
    span->system_to_space = gesso_no_transform;
    gesso_span_run_stage(span, GESSO_STAGE_START);
    span->system_to_space = system_to_space;
}

/* The system's rotation at each birth. */
typedef struct {
    GessoWide3 axis;
    GessoWide w;
} Turn;

GESSO_INLINE Turn find_turn(const GessoStep *step, GessoWide share)
{
    const float *from = step->pose_from.rotation, *to = step->pose_to.rotation;
    const float agreement = from[0] * to[0] + from[1] * to[1] + from[2] * to[2] + from[3] * to[3];
    const GessoWide early = agreement < 0 ? share - 1.0F : 1.0F - share;
    const GessoWide3 axis =
        gesso_wide3_add_scaled(gesso_wide3_scale(gesso_wide3_from(from), early), gesso_wide3_from(to), share);
    const GessoWide w = from[3] * early + to[3] * share;
    const GessoWide scale = 1.0F / gesso_wide_sqrt(gesso_wide3_dot(axis, axis) + w * w);
    return (Turn){gesso_wide3_scale(axis, scale), w * scale};
}

GESSO_INLINE GessoWide3 apply_turn(Turn turn, GessoWide3 vector)
{
    const GessoWide3 twice = gesso_wide3_scale(gesso_wide3_cross(turn.axis, vector), gesso_wide(2));
    return gesso_wide3_add(gesso_wide3_add_scaled(vector, twice, turn.w), gesso_wide3_cross(turn.axis, twice));
}

/* Positions and velocities go from being relative to the system to being in the emitter's space. */
static void enter_space(const GessoSpan *span)
{
    const GessoStep *step = &span->work->moment->simulation->step;
    const bool is_local = span->work->moment->emitter->is_local;
    const bool turns = step->world_from.turns || step->world_to.turns;
    const GessoWide3 from = gesso_wide3_from(step->pose_from.position), to = gesso_wide3_from(step->pose_to.position);
    for (int i = 0; i < span->groups; i++) {
        const GessoWide share = gesso_get(span->birth, i);
        GessoWide3 position = gesso_get3(span->position, i), velocity = gesso_get3(span->velocity, i);
        GessoWide3 origin = gesso_get3(span->origin, i), inherited = gesso_get3(span->inherited, i);
        if (is_local)
            origin = gesso_wide3_subtract(origin, gesso_wide3_mix(from, to, share));
        if (turns && is_local) {
            Turn back = find_turn(step, share);
            back.w = -back.w;
            origin = apply_turn(back, origin);
            inherited = apply_turn(back, inherited);
        } else if (turns) {
            const Turn turn = find_turn(step, share);
            position = apply_turn(turn, position);
            velocity = apply_turn(turn, velocity);
        }
        gesso_put3(span->position, i, gesso_wide3_add(origin, position));
        gesso_put3(span->velocity, i, gesso_wide3_add(inherited, velocity));
    }
}

static void record_starts(const GessoSpan *span, float size_factor)
{
    const GessoBlock *block = span->work->block;
    const GessoChannels *channels = span->work->channels;
    const GessoWide *birth = gesso_block_get_wide(block, GESSO_CHANNEL_BIRTH);
    GessoWide *expiry = gesso_block_get_wide(block, GESSO_CHANNEL_EXPIRY);
    for (int i = 0; i < span->groups; i++) {
        if (!span->lifetime.is_unset)
            expiry[i] = birth[i] + gesso_wide_clamp(gesso_get(span->lifetime, i), 0, GESSO_NEVER);
        gesso_block_get_wide(block, channels->death)[i] = expiry[i];
        if (channels->source)
            gesso_block_get_wide(block, channels->source)[i] = (GessoWide)span->source[i];
        if (channels->size_factor)
            gesso_block_get_wide(block, channels->size_factor)[i] = gesso_wide(size_factor);
    }
}

static void remove_refused(GessoSpan *span, GessoBlock *block)
{
    uint8_t keep[GESSO_GROUPS];
    bool any = false;
    for (int i = 0; i < span->groups; i++) {
        const GessoWideMask used = gesso_group_get_used(i, span->count);
        keep[i] = (uint8_t)gesso_wide_get_bits(used & (span->refused[i] == 0));
        any |= keep[i] != gesso_wide_get_bits(used);
    }
    if (!any)
        return;
    gesso_block_sift(&(GessoBlock){(float *)span->seconds.of[0], .count = block->count}, 1, keep);
    gesso_block_sift(block, span->work->channels->count, keep);
    span->count = block->count;
    span->groups = gesso_count_groups(block->count);
}

static void take_first_step(GessoSpan *span, GessoBlock *block)
{
    GessoSpanWork *work = span->work;
    const GessoStep *step = &work->moment->simulation->step;
    const GessoValues clock = gesso_values_new(span, 1);
    GessoWideMask *all = (GessoWideMask *)gesso_values_new(span, 1).of[0];
    for (int i = 0; i < span->groups; i++) {
        gesso_put(clock, i, step->end - 0.5F * gesso_get(span->seconds, i));
        all[i] = ~(GessoWideMask){0};
    }
    work->phase = gesso_values_new_uniform(span, 1, &work->moment->phase);
    gesso_span_set_clock(span, clock);
    if (work->moment->emitter->occasions & 1U << GESSO_ON_SPAWN)
        gesso_span_announce(span, (GessoHappening){GESSO_ON_SPAWN, all, gesso_total_new(1, false), span->position,
                                                   gesso_total_new(3, false)});
    gesso_span_move(span);
    gesso_block_tally(block, work->channels->death, step->end);
    gesso_span_announce_deaths(span);
}

/* Draws each path back to the step's start, so that the newborn are interpolated like the rest. */
static void extend_paths(const GessoSpan *span)
{
    const float whole = span->work->moment->simulation->step.seconds;
    for (int i = 0; i < span->groups; i++) {
        const GessoWide stretch = whole / gesso_wide_max(gesso_get(span->seconds, i), gesso_wide(whole * 1e-3F));
        gesso_put3(span->before, i,
                   gesso_wide3_mix(gesso_get3(span->position, i), gesso_get3(span->before, i), stretch));
    }
}

int gesso_kernel_bear(const GessoMoment *moment, GessoEmitterState *state, GessoNursery *nursery,
                      GessoEventList *events)
{
    const GessoChannels *channels = &moment->emitter->channels;
    const float end = moment->simulation->step.end;
    GessoSpan span;
    GessoSpanWork work;
    gesso_span_begin(&span, &work, moment);
    work.events = events;
    GessoBlock block = {(float *)work.base, nursery->count, .last_birth = end};
    work.base += channels->count * GESSO_GROUPS;
    gesso_span_take_block(&span, &block);

    begin_lives(&span, nursery, state->next_id);
    state->next_id += (uint32_t)nursery->count;
    run_starts(&span);
    enter_space(&span);
    record_starts(&span, nursery->size_factor);
    remove_refused(&span, &block);
    if (block.count == 0)
        return 0;
    take_first_step(&span, &block);
    if (channels->before)
        extend_paths(&span);
    gesso_blocks_append(&state->blocks, &block, channels->death, end);
    return block.count;
}
