#include "resources/core/parallel.h"

#include <glib.h>
#include <stdatomic.h>

enum { MOST_HELPERS = 31 };

typedef struct {
    size_t count, grain;
    GessoRangeFunc work;
    void *data;
    atomic_size_t next;
} Loop;

static gpointer take_ranges(gpointer data)
{
    Loop *loop = data;
    for (;;) {
        const size_t first = atomic_fetch_add(&loop->next, loop->grain);
        if (first >= loop->count)
            return NULL;
        loop->work(first, MIN(first + loop->grain, loop->count), loop->data);
    }
}

void gesso_run_in_parallel(size_t count, size_t grain, GessoRangeFunc work, void *data)
{
    Loop loop = {count, MAX(grain, 1), work, data, 0};
    const size_t ranges = (count + loop.grain - 1) / loop.grain;
    const size_t wanted = ranges > 1 ? MIN(MIN(ranges, g_get_num_processors()) - 1, MOST_HELPERS) : 0;
    GThread *helpers[MOST_HELPERS];
    for (size_t i = 0; i < wanted; i++)
        helpers[i] = g_thread_try_new("gesso-loop", take_ranges, &loop, NULL);
    take_ranges(&loop);
    for (size_t i = 0; i < wanted; i++) {
        if (helpers[i])
            g_thread_join(helpers[i]);
    }
}
