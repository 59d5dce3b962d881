#include "runtime/level/types/rows.h"
#include "runtime/terrain/samples.h"

static const char *const map_suffixes[] = {"png", "raw", "r16", "r8", "r32", NULL};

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
    {"grid", GESSO_VALUE_UINT, 2, .initial = "1025 1025",
     .limits = {GESSO_TERRAIN_FEWEST_SAMPLES, GESSO_TERRAIN_MOST_SAMPLES}, .widget = GESSO_WIDGET_HIDDEN,
     .label = "Sculpted grid", .group = "Extent",
     .tip = "The samples along X and Z that its tiles were made on. The first stroke writes it"},
    {"file", GESSO_FILE_OF(map_suffixes), .label = "Height map", .group = "Heights",
     .tip = "A 16-bit PNG or RAW file, in place of generated heights. Sculpting stays on top if it changes"},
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
    {"raw-width", GESSO_VALUE_UINT, .limits = {0, GESSO_TERRAIN_MOST_SAMPLES}, .label = "Width", .group = "RAW file",
     .tip = "Samples in each row of a RAW height map; 0 for a square one"},
    {"raw-bits", GESSO_OPTIONS("8", "16", "32"), .initial = "16", .label = "Bits", .group = "RAW file",
     .tip = "Of each sample. 32 means floats from 0 to 1. A .r8 or .r32 file needs none stated"},
    {"raw-byte-order", GESSO_OPTIONS("little", "big"), .initial = "little", .label = "Byte order", .group = "RAW file",
     .tip = "Programs call little Windows or IBM PC, and big Mac. The wrong one gives spikes"},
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
