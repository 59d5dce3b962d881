/* What the pointer does on a graph of curves. Places are in the view's pixels. Needs no window. */
#pragma once

#include "panels/widgets/curves/view.h"

#include <gdk/gdk.h>

typedef struct {
    double x, y;
} GessoSpot;

typedef enum {
    GESSO_GRIP_NONE,
    GESSO_GRIP_KEY,
    GESSO_GRIP_HANDLE,
    GESSO_GRIP_LINE,
    GESSO_GRIP_BOX,
    GESSO_GRIP_VIEW,
} GessoGrip;

typedef struct {
    GessoGrip grip;
    GessoPoint point; /* Of a line, only its track and line. */
    GessoHandle handle;
} GessoHit;

typedef struct {
    GessoTracks *tracks;
    GessoCurveView *view;
    GessoHit held;
    GessoSpot start, at;
    bool dragging;             /* It has moved too far for a click. */
    bool was_selected;         /* The held key, before the press. */
    bool adding;               /* The press made the held key. */
    GdkModifierType modifiers; /* At the press. */
    GessoSteps origin;         /* The held key's time and value then. */
} GessoPointer;

GessoSpot gesso_point_locate(const GessoCurveView *view, GessoPoint point);
GessoSpot gesso_point_locate_handle(const GessoCurveView *view, GessoPoint point, GessoHandle handle);

GessoHit gesso_pointer_find(const GessoPointer *pointer, GessoSpot spot);

void gesso_pointer_press(GessoPointer *pointer, GessoSpot spot, GdkModifierType modifiers, bool twice);
void gesso_pointer_press_to_pan(GessoPointer *pointer, GessoSpot spot);
void gesso_pointer_move(GessoPointer *pointer, GessoSpot spot, GdkModifierType modifiers);
void gesso_pointer_release(GessoPointer *pointer, bool keep);

/* Adds a key, in an open edit: on the line under `spot`, or else at `spot` on the current track. */
GessoPoint gesso_pointer_add_key(const GessoPointer *pointer, GessoSpot spot);
