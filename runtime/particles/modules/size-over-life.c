#include "runtime/particles/module.h"

enum { SCALE };

static const GessoProperty properties[] = {
    [SCALE] = {"scale", .initial = "0: 1; 1: 0", .forms = GESSO_ALL_FORMS, .over_life = true, .limits = {0, INFINITY},
               .slider = {0, 4}, .label = "Scale", .tip = "Multiplies the size, from birth to death"},
};

static void look(GessoSpan *span)
{
    gesso_total_multiply(span, &span->scale, gesso_span_sample(span, SCALE));
}

GESSO_MODULE(size_over_life) = {
    .info = {GESSO_MODULE_SCHEMA("size-over-life", "Size over Life", "Grows or shrinks particles as they age",
                                 properties),
             GESSO_FAMILY_SIZE, "scale grow shrink"},
    .look = look,
};
