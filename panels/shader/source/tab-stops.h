/* The parts of a new snippet that Tab and Shift+Tab select in turn. */
#pragma once

#include "panels/shader/source/language/snippets.h"

#include <gtk/gtk.h>

typedef struct GessoTabStops GessoTabStops;

/* Marks the stops of `snippet`, which `buffer` already holds, and selects the first. */
GessoTabStops *gesso_tab_stops_new(GtkTextBuffer *buffer, const GessoSnippet *snippet);
void gesso_tab_stops_free(GessoTabStops *stops);

/* False once the cursor has left the current stop, or gone past the last. */
bool gesso_tab_stops_hold_cursor(const GessoTabStops *stops);

/* After the last stop comes the end of its line. */
void gesso_tab_stops_move(GessoTabStops *stops, bool forward);
