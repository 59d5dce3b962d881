/* The preview's clock: play, pause, rewind and scrub. It ticks only while it is on screen and an effect reads it.
 *
 * Actions: "play" (a toggle), "rewind", "set-time" (seconds).
 * Signals:
 *   changed ()  the time did
 */
#pragma once

#include <adwaita.h>
#include <stdbool.h>

#define GESSO_TYPE_TIME_BAR (gesso_time_bar_get_type())
G_DECLARE_FINAL_TYPE(GessoTimeBar, gesso_time_bar, GESSO, TIME_BAR, GtkBox)

GtkWidget *gesso_time_bar_new(GActionMap *actions);
double gesso_time_bar_get_time(GessoTimeBar *bar);
bool gesso_time_bar_is_running(GessoTimeBar *bar);
void gesso_time_bar_pause_at(GessoTimeBar *bar, double time);
void gesso_time_bar_set_in_use(GessoTimeBar *bar, bool in_use);
