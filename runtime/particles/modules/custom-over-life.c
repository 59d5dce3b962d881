#include "runtime/particles/module.h"

enum { VALUE };

static const GessoProperty properties[] = {
    [VALUE] = {"value", .count = 4, .initial = "0: 0 0 0 0; 1: 1 0 0 0", .over_life = true, .forms = GESSO_ALL_FORMS,
               .limits = {-65504, 65504}, .slider = {0, 1}, .label = "Values",
               .tip = "Added to the custom values, from birth to death"},
};

static void describe(const GessoModule *module, GessoParticleBatch *batch)
{
    batch->stride = sizeof(GessoLongParticleRecord);
}

static void look(GessoSpan *span)
{
    gesso_total_add(span, &span->custom, gesso_span_sample(span, VALUE));
}

GESSO_MODULE(custom_over_life) = {
    .info = {GESSO_MODULE_SCHEMA("custom-over-life", "Custom Values over Life",
                                 "Numbers for the material, which change as particles age", properties),
             GESSO_FAMILY_DRAW, "dynamic parameter shader data dissolve erosion"},
    .describe = describe,
    .look = look,
};
