/* Edits a curve of colours, or of ranges of colours, as a bar with stops. Colours have alpha and may be above 1. */
#pragma once

#include "panels/widgets/sheet.h"

#include <adwaita.h>

#define GESSO_TYPE_GRADIENT_EDITOR (gesso_gradient_editor_get_type())
G_DECLARE_FINAL_TYPE(GessoGradientEditor, gesso_gradient_editor, GESSO, GRADIENT_EDITOR, AdwBin)

/* Refs `sheet`, and follows it. It fits the width of an inspector. `name` is its accessible name. */
GtkWidget *gesso_gradient_editor_new(GessoSheet *sheet, const char *property, const char *name);
