/* Draws a scene's labels. Those that follow each other and share a font and a background texture are one draw. */
#pragma once

#include "runtime/render/renderer-private.h"

/* The signs, from the furthest. They are in the depth afterwards, so call it before what blends. */
bool gesso_drawing_add_signs(const GessoDrawing *drawing);

typedef struct {
    GessoTarget *target;
    GessoArea area;      /* As a draw has it. */
    bool is_upside_down; /* As a game's framebuffer is. */
    bool is_linear;      /* It holds linear light, and not what the screen shows. */
    bool is_layer;       /* Its alpha tells how much shows through. */
} GessoFinishedPicture;

/* The labels that are on the screen or on top. `view` is not shifted. */
bool gesso_lettering_draw_over(GessoRenderer *renderer, const GessoView *view, const GessoFinishedPicture *picture,
                               GessoDiagnostics *problems);
