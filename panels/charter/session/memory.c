/* An edit of a large level frees many small meshes, whose pages the C library would keep for good. */
#include "panels/charter/session/session-private.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

#define QUIET_SECONDS 5

static guint source; /* One for all tabs, as it outlasts the one that closes. */

static void trim(GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
    g_task_return_boolean(task, TRUE);
}

static gboolean on_quiet(gpointer unused)
{
    source = 0;
    g_autoptr(GTask) task = g_task_new(NULL, NULL, NULL, NULL);
    g_task_run_in_thread(task, trim);
    return G_SOURCE_REMOVE;
}

void gesso_return_free_memory_soon(void)
{
    g_clear_handle_id(&source, g_source_remove);
    source = g_timeout_add_seconds(QUIET_SECONDS, on_quiet, NULL);
}
