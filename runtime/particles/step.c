#include "runtime/particles/crew.h"
#include "runtime/particles/kernels/kernels.h"

#include <string.h>
#include <time.h>

#define EPOCH_SECONDS 8
#define FEWEST_BLOCKS_FOR_THREADS 64
#define EVENTS_FOR_A_BLOCK (4 * (size_t)GESSO_BLOCK_SIZE)

void *gesso_workspace_get(void)
{
    static GPrivate workspaces = G_PRIVATE_INIT(g_aligned_free);
    void *workspace = g_private_get(&workspaces);
    if (!workspace) {
        workspace = g_aligned_alloc(GESSO_WORKSPACE_BYTES, 1, 64);
        g_private_set(&workspaces, workspace);
    }
    return workspace;
}

int gesso_simulation_choose_threads(const GessoSimulation *simulation, const GessoBlocks *blocks)
{
    return blocks->count < FEWEST_BLOCKS_FOR_THREADS ? 1 : simulation->options.threads;
}

double gesso_simulation_read_timer(const GessoSimulation *simulation)
{
    struct timespec now = {0};
    if (simulation->options.timed)
        clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void gesso_simulation_note_cost(const GessoSimulation *simulation, double *cost, double since)
{
    const double seconds = gesso_simulation_read_timer(simulation) - since;
    *cost += (seconds - *cost) * (*cost > 0 ? 0.1 : 1);
}

static float find_phase(const GessoEmitterState *state, double time)
{
    /* The step may have opened a loop that this time is still before. */
    const double phase = (time - state->loop_start) / state->duration;
    return (float)(phase < -1e-6 && state->loop > 0 ? phase - floor(phase) : CLAMP(phase, 0, 1));
}

GessoMoment gesso_simulation_get_moment(const GessoSimulation *simulation, size_t emitter, float share)
{
    const GessoStep *step = &simulation->step;
    const GessoEmitterState *state = &simulation->emitters[emitter];
    const double time = share < 1 ? step->from + (step->to - step->from) * share : step->to;
    return (GessoMoment){
        .simulation = simulation,
        .emitter = &simulation->system->emitters[emitter],
        .state = state,
        .share = share,
        .clock = share < 1 ? MIN(step->start + step->seconds * share, step->end) : step->end,
        .time = time,
        .phase = find_phase(state, time),
        .system_to_world = share > 0 ? step->world_to : step->world_from,
    };
}

GessoMoment gesso_simulation_get_present(const GessoSimulation *simulation, size_t emitter)
{
    GessoMoment moment = gesso_simulation_get_moment(simulation, emitter, simulation->share);
    const GessoPoseHook hook = simulation->options.pose;
    moment.system_to_world = gesso_transform_from_pose(
        hook ? gesso_pose_tidy(hook(moment.time, simulation->options.data)) : simulation->pose);
    return moment;
}

static double draw_seconds(const GessoSimulation *simulation, size_t index, int property)
{
    const GessoEmitter *emitter = &simulation->system->emitters[index];
    const GessoSetting *setting = &emitter->settings[property];
    if (setting->form == GESSO_FORM_CONSTANT)
        return setting->extent.min; /* As a double, so that loops of a tenth of a second do not drift. */
    float seconds[4] = {0};
    gesso_setting_evaluate(setting, simulation->parameters, 0, gesso_seed_mix(simulation->seed, emitter->seed),
                           simulation->emitters[index].loop, seconds);
    return seconds[0];
}

void gesso_simulation_begin_loop(GessoSimulation *simulation, size_t emitter, double time)
{
    GessoEmitterState *state = &simulation->emitters[emitter];
    state->loop_start = time;
    state->duration = draw_seconds(simulation, emitter, GESSO_EMITTER_DURATION);
    state->has_opened = false;
}

typedef struct {
    GessoSimulation *simulation;
    GessoBlocks *blocks;
    GessoMoment moment;
    int shares;
} Stepping;

/* From the last share to the first, and drawing goes the other way, so each begins with what is still in the cache. */
static void step_share(void *data, int item)
{
    const Stepping *stepping = data;
    const int index = stepping->shares - 1 - item;
    const GessoShare share = gesso_blocks_get_share(stepping->blocks, index);
    GessoEventList *events = &stepping->simulation->shares[index];
    events->limit = (share.end - share.first + 16) * EVENTS_FOR_A_BLOCK;
    stepping->simulation->kernels->step(&stepping->moment, stepping->blocks->items + share.first,
                                        share.end - share.first, events);
}

static void gather_events(GessoSimulation *simulation, GessoEmitterState *state, GessoEventList *share)
{
    GessoRaisedEvent *room = share->count > 0 ? gesso_event_list_extend(&simulation->raised, share->count) : NULL;
    if (room)
        memcpy(room, share->buffer.data, share->count * sizeof *room);
    state->lost_events |= share->overflowed || (share->count > 0 && !room);
    share->count = 0;
    share->overflowed = false;
}

static void move_particles(GessoSimulation *simulation, size_t emitter)
{
    GessoEmitterState *state = &simulation->emitters[emitter];
    GessoBlocks *blocks = &state->blocks;
    for (size_t i = 0; i < blocks->count; i++)
        simulation->stored -= (size_t)blocks->items[i].dying;
    Stepping stepping = {simulation, blocks, gesso_simulation_get_moment(simulation, emitter, 0.5F),
                         gesso_blocks_count_shares(blocks)};
    gesso_crew_run(step_share, &stepping, stepping.shares, gesso_simulation_choose_threads(simulation, blocks));
    for (int i = 0; i < stepping.shares; i++)
        gather_events(simulation, state, &simulation->shares[i]);
    gesso_blocks_tidy(blocks);
}

static void list_siblings(GessoSimulation *simulation, size_t emitter)
{
    GessoEmitterState *state = &simulation->emitters[emitter];
    state->sibling_count = 0;
    for (size_t i = 0; i < state->blocks.count; i++)
        state->sibling_count += (size_t)state->blocks.items[i].count;
    if (state->sibling_count == 0)
        return;
    const size_t room = state->siblings.room;
    GessoSibling *siblings = gesso_buffer_reserve(&state->siblings, state->sibling_count * sizeof(GessoSibling), 0);
    simulation->reserved += state->siblings.room - room;
    const GessoMoment start = gesso_simulation_get_moment(simulation, emitter, 0);
    const GessoMoment end = gesso_simulation_get_moment(simulation, emitter, 1);
    simulation->kernels->list_siblings(&start, &end, siblings);
}

static void step_emitter(GessoSimulation *simulation, size_t index)
{
    const GessoEmitter *emitter = &simulation->system->emitters[index];
    GessoEmitterState *state = &simulation->emitters[index];
    if (!emitter->info.enabled)
        return;
    const double since = gesso_simulation_read_timer(simulation);
    if (state->blocks.count > 0)
        move_particles(simulation, index);
    simulation->shares[0].limit = GESSO_MAX_PARTICLES;
    const uint32_t first_new_id = state->next_id;
    gesso_simulation_spawn(simulation, index);
    gesso_simulation_line_up(simulation, index, first_new_id);
    gather_events(simulation, state, &simulation->shares[0]);
    if (emitter->is_watched)
        list_siblings(simulation, index);
    gesso_simulation_note_cost(simulation, &state->step_cost, since);
}

/* What happens during the warm-up is before the game's time. */
static void pass_events_to_game(GessoSimulation *simulation)
{
    const GessoStep *step = &simulation->step;
    const GessoRaisedEvent *raised = (const GessoRaisedEvent *)simulation->raised.buffer.data;
    for (size_t i = 0; step->index >= 0 && i < simulation->raised.count; i++) {
        if (step->index == 0 && raised[i].share < 0.999F)
            continue;
        simulation->event_totals[raised[i].name]++;
        const size_t kept = simulation->kept_event_count;
        if (kept == GESSO_MAX_KEPT_EVENTS)
            continue;
        GessoSimulationEvent *events =
            gesso_buffer_reserve(&simulation->kept_events, (kept + 1) * sizeof *events, kept * sizeof *events);
        GessoSimulationEvent *event = &events[simulation->kept_event_count++];
        event->name = gesso_particle_system_get_event_name(simulation->system, raised[i].name);
        event->emitter = raised[i].emitter;
        event->time = MAX(step->from + (step->to - step->from) * raised[i].share, 0);
        memcpy(event->position, raised[i].position, sizeof event->position);
        memcpy(event->velocity, raised[i].velocity, sizeof event->velocity);
        memcpy(event->normal, raised[i].normal, sizeof event->normal);
    }
    simulation->raised.count = 0;
}

static void begin_step(GessoSimulation *simulation, GessoPose pose)
{
    GessoStep *step = &simulation->step;
    const GessoParticleSystem *system = simulation->system;
    const double rate = system->step_rate;
    const int64_t steps_in_epoch = (int64_t)EPOCH_SECONDS * system->step_rate;
    if (step->index - step->epoch == steps_in_epoch) {
        step->epoch += steps_in_epoch;
        for (size_t i = 0; i < system->emitter_count; i++)
            gesso_blocks_set_clock_back(&simulation->emitters[i].blocks, system->emitters[i].channels.death,
                                        EPOCH_SECONDS);
    }
    step->index++;
    step->from = (double)(step->index - 1) / rate;
    step->to = (double)step->index / rate;
    step->start = (float)((double)(step->index - 1 - step->epoch) / rate);
    step->end = (float)((double)(step->index - step->epoch) / rate);
    step->seconds = (float)(1 / rate);
    step->pose_from = step->pose_to;
    step->pose_to = pose;
    step->world_from = gesso_transform_from_pose(step->pose_from);
    step->world_to = gesso_transform_from_pose(pose);
    for (int axis = 0; axis < 3; axis++)
        step->velocity[axis] = (float)(((double)pose.position[axis] - step->pose_from.position[axis]) * rate);
}

static GessoPose ask_pose(const GessoSimulation *simulation, int64_t step, GessoPose otherwise)
{
    const GessoSimulationOptions *options = &simulation->options;
    if (!options->pose)
        return otherwise;
    return gesso_pose_tidy(options->pose((double)step / simulation->system->step_rate, options->data));
}

void gesso_simulation_step(GessoSimulation *simulation, GessoPose pose)
{
    begin_step(simulation, ask_pose(simulation, simulation->step.index + 1, pose));
    for (size_t i = 0; i < simulation->system->emitter_count; i++)
        step_emitter(simulation, (size_t)simulation->system->order[i]);
    pass_events_to_game(simulation);
}

void gesso_simulation_start(GessoSimulation *simulation)
{
    if (simulation->has_started)
        return;
    simulation->has_started = true;
    const GessoParticleSystem *system = simulation->system;
    double earliest = 0;
    for (size_t i = 0; i < system->emitter_count; i++) {
        const double start = draw_seconds(simulation, i, GESSO_EMITTER_DELAY) - system->emitters[i].warm_up;
        gesso_simulation_begin_loop(simulation, i, start);
        earliest = MIN(earliest, start);
    }
    /* Epochs fall on the same steps whatever the warm-up, so one emitter's does not change how another rounds. */
    GessoStep *step = &simulation->step;
    step->index = (int64_t)floor(earliest * system->step_rate) - 1;
    const int64_t steps_in_epoch = (int64_t)EPOCH_SECONDS * system->step_rate;
    step->epoch = step->index / steps_in_epoch * steps_in_epoch;
    step->pose_to = ask_pose(simulation, step->index, simulation->pose);
    while (step->index < 0)
        gesso_simulation_step(simulation, simulation->pose);
    simulation->share = 1;
}
