/* Dropping a dragged tab on the body of a frame: near a side to split it, in the middle to join it. */
#pragma once

#include <libpanel.h>
#include <stdbool.h>

typedef struct {
    PanelFrame *frame;
    bool splits;
    GtkPositionType side; /* Where it splits. */
} GessoLanding;

/* Marks the part of `frame` that a tab dragged over it would take. A drop fills in `landing`, which outlives it. */
void gesso_frame_offer_landing(PanelFrame *frame, GessoLanding *landing);
