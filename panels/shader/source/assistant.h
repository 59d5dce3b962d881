/* Completion and snippets in one code view. */
#pragma once

#include "panels/widgets/code/code-view.h"
#include "panels/widgets/code/mirror.h"
#include "resources/documents/store.h"

typedef struct GessoAssistant GessoAssistant;

/* Shows its list in `overlay`, which holds `view`. Free it before those two and `mirror`. */
GessoAssistant *gesso_assistant_new(GessoCodeView *view, GtkOverlay *overlay, GessoTextMirror *mirror,
                                    GessoStore *store, GessoPreferences *preferences);
void gesso_assistant_free(GessoAssistant *assistant);

void gesso_assistant_complete(GessoAssistant *assistant);
void gesso_assistant_insert_snippet(GessoAssistant *assistant, const char *kind); /* Ignores an unknown kind. */
void gesso_assistant_dismiss(GessoAssistant *assistant); /* Closes the list and forgets a snippet's stops. */

/* Give it every key before the view gets it. Returns whether it took the key. */
bool gesso_assistant_press_key(GessoAssistant *assistant, guint key, GdkModifierType modifiers);
