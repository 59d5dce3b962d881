/* Keeps a text view's buffer and a text document the same. Each user action on the buffer is one transaction on the
 * document, and runs of typing or deleting join into steps of a word. */
#pragma once

#include "resources/documents/text-document.h"

#include <gtk/gtk.h>

typedef struct GessoTextMirror GessoTextMirror;

GessoTextMirror *gesso_text_mirror_new(GtkTextView *view); /* Free it before `view` is disposed. */
void gesso_text_mirror_free(GessoTextMirror *mirror);

/* Refs `document`; NULL empties the buffer. */
void gesso_text_mirror_set_document(GessoTextMirror *mirror, GessoTextDocument *document);
GessoTextDocument *gesso_text_mirror_get_document(GessoTextMirror *mirror);

/* Begins a user action whose undo step is called `label`, a static string. End it as any other. */
void gesso_text_mirror_begin_action(GtkTextBuffer *buffer, const char *label);
