/* The Layers panel. Choosing a layer in it leaves the selection alone, so that the selection can be moved there.
 * It adds the action "new-layer". */
#pragma once

#include "panels/charter/session/session.h"

GtkWidget *gesso_layer_panel_new(GessoLevelSession *session);
