#include "runtime/include/gesso/base.h"

const char *gesso_get_version(void)
{
    return GESSO_VERSION;
}
