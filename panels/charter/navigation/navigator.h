/* Navigation in a Charter tab: the overlay, the path tester, Why Not Here, cover and the threat, with their panel. */
#pragma once

#include "panels/charter/stage/stage.h"
#include "panels/widgets/tool.h"

/* clang-format off */
#define GESSO_NAVIGATION_COMMANDS \
    GESSO_TOGGLE("show-nav-mesh", "Show Nav-Mesh", "Navigation", 0, "n"), \
    GESSO_ITEM("next-agent", "Show Next Agent", "Navigation", 0, "<Shift>n"), \
    GESSO_TOGGLE("why-not-here", "Why Not Here?", "Navigation", 0, "y"), \
    GESSO_ITEM("add-nav-bounds", "Add Bounds Here", "Navigation", 0, NULL), \
    GESSO_TOGGLE("test-path", "Test a Path", "Navigation", 1, "t"), \
    GESSO_ITEM("path-from-selection", "Put Its Ends at the Selection", "Navigation", 1, NULL), \
    GESSO_ITEM("swap-path-ends", "Swap Its Ends", "Navigation", 1, NULL), \
    GESSO_ITEM("keep-path", "Keep It as a Test", "Navigation", 1, NULL), \
    GESSO_ITEM("generate-cover", "Generate Cover", "Navigation", 2, NULL), \
    GESSO_TOGGLE("show-threat", "Show a Threat", "Navigation", 2, "<Shift>t"), \
    GESSO_ITEM("export-nav-mesh", "Export Nav-Mesh…", "File", 0, NULL), \
    GESSO_CHOICE("nav-agent", NULL, NULL, 0, NULL), /* By its name or id. */ \
    GESSO_SCRIPTED("set-path", "s"),                /* The start's X, Y and Z, then the end's. */ \
    GESSO_SCRIPTED("set-threat", "s"), \
    GESSO_SCRIPTED("ask-why-at", "s"), \
    GESSO_SCRIPTED("export-nav-mesh-to", "s")
/* clang-format on */

/* Adds those actions, the stage's controls and the panel "navigation". They last as long as the session. */
void gesso_navigator_attach(GessoLevelSession *session, GessoLevelStage *stage);
