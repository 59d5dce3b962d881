/* A button that lists what a script can call. Choosing a line types it into `view`. */
#pragma once

#include <gtk/gtk.h>

GtkWidget *gesso_script_reference_new(GtkTextView *view);
