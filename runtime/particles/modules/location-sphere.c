#include "runtime/particles/modules/shared-properties.h"

enum { RADIUS, CENTRE, SURFACE, HEMISPHERE };

static const GessoProperty properties[] = {
    [RADIUS] = GESSO_LENGTH_PROPERTY("radius", "Radius", "0.5", "On the surface only, a range makes a thick shell"),
    [CENTRE] = GESSO_CENTRE_PROPERTY("The middle of the sphere"),
    [SURFACE] = GESSO_SWITCH_PROPERTY("surface", "Surface only", "false", "On its skin, and none inside"),
    [HEMISPHERE] = GESSO_SWITCH_PROPERTY("hemisphere", "Upper half", "false", "A dome, as for a blast on the ground"),
};

static void start(GessoSpan *span)
{
    const GessoValues radius = gesso_span_sample(span, RADIUS);
    const GessoValues centre = gesso_span_sample(span, CENTRE);
    const GessoValues height = gesso_span_draw_lots(span, 0);
    const GessoValues round = gesso_span_draw_lots(span, 1);
    const GessoValues depth = gesso_span_draw_lots(span, 2);
    const bool on_surface = gesso_module_get_number(span->module, SURFACE) != 0;
    const float share = gesso_module_get_number(span->module, HEMISPHERE) != 0 ? 0.5F : 1;

    for (int i = 0; i < span->groups; i++) {
        const GessoWide3 out = gesso_wide3_on_sphere(gesso_get(height, i) * share, gesso_get(round, i));
        GessoWide distance = gesso_get(radius, i);
        if (!on_surface)
            distance *= gesso_wide_cbrt(gesso_get(depth, i));
        gesso_add3(span->position, i, gesso_wide3_add_scaled(gesso_get3(centre, i), out, distance));
    }
}

GESSO_MODULE(location_sphere) = {
    .info = {GESSO_MODULE_SCHEMA("location-sphere", "Sphere", "Particles are born all through a ball or a dome",
                                 properties),
             GESSO_FAMILY_LOCATION,
             "location shape ball dome hemisphere shell volume",
             {GESSO_GUIDE_SPHERE, .centre = "centre", .radius = "radius"}},
    .start = start,
};
