/* The Script panel: the Lua of the region that was last selected. It adds the actions "edit-script" and "new-script".
 */
#pragma once

#include "panels/charter/session/session.h"

#define GESSO_TYPE_SCRIPT_PANEL (gesso_script_panel_get_type())
G_DECLARE_FINAL_TYPE(GessoScriptPanel, gesso_script_panel, GESSO, SCRIPT_PANEL, AdwBin)

GtkWidget *gesso_script_panel_new(GessoLevelSession *session);

void gesso_raise_level_panel(GessoLevelSession *session, const char *action); /* "panel-script" */
