/* What the parts of the viewport share. */
#pragma once

#include "viewport/channel.h"
#include "viewport/viewport.h"

typedef enum { GESSO_DRAG_NONE, GESSO_DRAG_ORBIT, GESSO_DRAG_PAN, GESSO_DRAG_ZOOM, GESSO_DRAG_LIGHT } GessoDragKind;

/* The light's handle lies on a sphere about the subject. In the widget's units. */
typedef struct {
    graphene_point_t middle;
    float radius;
    graphene_point_t on_disc; /* From `middle`, in radii. */
    bool behind;
} GessoSun;

typedef struct {
    GessoDragKind drag;
    graphene_point_t dragged; /* The offset that has been acted on. */
    GessoSun sun_at_start;
    double pinched; /* The scale that has been acted on. */
    bool over_sun;
    bool light_key_held;
} GessoViewportInput;

struct _GessoViewport {
    GtkWidget parent;
    GessoRenderThread *thread;
    GessoChannel *channel;
    GessoScene *scene;
    GessoCamera camera;
    bool has_camera;
    float to_light[3];
    bool antialias, show_light;
    GessoViewportInput input;

    guint ticket;         /* Of the latest order. */
    guint subject_ticket; /* Of the first order with the present meshes and effects. */
    bool changed;         /* Since the latest order. */
    int ordered_width, ordered_height;
    bool finished; /* The picture shows everything as it now is. */
    bool held;     /* The latest order was part of a drag. */
    guint order_source, stall_source;

    GdkTexture *picture;
    bool picture_is_square, picture_has_alpha;
    GtkWidget *notice;
};

/* Where the picture goes: the whole widget, or a square in its middle. */
graphene_rect_t gesso_viewport_get_area(GessoViewport *viewport, bool square);
GessoCameraAxes gesso_viewport_get_axes(GessoViewport *viewport);
void gesso_viewport_note_view_changed(GessoViewport *viewport); /* By the user. */
void gesso_viewport_end_drag(GessoViewport *viewport);          /* Refines without waiting for more. */

void gesso_viewport_add_input(GessoViewport *viewport);

GessoSun gesso_viewport_get_sun(GessoViewport *viewport); /* There must be a scene. */
bool gesso_viewport_is_over_sun(GessoViewport *viewport, double x, double y);
void gesso_viewport_snapshot_sun(GessoViewport *viewport, GtkSnapshot *snapshot);
