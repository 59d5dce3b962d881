#include "runtime/particles/module.h"

enum { RATE };

static const GessoProperty properties[] = {
    [RATE] = {"rate", .initial = "10", .forms = GESSO_ALL_FORMS, .limits = {0, 1e6}, .slider = {0, 100}, .unit = "/m",
              .label = "Rate", .tip = "Particles born for each metre that the system moves"},
};

static bool prepare(GessoModule *module, GessoModuleLoad *load)
{
    /* Nobody knows how fast it will go, so this is for a walk. */
    gesso_module_forecast(load, (GessoForecast){.rate = gesso_module_get_extent(module, RATE).max, .property = RATE});
    return true;
}

static void emit(GessoEmission *emission)
{
    const double middle = (emission->from + emission->to) / 2;
    gesso_emit_steadily(emission, emission->speed * gesso_emission_sample(emission, RATE, middle, emission->loop));
}

GESSO_MODULE(spawn_distance) = {
    .info = {GESSO_MODULE_SCHEMA("spawn-distance", "Spawn by Distance",
                                 "An even trail behind a moving system. Try it with a motion path", properties),
             GESSO_FAMILY_SPAWN, "emit trail per unit metre movement"},
    .prepare = prepare,
    .emit = emit,
};
