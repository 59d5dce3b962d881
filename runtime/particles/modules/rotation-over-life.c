#include "runtime/particles/module.h"

enum { ANGLE };

static const GessoProperty properties[] = {
    [ANGLE] = {"angle", .initial = "0: 0 .. 0; 0.4: -90 .. 90 cubic; 1: -120 .. 120", .forms = GESSO_ALL_FORMS,
               .over_life = true, .slider = {-360, 360}, .unit = "°", .label = "Angle",
               .tip = "How far it has turned at each age, anticlockwise. Where the curve is level, it stops spinning"},
};

static void look(GessoSpan *span)
{
    gesso_total_add(span, &span->rotation, gesso_span_sample(span, ANGLE));
}

GESSO_MODULE(rotation_over_life) = {
    .info = {GESSO_MODULE_SCHEMA("rotation-over-life", "Rotation over Life",
                                 "A spin that slows, speeds up or sways as a particle ages", properties),
             GESSO_FAMILY_ROTATION, "roll wobble ease"},
    .look = look,
};
