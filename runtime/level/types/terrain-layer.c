#include "resources/formats/image-file.h"
#include "runtime/level/terrain-layers.h"
#include "runtime/level/types/rows.h"

#define SLIDES(from, to) .slider = {from, to}, .widget = GESSO_WIDGET_SLIDER
#define OF_RULE .group = "Rule", .only_if = "rule=true"

static const char *const picture_suffixes[] = {GESSO_IMAGE_EXTENSIONS, NULL};

const char *const gesso_ground_names[] = {"grass",  "dry-grass", "forest-floor", "dirt", "mud",   "sand",
                                          "gravel", "rock",      "cliff",        "snow", "plain", NULL};

static const GessoProperty terrain_layer[] = {
    {"ground", GESSO_VALUE_KEYWORD, .widget = GESSO_WIDGET_CHOICE, .options = gesso_ground_names, .initial = "grass",
     .label = "Ground", .group = "Look", .tip = "A stock ground, which shows unless it has a texture"},
    {"texture", GESSO_FILE_OF(picture_suffixes), .label = "Texture", .group = "Look",
     .tip = "Colours that tile, in place of the stock ground"},
    {"normal-map", GESSO_FILE_OF(picture_suffixes), .role = GESSO_ROLE_NORMAL, .label = "Normal map", .group = "Look",
     .tip = "Its green points up the picture"},
    {"displacement", GESSO_FILE_OF(picture_suffixes), .role = GESSO_ROLE_DATA, .label = "Displacement", .group = "Look",
     .tip = "Where layers meet, what is high in it shows first. With none, what is bright does"},
    {"tint", GESSO_LINEAR_COLOUR, .initial = "1 1 1", .label = "Tint", .group = "Look",
     .tip = "Multiplies its colours"},
    {"repeat", .initial = "3", .limits = {0.01, GESSO_FURTHEST}, SLIDES(0.5, 30), .unit = "m", .label = "Repeat",
     .group = "Look", .tip = "The width of its texture on the ground"},
    {"roughness", .initial = "0.9", .limits = {0, 1}, SLIDES(0, 1), .label = "Roughness", .group = "Look",
     .tip = "From wet to matt"},
    {"bumpiness", .initial = "1", .limits = {-8, 8}, SLIDES(0, 2), .label = "Bumpiness", .group = "Look",
     .tip = "The strength of its normal map"},
    {"variation", .initial = "0.5", .limits = {0, 1}, SLIDES(0, 1), .label = "Variation", .group = "Look",
     .tip = "How much its colour drifts across the land"},
    {"shuffle", GESSO_SWITCH, .initial = "true", .label = "Shuffle", .group = "Look",
     .tip = "Hides repeats by shifting the texture about, and enlarging it far away. Turn it off for paving"},
    {"rule", GESSO_SWITCH, .initial = "false", .label = "By rule", .group = "Rule",
     .tip = "If not, it shows only where it is painted. The first layer lies beneath everything anyway"},
    {"slope-from", .initial = "0", .limits = {0, 90}, SLIDES(0, 90), .unit = "°", .label = "Slope from", OF_RULE,
     .tip = "It lies on nothing flatter"},
    {"slope-to", .initial = "90", .limits = {0, 90}, SLIDES(0, 90), .unit = "°", .label = "Slope to", OF_RULE,
     .tip = "It lies on nothing steeper"},
    {"slope-blend", .initial = "8", .limits = {0.1, 90}, SLIDES(0.1, 30), .unit = "°", .label = "Slope blend", OF_RULE,
     .tip = "Across this much slope it fades out"},
    {"height-from", .initial = "-20000", .limits = {-2e4, 2e4}, .unit = "m", .label = "Height from", OF_RULE,
     .tip = "It lies on nothing lower. Heights count from the terrain's position"},
    {"height-to", .initial = "20000", .limits = {-2e4, 2e4}, .unit = "m", .label = "Height to", OF_RULE,
     .tip = "It lies on nothing higher"},
    {"height-blend", .initial = "4", .limits = {0.05, 2e4}, SLIDES(0.05, 100), .unit = "m", .label = "Height blend",
     OF_RULE, .tip = "Across this much height it fades out"},
    {"raggedness", .initial = "0.5", .limits = {0, 1}, SLIDES(0, 1), .label = "Raggedness", OF_RULE,
     .tip = "How far noise breaks up its edges"},
    {"cover", .initial = "1", .limits = {0, 1}, SLIDES(0, 1), .label = "Cover", OF_RULE,
     .tip = "Below 1, it lies in patches that take about this share of the ground"},
    {"paint", GESSO_VALUE_UINT, .limits = {0, 1e9}, .widget = GESSO_WIDGET_HIDDEN, .label = "Paint",
     .tip = "The number by which the tiles know what was painted with it; 0 until then"},
};
const GessoEntityType gesso_type_terrain_layer = {
    GESSO_SCHEMA_OF("terrain-layer", "Terrain Layer", terrain_layer, &gesso_named_schema,
                    "A kind of ground, where its rules put it or it is painted"),
    GESSO_ENTITY_TERRAIN_LAYER,
    .family = "Outdoors",
    .icon = "terrain-layer",
    .colour = {0.78F, 0.68F, 0.45F},
};
