/* Short ways to change an action of a page by its name. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

void gesso_action_enable(GActionMap *actions, const char *name, bool enabled);
void gesso_action_show_state(GActionMap *actions, const char *name, GVariant *state); /* Runs no handler. */
bool gesso_action_is_on(GActionMap *actions, const char *name);
