#include "runtime/level/types/rows.h"

static const GessoProperty water[] = {
    {"enabled", GESSO_SWITCH, .initial = "true", .label = "Enabled", .tip = "If not, it waits for a script"},
};
const GessoEntityType gesso_type_water = {
    GESSO_SCHEMA_OF("water", "Water", water, &gesso_placed_schema, "A pool with ripples"),
    GESSO_ENTITY_WATER,
    .family = "Art",
    .icon = "light",
    .colour = {0.85F, 0.85F, 0.85F},
};
