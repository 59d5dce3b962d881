#include "resources/worker/worker.h"

#include "resources/core/paths.h"

#include <errno.h>
#include <gio/gfiledescriptorbased.h>
#include <glib-unix.h>
#include <string.h>

/* Starting a child again costs about a tenth of this, and loses the stages that it remembers. */
enum { CANCELLED_CALL_GRACE_MS = 1000, POLL_MS = 100 };

const GessoActivity gesso_activity_compile = {"compiling this effect",
                                              "look at the last edit, and at any long [unroll] loop", 30};
const GessoActivity gesso_activity_draw = {"drawing this effect", "a loop in it may never end", 30};
const GessoActivity gesso_activity_load_image = {"reading this image", "it may be cut off or damaged", 60};
const GessoActivity gesso_activity_load_model = {"reading this model", "it may be cut off or damaged", 60};

typedef struct {
    GByteArray *request; /* NULL: only start the child. */
    const GessoActivity *activity;
    char *file;
    GCancellable *cancellable; /* Its task's. */
    gint64 deadline;
    bool timed_out;
    GBytes *reply;
} Call;

/* One thread talks to the child, so that calls follow each other however busy the main loop is. */
struct _GessoWorker {
    GObject parent;
    char **arguments;
    GThreadPool *calls; /* Of GTask, each of which refs the worker. */
    GSubprocess *child; /* That thread's alone. */
};

G_DEFINE_FINAL_TYPE(GessoWorker, gesso_worker, G_TYPE_OBJECT)

void gesso_activity_report_failure(const GessoActivity *activity, const char *file, bool timed_out,
                                   GessoDiagnostics *problems)
{
    if (timed_out)
        gesso_diagnostics_error(problems, GESSO_IN_FILE(file), "%s took over %d s and was stopped; %s", activity->doing,
                                activity->seconds, activity->hint);
    else
        gesso_diagnostics_error(problems, GESSO_IN_FILE(file), "%s failed badly; %s", activity->doing, activity->hint);
}

static void free_call(gpointer data)
{
    Call *call = data;
    g_clear_pointer(&call->request, g_byte_array_unref);
    g_clear_pointer(&call->reply, g_bytes_unref);
    g_free(call->file);
    g_free(call);
}

static void drop_child(GessoWorker *worker)
{
    if (worker->child)
        g_subprocess_force_exit(worker->child);
    g_clear_object(&worker->child);
}

static bool start_child(GessoWorker *worker, GError **error)
{
    if (worker->child && !g_subprocess_get_identifier(worker->child))
        drop_child(worker);
    if (!worker->child)
        worker->child = g_subprocess_newv((const char *const *)worker->arguments,
                                          G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE, error);
    return worker->child;
}

static bool is_overdue(Call *call)
{
    const gint64 now = g_get_monotonic_time();
    if (g_cancellable_is_cancelled(call->cancellable))
        call->deadline = MIN(call->deadline, now + CANCELLED_CALL_GRACE_MS * G_TIME_SPAN_MILLISECOND);
    call->timed_out = now > call->deadline;
    return call->timed_out;
}

/* Reads or writes, as `direction` says. False if the child dies or the call is overdue. */
static bool transfer(Call *call, gpointer stream, GIOCondition direction, void *data, size_t size)
{
    GPollFD end = {.fd = g_file_descriptor_based_get_fd(stream), .events = direction};
    g_unix_set_fd_nonblocking(end.fd, TRUE, NULL);
    for (size_t done = 0; done < size;) {
        if (is_overdue(call))
            return false;
        if (g_poll(&end, 1, POLL_MS) <= 0)
            continue;
        char *rest = (char *)data + done;
        const ssize_t count = direction == G_IO_IN ? read(end.fd, rest, size - done) : write(end.fd, rest, size - done);
        if (count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN))
            return false;
        done += (size_t)MAX(count, 0);
    }
    return true;
}

static GBytes *exchange(GSubprocess *child, Call *call)
{
    GInputStream *replies = g_subprocess_get_stdout_pipe(child);
    uint32_t size = 0;
    call->deadline = g_get_monotonic_time() + call->activity->seconds * G_TIME_SPAN_SECOND;
    if (!transfer(call, g_subprocess_get_stdin_pipe(child), G_IO_OUT, call->request->data, call->request->len) ||
        !transfer(call, replies, G_IO_IN, &size, sizeof size))
        return NULL;
    g_autofree void *reply = g_try_malloc(size);
    if (!reply || !transfer(call, replies, G_IO_IN, reply, size))
        return NULL;
    return g_bytes_new_take(g_steal_pointer(&reply), size);
}

static GBytes *answer(GessoWorker *worker, Call *call)
{
    g_autoptr(GError) error = NULL;
    GBytes *reply = start_child(worker, &error) ? exchange(worker->child, call) : NULL;
    if (reply)
        return reply;
    drop_child(worker);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    if (error)
        gesso_diagnostics_error(problems, GESSO_IN_FILE(call->file), "cannot start the worker: %s", error->message);
    else
        gesso_activity_report_failure(call->activity, call->file, call->timed_out, problems);
    GByteArray *failure = g_byte_array_new();
    gesso_diagnostics_write(problems, failure);
    return g_byte_array_free_to_bytes(failure);
}

static void run_call(gpointer data, gpointer worker)
{
    g_autoptr(GTask) task = data;
    Call *call = g_task_get_task_data(task);
    if (!call->request)
        start_child(worker, NULL);
    else if (!g_cancellable_is_cancelled(call->cancellable))
        call->reply = answer(worker, call);
    g_task_return_boolean(task, TRUE);
}

static void queue_call(GessoWorker *worker, const Call *call, GAsyncReadyCallback callback, gpointer data)
{
    GTask *task = g_task_new(worker, call->cancellable, callback, data);
    g_task_set_task_data(task, g_memdup2(call, sizeof *call), free_call);
    g_thread_pool_push(worker->calls, task, NULL);
}

void gesso_worker_start(GessoWorker *worker)
{
    queue_call(worker, &(Call){0}, NULL, NULL);
}

GByteArray *gesso_request_new(const char *job)
{
    GByteArray *request = g_byte_array_new();
    gesso_write_u32(request, 0);
    gesso_write_string(request, job);
    return request;
}

void gesso_worker_call_async(GessoWorker *worker, GByteArray *request, const GessoActivity *activity, const char *file,
                             GCancellable *cancellable, GAsyncReadyCallback callback, gpointer data)
{
    const uint32_t size = request->len - (uint32_t)sizeof size;
    memcpy(request->data, &size, sizeof size);
    const Call call = {.request = request, .activity = activity, .file = g_strdup(file), .cancellable = cancellable};
    queue_call(worker, &call, callback, data);
}

bool gesso_worker_call_finish(GAsyncResult *result, GessoReader *reply, GessoDiagnostics *problems)
{
    if (!g_task_propagate_boolean(G_TASK(result), NULL))
        return false;
    const Call *call = g_task_get_task_data(G_TASK(result));
    *reply = gesso_reader_of(call->reply);
    gesso_diagnostics_read(problems, reply);
    return true;
}

static void finalize(GObject *object)
{
    GessoWorker *worker = GESSO_WORKER(object);
    g_thread_pool_free(worker->calls, TRUE, FALSE);
    drop_child(worker);
    g_strfreev(worker->arguments);
    G_OBJECT_CLASS(gesso_worker_parent_class)->finalize(object);
}

static void gesso_worker_class_init(GessoWorkerClass *type)
{
    G_OBJECT_CLASS(type)->finalize = finalize;
    /* A write to a child that has just died must fail, not end this process. */
    signal(SIGPIPE, SIG_IGN);
}

/* The thread is exclusive, and so lasts: a child ends when the thread that started it does. */
static void gesso_worker_init(GessoWorker *worker)
{
    worker->calls = g_thread_pool_new(run_call, worker, 1, TRUE, NULL);
}

GessoWorker *gesso_worker_new_for_command(const char *const *arguments)
{
    GessoWorker *worker = g_object_new(GESSO_TYPE_WORKER, NULL);
    worker->arguments = g_strdupv((char **)arguments);
    return worker;
}

GessoWorker *gesso_worker_new(bool draws)
{
    g_autofree char *program = gesso_path_of_program("gesso-cli");
    return gesso_worker_new_for_command((const char *const[]){program, "worker", draws ? "--draw" : NULL, NULL});
}
