/* A popover that lists things to add, by group, and narrows them down as the user types.
 *
 * Signals:
 *   chosen (const char *target)
 */
#pragma once

#include <gtk/gtk.h>

#define GESSO_TYPE_SEARCH_MENU (gesso_search_menu_get_type())
G_DECLARE_FINAL_TYPE(GessoSearchMenu, gesso_search_menu, GESSO, SEARCH_MENU, GtkPopover)

GtkWidget *gesso_module_menu_new(void);  /* Its targets are types. */
GtkWidget *gesso_emitter_menu_new(void); /* Its targets are the names of presets, and "" for a plain emitter. */
