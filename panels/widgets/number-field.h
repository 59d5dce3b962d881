/* A number to scrub or type, drawn as a slider where it has a range.
 *
 * Signals:
 *   drag-begun ()
 *   edited ()                  the user changed the value, in a drag or outside one
 *   drag-ended (gboolean keep)  false after Escape, which first puts the old value back as an edit
 *
 * A held arrow key counts as a drag. It is a GtkRange because GTK 4.8 offers a value to assistive technology only for
 * its own classes; setting the range's value counts as the user's edit.
 */
#pragma once

#include "resources/core/schema.h"

#include <gtk/gtk.h>

#define GESSO_TYPE_NUMBER_FIELD (gesso_number_field_get_type())
G_DECLARE_FINAL_TYPE(GessoNumberField, gesso_number_field, GESSO, NUMBER_FIELD, GtkRange)

/* Copies the type, limits, slider range, step and unit of `property`. `name` is its accessible name. */
GtkWidget *gesso_number_field_new(const GessoProperty *property, const char *name);
double gesso_number_field_get_value(GessoNumberField *field);
void gesso_number_field_set_value(GessoNumberField *field, double value);  /* Emits nothing. */
void gesso_number_field_set_mixed(GessoNumberField *field, bool is_mixed); /* It shows a dash while at rest. */

void gesso_number_field_set_slider(GessoNumberField *field, GessoRange slider);    /* Finite, and within the limits. */
void gesso_number_field_set_caption(GessoNumberField *field, const char *caption); /* Shown where there is room. */
