#include "panels/widgets/curves/sketch.h"

#include "panels/widgets/colour-area.h"

#include <math.h>

#define LINE_WIDTH 1.3
#define MOST_SAMPLES 512
#define CHEQUER_PIXELS 6

GdkRGBA gesso_colour_numbers_to_rgba(const GessoProperty *property, const double *numbers)
{
    GessoColour colour = {0};
    gesso_colour_read(&colour, numbers, property->linear);
    return gesso_colour_to_rgba(&colour, property->count > 3 ? numbers[3] : 1);
}

GdkRGBA gesso_component_get_colour(int component, int count, const GdkRGBA *otherwise)
{
    static const GdkRGBA axes[] = {{0.92F, 0.33F, 0.33F, 1}, {0.33F, 0.70F, 0.27F, 1}, {0.29F, 0.56F, 0.96F, 1}};
    return count > 1 && component < 3 ? axes[component] : *otherwise;
}

static int count_samples(const graphene_rect_t *area)
{
    return CLAMP((int)area->size.width, 2, MOST_SAMPLES);
}

/* Takes `pixels`, and paints with each of them that many times as wide. */
static void paint_pixels(cairo_t *cairo, cairo_surface_t *pixels, double scale, cairo_extend_t extend)
{
    cairo_save(cairo);
    cairo_scale(cairo, scale, scale);
    cairo_surface_mark_dirty(pixels);
    cairo_set_source_surface(cairo, pixels, 0, 0);
    cairo_pattern_set_extend(cairo_get_source(cairo), extend);
    cairo_pattern_set_filter(cairo_get_source(cairo), CAIRO_FILTER_NEAREST);
    cairo_paint(cairo);
    cairo_restore(cairo);
    cairo_surface_destroy(pixels);
}

static void put_pixel(cairo_surface_t *pixels, int x, int y, GdkRGBA colour)
{
    const float channels[] = {1, colour.red, colour.green, colour.blue};
    guint32 pixel = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(channels); i++)
        pixel = pixel << 8 | (guint32)lroundf(channels[i] * colour.alpha * 255);
    guint8 *row = cairo_image_surface_get_data(pixels) + y * cairo_image_surface_get_stride(pixels);
    memcpy(row + x * sizeof pixel, &pixel, sizeof pixel);
}

/* As gesso_snapshot_chequer, but that makes a node of each square, and the cairo renderer visits every node of the
 * window in every frame. */
static void paint_chequer(cairo_t *cairo)
{
    cairo_surface_t *pixels = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 2, 2);
    for (int i = 0; i < 4; i++) {
        const float grey = i % 2 == i / 2 ? 0.42F : 0.62F;
        put_pixel(pixels, i % 2, i / 2, (GdkRGBA){grey, grey, grey, 1});
    }
    paint_pixels(cairo, pixels, CHEQUER_PIXELS, CAIRO_EXTEND_REPEAT);
}

/* A row of pixels, because GTK's gradients blend neither in linear light nor along splines. */
void gesso_snapshot_gradient(GtkSnapshot *snapshot, const GessoProperty *property,
                             const GessoDistribution *distribution, GessoSide side, GessoRange times,
                             const graphene_rect_t *area)
{
    if (area->size.width < 1 || area->size.height < 1)
        return;
    const int samples = count_samples(area);
    cairo_surface_t *pixels = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, samples, 1);
    for (int i = 0; i < samples; i++) {
        const double time = times.min + (times.max - times.min) * i / (samples - 1);
        const GessoEnds value = gesso_distribution_evaluate(distribution, time);
        put_pixel(pixels, i, 0, gesso_colour_numbers_to_rgba(property, value.side[side]));
    }
    cairo_t *cairo = gtk_snapshot_append_cairo(snapshot, area);
    cairo_translate(cairo, area->origin.x, area->origin.y);
    paint_chequer(cairo);
    paint_pixels(cairo, pixels, area->size.width / samples, CAIRO_EXTEND_PAD);
    cairo_destroy(cairo);
}

static void draw_gradients(GtkSnapshot *snapshot, const GessoProperty *property, const GessoDistribution *distribution,
                           const graphene_rect_t *area)
{
    const GessoRange whole = {0, 1};
    graphene_rect_t upper = *area;
    if (gesso_form_is_ranged(distribution->form)) {
        graphene_rect_t lower = *area;
        upper.size.height = floorf(area->size.height / 2);
        lower.origin.y += upper.size.height;
        lower.size.height -= upper.size.height;
        gesso_snapshot_gradient(snapshot, property, distribution, GESSO_SIDE_HIGH, whole, &lower);
    }
    gesso_snapshot_gradient(snapshot, property, distribution, GESSO_SIDE_LOW, whole, &upper);
}

/* Turns values into heights in `area`. Zero is always in the picture, so that a small change looks small. */
static void fit_samples(GessoEnds *samples, int count, int components, const graphene_rect_t *area)
{
    GessoRange values = {0, 0};
    for (int i = 0; i < count; i++)
        for (int side = 0; side < GESSO_SIDE_COUNT; side++)
            for (int component = 0; component < components; component++) {
                values.min = fmin(values.min, samples[i].side[side][component]);
                values.max = fmax(values.max, samples[i].side[side][component]);
            }
    for (int i = 0; i < count; i++)
        for (int side = 0; side < GESSO_SIDE_COUNT; side++)
            for (int component = 0; component < components; component++) {
                double *value = &samples[i].side[side][component];
                const double down = gesso_range_is_set(values) ? (values.max - *value) / (values.max - values.min) : 1;
                *value = area->origin.y + 1 + down * (area->size.height - 2);
            }
}

static void trace_side(cairo_t *cairo, const GessoEnds *heights, GessoSide side, int component,
                       const graphene_rect_t *area)
{
    const int last = count_samples(area) - 1;
    for (int step = 0; step <= last; step++) {
        const int i = side == GESSO_SIDE_LOW ? step : last - step;
        cairo_line_to(cairo, area->origin.x + area->size.width * i / last, heights[i].side[side][component]);
    }
}

static void draw_lines(GtkSnapshot *snapshot, const GessoDistribution *distribution, const graphene_rect_t *area,
                       const GdkRGBA *colour)
{
    const int count = count_samples(area);
    g_autofree GessoEnds *heights = g_new0(GessoEnds, count);
    for (int i = 0; i < count; i++)
        heights[i] = gesso_distribution_evaluate(distribution, (double)i / (count - 1));
    fit_samples(heights, count, distribution->count, area);
    cairo_t *cairo = gtk_snapshot_append_cairo(snapshot, area);
    cairo_set_line_width(cairo, LINE_WIDTH);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    for (int component = 0; component < distribution->count; component++) {
        const GdkRGBA ink = gesso_component_get_colour(component, distribution->count, colour);
        if (gesso_form_is_ranged(distribution->form)) {
            trace_side(cairo, heights, GESSO_SIDE_LOW, component, area);
            trace_side(cairo, heights, GESSO_SIDE_HIGH, component, area);
            cairo_set_source_rgba(cairo, ink.red, ink.green, ink.blue, colour->alpha * 0.25);
            cairo_fill(cairo);
            trace_side(cairo, heights, GESSO_SIDE_HIGH, component, area);
            cairo_new_sub_path(cairo);
        }
        trace_side(cairo, heights, GESSO_SIDE_LOW, component, area);
        cairo_set_source_rgba(cairo, ink.red, ink.green, ink.blue, colour->alpha);
        cairo_stroke(cairo);
    }
    cairo_destroy(cairo);
}

void gesso_snapshot_distribution(GtkSnapshot *snapshot, const GessoProperty *property,
                                 const GessoDistribution *distribution, const graphene_rect_t *area,
                                 const GdkRGBA *colour)
{
    if (property->widget == GESSO_WIDGET_COLOUR)
        draw_gradients(snapshot, property, distribution, area);
    else
        draw_lines(snapshot, distribution, area, colour);
}

#define GESSO_TYPE_SKETCH (gesso_sketch_get_type())
G_DECLARE_FINAL_TYPE(GessoSketch, gesso_sketch, GESSO, SKETCH, GtkWidget)

struct _GessoSketch {
    GtkWidget parent;
    GessoProperty property; /* Only what drawing needs. */
    GessoDistribution *distribution;
    GdkRGBA colour; /* Clear for the colour of text. */
};

G_DEFINE_FINAL_TYPE(GessoSketch, gesso_sketch, GTK_TYPE_WIDGET)

static void snapshot_sketch(GtkWidget *widget, GtkSnapshot *snapshot)
{
    const GessoSketch *sketch = GESSO_SKETCH(widget);
    const graphene_rect_t area = GRAPHENE_RECT_INIT(0, 0, gtk_widget_get_width(widget), gtk_widget_get_height(widget));
    GdkRGBA colour = sketch->colour;
    if (gdk_rgba_is_clear(&colour))
        gtk_style_context_get_color(gtk_widget_get_style_context(widget), &colour);
    if (sketch->distribution)
        gesso_snapshot_distribution(snapshot, &sketch->property, sketch->distribution, &area, &colour);
}

static void finalize(GObject *object)
{
    g_clear_pointer(&GESSO_SKETCH(object)->distribution, gesso_distribution_free);
    G_OBJECT_CLASS(gesso_sketch_parent_class)->finalize(object);
}

static void gesso_sketch_class_init(GessoSketchClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    GTK_WIDGET_CLASS(class)->snapshot = snapshot_sketch;
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "curvesketch");
}

static void gesso_sketch_init(GessoSketch *sketch)
{
    gtk_accessible_update_state(GTK_ACCESSIBLE(sketch), GTK_ACCESSIBLE_STATE_HIDDEN, TRUE, -1);
}

GtkWidget *gesso_sketch_new(int width, int height)
{
    return g_object_new(GESSO_TYPE_SKETCH, "width-request", width, "height-request", height, "valign", GTK_ALIGN_CENTER,
                        NULL);
}

void gesso_sketch_show(GtkWidget *widget, const GessoProperty *property, const GessoDistribution *distribution,
                       const GdkRGBA *colour)
{
    GessoSketch *sketch = GESSO_SKETCH(widget);
    g_clear_pointer(&sketch->distribution, gesso_distribution_free);
    sketch->distribution = distribution ? gesso_distribution_copy(distribution) : NULL;
    sketch->property =
        (GessoProperty){.count = property->count, .widget = property->widget, .linear = property->linear};
    sketch->colour = colour ? *colour : (GdkRGBA){0};
    gtk_widget_queue_draw(widget);
}
