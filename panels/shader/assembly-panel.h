/* The assembly view, fed from a session. The worker disassembles, and only while the view is on screen. */
#pragma once

#include "panels/widgets/session/session.h"

GtkWidget *gesso_assembly_panel_new(GessoSession *session);
