/* A popover that lists files by name, or names that are no paths, narrowed by what is typed. */
#pragma once

#include <gtk/gtk.h>

typedef void (*GessoNamePicked)(GtkWidget *owner, const char *path);

/* Opens on `owner`, with `current` selected. It copies `paths`. */
void gesso_pick_name(GtkWidget *owner, const GPtrArray *paths, const char *current, GessoNamePicked picked);
