#include "runtime/particles/module.h"

enum { COLOUR };

static const GessoProperty properties[] = {
    [COLOUR] = {"colour", .count = 4, .initial = "0: 1 1 1 1; 1: 1 1 1 0", .forms = GESSO_ALL_FORMS, .over_life = true,
                .limits = {0, INFINITY}, .widget = GESSO_WIDGET_COLOUR, .linear = true, .label = "Colour",
                .tip = "Multiplies the colour, from birth to death"},
};

static void look(GessoSpan *span)
{
    gesso_total_multiply(span, &span->colour, gesso_span_sample(span, COLOUR));
}

GESSO_MODULE(colour_over_life) = {
    .info = {GESSO_MODULE_SCHEMA("colour-over-life", "Colour over Life", "Tints and fades particles as they age",
                                 properties),
             GESSO_FAMILY_COLOUR, "color gradient ramp fade alpha opacity"},
    .look = look,
};
