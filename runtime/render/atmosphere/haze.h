/* Haze with distance, for things of any effect. */
#pragma once

#include "runtime/render/renderer-private.h"

/* If the scene has an atmosphere, hazes all that has depth so far. From then on the drawing `is_hazed`. */
bool gesso_drawing_add_haze(GessoDrawing *drawing);

/* What is drawn after that gets one haze for the whole draw: that of the nearest point of `veiled`. */
GessoVeil gesso_drawing_choose_veil(const GessoDrawing *drawing, const GessoBlendState *blend);
