#include "panels/particles/session/projector.h"

#define WORTH_FINISHING 0.5 /* Seconds of work that a newer cue waits for. */
#define LONGEST_SILENCE (800 * G_TIME_SPAN_MILLISECOND)

/* Counted: the owner, the thread and a delivery under way each hold it. */
struct GessoProjector {
    GessoMomentFunc deliver;
    gpointer data;

    GMutex lock;
    GCond woken;
    GessoCue *waiting;
    GessoStill *ready;
    bool resting, closed;

    /* The thread's own. */
    GessoReel *reel;
    gint64 silent_since;
};

void gesso_still_free(GessoStill *moment)
{
    gesso_particle_frame_unref(moment->frame);
    gesso_particle_system_unref(moment->system);
    gesso_diagnostics_free(moment->limits);
    g_free(moment->counts);
    g_free(moment);
}

static void free_cue(GessoCue *cue)
{
    gesso_particle_system_unref(cue->system);
    g_free(cue);
}

static void clear_projector(gpointer data)
{
    GessoProjector *projector = data;
    g_clear_pointer(&projector->waiting, free_cue);
    g_clear_pointer(&projector->ready, gesso_still_free);
    g_mutex_clear(&projector->lock);
    g_cond_clear(&projector->woken);
}

static void release(gpointer projector)
{
    g_atomic_rc_box_release_full(projector, clear_projector);
}

static gboolean deliver_ready(gpointer data)
{
    GessoProjector *projector = data;
    g_mutex_lock(&projector->lock);
    g_autoptr(GessoStill) moment = g_steal_pointer(&projector->ready);
    g_mutex_unlock(&projector->lock);
    if (!projector->closed)
        projector->deliver(g_steal_pointer(&moment), projector->data);
    return G_SOURCE_REMOVE;
}

static GessoStill *capture(GessoReel *reel, const GessoCue *cue)
{
    GessoSimulation *simulation = gesso_reel_get_simulation(reel);
    const GessoParticleView view = {{cue->eye[0], cue->eye[1], cue->eye[2]}, cue->shown};
    const size_t emitters = gesso_particle_system_count_emitters(cue->system);
    GessoStill *moment = g_new(GessoStill, 1);
    *moment = (GessoStill){
        .system = gesso_particle_system_ref(cue->system),
        .ticket = cue->ticket,
        .time = gesso_reel_get_time(reel),
        .is_on_the_way = gesso_reel_get_time(reel) < cue->time,
        .frame = gesso_particle_frame_freeze(gesso_simulation_draw(simulation, &view)),
        .counts = g_new(GessoEmitterCounts, emitters),
        .limits = gesso_diagnostics_new(),
        .work = gesso_reel_get_work(reel),
        .step_cost = gesso_reel_get_step_cost(reel),
    };
    for (size_t i = 0; i < emitters; i++)
        moment->counts[i] = gesso_simulation_count(simulation, i);
    gesso_simulation_report(simulation, moment->limits);
    return moment;
}

static void hand_over(GessoProjector *projector, const GessoCue *cue)
{
    GessoStill *moment = capture(projector->reel, cue);
    g_mutex_lock(&projector->lock);
    g_autoptr(GessoStill) overtaken = projector->ready;
    projector->ready = moment;
    g_mutex_unlock(&projector->lock);
    projector->silent_since = g_get_monotonic_time();
    if (!overtaken)
        g_idle_add_full(G_PRIORITY_DEFAULT, deliver_ready, g_atomic_rc_box_acquire(projector), release);
}

/* The cost of a step is no guide until a few have been taken, and one slow step may be the machine's doing. */
static bool is_far_off(const GessoReel *reel, const GessoCue *cue, gint64 begun)
{
    const double spent = (double)(g_get_monotonic_time() - begun) / G_USEC_PER_SEC;
    const double steps = (cue->time - gesso_reel_get_time(reel)) / gesso_particle_system_get_step(cue->system);
    return spent > WORTH_FINISHING / 4 && steps * gesso_reel_get_step_cost(reel) > WORTH_FINISHING;
}

static bool should_give_up(GessoProjector *projector, const GessoCue *cue, gint64 begun)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&projector->lock);
    return projector->closed || projector->resting || (projector->waiting && is_far_off(projector->reel, cue, begun));
}

static void follow_cue(GessoProjector *projector, const GessoCue *cue)
{
    const gint64 begun = g_get_monotonic_time();
    if (projector->reel && !gesso_reel_plays(projector->reel, cue->system, &cue->rehearsal))
        g_clear_pointer(&projector->reel, gesso_reel_free);
    if (!projector->reel)
        projector->reel = gesso_reel_new(cue->system, &cue->rehearsal, gesso_default_reel_budget);
    while (!gesso_reel_wind(projector->reel, cue->time)) {
        if (g_get_monotonic_time() - projector->silent_since > LONGEST_SILENCE)
            hand_over(projector, cue);
        if (should_give_up(projector, cue, begun))
            return;
    }
    hand_over(projector, cue);
}

/* False when it is closed. `cue` is NULL for a rest. */
static bool wait_for_work(GessoProjector *projector, GessoCue **cue)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&projector->lock);
    while (!projector->waiting && !projector->resting && !projector->closed) {
        g_cond_wait(&projector->woken, &projector->lock);
        projector->silent_since = g_get_monotonic_time();
    }
    if (projector->closed)
        return false;
    projector->resting = false;
    *cue = g_steal_pointer(&projector->waiting);
    return true;
}

static gpointer run(gpointer data)
{
    GessoProjector *projector = data;
    GessoCue *cue = NULL;
    projector->silent_since = g_get_monotonic_time();
    while (wait_for_work(projector, &cue)) {
        if (cue)
            follow_cue(projector, cue);
        else if (projector->reel)
            gesso_reel_forget_copies(projector->reel);
        g_clear_pointer(&cue, free_cue);
    }
    g_clear_pointer(&projector->reel, gesso_reel_free);
    release(projector);
    return NULL;
}

GessoProjector *gesso_projector_new(GessoMomentFunc deliver, gpointer data)
{
    GessoProjector *projector = g_atomic_rc_box_new0(GessoProjector);
    projector->deliver = deliver;
    projector->data = data;
    g_mutex_init(&projector->lock);
    g_cond_init(&projector->woken);
    g_thread_unref(g_thread_new("gesso-particles", run, g_atomic_rc_box_acquire(projector)));
    return projector;
}

void gesso_projector_free(GessoProjector *projector)
{
    g_mutex_lock(&projector->lock);
    projector->closed = true;
    g_cond_signal(&projector->woken);
    g_mutex_unlock(&projector->lock);
    release(projector);
}

/* Takes `cue`, which is NULL for a rest. */
static void replace_waiting(GessoProjector *projector, GessoCue *cue)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&projector->lock);
    g_clear_pointer(&projector->waiting, free_cue);
    projector->waiting = cue;
    projector->resting = !cue;
    g_cond_signal(&projector->woken);
}

void gesso_projector_cue(GessoProjector *projector, const GessoCue *cue)
{
    gesso_particle_system_ref(cue->system);
    replace_waiting(projector, g_memdup2(cue, sizeof *cue));
}

void gesso_projector_rest(GessoProjector *projector)
{
    replace_waiting(projector, NULL);
}
