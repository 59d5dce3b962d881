#include "runtime/particles/module.h"

enum { SHARE };

static const GessoProperty properties[] = {
    [SHARE] = {"share", .initial = "0.5", .forms = GESSO_ALL_FORMS, .limits = {-100, 100}, .slider = {-1, 1},
               .widget = GESSO_WIDGET_SLIDER, .label = "Share",
               .tip = "At 1 they keep pace with the system. Below 0 they shoot backward, as exhaust does"},
};

static void start(GessoSpan *span)
{
    if (span->is_local) /* They go with the system already. */
        return;
    const GessoValues share = gesso_span_sample(span, SHARE);
    const GessoValues inherited = gesso_values_new(span, 3);
    for (int i = 0; i < span->groups; i++)
        gesso_put3(inherited, i, gesso_wide3_scale(gesso_wide3_from(span->system_velocity), gesso_get(share, i)));
    gesso_total_add(span, &span->inherited, inherited);
}

GESSO_MODULE(velocity_inherit) = {
    .info = {GESSO_MODULE_SCHEMA(
                 "velocity-inherit", "Inherit Velocity",
                 "In world space, particles take on the motion of a moving system. Try it with a motion path",
                 properties),
             GESSO_FAMILY_VELOCITY, "parent momentum carry exhaust"},
    .start = start,
};
