#include "runtime/render/quality.h"

const char *const gesso_quality_names[GESSO_QUALITY_COUNT + 1] = {"high", "medium", "low", NULL};

bool gesso_quality_parse(const char *name, GessoQuality *quality)
{
    for (GessoQuality each = 0; each < GESSO_QUALITY_COUNT; each++) {
        if (g_ascii_strcasecmp(name, gesso_quality_names[each]) == 0) {
            *quality = each;
            return true;
        }
    }
    return false;
}
