#include "panels/texture/histogram.h"

#include "panels/widgets/controls.h"

#include <math.h>

#define HEIGHT 92
#define INSET 6  /* Room for a handle at either end. */
#define FOOT 8   /* Likewise, below. */
#define SPIKES 3 /* So many of the tallest bins may pass the top: pure black and white often would dwarf the rest. */

struct _GessoTextureHistogram {
    GtkDrawingArea parent;
    GessoTextureSettings *view;
    GessoTextureStatistics *statistics;
    int first, count; /* Channels. */
    double range[2];
    int dragged; /* An end of the range. */
};

G_DEFINE_FINAL_TYPE(GessoTextureHistogram, gesso_texture_histogram, GTK_TYPE_DRAWING_AREA)

static int compare_descending(const void *a, const void *b)
{
    return (*(const size_t *)a < *(const size_t *)b) - (*(const size_t *)a > *(const size_t *)b);
}

static double find_top(GessoTextureHistogram *self)
{
    double top = 0;
    double tallest = 1;
    for (int channel = self->first; channel < self->first + self->count; channel++) {
        size_t bins[GESSO_HISTOGRAM_BINS];
        memcpy(bins, self->statistics->bins[channel], sizeof bins);
        qsort(bins, GESSO_HISTOGRAM_BINS, sizeof *bins, compare_descending);
        top = fmax(top, fmin((double)bins[0], 2.0 * (double)bins[SPIKES]));
        tallest = fmax(tallest, (double)bins[0]);
    }
    return top > 0 ? top : tallest;
}

/* By square roots, so that rare values show. */
static void draw_bins(GessoTextureHistogram *self, cairo_t *cairo, double width, double height)
{
    static const double inks[][3] = {{0.72, 0.14, 0.14}, {0.06, 0.52, 0.14}, {0.06, 0.18, 0.62}, {0.7, 0.7, 0.7}};
    const double top = find_top(self);
    const double step = width / GESSO_HISTOGRAM_BINS;
    cairo_set_operator(cairo, CAIRO_OPERATOR_ADD);
    for (int channel = self->first; channel < self->first + self->count; channel++) {
        const double *ink = inks[self->count == 1 ? 3 : channel];
        cairo_move_to(cairo, INSET, height);
        for (int bin = 0; bin < GESSO_HISTOGRAM_BINS; bin++) {
            const double count = (double)self->statistics->bins[channel][bin];
            const double y = height - (count > 0 ? fmax(fmin(sqrt(count / top), 1) * (height - INSET), 1) : 0);
            cairo_line_to(cairo, INSET + bin * step, y);
            cairo_line_to(cairo, INSET + (bin + 1) * step, y);
        }
        cairo_line_to(cairo, INSET + width, height);
        cairo_set_source_rgb(cairo, ink[0], ink[1], ink[2]);
        cairo_fill(cairo);
    }
    cairo_set_operator(cairo, CAIRO_OPERATOR_OVER);
}

static double locate_end(GessoTextureHistogram *self, int end)
{
    const double place = gesso_texture_histogram_place(self->statistics, self->range[end]);
    return INSET + (gtk_widget_get_width(GTK_WIDGET(self)) - 2 * INSET) * CLAMP(place, 0, 1);
}

static void draw(GtkDrawingArea *area, cairo_t *cairo, int width, int height, gpointer data)
{
    GessoTextureHistogram *self = GESSO_TEXTURE_HISTOGRAM(area);
    cairo_set_source_rgb(cairo, 0.1, 0.1, 0.11);
    cairo_paint(cairo);
    if (!self->statistics)
        return;
    draw_bins(self, cairo, width - 2 * INSET, height - FOOT);
    const double ends[2] = {round(locate_end(self, 0)), round(locate_end(self, 1))};
    cairo_rectangle(cairo, 0, 0, fmin(ends[0], ends[1]), height);
    cairo_rectangle(cairo, fmax(ends[0], ends[1]), 0, width, height);
    cairo_set_source_rgba(cairo, 0.1, 0.1, 0.11, 0.65);
    cairo_fill(cairo);
    for (int end = 0; end < 2; end++) {
        cairo_move_to(cairo, ends[end], height - FOOT);
        cairo_rel_line_to(cairo, INSET - 1, FOOT - 1.5);
        cairo_rel_line_to(cairo, 2 - 2 * INSET, 0);
        cairo_close_path(cairo);
        cairo_set_source_rgb(cairo, end, end, end);
        cairo_fill_preserve(cairo);
        cairo_set_source_rgb(cairo, 0.7, 0.7, 0.7);
        cairo_set_line_width(cairo, 1);
        cairo_stroke(cairo);
    }
}

void gesso_texture_histogram_show(GessoTextureHistogram *histogram, const GessoTextureFindings *findings,
                                  const GessoTextureLook *look)
{
    if (findings->statistics || !findings->doing) {
        g_free(histogram->statistics);
        histogram->statistics = g_memdup2(findings->statistics, sizeof *findings->statistics);
    }
    if (findings->statistics)
        histogram->first = gesso_texture_look_list_channels(look, findings->spreads[0], &histogram->count);
    histogram->range[0] = look->black;
    histogram->range[1] = look->white;
    gtk_widget_queue_draw(GTK_WIDGET(histogram));
}

static void on_drag_update(GessoTextureHistogram *self, double right, double down, GtkGestureDrag *gesture)
{
    double x = 0;
    gtk_gesture_drag_get_start_point(gesture, &x, NULL);
    const double place = (x + right - INSET) / (gtk_widget_get_width(GTK_WIDGET(self)) - 2 * INSET);
    if (self->statistics)
        gesso_texture_settings_set(self->view, self->dragged == 0 ? "black" : "white",
                                   gesso_texture_histogram_value(self->statistics, CLAMP(place, 0, 1)));
}

static void on_drag_begin(GessoTextureHistogram *self, double x)
{
    if (self->statistics)
        self->dragged = fabs(x - locate_end(self, 1)) < fabs(x - locate_end(self, 0));
}

static void finalize(GObject *object)
{
    g_free(GESSO_TEXTURE_HISTOGRAM(object)->statistics);
    g_object_unref(GESSO_TEXTURE_HISTOGRAM(object)->view);
    G_OBJECT_CLASS(gesso_texture_histogram_parent_class)->finalize(object);
}

static void gesso_texture_histogram_class_init(GessoTextureHistogramClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "histogram");
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_IMG);
}

static void gesso_texture_histogram_init(GessoTextureHistogram *self)
{
    GtkGesture *drag = gtk_gesture_drag_new();
    g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_drag_begin), self);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag_update), self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drag));
    g_object_set(self, "content-height", HEIGHT, "overflow", GTK_OVERFLOW_HIDDEN, "tooltip-text",
                 "Drag the ends to choose what shows as black and as white", NULL);
    gesso_set_accessible_name(GTK_WIDGET(self), "Histogram");
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self), draw, NULL, NULL);
}

GtkWidget *gesso_texture_histogram_new(GessoTextureSettings *view)
{
    GessoTextureHistogram *self = g_object_new(GESSO_TYPE_TEXTURE_HISTOGRAM, NULL);
    self->view = g_object_ref(view);
    return GTK_WIDGET(self);
}
