/* Edits that work on whole lines of code: indenting as one types, and commenting out. */
#pragma once

#include <gtksourceview/gtksource.h>
#include <stdbool.h>

/* Keeps a new line's indentation, deepens it after an opening brace, and lines a closing brace up with its partner. */
#define GESSO_TYPE_INDENTER (gesso_indenter_get_type())
G_DECLARE_FINAL_TYPE(GessoIndenter, gesso_indenter, GESSO, INDENTER, GObject)

bool gesso_is_in_word(const GtkTextIter *place); /* The character at `place` could be part of a name. */

/* The first character of `place`'s line that is no space, or the line's end. */
GtkTextIter gesso_line_find_text(const GtkTextIter *place);
GtkTextIter gesso_line_find_end(const GtkTextIter *place);

/* Comments out the selected lines or the cursor's, or brings them back if all are comments. One undo step. */
void gesso_lines_toggle_comment(GtkTextBuffer *buffer);
