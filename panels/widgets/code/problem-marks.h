/* The problems of one text view: a gutter of icons, which also draws the underlines and answers tooltips. The marks
 * follow the text as it is edited, and are no text tags, so setting them lays nothing out again. */
#pragma once

#include "resources/core/diagnostics.h"

#include <gtksourceview/gtksource.h>

#define GESSO_TYPE_PROBLEM_MARKS (gesso_problem_marks_get_type())
G_DECLARE_FINAL_TYPE(GessoProblemMarks, gesso_problem_marks, GESSO, PROBLEM_MARKS, GtkSourceGutterRenderer)

GessoProblemMarks *gesso_problem_marks_add_to(GtkSourceView *view); /* The view owns the result. */

/* Marks those that have a line in the file `path`. Both may be NULL. */
void gesso_problem_marks_set(GessoProblemMarks *marks, const GessoDiagnostics *problems, const char *path);

/* The messages, a line each, of the problems that underline `place` or, with `whole_line`, lie on its line. NULL if
 * there are none. */
char *gesso_problem_marks_describe(GessoProblemMarks *marks, const GtkTextIter *place, bool whole_line);

/* Draws the underlines and the first error's message, in buffer coordinates. */
void gesso_problem_marks_draw(GessoProblemMarks *marks, GtkSnapshot *snapshot);
