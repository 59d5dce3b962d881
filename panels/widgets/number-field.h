/* A number to scrub or type, drawn as a slider where it has a range.
 *
 * Signals:
 *   drag-begun ()
 *   edited ()                  the user changed the value, in a drag or outside one
 *   drag-ended (gboolean keep)  false after Escape
 */
#pragma once

#include "resources/core/schema.h"

#include <gtk/gtk.h>

#define GESSO_TYPE_NUMBER_FIELD (gesso_number_field_get_type())
G_DECLARE_FINAL_TYPE(GessoNumberField, gesso_number_field, GESSO, NUMBER_FIELD, GtkWidget)

/* Copies the type, limits, slider range, step and unit of `property`. `name` is its accessible name. */
GtkWidget *gesso_number_field_new(const GessoProperty *property, const char *name);
double gesso_number_field_get_value(GessoNumberField *field);
void gesso_number_field_set_value(GessoNumberField *field, double value); /* Emits nothing. */
