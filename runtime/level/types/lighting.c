#include "runtime/level/types/rows.h"

static const GessoProperty lighting[] = {
    {"way", GESSO_OPTIONS("tiled", "per-light", "deferred"), .initial = "tiled", .label = "Way",
     .tip = "All lights in one pass, a pass for each, or from a G-buffer. The picture is the same; the speed differs"},
    {"occlusion", .initial = "0", .limits = {0, 8}, .slider = {0, 3}, .widget = GESSO_WIDGET_SLIDER,
     .label = "Occlusion", .tip = "How much ambient light is kept out of creases. 1 is true to life"},
    {"occlusion-reach", .initial = "1.5", GESSO_LENGTH, .slider = {0.1, 5}, .widget = GESSO_WIDGET_SLIDER,
     .label = "Occlusion Reach", .tip = "How far from a crease it darkens"},
    {"environment", GESSO_FILE_OF(((const char *const[]){"hdr", "exr", "png", "jpg", "jpeg", "dds", "env", NULL})),
     .label = "Environment", .tip = "A panorama that gives the sky, ambient light and reflections"},
    {"environment-rotation", .initial = "0", .limits = {-360, 360}, .slider = {-180, 180},
     .widget = GESSO_WIDGET_SLIDER, .unit = "°", .label = "Rotation", .tip = "Of the environment, from +Z towards +X"},
    {"environment-strength", .initial = "1", .limits = {0, 1000}, .slider = {0, 4}, .widget = GESSO_WIDGET_SLIDER,
     .label = "Strength", .tip = "Of the environment's light"},
};
const GessoEntityType gesso_type_lighting = {
    GESSO_SCHEMA_OF("lighting", "Lighting", lighting, &gesso_named_schema, "How the level is lit"),
    GESSO_ENTITY_LIGHTING,
    .family = "Art",
    .icon = "light",
    .colour = {0.85F, 0.85F, 0.85F},
};
