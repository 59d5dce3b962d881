/* Where a viewport's picture lies, its filters, and what is drawn in its place. Points are in the widget's units.
 * Pixels are those of the scene drawn at full size, from its top left, whatever the filters do to it. */
#pragma once

#include "runtime/render/filters.h"
#include "viewport/viewport.h"

/* The whole widget, or a square in its middle for a scene that fills the picture. */
graphene_rect_t gesso_viewport_get_picture_area(GessoViewport *viewport);
void gesso_viewport_get_picture_size(GessoViewport *viewport, int *width, int *height); /* In pixels. */

/* False outside the picture. */
bool gesso_viewport_point_to_pixel(GessoViewport *viewport, double x, double y, int *column, int *row);
graphene_point_t gesso_viewport_pixel_to_point(GessoViewport *viewport, int column, int row); /* Its middle. */

/* They apply to what is shown, and never to the scenes that a viewport gives out. Under the mirror, the pointer and the
 * keys still move things the way that they go. A change emits "filters-changed". */
GessoFilters gesso_viewport_get_filters(GessoViewport *viewport);
void gesso_viewport_set_filters(GessoViewport *viewport, GessoFilters filters);
void gesso_viewport_follow_filters(GessoViewport *viewport, GessoViewport *leader); /* From now on. */
void gesso_viewport_save_filters(GessoViewport *viewport, GVariantDict *view); /* Part of gesso_viewport_save_view. */
void gesso_viewport_restore_filters(GessoViewport *viewport, GVariantDict *view);

float gesso_viewport_get_handedness(GessoViewport *viewport); /* -1 under the mirror, and else 1. */
GessoLens gesso_viewport_get_lens(GessoViewport *viewport, const GessoCamera *camera); /* Mirrored if the picture is. */

/* `show`, unless NULL, draws in the picture's place and under the handles. The second draws the picture, on a ground
 * that fills the widget. */
typedef void (*GessoShowFunc)(GtkSnapshot *snapshot, gpointer data);
void gesso_viewport_set_show_func(GessoViewport *viewport, GessoShowFunc show, gpointer data);
void gesso_viewport_snapshot_picture(GessoViewport *viewport, GtkSnapshot *snapshot);

extern const GdkRGBA gesso_viewport_surround; /* That ground. */

/* Of the picture that is in the widget, which may be a rough one. The first is NULL unless its scene is inspected. */
const struct GessoReadout *gesso_viewport_get_readout(GessoViewport *viewport);
void gesso_viewport_get_colour(GessoViewport *viewport, int column, int row, uint8_t rgb[3]);

/* Of that picture too; NULL unless they are kept, which on a software driver slows the drawing a little. */
void gesso_viewport_keep_statistics(GessoViewport *viewport, bool keeps);
struct GessoStatistics *gesso_viewport_get_statistics(GessoViewport *viewport);
