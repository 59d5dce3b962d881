/* The Palette panel: every type of entity by family, and the project's files. It adds the actions "place" and
 * "find-in-palette". */
#pragma once

#include "panels/charter/stage/stage.h"

GtkWidget *gesso_palette_new(GessoLevelSession *session, GessoLevelStage *stage);
