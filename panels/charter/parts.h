/* Puts the parts of a Charter tab together. */
#pragma once

#include "panels/charter/stage/stage.h"

/* Offers the session its panels, and returns what the tab shows, floating. */
GessoLevelStage *gesso_charter_assemble(GessoLevelSession *session);
