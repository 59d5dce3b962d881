/* A colour to click, which opens the colour picker on the swatch's parent. It has the signals of a number field. */
#pragma once

#include "resources/core/schema.h"

#include <gtk/gtk.h>

#define GESSO_TYPE_SWATCH (gesso_swatch_get_type())
G_DECLARE_FINAL_TYPE(GessoSwatch, gesso_swatch, GESSO, SWATCH, GtkButton)

/* `property` has three or four floats, and need not outlive the call. `name` is its accessible name. */
GtkWidget *gesso_swatch_new(const GessoProperty *property, const char *name);
const double *gesso_swatch_get_numbers(GessoSwatch *swatch);               /* Always four. */
void gesso_swatch_set_numbers(GessoSwatch *swatch, const double *numbers); /* Emits nothing. */
