/* The Properties panel of a level: what is selected, what is wrong with it, and its inspector. */
#pragma once

#include "panels/charter/session/session.h"

GtkWidget *gesso_entity_panel_new(GessoLevelSession *session);
