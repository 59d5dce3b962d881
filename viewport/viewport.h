/* Shows a scene, and lets the user orbit, pan, zoom and drag the light. It draws only when something changed: at
 * once with one sample, at a lower resolution while changes keep coming faster than it can draw, and then refined.
 *
 * Properties: "antialias" and "show-light" (both boolean, true at first); "playing" (boolean), which tells that scenes
 * will keep coming, so that it holds one resolution and refines nothing.
 * Signals:
 *   view-changed ()                    the user moved the camera or the light
 *   picture-shown (gboolean finished)  a new picture of the latest scene's meshes and effects is in the widget;
 *                                      `finished` if it has the latest values too, and is refined no further
 *   filters-changed ()                 see picture.h
 *   draw-failed (const char *message)
 *   warned (const GessoDiagnostics *warnings)   with each picture: what it is drawn without, if anything
 *   handle-grabbed (const GessoHandle *handle)  a drag begins, or an arrow key goes down on a chosen handle
 *   handle-moved (const GessoHandle *handle)    with the value that the user wants; answer with a new overlay
 *   handle-released (gboolean keep)             false after Escape
 *   stroke-clicked (guint tag)
 */
#pragma once

#include "viewport/overlay/diagram.h"
#include "viewport/render-thread.h"

#include <gtk/gtk.h>

#define GESSO_TYPE_VIEWPORT (gesso_viewport_get_type())
G_DECLARE_FINAL_TYPE(GessoViewport, gesso_viewport, GESSO, VIEWPORT, GtkWidget)

GtkWidget *gesso_viewport_new(GessoRenderThread *thread);
/* One that only shows: it takes no input, has no light handle, and leaves each scene its own light. */
GtkWidget *gesso_viewport_new_passive(GessoRenderThread *thread);
void gesso_viewport_set_dragging(GessoViewport *viewport, bool dragging); /* Of such a one: more changes will come. */
bool gesso_viewport_is_settled(GessoViewport *viewport); /* Its picture is finished, or cannot be drawn. */

/* Refs `scene`, and draws it with the viewport's own camera and light direction. The first scene is framed unless a
 * camera was set. NULL empties the viewport. */
void gesso_viewport_set_scene(GessoViewport *viewport, GessoScene *scene);
GessoScene *gesso_viewport_copy_scene(GessoViewport *viewport); /* As shown, camera and light included; or NULL. */

GessoScene *gesso_viewport_get_shown(GessoViewport *viewport); /* Of the picture that is in the widget, or NULL. */

/* Refs `overlay`, which may be NULL. It is drawn with the camera of the picture, so the two never part. */
void gesso_viewport_set_overlay(GessoViewport *viewport, GessoDiagram *overlay);
/* Takes the focus, and gives the arrow keys to the next handle, or to the one before for -1. False with no handles. */
bool gesso_viewport_choose_handle(GessoViewport *viewport, int step);
void gesso_viewport_end_handling(GessoViewport *viewport, bool keep); /* Lets go of a handle that is held. */

/* The view to start with and to reset to, which also tells how near to frame. Without one, it follows from the
 * scene's focus or bounds. */
void gesso_viewport_set_home(GessoViewport *viewport, GessoCamera home);
/* In place of a home: `fit` moves a camera, without turning it, until the subject fills a picture of that width over
 * height. A framed view then stays framed as the viewport changes size. */
typedef GessoCamera (*GessoCameraFit)(GessoCamera camera, float aspect, gpointer data);
void gesso_viewport_set_fit(GessoViewport *viewport, GessoCameraFit fit, gpointer data);
void gesso_viewport_keep_camera(GessoViewport *viewport); /* Through changes of size, until it is framed again. */
void gesso_viewport_look_from(GessoViewport *viewport, const float side[3]); /* A unit vector from the target. */

void gesso_viewport_frame(GessoViewport *viewport);      /* Fits the subject, from the present direction. */
void gesso_viewport_reset_view(GessoViewport *viewport); /* The default camera and light. */

/* The setters ignore values that are no camera or no direction, and do not emit view-changed. */
GessoCamera gesso_viewport_get_camera(GessoViewport *viewport);
void gesso_viewport_set_camera(GessoViewport *viewport, GessoCamera camera);
void gesso_viewport_get_light(GessoViewport *viewport, float to_light[3]);
void gesso_viewport_set_light(GessoViewport *viewport, const float to_light[3]);

/* The camera, once there is one, the light and the filters, as they are kept between runs. */
void gesso_viewport_save_view(GessoViewport *viewport, GVariantDict *view);
void gesso_viewport_restore_view(GessoViewport *viewport, GVariantDict *view);
