/* A text view for code, set up from the preferences, with its problems drawn over it. Its menu's
 * undo and redo lead to "win.undo" and "win.redo", and files dropped on it pass to the widgets round it. */
#pragma once

#include "panels/widgets/code/problem-marks.h"
#include "panels/widgets/preferences.h"

#define GESSO_TYPE_CODE_VIEW (gesso_code_view_get_type())
G_DECLARE_FINAL_TYPE(GessoCodeView, gesso_code_view, GESSO, CODE_VIEW, GtkSourceView)

/* `language` is as style.h has it, and `name` is its accessible name. */
GtkWidget *gesso_code_view_new(GessoPreferences *preferences, const char *language, const char *name);
GessoProblemMarks *gesso_code_view_get_problem_marks(GessoCodeView *view);

/* Scrolls the cursor to the middle unless it is in sight, as soon as the view is shown. */
void gesso_code_view_reveal_cursor(GessoCodeView *view);
void gesso_code_view_reveal_line(GessoCodeView *view); /* Likewise, for the start of the cursor's line. */
