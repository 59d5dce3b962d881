/* Changing the form of a sheet's distribution. Each change is one undo step, and keeps as much of the value as it can.
 */
#pragma once

#include "panels/widgets/sheet.h"
#include "resources/core/distribution.h"

/* NULL if the property has no forms, or its value is faulty. */
GessoDistribution *gesso_sheet_read_distribution(GessoSheet *sheet, const char *property);

/* GESSO_FORM_PARAMETER makes a new parameter, with the value as a constant. */
void gesso_sheet_change_form(GessoSheet *sheet, const char *property, GessoForm form);

/* Makes it a curve, or a curve of ranges, unless it is one. Returns whether it is one now. */
bool gesso_sheet_make_curve(GessoSheet *sheet, const char *property);
