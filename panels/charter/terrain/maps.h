/* The commands for a terrain's files: height maps in and out, resampling, and lost tiles. */
#pragma once

#include "panels/charter/session/session.h"
#include "panels/widgets/tool.h"

#define GESSO_MAP_COMMANDS                                                                                             \
    GESSO_ITEM("import-height-map", "Import Height Map…", "Terrain", 3, NULL),                                         \
        GESSO_ITEM("export-height-map", "Export Height Map…", "Terrain", 3, NULL),                                     \
        GESSO_ITEM("resample-sculpting", "Resample Sculpting", "Terrain", 4, NULL),                                    \
        GESSO_ITEM("discard-lost-tiles", "Discard Lost Tiles", "Terrain", 4, NULL),                                    \
        GESSO_SCRIPTED("import-height-map-from", "s"), GESSO_SCRIPTED("export-height-map-to", "s")

void gesso_charter_add_map_actions(GessoLevelSession *session);
/* Onto `pointed` if that is a terrain, and else as the command does. It asks what becomes of any sculpting. */
void gesso_charter_import_map(GessoLevelSession *session, const GessoEntity *pointed, const char *path);
