/* The types that shape the nav-mesh, stand on it or test it. */
#include "runtime/level/types/rows.h"

#define ANY_AGENT GESSO_LINK_TO("agent"), .label = "Agent", .tip = "Whom it concerns. With none, all"
#define ONE_AGENT GESSO_LINK_TO("agent"), .label = "Agent", .tip = "Who walks. With none, the first"

static const GessoProperty agent[] = {
    {"radius", .initial = "0.3", .limits = {0.01, 100}, .slider = {0.1, 2}, .unit = "m", .label = "Radius",
     .tip = "It keeps this far from walls and edges"},
    {"height", .initial = "1.8", .limits = {0.05, 100}, .slider = {0.5, 4}, .unit = "m", .label = "Height",
     .tip = "The headroom that it needs"},
    {"climb", .initial = "0.4", .limits = {0, 100}, .slider = {0, 2}, .unit = "m", .label = "Climb",
     .tip = "The highest step that it takes"},
    {"slope", .initial = "45", .limits = {0, 89}, .slider = {0, 89}, .widget = GESSO_WIDGET_SLIDER, .unit = "°",
     .label = "Slope", .tip = "The steepest ground that it walks on"},
    {"wade", .initial = "0.9", .limits = {0, 2e4}, .slider = {0, 2}, .unit = "m", .label = "Wade",
     .tip = "The deepest ocean that it walks in. Unless given, half its height"},
    {"speed", .initial = "3", .limits = {0.01, 1000}, .slider = {0.5, 10}, .unit = "m/s", .label = "Speed",
     .tip = "How fast it walks"},
    {"cell-size", .initial = "0.075", .limits = {0.01, 100}, .slider = {0.05, 1}, .unit = "m", .label = "Cell size",
     .group = "Baking",
     .tip = "Smaller is truer and slower. Unless given, a quarter of the radius, or less for a low climb"},
    {"cell-height", .initial = "0.1", .limits = {0.005, 100}, .slider = {0.02, 1}, .unit = "m", .label = "Cell height",
     .group = "Baking", .tip = "Unless given, a quarter of the climb, or less for a high one"},
};
const GessoEntityType gesso_type_agent = {
    GESSO_SCHEMA_OF("agent", "Agent", agent, &gesso_named_schema, "A kind of walker, with a nav-mesh of its own"),
    GESSO_ENTITY_AGENT,
    .family = "Navigation",
    .icon = "agent",
    .colour = {0.35F, 0.85F, 0.8F},
};

static const GessoProperty cover[] = {
    {"height", GESSO_OPTIONS("crouch", "stand"), .initial = "crouch", .label = "Height", .tip = "What it hides"},
    {"lean", GESSO_OPTIONS("none", "left", "right", "both"), .initial = "none", .label = "Lean",
     .tip = "The sides on which to look round it"},
    {"generated", GESSO_VALUE_TEXT, .widget = GESSO_WIDGET_HIDDEN, .label = "Generated",
     .tip = "How it was generated. If it has been changed since, generating again keeps it"},
};
const GessoEntityType gesso_type_cover = {
    GESSO_SCHEMA_OF("cover", "Cover", cover, &gesso_placed_schema, "A place to hide, which faces what hides it"),
    GESSO_ENTITY_COVER,
    .family = "Gameplay",
    .icon = "cover",
    .colour = {1, 0.96F, 0.84F},
};

static const GessoProperty area[] = {
    {"cost", .initial = "4", .limits = {1, 1000}, .slider = {1, 20}, .label = "Cost",
     .tip = "A metre here counts as this many, so paths go round"},
    {"agent", ANY_AGENT},
};
const GessoEntityType gesso_type_nav_area = {
    GESSO_SCHEMA_OF("nav-area", "Area", area, &gesso_volume_schema, "Ground that actors would rather not cross"),
    GESSO_ENTITY_NAV_AREA,
    .family = "Navigation",
    .icon = "area",
    .colour = {0.8F, 0.65F, 0.4F},
};

static const GessoProperty blocker[] = {{"agent", ANY_AGENT}};
const GessoEntityType gesso_type_nav_blocker = {
    GESSO_SCHEMA_OF("nav-blocker", "Blocker", blocker, &gesso_volume_schema, "Cuts a hole in the nav-mesh"),
    GESSO_ENTITY_NAV_BLOCKER,
    .family = "Navigation",
    .icon = "blocker",
    .colour = {1, 0.55F, 0.4F},
};

static const GessoProperty jump[] = {
    {"end", .count = 3, .initial = "0 0 3", .limits = {-GESSO_FURTHEST, GESSO_FURTHEST}, .unit = "m", .label = "End",
     .tip = "Where the jump lands, from its position"},
    {"two-way", GESSO_SWITCH, .initial = "true", .label = "Two-way", .tip = "Actors can jump back too"},
    {"agent", ANY_AGENT},
};
const GessoEntityType gesso_type_nav_link = {
    GESSO_SCHEMA_OF("nav-link", "Jump Link", jump, &gesso_placed_schema, "A way over a gap, or down a ledge"),
    GESSO_ENTITY_NAV_LINK,
    .family = "Navigation",
    .icon = "jump",
    .colour = {0.35F, 0.85F, 0.8F},
};

static const GessoProperty bounds[] = {
    {"size", .count = 3, .initial = "50 20 50", GESSO_LENGTH, .label = "Size",
     .tip = "Its full width, height and depth"},
};
const GessoEntityType gesso_type_nav_bounds = {
    GESSO_SCHEMA_OF("nav-bounds", "Bounds", bounds, &gesso_placed_schema,
                    "Where a level has any, the nav-mesh keeps within them"),
    GESSO_ENTITY_NAV_BOUNDS,
    .family = "Navigation",
    .icon = "bounds",
    .colour = {0.35F, 0.85F, 0.8F},
};

static const GessoProperty ends[] = {
    {"from", GESSO_LINK_TO("place"), .label = "From", .tip = "Where the walk begins"},
    {"to", GESSO_LINK_TO("place"), .label = "To", .tip = "Where it ends"},
    {"agent", ONE_AGENT},
};
static const GessoSchema ends_schema = GESSO_SCHEMA_OF("ends", NULL, ends, &gesso_named_schema, NULL);

static const GessoProperty expect_path[] = {
    {"max-length", .limits = {0, 1e7}, .slider = {0, 200}, .unit = "m", .label = "At most",
     .tip = "The longest that the way may be. 0 is any length"},
};
const GessoEntityType gesso_type_expect_path = {
    GESSO_SCHEMA_OF("expect-path", "Expect Path", expect_path, &ends_schema, "Fails unless there is a way"),
    GESSO_ENTITY_EXPECT_PATH,
    .family = "Tests",
    .icon = "expect-path",
    .colour = {0.5F, 0.95F, 0.55F},
};

const GessoEntityType gesso_type_expect_no_path = {
    {"expect-no-path", "Fails if there is a way", .label = "Expect No Path", .base = &ends_schema},
    GESSO_ENTITY_EXPECT_NO_PATH,
    .family = "Tests",
    .icon = "expect-no-path",
    .colour = {0.5F, 0.95F, 0.55F},
};

static const GessoProperty expect_cover[] = {
    {"facing", GESSO_LINK_TO("place"), .label = "Facing", .tip = "The door, or whatever else, to hide from"},
    {"count", GESSO_VALUE_UINT, .initial = "1", .limits = {1, 10000}, .slider = {1, 10}, .label = "At least",
     .tip = "How many cover points must face it and be hidden from it"},
    {"within", .initial = "15", GESSO_LENGTH, .slider = {1, 50}, .label = "Within", .tip = "Further ones do not count"},
};
const GessoEntityType gesso_type_expect_cover = {
    GESSO_SCHEMA_OF("expect-cover", "Expect Cover", expect_cover, &gesso_named_schema,
                    "Fails unless enough cover points face a place"),
    GESSO_ENTITY_EXPECT_COVER,
    .family = "Tests",
    .icon = "expect-cover",
    .colour = {0.5F, 0.95F, 0.55F},
};
