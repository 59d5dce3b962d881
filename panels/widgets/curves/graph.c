#include "panels/widgets/curves/graph.h"

#include "panels/widgets/controls.h"
#include "panels/widgets/curves/plot.h"
#include "panels/widgets/curves/sketch.h"
#include "resources/core/numbers.h"

#include <math.h>

#define VALUE_AXIS_WIDTH 44
#define TIME_AXIS_HEIGHT 16
#define GRADIENT_HEIGHT 10
#define SIDE_MARGIN 14
#define TOP_MARGIN 10
#define READOUT_PADDING 5
#define READOUT_GAP 12

struct _GessoCurveGraph {
    GtkWidget parent;
    GessoTracks *tracks;
    GessoCurveView view;
    GessoPointer pointer;
    graphene_rect_t area;
    GskRenderNode *picture; /* All but the playhead and what follows the pointer; NULL when out of date. */
    GdkRGBA picture_ink;
    int picture_scale;
    float playhead; /* Its x, or -1. */
    bool hovering;
    GessoSpot hover;
};

G_DEFINE_FINAL_TYPE(GessoCurveGraph, gesso_curve_graph, GTK_TYPE_WIDGET)

static const GessoTrack *find_colour_track(GessoCurveGraph *graph)
{
    const GessoTrack *found = NULL;
    for (guint i = 0; i < gesso_tracks_count(graph->tracks); i++) {
        const GessoTrack *track = gesso_tracks_get(graph->tracks, i);
        const bool shows = gesso_track_is_colour(track) && track->curve && !track->hidden;
        if (shows && (!found || track == gesso_tracks_get_current(graph->tracks)))
            found = track;
    }
    return found;
}

static void lay_out(GessoCurveGraph *graph)
{
    GtkWidget *widget = GTK_WIDGET(graph);
    const int below = TIME_AXIS_HEIGHT + (find_colour_track(graph) ? GRADIENT_HEIGHT : 0);
    const graphene_rect_t area =
        GRAPHENE_RECT_INIT(VALUE_AXIS_WIDTH, 0, MAX(gtk_widget_get_width(widget) - VALUE_AXIS_WIDTH, 3 * SIDE_MARGIN),
                           MAX(gtk_widget_get_height(widget) - below, 3 * TOP_MARGIN));
    if (graphene_rect_equal(&area, &graph->area))
        return;
    graph->area = area;
    graph->view.left = area.origin.x + SIDE_MARGIN;
    graph->view.width = area.size.width - 2 * SIDE_MARGIN;
    graph->view.top = TOP_MARGIN;
    graph->view.height = area.size.height - 2 * TOP_MARGIN;
    g_clear_pointer(&graph->picture, gsk_render_node_unref);
}

GessoPointer *gesso_curve_graph_get_pointer(GessoCurveGraph *graph)
{
    lay_out(graph);
    return &graph->pointer;
}

const graphene_rect_t *gesso_curve_graph_get_area(GessoCurveGraph *graph)
{
    lay_out(graph);
    return &graph->area;
}

void gesso_curve_graph_refresh(GessoCurveGraph *graph)
{
    g_clear_pointer(&graph->picture, gsk_render_node_unref);
    gtk_widget_queue_draw(GTK_WIDGET(graph));
}

static float locate_playhead(GessoCurveGraph *graph)
{
    const GessoTrack *track = gesso_tracks_get_current(graph->tracks);
    if (!track || !(track->playhead >= 0))
        return -1;
    const float x = (float)floor(gesso_curve_view_get_x(&graph->view, fmin(track->playhead, 1)));
    return x >= graph->area.origin.x && x < graph->area.origin.x + graph->area.size.width ? x : -1;
}

void gesso_curve_graph_show_playhead(GessoCurveGraph *graph)
{
    if (locate_playhead(graph) != graph->playhead)
        gtk_widget_queue_draw(GTK_WIDGET(graph));
}

void gesso_curve_graph_hover(GessoCurveGraph *graph, const GessoSpot *spot)
{
    graph->hovering = spot;
    if (spot)
        graph->hover = *spot;
    gtk_widget_queue_draw(GTK_WIDGET(graph));
}

const GessoSpot *gesso_curve_graph_get_hover(GessoCurveGraph *graph)
{
    return graph->hovering ? &graph->hover : NULL;
}

static GdkRGBA look_up_colour(GessoCurveGraph *graph, const char *name)
{
    GdkRGBA colour = {0.5F, 0.5F, 0.5F, 1};
    gtk_style_context_lookup_color(gtk_widget_get_style_context(GTK_WIDGET(graph)), name, &colour);
    return colour;
}

/* The picture */

static void draw_gradient(GessoCurveGraph *graph, GtkSnapshot *snapshot, const GessoTrack *track)
{
    const GessoCurveView *view = &graph->view;
    const graphene_rect_t *area = &graph->area;
    const double left = floor(fmax(gesso_curve_view_get_x(view, 0), area->origin.x));
    const double right = floor(fmin(gesso_curve_view_get_x(view, 1) + 1, area->origin.x + area->size.width));
    const GessoRange times = {gesso_curve_view_get_time(view, left), gesso_curve_view_get_time(view, right)};
    const int sides = gesso_form_is_ranged(track->curve->form) ? 2 : 1;
    const int height = GRADIENT_HEIGHT / sides;
    for (int side = 0; side < sides && left < right; side++) {
        const graphene_rect_t strip =
            GRAPHENE_RECT_INIT((float)left, area->size.height + side * height, (float)(right - left), height);
        gesso_snapshot_gradient(snapshot, &track->property, track->curve, (GessoSide)side, times, &strip);
    }
}

/* Drawn to pixels first, since a cairo node strokes all its paths again whenever any of it is repainted. */
static GskRenderNode *make_picture(GessoCurveGraph *graph)
{
    GtkWidget *widget = GTK_WIDGET(graph);
    const int width = gtk_widget_get_width(widget);
    const int height = gtk_widget_get_height(widget);
    const int scale = graph->picture_scale;
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, NULL);
    const GessoPlot plot = {
        .tracks = graph->tracks,
        .view = &graph->view,
        .area = graph->area,
        .width = width,
        .height = height,
        .ink = graph->picture_ink,
        .paper = look_up_colour(graph, "view_bg_color"),
        .layout = layout,
    };
    cairo_surface_t *pixels = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width * scale, height * scale);
    cairo_surface_set_device_scale(pixels, scale, scale);
    cairo_t *cairo = cairo_create(pixels);
    gesso_plot_draw(&plot, cairo);
    cairo_destroy(cairo);

    GtkSnapshot *snapshot = gtk_snapshot_new();
    cairo = gtk_snapshot_append_cairo(snapshot, &GRAPHENE_RECT_INIT(0, 0, width, height));
    cairo_set_source_surface(cairo, pixels, 0, 0);
    cairo_paint(cairo);
    cairo_destroy(cairo);
    cairo_surface_destroy(pixels);
    if (find_colour_track(graph))
        draw_gradient(graph, snapshot, find_colour_track(graph));
    return gtk_snapshot_free_to_node(snapshot);
}

static void draw_picture(GessoCurveGraph *graph, GtkSnapshot *snapshot)
{
    GdkRGBA ink = look_up_colour(graph, "view_fg_color");
    ink.alpha = 1;
    const int scale = gtk_widget_get_scale_factor(GTK_WIDGET(graph));
    if (!gdk_rgba_equal(&ink, &graph->picture_ink) || scale != graph->picture_scale)
        g_clear_pointer(&graph->picture, gsk_render_node_unref);
    graph->picture_ink = ink;
    graph->picture_scale = scale;
    if (!graph->picture)
        graph->picture = make_picture(graph);
    if (graph->picture)
        gtk_snapshot_append_node(snapshot, graph->picture);
}

/* What lies over it */

static void draw_playhead(GessoCurveGraph *graph, GtkSnapshot *snapshot)
{
    const GdkRGBA accent = look_up_colour(graph, "accent_color");
    const float x = graph->playhead;
    const float height = (float)gtk_widget_get_height(GTK_WIDGET(graph)) - TIME_AXIS_HEIGHT;
    gtk_snapshot_append_color(snapshot, &accent, &GRAPHENE_RECT_INIT(x, 0, 1, height));
    gtk_snapshot_append_color(snapshot, &accent, &GRAPHENE_RECT_INIT(x - 2, 0, 5, 3));
}

static void draw_outline(GtkSnapshot *snapshot, const graphene_rect_t *bounds, float radius, GdkRGBA colour)
{
    GskRoundedRect outline;
    gtk_snapshot_append_border(snapshot, gsk_rounded_rect_init_from_rect(&outline, bounds, radius),
                               (float[]){1, 1, 1, 1}, (GdkRGBA[]){colour, colour, colour, colour});
}

static void draw_box(GessoCurveGraph *graph, GtkSnapshot *snapshot)
{
    const GessoPointer *pointer = &graph->pointer;
    graphene_rect_t box;
    graphene_rect_init(&box, (float)round(pointer->start.x), (float)round(pointer->start.y),
                       (float)round(pointer->at.x - pointer->start.x), (float)round(pointer->at.y - pointer->start.y));
    GdkRGBA accent = look_up_colour(graph, "accent_color");
    draw_outline(snapshot, &box, 0, accent);
    accent.alpha = 0.14F;
    gtk_snapshot_append_color(snapshot, &accent, &box);
}

static char *describe_hit(GessoHit hit)
{
    const GessoTrack *track = hit.point.track;
    const char *component = gesso_track_name_component(track, GESSO_LINE_COMPONENT(hit.point.line));
    g_autofree char *title = g_strconcat(track->title, *component ? " " : "", component, NULL);
    if (hit.grip == GESSO_GRIP_LINE)
        return g_steal_pointer(&title);
    const double number =
        hit.grip == GESSO_GRIP_KEY ? gesso_point_get_value(hit.point) : gesso_point_get_slope(hit.point, hit.handle);
    g_autofree char *value = gesso_numbers_format((double[]){gesso_round_to_digits(number, 6)}, 1);
    g_autofree char *time = gesso_numbers_format((double[]){gesso_point_get_time(hit.point)}, 1);
    const char *unit = track->property.unit ? track->property.unit : "";
    if (hit.grip == GESSO_GRIP_HANDLE)
        return g_strdup_printf("Slope %s", value);
    return g_strdup_printf("%s:  %s%s%s at %s", title, value, g_unichar_isalpha(g_utf8_get_char(unit)) ? " " : "", unit,
                           time);
}

/* Above and to the right of `spot`, or wherever else there is room. */
static void draw_readout(GessoCurveGraph *graph, GtkSnapshot *snapshot, GessoSpot spot, const char *text)
{
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(graph), text);
    int width = 0;
    int height = 0;
    pango_layout_get_pixel_size(layout, &width, &height);
    width += 2 * READOUT_PADDING;
    height += READOUT_PADDING;
    const double right = graph->area.origin.x + graph->area.size.width - width;
    const double x = spot.x + READOUT_GAP <= right ? spot.x + READOUT_GAP : spot.x - READOUT_GAP - width;
    const double y = spot.y - READOUT_GAP - height >= 0 ? spot.y - READOUT_GAP - height : spot.y + READOUT_GAP;
    const graphene_point_t corner = {(float)round(fmax(fmin(x, right), 0)),
                                     (float)round(fmax(fmin(y, graph->area.size.height - height), 0))};
    const graphene_rect_t bounds = GRAPHENE_RECT_INIT(0, 0, width, height);
    GskRoundedRect pill;
    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(snapshot, &corner);
    gtk_snapshot_push_rounded_clip(snapshot, gsk_rounded_rect_init_from_rect(&pill, &bounds, 4));
    gtk_snapshot_append_color(snapshot, &(GdkRGBA){0, 0, 0, 0.78F}, &bounds);
    gtk_snapshot_pop(snapshot);
    gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT(READOUT_PADDING, 2));
    gtk_snapshot_append_layout(snapshot, layout, &(GdkRGBA){1, 1, 1, 1});
    gtk_snapshot_restore(snapshot);
}

/* What is held, or else what the pointer is over. */
static GessoHit find_subject(GessoCurveGraph *graph)
{
    GessoHit hit = graph->pointer.held;
    if (!hit.grip && graph->hovering && graph->hover.x >= graph->area.origin.x)
        return gesso_pointer_find(&graph->pointer, graph->hover);
    /* The held key may have passed others, but it is always the lead. */
    hit.point = gesso_tracks_get_lead(graph->tracks);
    return hit.grip == GESSO_GRIP_KEY || hit.grip == GESSO_GRIP_HANDLE ? hit : (GessoHit){0};
}

static void draw_subject(GessoCurveGraph *graph, GtkSnapshot *snapshot, GessoHit hit)
{
    GessoSpot spot = graph->hover;
    if (hit.grip != GESSO_GRIP_LINE) {
        spot = hit.grip == GESSO_GRIP_KEY ? gesso_point_locate(&graph->view, hit.point)
                                          : gesso_point_locate_handle(&graph->view, hit.point, hit.handle);
        GdkRGBA ink = graph->picture_ink;
        ink.alpha = 0.5F;
        draw_outline(snapshot, &GRAPHENE_RECT_INIT((float)floor(spot.x) - 8, (float)floor(spot.y) - 8, 17, 17), 8.5F,
                     ink);
    }
    g_autofree char *text = describe_hit(hit);
    draw_readout(graph, snapshot, spot, text);
}

static void snapshot_graph(GtkWidget *widget, GtkSnapshot *snapshot)
{
    GessoCurveGraph *graph = GESSO_CURVE_GRAPH(widget);
    lay_out(graph);
    draw_picture(graph, snapshot);
    graph->playhead = locate_playhead(graph);
    if (graph->playhead >= 0)
        draw_playhead(graph, snapshot);
    if (graph->pointer.held.grip == GESSO_GRIP_BOX && graph->pointer.dragging)
        draw_box(graph, snapshot);
    const GessoHit subject = find_subject(graph);
    if (subject.point.track)
        draw_subject(graph, snapshot, subject);
}

/* The view holds still under a drag. */
static void on_changed(GessoCurveGraph *graph)
{
    if (!graph->pointer.held.grip)
        gesso_curve_view_follow(&graph->view, graph->tracks);
    const GessoPoint lead = gesso_tracks_get_lead(graph->tracks);
    g_autofree char *description = lead.track ? gesso_point_describe(lead) : g_strdup("No key is selected");
    gtk_accessible_update_property(GTK_ACCESSIBLE(graph), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, description, -1);
    gesso_curve_graph_refresh(graph);
}

static void finalize(GObject *object)
{
    GessoCurveGraph *graph = GESSO_CURVE_GRAPH(object);
    g_clear_pointer(&graph->picture, gsk_render_node_unref);
    g_object_unref(graph->tracks);
    G_OBJECT_CLASS(gesso_curve_graph_parent_class)->finalize(object);
}

static void gesso_curve_graph_class_init(GessoCurveGraphClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = finalize;
    widget_class->snapshot = snapshot_graph;
    gtk_widget_class_set_layout_manager_type(widget_class, GTK_TYPE_BIN_LAYOUT); /* It places the menus. */
    gtk_widget_class_set_css_name(widget_class, "curvegraph");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void gesso_curve_graph_init(GessoCurveGraph *graph)
{
    graph->view = GESSO_CURVE_VIEW_INIT;
    graph->playhead = -1;
    gesso_set_accessible_name(GTK_WIDGET(graph), "Curve graph");
}

GessoCurveGraph *gesso_curve_graph_new(GessoTracks *tracks)
{
    GessoCurveGraph *graph = g_object_new(GESSO_TYPE_CURVE_GRAPH, "focusable", TRUE, "hexpand", TRUE, "vexpand", TRUE,
                                          "overflow", GTK_OVERFLOW_HIDDEN, NULL);
    graph->tracks = g_object_ref(tracks);
    graph->pointer = (GessoPointer){.tracks = tracks, .view = &graph->view};
    g_signal_connect_object(tracks, "changed", G_CALLBACK(on_changed), graph, G_CONNECT_SWAPPED);
    gesso_curve_graph_add_input(graph);
    return graph;
}
