#include "runtime/particles/module.h"

enum { VALUE };

static const GessoProperty properties[] = {
    [VALUE] = {"value", .count = 3, .initial = "0 -9.8 0", .forms = GESSO_ALL_FORMS, .slider = {-20, 20},
               .unit = "m/s²", .label = "Acceleration",
               .tip = "Along the world's axes, or the system's if the emitter is in local space"},
};

static void push(GessoSpan *span)
{
    gesso_total_add(span, &span->acceleration, gesso_span_sample(span, VALUE));
}

GESSO_MODULE(acceleration) = {
    .info = {GESSO_MODULE_SCHEMA("acceleration", "Acceleration", "A steady pull, such as gravity or wind", properties),
             GESSO_FAMILY_FORCE, "gravity wind force buoyancy fall"},
    .is_steady = true,
    .push = push,
};
