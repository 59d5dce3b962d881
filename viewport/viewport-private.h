/* What the parts of the viewport share. */
#pragma once

#include "viewport/channel.h"
#include "viewport/picture.h"
#include "viewport/pixels.h"

typedef enum {
    GESSO_DRAG_NONE,
    GESSO_DRAG_ORBIT,
    GESSO_DRAG_PAN,
    GESSO_DRAG_ZOOM,
    GESSO_DRAG_LIGHT,
    GESSO_DRAG_HANDLE,
} GessoDragKind;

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

typedef enum {
    GESSO_HANDLE_RESTING,
    GESSO_HANDLE_PRESSED, /* The pointer has not yet moved far enough for a drag. */
    GESSO_HANDLE_DRAGGED,
    GESSO_HANDLE_NUDGED, /* An arrow key is down. */
} GessoHandleState;

typedef struct {
    GessoDiagram *overlay;
    GskRenderNode *drawing; /* Of the overlay; NULL once that is out of date. */
    GessoLens drawn_for;
    GessoPick hovered;
    guint chosen;         /* The handle that has the arrow keys, or 0. */
    guint pressed_stroke; /* While the press may still be a click. */
    GessoHandleState state;
    GessoHandleDrag drag;
} GessoViewportHandling;

struct _GessoViewport {
    GtkWidget parent;
    GessoRenderThread *thread;
    GessoChannel *channel;
    GessoScene *scene;
    GessoCamera camera, home;
    bool has_camera, has_home;
    GessoCameraFit fit;
    gpointer fit_data;
    GessoCamera fitted; /* While this is the camera, the user has not moved it. */
    float to_light[3];
    bool antialias, show_light, playing;
    bool is_passive, is_dragged, has_failed;
    GessoFilters filters;
    GessoShowFunc show;
    gpointer show_data;
    GessoViewportInput input;
    GessoViewportHandling handling;

    guint ticket;         /* Of the latest order. */
    guint subject_ticket; /* Of the first order with the present meshes and effects. */
    bool changed;         /* Since the latest order. */
    int ordered_width, ordered_height;
    bool finished; /* The picture shows everything as it now is. */
    bool held;     /* The latest order was part of a drag. */
    guint order_source, stall_source;

    GessoPixels picture;
    GessoPixels screen_text;     /* Over a rough picture; else without bytes. */
    GskRenderNode *picture_node; /* Made when it is first shown. */
    graphene_rect_t picture_place;
    GessoScene *shown; /* In the picture. */
    struct GessoReadout *readout;
    bool keeps_statistics;
    struct GessoStatistics *statistics;
    GtkWidget *notice;
};

/* Where the picture goes: the whole widget, or a square in its middle. */
graphene_rect_t gesso_viewport_get_area(GessoViewport *viewport, bool square);
GessoCameraAxes gesso_viewport_get_axes(GessoViewport *viewport); /* As they are seen, so mirrored if the picture is. */
void gesso_viewport_go_home(GessoViewport *viewport);
void gesso_viewport_refit(GessoViewport *viewport); /* To a new size, unless the user has moved the camera. */
void gesso_viewport_redraw(GessoViewport *viewport);
void gesso_viewport_note_view_changed(GessoViewport *viewport); /* By the user. */
void gesso_viewport_end_drag(GessoViewport *viewport);          /* Refines without waiting for more. */

void gesso_viewport_add_input(GessoViewport *viewport);

void gesso_viewport_snapshot_overlay(GessoViewport *viewport, GtkSnapshot *snapshot);
void gesso_viewport_hover_overlay(GessoViewport *viewport, double x, double y); /* NaN: nowhere. */
bool gesso_viewport_press_overlay(GessoViewport *viewport, double x, double y); /* True on a handle. */
void gesso_viewport_drag_overlay(GessoViewport *viewport, graphene_point_t offset, GdkModifierType held);
void gesso_viewport_release_overlay(GessoViewport *viewport);
bool gesso_viewport_key_overlay(GessoViewport *viewport, guint key, GdkModifierType held); /* True if it took it. */
void gesso_viewport_leave_overlay(GessoViewport *viewport); /* The focus or the widget has gone. */

GessoSun gesso_viewport_get_sun(GessoViewport *viewport); /* There must be a scene. */
bool gesso_viewport_is_over_sun(GessoViewport *viewport, double x, double y);
void gesso_viewport_snapshot_sun(GessoViewport *viewport, GtkSnapshot *snapshot);
