#include "runtime/particles/modules/fields.h"

enum { STRENGTH, PULL, CENTRE, AXIS, RADIUS };

static const GessoProperty properties[] = {
    [STRENGTH] = {"strength", .initial = "3", .forms = GESSO_ALL_FORMS, .slider = {-30, 30}, .unit = "m/s²",
                  .label = "Strength",
                  .tip = "Drives particles anticlockwise about the axis. Add Drag for a steady whirl"},
    [PULL] = {"pull", .initial = "4", .forms = GESSO_ALL_FORMS, .slider = {-30, 30}, .unit = "m/s²", .label = "Pull",
              .tip = "Draws them towards the axis, so that they are not flung out"},
    [CENTRE] = GESSO_CENTRE_PROPERTY("A point on the axis"),
    [AXIS] = GESSO_AXIS_PROPERTY("What they whirl about"),
    [RADIUS] = GESSO_REACH_PROPERTY,
};

static void push(GessoSpan *span)
{
    const GessoValues strength = gesso_span_sample(span, STRENGTH);
    const GessoValues pull = gesso_span_sample(span, PULL);
    const GessoValues centre = gesso_span_sample_point(span, CENTRE);
    const GessoValues axes = gesso_span_sample_axis(span, AXIS);
    const GessoValues radius = gesso_span_sample(span, RADIUS);
    const GessoValues force = gesso_values_new(span, 3);

    for (int i = 0; i < span->groups; i++) {
        const GessoWide3 axis = gesso_get3(axes, i);
        const GessoWide3 offset = gesso_wide3_subtract(gesso_span_look_ahead(span, i), gesso_get3(centre, i));
        const GessoWide3 round = gesso_wide3_cross(axis, offset);
        const GessoWide3 inward = gesso_wide3_cross(axis, round);
        const GessoWide distance = gesso_wide3_length(round);
        const GessoWide seconds = gesso_get(span->seconds, i);
        const GessoWide spin = gesso_field_weigh(gesso_get(strength, i), distance, gesso_get(radius, i), seconds);
        const GessoWide suck = gesso_field_weigh(gesso_get(pull, i), distance, gesso_get(radius, i), seconds);
        gesso_put3(force, i, gesso_wide3_add_scaled(gesso_wide3_scale(round, spin), inward, suck));
    }
    gesso_total_add(span, &span->acceleration, force);
}

GESSO_MODULE(vortex) = {
    .info = {GESSO_MODULE_SCHEMA("vortex", "Vortex", "Whirls particles about an axis", properties),
             GESSO_FAMILY_FORCE,
             "tornado whirlpool swirl twist tangential",
             {GESSO_GUIDE_RING, .centre = "centre", .axis = "axis", .radius = "radius"}},
    .push = push,
};
