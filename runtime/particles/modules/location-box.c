#include "runtime/particles/modules/shared-properties.h"

enum { SIZE, CENTRE, SURFACE };

static const GessoProperty properties[] = {
    [SIZE] = {"size", .count = 3, .initial = "1 1 1", .forms = GESSO_ALL_FORMS, .limits = {0, INFINITY},
              .slider = {0, 10}, .unit = "m", .label = "Size",
              .tip = "From side to side. With no height it is a sheet, as for rain"},
    [CENTRE] = GESSO_CENTRE_PROPERTY("The middle of the box"),
    [SURFACE] = GESSO_SWITCH_PROPERTY("surface", "Surface only", "false", "On its six faces, and none inside"),
};

GESSO_INLINE GessoWide push_out(GessoWideMask which, GessoWide place)
{
    const GessoWide side = gesso_wide_select(place < 0.0F, gesso_wide(-0.5F), gesso_wide(0.5F));
    return gesso_wide_select(which, side, place);
}

/* Each pair of faces gets particles in proportion to its area. */
GESSO_INLINE GessoWide3 push_to_face(GessoWide3 place, GessoWide3 size, GessoWide lot)
{
    const GessoWide x_area = size.y * size.z;
    const GessoWide y_area = size.x * size.z;
    const GessoWide z_area = size.x * size.y;
    const GessoWide pick = lot * (x_area + y_area + z_area);
    const GessoWideMask on_x = pick < x_area;
    const GessoWideMask on_y = ~on_x & (pick < x_area + y_area);
    const GessoWideMask on_z = ~on_x & ~on_y & (z_area > 0.0F);
    return (GessoWide3){push_out(on_x, place.x), push_out(on_y, place.y), push_out(on_z, place.z)};
}

static void start(GessoSpan *span)
{
    const GessoValues sizes = gesso_span_sample(span, SIZE);
    const GessoValues centre = gesso_span_sample(span, CENTRE);
    const GessoValues x = gesso_span_draw_lots(span, 0);
    const GessoValues y = gesso_span_draw_lots(span, 1);
    const GessoValues z = gesso_span_draw_lots(span, 2);
    const GessoValues face = gesso_span_draw_lots(span, 3);
    const bool on_surface = gesso_module_get_number(span->module, SURFACE) != 0;

    for (int i = 0; i < span->groups; i++) {
        const GessoWide3 size = gesso_get3(sizes, i);
        GessoWide3 place = {gesso_get(x, i) - 0.5F, gesso_get(y, i) - 0.5F, gesso_get(z, i) - 0.5F};
        if (on_surface)
            place = push_to_face(place, size, gesso_get(face, i));
        const GessoWide3 offset = {place.x * size.x, place.y * size.y, place.z * size.z};
        gesso_add3(span->position, i, gesso_wide3_add(gesso_get3(centre, i), offset));
    }
}

GESSO_MODULE(location_box) = {
    .info = {GESSO_MODULE_SCHEMA("location-box", "Box", "Particles are born all through a box", properties),
             GESSO_FAMILY_LOCATION,
             "location shape cube rectangle area volume sheet",
             {GESSO_GUIDE_BOX, .centre = "centre", .size = "size"}},
    .start = start,
};
