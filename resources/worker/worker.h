/* A long-lived `gesso-cli worker` child, for work that may crash or hang. Main thread only.
 *
 * Each message, either way, is its size as 32 bits and then its bytes. A request begins with the name of a job.
 * A reply begins with diagnostics. */
#pragma once

#include "resources/core/diagnostics.h"

#include <gio/gio.h>

#define GESSO_TYPE_WORKER (gesso_worker_get_type())
G_DECLARE_FINAL_TYPE(GessoWorker, gesso_worker, GESSO, WORKER, GObject)

GessoWorker *gesso_worker_new(bool draws); /* One that `draws` makes its GL context as soon as it starts. */
GessoWorker *gesso_worker_new_for_command(const char *const *arguments);

/* Starts the child ahead of the first call. A child that dies is started again. */
void gesso_worker_start(GessoWorker *worker);

/* Work that is guarded against crashes and hangs, in the editor and on the command line alike. */
typedef struct {
    const char *doing; /* "compiling this effect" */
    const char *hint;  /* The likely cause of a crash or a hang. */
    int seconds;       /* The time limit. */
} GessoActivity;

extern const GessoActivity gesso_activity_compile;
extern const GessoActivity gesso_activity_draw;
extern const GessoActivity gesso_activity_load_image;
extern const GessoActivity gesso_activity_load_model;

void gesso_activity_report_failure(const GessoActivity *activity, const char *file, bool timed_out,
                                   GessoDiagnostics *problems);

GByteArray *gesso_request_new(const char *job);

/* Takes `request`; `activity` is static. Calls run one at a time, in order. A cancelled call never runs or, if it is
 * running and does not end soon, is stopped. */
void gesso_worker_call_async(GessoWorker *worker, GByteArray *request, const GessoActivity *activity, const char *file,
                             GCancellable *cancellable, GAsyncReadyCallback callback, gpointer data);

/* False if the call was cancelled; the callback's `data` may be gone then. Otherwise `problems` gains the job's
 * diagnostics, or why it died, and `reply` reads the rest for as long as `result` lives. */
bool gesso_worker_call_finish(GAsyncResult *result, GessoReader *reply, GessoDiagnostics *problems);
