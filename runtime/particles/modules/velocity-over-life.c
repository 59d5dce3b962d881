#include "runtime/particles/module.h"

enum { SCALE, VALUE };

static const GessoProperty properties[] = {
    [SCALE] = {"scale", .initial = "1", .forms = GESSO_ALL_FORMS, .over_life = true, .limits = {-1000, 1000},
               .slider = {0, 2}, .label = "Scale",
               .tip = "Multiplies the speed. Nothing is lost: back at 1, they go as fast as they would have"},
    [VALUE] = {"value", .count = 3, .initial = "0 0 0", .forms = GESSO_ALL_FORMS, .over_life = true,
               .slider = {-10, 10}, .unit = "m/s", .label = "Added velocity",
               .tip = "Carries them along, whatever their own velocity and drag"},
};

static void steer(GessoSpan *span)
{
    const GessoValues scale = gesso_span_sample(span, SCALE);
    const GessoValues value = gesso_span_sample(span, VALUE);
    for (int i = 0; i < span->groups; i++) {
        const GessoWide3 end =
            gesso_wide3_mix(gesso_get3(span->before, i), gesso_get3(span->position, i), gesso_get(scale, i));
        gesso_put3(span->position, i, gesso_wide3_add_scaled(end, gesso_get3(value, i), gesso_get(span->seconds, i)));
    }
}

/* So that streaks and events follow the way that a particle is seen to go. */
static void displace(GessoSpan *span)
{
    const GessoValues scale = gesso_span_sample(span, SCALE);
    const GessoValues value = gesso_span_sample(span, VALUE);
    const GessoValues velocity = gesso_total_open(span, &span->velocity);
    for (int i = 0; i < span->groups; i++)
        gesso_put3(velocity, i,
                   gesso_wide3_add_scaled(gesso_get3(value, i), gesso_get3(velocity, i), gesso_get(scale, i)));
}

GESSO_MODULE(velocity_over_life) = {
    .info = {GESSO_MODULE_SCHEMA("velocity-over-life", "Velocity over Life",
                                 "Speeds, slows or carries particles as they age", properties),
             GESSO_FAMILY_VELOCITY, "speed curve ease slow motion drift"},
    .steer = steer,
    .displace = displace,
};
