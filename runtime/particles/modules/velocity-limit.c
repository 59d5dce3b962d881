#include "runtime/particles/module.h"

enum { SPEED };

static const GessoProperty properties[] = {
    [SPEED] = {"speed", .initial = "1.5", .forms = GESSO_ALL_FORMS, .limits = {0, INFINITY}, .slider = {0, 20},
               .unit = "m/s", .label = "Top speed", .tip = "No particle goes faster than this"},
};

GESSO_INLINE GessoWide3 shorten(GessoWide3 vector, GessoWide longest)
{
    const GessoWide length = gesso_wide3_length(vector);
    return gesso_wide3_scale(vector, gesso_wide_select(length > longest, longest / length, gesso_wide(1)));
}

static void steer(GessoSpan *span)
{
    const GessoValues speeds = gesso_span_sample(span, SPEED);
    for (int i = 0; i < span->groups; i++) {
        const GessoWide speed = gesso_get(speeds, i);
        const GessoWide3 move = gesso_wide3_subtract(gesso_get3(span->position, i), gesso_get3(span->before, i));
        gesso_add3(span->position, i, gesso_wide3_subtract(shorten(move, speed * gesso_get(span->seconds, i)), move));
        gesso_put3(span->velocity, i, shorten(gesso_get3(span->velocity, i), speed));
    }
}

GESSO_MODULE(velocity_limit) = {
    .info = {GESSO_MODULE_SCHEMA("velocity-limit", "Limit Velocity", "Holds particles below a top speed", properties),
             GESSO_FAMILY_VELOCITY, "clamp maximum terminal cap speed"},
    .steer = steer,
};
