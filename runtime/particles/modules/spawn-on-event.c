#include "runtime/particles/module.h"

enum { EVENT, COUNT, CHANCE, INHERIT };

static const GessoProperty properties[] = {
    [EVENT] = {"event", GESSO_VALUE_TEXT, .initial = "event", .widget = GESSO_WIDGET_NAME, .refers_to = "event",
               .label = "Event", .tip = "The name that another emitter's Event module gives"},
    [COUNT] = {"count", .initial = "1", .forms = GESSO_ALL_FORMS, .limits = {0, GESSO_MAX_PARTICLES}, .slider = {0, 50},
               .step = 1, .label = "Count", .tip = "Particles born where each event happens"},
    [CHANCE] = {"chance", .initial = "1", .forms = GESSO_ALL_FORMS, .limits = {0, 1}, .slider = {0, 1},
                .widget = GESSO_WIDGET_SLIDER, .label = "Chance", .tip = "The share of events that it answers"},
    [INHERIT] = {"inherit", .initial = "0", .forms = GESSO_ALL_FORMS, .limits = {-100, 100}, .slider = {0, 1},
                 .widget = GESSO_WIDGET_SLIDER, .label = "Inherit velocity",
                 .tip = "The share that they take of the velocity of the particle that raised the event"},
};

static bool prepare(GessoModule *module, GessoModuleLoad *load)
{
    const double most = gesso_module_get_extent(module, COUNT).max * gesso_module_get_extent(module, CHANCE).max;
    gesso_module_forecast(load, (GessoForecast){.per_event = most, .property = COUNT});
    return true;
}

/* Its memory counts the events heard, so that each has its own draw. */
static void emit(GessoEmission *emission)
{
    for (size_t i = 0; i < emission->event_count; i++) {
        const GessoRaisedEvent *event = &emission->events[i];
        if (!gesso_emission_is_named(emission, EVENT, event))
            continue;
        const uint32_t draw = (uint32_t)*emission->memory;
        *emission->memory = draw + 1;
        const float chance =
            gesso_emission_sample(emission, CHANCE, emission->to, draw) * MIN(emission->spawn_factor, 1);
        if (gesso_emission_draw_lot(emission, draw) >= chance)
            continue;
        const float count = gesso_emission_sample(emission, COUNT, emission->to, draw) * MAX(emission->spawn_factor, 1);
        gesso_emit_at_event(emission, gesso_round_fairly(count, draw), event,
                            gesso_emission_sample(emission, INHERIT, emission->to, draw));
    }
}

GESSO_MODULE(spawn_on_event) = {
    .info = {GESSO_MODULE_SCHEMA("spawn-on-event", "Spawn on Event",
                                 "Particles where another emitter's are born, die or collide", properties),
             GESSO_FAMILY_SPAWN, "emit sub-emitter receiver listen child impact"},
    .prepare = prepare,
    .emit = emit,
};
