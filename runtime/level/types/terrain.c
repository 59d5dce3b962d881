#include "runtime/level/types/rows.h"
#include "runtime/terrain/samples.h"

static const GessoProperty terrain[] = {
    {"size", .initial = "1024", .limits = {1, GESSO_FURTHEST}, .unit = "m", .label = "Size", .group = "Extent",
     .tip = "Along a side. Its position is its middle"},
    {"lowest", .initial = "-32", .limits = {-2e4, 2e4}, .unit = "m", .label = "Lowest", .group = "Extent",
     .tip = "The height of black in a height map, and the deepest that it can be dug"},
    {"highest", .initial = "160", .limits = {-2e4, 2e4}, .unit = "m", .label = "Highest", .group = "Extent",
     .tip = "The height of white in a height map. Generated summits stay a fifth below it"},
    {"resolution", GESSO_VALUE_UINT, .initial = "1025",
     .limits = {GESSO_TERRAIN_FEWEST_SAMPLES, GESSO_TERRAIN_MOST_SAMPLES}, .label = "Resolution", .group = "Extent",
     .tip = "Samples along a side of a generated map"},
    {"shape", GESSO_OPTIONS("island", "mountains", "hills", "mesas", "flat"), .initial = "hills", .label = "Shape",
     .group = "Heights", .tip = "What is generated. Sculpting stays on top if this changes"},
    {"seed", GESSO_VALUE_UINT, .initial = "1", .limits = {0, 1e9}, .label = "Seed", .group = "Heights",
     .only_if = "shape=island|mountains|hills|mesas", .tip = "Each number gives another landscape"},
    {"feature-size", .initial = "400", .limits = {1, GESSO_FURTHEST}, .slider = {50, 3000},
     .widget = GESSO_WIDGET_SLIDER, .unit = "m", .label = "Feature size", .group = "Heights",
     .only_if = "shape=island|mountains|hills|mesas", .tip = "From one summit to the next"},
    {"roughness", .initial = "0.5", .limits = {0, 1}, .slider = {0, 1}, .widget = GESSO_WIDGET_SLIDER,
     .label = "Roughness", .group = "Heights", .only_if = "shape=island|mountains|hills|mesas",
     .tip = "From worn smooth to craggy"},
    {"collides", GESSO_SWITCH, .initial = "true", .label = "Collides",
     .tip = "If not, it is only seen, as far mountains are"},
};
const GessoEntityType gesso_type_terrain = {
    GESSO_SCHEMA_OF("terrain", "Terrain", terrain, &gesso_placed_schema, "Ground to sculpt and paint"),
    GESSO_ENTITY_TERRAIN,
    .family = "Outdoors",
    .icon = "terrain",
    .colour = {0.55F, 0.78F, 0.4F},
};
