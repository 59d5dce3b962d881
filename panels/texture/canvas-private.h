#pragma once

#include "panels/texture/canvas.h"
#include "panels/texture/picture/shading.h"

enum { GESSO_LAYER_FIRST, GESSO_LAYER_SECOND, GESSO_LAYER_DIFFERENCE, GESSO_LAYER_COUNT };

typedef enum {
    GESSO_DRAG_NOTHING,
    GESSO_DRAG_VIEW,
    GESSO_DRAG_WIPE,
    GESSO_DRAG_LIGHT,
    GESSO_DRAG_DIAL
} GessoTextureDrag;

struct _GessoTextureCanvas {
    GtkWidget parent;
    GessoTextureSettings *view, *comparison;
    GessoTextureLook look;
    GessoTextureSpread *spreads[GESSO_LAYER_COUNT];
    GessoTextureShading *shadings[GESSO_LAYER_COUNT]; /* Made when first drawn. */
    char *names[GESSO_LAYER_COUNT];
    GessoTextureStatistics *statistics;
    GessoTextureCamera camera;

    bool has_pointer;
    double pointer_x, pointer_y; /* In the device's pixels. */
    GessoTextureDrag drag;
    double dragged_x, dragged_y; /* So far. */
    double pinched_from;         /* A zoom. */
};

GessoTextureStage gesso_texture_canvas_get_stage(GessoTextureCanvas *canvas); /* It must not be empty. */
int gesso_texture_canvas_find_wipe(GessoTextureCanvas *canvas);               /* -1 for none. */
void gesso_texture_canvas_add_input(GessoTextureCanvas *canvas);
