/* One loop on all cores. */
#pragma once

#include <stddef.h>

typedef void (*GessoRangeFunc)(size_t first, size_t end, void *data);

/* Calls `work` for ranges of `grain` items, which together cover 0 to `count`, and returns when all are done. One range
 * starts no thread. */
void gesso_run_in_parallel(size_t count, size_t grain, GessoRangeFunc work, void *data);
