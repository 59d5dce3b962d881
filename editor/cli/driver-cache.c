#include "editor/cli/driver-cache.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

enum { LONGEST_WAIT_US = 100000, PAUSE_US = 200 };

/* A thread's status reads "1234 (gesso-c:disk$0) S ...", where S is asleep. */
static bool is_busy_cache_thread(const char *thread)
{
    g_autofree char *path = g_build_filename("/proc/self/task", thread, "stat", NULL);
    g_autofree char *status = NULL;
    return g_file_get_contents(path, &status, NULL, NULL) && strstr(status, "disk$") && !strstr(status, ") S ");
}

static bool is_cache_busy(void)
{
    g_autoptr(GDir) threads = g_dir_open("/proc/self/task", 0, NULL);
    const char *thread = NULL;
    while (threads && (thread = g_dir_read_name(threads)))
        if (is_busy_cache_thread(thread))
            return true;
    return false;
}

void gesso_driver_cache_wait(void)
{
    const gint64 deadline = g_get_monotonic_time() + LONGEST_WAIT_US;
    while (is_cache_busy() && g_get_monotonic_time() < deadline)
        g_usleep(PAUSE_US);
}
