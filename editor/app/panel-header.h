/* The head of a frame of docked panels: a title for each, to click or drag, and a menu for the one in front. */
#pragma once

#include <libpanel.h>

#define GESSO_TYPE_PANEL_HEADER (gesso_panel_header_get_type())
G_DECLARE_FINAL_TYPE(GessoPanelHeader, gesso_panel_header, GESSO, PANEL_HEADER, GtkBox)

PanelFrameHeader *gesso_panel_header_new(void);
