/* Ctrl+click on an #include line, or an item in its menu, activates "page.open-include" with the name as written. */
#pragma once

#include <gtk/gtk.h>

void gesso_include_links_add_to(GtkTextView *view);
