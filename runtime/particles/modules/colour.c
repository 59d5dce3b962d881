#include "runtime/particles/module.h"

enum { VALUE };

static const GessoProperty properties[] = {
    [VALUE] = {"value", .count = 4, .initial = "1 0.55 0.2 1", .forms = GESSO_ALL_FORMS, .limits = {0, INFINITY},
               .widget = GESSO_WIDGET_COLOUR, .linear = true, .label = "Colour",
               .tip = "Tints the texture. Above 1 it glows"},
};

static void look(GessoSpan *span)
{
    gesso_total_multiply(span, &span->colour, gesso_span_sample(span, VALUE));
}

GESSO_MODULE(colour) = {
    .info = {GESSO_MODULE_SCHEMA("colour", "Initial Colour", "The colour and opacity that particles are born with",
                                 properties),
             GESSO_FAMILY_COLOUR, "color tint alpha opacity start"},
    .at_birth = 1 << VALUE,
    .look = look,
};
