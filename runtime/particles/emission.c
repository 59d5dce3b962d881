/* Turns what the spawning modules ask for into births, within the emitter's loops and its room. */
#include "runtime/particles/kernels/kernels.h"

#define SLACK 1e-6                   /* Seconds. What is due this soon after a step's end was meant to fall on it. */
#define MOST_BYTES ((size_t)1 << 30) /* Of all blocks. */

struct GessoEmissionWork {
    GessoSimulation *simulation;
    const GessoEmitter *emitter;
    GessoEmitterState *state;
    GessoMoment moment;
    double loop_start; /* Of the emission. */

    size_t room;        /* For births at any time in the step. */
    size_t system_room; /* The same, by the limit of all emitters. */
    size_t next_block;  /* Where to look on for a particle that leaves its place in this step, */
    int next_particle;
    size_t old_blocks; /* among those that were there before. */
    int old_in_last;

    GessoNursery *nursery;
};

static uint64_t get_stream(const GessoEmission *emission)
{
    return gesso_seed_mix(emission->work->simulation->seed, emission->module->seed);
}

float gesso_emission_sample(const GessoEmission *emission, int property, double time, uint32_t draw)
{
    float numbers[4] = {0};
    gesso_setting_evaluate(&emission->module->settings[property], emission->work->simulation->parameters,
                           (float)CLAMP(time / emission->duration, 0, 1), get_stream(emission), draw, numbers);
    return numbers[0];
}

double gesso_emission_find_mean(const GessoEmission *emission, int property, uint32_t draw)
{
    const GessoSetting *setting = &emission->module->settings[property];
    const double from = emission->from / emission->duration, to = emission->to / emission->duration;
    if (!gesso_form_is_curve(setting->form) || to <= from)
        return gesso_emission_sample(emission, property, emission->from, draw);
    const double low = gesso_setting_find_mean(setting, GESSO_SIDE_LOW, from, to);
    const double high = gesso_setting_find_mean(setting, GESSO_SIDE_HIGH, from, to);
    return low + (high - low) * gesso_draw_lot(gesso_setting_get_key(setting, get_stream(emission), 0), draw);
}

float gesso_emission_draw_lot(const GessoEmission *emission, uint32_t draw)
{
    return gesso_draw_lot(get_stream(emission), draw);
}

bool gesso_emission_is_named(const GessoEmission *emission, int property, const GessoRaisedEvent *event)
{
    return event->name == emission->module->settings[property].referent;
}

static void flush(GessoEmissionWork *work)
{
    GessoNursery *nursery = work->nursery;
    if (nursery->count == 0)
        return;
    for (int i = nursery->count; i % 8 != 0; i++) {
        nursery->share[i] = nursery->phase[i] = 0;
        for (int axis = 0; axis < 3; axis++)
            nursery->origin[axis][i] = nursery->inherited[axis][i] = 0;
    }
    GessoSimulation *simulation = work->simulation;
    const size_t bytes = gesso_blocks_measure(&work->state->blocks);
    const int born = simulation->kernels->bear(&work->moment, work->state, nursery, &simulation->shares[0]);
    work->state->spawned += (uint64_t)born;
    simulation->stored += (size_t)born;
    simulation->reserved += gesso_blocks_measure(&work->state->blocks) - bytes;
    nursery->count = 0;
}

/* When in the step the next particle of a full emitter dies; or below 0. */
static float find_vacancy(GessoEmissionWork *work)
{
    const GessoStep *step = &work->simulation->step;
    for (; work->next_block < work->old_blocks; work->next_block++, work->next_particle = 0) {
        const GessoBlock *block = &work->state->blocks.items[work->next_block];
        const float *deaths = gesso_block_get_channel(block, work->emitter->channels.death);
        const int count = work->next_block + 1 == work->old_blocks ? work->old_in_last : block->count;
        while (block->dying > 0 && work->next_particle < count) {
            const float death = deaths[work->next_particle++];
            /* A little late, so that rounding never shows both at once. */
            if (death <= step->end)
                return CLAMP(1.001F - (step->end - death) / step->seconds, 0, 1);
        }
    }
    return -1;
}

/* Grants places in the nursery for up to `wanted` births, which must be no earlier in the step than `earliest`. */
static int admit(GessoEmissionWork *work, double wanted, float *earliest)
{
    if (work->nursery->count == GESSO_BLOCK_SIZE)
        flush(work);
    const bool is_bloated = work->simulation->reserved > MOST_BYTES && work->state->blocks.spare_count == 0;
    if (work->system_room == 0 || is_bloated) {
        work->state->met_limit |= work->room > 0;
        return 0;
    }
    size_t count = (size_t)MIN(wanted, GESSO_BLOCK_SIZE - work->nursery->count);
    count = MIN(count, work->system_room);
    if (work->room > 0) {
        count = MIN(count, work->room);
        work->room -= count;
        *earliest = 0;
    } else {
        *earliest = find_vacancy(work);
        count = *earliest >= 0;
    }
    work->system_room -= count;
    return (int)count;
}

void gesso_emit(GessoEmission *emission, double count, double first, double spacing)
{
    GessoEmissionWork *work = emission->work;
    GessoNursery *nursery = work->nursery;
    const double rate = work->simulation->system->step_rate;
    const double offset = work->loop_start - work->simulation->step.from;
    float earliest = 0;
    for (int admitted; count >= 1 && (admitted = admit(work, count, &earliest)) > 0; count -= admitted) {
        const float share = (float)((offset + first) * rate), share_apart = (float)(spacing * rate);
        const float phase = (float)(first / emission->duration), phase_apart = (float)(spacing / emission->duration);
        for (int i = 0; i < admitted; i++) {
            nursery->share[nursery->count + i] = CLAMP(share + share_apart * (float)i, earliest, 1);
            nursery->phase[nursery->count + i] = CLAMP(phase + phase_apart * (float)i, 0, 1);
        }
        nursery->count += admitted;
        first += spacing * admitted;
    }
}

void gesso_emit_steadily(GessoEmission *emission, double rate)
{
    rate *= emission->spawn_factor;
    if (!(rate > 1e-9))
        return;
    const double owed = *emission->memory;
    const double due = owed + rate * (emission->to - emission->from);
    const double count = floor(due + 1e-6);
    *emission->memory = due - count;
    /* Where there is no room for all, those that fit still spread over the step. */
    const GessoEmissionWork *work = emission->work;
    const double thinning = work->system_room > 0 ? MAX(1, count / (double)work->system_room) : 1;
    gesso_emit(emission, count, emission->from + (1 - owed) / rate, thinning / rate);
}

void gesso_emit_at_event(GessoEmission *emission, double count, const GessoRaisedEvent *event, float inherit)
{
    GessoEmissionWork *work = emission->work;
    GessoNursery *nursery = work->nursery;
    float earliest = 0;
    for (int admitted; count >= 1 && (admitted = admit(work, count, &earliest)) > 0; count -= admitted)
        for (int left = admitted; left > 0; left--) {
            const int i = nursery->count++;
            nursery->share[i] = MAX(event->share, earliest);
            nursery->phase[i] = work->moment.phase;
            nursery->source[i] = event->particle;
            for (int axis = 0; axis < 3; axis++) {
                nursery->origin[axis][i] = event->position[axis];
                nursery->inherited[axis][i] = event->velocity[axis] * inherit;
            }
        }
}

static void run_stage(GessoEmission *emission, GessoStage stage)
{
    const GessoEmissionWork *work = emission->work;
    const GessoModuleList *list = &work->emitter->stages[stage];
    for (int i = 0; i < list->count; i++) {
        const GessoModule *module = emission->module = list->items[i];
        emission->memory = &work->simulation->memories[module->index];
        (stage == GESSO_STAGE_PACE ? module->type->pace : module->type->emit)(emission);
    }
}

static void take_loop(GessoEmission *emission)
{
    const GessoEmitterState *state = emission->work->state;
    const GessoStep *step = &emission->work->simulation->step;
    emission->from = CLAMP(step->from - state->loop_start, 0, state->duration);
    emission->to = CLAMP(step->to - state->loop_start, emission->from, state->duration);
    emission->opens = !state->has_opened;
    emission->duration = state->duration;
    emission->loop = state->loop;
    emission->work->loop_start = state->loop_start;
}

static void run_loops(GessoEmission *emission, size_t index)
{
    GessoSimulation *simulation = emission->work->simulation;
    GessoEmitterState *state = emission->work->state;
    const double until = simulation->step.to + SLACK;
    while (!state->has_ended && state->loop_start <= until) {
        take_loop(emission);
        const bool closes = state->loop_start + state->duration <= until;
        if (closes)
            emission->to = state->duration;
        if (!simulation->is_stopped)
            run_stage(emission, GESSO_STAGE_EMIT);
        state->has_opened = true;
        if (!closes)
            break;
        const uint32_t loops = emission->work->emitter->loops;
        state->has_ended = loops > 0 && state->loop + 1 == loops;
        if (!state->has_ended) {
            state->loop++;
            gesso_simulation_begin_loop(simulation, index, state->loop_start + state->duration);
        }
    }
}

static void measure_room(GessoEmissionWork *work)
{
    const GessoBlocks *blocks = &work->state->blocks;
    work->system_room = GESSO_MAX_PARTICLES - MIN(work->simulation->stored, GESSO_MAX_PARTICLES);
    work->room = SIZE_MAX;
    if (work->emitter->capacity == 0)
        return;
    size_t stored = 0;
    for (size_t i = 0; i < blocks->count; i++)
        stored += (size_t)blocks->items[i].count;
    work->room = work->emitter->capacity - MIN(stored, work->emitter->capacity);
    work->old_blocks = blocks->count;
    work->old_in_last = blocks->count > 0 ? blocks->items[blocks->count - 1].count : 0;
}

void gesso_simulation_spawn(GessoSimulation *simulation, size_t emitter)
{
    GessoNursery nursery;
    GessoEmissionWork work = {simulation, &simulation->system->emitters[emitter], &simulation->emitters[emitter],
                              gesso_simulation_get_moment(simulation, emitter, 1), .nursery = &nursery};
    measure_room(&work);
    const float *velocity = simulation->step.velocity;
    GessoEmission emission = {
        .speed = sqrt((double)velocity[0] * velocity[0] + (double)velocity[1] * velocity[1] +
                      (double)velocity[2] * velocity[2]),
        .distance = simulation->distance,
        .spawn_factor = 1,
        .size_factor = 1,
        .work = &work,
    };
    take_loop(&emission);
    run_stage(&emission, GESSO_STAGE_PACE);

    nursery.count = 0;
    nursery.size_factor = emission.size_factor;
    nursery.at_events = false;
    run_loops(&emission, emitter);
    flush(&work);

    nursery.at_events = true;
    take_loop(&emission);
    emission.events = (const GessoRaisedEvent *)simulation->raised.buffer.data;
    emission.event_count = simulation->raised.count;
    run_stage(&emission, GESSO_STAGE_LISTEN);
    flush(&work);
}
