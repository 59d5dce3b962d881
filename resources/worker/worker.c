#include "resources/worker/worker.h"

#include "resources/core/paths.h"

#include <string.h>

/* Starting a child again costs about a tenth of this, and loses the stages that it remembers. */
enum { CANCELLED_CALL_GRACE_MS = 1000 };

const GessoActivity gesso_activity_compile = {"compiling this effect",
                                              "look at the last edit, and at any long [unroll] loop", 30};
const GessoActivity gesso_activity_draw = {"drawing this effect", "a loop in it may never end", 30};
const GessoActivity gesso_activity_load_image = {"reading this image", "it may be cut off or damaged", 60};
const GessoActivity gesso_activity_load_model = {"reading this model", "it may be cut off or damaged", 60};

typedef struct {
    GByteArray *request;
    const GessoActivity *activity;
    char *file;
    uint32_t reply_size;
    GBytes *reply;
} Call;

struct _GessoWorker {
    GObject parent;
    char **arguments;
    GSubprocess *child;
    GQueue waiting; /* GTask, each of which refs the worker. */
    GTask *running;
    guint limit_timer, grace_timer;
    gulong cancel_handler;
    bool stopped, timed_out;
};

G_DEFINE_FINAL_TYPE(GessoWorker, gesso_worker, G_TYPE_OBJECT)

static void run_next(GessoWorker *worker);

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
    g_byte_array_unref(call->request);
    g_clear_pointer(&call->reply, g_bytes_unref);
    g_free(call->file);
    g_free(call);
}

static void drop_child(GessoWorker *worker)
{
    if (worker->child)
        g_subprocess_force_exit(worker->child);
    g_clear_object(&worker->child);
    worker->stopped = false;
    worker->timed_out = false;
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

void gesso_worker_start(GessoWorker *worker)
{
    if (!worker->running)
        start_child(worker, NULL);
}

static void set_failure_reply(Call *call, const GessoDiagnostics *problems)
{
    GByteArray *reply = g_byte_array_new();
    gesso_diagnostics_write(problems, reply);
    g_clear_pointer(&call->reply, g_bytes_unref);
    call->reply = g_byte_array_free_to_bytes(reply);
}

static void finish_running(GessoWorker *worker, bool answered)
{
    g_autoptr(GTask) task = g_steal_pointer(&worker->running);
    Call *call = g_task_get_task_data(task);
    g_clear_handle_id(&worker->limit_timer, g_source_remove);
    g_clear_handle_id(&worker->grace_timer, g_source_remove);
    g_clear_signal_handler(&worker->cancel_handler, g_task_get_cancellable(task));
    if (!answered) {
        g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
        gesso_activity_report_failure(call->activity, call->file, worker->timed_out, problems);
        set_failure_reply(call, problems);
    }
    if (!answered || worker->stopped)
        drop_child(worker);
    run_next(worker);
    g_task_return_boolean(task, TRUE);
}

static bool read_in_full(GObject *stream, GAsyncResult *result, size_t wanted)
{
    size_t size = 0;
    return g_input_stream_read_all_finish(G_INPUT_STREAM(stream), result, &size, NULL) && size == wanted;
}

static void on_reply_read(GObject *stream, GAsyncResult *result, gpointer data)
{
    GessoWorker *worker = data;
    const Call *call = g_task_get_task_data(worker->running);
    finish_running(worker, read_in_full(stream, result, call->reply_size));
}

static void on_size_read(GObject *stream, GAsyncResult *result, gpointer data)
{
    GessoWorker *worker = data;
    Call *call = g_task_get_task_data(worker->running);
    void *reply = read_in_full(stream, result, sizeof call->reply_size) ? g_try_malloc(call->reply_size) : NULL;
    if (!reply) {
        finish_running(worker, false);
        return;
    }
    call->reply = g_bytes_new_take(reply, call->reply_size);
    g_input_stream_read_all_async(G_INPUT_STREAM(stream), reply, call->reply_size, G_PRIORITY_DEFAULT, NULL,
                                  on_reply_read, worker);
}

static void on_request_written(GObject *stream, GAsyncResult *result, gpointer data)
{
    GessoWorker *worker = data;
    Call *call = g_task_get_task_data(worker->running);
    if (g_output_stream_write_all_finish(G_OUTPUT_STREAM(stream), result, NULL, NULL))
        g_input_stream_read_all_async(g_subprocess_get_stdout_pipe(worker->child), &call->reply_size,
                                      sizeof call->reply_size, G_PRIORITY_DEFAULT, NULL, on_size_read, worker);
    else
        finish_running(worker, false);
}

/* The read or write in progress then fails, which ends the call. */
static void stop_child(GessoWorker *worker)
{
    worker->stopped = true;
    g_subprocess_force_exit(worker->child);
}

static void on_time_limit(gpointer data)
{
    GessoWorker *worker = data;
    worker->limit_timer = 0;
    worker->timed_out = true;
    stop_child(worker);
}

static void on_grace_over(gpointer data)
{
    GessoWorker *worker = data;
    worker->grace_timer = 0;
    stop_child(worker);
}

static void on_cancelled(GessoWorker *worker)
{
    worker->grace_timer = g_timeout_add_once(CANCELLED_CALL_GRACE_MS, on_grace_over, worker);
}

static bool send_request(GessoWorker *worker, GTask *task)
{
    Call *call = g_task_get_task_data(task);
    g_autoptr(GError) error = NULL;
    if (!start_child(worker, &error)) {
        g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
        gesso_diagnostics_error(problems, GESSO_IN_FILE(call->file), "cannot start the worker: %s", error->message);
        set_failure_reply(call, problems);
        return false;
    }
    worker->running = g_object_ref(task);
    worker->limit_timer = g_timeout_add_once((guint)call->activity->seconds * 1000, on_time_limit, worker);
    GCancellable *cancellable = g_task_get_cancellable(task);
    if (cancellable)
        worker->cancel_handler = g_signal_connect_swapped(cancellable, "cancelled", G_CALLBACK(on_cancelled), worker);
    g_output_stream_write_all_async(g_subprocess_get_stdin_pipe(worker->child), call->request->data, call->request->len,
                                    G_PRIORITY_DEFAULT, NULL, on_request_written, worker);
    return true;
}

static void run_next(GessoWorker *worker)
{
    while (!worker->running && !g_queue_is_empty(&worker->waiting)) {
        g_autoptr(GTask) task = g_queue_pop_head(&worker->waiting);
        if (g_cancellable_is_cancelled(g_task_get_cancellable(task)) || !send_request(worker, task))
            g_task_return_boolean(task, TRUE);
    }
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
    Call *call = g_new(Call, 1);
    *call = (Call){.request = request, .activity = activity, .file = g_strdup(file)};
    GTask *task = g_task_new(worker, cancellable, callback, data);
    g_task_set_task_data(task, call, free_call);
    g_queue_push_tail(&worker->waiting, task);
    run_next(worker);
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

static void gesso_worker_init(GessoWorker *worker)
{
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
