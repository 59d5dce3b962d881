/* Errors and warnings, errors first, each one click from its line.
 *
 * Signals:
 *   problem-chosen (const GessoDiagnostic *problem)
 */
#pragma once

#include "resources/core/diagnostics.h"

#include <adwaita.h>

#define GESSO_TYPE_PROBLEM_LIST (gesso_problem_list_get_type())
G_DECLARE_FINAL_TYPE(GessoProblemList, gesso_problem_list, GESSO, PROBLEM_LIST, AdwBin)

GtkWidget *gesso_problem_list_new(void);
void gesso_problem_list_set(GessoProblemList *list, const GessoDiagnostics *problems); /* Copied. May be NULL. */

/* From the next set on, places are left to the tooltips, and messages get more lines. */
void gesso_problem_list_set_narrow(GessoProblemList *list, bool is_narrow);
