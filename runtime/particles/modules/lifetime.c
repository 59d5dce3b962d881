#include "runtime/particles/module.h"

enum { SECONDS };

static const GessoProperty properties[] = {
    [SECONDS] = {"seconds", .initial = "1", .forms = GESSO_ALL_FORMS, .limits = {0, GESSO_LONGEST_TIME},
                 .slider = {0, 10}, .unit = "s", .label = "Lifetime", .tip = "How long each particle lives"},
};

static bool prepare(GessoModule *module, GessoModuleLoad *load)
{
    const double longest = gesso_module_get_extent(module, SECONDS).max;
    gesso_module_forecast(load, (GessoForecast){.is_mortal = true, .lifetime = longest, .property = SECONDS});
    return true;
}

static void start(GessoSpan *span)
{
    gesso_total_add(span, &span->lifetime, gesso_span_sample(span, SECONDS));
}

GESSO_MODULE(lifetime) = {
    .info = {GESSO_MODULE_SCHEMA("lifetime", "Lifetime", "How long particles live. Without it they never die",
                                 properties),
             GESSO_FAMILY_SPAWN, "age lifespan duration"},
    .prepare = prepare,
    .start = start,
};
