/* A note over the window that counts long work. Quick work shows none. */
#pragma once

#include <gtk/gtk.h>

typedef struct GessoProgressNote GessoProgressNote;

/* `measure` gives 0 to 1, and the note goes at 1 or when `page` leaves its window; it may be NULL. With a
 * `cancellable`, the note has a button for that. */
GessoProgressNote *gesso_progress_note_new(GtkWidget *page, const char *doing, float (*measure)(gpointer data),
                                           gpointer data, GCancellable *cancellable);
void gesso_progress_note_free(GessoProgressNote *note);
