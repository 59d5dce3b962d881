#include "runtime/particles/module.h"

enum { STRENGTH };

static const GessoProperty properties[] = {
    [STRENGTH] = {"strength", .initial = "0: 0; 1: 4", .forms = GESSO_ALL_FORMS, .over_life = true,
                  .limits = {0, INFINITY}, .slider = {0, 10}, .unit = "/s", .label = "Strength",
                  .tip = "How quickly particles lose speed at each age"},
};

static void push(GessoSpan *span)
{
    gesso_total_add(span, &span->drag, gesso_span_sample(span, STRENGTH));
}

GESSO_MODULE(drag_over_life) = {
    .info = {GESSO_MODULE_SCHEMA("drag-over-life", "Drag over Life", "Drag that changes as a particle ages",
                                 properties),
             GESSO_FAMILY_FORCE, "damping brake settle"},
    .push = push,
};
