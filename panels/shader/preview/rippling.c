#include "panels/shader/preview/rippling.h"

#include "resources/formats/vector.h"
#include "runtime/render/ripples/field.h"
#include "viewport/picture.h"

#include <cglm/ray.h>

#define KEY "gesso-rippling"
#define FRAME_MILLISECONDS 16
#define LONGEST_FRAME (G_TIME_SPAN_SECOND / 5)
#define STEP_MICROSECONDS (G_TIME_SPAN_SECOND / GESSO_RIPPLE_STEPS_A_SECOND)
#define SLIP 3.0 /* Pixels. A press that moves further turns the view. */

/* In radii of the mesh, so that a model of any size ripples alike. */
#define WAVE_SPEED 0.45f
#define TOUCH_RADIUS 0.1f
#define TOUCH_SPEED 5.0f
#define FADE_SECONDS 1.2f

/* The ripples lie on the mesh as seen from above. They keep their own time, as the preview's clock may be paused. */
typedef struct {
    GessoPreview *preview;
    GessoRippleField *field; /* NULL while it is calm. */
    uint64_t mesh;           /* The serial of the one that it is for. */
    gint64 stepped;
    guint source;
    double pressed[2];
} Rippling;

static void calm_down(Rippling *rippling)
{
    g_clear_handle_id(&rippling->source, g_source_remove);
    g_clear_pointer(&rippling->field, gesso_ripple_field_free);
}

static void free_rippling(gpointer rippling)
{
    calm_down(rippling);
    g_free(rippling);
}

static const GessoMesh *find_water(const GessoScene *scene)
{
    const GessoDrawItem *item = scene && scene->items->len > 0 ? &g_array_index(scene->items, GessoDrawItem, 0) : NULL;
    return item && gesso_effect_shows_ripples(item->material->effect) ? item->mesh : NULL;
}

static void on_amend(GessoPreview *preview, GessoScene *scene, Rippling *rippling)
{
    const GessoMesh *mesh = find_water(scene);
    GessoRippleMap *map = rippling->field ? gesso_ripple_field_get_map(rippling->field) : NULL;
    if (!map || !mesh || mesh->serial != rippling->mesh)
        return;
    GessoRipplePlace place = {.axes = {{1, 0, 0}, {0, 0, 1}}};
    gesso_vec3_store(gesso_vec3_load(mesh->bounds.centre), place.middle);
    gesso_scene_add_ripples(scene, mesh, map, &place);
}

static gboolean on_frame(gpointer data)
{
    Rippling *rippling = data;
    const gint64 now = g_get_monotonic_time();
    rippling->stepped = MAX(rippling->stepped, now - LONGEST_FRAME);
    for (; rippling->stepped < now; rippling->stepped += STEP_MICROSECONDS)
        gesso_ripple_field_step(rippling->field);
    if (gesso_ripple_field_is_calm(rippling->field))
        calm_down(rippling);
    gesso_preview_refresh(rippling->preview);
    return G_SOURCE_CONTINUE;
}

static bool find_touch(const GessoMesh *mesh, vec3s from, vec3s direction, vec3s *point)
{
    float *positions = mesh->streams[GESSO_STREAM_POSITION];
    float nearest = INFINITY;
    for (const uint32_t *corner = mesh->indices; corner + 3 <= mesh->indices + mesh->index_count; corner += 3) {
        float distance = 0;
        if (glm_ray_triangle(from.raw, direction.raw, positions + (size_t)3 * corner[0],
                             positions + (size_t)3 * corner[1], positions + (size_t)3 * corner[2], &distance))
            nearest = fminf(nearest, distance);
    }
    *point = gesso_vec3_add_scaled(from, direction, nearest);
    return isfinite(nearest);
}

static void strike(Rippling *rippling, const GessoMesh *mesh, vec3s point)
{
    const GessoBounds *bounds = &mesh->bounds;
    if (!rippling->field || rippling->mesh != mesh->serial) {
        calm_down(rippling);
        rippling->field = gesso_ripple_field_new(
            &(GessoRippleSettings){{bounds->max[0] - bounds->min[0], bounds->max[2] - bounds->min[2]},
                                   WAVE_SPEED * bounds->radius,
                                   FADE_SECONDS});
        rippling->mesh = mesh->serial;
        rippling->stepped = g_get_monotonic_time();
        rippling->source = g_timeout_add(FRAME_MILLISECONDS, on_frame, rippling);
    }
    const float place[] = {point.x - bounds->centre[0], point.z - bounds->centre[2]};
    gesso_ripple_field_strike(rippling->field, place, TOUCH_RADIUS * bounds->radius, TOUCH_SPEED);
}

static void touch(Rippling *rippling, graphene_point_t place)
{
    GessoViewport *viewport = gesso_preview_get_viewport(rippling->preview);
    const GessoScene *scene = gesso_viewport_get_shown(viewport);
    const GessoMesh *mesh = find_water(scene);
    if (!mesh || scene->fill_picture)
        return;
    const GessoLens lens = gesso_viewport_get_lens(viewport, &scene->camera);
    vec3s from;
    vec3s direction;
    vec3s point;
    gesso_lens_get_ray(&lens, place, &from, &direction);
    if (find_touch(mesh, from, direction, &point))
        strike(rippling, mesh, point);
}

/* It only listens, so the view's own gestures go on as ever. */
static gboolean on_event(GtkEventController *controller, GdkEvent *event, Rippling *rippling)
{
    const GdkEventType type = gdk_event_get_event_type(event);
    double x = 0;
    double y = 0;
    if ((type != GDK_BUTTON_PRESS && type != GDK_BUTTON_RELEASE) ||
        gdk_button_event_get_button(event) != GDK_BUTTON_PRIMARY || !gdk_event_get_position(event, &x, &y))
        return GDK_EVENT_PROPAGATE;
    GtkWidget *viewport = gtk_event_controller_get_widget(controller);
    GtkNative *native = gtk_widget_get_native(viewport);
    double margin[2];
    gtk_native_get_surface_transform(native, &margin[0], &margin[1]);
    gtk_widget_translate_coordinates(GTK_WIDGET(native), viewport, x - margin[0], y - margin[1], &x, &y);
    if (type == GDK_BUTTON_RELEASE && hypot(x - rippling->pressed[0], y - rippling->pressed[1]) <= SLIP)
        touch(rippling, GRAPHENE_POINT_INIT((float)x, (float)y));
    rippling->pressed[0] = x;
    rippling->pressed[1] = y;
    return GDK_EVENT_PROPAGATE;
}

void gesso_preview_add_rippling(GessoPreview *preview)
{
    Rippling *rippling = g_new0(Rippling, 1);
    rippling->preview = preview;
    g_object_set_data_full(G_OBJECT(preview), KEY, rippling, free_rippling);
    g_signal_connect(preview, "amend-scene", G_CALLBACK(on_amend), rippling);
    g_signal_connect_swapped(preview, "unmap", G_CALLBACK(calm_down), rippling);
    GtkEventController *listener = gtk_event_controller_legacy_new();
    gtk_event_controller_set_propagation_phase(listener, GTK_PHASE_CAPTURE);
    g_signal_connect(listener, "event", G_CALLBACK(on_event), rippling);
    gtk_widget_add_controller(GTK_WIDGET(gesso_preview_get_viewport(preview)), listener);
}
