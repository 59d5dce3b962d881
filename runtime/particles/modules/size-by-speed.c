#include "runtime/particles/module.h"

enum { FAST_SCALE, SLOW_SCALE, FAST, SLOW };

static const GessoProperty properties[] = {
    [FAST_SCALE] = {"fast-scale", .initial = "2", .forms = GESSO_ALL_FORMS, .limits = {0, INFINITY}, .slider = {0, 4},
                    .label = "Scale when fast", .tip = "Multiplies the size at the fast speed and above"},
    [SLOW_SCALE] = {"slow-scale", .initial = "0.5", .forms = GESSO_ALL_FORMS, .limits = {0, INFINITY}, .slider = {0, 4},
                    .label = "Scale when slow", .tip = "Multiplies the size at the slow speed and below"},
    [FAST] = {"fast", .initial = "5", .forms = GESSO_ALL_FORMS, .limits = {0, INFINITY}, .slider = {0, 20},
              .unit = "m/s", .label = "Fast", .tip = "The speed that counts as fast"},
    [SLOW] = {"slow", .initial = "0", .forms = GESSO_ALL_FORMS, .limits = {0, INFINITY}, .slider = {0, 20},
              .unit = "m/s", .label = "Slow", .tip = "The speed that counts as slow"},
};

static void look(GessoSpan *span)
{
    const GessoValues slow = gesso_span_sample(span, SLOW);
    const GessoValues fast = gesso_span_sample(span, FAST);
    const GessoValues slow_scale = gesso_span_sample(span, SLOW_SCALE);
    const GessoValues fast_scale = gesso_span_sample(span, FAST_SCALE);
    const GessoValues scale = gesso_values_new(span, 1);

    for (int i = 0; i < span->groups; i++) {
        const GessoWide above = gesso_wide3_length(gesso_get3(span->velocity, i)) - gesso_get(slow, i);
        const GessoWide share = gesso_wide_clamp(above / (gesso_get(fast, i) - gesso_get(slow, i)), 0, 1);
        gesso_put(scale, i, gesso_wide_mix(gesso_get(slow_scale, i), gesso_get(fast_scale, i), share));
    }
    gesso_total_multiply(span, &span->scale, scale);
}

GESSO_MODULE(size_by_speed) = {
    .info = {GESSO_MODULE_SCHEMA("size-by-speed", "Size by Speed", "Grows or shrinks particles with their speed",
                                 properties),
             GESSO_FAMILY_SIZE, "scale velocity"},
    .look = look,
};
