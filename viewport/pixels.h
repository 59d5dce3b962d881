/* Showing pixels that are new in every frame. GTK 4.8's cairo renderer takes each texture through floats whenever it
 * paints it, which costs more than all else that the window does in a frame. */
#pragma once

#include <gtk/gtk.h>

typedef struct {
    GBytes *bytes; /* GDK_MEMORY_DEFAULT */
    int width, height;
    gsize stride;
} GessoPixels;

/* Stretches them over `area`, in the way that is quickest for the widget's window. */
GskRenderNode *gesso_pixels_new_node(const GessoPixels *pixels, GtkWidget *widget, const graphene_rect_t *area);
