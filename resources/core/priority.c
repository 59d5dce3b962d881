#include "resources/core/priority.h"

#ifdef __linux__
#include <sys/resource.h>

enum { NICENESS = 5 };

/* On Linux each thread has a priority of its own; elsewhere this would slow the window too. */
void gesso_yield_to_window(void)
{
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + NICENESS);
}
#else
void gesso_yield_to_window(void)
{
}
#endif
