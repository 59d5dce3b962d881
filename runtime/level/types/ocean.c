#include "runtime/level/types/rows.h"

#define SLIDER(from, to) .slider = {from, to}, .widget = GESSO_WIDGET_SLIDER

static const GessoProperty ocean[] = {
    {"level", .limits = {-GESSO_FURTHEST, GESSO_FURTHEST}, .unit = "m", .label = "Sea level",
     .tip = "The height of calm water"},
    {"enabled", GESSO_SWITCH, .initial = "true", .label = "Enabled", .tip = "A level has the first ocean that is"},
    {"wind-speed", .initial = "7", .limits = {0, 60}, SLIDER(0, 30), .unit = "m/s", .label = "Wind speed",
     .group = "Waves", .tip = "3 is a light breeze, 8 brings white horses, and 20 is a gale"},
    {"wind-heading", .initial = "30", .limits = {-360, 360}, SLIDER(-180, 180), .unit = "°", .label = "Wind heading",
     .group = "Waves", .tip = "The way that the waves run, from +Z towards +X"},
    {"fetch", .initial = "30", .limits = {0.1, 2000}, SLIDER(1, 200), .unit = "km", .label = "Fetch", .group = "Waves",
     .tip = "The open water that the wind has crossed. More gives longer, higher waves"},
    {"choppiness", .initial = "0.6", .limits = {0, 1}, SLIDER(0, 1), .label = "Choppiness", .group = "Waves",
     .tip = "From round crests to sharp ones that break"},
    {"seed", GESSO_VALUE_UINT, .initial = "1", .limits = {0, 1e9}, .label = "Seed", .group = "Waves",
     .tip = "Each number gives other waves"},
    {"shallow-colour", GESSO_LINEAR_COLOUR, .initial = "0.02 0.4 0.58", .label = "Shallows", .group = "Water",
     .tip = "What is left of white light after a quarter of the clarity"},
    {"deep-colour", GESSO_LINEAR_COLOUR, .initial = "0.002 0.026 0.068", .label = "Depths", .group = "Water",
     .tip = "Where the bottom cannot be seen"},
    {"clarity", .initial = "40", .limits = {0.1, 1000}, SLIDER(1, 100), .unit = "m", .label = "Clarity",
     .group = "Water", .tip = "How far light goes in it. From above, the bottom shows to half this depth"},
    {"foam", .initial = "1", .limits = {0, 4}, SLIDER(0, 2), .label = "Foam", .group = "Water",
     .tip = "At the shore, round what stands in the water, and on crests"},
    {"caustics", .initial = "1", .limits = {0, 4}, SLIDER(0, 2), .label = "Caustics", .group = "Water",
     .tip = "The net of sunlight that waves throw on the bottom"},
    {"material", GESSO_FILE_OF(((const char *const[]){"material.xml", "fx", NULL})), .label = "Material",
     .group = "Water", .tip = "In place of the stock look. Its effect begins as a copy of level/ocean.fx"},
};
const GessoEntityType gesso_type_ocean = {
    GESSO_SCHEMA_OF("ocean", "Ocean", ocean, &gesso_named_schema, "Water to the horizon"),
    GESSO_ENTITY_OCEAN,
    .family = "Outdoors",
    .icon = "ocean",
    .colour = {0.25F, 0.6F, 0.9F},
};
