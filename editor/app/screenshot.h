/* A picture of the window, taken from inside. */
#pragma once

#include "editor/app/window.h"

typedef void (*GessoScreenshotSaved)(GessoWindow *window, const GessoDiagnostics *problems, gpointer data);

/* Waits until the active page has settled, and saves a PNG at the window's scale. After a minute it takes the window
 * as it is. `saved` is not called if the window closes first. */
void gesso_save_screenshot(GessoWindow *window, const char *path, GessoScreenshotSaved saved, gpointer data);
