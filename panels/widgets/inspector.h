/* A scrolling list of rows for any sheet, in folding groups. It keeps its rows, focus and scroll position when a new
 * schema describes the same properties.
 *
 * Signals:
 *   curve-requested (const char *property)  it is a curve now, and is wanted in a curve editor
 *   open-requested (const char *path)       open that file in a tab
 */
#pragma once

#include "panels/widgets/sheet.h"
#include "resources/worker/assets.h"

#include <adwaita.h>

#define GESSO_TYPE_INSPECTOR (gesso_inspector_get_type())
G_DECLARE_FINAL_TYPE(GessoInspector, gesso_inspector, GESSO, INSPECTOR, AdwBin)

GtkWidget *gesso_inspector_new(GessoSheet *sheet, GessoAssets *assets);

/* What shows while there are no rows, in place of a plain line that says so. */
void gesso_inspector_set_empty_state(GessoInspector *inspector, GtkWidget *empty);

/* For good, it has only the rows that `shows` accepts, with no headings and no filter. */
void gesso_inspector_narrow(GessoInspector *inspector, bool (*shows)(const GessoProperty *property));
void gesso_inspector_hide_filter(GessoInspector *inspector); /* For good, so that rows keep their places. */
void gesso_inspector_set_footer(GessoInspector *inspector, GtkWidget *footer); /* Once. It scrolls with the rows. */
