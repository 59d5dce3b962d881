#include "runtime/particles/modules/shared-properties.h"

enum { RADIUS, HEIGHT, CENTRE, AXIS, SURFACE };

static const GessoProperty properties[] = {
    [RADIUS] = GESSO_LENGTH_PROPERTY("radius", "Radius", "0.5", "Of its wide end"),
    [HEIGHT] = GESSO_LENGTH_PROPERTY("height", "Height", "1", "From the tip to the wide end"),
    [CENTRE] = GESSO_POINT_PROPERTY("centre", "Tip", "0 0 0", "Where the cone comes to a point"),
    [AXIS] = GESSO_AXIS_PROPERTY("The way that it opens"),
    [SURFACE] = GESSO_SWITCH_PROPERTY("surface", "Surface only", "false", "On its wall: a funnel with an open end"),
};

static void start(GessoSpan *span)
{
    const GessoValues radius = gesso_span_sample(span, RADIUS);
    const GessoValues height = gesso_span_sample(span, HEIGHT);
    const GessoValues tip = gesso_span_sample(span, CENTRE);
    const GessoValues axis = gesso_span_sample_axis(span, AXIS);
    const GessoValues level = gesso_span_draw_lots(span, 0);
    const GessoValues round = gesso_span_draw_lots(span, 1);
    const GessoValues depth = gesso_span_draw_lots(span, 2);
    const bool on_surface = gesso_module_get_number(span->module, SURFACE) != 0;

    for (int i = 0; i < span->groups; i++) {
        /* From the tip, the wall's area grows as the square of the height, and the volume as its cube. */
        const GessoWide share =
            on_surface ? gesso_wide_sqrt(gesso_get(level, i)) : gesso_wide_cbrt(gesso_get(level, i));
        const GessoWide along = share * gesso_get(height, i);
        GessoWide out = share * gesso_get(radius, i);
        if (!on_surface)
            out *= gesso_wide_sqrt(gesso_get(depth, i));
        const GessoWide3 offset = gesso_wide3_around(gesso_get3(axis, i), along, out, gesso_get(round, i));
        gesso_add3(span->position, i, gesso_wide3_add(gesso_get3(tip, i), offset));
    }
}

GESSO_MODULE(location_cone) = {
    .info = {GESSO_MODULE_SCHEMA("location-cone", "Cone", "Particles are born all through a cone", properties),
             GESSO_FAMILY_LOCATION,
             "location shape funnel tornado volume",
             {GESSO_GUIDE_CONE, .centre = "centre", .axis = "axis", .radius = "radius", .height = "height"}},
    .start = start,
};
