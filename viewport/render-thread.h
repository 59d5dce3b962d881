/* The editor's one GL context, on a thread of its own, so that neither a slow frame nor the driver's shader compiler
 * can hold up the window. Scenes go in and pictures come back, on the main loop. */
#pragma once

#include "runtime/render/renderer.h"

#include <gio/gio.h>

#define GESSO_TYPE_RENDER_THREAD (gesso_render_thread_get_type())
G_DECLARE_FINAL_TYPE(GessoRenderThread, gesso_render_thread, GESSO, RENDER_THREAD, GObject)

/* Returns at once. Freeing it does not wait long for a draw that never ends. */
GessoRenderThread *gesso_render_thread_new(void);

/* These wait until the context is made, some 50 ms after the thread starts. */
bool gesso_render_thread_is_software(GessoRenderThread *thread);
const char *gesso_render_thread_get_name(GessoRenderThread *thread);    /* The driver's, or NULL. */
const char *gesso_render_thread_get_failure(GessoRenderThread *thread); /* Why there is no context, or NULL. */

/* Of all its viewports: "high", "medium" or "low"; with any other word, each picks its own as it goes. A change emits
 * "quality-changed". */
void gesso_render_thread_set_quality(GessoRenderThread *thread, const char *name);
bool gesso_render_thread_get_quality(GessoRenderThread *thread, GessoQuality *quality); /* False if they pick. */

/* One fully antialiased picture, exactly as `gesso-cli render` draws that scene. */
void gesso_render_thread_draw_async(GessoRenderThread *thread, GessoScene *scene, int width, int height,
                                    GCancellable *cancellable, GAsyncReadyCallback callback, gpointer data);
GessoImage *gesso_render_thread_draw_finish(GessoRenderThread *thread, GAsyncResult *result, GError **error);
