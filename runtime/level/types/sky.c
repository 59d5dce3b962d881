#include "runtime/level/types/rows.h"

#define SLIDER(least, most) .slider = {least, most}, .widget = GESSO_WIDGET_SLIDER

static const GessoProperty sky[] = {
    {"time", .initial = "15", .limits = {0, 24}, SLIDER(0, 24), .step = 0.05, .unit = "h", .label = "Time of day",
     .tip = "It moves the sun, and all the light follows. The sun is highest at 12"},
    {"day-length", .limits = {0, 1e6}, .slider = {0, 60}, .unit = "min", .label = "Day length",
     .tip = "How long 24 hours take in a run. With 0 the time stands still"},
    {"enabled", GESSO_SWITCH, .initial = "true", .label = "Enabled",
     .tip = "If not, the level is lit as if it had none"},
    {"clouds", .initial = "0.35", .limits = {0, 1}, SLIDER(0, 1), .label = "Clouds", .group = "Weather",
     .tip = "How much of the sky they cover. Above 0.6 they dim the sun"},
    {"haziness", .initial = "1", .limits = {0, 20}, SLIDER(0, 6), .label = "Haziness", .group = "Weather",
     .tip = "Dust and droplets, which pale the sky and make it glow round the sun. 1 is a clear day"},
    {"distance-haze", .initial = "2", .limits = {0, 1000}, SLIDER(0, 10), .label = "Distance haze", .group = "Weather",
     .tip = "Things fade as if they were this many times as far away. 1 is true to life"},
    {"mist", .limits = {0, 100}, SLIDER(0, 2), .label = "Mist", .group = "Weather",
     .tip = "It lies low. With 1, it hides two thirds of what is 200 m away at a height of 0"},
    {"mist-height", .initial = "30", .limits = {1, 10000}, SLIDER(5, 200), .unit = "m", .label = "Mist height",
     .group = "Weather", .tip = "It thins to a third with each such step upwards"},
    {"north", .initial = "180", .limits = {-360, 360}, SLIDER(0, 360), .unit = "°", .label = "North",
     .group = "Sun and moon", .tip = "Where north lies, from +Z towards +X. Turn it to choose where the sun sets"},
    {"latitude", .initial = "35", .limits = {-90, 90}, SLIDER(-90, 90), .unit = "°", .label = "Latitude",
     .group = "Sun and moon",
     .tip = "North of the equator. Further from it the sun stays lower, and dusk lasts longer"},
    {"season", .limits = {-1, 1}, SLIDER(-1, 1), .label = "Season", .group = "Sun and moon",
     .tip = "From midwinter at -1 to midsummer at 1. At 0 the sun rises at 6 and sets at 18"},
    {"moonlight", .initial = "1", .limits = {0, 100}, SLIDER(0, 3), .label = "Moonlight", .group = "Sun and moon",
     .tip = "How bright the night is. With 0 there are only the stars"},
    {"ground", GESSO_LINEAR_COLOUR, .initial = "0.16 0.17 0.16", .label = "Ground", .group = "Below the horizon",
     .tip = "The colour of the plain that lies far beneath, and that throws light back up"},
};
const GessoEntityType gesso_type_sky = {
    GESSO_SCHEMA_OF("sky", "Sky", sky, &gesso_named_schema,
                    "Air that scatters the light of the sun, by the time of day"),
    GESSO_ENTITY_SKY,
    .family = "Outdoors",
    .icon = "sky",
    .colour = {0.55F, 0.8F, 1},
};
