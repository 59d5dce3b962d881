/* The Outliner panel. It adds the actions "rename" and "find-entity". */
#pragma once

#include "panels/charter/session/session.h"

GtkWidget *gesso_outliner_new(GessoLevelSession *session);
