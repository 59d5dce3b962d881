#include "runtime/gpu/statistics.h"
#include "runtime/render/readout.h"
#include "viewport/pacing.h"
#include "viewport/viewport-private.h"

#include <math.h>
#include <string.h>

#define CHECKER_SIDE 10
#define NOTICE_MARGIN 12

enum { PROP_ANTIALIAS = 1, PROP_SHOW_LIGHT, PROP_PLAYING, PROP_COUNT };
enum { VIEW_CHANGED, PICTURE_SHOWN, DRAW_FAILED, WARNED, SIGNAL_COUNT };

static GParamSpec *properties[PROP_COUNT];
static guint signals[SIGNAL_COUNT];

const GdkRGBA gesso_viewport_surround = {0.13f, 0.13f, 0.13f, 1};

G_DEFINE_FINAL_TYPE(GessoViewport, gesso_viewport, GTK_TYPE_WIDGET)

static void set_notice(GessoViewport *self, const char *text)
{
    if (text)
        gtk_label_set_text(GTK_LABEL(self->notice), text);
    gtk_widget_set_visible(self->notice, text != NULL);
}

static const char *explain_stall(const GessoScene *scene)
{
    if (scene && scene->outdoors)
        return "Still drawing: the driver may be compiling this level's shaders.";
    if (scene && scene->particles->len > 0)
        return "Still drawing: there may be too many particles, or too large ones.";
    return "Still drawing: a loop in the shader may never end.";
}

static gboolean on_stalled(gpointer data)
{
    GessoViewport *self = data;
    self->stall_source = 0;
    set_notice(self, explain_stall(self->scene));
    return G_SOURCE_REMOVE;
}

static void watch_for_stall(GessoViewport *self)
{
    if (!self->stall_source)
        self->stall_source = g_timeout_add((guint)(1000 * GESSO_STALL_SECONDS), on_stalled, self);
}

graphene_rect_t gesso_viewport_get_area(GessoViewport *viewport, bool square)
{
    const int width = gtk_widget_get_width(GTK_WIDGET(viewport));
    const int height = gtk_widget_get_height(GTK_WIDGET(viewport));
    const int side = MIN(width, height);
    const int left = (width - side) / 2;
    const int top = (height - side) / 2;
    return square ? GRAPHENE_RECT_INIT(left, top, side, side) : GRAPHENE_RECT_INIT(0, 0, width, height);
}

static gboolean send_order(gpointer data)
{
    GessoViewport *self = data;
    self->order_source = 0;
    gesso_viewport_get_picture_size(self, &self->ordered_width, &self->ordered_height);
    if (!self->scene || self->ordered_width < 1 || self->ordered_height < 1)
        return G_SOURCE_REMOVE;

    g_autoptr(GessoScene) scene = gesso_viewport_copy_scene(self);
    gesso_filters_prepare_scene(&self->filters, scene);
    const bool has_quality = gesso_render_thread_get_quality(self->thread, &scene->quality);
    scene->keeps_statistics = self->keeps_statistics;
    self->held = self->playing || self->is_dragged || self->input.drag != GESSO_DRAG_NONE;
    const GessoOrder order = {
        .scene = scene,
        .width = self->ordered_width,
        .height = self->ordered_height,
        .filters = self->filters,
        .antialias = self->antialias,
        .picks_quality = !has_quality,
        .held = self->held,
        .playing = self->playing,
        .ticket = ++self->ticket,
    };
    gesso_channel_send(self->channel, &order);
    self->changed = false;
    watch_for_stall(self);
    return G_SOURCE_REMOVE;
}

/* Changes made in one turn of the main loop become one order. */
void gesso_viewport_redraw(GessoViewport *viewport)
{
    viewport->changed = true;
    viewport->finished = viewport->has_failed = false;
    /* Only the light's handle runs ahead of the picture. */
    if (viewport->show_light || viewport->input.drag == GESSO_DRAG_LIGHT || !viewport->shown)
        gtk_widget_queue_draw(GTK_WIDGET(viewport));
    if (!viewport->order_source && gtk_widget_get_mapped(GTK_WIDGET(viewport)))
        viewport->order_source = g_idle_add_full(G_PRIORITY_DEFAULT, send_order, viewport, NULL);
}

static void stop_drawing(GessoViewport *self)
{
    g_clear_handle_id(&self->order_source, g_source_remove);
    g_clear_handle_id(&self->stall_source, g_source_remove);
    gesso_channel_send(self->channel, &(GessoOrder){0});
}

static void clear_picture(GessoViewport *self)
{
    g_clear_pointer(&self->picture.bytes, g_bytes_unref);
    g_clear_pointer(&self->screen_text.bytes, g_bytes_unref);
    g_clear_pointer(&self->picture_node, gsk_render_node_unref);
    g_clear_pointer(&self->shown, gesso_scene_unref);
    g_clear_pointer(&self->readout, gesso_readout_unref);
    g_clear_pointer(&self->statistics, gesso_statistics_unref);
}

static void show_frame(GessoViewport *self, const GessoFrame *frame)
{
    clear_picture(self);
    self->picture = (GessoPixels){g_bytes_ref(frame->pixels), frame->width, frame->height, (gsize)4 * frame->width};
    if (frame->screen_text)
        self->screen_text = (GessoPixels){g_bytes_ref(frame->screen_text), frame->text_width, frame->text_height,
                                          (gsize)4 * frame->text_width};
    self->shown = gesso_scene_ref(frame->scene);
    self->readout = frame->readout ? gesso_readout_ref(frame->readout) : NULL;
    self->statistics = frame->statistics ? gesso_statistics_ref(frame->statistics) : NULL;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void on_frame(const GessoFrame *frame, gpointer data)
{
    GessoViewport *self = data;
    if (!self->scene)
        return;

    const bool is_latest = frame->ticket == self->ticket && !self->changed;
    g_clear_handle_id(&self->stall_source, g_source_remove);
    if (!(is_latest && (frame->full || frame->failure)) && gtk_widget_get_mapped(GTK_WIDGET(self)))
        watch_for_stall(self);
    if (frame->failure) {
        if (frame->ticket < self->subject_ticket)
            return;
        g_autofree char *text = g_strdup_printf("The preview cannot be drawn: %s.", frame->failure);
        set_notice(self, text);
        self->has_failed = is_latest;
        g_signal_emit(self, signals[DRAW_FAILED], 0, frame->failure);
        return;
    }

    set_notice(self, NULL);
    show_frame(self, frame);
    self->finished = is_latest && frame->finished;
    g_signal_emit(self, signals[WARNED], 0, frame->warnings);
    if (frame->ticket >= self->subject_ticket)
        g_signal_emit(self, signals[PICTURE_SHOWN], 0, self->finished);
}

static void snapshot_checkers(GtkSnapshot *snapshot, const graphene_rect_t *area)
{
    static const GdkRGBA light = {0.2f, 0.2f, 0.2f, 1};
    const float side = CHECKER_SIDE;
    gtk_snapshot_push_repeat(snapshot, area, &GRAPHENE_RECT_INIT(0, 0, 2 * side, 2 * side));
    gtk_snapshot_append_color(snapshot, &gesso_viewport_surround, &GRAPHENE_RECT_INIT(0, 0, 2 * side, 2 * side));
    gtk_snapshot_append_color(snapshot, &light, &GRAPHENE_RECT_INIT(0, 0, side, side));
    gtk_snapshot_append_color(snapshot, &light, &GRAPHENE_RECT_INIT(side, side, side, side));
    gtk_snapshot_pop(snapshot);
}

/* A picture from before a change of size keeps its shape, and the subject is then as large as in the next one. */
static graphene_rect_t place_picture(GessoViewport *self)
{
    graphene_rect_t area = gesso_viewport_get_area(self, self->shown->fill_picture);
    const float width = (float)self->picture.width;
    const float height = (float)self->picture.height;
    const float scale = fminf(area.size.width, area.size.height) / fminf(width, height);
    const float spare_width = area.size.width - scale * width;
    const float spare_height = area.size.height - scale * height;
    const float rounding = scale * fmaxf(width, height) / fminf(width, height); /* Of a rough picture's sides. */
    if (fmaxf(fabsf(spare_width), fabsf(spare_height)) > rounding)
        graphene_rect_inset(&area, spare_width / 2, spare_height / 2);
    return area;
}

static GskRenderNode *new_picture_node(GessoViewport *self, const graphene_rect_t *place)
{
    g_autoptr(GskRenderNode) picture = gesso_pixels_new_node(&self->picture, GTK_WIDGET(self), place);
    if (!self->screen_text.bytes)
        return g_steal_pointer(&picture);
    g_autoptr(GskRenderNode) text = gesso_pixels_new_node(&self->screen_text, GTK_WIDGET(self), place);
    return gsk_container_node_new((GskRenderNode *[]){picture, text}, 2);
}

static void snapshot_pixels(GessoViewport *self, GtkSnapshot *snapshot, const graphene_rect_t *place)
{
    if (!graphene_rect_equal(place, &self->picture_place))
        g_clear_pointer(&self->picture_node, gsk_render_node_unref);
    if (!self->picture_node)
        self->picture_node = new_picture_node(self, place);
    self->picture_place = *place;
    gtk_snapshot_append_node(snapshot, self->picture_node);
}

static void snapshot_focus(GtkSnapshot *snapshot, const graphene_rect_t *area)
{
    const GdkRGBA colour = {1, 1, 1, 0.35f};
    GskRoundedRect outline;
    gsk_rounded_rect_init_from_rect(&outline, area, 0);
    gtk_snapshot_append_border(snapshot, &outline, (const float[]){2, 2, 2, 2},
                               (const GdkRGBA[]){colour, colour, colour, colour});
}

void gesso_viewport_snapshot_picture(GessoViewport *viewport, GtkSnapshot *snapshot)
{
    const graphene_rect_t whole = gesso_viewport_get_area(viewport, false);
    const graphene_rect_t place = viewport->shown ? place_picture(viewport) : GRAPHENE_RECT_INIT(0, 0, 0, 0);
    if (!graphene_rect_contains_rect(&place, &whole))
        gtk_snapshot_append_color(snapshot, &gesso_viewport_surround, &whole);
    if (!viewport->shown)
        return;
    if (viewport->shown->backdrop == GESSO_BACKDROP_TRANSPARENT)
        snapshot_checkers(snapshot, &place);
    snapshot_pixels(viewport, snapshot, &place);
}

static void gesso_viewport_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    GessoViewport *self = GESSO_VIEWPORT(widget);
    const graphene_rect_t whole = gesso_viewport_get_area(self, false);
    if (self->show)
        self->show(snapshot, self->show_data);
    else
        gesso_viewport_snapshot_picture(self, snapshot);
    if (self->shown) {
        gesso_viewport_snapshot_overlay(self, snapshot);
        gesso_viewport_snapshot_sun(self, snapshot);
    }
    if (gtk_widget_has_visible_focus(widget))
        snapshot_focus(snapshot, &whole);
    gtk_widget_snapshot_child(widget, self->notice, snapshot);
}

static void redraw_if_resized(GessoViewport *self)
{
    int width = 0;
    int height = 0;
    gesso_viewport_get_picture_size(self, &width, &height);
    if (width == self->ordered_width && height == self->ordered_height)
        return;
    gesso_viewport_refit(self);
    gesso_viewport_redraw(self);
}

/* A quarter of the way down, beneath any chips. */
static void allocate_notice(GtkWidget *notice, int width, int height)
{
    int least = 0;
    GtkAllocation place = {.y = height / 4};
    gtk_widget_measure(notice, GTK_ORIENTATION_HORIZONTAL, -1, &least, &place.width, NULL, NULL);
    place.width = MAX(least, MIN(place.width, width - 2 * NOTICE_MARGIN));
    place.x = (width - place.width) / 2;
    gtk_widget_measure(notice, GTK_ORIENTATION_VERTICAL, place.width, NULL, &place.height, NULL, NULL);
    gtk_widget_size_allocate(notice, &place, -1);
}

static void gesso_viewport_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    GessoViewport *self = GESSO_VIEWPORT(widget);
    if (gtk_widget_should_layout(self->notice))
        allocate_notice(self->notice, width, height);
    redraw_if_resized(self);
}

static void gesso_viewport_measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                                   int *natural, int *minimum_baseline, int *natural_baseline)
{
    *minimum = 64;
    *natural = 320;
}

static void gesso_viewport_map(GtkWidget *widget)
{
    GessoViewport *self = GESSO_VIEWPORT(widget);
    GTK_WIDGET_CLASS(gesso_viewport_parent_class)->map(widget);
    if (!self->finished)
        gesso_viewport_redraw(self);
}

static void gesso_viewport_unmap(GtkWidget *widget)
{
    GessoViewport *self = GESSO_VIEWPORT(widget);
    gesso_viewport_leave_overlay(self);
    if (self->channel)
        stop_drawing(self);
    GTK_WIDGET_CLASS(gesso_viewport_parent_class)->unmap(widget);
}

static bool *get_switch(GessoViewport *self, guint id)
{
    return id == PROP_ANTIALIAS ? &self->antialias : id == PROP_PLAYING ? &self->playing : &self->show_light;
}

static void gesso_viewport_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    g_value_set_boolean(value, *get_switch(GESSO_VIEWPORT(object), id));
}

static void gesso_viewport_set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
    GessoViewport *self = GESSO_VIEWPORT(object);
    bool *field = get_switch(self, id);
    if (*field == (bool)g_value_get_boolean(value))
        return;
    *field = !*field;
    if (id != PROP_SHOW_LIGHT)
        gesso_viewport_redraw(self);
    gtk_widget_queue_draw(GTK_WIDGET(self));
    g_object_notify_by_pspec(object, spec);
}

static void gesso_viewport_dispose(GObject *object)
{
    GessoViewport *self = GESSO_VIEWPORT(object);
    g_clear_handle_id(&self->order_source, g_source_remove);
    g_clear_handle_id(&self->stall_source, g_source_remove);
    g_clear_pointer(&self->channel, gesso_channel_close);
    g_clear_pointer(&self->scene, gesso_scene_unref);
    g_clear_pointer(&self->notice, gtk_widget_unparent);
    g_clear_pointer(&self->handling.overlay, gesso_diagram_unref);
    g_clear_pointer(&self->handling.drawing, gsk_render_node_unref);
    clear_picture(self);
    g_clear_object(&self->thread);
    G_OBJECT_CLASS(gesso_viewport_parent_class)->dispose(object);
}

static void gesso_viewport_class_init(GessoViewportClass *class)
{
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    object_class->get_property = gesso_viewport_get_property;
    object_class->set_property = gesso_viewport_set_property;
    object_class->dispose = gesso_viewport_dispose;
    widget_class->snapshot = gesso_viewport_snapshot;
    widget_class->measure = gesso_viewport_measure;
    widget_class->size_allocate = gesso_viewport_size_allocate;
    widget_class->map = gesso_viewport_map;
    widget_class->unmap = gesso_viewport_unmap;
    gtk_widget_class_set_css_name(widget_class, "preview");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);

    const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS;
    properties[PROP_ANTIALIAS] = g_param_spec_boolean("antialias", NULL, NULL, TRUE, flags);
    properties[PROP_SHOW_LIGHT] = g_param_spec_boolean("show-light", NULL, NULL, TRUE, flags);
    properties[PROP_PLAYING] = g_param_spec_boolean("playing", NULL, NULL, FALSE, flags);
    g_object_class_install_properties(object_class, PROP_COUNT, properties);

    const GType type = G_TYPE_FROM_CLASS(class);
    signals[VIEW_CHANGED] = g_signal_new("view-changed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    signals[PICTURE_SHOWN] =
        g_signal_new("picture-shown", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_BOOLEAN);
    signals[DRAW_FAILED] =
        g_signal_new("draw-failed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
    signals[WARNED] =
        g_signal_new("warned", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
    g_signal_new("filters-changed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("handle-grabbed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
    g_signal_new("handle-moved", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
    g_signal_new("handle-released", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_BOOLEAN);
    g_signal_new("stroke-clicked", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
}

static GtkWidget *new_notice(void)
{
    GtkWidget *notice =
        g_object_new(GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "justify", GTK_JUSTIFY_CENTER,
                     "max-width-chars", 60, "visible", FALSE, "can-target", FALSE, NULL);
    g_autoptr(GtkCssProvider) style = gtk_css_provider_new();
    gtk_css_provider_load_from_data(
        style, "label { padding: 8px 14px; border-radius: 8px; color: white; background: alpha(black, 0.75); }", -1);
    gtk_style_context_add_provider(gtk_widget_get_style_context(notice), GTK_STYLE_PROVIDER(style),
                                   GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
    return notice;
}

static void gesso_viewport_init(GessoViewport *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    self->antialias = true;
    self->show_light = true;
    self->camera = gesso_camera_framing(&(GessoBounds){.radius = 1});
    memcpy(self->to_light, gesso_default_light.to_light, sizeof self->to_light);
    self->notice = new_notice();
    gtk_widget_set_parent(self->notice, widget);

    gtk_widget_set_overflow(widget, GTK_OVERFLOW_HIDDEN);
    gtk_widget_set_hexpand(widget, TRUE);
    gtk_widget_set_vexpand(widget, TRUE);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, "Preview", -1);
    g_signal_connect(self, "notify::scale-factor", G_CALLBACK(redraw_if_resized), NULL);
}

static GessoViewport *new_viewport(GessoRenderThread *thread)
{
    GessoViewport *self = g_object_new(GESSO_TYPE_VIEWPORT, NULL);
    self->thread = g_object_ref(thread);
    self->channel = gesso_channel_open(thread, on_frame, self);
    g_signal_connect_object(thread, "quality-changed", G_CALLBACK(gesso_viewport_redraw), self, G_CONNECT_SWAPPED);
    return self;
}

GtkWidget *gesso_viewport_new(GessoRenderThread *thread)
{
    GessoViewport *self = new_viewport(thread);
    gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   "Arrows orbit, with Control pan, and with Shift move the light. Plus and minus "
                                   "zoom, F frames and Home resets. H chooses a handle for the arrows.",
                                   -1);
    g_signal_connect(self, "state-flags-changed", G_CALLBACK(gtk_widget_queue_draw), NULL);
    gesso_viewport_add_input(self);
    return GTK_WIDGET(self);
}

GtkWidget *gesso_viewport_new_passive(GessoRenderThread *thread)
{
    GessoViewport *self = new_viewport(thread);
    self->is_passive = true;
    self->show_light = false;
    gtk_widget_set_can_target(GTK_WIDGET(self), FALSE);
    return GTK_WIDGET(self);
}

void gesso_viewport_set_dragging(GessoViewport *viewport, bool dragging)
{
    const bool ends = viewport->is_dragged && !dragging;
    viewport->is_dragged = dragging;
    if (ends)
        gesso_viewport_end_drag(viewport);
}

bool gesso_viewport_is_settled(GessoViewport *viewport)
{
    return viewport->finished || viewport->has_failed;
}

void gesso_viewport_set_scene(GessoViewport *viewport, GessoScene *scene)
{
    if (!scene || !viewport->scene ||
        gesso_scene_identify_subject(scene) != gesso_scene_identify_subject(viewport->scene))
        viewport->subject_ticket = viewport->ticket + 1;
    if (scene)
        gesso_scene_ref(scene);
    g_clear_pointer(&viewport->scene, gesso_scene_unref);
    viewport->scene = scene;
    if (!scene) {
        stop_drawing(viewport);
        clear_picture(viewport);
        set_notice(viewport, NULL);
    } else if (!viewport->has_camera) {
        gesso_viewport_go_home(viewport);
    }
    gesso_viewport_redraw(viewport);
}

GessoScene *gesso_viewport_copy_scene(GessoViewport *viewport)
{
    if (!viewport->scene)
        return NULL;
    GessoScene *scene = gesso_scene_copy(viewport->scene);
    scene->camera = viewport->camera;
    if (!viewport->is_passive)
        memcpy(scene->light.to_light, viewport->to_light, sizeof viewport->to_light);
    return scene;
}

GessoScene *gesso_viewport_get_shown(GessoViewport *viewport)
{
    return viewport->shown;
}

void gesso_viewport_note_view_changed(GessoViewport *viewport)
{
    gesso_viewport_redraw(viewport);
    g_signal_emit(viewport, signals[VIEW_CHANGED], 0);
}

void gesso_viewport_end_drag(GessoViewport *viewport)
{
    viewport->input.drag = GESSO_DRAG_NONE;
    gtk_widget_queue_draw(GTK_WIDGET(viewport));
    if (viewport->held && !viewport->finished)
        gesso_viewport_redraw(viewport);
}
