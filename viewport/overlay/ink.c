#include "viewport/overlay/ink.h"

#include <math.h>

#define HALO_WIDTH 2.0
#define HALO_STRENGTH 0.5
#define TEXT_SCALE 0.8
#define PLATE_PADDING 5.0f
#define READOUT_GAP 12.0f
#define ARROW_HEAD 11.0

static const float axis_colours[3][4] = {{0.98f, 0.33f, 0.36f, 1}, {0.53f, 0.85f, 0.24f, 1}, {0.29f, 0.6f, 1, 1}};
static const float knob_colour[4] = {1, 1, 1, 1};
static const float lit_colour[4] = {1, 0.85f, 0.25f, 1};

PangoLayout *gesso_ink_new_layout(GtkWidget *widget, const char *text)
{
    PangoLayout *layout = gtk_widget_create_pango_layout(widget, text);
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    pango_attr_list_insert(attributes, pango_attr_scale_new(TEXT_SCALE));
    pango_attr_list_insert(attributes, pango_attr_font_features_new("tnum"));
    pango_layout_set_attributes(layout, attributes);
    pango_layout_set_single_paragraph_mode(layout, TRUE);
    return layout;
}

void gesso_ink_text(GtkSnapshot *snapshot, PangoLayout *layout, graphene_point_t corner, GdkRGBA colour)
{
    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT(roundf(corner.x), roundf(corner.y)));
    gtk_snapshot_append_layout(snapshot, layout, &colour);
    gtk_snapshot_restore(snapshot);
}

void gesso_ink_plate(GtkSnapshot *snapshot, const graphene_rect_t *area)
{
    GskRoundedRect outline;
    gsk_rounded_rect_init_from_rect(&outline, area, 4);
    gtk_snapshot_push_rounded_clip(snapshot, &outline);
    gtk_snapshot_append_color(snapshot, &(GdkRGBA){0.05f, 0.05f, 0.05f, 0.66f}, area);
    gtk_snapshot_pop(snapshot);
}

static void set_colour(cairo_t *cr, const float colour[4], double strength)
{
    cairo_set_source_rgba(cr, colour[0], colour[1], colour[2], strength * colour[3]);
}

static void stroke_halo(cairo_t *cr, double width, double strength)
{
    cairo_set_source_rgba(cr, 0, 0, 0, HALO_STRENGTH * strength);
    cairo_set_line_width(cr, width + HALO_WIDTH);
    cairo_stroke_preserve(cr);
}

static void stroke_with_halo(cairo_t *cr, const float colour[4], double width)
{
    stroke_halo(cr, width, colour[3]);
    set_colour(cr, colour, 1);
    cairo_set_line_width(cr, width);
    cairo_stroke(cr);
}

static void fill_with_halo(cairo_t *cr, const float colour[4])
{
    stroke_halo(cr, 0.5, 1.5);
    set_colour(cr, colour, 1);
    cairo_fill(cr);
}

/* Strokes */

static void trace_piece(const graphene_point_t ends[2], gpointer cr)
{
    double x = INFINITY;
    double y = INFINITY;
    if (cairo_has_current_point(cr))
        cairo_get_current_point(cr, &x, &y);
    if (hypot(x - ends[0].x, y - ends[0].y) > 0.01)
        cairo_move_to(cr, ends[0].x, ends[0].y);
    cairo_line_to(cr, ends[1].x, ends[1].y);
}

static bool is_same_pen(const GessoPen *a, const GessoPen *b)
{
    bool same = a->width == b->width && a->dashed == b->dashed && a->tag == b->tag;
    for (int i = 0; i < 4; i++)
        same &= a->colour[i] == b->colour[i];
    return same;
}

/* Strokes of one pen are one path, so that a halo never cuts its neighbour's line. */
static void draw_strokes(cairo_t *cr, const GessoDiagram *diagram, const GessoLens *lens, guint lit)
{
    const GessoStroke *strokes = (const GessoStroke *)(gconstpointer)diagram->strokes->data;
    for (guint i = 0; i < diagram->strokes->len; i++) {
        GessoPen pen = strokes[i].pen;
        gesso_diagram_trace(diagram, &strokes[i], lens, trace_piece, cr);
        if (i + 1 < diagram->strokes->len && is_same_pen(&pen, &strokes[i + 1].pen))
            continue;
        if (lit != 0 && pen.tag == lit) {
            pen.colour[3] = 1;
            pen.width += 0.5f;
        }
        cairo_set_dash(cr, (const double[]){4, 4}, pen.dashed ? 2 : 0, 0);
        stroke_with_halo(cr, pen.colour, pen.width);
    }
    cairo_set_dash(cr, NULL, 0, 0);
}

/* Handles */

static void draw_arrow(cairo_t *cr, const graphene_point_t ends[2], const float colour[4])
{
    const double length = graphene_point_distance(&ends[0], &ends[1], NULL, NULL);
    cairo_save(cr);
    cairo_translate(cr, ends[1].x, ends[1].y);
    cairo_rotate(cr, atan2(ends[1].y - ends[0].y, ends[1].x - ends[0].x));
    cairo_move_to(cr, -length, 0);
    cairo_line_to(cr, 1 - ARROW_HEAD, 0);
    stroke_with_halo(cr, colour, 2);
    cairo_move_to(cr, 0, 0);
    cairo_line_to(cr, -ARROW_HEAD, 4);
    cairo_line_to(cr, -ARROW_HEAD, -4);
    cairo_close_path(cr);
    fill_with_halo(cr, colour);
    cairo_restore(cr);
}

static void draw_tile(cairo_t *cr, const graphene_point_t corners[4], const float colour[4])
{
    for (int i = 0; i < 4; i++)
        cairo_line_to(cr, corners[i].x, corners[i].y);
    cairo_close_path(cr);
    set_colour(cr, colour, 0.45);
    cairo_fill_preserve(cr);
    stroke_with_halo(cr, colour, 1);
}

/* A ring moves, a square sizes, a disc aims and a diamond spreads. */
static void draw_knob(cairo_t *cr, GessoHandleKind kind, graphene_point_t place, const float colour[4], double radius)
{
    cairo_save(cr);
    cairo_translate(cr, roundf(place.x), roundf(place.y));
    cairo_rotate(cr, kind == GESSO_HANDLE_ANGLE ? G_PI_4 : 0);
    if (kind == GESSO_HANDLE_MOVE || kind == GESSO_HANDLE_DIRECTION)
        cairo_arc(cr, 0, 0, radius + 1, 0, 2 * G_PI);
    else
        cairo_rectangle(cr, -radius, -radius, 2 * radius, 2 * radius);
    if (kind == GESSO_HANDLE_MOVE)
        stroke_with_halo(cr, colour, 1.5);
    else
        fill_with_halo(cr, colour);
    cairo_restore(cr);
}

static void draw_spoke(cairo_t *cr, const GessoHandle *handle, const GessoLens *lens, graphene_point_t knob)
{
    graphene_point_t origin;
    if (!gesso_lens_project(lens, gesso_space_to_world(&handle->space, handle->origin), &origin))
        return;
    trace_piece((const graphene_point_t[]){origin, knob}, cr);
    stroke_with_halo(cr, (const float[]){1, 1, 1, 0.45f}, 1);
}

static void draw_handle(cairo_t *cr, const GessoHandle *handle, const GessoLens *lens, const GessoPick *lit)
{
    GessoGrip grips[GESSO_MOST_GRIPS];
    const int count = gesso_handle_list_grips(handle, lens, grips);
    for (const GessoGrip *grip = grips; grip < grips + count; grip++) {
        const bool is_lit = handle->tag == lit->handle && grip->kind == lit->grip.kind && grip->axis == lit->grip.axis;
        const float *own = grip->kind == GESSO_GRIP_KNOB ? knob_colour : axis_colours[grip->axis];
        const float *colour = is_lit ? lit_colour : own;
        if (handle->kind == GESSO_HANDLE_DIRECTION)
            draw_spoke(cr, handle, lens, grip->points[0]);
        if (grip->kind == GESSO_GRIP_ARROW)
            draw_arrow(cr, grip->points, colour);
        else if (grip->kind == GESSO_GRIP_TILE)
            draw_tile(cr, grip->points, colour);
        else
            draw_knob(cr, handle->kind, grip->points[0], colour, is_lit ? 4 : 3);
    }
}

/* Text */

/* `anchor` is the point of the plate that goes to `place`, from 0 to 1 each way. The plate stays in the picture. */
static void draw_note(GtkWidget *widget, GtkSnapshot *snapshot, const GessoLens *lens, const char *text,
                      const float colour[4], graphene_point_t place, graphene_point_t anchor)
{
    g_autoptr(PangoLayout) layout = gesso_ink_new_layout(widget, text);
    int width = 0;
    int height = 0;
    pango_layout_get_pixel_size(layout, &width, &height);
    graphene_rect_t plate = GRAPHENE_RECT_INIT(0, 0, width + 2 * PLATE_PADDING, height + 2);
    plate.origin.x = roundf(glm_clamp(place.x - anchor.x * plate.size.width, 0, lens->size.width - plate.size.width));
    plate.origin.y =
        roundf(glm_clamp(place.y - anchor.y * plate.size.height, 0, lens->size.height - plate.size.height));
    gesso_ink_plate(snapshot, &plate);
    gesso_ink_text(snapshot, layout, GRAPHENE_POINT_INIT(plate.origin.x + PLATE_PADDING, plate.origin.y + 1),
                   (GdkRGBA){colour[0], colour[1], colour[2], 1});
}

static void draw_labels(GtkWidget *widget, GtkSnapshot *snapshot, const GessoDiagram *diagram, const GessoLens *lens)
{
    for (guint i = 0; i < diagram->labels->len; i++) {
        const GessoLabel *label = &g_array_index(diagram->labels, GessoLabel, i);
        graphene_point_t place;
        if (gesso_lens_project(lens, label->point, &place))
            draw_note(widget, snapshot, lens, label->text, label->colour, place, GRAPHENE_POINT_INIT(0.5f, -0.8f));
    }
}

/* Below and to the left of the knob, where neither the pointer nor a move's arrows are. */
static void draw_readout(GtkWidget *widget, GtkSnapshot *snapshot, const GessoHandle *handle, const GessoLens *lens)
{
    GessoGrip grips[GESSO_MOST_GRIPS];
    const int count = gesso_handle_list_grips(handle, lens, grips);
    const graphene_point_t knob = count > 0 ? grips[count - 1].points[0] : GRAPHENE_POINT_INIT(0, lens->size.height);
    g_autofree char *text = gesso_handle_describe(handle);
    draw_note(widget, snapshot, lens, text, knob_colour,
              GRAPHENE_POINT_INIT(knob.x - READOUT_GAP, knob.y + READOUT_GAP), GRAPHENE_POINT_INIT(1, 0));
}

/* A cairo node would be stroked again for every picture that is shown under it. */
static void append_as_pixels(GtkSnapshot *snapshot, cairo_surface_t *recording, int scale)
{
    cairo_rectangle_t inked;
    graphene_rect_t area;
    cairo_recording_surface_ink_extents(recording, &inked.x, &inked.y, &inked.width, &inked.height);
    graphene_rect_round_extents(
        &GRAPHENE_RECT_INIT((float)inked.x, (float)inked.y, (float)inked.width, (float)inked.height), &area);
    const int width = scale * (int)area.size.width;
    const int height = scale * (int)area.size.height;
    if (width < 1 || height < 1)
        return;

    const gsize stride = (gsize)4 * width;
    guchar *pixels = g_malloc0(stride * height);
    cairo_surface_t *image =
        cairo_image_surface_create_for_data(pixels, CAIRO_FORMAT_ARGB32, width, height, (int)stride);
    cairo_t *cr = cairo_create(image);
    cairo_scale(cr, scale, scale);
    cairo_set_source_surface(cr, recording, -area.origin.x, -area.origin.y);
    cairo_paint(cr);
    cairo_destroy(cr);
    cairo_surface_destroy(image);
    g_autoptr(GBytes) bytes = g_bytes_new_take(pixels, stride * height);
    g_autoptr(GdkTexture) texture = gdk_memory_texture_new(width, height, GDK_MEMORY_DEFAULT, bytes, stride);
    gtk_snapshot_append_texture(snapshot, texture, &area);
}

void gesso_ink_diagram(GtkWidget *widget, GtkSnapshot *snapshot, const GessoDiagram *diagram, const GessoLens *lens,
                       const GessoPick *lit, bool alone)
{
    const GessoHandle *lit_handle = gesso_diagram_find_handle(diagram, lit->handle);
    cairo_surface_t *recording = cairo_recording_surface_create(
        CAIRO_CONTENT_COLOR_ALPHA, &(cairo_rectangle_t){0, 0, lens->size.width, lens->size.height});
    cairo_t *cr = cairo_create(recording);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_BEVEL);
    draw_strokes(cr, diagram, lens, lit->stroke);
    for (guint i = 0; i < diagram->handles->len; i++) {
        const GessoHandle *handle = &g_array_index(diagram->handles, GessoHandle, i);
        if (!alone || handle == lit_handle)
            draw_handle(cr, handle, lens, lit);
    }
    cairo_destroy(cr);
    append_as_pixels(snapshot, recording, gtk_widget_get_scale_factor(widget));
    cairo_surface_destroy(recording);
    if (lit_handle)
        draw_readout(widget, snapshot, lit_handle, lens);
    else
        draw_labels(widget, snapshot, diagram, lens);
}
