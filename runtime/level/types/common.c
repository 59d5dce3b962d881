/* What types share, and the types that arrange others. */
#include "runtime/level/types/rows.h"

static const GessoProperty level[] = {
    {"version", GESSO_VALUE_UINT, .initial = "1", .widget = GESSO_WIDGET_HIDDEN, .label = "Version",
     .tip = "Of the file's format"},
    {"view", GESSO_WORDS, .label = "Opening view", .tip = "The eye's X, Y and Z, then those of what it looks at"},
};
const GessoSchema gesso_level_schema = GESSO_SCHEMA_OF("level", "Level", level, NULL, "A place to play in");

static const GessoProperty named[] = {
    {"name", GESSO_WORDS, .label = "Name", .tip = "Links, events and scripts know it by this"},
};
const GessoSchema gesso_named_schema = GESSO_SCHEMA_OF("named", NULL, named, NULL, NULL);

static const GessoProperty placed[] = {
    {"position", .count = 3, .limits = {-GESSO_FURTHEST, GESSO_FURTHEST}, .unit = "m", .label = "Position",
     .group = "Place", .tip = "Within its group. A shape's is its centre"},
    {"rotation", .count = 3, .limits = {-3600, 3600}, .unit = "°", .label = "Rotation", .group = "Place",
     .tip = "About Z, then X, then Y. An entity faces along its own Z"},
    {"layer", GESSO_LINK_TO("layer"), .label = "Layer", .group = "Arrangement",
     .tip = "It is hidden and locked with this layer"},
    {"tags", GESSO_WORDS, .label = "Tags", .group = "Arrangement",
     .tip = "Words for scripts, the search and the game, split by spaces"},
    {"hidden", GESSO_SWITCH, .label = "Hidden", .group = "Arrangement",
     .tip = "The editor does not show it. It still blocks and plays"},
    {"locked", GESSO_SWITCH, .label = "Locked", .group = "Arrangement",
     .tip = "It cannot be picked or moved in the view"},
};
const GessoSchema gesso_placed_schema = GESSO_SCHEMA_OF("placed", NULL, placed, &gesso_named_schema, NULL);

static const GessoProperty scaled[] = {
    {"scale", .count = 3, .initial = "1 1 1", .limits = {-1e4, 1e4}, .label = "Scale", .group = "Place",
     .tip = "Along its own axes. A negative number mirrors it"},
};
const GessoSchema gesso_scaled_schema = GESSO_SCHEMA_OF("scaled", NULL, scaled, &gesso_placed_schema, NULL);

static const GessoProperty volume[] = {
    {"shape", GESSO_OPTIONS("box", "sphere", "cylinder", "polygon"), .initial = "box", .label = "Shape",
     .tip = "A polygon is drawn on the ground; the others lie about their position"},
    {"size", .count = 3, .initial = "4 3 4", GESSO_LENGTH, .label = "Size", .only_if = "shape=box",
     .tip = "Its full width, height and depth"},
    {"radius", .initial = "2", GESSO_LENGTH, .slider = {0.1, 20}, .label = "Radius", .only_if = "shape=sphere|cylinder",
     .tip = "From its middle to its side"},
    {"height", .initial = "3", GESSO_LENGTH, .slider = {0.1, 20}, .label = "Height",
     .only_if = "shape=cylinder|polygon", .tip = "From its bottom to its top"},
    {"corners", GESSO_WORDS, .initial = "-2 -2; -2 2; 2 2; 2 -2", .label = "Corners", .only_if = "shape=polygon",
     .tip = "X and Z of each, from its position, split by semicolons"},
};
const GessoSchema gesso_volume_schema = GESSO_SCHEMA_OF("volume", NULL, volume, &gesso_placed_schema, NULL);

static const GessoProperty group[] = {
    {"generated", GESSO_VALUE_TEXT, .widget = GESSO_WIDGET_HIDDEN, .label = "Generated",
     .tip = "Where cover points were generated in it, so that those that are deleted stay so"},
};
const GessoEntityType gesso_type_group = {
    GESSO_SCHEMA_OF("group", "Group", group, &gesso_scaled_schema, "Holds entities that move together"),
    GESSO_ENTITY_GROUP,
    .family = "Arrangement",
    .icon = "group",
    .colour = {0.8F, 0.8F, 0.8F},
};

static const GessoProperty prefab[] = {
    {"file", GESSO_FILE_OF(((const char *const[]){"level.xml", NULL})), .label = "Prefab",
     .tip = "A level, whose entities stand here"},
};
const GessoEntityType gesso_type_prefab = {
    GESSO_SCHEMA_OF("prefab", "Prefab", prefab, &gesso_scaled_schema,
                    "Entities from another file, which follow that file but for what is changed here"),
    GESSO_ENTITY_PREFAB,
    .family = "Art",
    .icon = "prefab",
    .colour = {0.55F, 0.75F, 1},
};

static const GessoProperty override[] = {
    {"target", GESSO_WORDS, .label = "Target",
     .tip = "An entity of the prefab, by its id or name there; in a nested prefab, Lamp/Bulb"},
    {"property", GESSO_WORDS, .label = "Property", .tip = "Which of its values is changed"},
    {"value", GESSO_WORDS, .label = "Value", .tip = "What it is here"},
    {"label", GESSO_WORDS, .label = "Label", .tip = "What the target was called, for those who read the file"},
    {"file", GESSO_VALUE_PATH, .widget = GESSO_WIDGET_HIDDEN, .label = "File", .tip = "The value, if that is a path"},
};
const GessoSchema gesso_override_schema =
    GESSO_SCHEMA_OF("override", "Override", override, NULL, "In a prefab: a value that differs from the prefab's file");

static const GessoProperty layer[] = {
    {"hidden", GESSO_SWITCH, .label = "Hidden", .tip = "The editor does not show its entities"},
    {"locked", GESSO_SWITCH, .label = "Locked", .tip = "Its entities cannot be picked or moved in the view"},
};
const GessoEntityType gesso_type_layer = {
    GESSO_SCHEMA_OF("layer", "Layer", layer, &gesso_named_schema, "Hides or locks many entities at once"),
    GESSO_ENTITY_LAYER,
    .family = "Arrangement",
    .icon = "layer",
    .colour = {0.8F, 0.8F, 0.8F},
};
