#include "viewport/picture.h"

#include "viewport/viewport-private.h"

#include <math.h>

graphene_rect_t gesso_viewport_get_picture_area(GessoViewport *viewport)
{
    return gesso_viewport_get_area(viewport, viewport->scene && viewport->scene->fill_picture);
}

void gesso_viewport_get_picture_size(GessoViewport *viewport, int *width, int *height)
{
    const graphene_size_t size = gesso_viewport_get_picture_area(viewport).size;
    const float most = GESSO_MAX_PICTURE_SIDE / fmaxf(size.width, size.height);
    const float scale = fminf((float)gtk_widget_get_scale_factor(GTK_WIDGET(viewport)), most);
    *width = (int)(scale * size.width);
    *height = (int)(scale * size.height);
}

bool gesso_viewport_point_to_pixel(GessoViewport *viewport, double x, double y, int *column, int *row)
{
    const graphene_rect_t area = gesso_viewport_get_picture_area(viewport);
    const double across = x - area.origin.x;
    const double down = y - area.origin.y;
    if (!(across >= 0 && across < area.size.width && down >= 0 && down < area.size.height))
        return false;
    int width = 0;
    int height = 0;
    gesso_viewport_get_picture_size(viewport, &width, &height);
    *column = (int)(across * width / area.size.width);
    if (viewport->filters.mirror)
        *column = width - 1 - *column;
    *row = (int)(down * height / area.size.height);
    return true;
}

graphene_point_t gesso_viewport_pixel_to_point(GessoViewport *viewport, int column, int row)
{
    const graphene_rect_t area = gesso_viewport_get_picture_area(viewport);
    int width = 0;
    int height = 0;
    gesso_viewport_get_picture_size(viewport, &width, &height);
    if (viewport->filters.mirror)
        column = width - 1 - column;
    return GRAPHENE_POINT_INIT(area.origin.x + (column + 0.5f) * area.size.width / MAX(width, 1),
                               area.origin.y + (row + 0.5f) * area.size.height / MAX(height, 1));
}

GessoFilters gesso_viewport_get_filters(GessoViewport *viewport)
{
    return viewport->filters;
}

void gesso_viewport_set_filters(GessoViewport *viewport, GessoFilters filters)
{
    if (gesso_filters_are_same(&filters, &viewport->filters))
        return;
    viewport->filters = filters;
    gesso_viewport_redraw(viewport);
    g_signal_emit_by_name(viewport, "filters-changed");
}

static void copy_filters(GessoViewport *leader, GessoViewport *viewport)
{
    gesso_viewport_set_filters(viewport, leader->filters);
}

void gesso_viewport_follow_filters(GessoViewport *viewport, GessoViewport *leader)
{
    g_signal_connect_object(leader, "filters-changed", G_CALLBACK(copy_filters), viewport, 0);
    copy_filters(leader, viewport);
}

void gesso_viewport_save_filters(GessoViewport *viewport, GVariantDict *view)
{
    if (gesso_filters_are_on(&viewport->filters))
        g_variant_dict_insert_value(view, "filters",
                                    g_variant_new_take_string(gesso_filters_format(&viewport->filters)));
}

void gesso_viewport_restore_filters(GessoViewport *viewport, GVariantDict *view)
{
    const char *text = NULL;
    GessoFilters filters;
    if (g_variant_dict_lookup(view, "filters", "&s", &text) && gesso_filters_parse(text, &filters))
        gesso_viewport_set_filters(viewport, filters);
}

float gesso_viewport_get_handedness(GessoViewport *viewport)
{
    return viewport->filters.mirror ? -1 : 1;
}

GessoLens gesso_viewport_get_lens(GessoViewport *viewport, const GessoCamera *camera)
{
    const graphene_size_t size = gesso_viewport_get_area(viewport, false).size;
    GessoLens lens = gesso_lens_for(camera, GRAPHENE_SIZE_INIT(fmaxf(size.width, 1), fmaxf(size.height, 1)));
    lens.right = glms_vec3_scale(lens.right, gesso_viewport_get_handedness(viewport));
    return lens;
}

void gesso_viewport_set_show_func(GessoViewport *viewport, GessoShowFunc show, gpointer data)
{
    viewport->show = show;
    viewport->show_data = data;
    gtk_widget_queue_draw(GTK_WIDGET(viewport));
}

const struct GessoReadout *gesso_viewport_get_readout(GessoViewport *viewport)
{
    return viewport->readout;
}

void gesso_viewport_get_colour(GessoViewport *viewport, int column, int row, uint8_t rgb[3])
{
    const GessoPixels *picture = &viewport->picture;
    int width = 0;
    int height = 0;
    gesso_viewport_get_picture_size(viewport, &width, &height);
    if (viewport->filters.mirror)
        column = width - 1 - column;
    const uint32_t *words = g_bytes_get_data(picture->bytes, NULL);
    const uint32_t word =
        words[(size_t)row * picture->height / height * picture->width + column * picture->width / width];
    for (int i = 0; i < 3; i++)
        rgb[i] = (uint8_t)(word >> (16 - 8 * i));
}

void gesso_viewport_keep_statistics(GessoViewport *viewport, bool keeps)
{
    const bool begins = keeps && !viewport->keeps_statistics;
    viewport->keeps_statistics = keeps;
    if (begins)
        gesso_viewport_redraw(viewport);
}

struct GessoStatistics *gesso_viewport_get_statistics(GessoViewport *viewport)
{
    return viewport->statistics;
}
