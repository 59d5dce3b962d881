#include "runtime/particles/modules/shared-properties.h"

enum { SPEED, CENTRE };

static const GessoProperty properties[] = {
    [SPEED] = {"speed", .initial = "1.5 .. 2.5", .forms = GESSO_ALL_FORMS, .slider = {-10, 10}, .unit = "m/s",
               .label = "Speed", .tip = "Away from the centre. Below 0 they fall towards it"},
    [CENTRE] = GESSO_CENTRE_PROPERTY("What they fly from. One that is born right on it goes any way"),
};

static void start(GessoSpan *span)
{
    const GessoValues speed = gesso_span_sample(span, SPEED);
    const GessoValues centre = gesso_span_sample(span, CENTRE);
    const GessoValues height = gesso_span_draw_lots(span, 0);
    const GessoValues round = gesso_span_draw_lots(span, 1);

    for (int i = 0; i < span->groups; i++) {
        const GessoWide3 away = gesso_wide3_subtract(gesso_get3(span->position, i), gesso_get3(centre, i));
        const GessoWide3 any_way = gesso_wide3_on_sphere(gesso_get(height, i), gesso_get(round, i));
        gesso_add3(span->velocity, i, gesso_wide3_scale(gesso_wide3_normalise(away, any_way), gesso_get(speed, i)));
    }
}

GESSO_MODULE(velocity_radial) = {
    .info = {GESSO_MODULE_SCHEMA("velocity-radial", "Radial Velocity", "Throws particles outward from a point",
                                 properties),
             GESSO_FAMILY_VELOCITY,
             "explosion blast outward implode speed",
             {GESSO_GUIDE_POINT, .centre = "centre"}},
    .start = start,
};
