#include "runtime/particles/modules/fields.h"

enum { STRENGTH, START, END, RADIUS };

static const GessoProperty properties[] = {
    [STRENGTH] = GESSO_PULL_PROPERTY,
    [START] = GESSO_POINT_PROPERTY("start", "Start", "-1 1 0", "One end of the line"),
    [END] = GESSO_POINT_PROPERTY("end", "End", "1 1 0", "Its other end"),
    [RADIUS] = GESSO_REACH_PROPERTY,
};

static void push(GessoSpan *span)
{
    const GessoValues strength = gesso_span_sample(span, STRENGTH);
    const GessoValues start = gesso_span_sample_point(span, START);
    const GessoValues end = gesso_span_sample_point(span, END);
    const GessoValues radius = gesso_span_sample(span, RADIUS);
    const GessoValues force = gesso_values_new(span, 3);

    for (int i = 0; i < span->groups; i++) {
        const GessoWide3 line = gesso_wide3_subtract(gesso_get3(end, i), gesso_get3(start, i));
        const GessoWide3 to_start = gesso_wide3_subtract(gesso_get3(start, i), gesso_span_look_ahead(span, i));
        const GessoWide nearest =
            gesso_wide_clamp(-gesso_wide3_dot(to_start, line) / gesso_wide3_dot(line, line), 0, 1);
        const GessoWide3 towards = gesso_wide3_add_scaled(to_start, line, nearest);
        gesso_put3(
            force, i,
            gesso_field_pull(towards, gesso_get(strength, i), gesso_get(radius, i), gesso_get(span->seconds, i)));
    }
    gesso_total_add(span, &span->acceleration, force);
}

GESSO_MODULE(attract_line) = {
    .info = {GESSO_MODULE_SCHEMA("attract-line", "Line Attractor", "Pulls particles to the nearest point of a line",
                                 properties),
             GESSO_FAMILY_FORCE,
             "magnet segment repel blade wire",
             {GESSO_GUIDE_LINE, .centre = "start", .end = "end"}},
    .push = push,
};
