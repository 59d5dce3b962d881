#include "runtime/level/types/rows.h"

static const GessoProperty terrain_layer[] = {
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
