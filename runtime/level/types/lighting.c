#include "runtime/level/types/rows.h"

static const GessoProperty lighting[] = {
    {"enabled", GESSO_SWITCH, .initial = "true", .label = "Enabled", .tip = "If not, it waits for a script"},
};
const GessoEntityType gesso_type_lighting = {
    GESSO_SCHEMA_OF("lighting", "Lighting", lighting, &gesso_named_schema, "How the level is lit"),
    GESSO_ENTITY_LIGHTING,
    .family = "Art",
    .icon = "light",
    .colour = {0.85F, 0.85F, 0.85F},
};
