/* The list of commands, laid out as menus and as a window of shortcuts. */
#pragma once

#include "editor/app/commands.h"
#include "editor/app/recent.h"

GMenuModel *gesso_menu_bar_new(const GPtrArray *commands, GessoRecent *recent);
GMenuModel *gesso_tab_menu_new(const GPtrArray *commands);
GtkWindow *gesso_shortcuts_window_new(const GPtrArray *commands);
