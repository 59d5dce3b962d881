#include "runtime/level/types/rows.h"

static const GessoProperty text[] = {
    {"enabled", GESSO_SWITCH, .initial = "true", .label = "Enabled", .tip = "If not, it waits for a script"},
};
const GessoEntityType gesso_type_text = {
    GESSO_SCHEMA_OF("text", "Text", text, &gesso_placed_schema, "A sign or a label"),
    GESSO_ENTITY_TEXT,
    .family = "Art",
    .icon = "light",
    .colour = {0.85F, 0.85F, 0.85F},
};
