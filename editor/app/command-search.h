/* A box over the window that finds and runs any command that applies. It hides itself when it is done. */
#pragma once

#include "editor/app/commands.h"

#define GESSO_TYPE_COMMAND_SEARCH (gesso_command_search_get_type())
G_DECLARE_FINAL_TYPE(GessoCommandSearch, gesso_command_search, GESSO, COMMAND_SEARCH, GtkBox)

GtkWidget *gesso_command_search_new(void);
void gesso_command_search_begin(GessoCommandSearch *search, const GPtrArray *commands); /* They outlive it. */
