#include "runtime/particles/module.h"

enum { VALUE };

static const GessoProperty properties[] = {
    [VALUE] = {"value", .initial = "0.15 .. 0.35", .forms = GESSO_ALL_FORMS, .limits = {0, INFINITY}, .slider = {0, 4},
               .unit = "m", .label = "Size", .tip = "A sprite's height, a ribbon's width or a mesh's scale"},
};

static void look(GessoSpan *span)
{
    gesso_total_add(span, &span->size, gesso_span_sample(span, VALUE));
}

GESSO_MODULE(size) = {
    .info = {GESSO_MODULE_SCHEMA("size", "Initial Size", "How large particles are born", properties), GESSO_FAMILY_SIZE,
             "scale start width"},
    .at_birth = 1 << VALUE,
    .look = look,
};
