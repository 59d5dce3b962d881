/* One line of an inspector: a property's label, the editor of its value, and its changed mark. */
#pragma once

#include "panels/widgets/sheet.h"
#include "resources/worker/assets.h"

#include <gtk/gtk.h>

#define GESSO_TYPE_ROW (gesso_row_get_type())
G_DECLARE_FINAL_TYPE(GessoRow, gesso_row, GESSO, ROW, GtkWidget)

/* Copies `property`. A row `in_header` shows no label. */
GessoRow *gesso_row_new(GessoSheet *sheet, GessoAssets *assets, const GessoProperty *property, bool in_header);

/* Takes on another description of its property, unless that needs other widgets. */
bool gesso_row_adopt(GessoRow *row, const GessoProperty *property, bool in_header);

void gesso_row_refresh(GessoRow *row);   /* Reads the sheet, and redraws what differs. */
char *gesso_row_describe(GessoRow *row); /* Its tooltip, as plain text. */
bool gesso_row_is_changed(GessoRow *row);
bool gesso_row_is_in_header(GessoRow *row);
const GessoProperty *gesso_row_get_property(GessoRow *row);

char *gesso_property_make_label(const GessoProperty *property);

/* For editors. */

const char *gesso_row_get_label(GessoRow *row);
GessoSheet *gesso_row_get_sheet(GessoRow *row);
GessoAssets *gesso_row_get_assets(GessoRow *row);
const char *gesso_row_get_value(GessoRow *row);
bool gesso_row_is_unsaved(GessoRow *row);
bool gesso_row_is_mixed(GessoRow *row);
bool gesso_row_is_number_mixed(GessoRow *row, int index);
double *gesso_row_read_numbers(GessoRow *row); /* As many as the property has; zeros where the value lacks them. */
void gesso_row_show_again(GessoRow *row);      /* Has the editor show the value even if it is the same. */

/* They do nothing while the row is showing a value, so an editor need not tell its own changes from the user's. */
void gesso_row_set_value(GessoRow *row, const char *value);
void gesso_row_set_numbers(GessoRow *row, const double *numbers);
void gesso_row_set_number(GessoRow *row, int index, double number);

/* Makes each drag of `control`, which has the signals of a number field, one undo step. */
void gesso_row_follow_drags(GessoRow *row, GtkWidget *control);

void gesso_row_set_below(GessoRow *row, GtkWidget *widget); /* Under the editor, as wide as the row. May be NULL. */
