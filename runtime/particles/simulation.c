#include "runtime/particles/kernels/kernels.h"

#include <string.h>

/* Times are rounded to these, so that frames of any length add up to the same moment. */
#define TICKS_IN_A_STEP 65536
/* A step may end after the frame does; the pose goes on for at most this many frames. */
#define FURTHEST_FORESIGHT 17
#define LATEST_TIME 1e10

#ifdef GESSO_HAS_AVX2_KERNELS
#include <cpuid.h>

/* A virtual machine is slow to answer, so it is asked once. */
static bool has_avx2_and_halves(void)
{
    enum { LACKS = 1, HAS };
    static gsize answer;
    if (g_once_init_enter(&answer)) {
        unsigned words[4] = {0};
        __get_cpuid(1, &words[0], &words[1], &words[2], &words[3]);
        g_once_init_leave(&answer, __builtin_cpu_supports("avx2") && (words[2] & bit_F16C) ? HAS : LACKS);
    }
    return answer == HAS;
}
#endif

static const GessoKernels *choose_kernels(bool portable)
{
#ifdef GESSO_HAS_AVX2_KERNELS
    const char *wish = g_getenv("GESSO_PORTABLE");
    portable |= wish && strcmp(wish, "1") == 0;
    if (!portable && has_avx2_and_halves())
        return &gesso_kernels_avx2;
#endif
    return &gesso_kernels_portable;
}

GessoSimulation *gesso_simulation_new(GessoParticleSystem *system, const GessoSimulationOptions *options)
{
    GessoSimulation *simulation = g_new0(GessoSimulation, 1);
    simulation->system = gesso_particle_system_ref(system);
    if (options)
        simulation->options = *options;
    if (simulation->options.threads <= 0)
        simulation->options.threads = (int)g_get_num_processors();
    simulation->kernels = choose_kernels(simulation->options.portable);
    simulation->seed = gesso_seed_mix(simulation->options.has_seed ? simulation->options.seed : system->seed, 0);
    simulation->pose = simulation->goal = gesso_pose_tidy((GessoPose){0});
    simulation->raised.limit = GESSO_MAX_PARTICLES;

    simulation->parameters = g_new(GessoParameterValue, system->parameters->len);
    for (guint i = 0; i < system->parameters->len; i++) {
        const GessoParameterInfo *parameter = gesso_particle_system_get_parameter(system, i);
        simulation->parameters[i] = gesso_parameter_value_from(parameter->value, parameter->count);
    }
    simulation->emitters = g_new0(GessoEmitterState, system->emitter_count);
    for (size_t i = 0; i < system->emitter_count; i++)
        gesso_blocks_init(&simulation->emitters[i].blocks, system->emitters[i].channels.count);
    simulation->memories = g_new0(double, system->module_count);
    simulation->event_totals = g_new0(uint64_t, system->event_names->len);
    simulation->frame.batches = g_new0(GessoParticleBatch, system->batch_count);
    return simulation;
}

GessoSimulation *gesso_simulation_copy(const GessoSimulation *simulation)
{
    const GessoParticleSystem *system = simulation->system;
    GessoSimulation *copy = g_memdup2(simulation, sizeof *simulation);
    gesso_particle_system_ref(copy->system);
    copy->parameters = g_memdup2(simulation->parameters, system->parameters->len * sizeof *copy->parameters);
    copy->memories = g_memdup2(simulation->memories, (size_t)system->module_count * sizeof *copy->memories);
    copy->event_totals = g_memdup2(simulation->event_totals, system->event_names->len * sizeof *copy->event_totals);
    copy->emitters = g_memdup2(simulation->emitters, system->emitter_count * sizeof *copy->emitters);
    copy->reserved = 0;
    for (size_t i = 0; i < system->emitter_count; i++) {
        gesso_blocks_init_copy(&copy->emitters[i].blocks, &simulation->emitters[i].blocks);
        copy->reserved += gesso_blocks_measure(&copy->emitters[i].blocks);
        copy->emitters[i].siblings = (GessoBuffer){0};
        copy->emitters[i].sibling_count = 0;
    }

    /* The rest is written afresh before it is read. */
    copy->raised.buffer = copy->kept_events = (GessoBuffer){0};
    copy->records = copy->staged_records = copy->staged_tags = copy->borrowed = (GessoBuffer){0};
    memset(copy->shares, 0, sizeof copy->shares);
    copy->kept_event_count = 0;
    copy->frame = (GessoParticleFrame){.batches = g_new0(GessoParticleBatch, system->batch_count)};
    return copy;
}

void gesso_simulation_free(GessoSimulation *simulation)
{
    if (!simulation)
        return;
    for (size_t i = 0; i < simulation->system->emitter_count; i++) {
        gesso_blocks_clear(&simulation->emitters[i].blocks);
        gesso_buffer_clear(&simulation->emitters[i].siblings);
    }
    for (int i = 0; i < GESSO_MAX_SHARES; i++)
        gesso_buffer_clear(&simulation->shares[i].buffer);
    gesso_buffer_clear(&simulation->raised.buffer);
    gesso_buffer_clear(&simulation->kept_events);
    gesso_buffer_clear(&simulation->records);
    gesso_buffer_clear(&simulation->staged_records);
    gesso_buffer_clear(&simulation->staged_tags);
    gesso_buffer_clear(&simulation->borrowed);
    g_free(simulation->frame.batches);
    g_free(simulation->event_totals);
    g_free(simulation->memories);
    g_free(simulation->emitters);
    g_free(simulation->parameters);
    gesso_particle_system_unref(simulation->system);
    g_free(simulation);
}

size_t gesso_simulation_measure_memory(const GessoSimulation *simulation)
{
    const GessoParticleSystem *system = simulation->system;
    size_t bytes = sizeof *simulation + simulation->reserved + system->emitter_count * sizeof(GessoEmitterState);
    bytes += simulation->records.room + simulation->staged_records.room + simulation->staged_tags.room;
    bytes += simulation->borrowed.room + simulation->raised.buffer.room + simulation->kept_events.room;
    for (int i = 0; i < GESSO_MAX_SHARES; i++)
        bytes += simulation->shares[i].buffer.room;
    return bytes;
}

void gesso_simulation_move(GessoSimulation *simulation, GessoPose pose)
{
    simulation->goal = gesso_pose_tidy(pose);
    if (!simulation->has_started)
        simulation->pose = simulation->goal;
}

void gesso_simulation_teleport(GessoSimulation *simulation, GessoPose pose)
{
    simulation->pose = simulation->goal = gesso_pose_tidy(pose);
    simulation->has_teleported = simulation->has_started;
}

bool gesso_simulation_set_parameter(GessoSimulation *simulation, const char *name, const float *value, int count)
{
    for (guint i = 0; i < simulation->system->parameters->len; i++) {
        const GessoParameterInfo *parameter = gesso_particle_system_get_parameter(simulation->system, i);
        if (g_strcmp0(parameter->name, name) != 0 || parameter->count != count)
            continue;
        for (int j = 0; j < count; j++)
            if (!isfinite(value[j]))
                return false;
        simulation->parameters[i] = gesso_parameter_value_from(value, count);
        return true;
    }
    return false;
}

void gesso_simulation_set_distance(GessoSimulation *simulation, float metres)
{
    simulation->distance = metres > 0 ? metres : 0;
}

void gesso_simulation_stop(GessoSimulation *simulation)
{
    simulation->is_stopped = true;
}

void gesso_simulation_run_to(GessoSimulation *simulation, double time)
{
    simulation->kept_event_count = 0;
    gesso_simulation_start(simulation);
    const double rate = simulation->system->step_rate;
    if (!(time >= 0 && time <= LATEST_TIME && time >= simulation->step.from))
        return;
    const double steps = round(time * rate * TICKS_IN_A_STEP) / TICKS_IN_A_STEP;
    while ((double)simulation->step.index < steps) {
        if (simulation->has_teleported) {
            simulation->step.pose_to = simulation->pose;
            simulation->teleports++;
            simulation->has_teleported = false;
        }
        const double way = ((double)(simulation->step.index + 1) / rate - simulation->time) / (time - simulation->time);
        gesso_simulation_step(simulation,
                              gesso_pose_mix(simulation->pose, simulation->goal, MIN(way, FURTHEST_FORESIGHT)));
    }
    simulation->share = (float)(steps - (double)(simulation->step.index - 1));
    simulation->time = time;
    simulation->pose = simulation->goal;
}

void gesso_simulation_advance(GessoSimulation *simulation, double seconds)
{
    gesso_simulation_run_to(simulation, simulation->time + (seconds > 0 ? MIN(seconds, GESSO_LONGEST_ADVANCE) : 0));
}

double gesso_simulation_get_time(const GessoSimulation *simulation)
{
    return simulation->time;
}

GessoEmitterCounts gesso_simulation_count(const GessoSimulation *simulation, size_t emitter)
{
    const GessoEmitterState *state = &simulation->emitters[emitter];
    GessoEmitterCounts counts = {.spawned = state->spawned, .seconds = state->step_cost + state->draw_cost};
    if (state->blocks.count == 0)
        return counts;
    const GessoMoment moment = gesso_simulation_get_moment(simulation, emitter, simulation->share);
    for (size_t i = 0; i < state->blocks.count; i++) {
        const GessoBlock *block = &state->blocks.items[i];
        counts.alive += (uint64_t)simulation->kernels->count_living(&moment, block);
        /* The step has gone a little beyond the present. */
        const float *birth = gesso_block_get_channel(block, GESSO_CHANNEL_BIRTH);
        for (int j = 0; block->last_birth > moment.clock && j < block->count; j++)
            counts.spawned -= birth[j] > moment.clock;
    }
    return counts;
}

bool gesso_simulation_is_finished(const GessoSimulation *simulation)
{
    for (size_t i = 0; i < simulation->system->emitter_count; i++) {
        const GessoEmitterState *state = &simulation->emitters[i];
        const GessoEmitter *emitter = &simulation->system->emitters[i];
        const double since = simulation->step.to - state->loop_start;
        const bool is_spent =
            simulation->has_started && state->loop + 1 == emitter->loops && since > emitter->last_birth;
        if (emitter->stages[GESSO_STAGE_EMIT].count > 0 && !simulation->is_stopped && !state->has_ended && !is_spent)
            return false;
        const GessoEmitterCounts counts = gesso_simulation_count(simulation, i);
        if (counts.alive > 0 || counts.spawned < state->spawned)
            return false;
    }
    return true;
}

const GessoSimulationEvent *gesso_simulation_get_events(const GessoSimulation *simulation, size_t *count)
{
    *count = simulation->kept_event_count;
    return (const GessoSimulationEvent *)simulation->kept_events.data;
}

uint64_t gesso_simulation_count_events(const GessoSimulation *simulation, size_t event)
{
    return simulation->event_totals[event];
}

void gesso_simulation_report(const GessoSimulation *simulation, GessoDiagnostics *problems)
{
    for (size_t i = 0; i < simulation->system->emitter_count; i++) {
        const GessoEmitterInfo *info = &simulation->system->emitters[i].info;
        if (simulation->emitters[i].met_limit)
            gesso_diagnostics_warning(problems, info->place,
                                      "Emitter \"%s\": some particles were not born, because a system can have only %d "
                                      "at once; lower the rate, count or lifetime, or give it a capacity",
                                      info->name, GESSO_MAX_PARTICLES);
        if (simulation->emitters[i].lost_events)
            gesso_diagnostics_warning(
                problems, info->place,
                "Emitter \"%s\": it raised more events in one step than can be kept; lower their chance", info->name);
    }
}
