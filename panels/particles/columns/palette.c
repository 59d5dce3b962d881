#include "panels/particles/columns/palette.h"

#define BAR_WIDTH 3
#define GREY 0x8d9199

/* Neighbours in a stack differ most. Pure red and blue are left to errors and the selection. */
static const guint32 colours[GESSO_FAMILY_COUNT] = {
    [GESSO_FAMILY_SPAWN] = 0xd9834a,  [GESSO_FAMILY_LOCATION] = 0x6fae58,  [GESSO_FAMILY_VELOCITY] = 0x45a9cc,
    [GESSO_FAMILY_FORCE] = 0x9182dd,  [GESSO_FAMILY_SIZE] = 0xc9ac3f,      [GESSO_FAMILY_ROTATION] = 0x3fb198,
    [GESSO_FAMILY_COLOUR] = 0xd875a9, [GESSO_FAMILY_COLLISION] = 0xa8876b, [GESSO_FAMILY_EVENT] = 0xb96fd1,
    [GESSO_FAMILY_DRAW] = 0x7f95b0,
};

GdkRGBA gesso_module_get_colour(const GessoModuleInfo *module)
{
    const guint32 rgb = module ? colours[module->family] : GREY;
    return (GdkRGBA){(float)(rgb >> 16) / 255, (float)(rgb >> 8 & 255) / 255, (float)(rgb & 255) / 255, 1};
}

static void draw_bar(GtkDrawingArea *bar, cairo_t *cairo, int width, int height, gpointer module)
{
    const GdkRGBA colour = gesso_module_get_colour(module);
    gdk_cairo_set_source_rgba(cairo, &colour);
    cairo_paint(cairo);
}

GtkWidget *gesso_family_bar_new(void)
{
    GtkWidget *bar = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", BAR_WIDTH, NULL);
    gtk_accessible_update_state(GTK_ACCESSIBLE(bar), GTK_ACCESSIBLE_STATE_HIDDEN, TRUE, -1);
    return bar;
}

void gesso_family_bar_show(GtkWidget *bar, const GessoModuleInfo *module)
{
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(bar), draw_bar, (gpointer)module, NULL);
}
