/* A page's action group. Whatever activates one of its actions, pending edits are handed in first. */
#pragma once

#include <gtk/gtk.h>

GSimpleActionGroup *gesso_page_actions_new(GtkWidget *page); /* Holds no reference to `page`. */
