#include "runtime/particles/module.h"

enum { STRENGTH };

static const GessoProperty properties[] = {
    [STRENGTH] = {"strength", .initial = "1", .forms = GESSO_ALL_FORMS, .limits = {0, INFINITY}, .slider = {0, 10},
                  .unit = "/s", .label = "Strength",
                  .tip = "How quickly particles lose speed. At 1, about a third is left after a second"},
};

static bool prepare(GessoModule *module, GessoModuleLoad *load)
{
    gesso_module_forecast(load, (GessoForecast){.drag = gesso_module_get_extent(module, STRENGTH).max});
    return true;
}

static void push(GessoSpan *span)
{
    gesso_total_add(span, &span->drag, gesso_span_sample(span, STRENGTH));
}

GESSO_MODULE(drag) = {
    .info = {GESSO_MODULE_SCHEMA("drag", "Drag", "Slows particles, as air does", properties), GESSO_FAMILY_FORCE,
             "damping friction air resistance slow"},
    .is_steady = true,
    .prepare = prepare,
    .push = push,
};
