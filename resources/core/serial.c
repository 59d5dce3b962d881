#include "resources/core/serial.h"

#include <stdatomic.h>

uint64_t gesso_next_serial(void)
{
    static atomic_uint_fast64_t last;
    return atomic_fetch_add(&last, 1) + 1;
}
