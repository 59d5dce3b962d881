#include "runtime/particles/module.h"

enum { VALUE };

static const GessoProperty properties[] = {
    [VALUE] = {"value", .count = 3, .initial = "0: 0 0 0; 1: 0 4 0", .forms = GESSO_ALL_FORMS, .over_life = true,
               .slider = {-20, 20}, .unit = "m/s²", .label = "Acceleration",
               .tip = "Along the world's axes, or the system's if the emitter is in local space"},
};

static void push(GessoSpan *span)
{
    gesso_total_add(span, &span->acceleration, gesso_span_sample(span, VALUE));
}

GESSO_MODULE(acceleration_over_life) = {
    .info = {GESSO_MODULE_SCHEMA("acceleration-over-life", "Acceleration over Life",
                                 "A pull that changes as a particle ages", properties),
             GESSO_FAMILY_FORCE, "buoyancy cooling lift"},
    .push = push,
};
