#include "panels/charter/commands.h"

#include "panels/charter/editing/actions.h"
#include "panels/charter/navigation/navigator.h"
#include "panels/charter/play/playing.h"
#include "panels/charter/post/post-actions.h"
#include "panels/charter/stage/commands.h"
#include "panels/charter/terrain/maps.h"
#include "panels/charter/terrain/sculptor.h"

/* The target is a type, and may go on with a property and its value. */
#define PLACE(recipe, label, menu)                                                                                     \
    {                                                                                                                  \
        "place::" recipe, label, "Place" menu, 0, NULL, "s", NULL                                                      \
    }

const GessoCommand gesso_charter_commands[] = {
    GESSO_LEVEL_EDITING_COMMANDS,
    GESSO_POST_COMMANDS,

    PLACE("box", "Box", "/Block-out"),
    PLACE("ramp", "Ramp", "/Block-out"),
    PLACE("sphere", "Sphere", "/Block-out"),
    PLACE("marker", "Marker", "/Gameplay"),
    PLACE("player-start", "Player Start", "/Gameplay"),
    PLACE("region", "Region", "/Gameplay"),
    PLACE("region.shape.polygon", "Drawn Region", "/Gameplay"),
    PLACE("spawner", "Spawner", "/Gameplay"),
    PLACE("route", "Route", "/Gameplay"),
    PLACE("cover", "Cover", "/Gameplay"),
    PLACE("model", "Model…", "/Art"),
    PLACE("actor", "Actor…", "/Art"),
    PLACE("particles", "Particles…", "/Art"),
    PLACE("prefab", "Prefab…", "/Art"),
    PLACE("light", "Light", "/Art"),
    PLACE("light.kind.spot", "Spotlight", "/Art"),
    PLACE("sun", "Sun", "/Art"),
    PLACE("lighting", "Lighting", "/Art"),
    PLACE("agent", "Agent", "/Navigation"),
    PLACE("nav-area", "Area", "/Navigation"),
    PLACE("nav-area.shape.polygon", "Drawn Area", "/Navigation"),
    PLACE("nav-blocker", "Blocker", "/Navigation"),
    PLACE("nav-link", "Jump Link", "/Navigation"),
    PLACE("nav-bounds", "Bounds", "/Navigation"),
    PLACE("expect-path", "Expect Path", "/Tests"),
    PLACE("expect-no-path", "Expect No Path", "/Tests"),
    PLACE("expect-cover", "Expect Cover", "/Tests"),

    GESSO_LEVEL_STAGE_COMMANDS,
    GESSO_SCULPTING_COMMANDS,
    GESSO_MAP_COMMANDS,
    GESSO_NAVIGATION_COMMANDS,
    GESSO_LEVEL_PLAYING_COMMANDS,
    {0},
};
