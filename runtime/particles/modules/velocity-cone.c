#include "runtime/particles/module.h"

enum { SPEED, ANGLE, INNER_ANGLE, DIRECTION, FLAT };

static const GessoProperty properties[] = {
    [SPEED] = {"speed", .initial = "2 .. 3", .forms = GESSO_ALL_FORMS, .slider = {0, 20}, .unit = "m/s",
               .label = "Speed", .tip = "How fast particles set off"},
    [ANGLE] = {"angle", .initial = "25", .forms = GESSO_ALL_FORMS, .limits = {0, 180}, .slider = {0, 180},
               .widget = GESSO_WIDGET_SLIDER, .unit = "°", .label = "Angle",
               .tip = "From the direction to the cone's side. 180 is every way"},
    [INNER_ANGLE] = {"inner-angle", .initial = "0", .forms = GESSO_ALL_FORMS, .limits = {0, 180}, .slider = {0, 180},
                     .widget = GESSO_WIDGET_SLIDER, .unit = "°", .label = "Inner angle",
                     .tip = "Leaves the middle of the cone empty"},
    [DIRECTION] = {"direction", .count = 3, .initial = "0 1 0", .forms = GESSO_ALL_FORMS, .slider = {-1, 1},
                   .label = "Direction", .tip = "Where the cone points"},
    [FLAT] = {"flat", GESSO_VALUE_BOOL, .initial = "false", .widget = GESSO_WIDGET_TOGGLE, .label = "Flat",
              .tip = "A fan in the XY plane, for 2D effects"},
};

/* Even in the cosine is even over the cone's cap. */
GESSO_INLINE GessoWide3 aim_in_cone(GessoWide3 axis, GessoWide inner, GessoWide outer, GessoWide out, GessoWide round)
{
    /* Sines of half angles keep a narrow cone exact, where a cosine would round to 1. */
    const GessoWide least = gesso_wide_sin(inner * 0.5F);
    const GessoWide most = gesso_wide_sin(outer * 0.5F);
    const GessoWide drop = 2.0F * gesso_wide_mix(least * least, most * most, out);
    const GessoWide sine = gesso_wide_sqrt(gesso_wide_max(drop * (2.0F - drop), gesso_wide(0)));
    return gesso_wide3_around(axis, 1.0F - drop, sine, round);
}

GESSO_INLINE GessoWide3 aim_in_fan(GessoWide3 axis, GessoWide inner, GessoWide outer, GessoWide out, GessoWide side)
{
    const GessoWide3 middle = gesso_wide3_normalise((GessoWide3){axis.x, axis.y, gesso_wide(0)}, gesso_wide3(0, 1, 0));
    const GessoWide turns = gesso_wide_mix(inner, outer, out);
    const GessoWide sine = gesso_wide_sin(gesso_wide_select(side < 0.5F, turns, -turns));
    const GessoWide cosine = gesso_wide_cos(turns);
    return (GessoWide3){middle.x * cosine - middle.y * sine, middle.x * sine + middle.y * cosine, gesso_wide(0)};
}

static void start(GessoSpan *span)
{
    const GessoValues speed = gesso_span_sample(span, SPEED);
    const GessoValues angle = gesso_span_sample(span, ANGLE);
    const GessoValues inner_angle = gesso_span_sample(span, INNER_ANGLE);
    const GessoValues direction = gesso_span_sample_axis(span, DIRECTION);
    const GessoValues out = gesso_span_draw_lots(span, 0);
    const GessoValues round = gesso_span_draw_lots(span, 1);
    const bool flat = gesso_module_get_number(span->module, FLAT) != 0;

    for (int i = 0; i < span->groups; i++) {
        const GessoWide3 axis = gesso_get3(direction, i);
        const GessoWide inner = gesso_get(inner_angle, i) * (1.0F / 360);
        const GessoWide outer = gesso_get(angle, i) * (1.0F / 360);
        const GessoWide3 aim = flat ? aim_in_fan(axis, inner, outer, gesso_get(out, i), gesso_get(round, i))
                                    : aim_in_cone(axis, inner, outer, gesso_get(out, i), gesso_get(round, i));
        gesso_add3(span->velocity, i, gesso_wide3_scale(aim, gesso_get(speed, i)));
    }
}

GESSO_MODULE(velocity_cone) = {
    .info = {GESSO_MODULE_SCHEMA("velocity-cone", "Cone Velocity", "Sprays particles within a cone", properties),
             GESSO_FAMILY_VELOCITY,
             "spray spread fountain jet fan direction",
             {GESSO_GUIDE_SPRAY, .axis = "direction", .angle = "angle"}},
    .start = start,
};
