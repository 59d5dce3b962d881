#include "runtime/particles/module.h"

enum { SCALE };

static const GessoProperty properties[] = {
    [SCALE] = {"scale", .initial = "0: 0; 1: 1", .forms = GESSO_ALL_FORMS, .over_life = true, .slider = {0, 4},
               .label = "Scale", .tip = "Multiplies the forces above this module, but not drag, an orbit or a flow"},
};

static void push(GessoSpan *span)
{
    const GessoValues scale = gesso_span_sample(span, SCALE);
    const GessoValues acceleration = gesso_total_open(span, &span->acceleration);
    for (int i = 0; i < span->groups; i++)
        gesso_put3(acceleration, i, gesso_wide3_scale(gesso_get3(acceleration, i), gesso_get(scale, i)));
}

GESSO_MODULE(force_over_life) = {
    .info = {GESSO_MODULE_SCHEMA("force-over-life", "Forces over Life",
                                 "Fades noise, a vortex or an attractor in or out as a particle ages", properties),
             GESSO_FAMILY_FORCE, "ramp fade age multiply"},
    .push = push,
};
