#include "runtime/particles/module.h"

enum { VALUE };

static const GessoProperty properties[] = {
    [VALUE] = {"value", .count = 3, .initial = "-0.5 1.5 -0.5 .. 0.5 2.5 0.5", .forms = GESSO_ALL_FORMS,
               .slider = {-10, 10}, .unit = "m/s", .label = "Velocity", .tip = "Along the system's axes"},
};

static void start(GessoSpan *span)
{
    const GessoValues value = gesso_span_sample(span, VALUE);
    for (int i = 0; i < span->groups; i++)
        gesso_add3(span->velocity, i, gesso_get3(value, i));
}

GESSO_MODULE(velocity) = {
    .info = {GESSO_MODULE_SCHEMA("velocity", "Initial Velocity", "How fast particles set off, and which way",
                                 properties),
             GESSO_FAMILY_VELOCITY, "speed direction start launch"},
    .start = start,
};
