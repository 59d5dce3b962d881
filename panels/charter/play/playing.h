/* Playing a level in its tab: the actions, the toolbar's buttons, and the panels "events" and "script". */
#pragma once

#include "panels/charter/stage/stage.h"
#include "panels/widgets/tool.h"

#define GESSO_LEVEL_PLAYING_COMMANDS                                                                                   \
    GESSO_ITEM("play-level", "Play from the Start", "Play", 0, "F5"),                                                  \
        GESSO_ITEM("play-from-camera", "Play from the Camera", "Play", 0, "<Shift>F5"),                                \
        GESSO_ITEM("watch-level", "Watch with No Player", "Play", 0, "<Control>F5"),                                   \
        GESSO_TOGGLE("pause-level", "Pause", "Play", 1, "F6"), GESSO_ITEM("step-level", "Step Once", "Play", 1, "F7"), \
        GESSO_ITEM("stop-level", "Stop", "Play", 1, "<Shift>F6"),                                                      \
        GESSO_TOGGLE("player-view", "Look Through the Player's Eyes", "Play", 2, "F4"),                                \
        GESSO_TOGGLE("player-overlays", "Show Overlays to the Player", "Play", 2, "<Shift>F4"),                        \
        GESSO_ITEM("edit-script", "Edit the Region's Script", "Play", 3, "F3"),                                        \
        GESSO_ITEM("new-script", "Give the Region a New Script", "Play", 3, NULL)

void gesso_level_playing_add(GessoLevelSession *session, GessoLevelStage *stage); /* The session owns what it makes. */
