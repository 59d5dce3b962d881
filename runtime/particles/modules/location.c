#include "runtime/particles/modules/shared-properties.h"

enum { VALUE };

static const GessoProperty properties[] = {
    [VALUE] = GESSO_POINT_PROPERTY("value", "Location", "0 1 0",
                                   "Where particles are born, from the system's origin. A range fills a box"),
};

static void start(GessoSpan *span)
{
    const GessoValues value = gesso_span_sample(span, VALUE);
    for (int i = 0; i < span->groups; i++)
        gesso_add3(span->position, i, gesso_get3(value, i));
}

GESSO_MODULE(location) = {
    .info = {GESSO_MODULE_SCHEMA("location", "Initial Location", "Moves the place where particles are born",
                                 properties),
             GESSO_FAMILY_LOCATION,
             "point position offset start origin",
             {GESSO_GUIDE_POINT, .centre = "value"}},
    .start = start,
};
