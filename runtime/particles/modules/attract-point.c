#include "runtime/particles/modules/fields.h"

enum { STRENGTH, CENTRE, RADIUS, KILL_RADIUS };

static const GessoProperty properties[] = {
    [STRENGTH] = GESSO_PULL_PROPERTY,
    [CENTRE] = GESSO_CENTRE_PROPERTY("What particles are drawn to"),
    [RADIUS] = GESSO_REACH_PROPERTY,
    [KILL_RADIUS] = GESSO_KILL_RADIUS_PROPERTY,
};

static void push(GessoSpan *span)
{
    const GessoValues strength = gesso_span_sample(span, STRENGTH);
    const GessoValues centre = gesso_span_sample_point(span, CENTRE);
    const GessoValues radius = gesso_span_sample(span, RADIUS);
    const GessoValues force = gesso_values_new(span, 3);

    for (int i = 0; i < span->groups; i++) {
        const GessoWide3 towards = gesso_wide3_subtract(gesso_get3(centre, i), gesso_span_look_ahead(span, i));
        gesso_put3(
            force, i,
            gesso_field_pull(towards, gesso_get(strength, i), gesso_get(radius, i), gesso_get(span->seconds, i)));
    }
    gesso_total_add(span, &span->acceleration, force);
}

static void constrain(GessoSpan *span)
{
    const GessoValues radius = gesso_span_sample(span, KILL_RADIUS);
    if (gesso_values_are_zero(radius))
        return;
    const GessoValues centre = gesso_span_sample_point(span, CENTRE);
    for (int i = 0; i < span->groups; i++) {
        const GessoWide3 from = gesso_wide3_subtract(gesso_get3(span->before, i), gesso_get3(centre, i));
        const GessoWide3 to = gesso_wide3_subtract(gesso_get3(span->position, i), gesso_get3(centre, i));
        gesso_span_kill_in_sphere(span, i, from, to, gesso_get(radius, i));
    }
}

GESSO_MODULE(attract_point) = {
    .info = {GESSO_MODULE_SCHEMA("attract-point", "Point Attractor",
                                 "Pulls particles to a point, or pushes them from it", properties),
             GESSO_FAMILY_FORCE,
             "magnet gravity well repel suck radial black hole",
             {GESSO_GUIDE_SPHERE, .centre = "centre", .radius = "radius"}},
    .kills = true,
    .push = push,
    .constrain = constrain,
};
