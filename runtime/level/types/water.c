#include "runtime/level/types/rows.h"

static const GessoProperty water[] = {
    {"size", .count = 3, .initial = "4 0.5 4", GESSO_LENGTH, .label = "Size", .group = "Place",
     .tip = "Its full width, depth and length. Its top is the surface"},
    {"material", GESSO_FILE_OF(((const char *const[]){"material.xml", "fx", NULL})), .label = "Material",
     .tip = "In place of the stock water"},
    {"speed", .initial = "0.8", .limits = {0.05, 20}, .slider = {0.2, 3}, .widget = GESSO_WIDGET_SLIDER, .unit = "m/s",
     .label = "Wave speed", .tip = "How fast a ripple spreads"},
    {"fade", .initial = "1.5", .limits = {0.05, 60}, .slider = {0.2, 5}, .widget = GESSO_WIDGET_SLIDER, .unit = "s",
     .label = "Fade", .tip = "In this time a ripple falls to about a third of its height"},
    {"rain", .limits = {0, 200}, .slider = {0, 30}, .widget = GESSO_WIDGET_SLIDER, .unit = "/s", .label = "Rain",
     .tip = "Drops that fall on it by themselves"},
    {"enabled", GESSO_SWITCH, .initial = "true", .label = "Enabled", .tip = "If not, it waits for a script"},
};
const GessoEntityType gesso_type_water = {
    GESSO_SCHEMA_OF("water", "Water", water, &gesso_placed_schema, "A pool that clicks, bodies and waders ripple"),
    GESSO_ENTITY_WATER,
    .family = "Art",
    .icon = "water",
    .colour = {0.35F, 0.75F, 1},
};
