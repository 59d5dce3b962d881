#include "panels/charter/play/runner.h"

#define STEP_MICROSECONDS (G_USEC_PER_SEC / GESSO_STEPS_A_SECOND)
#define LONGEST_LAG (G_USEC_PER_SEC / 4) /* A run that falls further behind slows down. */

struct GessoRunner {
    GessoGeometry *geometry;
    GessoNavMeshes *earlier;
    GessoOverlay *overlay;
    GessoPlayOptions options;

    GMutex lock; /* Of all below. */
    GCond wake;
    bool is_stopped, is_paused;
    guint steps_asked;
    GessoPlayerInput input;
    GessoGeometry *edited; /* Yet to be followed; or NULL. */
    GHashTable *reloads;   /* From a path to its text. */
    GHashTable *refused;   /* Paths whose last change was not taken. */
    double time;
    GessoPlayFrame *frame;
    GArray *notes;
};

static void clear_note(gpointer data)
{
    GessoRunNote *note = data;
    g_free(note->event.text);
    g_free(note->finding.message);
    g_free(note->finding.file);
}

static GArray *make_notes(void)
{
    GArray *notes = g_array_new(FALSE, FALSE, sizeof(GessoRunNote));
    g_array_set_clear_func(notes, clear_note);
    return notes;
}

static GHashTable *make_reloads(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

static void clear_runner(gpointer data)
{
    GessoRunner *runner = data;
    g_clear_pointer(&runner->earlier, gesso_nav_meshes_unref);
    g_clear_pointer(&runner->edited, gesso_geometry_unref);
    gesso_overlay_free(runner->overlay);
    g_hash_table_unref(runner->reloads);
    g_hash_table_unref(runner->refused);
    gesso_play_frame_free(runner->frame);
    g_array_unref(runner->notes);
    gesso_geometry_unref(runner->geometry);
    g_mutex_clear(&runner->lock);
    g_cond_clear(&runner->wake);
}

static void drop_old_events(GArray *notes)
{
    guint kept = 0;
    for (guint i = 0; i < notes->len; i++) {
        GessoRunNote *note = &g_array_index(notes, GessoRunNote, i);
        if (!note->finding.message && notes->len - i > GESSO_MOST_NOTES)
            continue;
        const GessoRunNote other = g_array_index(notes, GessoRunNote, kept);
        g_array_index(notes, GessoRunNote, kept++) = *note;
        *note = other;
    }
    g_array_set_size(notes, kept);
}

static void publish(GessoRunner *runner, GessoPlay *play)
{
    GessoPlayFrame *frame = gesso_play_capture(play);
    g_autoptr(GArray) events = gesso_play_take_events(play);
    g_autoptr(GessoFindings) findings = gesso_play_take_findings(play);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&runner->lock);
    gesso_play_frame_free(runner->frame);
    runner->frame = frame;
    runner->time = frame->time;
    for (guint i = 0; i < events->len; i++) {
        const GessoRunNote note = {.event = g_array_index(events, GessoPlayEvent, i)};
        g_array_index(events, GessoPlayEvent, i).text = NULL;
        g_array_append_val(runner->notes, note);
    }
    for (guint i = 0; i < findings->len; i++) {
        GessoRunNote note = {{.time = frame->time}, *gesso_findings_get(findings, i)};
        note.finding.message = g_strdup(note.finding.message);
        note.finding.file = g_strdup(note.finding.file);
        g_array_append_val(runner->notes, note);
    }
    if (runner->notes->len > GESSO_MOST_NOTES)
        drop_old_events(runner->notes);
}

typedef struct {
    bool steps;
    GessoPlayerInput input;
    GHashTable *reloads;
    GessoGeometry *edited;
} Work;

/* False when the run is over. `due` is the time of the next step. */
static bool await_work(GessoRunner *runner, gint64 *due, Work *work)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&runner->lock);
    while (!runner->is_stopped) {
        const gint64 now = g_get_monotonic_time();
        *due = MAX(*due, now - LONGEST_LAG);
        work->steps = runner->is_paused ? runner->steps_asked > 0 : now >= *due;
        if (work->steps || runner->edited || g_hash_table_size(runner->reloads) > 0)
            break;
        if (runner->is_paused) {
            g_cond_wait(&runner->wake, &runner->lock);
            *due = g_get_monotonic_time();
        } else {
            g_cond_wait_until(&runner->wake, &runner->lock, *due);
        }
    }
    if (runner->is_stopped)
        return false;
    work->input = runner->input;
    work->edited = g_steal_pointer(&runner->edited);
    work->reloads = runner->reloads;
    runner->reloads = make_reloads();
    if (work->steps) {
        runner->input.jumps = runner->input.throws = runner->input.digs = false;
        runner->steps_asked -= runner->steps_asked > 0;
        *due += STEP_MICROSECONDS;
    }
    return true;
}

/* It is said once, and not at every pause in the typing. */
void gesso_runner_refuse_script(GessoRunner *runner, const char *path)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&runner->lock);
    if (!g_hash_table_add(runner->refused, g_strdup(path)))
        return;
    g_autofree char *name = g_filename_display_basename(path);
    char *message = g_strdup_printf("%s was not reloaded, as it has an error. The run goes on as before", name);
    const GessoRunNote note = {{.time = runner->time}, {GESSO_SEVERITY_WARNING, .message = message}};
    g_array_append_val(runner->notes, note);
}

static void reload(GessoRunner *runner, GessoPlay *play, GHashTable *reloads)
{
    GHashTableIter iterator;
    gpointer path;
    gpointer text;
    for (g_hash_table_iter_init(&iterator, reloads); g_hash_table_iter_next(&iterator, &path, &text);)
        if (!gesso_play_reload_script(play, path, text))
            gesso_runner_refuse_script(runner, path);
}

/* The faults that it finds are those that the run began with, and have been told. */
static void follow_look(GessoRunner *runner, GessoPlay *play, GessoGeometry *edited)
{
    gesso_play_follow(play, edited, &(GessoPlayEdit){.overlay = runner->overlay});
    g_array_unref(gesso_play_take_findings(play));
}

static bool goes_on(float done, void *data)
{
    GessoRunner *runner = data;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&runner->lock);
    return !runner->is_stopped;
}

static gpointer run(gpointer data)
{
    GessoRunner *runner = data;
    GessoPlay *play = gesso_play_new(runner->geometry, &runner->options);
    if (play)
        publish(runner, play);
    gint64 due = g_get_monotonic_time() + STEP_MICROSECONDS;
    for (Work work; play && await_work(runner, &due, &work);) {
        g_autoptr(GessoGeometry) edited = work.edited;
        if (edited)
            follow_look(runner, play, edited);
        reload(runner, play, work.reloads);
        g_hash_table_unref(work.reloads);
        if (work.steps)
            gesso_play_step(play, &work.input);
        publish(runner, play);
    }
    gesso_play_free(play);
    g_atomic_rc_box_release_full(runner, clear_runner);
    return NULL;
}

GessoRunner *gesso_runner_start(GessoGeometry *geometry, const GessoNavMeshes *earlier, GessoOverlay *overlay,
                                const vec3s *player_feet, bool is_paused)
{
    GessoRunner *runner = g_atomic_rc_box_new0(GessoRunner);
    runner->geometry = gesso_geometry_ref(geometry);
    runner->earlier = earlier ? gesso_nav_meshes_ref(earlier) : NULL;
    runner->overlay = overlay;
    runner->is_paused = is_paused;
    runner->options = (GessoPlayOptions){.overlay = overlay,
                                         .earlier = runner->earlier,
                                         .navigation = {.progress = goes_on, .data = runner},
                                         .has_player = player_feet,
                                         .player_feet = player_feet ? *player_feet : GLMS_VEC3_ZERO};
    g_mutex_init(&runner->lock);
    g_cond_init(&runner->wake);
    runner->reloads = make_reloads();
    runner->refused = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    runner->notes = make_notes();
    g_thread_unref(g_thread_new("gesso-play", run, g_atomic_rc_box_acquire(runner)));
    return runner;
}

static void wake_and_unlock(GessoRunner *runner)
{
    g_cond_signal(&runner->wake);
    g_mutex_unlock(&runner->lock);
}

void gesso_runner_stop(GessoRunner *runner)
{
    g_mutex_lock(&runner->lock);
    runner->is_stopped = true;
    wake_and_unlock(runner);
    g_atomic_rc_box_release_full(runner, clear_runner);
}

void gesso_runner_set_paused(GessoRunner *runner, bool is_paused)
{
    g_mutex_lock(&runner->lock);
    runner->is_paused = is_paused;
    wake_and_unlock(runner);
}

void gesso_runner_step(GessoRunner *runner)
{
    g_mutex_lock(&runner->lock);
    runner->steps_asked++;
    wake_and_unlock(runner);
}

void gesso_runner_set_input(GessoRunner *runner, const GessoPlayerInput *input)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&runner->lock);
    runner->input.walk = input->walk;
    runner->input.runs = input->runs;
    runner->input.jumps |= input->jumps;
    runner->input.throws |= input->throws;
    runner->input.digs |= input->digs;
    if (input->throws || input->digs)
        runner->input.aim = input->aim;
}

void gesso_runner_follow_look(GessoRunner *runner, GessoGeometry *geometry)
{
    g_mutex_lock(&runner->lock);
    g_autoptr(GessoGeometry) overtaken = runner->edited;
    runner->edited = gesso_geometry_ref(geometry);
    wake_and_unlock(runner);
}

void gesso_runner_reload_script(GessoRunner *runner, const char *path, const char *text)
{
    g_mutex_lock(&runner->lock);
    g_hash_table_remove(runner->refused, path);
    g_hash_table_insert(runner->reloads, g_strdup(path), g_strdup(text));
    wake_and_unlock(runner);
}

GessoPlayFrame *gesso_runner_take_frame(GessoRunner *runner)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&runner->lock);
    return g_steal_pointer(&runner->frame);
}

GArray *gesso_runner_take_notes(GessoRunner *runner)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&runner->lock);
    GArray *notes = runner->notes;
    runner->notes = make_notes();
    return notes;
}
