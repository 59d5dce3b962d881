/* The stage's rows in Charter's table of commands. */
#pragma once

#include "panels/widgets/filter-controls.h"
#include "panels/widgets/statistics-card.h"

#define GESSO_LEVEL_STAGE_COMMANDS                                                                                     \
    GESSO_CHOICE("gizmo::select", "Select", "Tools", 0, "q"), GESSO_CHOICE("gizmo::move", "Move", "Tools", 0, "w"),    \
        GESSO_CHOICE("gizmo::rotate", "Rotate", "Tools", 0, "e"),                                                      \
        GESSO_CHOICE("gizmo::scale", "Scale", "Tools", 0, "r"), GESSO_TOGGLE("wire", "Wire Links", "Tools", 0, "l"),   \
        GESSO_ITEM("draw::box", "Draw Box", "Tools/Draw", 0, "b"),                                                     \
        GESSO_ITEM("draw::ramp", "Draw Ramp", "Tools/Draw", 0, "<Shift>b"),                                            \
        GESSO_ITEM("draw::region", "Draw Region", "Tools/Draw", 0, "p"),                                               \
        GESSO_ITEM("draw::nav-area", "Draw Area", "Tools/Draw", 0, NULL),                                              \
        GESSO_ITEM("draw::nav-blocker", "Draw Blocker", "Tools/Draw", 0, NULL),                                        \
        GESSO_ITEM("draw::route", "Draw Route", "Tools/Draw", 0, "<Shift>p"),                                          \
        GESSO_ITEM("draw::nav-link", "Draw Jump Link", "Tools/Draw", 0, "j"),                                          \
        GESSO_TOGGLE("local-axes", "Use Local Axes", "Tools", 1, "x"),                                                 \
        GESSO_TOGGLE("snap-grid", "Snap to Grid", "Tools/Snapping", 1, "g"),                                           \
        GESSO_TOGGLE("snap-angle", "Snap Angles", "Tools/Snapping", 1, "<Shift>g"),                                    \
        GESSO_TOGGLE("snap-surface", "Snap to Surfaces", "Tools/Snapping", 1, "u"),                                    \
        GESSO_TOGGLE("tilt-to-surface", "Tilt with Surfaces", "Tools/Snapping", 1, "<Shift>u"),                        \
        GESSO_ITEM("finer-grid", "Halve the Grid Step", "Tools/Snapping", 2, "bracketleft"),                           \
        GESSO_ITEM("coarser-grid", "Double the Grid Step", "Tools/Snapping", 2, "bracketright"),                       \
        GESSO_ITEM("edit-steps", "Set Steps…", "Tools/Snapping", 2, NULL),                                             \
        GESSO_ITEM("drop-to-floor", "Drop to Floor", "Tools", 2, "End"),                                               \
        GESSO_ITEM("align-to-grid", "Align to Grid", "Tools", 2, "<Shift>End"),                                        \
        GESSO_ITEM("next-knob", "Choose Next Handle", "Tools/Handles", 2, "k"),                                        \
        GESSO_ITEM("previous-knob", "Choose Previous Handle", "Tools/Handles", 2, "<Shift>k"),                         \
        GESSO_ITEM("add-point", "Add Point After It", "Tools/Handles", 3, "~Insert"),                                  \
        GESSO_ITEM("remove-point", "Remove Point", "Tools/Handles", 3, "~Delete"),                                     \
        GESSO_CHOICE("view-side::perspective", "Look in Perspective", "Camera", 0, "1"),                               \
        GESSO_CHOICE("view-side::top", "Look from the Top", "Camera", 0, "2"),                                         \
        GESSO_CHOICE("view-side::front", "Look from the Front", "Camera", 0, "3"),                                     \
        GESSO_CHOICE("view-side::side", "Look from the Side", "Camera", 0, "4"),                                       \
        GESSO_TOGGLE("four-views", "Show All Four Views", "Camera", 0, "5"),                                           \
        GESSO_ITEM("frame", "Frame the Selection", "Camera", 1, "f"),                                                  \
        GESSO_ITEM("frame-all", "Frame the Level", "Camera", 1, "~Home"),                                              \
        GESSO_ITEM("opening-view", "Go to the Opening View", "Camera", 1, "0"),                                        \
        GESSO_ITEM("keep-opening-view", "Open with This View", "Camera", 1, NULL),                                     \
        GESSO_TOGGLE("fly", "Fly", "Camera", 2, "<Shift>f"),                                                           \
        GESSO_ITEM("edit-keys", "Set Speed and Keys…", "Camera", 2, NULL),                                             \
        GESSO_TOGGLE("show-overlays", "Show Overlays", "Camera", 3, "o"),                                              \
        GESSO_TOGGLE("show-grid", "Show Grid", "Camera/Show", 3, NULL),                                                \
        GESSO_TOGGLE("show-icons", "Show Icons", "Camera/Show", 3, NULL),                                              \
        GESSO_TOGGLE("show-names", "Show Names", "Camera/Show", 3, NULL),                                              \
        GESSO_TOGGLE("show-links", "Show Links", "Camera/Show", 3, NULL),                                              \
        GESSO_TOGGLE("show-outlines", "Show Volumes and Routes", "Camera/Show", 3, NULL),                              \
        GESSO_TOGGLE("show-facing", "Show Facing and Cover", "Camera/Show", 3, NULL),                                  \
        GESSO_TOGGLE("show-ranges", "Show Light Ranges", "Camera/Show", 3, NULL),                                      \
        GESSO_TOGGLE("show-shadows", "Show Shadows", "Camera/Show", 4, NULL),                                          \
        GESSO_TOGGLE("show-sky", "Show Sky and Time of Day", "Camera/Show", 4, NULL),                                  \
        GESSO_TOGGLE("show-haze", "Show Haze and Mist", "Camera/Show", 4, NULL),                                       \
        GESSO_TOGGLE("show-particles", "Show Particles", "Camera/Show", 4, NULL),                                      \
        GESSO_TOGGLE("show-post", "Show Post Effects", "Camera/Show", 4, "<Shift>o"),                                  \
        GESSO_TOGGLE("animate", "Animate While Editing", "Camera/Show", 4, NULL),                                      \
        GESSO_STATISTICS_COMMAND("Camera", 3), GESSO_FILTER_COMMANDS("Camera/Filters", 4),                             \
        GESSO_SCRIPTED("set-grid-step", "d"), GESSO_SCRIPTED("set-angle-step", "d"),                                   \
        GESSO_SCRIPTED("set-scale-step", "d"), GESSO_SCRIPTED("set-fly-speed", "d"),                                   \
        GESSO_CHOICE("set-camera", NULL, NULL, 0,                                                                      \
                     NULL) /* Of the active view: the eye's X, Y and Z, then the target's. */
