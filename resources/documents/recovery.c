#include "resources/documents/recovery.h"

#include "resources/core/files.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

#define DRAFT_SUFFIX ".draft"
#define MOST_DRAFT_BYTES ((size_t)1 << 30)

struct GessoRecovery {
    char *state_folder;
    char *folder; /* Made when the first draft is written. */
    GessoRecoveryReport report;
    gpointer report_data;
    GThreadPool *writer;

    GMutex mutex; /* Guards all below, and the names of the drafts on disk. */
    GCond finished;
    int lock;            /* The open folder, or -1. */
    GHashTable *waiting; /* From an id to its newest unwritten draft. */
    guint writing;       /* The id whose draft is being written and is still wanted, or 0. */
    guint jobs;
    GHashTable *failures; /* From an id to why its last write failed. */
    guint report_source;
};

/* The open folder, or -1. Children must not inherit it, or a worker would keep a dead editor's lock. */
static int lock_folder(const char *folder)
{
    const int lock = g_open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC, 0);
    /* Where there are no locks, recovering from a live editor is better than never recovering. */
    if (lock < 0 || flock(lock, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
        return lock;
    g_close(lock, NULL);
    return -1;
}

static void unlock_folder(GessoRecovery *recovery)
{
    if (recovery->lock >= 0)
        g_close(recovery->lock, NULL);
    recovery->lock = -1;
}

/* It is locked under a hidden name first, so that no other editor can take it for a dead one's. Sets errno. */
static bool make_folder(GessoRecovery *recovery)
{
    if (recovery->lock >= 0 && g_file_test(recovery->folder, G_FILE_TEST_IS_DIR))
        return true;
    unlock_folder(recovery);
    g_autofree char *parent = g_path_get_dirname(recovery->folder);
    g_autofree char *hidden = g_build_filename(parent, ".new-XXXXXX", NULL);
    if (g_mkdir_with_parents(parent, 0700) != 0 || !g_mkdtemp(hidden))
        return false;
    recovery->lock = lock_folder(hidden);
    return recovery->lock >= 0 && g_rename(hidden, recovery->folder) == 0;
}

static char *make_draft_path(const GessoRecovery *recovery, guint id)
{
    return g_strdup_printf("%s/%06u" DRAFT_SUFFIX, recovery->folder, id);
}

static gboolean on_report(gpointer data)
{
    GessoRecovery *recovery = data;
    g_mutex_lock(&recovery->mutex);
    recovery->report_source = 0;
    GHashTableIter failures;
    gpointer first = NULL;
    g_hash_table_iter_init(&failures, recovery->failures);
    g_autofree char *failure = g_hash_table_iter_next(&failures, NULL, &first) ? g_strdup(first) : NULL;
    g_mutex_unlock(&recovery->mutex);
    recovery->report(failure, recovery->report_data);
    return G_SOURCE_REMOVE;
}

/* Takes `reason`, which is NULL for a success. Call with the mutex held. */
static void note_outcome(GessoRecovery *recovery, guint id, char *reason)
{
    if (reason)
        g_hash_table_insert(recovery->failures, GUINT_TO_POINTER(id), reason);
    else if (!g_hash_table_remove(recovery->failures, GUINT_TO_POINTER(id)))
        return;
    if (recovery->report_source == 0)
        recovery->report_source = g_idle_add(on_report, recovery);
}

/* Returns why not, or NULL. The mutex is held on entry and return, but not during the slow part. */
static char *write_draft(GessoRecovery *recovery, guint id, const GessoDraft *draft)
{
    if (!make_folder(recovery))
        return g_strdup(g_strerror(errno));
    g_autofree char *path = make_draft_path(recovery, id);
    g_autofree char *unfinished = g_strconcat(path, ".part", NULL);
    g_autoptr(GError) error = NULL;
    g_mutex_unlock(&recovery->mutex);
    g_autoptr(GBytes) bytes = gesso_draft_format(draft);
    const bool written =
        g_file_set_contents_full(unfinished, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes),
                                 G_FILE_SET_CONTENTS_DURABLE, 0600, &error);
    g_mutex_lock(&recovery->mutex);
    char *reason = written ? NULL : g_strdup(error->message);
    if (written && recovery->writing == id && g_rename(unfinished, path) != 0)
        reason = g_strdup(g_strerror(errno));
    g_unlink(unfinished);
    return reason;
}

static void run_job(gpointer key, gpointer data)
{
    GessoRecovery *recovery = data;
    g_mutex_lock(&recovery->mutex);
    g_autoptr(GessoDraft) draft = NULL;
    if (g_hash_table_steal_extended(recovery->waiting, key, NULL, (gpointer *)&draft)) {
        recovery->writing = GPOINTER_TO_UINT(key);
        g_autofree char *reason = write_draft(recovery, recovery->writing, draft);
        if (recovery->writing != 0)
            note_outcome(recovery, recovery->writing, g_steal_pointer(&reason));
        recovery->writing = 0;
    }
    recovery->jobs--;
    g_cond_broadcast(&recovery->finished);
    g_mutex_unlock(&recovery->mutex);
}

GessoRecovery *gesso_recovery_new(const char *state_folder, GessoRecoveryReport report, gpointer data)
{
    g_autofree char *name = g_uuid_string_random();
    GessoRecovery *recovery = g_new(GessoRecovery, 1);
    *recovery = (GessoRecovery){
        .state_folder = g_strdup(state_folder),
        .folder = g_build_filename(state_folder, "recovery", name, NULL),
        .report = report,
        .report_data = data,
        .writer = g_thread_pool_new(run_job, recovery, 1, FALSE, NULL),
        .lock = -1,
        .waiting = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)gesso_draft_free),
        .failures = g_hash_table_new_full(NULL, NULL, NULL, g_free),
    };
    g_mutex_init(&recovery->mutex);
    g_cond_init(&recovery->finished);
    return recovery;
}

void gesso_recovery_free(GessoRecovery *recovery)
{
    g_thread_pool_free(recovery->writer, FALSE, TRUE);
    g_clear_handle_id(&recovery->report_source, g_source_remove);
    g_rmdir(recovery->folder); /* Fails, as it should, while it holds a draft. */
    unlock_folder(recovery);
    g_hash_table_unref(recovery->failures);
    g_hash_table_unref(recovery->waiting);
    g_cond_clear(&recovery->finished);
    g_mutex_clear(&recovery->mutex);
    g_free(recovery->folder);
    g_free(recovery->state_folder);
    g_free(recovery);
}

void gesso_recovery_write(GessoRecovery *recovery, guint id, GessoDraft *draft)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&recovery->mutex);
    g_hash_table_insert(recovery->waiting, GUINT_TO_POINTER(id), draft);
    recovery->jobs++;
    g_thread_pool_push(recovery->writer, GUINT_TO_POINTER(id), NULL);
}

void gesso_recovery_remove(GessoRecovery *recovery, guint id)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&recovery->mutex);
    g_hash_table_remove(recovery->waiting, GUINT_TO_POINTER(id));
    if (recovery->writing == id)
        recovery->writing = 0;
    note_outcome(recovery, id, NULL);
    g_autofree char *path = make_draft_path(recovery, id);
    g_unlink(path);
}

void gesso_recovery_wait(GessoRecovery *recovery)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&recovery->mutex);
    while (recovery->jobs > 0)
        g_cond_wait(&recovery->finished, &recovery->mutex);
}

static int compare_paths(gconstpointer first, gconstpointer second)
{
    return g_strcmp0(*(const char *const *)first, *(const char *const *)second);
}

/* The paths of all that is not hidden, by name. */
static GPtrArray *list_folder(const char *folder)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    const char *name = NULL;
    while (entries && (name = g_dir_read_name(entries)))
        if (*name != '.')
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    g_ptr_array_sort(paths, compare_paths);
    return paths;
}

static void set_aside(const GessoRecovery *recovery, const char *path, GessoDiagnostics *problems)
{
    g_autofree char *folder = g_build_filename(recovery->state_folder, "damaged-drafts", NULL);
    g_autofree char *name = g_uuid_string_random();
    g_autofree char *kept = g_strdup_printf("%s/%s" DRAFT_SUFFIX, folder, name);
    const bool moved = g_mkdir_with_parents(folder, 0700) == 0 && g_rename(path, kept) == 0;
    gesso_diagnostics_warning(problems, GESSO_IN_FILE(moved ? kept : path),
                              "this draft of unsaved work is damaged; what is left of it can be read in a text editor");
}

/* By renaming, so that at no moment is there no draft. */
static void take_over(GessoRecovery *recovery, const char *path, guint id)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&recovery->mutex);
    g_autofree char *own = make_draft_path(recovery, id);
    if (make_folder(recovery))
        g_rename(path, own);
}

static void adopt_draft(GessoRecovery *recovery, const char *path, GessoRecoveryRestore restore, gpointer data,
                        GessoDiagnostics *problems)
{
    g_autoptr(GBytes) bytes = gesso_file_read(path, MOST_DRAFT_BYTES, (GessoPlace){0}, problems);
    if (!bytes)
        return;
    int version = 0;
    g_autoptr(GessoDraft) draft = gesso_draft_parse(bytes, &version);
    guint id = 0;
    if (version > GESSO_DRAFT_VERSION)
        gesso_diagnostics_warning(problems, GESSO_IN_FILE(path),
                                  "this draft of unsaved work is of version %d; it is left for a newer Gesso", version);
    else if (!draft || !restore(draft, &id, data))
        set_aside(recovery, path, problems);
    else if (id != 0)
        take_over(recovery, path, id);
    else
        g_unlink(path);
}

void gesso_recovery_adopt(GessoRecovery *recovery, GessoRecoveryRestore restore, gpointer data,
                          GessoDiagnostics *problems)
{
    gesso_recovery_wait(recovery);
    g_autofree char *parent = g_path_get_dirname(recovery->folder);
    g_autoptr(GPtrArray) folders = list_folder(parent);
    for (guint i = 0; i < folders->len; i++) {
        const char *folder = folders->pdata[i];
        const int lock = g_str_equal(folder, recovery->folder) ? -1 : lock_folder(folder);
        if (lock < 0)
            continue;
        g_autoptr(GPtrArray) files = list_folder(folder);
        for (guint j = 0; j < files->len; j++) {
            if (g_str_has_suffix(files->pdata[j], DRAFT_SUFFIX))
                adopt_draft(recovery, files->pdata[j], restore, data, problems);
            else if (g_str_has_suffix(files->pdata[j], ".part"))
                g_unlink(files->pdata[j]);
        }
        g_rmdir(folder);
        g_close(lock, NULL);
    }
}
