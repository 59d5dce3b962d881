/* Puts the parts of a Charter tab together. */
#pragma once

#include "panels/charter/session/session.h"

/* Returns what the tab shows, floating. */
GtkWidget *gesso_charter_assemble(GessoLevelSession *session);
