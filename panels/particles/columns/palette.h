/* The colour of each family of modules. They are of middling lightness, so they suit the dark theme and the light. */
#pragma once

#include "runtime/particles/catalogue.h"

#include <gtk/gtk.h>

GdkRGBA gesso_module_get_colour(const GessoModuleInfo *module); /* Grey for NULL. */

/* A bar of that colour, to stand before a name. */
GtkWidget *gesso_family_bar_new(void);
void gesso_family_bar_show(GtkWidget *bar, const GessoModuleInfo *module);
