/* One client's line to the render thread. Call everything on the thread of the main loop. */
#pragma once

#include "viewport/painter.h"
#include "viewport/render-thread.h"

typedef struct GessoChannel GessoChannel;

/* Called on the main loop. It may close the channel. A frame that was not yet delivered is replaced by a newer one. */
typedef void (*GessoFrameFunc)(const GessoFrame *frame, gpointer data);

GessoChannel *gesso_channel_open(GessoRenderThread *thread, GessoFrameFunc deliver, gpointer data);
void gesso_channel_close(GessoChannel *channel); /* Never waits; nothing is delivered afterwards. */

/* Copies `order`, refs its scene and sets its time. It replaces any order before it. */
void gesso_channel_send(GessoChannel *channel, const GessoOrder *order);
