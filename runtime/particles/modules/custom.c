#include "runtime/particles/module.h"

enum { VALUE };

static const GessoProperty properties[] = {
    [VALUE] = {"value", .count = 4, .initial = "0 0 0 0", .forms = GESSO_ALL_FORMS, .limits = {-65504, 65504},
               .slider = {0, 1}, .label = "Values", .tip = "Four numbers that the material may use as it likes"},
};

static void describe(const GessoModule *module, GessoParticleBatch *batch)
{
    batch->stride = sizeof(GessoLongParticleRecord);
}

static void look(GessoSpan *span)
{
    gesso_total_add(span, &span->custom, gesso_span_sample(span, VALUE));
}

GESSO_MODULE(custom) = {
    .info = {GESSO_MODULE_SCHEMA("custom", "Custom Values", "Numbers for the material, which particles are born with",
                                 properties),
             GESSO_FAMILY_DRAW, "dynamic parameter shader data user"},
    .at_birth = 1 << VALUE,
    .describe = describe,
    .look = look,
};
