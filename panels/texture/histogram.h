/* The spread of values in the channels on show. Dragging in it moves the nearer end of the view's range. */
#pragma once

#include "panels/texture/session/study.h"

#include <gtk/gtk.h>

#define GESSO_TYPE_TEXTURE_HISTOGRAM (gesso_texture_histogram_get_type())
G_DECLARE_FINAL_TYPE(GessoTextureHistogram, gesso_texture_histogram, GESSO, TEXTURE_HISTOGRAM, GtkDrawingArea)

GtkWidget *gesso_texture_histogram_new(GessoTextureSettings *view);
void gesso_texture_histogram_show(GessoTextureHistogram *histogram, const GessoTextureFindings *findings,
                                  const GessoTextureLook *look);
