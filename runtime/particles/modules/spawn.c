#include "runtime/particles/module.h"

enum { RATE };

static const GessoProperty properties[] = {
    [RATE] = {"rate", .initial = "20", .forms = GESSO_ALL_FORMS, .limits = {0, GESSO_MAX_RATE}, .slider = {0, 500},
              .unit = "/s", .label = "Rate", .tip = "Particles born each second. A range is drawn once for each loop"},
};

static bool prepare(GessoModule *module, GessoModuleLoad *load)
{
    gesso_module_forecast(load, (GessoForecast){.rate = gesso_module_get_extent(module, RATE).max,
                                                .mean_rate = gesso_module_find_greatest_mean(module, RATE),
                                                .property = RATE});
    return true;
}

static void emit(GessoEmission *emission)
{
    gesso_emit_steadily(emission, gesso_emission_find_mean(emission, RATE, emission->loop));
}

GESSO_MODULE(spawn) = {
    .info = {GESSO_MODULE_SCHEMA("spawn", "Spawn Rate", "A steady stream of particles", properties), GESSO_FAMILY_SPAWN,
             "emit continuous flow per second"},
    .prepare = prepare,
    .emit = emit,
};
