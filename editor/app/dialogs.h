/* The windows of preferences and of facts about the program. */
#pragma once

#include "panels/widgets/page.h"

GtkWindow *gesso_preferences_window_new(GessoPreferences *preferences);
GtkWindow *gesso_about_window_new(GessoRenderThread *render_thread);

void gesso_follow_theme(GessoPreferences *preferences); /* Now, and whenever it changes. */
