/* The timeline of a model's clips, with a list to choose one from and the length of a cross-fade. It changes a
 * playback, and shows it.
 *
 * Actions: those of a timeline; and next-clip, previous-clip, rest-pose, play-clip (a name) and set-cross-fade.
 * Signals:
 *   changed ()  the user changed the playback
 */
#pragma once

#include "panels/model/session/playback.h"

#include <adwaita.h>

#define GESSO_TYPE_CLIP_BAR (gesso_clip_bar_get_type())
G_DECLARE_FINAL_TYPE(GessoClipBar, gesso_clip_bar, GESSO, CLIP_BAR, AdwBin)

GtkWidget *gesso_clip_bar_new(GessoClipPlayback *playback, GActionMap *actions); /* Both outlive it. */

/* After any other change of the playback; the second is enough if only its time has. */
void gesso_clip_bar_show(GessoClipBar *bar);
void gesso_clip_bar_show_time(GessoClipBar *bar);

void gesso_clip_bar_save(GessoClipBar *bar, GVariantDict *view);
void gesso_clip_bar_restore(GessoClipBar *bar, GVariantDict *view); /* Once the clips are there. */
