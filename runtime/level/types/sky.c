#include "runtime/level/types/rows.h"

static const GessoProperty sky[] = {
    {"time", .initial = "15", .limits = {0, 24}, .slider = {0, 24}, .widget = GESSO_WIDGET_SLIDER, .unit = "h",
     .label = "Time of day", .tip = "It moves the sun, and all the light follows"},
};
const GessoEntityType gesso_type_sky = {
    GESSO_SCHEMA_OF("sky", "Sky", sky, &gesso_named_schema,
                    "Air that scatters the light of the sun, by the time of day"),
    GESSO_ENTITY_SKY,
    .family = "Outdoors",
    .icon = "sky",
    .colour = {0.55F, 0.8F, 1},
};
