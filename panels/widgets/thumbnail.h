/* A small square picture of an image file, which follows the file as it loads and changes.
 *
 * Signals:
 *   changed ()  its asset is another, or has loaded
 */
#pragma once

#include "resources/core/schema.h"
#include "resources/worker/assets.h"

#include <gtk/gtk.h>

#define GESSO_TYPE_THUMBNAIL (gesso_thumbnail_get_type())
G_DECLARE_FINAL_TYPE(GessoThumbnail, gesso_thumbnail, GESSO, THUMBNAIL, GtkWidget)

/* With no image to show, it draws the stand-in of `role`. `side` is in pixels. */
GtkWidget *gesso_thumbnail_new(GessoAssets *assets, GessoTextureRole role, int side);
void gesso_thumbnail_set_path(GessoThumbnail *thumbnail, const char *path);     /* "" for none. */
void gesso_thumbnail_take_asset(GessoThumbnail *thumbnail, GessoAsset *asset);  /* NULL for none. */
void gesso_thumbnail_set_stand_in(GessoThumbnail *thumbnail, const char *name); /* Of a pattern, to draw instead. */
const GessoAsset *gesso_thumbnail_get_asset(GessoThumbnail *thumbnail);         /* NULL for none. */
void gesso_thumbnail_set_tint(GessoThumbnail *thumbnail, const float tint[3]);  /* In linear light. */
