#include "editor/cli/progress.h"

#include <stdio.h>
#include <unistd.h>

static const gint64 interval = 100 * G_TIME_SPAN_MILLISECOND;

GessoProgress gesso_progress_begin(const char *doing, guint64 total)
{
    const bool wanted = total > 1 && isatty(STDERR_FILENO);
    return (GessoProgress){doing, total, wanted ? g_get_monotonic_time() + interval : 0, false};
}

void gesso_progress_show(GessoProgress *progress, guint64 done)
{
    if (progress->next_showing == 0 || g_get_monotonic_time() < progress->next_showing)
        return;
    fprintf(stderr, "\r%s %" G_GUINT64_FORMAT " of %" G_GUINT64_FORMAT, progress->doing, done + 1, progress->total);
    progress->next_showing = g_get_monotonic_time() + interval;
    progress->shown = true;
}

void gesso_progress_end(GessoProgress *progress)
{
    if (progress->shown)
        fputs("\r\033[K", stderr);
}
