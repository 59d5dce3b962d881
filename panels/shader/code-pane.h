/* The source editor with its bar: snippets, find, compiling, and where the cursor is. */
#pragma once

#include "panels/shader/source/source-editor.h"
#include "panels/widgets/page.h"

#define GESSO_TYPE_CODE_PANE (gesso_code_pane_get_type())
G_DECLARE_FINAL_TYPE(GessoCodePane, gesso_code_pane, GESSO, CODE_PANE, GtkBox)

GtkWidget *gesso_code_pane_new(const GessoServices *services, GActionMap *actions);
GessoSourceEditor *gesso_code_pane_get_editor(GessoCodePane *pane);
void gesso_code_pane_set_document(GessoCodePane *pane, GessoTextDocument *document); /* NULL: the effect is missing. */
