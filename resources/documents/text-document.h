/* A document whose one edit is a splice.
 *
 * Signals:
 *   spliced (guint offset, guint removed, const char *inserted)  for every change, undo too, before "changed"
 */
#pragma once

#include "resources/documents/document.h"

#define GESSO_TYPE_TEXT_DOCUMENT (gesso_text_document_get_type())
G_DECLARE_FINAL_TYPE(GessoTextDocument, gesso_text_document, GESSO, TEXT_DOCUMENT, GessoDocument)

/* Returns `text`, with its relative paths changed to hold at `new_path`. */
typedef char *(*GessoRebaseText)(const char *text, const char *old_path, const char *new_path);

GessoTextDocument *gesso_text_document_open(const char *path, GessoDiagnostics *problems);
GessoTextDocument *gesso_text_document_new_untitled(const char *path, const char *text);
void gesso_text_document_set_rebase(GessoTextDocument *document, GessoRebaseText rebase);

const char *gesso_text_document_get_text(GessoTextDocument *document); /* Valid until the next edit. */

/* `offset` and `removed` count characters. */
void gesso_text_document_splice(GessoTextDocument *document, guint offset, guint removed, const char *inserted);
