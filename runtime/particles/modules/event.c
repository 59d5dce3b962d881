#include "runtime/particles/module.h"

enum { NAME, ON, CHANCE };

static const char *const occasions[] = {
    [GESSO_ON_DEATH] = "death", [GESSO_ON_SPAWN] = "spawn", [GESSO_ON_COLLISION] = "collision", NULL};

static const GessoProperty properties[] = {
    [NAME] = {"name", GESSO_VALUE_TEXT, .initial = "event", .widget = GESSO_WIDGET_TEXT, .label = "Name",
              .tip = "What other emitters and the game know the event by"},
    [ON] = {"on", GESSO_VALUE_KEYWORD, .initial = "death", .widget = GESSO_WIDGET_CHOICE, .options = occasions,
            .label = "On", .tip = "What raises it. Being killed is a death"},
    [CHANCE] = {"chance", .initial = "1", .forms = GESSO_ALL_FORMS, .limits = {0, 1}, .slider = {0, 1},
                .widget = GESSO_WIDGET_SLIDER, .label = "Chance", .tip = "The share of those times that raise it"},
};

static bool prepare(GessoModule *module, GessoModuleLoad *load)
{
    gesso_module_forecast(load, (GessoForecast){.occasion = 1U << gesso_module_get_choice(module, ON),
                                                .chance = gesso_module_get_extent(module, CHANCE).max,
                                                .property = NAME});
    return true;
}

static void notice(GessoSpan *span, const GessoHappening *happening)
{
    if ((int)happening->occasion == gesso_module_get_choice(span->module, ON))
        gesso_span_raise(span, NAME, happening, gesso_span_sample(span, CHANCE));
}

GESSO_MODULE(event) = {
    .info = {GESSO_MODULE_SCHEMA("event", "Event", "Tells other emitters and the game of a birth, death or collision",
                                 properties),
             GESSO_FAMILY_EVENT, "generator trigger sub-emitter signal notify"},
    .prepare = prepare,
    .notice = notice,
};
