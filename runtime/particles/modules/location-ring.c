#include "runtime/particles/modules/shared-properties.h"

enum { RADIUS, WIDTH, ARC, POINTS, CENTRE, AXIS };

static const GessoProperty properties[] = {
    [RADIUS] = GESSO_LENGTH_PROPERTY("radius", "Radius", "1", "To the middle of the band"),
    [WIDTH] = GESSO_LENGTH_PROPERTY("width", "Width", "0", "Of the band, from its inner edge to its outer"),
    [ARC] = {"arc", .initial = "360", .forms = GESSO_ALL_FORMS, .limits = {0, 360}, .slider = {0, 360},
             .widget = GESSO_WIDGET_SLIDER, .unit = "°", .label = "Arc",
             .tip = "How much of the circle is used, anticlockwise from +X"},
    [POINTS] = {"points", GESSO_VALUE_UINT, .initial = "0", .limits = {0, 100000}, .slider = {0, 64}, .label = "Points",
                .tip = "Particles take turns at this many evenly spaced places. At 0 they are scattered"},
    [CENTRE] = GESSO_CENTRE_PROPERTY("The middle of the ring"),
    [AXIS] = GESSO_AXIS_PROPERTY("What passes through the ring"),
};

/* Even by area, so the outside of a wide band is as full as its inside. */
GESSO_INLINE GessoWide pick_distance(GessoWide radius, GessoWide width, GessoWide lot)
{
    const GessoWide inner = gesso_wide_max(radius - 0.5F * width, gesso_wide(0));
    const GessoWide outer = radius + 0.5F * width;
    return gesso_wide_sqrt(gesso_wide_mix(inner * inner, outer * outer, lot));
}

/* An open arc has a point at each end, but a whole circle must not have two where its ends meet. */
GESSO_INLINE GessoWide take_turns(GessoWideBits id, uint32_t points, GessoWide arc)
{
    const GessoWide gaps = gesso_wide_select(arc < 1.0F, gesso_wide(MAX(points - 1, 1)), gesso_wide(points));
    return gesso_wide_from_int((GessoWideInt)(id % points)) / gaps;
}

static void start(GessoSpan *span)
{
    const GessoValues radius = gesso_span_sample(span, RADIUS);
    const GessoValues width = gesso_span_sample(span, WIDTH);
    const GessoValues arcs = gesso_span_sample(span, ARC);
    const GessoValues centre = gesso_span_sample(span, CENTRE);
    const GessoValues axis = gesso_span_sample_axis(span, AXIS);
    const GessoValues round = gesso_span_draw_lots(span, 0);
    const GessoValues depth = gesso_span_draw_lots(span, 1);
    const uint32_t points = (uint32_t)gesso_module_get_number(span->module, POINTS);

    for (int i = 0; i < span->groups; i++) {
        const GessoWide arc = gesso_get(arcs, i) / 360.0F;
        const GessoWide share = points ? take_turns(span->id[i], points, arc) : gesso_get(round, i);
        const GessoWide out = pick_distance(gesso_get(radius, i), gesso_get(width, i), gesso_get(depth, i));
        const GessoWide3 offset = gesso_wide3_around(gesso_get3(axis, i), gesso_wide(0), out, share * arc);
        gesso_add3(span->position, i, gesso_wide3_add(gesso_get3(centre, i), offset));
    }
}

GESSO_MODULE(location_ring) = {
    .info = {GESSO_MODULE_SCHEMA("location-ring", "Ring", "Particles are born around a circle or an arc", properties),
             GESSO_FAMILY_LOCATION,
             "location shape circle arc halo shockwave annulus",
             {GESSO_GUIDE_RING, .centre = "centre", .axis = "axis", .radius = "radius"}},
    .start = start,
};
