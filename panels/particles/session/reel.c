#include "panels/particles/session/reel.h"

#include <math.h>

#define MAX_COPIES 256
#define STEPS_PER_COPY 4 /* At least: a copy costs about as much as a step. */

const GessoReelBudget gesso_default_reel_budget = {.bytes = (size_t)256 << 20, .spacing = 0.004};

typedef struct {
    GessoSimulation *simulation;
    double time;
    double work; /* Seconds that it took to get here from the start. */
    size_t bytes;
} Position;

struct GessoReel {
    GessoParticleSystem *system;
    GessoRehearsal rehearsal;
    GessoReelBudget budget;
    Position now;
    GArray *copies; /* Position, in order of time. */
    size_t copied_bytes;
    double step_cost;
};

static Position start(GessoReel *reel)
{
    const GessoSimulationOptions options = {.timed = true};
    return (Position){.simulation = gesso_rehearsal_start(&reel->rehearsal, reel->system, &options)};
}

static void clear_position(gpointer data)
{
    gesso_simulation_free(((Position *)data)->simulation);
}

GessoReel *gesso_reel_new(GessoParticleSystem *system, const GessoRehearsal *rehearsal, GessoReelBudget budget)
{
    GessoReel *reel = g_new0(GessoReel, 1);
    reel->system = gesso_particle_system_ref(system);
    reel->rehearsal = *rehearsal;
    reel->budget = budget;
    reel->now = start(reel);
    reel->copies = g_array_new(FALSE, FALSE, sizeof(Position));
    g_array_set_clear_func(reel->copies, clear_position);
    return reel;
}

void gesso_reel_free(GessoReel *reel)
{
    g_array_unref(reel->copies);
    clear_position(&reel->now);
    gesso_particle_system_unref(reel->system);
    g_free(reel);
}

bool gesso_rehearsal_equal(const GessoRehearsal *a, const GessoRehearsal *b)
{
    return a->motion == b->motion && a->radius == b->radius && a->speed == b->speed && a->ground == b->ground &&
           a->distance == b->distance;
}

bool gesso_reel_plays(const GessoReel *reel, const GessoParticleSystem *system, const GessoRehearsal *rehearsal)
{
    return reel->system == system && gesso_rehearsal_equal(&reel->rehearsal, rehearsal);
}

static Position *get_copy(const GessoReel *reel, guint index)
{
    return &g_array_index(reel->copies, Position, index);
}

static guint count_copies_until(const GessoReel *reel, double time)
{
    guint count = reel->copies->len;
    while (count > 0 && get_copy(reel, count - 1)->time > time)
        count--;
    return count;
}

/* The one whose loss leaves the shortest stretch of work without a copy. */
static void drop_least_useful(GessoReel *reel)
{
    const guint count = reel->copies->len;
    guint least = 0;
    double shortest = INFINITY;
    for (guint i = 0; i + 1 < count; i++) {
        const double stretch = get_copy(reel, i + 1)->work - (i > 0 ? get_copy(reel, i - 1)->work : 0);
        if (stretch < shortest) {
            shortest = stretch;
            least = i;
        }
    }
    reel->copied_bytes -= get_copy(reel, least)->bytes;
    g_array_remove_index(reel->copies, least);
}

static void copy_if_due(GessoReel *reel)
{
    const guint index = count_copies_until(reel, reel->now.time);
    const double since = reel->now.work - (index > 0 ? get_copy(reel, index - 1)->work : 0);
    if (since < MAX(reel->budget.spacing, STEPS_PER_COPY * reel->step_cost))
        return;
    Position copy = reel->now;
    copy.bytes = gesso_simulation_measure_memory(reel->now.simulation);
    if (copy.bytes > reel->budget.bytes)
        return;
    copy.simulation = gesso_simulation_copy(reel->now.simulation);
    g_array_insert_val(reel->copies, index, copy);
    reel->copied_bytes += copy.bytes;
    while (reel->copied_bytes > reel->budget.bytes || reel->copies->len > MAX_COPIES)
        drop_least_useful(reel);
}

static void jump_towards(GessoReel *reel, double time)
{
    const guint count = count_copies_until(reel, time);
    const Position *nearest = count > 0 ? get_copy(reel, count - 1) : NULL;
    const bool is_past = time < reel->now.time;
    const double worth_a_jump = STEPS_PER_COPY * gesso_particle_system_get_step(reel->system);
    if (!is_past && (!nearest || nearest->time < reel->now.time + worth_a_jump))
        return;
    clear_position(&reel->now);
    reel->now = nearest ? *nearest : start(reel);
    if (nearest)
        reel->now.simulation = gesso_simulation_copy(nearest->simulation);
}

bool gesso_reel_wind(GessoReel *reel, double time)
{
    jump_towards(reel, time);
    const double step = gesso_particle_system_get_step(reel->system);
    const bool is_over = reel->now.time > 0 && gesso_simulation_is_finished(reel->now.simulation);
    const double next = MIN(time, reel->now.time + (is_over ? 1 : step));
    const gint64 before = g_get_monotonic_time();
    gesso_simulation_run_to(reel->now.simulation, next);
    const double cost = (double)(g_get_monotonic_time() - before) / G_USEC_PER_SEC;
    if (next < time)
        reel->step_cost += (cost - reel->step_cost) / 2;
    reel->now.time = next;
    reel->now.work += cost;
    copy_if_due(reel);
    return next >= time;
}

GessoSimulation *gesso_reel_get_simulation(GessoReel *reel)
{
    return reel->now.simulation;
}

double gesso_reel_get_time(const GessoReel *reel)
{
    return reel->now.time;
}

double gesso_reel_get_work(const GessoReel *reel)
{
    return reel->now.work;
}

double gesso_reel_get_step_cost(const GessoReel *reel)
{
    return reel->step_cost;
}

size_t gesso_reel_measure_copies(const GessoReel *reel)
{
    return reel->copied_bytes;
}

void gesso_reel_forget_copies(GessoReel *reel)
{
    g_array_set_size(reel->copies, 0);
    reel->copied_bytes = 0;
}
