#include "viewport/pixels.h"

static GskRenderNode *new_cairo_node(const GessoPixels *pixels, const graphene_rect_t *area)
{
    static const cairo_user_data_key_t key;
    GskRenderNode *node = gsk_cairo_node_new(area);
    cairo_t *cr = gsk_cairo_node_get_draw_context(node);
    cairo_surface_t *image =
        cairo_image_surface_create_for_data((guchar *)g_bytes_get_data(pixels->bytes, NULL), CAIRO_FORMAT_ARGB32,
                                            pixels->width, pixels->height, (int)pixels->stride);
    cairo_surface_set_user_data(image, &key, g_bytes_ref(pixels->bytes), (cairo_destroy_func_t)g_bytes_unref);
    cairo_translate(cr, area->origin.x, area->origin.y);
    cairo_scale(cr, (double)area->size.width / pixels->width, (double)area->size.height / pixels->height);
    cairo_set_source_surface(cr, image, 0, 0);
    cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
    cairo_rectangle(cr, 0, 0, pixels->width, pixels->height);
    cairo_fill(cr);
    cairo_destroy(cr);
    /* The node copies a source that is destroyed before it. */
    cairo_surface_set_user_data(gsk_cairo_node_get_surface(node), &key, image,
                                (cairo_destroy_func_t)cairo_surface_destroy);
    return node;
}

GskRenderNode *gesso_pixels_new_node(const GessoPixels *pixels, GtkWidget *widget, const graphene_rect_t *area)
{
    GtkNative *native = gtk_widget_get_native(widget);
    if (native && GSK_IS_CAIRO_RENDERER(gtk_native_get_renderer(native)))
        return new_cairo_node(pixels, area);
    g_autoptr(GdkTexture) texture =
        gdk_memory_texture_new(pixels->width, pixels->height, GDK_MEMORY_DEFAULT, pixels->bytes, pixels->stride);
    return gsk_texture_node_new(texture, area);
}
