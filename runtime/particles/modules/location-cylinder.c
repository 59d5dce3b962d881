#include "runtime/particles/modules/shared-properties.h"

enum { RADIUS, HEIGHT, CENTRE, AXIS, SURFACE };

static const GessoProperty properties[] = {
    [RADIUS] = GESSO_LENGTH_PROPERTY("radius", "Radius", "0.5", "From the axis to the wall"),
    [HEIGHT] = GESSO_LENGTH_PROPERTY("height", "Height", "1", "From end to end. At 0 it is a disc"),
    [CENTRE] = GESSO_CENTRE_PROPERTY("The middle of the cylinder"),
    [AXIS] = GESSO_AXIS_PROPERTY("The way that it stands"),
    [SURFACE] = GESSO_SWITCH_PROPERTY("surface", "Surface only", "false", "On its wall: a tube with open ends"),
};

static void start(GessoSpan *span)
{
    const GessoValues radius = gesso_span_sample(span, RADIUS);
    const GessoValues height = gesso_span_sample(span, HEIGHT);
    const GessoValues centre = gesso_span_sample(span, CENTRE);
    const GessoValues axis = gesso_span_sample_axis(span, AXIS);
    const GessoValues level = gesso_span_draw_lots(span, 0);
    const GessoValues round = gesso_span_draw_lots(span, 1);
    const GessoValues depth = gesso_span_draw_lots(span, 2);
    const bool on_surface = gesso_module_get_number(span->module, SURFACE) != 0;

    for (int i = 0; i < span->groups; i++) {
        const GessoWide along = (gesso_get(level, i) - 0.5F) * gesso_get(height, i);
        GessoWide out = gesso_get(radius, i);
        if (!on_surface)
            out *= gesso_wide_sqrt(gesso_get(depth, i));
        const GessoWide3 offset = gesso_wide3_around(gesso_get3(axis, i), along, out, gesso_get(round, i));
        gesso_add3(span->position, i, gesso_wide3_add(gesso_get3(centre, i), offset));
    }
}

GESSO_MODULE(location_cylinder) = {
    .info = {GESSO_MODULE_SCHEMA("location-cylinder", "Cylinder", "Particles are born all through a column or a disc",
                                 properties),
             GESSO_FAMILY_LOCATION,
             "location shape tube pipe column disc disk volume",
             {GESSO_GUIDE_CYLINDER, .centre = "centre", .axis = "axis", .radius = "radius", .height = "height"}},
    .start = start,
};
