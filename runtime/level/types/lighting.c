#include "runtime/level/types/rows.h"

static const GessoProperty lighting[] = {
    {"way", GESSO_OPTIONS("tiled", "per-light", "deferred"), .initial = "tiled", .label = "Way",
     .tip = "All lights in one pass, a pass for each, or from a G-buffer. The picture is the same; the speed differs"},
};
const GessoEntityType gesso_type_lighting = {
    GESSO_SCHEMA_OF("lighting", "Lighting", lighting, &gesso_named_schema, "How the level is lit"),
    GESSO_ENTITY_LIGHTING,
    .family = "Art",
    .icon = "light",
    .colour = {0.85F, 0.85F, 0.85F},
};
