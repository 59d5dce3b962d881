#include "runtime/level/types/rows.h"

static const GessoProperty ocean[] = {
    {"level", .limits = {-GESSO_FURTHEST, GESSO_FURTHEST}, .unit = "m", .label = "Sea level",
     .tip = "The height of calm water"},
};
const GessoEntityType gesso_type_ocean = {
    GESSO_SCHEMA_OF("ocean", "Ocean", ocean, &gesso_named_schema, "Water to the horizon"),
    GESSO_ENTITY_OCEAN,
    .family = "Outdoors",
    .icon = "ocean",
    .colour = {0.25F, 0.6F, 0.9F},
};
