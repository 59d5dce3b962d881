/* One draw of a whole scene. An antialiased picture is the mean of several. */
#pragma once

#include "runtime/render/renderer-private.h"

typedef struct {
    float shift[2];    /* Right and down, in pixels. */
    float least_alpha; /* As a draw has it. */
} GessoSample;

GessoSample gesso_sample_get(int index); /* Below GESSO_FULL_SAMPLES. The first is not shifted. */

/* Brings the shadows up to date, and draws all but the backdrop. It fills in `drawing.level` itself. `opaque` is room
 * for the depth that soft particles fade into. */
bool gesso_drawing_add_scene(GessoDrawing drawing, GessoTarget *opaque);

/* Some pass reads pixels other than its own, so a sample cannot be drawn a part at a time. */
bool gesso_scene_is_drawn_whole(const GessoScene *scene);
