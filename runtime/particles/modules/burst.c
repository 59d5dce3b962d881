#include "runtime/particles/module.h"

enum { COUNT, TIME, REPEATS, INTERVAL };

static const GessoProperty properties[] = {
    [COUNT] = {"count", .initial = "30", .forms = GESSO_ALL_FORMS, .limits = {0, GESSO_MAX_PARTICLES},
               .slider = {0, 500}, .step = 1, .label = "Count", .tip = "Particles born at once"},
    [TIME] = {"time", .initial = "0", .forms = GESSO_TIMELESS_FORMS, .limits = {0, GESSO_LONGEST_TIME},
              .slider = {0, 5}, .unit = "s", .label = "Time", .tip = "When it happens in each loop of the emitter"},
    [REPEATS] = {"repeats", GESSO_VALUE_UINT, .initial = "0", .limits = {0, 10000}, .slider = {0, 20},
                 .label = "Repeats", .tip = "How many more times it happens in the same loop"},
    [INTERVAL] = {"interval", .initial = "0.1", .forms = GESSO_TIMELESS_FORMS, .limits = {0.001, GESSO_LONGEST_TIME},
                  .slider = {0.01, 2}, .unit = "s", .label = "Interval", .tip = "The time between repeats"},
};

static bool prepare(GessoModule *module, GessoModuleLoad *load)
{
    if (gesso_module_get_extent(module, TIME).min > gesso_module_get_longest_loop(load))
        gesso_module_complain(load, GESSO_SEVERITY_WARNING, TIME,
                              "it is after the emitter's duration, so the burst never happens");
    const double repeats = gesso_module_get_number(module, REPEATS);
    const GessoRange interval = gesso_module_get_extent(module, INTERVAL);
    gesso_module_forecast(load,
                          (GessoForecast){.burst = gesso_module_get_extent(module, COUNT).max,
                                          .bursts = 1 + repeats,
                                          .interval = interval.min,
                                          .last = gesso_module_get_extent(module, TIME).max + repeats * interval.max,
                                          .property = COUNT});
    return true;
}

/* Its memory counts the bursts of this loop so far. */
static void emit(GessoEmission *emission)
{
    if (emission->opens)
        *emission->memory = 0;
    const double repeats = gesso_module_get_number(emission->module, REPEATS);
    const double first = gesso_emission_sample(emission, TIME, 0, emission->loop);
    const double interval = gesso_emission_sample(emission, INTERVAL, 0, emission->loop);

    /* Times are floats, so one that is meant to fall on a step may be just after it. */
    const double until = emission->to * (1 + 2e-7);
    while (*emission->memory <= repeats && first + *emission->memory * interval <= until) {
        const double time = first + *emission->memory * interval;
        const uint32_t draw = emission->loop * 10007 + (uint32_t)*emission->memory;
        const double count = gesso_emission_sample(emission, COUNT, time, draw) * emission->spawn_factor;
        gesso_emit(emission, gesso_round_fairly(count, draw), time, 0);
        *emission->memory += 1;
    }
}

GESSO_MODULE(burst) = {
    .info = {GESSO_MODULE_SCHEMA("burst", "Burst", "Many particles at one moment", properties), GESSO_FAMILY_SPAWN,
             "emit spawn explosion once pulse"},
    .prepare = prepare,
    .emit = emit,
};
