#include "runtime/level/types/rows.h"

static const GessoProperty post[] = {
    {"enabled", GESSO_SWITCH, .initial = "true", .label = "Enabled", .tip = "If not, it waits for a script"},
};
const GessoEntityType gesso_type_post = {
    GESSO_SCHEMA_OF("post", "Post effect", post, &gesso_named_schema, "Works on the finished picture"),
    GESSO_ENTITY_POST,
    .family = "Art",
    .icon = "light",
    .colour = {0.85F, 0.85F, 0.85F},
};
