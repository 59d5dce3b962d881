#include "panels/particles/session/study.h"

#include "runtime/render/particles.h"

#include <math.h>
#include <time.h>

#define MAX_SAMPLES 900
#define WORK_LIMIT 0.2      /* Seconds, for each of the three times that the system is played. */
#define CROWD 20000         /* Particles. A portrait of more would take long to draw, and look no different. */
#define BUSY_SHARE 0.6      /* Of an emitter's greatest count. */
#define TELLING_MOMENT 0.35 /* Of the way through the time for which it is that busy. */

typedef struct {
    GessoStudy *study;
    double length;
    size_t emitters;
    double interval;
    GArray *alive; /* guint64: for each sample, one for each emitter. */
    size_t samples;
} Job;

static const GessoSimulationOptions options = {.threads = 1};

void gesso_study_free(GessoStudy *study)
{
    for (size_t i = 0; i < gesso_particle_system_count_emitters(study->system); i++)
        g_clear_pointer(&study->sittings[i].frame, gesso_particle_frame_unref);
    gesso_particle_system_unref(study->system);
    g_free(study->sittings);
    g_free(study);
}

static void free_job(gpointer data)
{
    Job *job = data;
    g_clear_pointer(&job->study, gesso_study_free);
    g_array_unref(job->alive);
    g_free(job);
}

/* By this thread's own clock, so that a busy machine does not change what is seen. */
static double get_work_clock(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + ((double)now.tv_nsec * 1e-9);
}

static double get_sample_time(const Job *job, size_t sample)
{
    return (double)(sample + 1) * job->interval;
}

static void take_census(Job *job, GCancellable *cancellable)
{
    g_autoptr(GessoSimulation) simulation = gesso_rehearsal_start(&job->study->rehearsal, job->study->system, &options);
    const double deadline = get_work_clock() + WORK_LIMIT;
    do {
        gesso_simulation_run_to(simulation, get_sample_time(job, job->samples++));
        for (size_t i = 0; i < job->emitters; i++) {
            const guint64 alive = gesso_simulation_count(simulation, i).alive;
            g_array_append_val(job->alive, alive);
        }
    } while (get_sample_time(job, job->samples) <= job->length && job->samples < MAX_SAMPLES &&
             get_work_clock() < deadline && !g_cancellable_is_cancelled(cancellable));
}

static guint64 get_alive(const Job *job, size_t sample, size_t emitter)
{
    return g_array_index(job->alive, guint64, (sample * job->emitters) + emitter);
}

/* Not simply the fullest: a burst is fullest while it is still a dot. */
static size_t choose_sample(const Job *job, size_t emitter)
{
    guint64 most = 0;
    size_t end = 0;
    while (end < job->samples && most < CROWD) {
        most = MAX(most, get_alive(job, end, emitter));
        end++;
    }
    g_autoptr(GArray) busy = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (size_t sample = 0; sample < end; sample++)
        if ((double)get_alive(job, sample, emitter) >= BUSY_SHARE * (double)most)
            g_array_append_val(busy, sample);
    const size_t chosen = g_array_index(busy, size_t, (guint)(TELLING_MOMENT * busy->len));
    return most > 0 && get_alive(job, chosen, emitter) <= (guint64)10 * CROWD ? chosen : job->samples;
}

static void sit(const Job *job, GessoSimulation *simulation, size_t emitter)
{
    GessoStudy *study = job->study;
    bool shown[GESSO_MAX_EMITTERS] = {0};
    shown[emitter] = true;
    const GessoCamera camera =
        gesso_camera_framing_particles(&study->focus, gesso_particle_system_is_flat(study->system));
    const GessoParticleView view = {{camera.eye[0], camera.eye[1], camera.eye[2]}, shown};
    const GessoParticleFrame *frame = gesso_simulation_draw(simulation, &view);
    GessoSitting *sitting = &study->sittings[emitter];
    sitting->time = gesso_simulation_get_time(simulation);
    if (gesso_particle_frame_measure(frame, &sitting->bounds))
        sitting->frame = gesso_particle_frame_freeze(frame);
}

static void take_portraits(const Job *job)
{
    size_t chosen[GESSO_MAX_EMITTERS];
    for (size_t i = 0; i < job->emitters; i++)
        chosen[i] = choose_sample(job, i);
    g_autoptr(GessoSimulation) simulation = gesso_rehearsal_start(&job->study->rehearsal, job->study->system, &options);
    for (size_t sample = 0; sample < job->samples; sample++) {
        for (size_t i = 0; i < job->emitters; i++) {
            if (chosen[i] != sample)
                continue;
            gesso_simulation_run_to(simulation, get_sample_time(job, sample));
            sit(job, simulation, i);
        }
    }
}

static void study_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    Job *job = data;
    GessoStudy *study = job->study;
    take_census(job, cancellable);
    if (g_task_return_error_if_cancelled(task))
        return;
    const double seen = get_sample_time(job, job->samples - 1);
    study->focus = gesso_rehearsal_measure(&study->rehearsal, study->system, &options, 0, seen);
    take_portraits(job);
    g_task_return_pointer(task, g_steal_pointer(&job->study), (GDestroyNotify)gesso_study_free);
}

void gesso_study_async(GessoParticleSystem *system, const GessoRehearsal *rehearsal, double length,
                       GCancellable *cancellable, GAsyncReadyCallback callback, gpointer data)
{
    const double step = gesso_particle_system_get_step(system);
    Job *job = g_new0(Job, 1);
    job->length = length;
    job->interval = step * CLAMP(ceil(length / step / MAX_SAMPLES), 1, 4);
    job->emitters = gesso_particle_system_count_emitters(system);
    job->alive = g_array_new(FALSE, FALSE, sizeof(guint64));
    job->study = g_new0(GessoStudy, 1);
    job->study->system = gesso_particle_system_ref(system);
    job->study->rehearsal = *rehearsal;
    job->study->sittings = g_new0(GessoSitting, job->emitters);
    g_autoptr(GTask) task = g_task_new(NULL, cancellable, callback, data);
    g_task_set_task_data(task, job, free_job);
    g_task_run_in_thread(task, study_in_thread);
}

GessoStudy *gesso_study_finish(GAsyncResult *result)
{
    return g_task_propagate_pointer(G_TASK(result), NULL);
}
