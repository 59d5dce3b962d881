/* The types that make something happen. */
#include "runtime/level/types/rows.h"

const GessoEntityType gesso_type_marker = {
    {"marker", "A named place: a goal, or an end of a test", .label = "Marker", .base = &gesso_placed_schema},
    GESSO_ENTITY_MARKER,
    .family = "Gameplay",
    .icon = "marker",
    .colour = {0.45F, 0.85F, 1},
};

static const GessoProperty start[] = {
    {"agent", GESSO_LINK_TO("agent"), .label = "Agent",
     .tip = "Gives the player's size, step and slope. With none, the first"},
};
const GessoEntityType gesso_type_start = {
    GESSO_SCHEMA_OF("player-start", "Player Start", start, &gesso_placed_schema, "Where the player begins"),
    GESSO_ENTITY_START,
    .family = "Gameplay",
    .icon = "start",
    .colour = {0.5F, 0.95F, 0.55F},
};

static const GessoProperty region[] = {
    {"script", GESSO_FILE_OF(((const char *const[]){"lua", NULL})), .label = "Script",
     .tip = "Lua that hears who enters and leaves"},
};
const GessoEntityType gesso_type_region = {
    GESSO_SCHEMA_OF("region", "Region", region, &gesso_volume_schema, "A space that tells who enters and leaves it"),
    GESSO_ENTITY_REGION,
    .family = "Gameplay",
    .icon = "region",
    .colour = {1, 0.76F, 0.25F},
};

static const GessoProperty spawner[] = {
    {"actor", GESSO_FILE_OF(gesso_actor_file_suffixes), .label = "Actor",
     .tip = "What it spawns. With none, a stock figure"},
    {"agent", GESSO_LINK_TO("agent"), .label = "Agent", .tip = "Their size and speed. With none, the first"},
    {"count", GESSO_VALUE_UINT, .initial = "1", .limits = {0, 10000}, .slider = {1, 20}, .label = "Count",
     .tip = "How many in each wave"},
    {"interval", .initial = "1", .limits = {0, 86400}, .slider = {0, 10}, .unit = "s", .label = "Interval",
     .tip = "From one actor to the next"},
    {"spread", .limits = {0, 1000}, .slider = {0, 10}, .unit = "m", .label = "Spread",
     .tip = "They appear anywhere this near"},
    {"waves", GESSO_VALUE_UINT, .initial = "1", .limits = {1, 10000}, .slider = {1, 10}, .label = "Waves",
     .tip = "How many times it spawns its count"},
    {"wave-interval", .initial = "5", .limits = {0, 86400}, .slider = {0, 60}, .unit = "s", .label = "Between waves",
     .tip = "From the last actor of a wave to the first of the next"},
    {"trigger", GESSO_LINK_TO("region"), .label = "Trigger", .group = "Links",
     .tip = "It starts when someone first enters this region. With none, at once"},
    {"goal", GESSO_LINK_TO("place"), .label = "Goal", .group = "Links", .tip = "Where they go"},
    {"route", GESSO_LINK_TO("route"), .label = "Route", .group = "Links",
     .tip = "What they patrol; with a goal too, the way that they take to it"},
    {"enabled", GESSO_SWITCH, .initial = "true", .label = "Enabled", .tip = "If not, it waits for a script"},
};
const GessoEntityType gesso_type_spawner = {
    GESSO_SCHEMA_OF("spawner", "Spawner", spawner, &gesso_placed_schema, "Brings actors in, and sends them somewhere"),
    GESSO_ENTITY_SPAWNER,
    .family = "Gameplay",
    .icon = "spawner",
    .colour = {1, 0.5F, 0.75F},
};

static const GessoProperty route[] = {
    {"points", GESSO_WORDS, .initial = "0 0 0; 4 0 0", .label = "Points",
     .tip = "X, Y and Z of each, from its position, split by semicolons"},
    {"loop", GESSO_SWITCH, .initial = "true", .label = "Loop",
     .tip = "The last point leads to the first. If not, actors turn back"},
    {"wait", .limits = {0, 86400}, .slider = {0, 10}, .unit = "s", .label = "Wait", .tip = "At each point"},
};
const GessoEntityType gesso_type_route = {
    GESSO_SCHEMA_OF("route", "Route", route, &gesso_placed_schema, "Points to patrol"),
    GESSO_ENTITY_ROUTE,
    .family = "Gameplay",
    .icon = "route",
    .colour = {0.75F, 0.6F, 1},
};
