/* An editor of notes, started and driven as a user would. Its state folder belongs to the running test case. */
#pragma once

#include "editor/app/window-private.h"
#include "tests/editor/app/note-tool.h"
#include "tests/support/support.h"

typedef struct {
    GessoServices services;
    GessoWindow *window; /* NULL once it has closed. */
} Editor;

extern const GessoTool *const editor_tools[];

void editor_test_init(int *argc, char ***argv);

Editor *editor_launch(const char *const *paths); /* `paths` may be NULL. */
void editor_free(Editor *editor);                /* Stores the session, and discards what is not saved. */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Editor, editor_free)

void editor_settle(Editor *editor); /* Until it is laid out and drawn. */

/* An action of the window. `parameter` is in GVariant's text form, or NULL. */
void editor_do(Editor *editor, const char *action, const char *parameter);
bool editor_can(Editor *editor, const char *action);
void editor_open(Editor *editor, const char *path);
void editor_answer(Editor *editor, const char *answer); /* To the question before closing. */

NotePage *editor_get_page(Editor *editor);
GessoDocument *editor_get_document(Editor *editor, guint index); /* Of the active page. */
void editor_type(Editor *editor, guint index, const char *text); /* At the end of that document. */

/* Tab titles as they stand: "a, b / c | d" is two columns, the first of two frames. The active one is in brackets. */
const char *editor_describe_tabs(Editor *editor);

/* A widget on show, below `widget`, that is a label or a button and whose text holds `text`; or NULL. */
GtkWidget *find_text(gpointer widget, const char *text);
