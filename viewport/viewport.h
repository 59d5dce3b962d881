/* Shows a scene, and lets the user orbit, pan, zoom and drag the light. It draws only when something changed: at
 * once with one sample, at a lower resolution while changes keep coming faster than it can draw, and then refined.
 *
 * Properties: "antialias" and "show-light" (both boolean, true at first).
 * Signals:
 *   view-changed ()                    the user moved the camera or the light
 *   picture-shown (gboolean finished)  a new picture of the latest scene's meshes and effects is in the widget;
 *                                      `finished` if it has the latest values too, and is refined no further
 *   draw-failed (const char *message)
 */
#pragma once

#include "viewport/render-thread.h"

#include <gtk/gtk.h>

#define GESSO_TYPE_VIEWPORT (gesso_viewport_get_type())
G_DECLARE_FINAL_TYPE(GessoViewport, gesso_viewport, GESSO, VIEWPORT, GtkWidget)

GtkWidget *gesso_viewport_new(GessoRenderThread *thread);

/* Refs `scene`, and draws it with the viewport's own camera and light direction. The first scene is framed unless a
 * camera was set. NULL empties the viewport. */
void gesso_viewport_set_scene(GessoViewport *viewport, GessoScene *scene);
GessoScene *gesso_viewport_copy_scene(GessoViewport *viewport); /* As shown, camera and light included; or NULL. */

void gesso_viewport_frame(GessoViewport *viewport);      /* Fits the subject, from the present direction. */
void gesso_viewport_reset_view(GessoViewport *viewport); /* The default camera and light. */

/* The setters ignore values that are no camera or no direction, and do not emit view-changed. */
GessoCamera gesso_viewport_get_camera(GessoViewport *viewport);
void gesso_viewport_set_camera(GessoViewport *viewport, GessoCamera camera);
void gesso_viewport_get_light(GessoViewport *viewport, float to_light[3]);
void gesso_viewport_set_light(GessoViewport *viewport, const float to_light[3]);
