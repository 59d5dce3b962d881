#include "editor/cli/guard.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* Memory that the child writes and its guard reads. Static activities have one address in both. */
typedef struct {
    _Atomic gint64 deadline; /* 0: none. */
    const GessoActivity *activity;
    char file[PATH_MAX];
} Progress;

static const GessoActivity other_work = {"this command", "please report it, with the files that it was given", 0};
static Progress *own_progress;

bool gesso_read_exactly(int descriptor, void *data, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t count = read(descriptor, (char *)data + done, size - done);
        if (count == 0 || (count < 0 && errno != EINTR))
            return false;
        done += (size_t)MAX(count, 0);
    }
    return true;
}

bool gesso_write_exactly(int descriptor, const void *data, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t count = write(descriptor, (const char *)data + done, size - done);
        if (count < 0 && errno != EINTR)
            return false;
        done += (size_t)MAX(count, 0);
    }
    return true;
}

void gesso_guard_begin(const GessoActivity *activity, const char *file)
{
    if (!own_progress)
        return;
    own_progress->activity = activity;
    g_strlcpy(own_progress->file, file, sizeof own_progress->file);
    own_progress->deadline = g_get_monotonic_time() + (gint64)activity->seconds * G_USEC_PER_SEC;
}

void gesso_guard_end(void)
{
    if (!own_progress)
        return;
    own_progress->deadline = 0;
    own_progress->activity = &other_work;
}

void gesso_guard_follow_parent(void)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    /* A crash on half-typed input is expected, and a core file of it would only litter the user's folder. */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
}

G_NORETURN static void run_child(GessoGuardedWork work, gpointer data, int descriptor)
{
    gesso_guard_follow_parent();
    dup2(STDERR_FILENO, STDOUT_FILENO); /* What a library prints must not mix with a command's result. */
    g_autoptr(GString) output = g_string_new(NULL);
    g_autoptr(GessoDiagnostics) problems = gesso_diagnostics_new();
    work(data, output, problems);
    g_autoptr(GByteArray) reply = g_byte_array_new();
    gesso_diagnostics_write(problems, reply);
    gesso_write_string(reply, output->str);
    _exit(gesso_write_exactly(descriptor, reply->data, reply->len) ? 0 : 1);
}

/* Everything that the child writes; NULL if it passes its deadline first. */
static GBytes *collect_reply(int descriptor, const Progress *progress)
{
    enum { POLL_MS = 200 };
    g_autoptr(GByteArray) reply = g_byte_array_new();
    for (;;) {
        const gint64 deadline = progress->deadline;
        if (deadline != 0 && g_get_monotonic_time() > deadline)
            return NULL;
        if (poll(&(struct pollfd){.fd = descriptor, .events = POLLIN}, 1, POLL_MS) <= 0)
            continue;
        guint8 buffer[1 << 16];
        const ssize_t count = read(descriptor, buffer, sizeof buffer);
        if (count <= 0)
            return g_byte_array_free_to_bytes(g_steal_pointer(&reply));
        g_byte_array_append(reply, buffer, (guint)count);
    }
}

static bool take_reply(GBytes *reply, GString *output, GessoDiagnostics *problems)
{
    GessoReader in = gesso_reader_of(reply);
    gesso_diagnostics_read(problems, &in);
    const char *text = gesso_read_string(&in);
    if (text && output)
        g_string_append(output, text);
    return text;
}

static void watch_child(pid_t child, int descriptor, const Progress *progress, GString *output,
                        GessoDiagnostics *problems)
{
    g_autoptr(GBytes) reply = collect_reply(descriptor, progress);
    kill(child, SIGKILL);
    waitpid(child, NULL, 0);
    if (!reply || !take_reply(reply, output, problems))
        gesso_activity_report_failure(progress->activity, progress->file[0] ? progress->file : NULL, !reply, problems);
}

void gesso_guard_run(GessoGuardedWork work, gpointer data, GString *output, GessoDiagnostics *problems)
{
    Progress *progress = mmap(NULL, sizeof *progress, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    int ends[2];
    if (progress == MAP_FAILED || pipe(ends) != 0) {
        gesso_diagnostics_error(problems, (GessoPlace){0}, "cannot start a process: %s", g_strerror(errno));
        return;
    }
    progress->activity = &other_work;
    const pid_t child = fork();
    if (child == 0) {
        own_progress = progress;
        close(ends[0]);
        run_child(work, data, ends[1]);
    }
    if (child < 0)
        gesso_diagnostics_error(problems, (GessoPlace){0}, "cannot start a process: %s", g_strerror(errno));
    close(ends[1]);
    if (child > 0)
        watch_child(child, ends[0], progress, output, problems);
    close(ends[0]);
    munmap(progress, sizeof *progress);
}
