#include "viewport/render-thread.h"

#include "resources/core/priority.h"
#include "runtime/gpu/context.h"
#include "runtime/render/quality.h"
#include "viewport/channel.h"

#define EXIT_PATIENCE (500 * G_TIME_SPAN_MILLISECOND)

/* What both threads use. It outlives the object if a draw does. */
typedef struct {
    GMutex lock;
    GCond changed;
    GMainContext *main_context;
    GPtrArray *channels;
    bool started, quitting, ended;
    bool software;
    char *name, *failure; /* These three do not change once it has started. */
} Shared;

struct GessoChannel {
    Shared *shared;
    GessoFrameFunc deliver;
    gpointer data;

    /* Under the lock. */
    GessoOrder *order;
    GessoFrame *frame;
    bool closed;

    GessoViewPainter *painter; /* The render thread's alone. */
};

struct _GessoRenderThread {
    GObject parent;
    Shared *shared;
    GThread *thread;
    GessoQuality quality;
    bool has_quality;
};

G_DEFINE_FINAL_TYPE(GessoRenderThread, gesso_render_thread, G_TYPE_OBJECT)

static void clear_shared(gpointer data)
{
    Shared *shared = data;
    g_ptr_array_unref(shared->channels);
    g_main_context_unref(shared->main_context);
    g_mutex_clear(&shared->lock);
    g_cond_clear(&shared->changed);
    g_free(shared->name);
    g_free(shared->failure);
}

static void clear_channel(gpointer data)
{
    GessoChannel *channel = data;
    g_clear_pointer(&channel->order, gesso_order_free);
    g_clear_pointer(&channel->frame, gesso_frame_free);
    g_atomic_rc_box_release_full(channel->shared, clear_shared);
}

static void unref_channel(gpointer channel)
{
    g_atomic_rc_box_release_full(channel, clear_channel);
}

static gboolean deliver_frame(gpointer data)
{
    GessoChannel *channel = data;
    g_mutex_lock(&channel->shared->lock);
    g_autoptr(GessoFrame) frame = g_steal_pointer(&channel->frame);
    const bool closed = channel->closed;
    g_mutex_unlock(&channel->shared->lock);
    if (!closed)
        channel->deliver(frame, channel->data);
    return G_SOURCE_REMOVE;
}

/* The functions from here to run() are the render thread's. They are entered and left with the lock held. */

static void post_frame(GessoChannel *channel, GessoFrame *frame)
{
    if (channel->frame) {
        gesso_frame_free(channel->frame);
    } else {
        g_autoptr(GSource) source = g_idle_source_new();
        g_source_set_priority(source, G_PRIORITY_DEFAULT);
        g_source_set_callback(source, deliver_frame, g_atomic_rc_box_acquire(channel), unref_channel);
        g_source_attach(source, channel->shared->main_context);
    }
    channel->frame = frame;
}

static void remove_channel(Shared *shared, GessoChannel *channel)
{
    g_ptr_array_remove(shared->channels, channel);
    g_mutex_unlock(&shared->lock);
    g_clear_pointer(&channel->painter, gesso_view_painter_free);
    unref_channel(channel);
    g_mutex_lock(&shared->lock);
}

static GessoFrame *step(GessoChannel *channel, GessoOrder *order, GessoRenderer *renderer)
{
    if (!renderer) {
        GessoFrame *frame = order->scene ? g_new0(GessoFrame, 1) : NULL;
        if (frame)
            *frame = (GessoFrame){order->ticket, .failure = g_strdup(channel->shared->failure), .finished = true};
        gesso_order_free(order);
        return frame;
    }
    if (!channel->painter)
        channel->painter = gesso_view_painter_new(renderer);
    if (order)
        gesso_view_painter_start(channel->painter, order);
    return gesso_view_painter_step(channel->painter);
}

static void serve(GessoChannel *channel, GessoRenderer *renderer)
{
    Shared *shared = channel->shared;
    GessoOrder *order = g_steal_pointer(&channel->order);
    /* To the back of the queue, so that one busy viewport cannot keep the others waiting. */
    g_ptr_array_remove(shared->channels, channel);
    g_ptr_array_add(shared->channels, channel);

    g_mutex_unlock(&shared->lock);
    GessoFrame *frame = step(channel, order, renderer);
    g_mutex_lock(&shared->lock);
    if (frame && channel->closed)
        gesso_frame_free(frame);
    else if (frame)
        post_frame(channel, frame);
}

static gint64 get_due(const GessoChannel *channel)
{
    if (channel->closed || channel->order)
        return 0;
    return channel->painter ? gesso_view_painter_get_due(channel->painter) : G_MAXINT64;
}

/* The first in the queue that has work. Without one, `wake` is when there will be. */
static GessoChannel *choose_channel(Shared *shared, gint64 *wake)
{
    const gint64 now = g_get_monotonic_time();
    *wake = G_MAXINT64;
    for (guint i = 0; i < shared->channels->len; i++) {
        GessoChannel *channel = g_ptr_array_index(shared->channels, i);
        if (get_due(channel) <= now)
            return channel;
        *wake = MIN(*wake, get_due(channel));
    }
    return NULL;
}

static void serve_until_quit(Shared *shared, GessoRenderer *renderer)
{
    while (!shared->quitting) {
        gint64 wake = 0;
        GessoChannel *channel = choose_channel(shared, &wake);
        if (channel && channel->closed)
            remove_channel(shared, channel);
        else if (channel)
            serve(channel, renderer);
        else if (wake == G_MAXINT64)
            g_cond_wait(&shared->changed, &shared->lock);
        else
            g_cond_wait_until(&shared->changed, &shared->lock, wake);
    }
    while (shared->channels->len > 0)
        remove_channel(shared, g_ptr_array_index(shared->channels, 0));
}

static gpointer run(gpointer data)
{
    Shared *shared = data;
    gesso_yield_to_window();
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    GessoContext *context = gesso_context_new(problems);
    GessoRenderer *renderer = context ? gesso_renderer_new(problems) : NULL;

    g_mutex_lock(&shared->lock);
    if (renderer) {
        shared->name = g_strdup(gesso_context_get_renderer_name(context));
        shared->software = gesso_context_is_software(context);
    } else {
        shared->failure = g_strdup(gesso_diagnostics_get_first_error(problems)->message);
    }
    shared->started = true;
    g_cond_broadcast(&shared->changed);
    g_mutex_unlock(&shared->lock);

    if (renderer)
        gesso_renderer_warm_up(renderer);

    g_mutex_lock(&shared->lock);
    serve_until_quit(shared, renderer);
    g_mutex_unlock(&shared->lock);

    gesso_renderer_free(renderer);
    gesso_context_free(context);

    g_mutex_lock(&shared->lock);
    shared->ended = true;
    g_cond_broadcast(&shared->changed);
    g_mutex_unlock(&shared->lock);
    g_atomic_rc_box_release_full(shared, clear_shared);
    return NULL;
}

static void gesso_render_thread_finalize(GObject *object)
{
    GessoRenderThread *self = GESSO_RENDER_THREAD(object);
    Shared *shared = self->shared;
    const gint64 deadline = g_get_monotonic_time() + EXIT_PATIENCE;
    g_mutex_lock(&shared->lock);
    shared->quitting = true;
    g_cond_broadcast(&shared->changed);
    while (!shared->ended && g_cond_wait_until(&shared->changed, &shared->lock, deadline))
        continue;
    const bool ended = shared->ended;
    g_mutex_unlock(&shared->lock);

    if (ended)
        g_thread_join(self->thread);
    else
        g_thread_unref(self->thread);
    g_atomic_rc_box_release_full(shared, clear_shared);
    G_OBJECT_CLASS(gesso_render_thread_parent_class)->finalize(object);
}

static void gesso_render_thread_class_init(GessoRenderThreadClass *class)
{
    G_OBJECT_CLASS(class)->finalize = gesso_render_thread_finalize;
    g_signal_new("quality-changed", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void gesso_render_thread_init(GessoRenderThread *self)
{
    self->shared = g_atomic_rc_box_new0(Shared);
    g_mutex_init(&self->shared->lock);
    g_cond_init(&self->shared->changed);
    self->shared->main_context = g_main_context_ref_thread_default();
    self->shared->channels = g_ptr_array_new();
    self->thread = g_thread_new("render", run, g_atomic_rc_box_acquire(self->shared));
}

GessoRenderThread *gesso_render_thread_new(void)
{
    return g_object_new(GESSO_TYPE_RENDER_THREAD, NULL);
}

void gesso_render_thread_set_quality(GessoRenderThread *thread, const char *name)
{
    thread->quality = GESSO_QUALITY_HIGH;
    thread->has_quality = gesso_quality_parse(name, &thread->quality);
    g_signal_emit_by_name(thread, "quality-changed");
}

bool gesso_render_thread_get_quality(GessoRenderThread *thread, GessoQuality *quality)
{
    *quality = thread->quality;
    return thread->has_quality;
}

static const Shared *wait_for_start(GessoRenderThread *thread)
{
    Shared *shared = thread->shared;
    g_mutex_lock(&shared->lock);
    while (!shared->started)
        g_cond_wait(&shared->changed, &shared->lock);
    g_mutex_unlock(&shared->lock);
    return shared;
}

bool gesso_render_thread_is_software(GessoRenderThread *thread)
{
    return wait_for_start(thread)->software;
}

const char *gesso_render_thread_get_name(GessoRenderThread *thread)
{
    return wait_for_start(thread)->name;
}

const char *gesso_render_thread_get_failure(GessoRenderThread *thread)
{
    return wait_for_start(thread)->failure;
}

GessoChannel *gesso_channel_open(GessoRenderThread *thread, GessoFrameFunc deliver, gpointer data)
{
    Shared *shared = thread->shared;
    GessoChannel *channel = g_atomic_rc_box_new0(GessoChannel);
    channel->shared = g_atomic_rc_box_acquire(shared);
    channel->deliver = deliver;
    channel->data = data;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&shared->lock);
    g_ptr_array_add(shared->channels, g_atomic_rc_box_acquire(channel));
    return channel;
}

void gesso_channel_close(GessoChannel *channel)
{
    g_mutex_lock(&channel->shared->lock);
    channel->closed = true;
    g_cond_broadcast(&channel->shared->changed);
    g_mutex_unlock(&channel->shared->lock);
    unref_channel(channel);
}

void gesso_channel_send(GessoChannel *channel, const GessoOrder *order)
{
    GessoOrder *copy = g_memdup2(order, sizeof *order);
    copy->time = g_get_monotonic_time();
    if (copy->scene)
        gesso_scene_ref(copy->scene);

    g_mutex_lock(&channel->shared->lock);
    GessoOrder *replaced = channel->order;
    channel->order = copy;
    g_cond_broadcast(&channel->shared->changed);
    g_mutex_unlock(&channel->shared->lock);
    g_clear_pointer(&replaced, gesso_order_free);
}
