/* A popover that edits a colour live. It has the signals of a number field: all the changes of one visit are one drag,
 * which Escape takes back. */
#pragma once

#include "resources/core/schema.h"

#include <gtk/gtk.h>

#define GESSO_TYPE_COLOUR_PICKER (gesso_colour_picker_get_type())
G_DECLARE_FINAL_TYPE(GessoColourPicker, gesso_colour_picker, GESSO, COLOUR_PICKER, GtkPopover)

/* `property` has three or four floats. `numbers` always has four, the last being 1 where there is no alpha. */
GtkWidget *gesso_colour_picker_new(const GessoProperty *property, const double numbers[4]);
const double *gesso_colour_picker_get_numbers(GessoColourPicker *picker);
