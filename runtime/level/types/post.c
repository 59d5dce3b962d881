#include "runtime/level/types/rows.h"

static const GessoProperty post[] = {
    {"effect", GESSO_FILE_OF(((const char *const[]){"fx", "material.xml", NULL})), .label = "Effect",
     .tip = "An effect or a material that works on the picture"},
    {"technique", GESSO_VALUE_TEXT, .widget = GESSO_WIDGET_HIDDEN, .label = "Technique",
     .tip = "Of its effect. With none, the first"},
    {"enabled", GESSO_SWITCH, .initial = "true", .label = "Enabled",
     .tip = "If not, it waits for a script or the game to fade it in"},
    {"strength", .initial = "1", .limits = {0, 1}, .slider = {0, 1}, .widget = GESSO_WIDGET_SLIDER, .label = "Strength",
     .tip = "From none of it to all"},
    {"region", GESSO_LINK_TO("region"), .label = "Region", .group = "Blending",
     .tip = "It shows only to a player or camera in this region. With none, everywhere"},
    {"blend", .initial = "2", .limits = {0, GESSO_FURTHEST}, .slider = {0, 20}, .unit = "m", .label = "Blend distance",
     .group = "Blending", .tip = "It begins this far outside its region"},
    {"fade-in", .limits = {0, 86400}, .slider = {0, 10}, .unit = "s", .label = "Fade in", .group = "Blending",
     .tip = "How long it takes to come, when it is switched on or the player enters its region"},
    {"fade-out", .limits = {0, 86400}, .slider = {0, 10}, .unit = "s", .label = "Fade out", .group = "Blending",
     .tip = "How long it takes to go"},
};
const GessoEntityType gesso_type_post = {
    GESSO_SCHEMA_OF("post", "Post Effect", post, &gesso_named_schema,
                    "Works on the finished picture, after those above it"),
    GESSO_ENTITY_POST,
    .family = "Art",
    .icon = "post",
    .colour = {0.75F, 0.65F, 1},
};
