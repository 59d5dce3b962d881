/* Numbers by which caches know shared, unchanging values. */
#pragma once

#include <stdint.h>

uint64_t gesso_next_serial(void); /* Never 0, and never the same twice in one process. Any thread. */
