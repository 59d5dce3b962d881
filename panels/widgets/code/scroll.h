/* Scrolling that arrives. A text view animates towards a position worked out from lines that it has not measured yet,
 * and so misses a far one in text that is new to it. */
#pragma once

#include <gtk/gtk.h>

/* A scrolled window round `view` that takes all spare height. */
GtkWidget *gesso_scroll_new_window(GtkTextView *view);

/* Jumps so that the line of `mark` is `share` of the way down `view`, which must be mapped. `mark` must last as long
 * as the view's buffer. The lines' starts are in sight unless the mark is too far along. */
void gesso_scroll_jump_to_mark(GtkTextView *view, GtkTextMark *mark, double share);
