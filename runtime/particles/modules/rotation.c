#include "runtime/particles/module.h"

enum { ANGLE };

static const GessoProperty properties[] = {
    [ANGLE] = {"angle", .initial = "0 .. 360", .forms = GESSO_ALL_FORMS, .slider = {-360, 360}, .unit = "°",
               .label = "Angle", .tip = "Anticlockwise. A range hides that all have the same picture"},
};

static void look(GessoSpan *span)
{
    gesso_total_add(span, &span->rotation, gesso_span_sample(span, ANGLE));
}

GESSO_MODULE(rotation) = {
    .info = {GESSO_MODULE_SCHEMA("rotation", "Initial Rotation", "How far particles are turned at birth", properties),
             GESSO_FAMILY_ROTATION, "angle roll orientation start"},
    .at_birth = 1 << ANGLE,
    .look = look,
};
