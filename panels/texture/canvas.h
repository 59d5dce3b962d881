/* The widget that shows a texture, and lets it be panned, zoomed, wiped and lit.
 *
 * Signals:
 *   moved ()  the view or the pointer did
 */
#pragma once

#include "panels/texture/picture/camera.h"
#include "panels/texture/session/study.h"

#include <gtk/gtk.h>

#define GESSO_TYPE_TEXTURE_CANVAS (gesso_texture_canvas_get_type())
G_DECLARE_FINAL_TYPE(GessoTextureCanvas, gesso_texture_canvas, GESSO, TEXTURE_CANVAS, GtkWidget)

/* Drags change the light in `view`, and the wipe in `comparison`. */
GtkWidget *gesso_texture_canvas_new(GessoTextureSettings *view, GessoTextureSettings *comparison);

/* While a piece is still to come, the one before stays. A texture of another size is fitted. */
void gesso_texture_canvas_show(GessoTextureCanvas *canvas, const GessoTextureFindings *findings,
                               const GessoTextureLook *look);
bool gesso_texture_canvas_is_empty(GessoTextureCanvas *canvas);

GessoTextureCamera gesso_texture_canvas_get_camera(GessoTextureCanvas *canvas);
void gesso_texture_canvas_set_camera(GessoTextureCanvas *canvas, GessoTextureCamera camera);

/* In pixels for each texel of the mip on show; 0 while it is empty. It zooms about the pointer, or else the middle. */
double gesso_texture_canvas_get_zoom(GessoTextureCanvas *canvas);
void gesso_texture_canvas_set_zoom(GessoTextureCanvas *canvas, double zoom);

/* The texel under the pointer in the first image (0) or the second (1). Returns that image, or NULL for no texel. */
const GessoImage *gesso_texture_canvas_probe(GessoTextureCanvas *canvas, int which, GessoTexel *texel);
